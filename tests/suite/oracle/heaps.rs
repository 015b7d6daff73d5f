//! Take-and-break games, played out heap by heap.

use std::collections::HashMap;

pub struct Heaps {
    digits: Vec<u32>,
    known: HashMap<Vec<usize>, bool>,
}

/// Every way to write `total` as `parts` positive numbers, none below `least`, in increasing order.
fn partitions(total: usize, parts: usize, least: usize) -> Vec<Vec<usize>> {
    match parts {
        0 if total == 0 => vec![vec![]],
        1 if total >= least => vec![vec![total]],
        0 | 1 => vec![],
        _ => (least..=total / parts)
            .flat_map(|first| {
                partitions(total - first, parts - 1, first)
                    .into_iter()
                    .map(move |rest| [vec![first], rest].concat())
            })
            .collect(),
    }
}

impl Heaps {
    pub fn new(code: &str) -> Heaps {
        Heaps {
            digits: code.chars().filter_map(|digit| digit.to_digit(16)).collect(),
            known: HashMap::new(),
        }
    }

    pub fn moves(&self, heap: usize) -> Vec<Vec<usize>> {
        let takes = self.digits.iter().enumerate().take(heap + 1);
        let ways = takes.flat_map(|(take, digit)| {
            (0..4).filter(move |parts| digit >> parts & 1 == 1).map(move |parts| (take, parts))
        });
        ways.flat_map(|(take, parts)| partitions(heap - take, parts, 1)).collect()
    }

    /// The heaps that the periodicity theorem needs to see, for the period to hold for ever.
    pub fn heaps_proving(&self, period: usize, preperiod: usize) -> usize {
        let parts = self.digits.iter().fold(2, |most, &digit| digit.max(most)).ilog2() as usize;
        parts * (preperiod.max(1) + period) + self.digits.len()
    }

    pub fn options(&self, position: &[usize]) -> Vec<Vec<usize>> {
        let after = |place: usize, parts: Vec<usize>| {
            let mut heaps = [&position[..place], &parts, &position[place + 1..]].concat();
            heaps.sort();
            heaps
        };
        (0..position.len())
            .flat_map(|place| {
                self.moves(position[place]).into_iter().map(move |parts| after(place, parts))
            })
            .collect()
    }

    pub fn is_misere_p(&mut self, position: &[usize]) -> bool {
        if let Some(&known) = self.known.get(position) {
            return known;
        }
        let options = self.options(position);
        let is_p = !options.is_empty() && options.iter().all(|option| !self.is_misere_p(option));
        self.known.insert(position.to_vec(), is_p);
        is_p
    }

    pub fn nim_values(&self, last: usize) -> Vec<usize> {
        let mut values: Vec<usize> = Vec::new();
        for heap in 0..=last {
            let options: Vec<_> = self
                .moves(heap)
                .iter()
                .map(|parts| parts.iter().fold(0, |sum, &part| sum ^ values[part]))
                .collect();
            values.extend((0..).find(|value| !options.contains(value)));
        }
        values
    }
}

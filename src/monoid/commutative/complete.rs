//! Knuth–Bendix completion on exponent vectors, which is Buchberger's algorithm for binomials.
//!
//! It always ends. Overlaps are taken smallest first, and pruned by Gebauer and Möller's criteria.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{System, TermOrder, degree, divides};
use crate::budget::Budget;
use crate::error::Result;
use crate::word::checked_exponent;

type Rule = [Box<[u64]>; 2];

struct Completion<'a> {
    order: TermOrder,
    budget: &'a Budget,
    /// The rules whose left sides no other rule rewrites, and their places in `all`.
    system: System,
    live: Vec<usize>,
    all: Vec<Rule>,
    /// Pairs of rules still to be overlapped, by the degree of their overlap.
    pairs: BinaryHeap<Reverse<(u128, usize, usize)>>,
}

fn overlap(a: &[u64], b: &[u64], out: &mut Vec<u64>) {
    out.extend(a.iter().zip(b).map(|(&a, &b)| a.max(b)));
}

impl System {
    /// The reduced confluent system of the relations, sorted by left side.
    pub fn complete(
        generators: usize,
        mut relations: Vec<Rule>,
        order: TermOrder,
        budget: &Budget,
    ) -> Result<System> {
        let mut system = System::new(generators, relations.clone());
        (system.rules, system.signatures) = Default::default();
        let mut state = Completion {
            order,
            budget,
            system,
            live: Vec::new(),
            all: Vec::new(),
            pairs: BinaryHeap::new(),
        };
        relations.sort_by_key(|[a, b]| degree(a).max(degree(b)));
        for relation in relations {
            state.add(relation)?;
        }
        let mut common = Vec::new();
        while let Some(Reverse((_, first, second))) = state.pairs.pop() {
            common.clear();
            overlap(&state.all[first][0], &state.all[second][0], &mut common);
            if !state.is_chained(first, second, &common)? {
                let rewrite = |[from, to]: &Rule| -> Result<Box<[u64]>> {
                    (0..generators)
                        .map(|g| checked_exponent(Some(common[g] - from[g] + to[g])))
                        .collect()
                };
                state.add([rewrite(&state.all[first])?, rewrite(&state.all[second])?])?;
            }
        }
        let mut rules = state.system.rules.clone();
        for [_, to] in &mut rules {
            state.system.reduce(to, budget)?;
        }
        rules.sort_by(|a, b| TermOrder::Lex.compare(&a[0], &b[0]));
        Ok(System::new(generators, rules))
    }
}

impl Completion<'_> {
    /// Whether a later rule joins the pair through two strictly smaller overlaps.
    fn is_chained(&self, first: usize, second: usize, common: &[u64]) -> Result<bool> {
        let later = self.live.partition_point(|&rule| rule <= second);
        self.budget.spend(1 + (self.live.len() - later) / 32)?;
        let missing = !self.system.signature.of(common);
        let is_smaller = |rule: usize, third: &[u64]| {
            self.all[rule][0]
                .iter()
                .zip(third)
                .zip(common)
                .any(|((a, b), common)| a.max(b) < common)
        };
        Ok((later..self.live.len())
            .filter(|&place| self.system.signatures[place] & missing == 0)
            .any(|place| {
                let third = &self.system.rules[place][0];
                divides(third, common) && is_smaller(first, third) && is_smaller(second, third)
            }))
    }

    fn add(&mut self, mut rule: Rule) -> Result<()> {
        for side in &mut rule {
            self.system.reduce(side, self.budget)?;
        }
        match self.order.compare(&rule[0], &rule[1]) {
            std::cmp::Ordering::Equal => return Ok(()),
            std::cmp::Ordering::Less => rule.reverse(),
            std::cmp::Ordering::Greater => {}
        }
        self.queue_overlaps(&rule[0])?;
        let signature = self.system.signature.of(&rule[0]);
        for place in (0..self.live.len()).rev() {
            if signature & !self.system.signatures[place] == 0
                && divides(&rule[0], &self.system.rules[place][0])
            {
                self.live.remove(place);
                self.system.rules.remove(place);
                self.system.signatures.remove(place);
            }
        }
        self.live.push(self.all.len());
        self.system.signatures.push(signature);
        self.system.rules.push(rule.clone());
        self.all.push(rule);
        Ok(())
    }

    /// Queues the overlaps of a new left side that no smaller one of them divides.
    fn queue_overlaps(&mut self, new: &[u64]) -> Result<()> {
        let (width, count) = (new.len(), self.live.len());
        let mut overlaps = Vec::with_capacity(count * width);
        self.system.rules.iter().for_each(|rule| overlap(&rule[0], new, &mut overlaps));
        let at = |place: usize| &overlaps[place * width..][..width];
        let shares =
            |place: usize| self.system.rules[place][0].iter().zip(new).any(|(&a, &b)| a.min(b) > 0);
        // The generators in which an overlap passes the new side: a divisor can have no others.
        let support = |place: usize| {
            at(place)
                .iter()
                .zip(new)
                .fold(0u64, |bits, (a, b)| bits.rotate_left(1) | u64::from(a > b))
        };
        let mut by_size: Vec<_> =
            (0..count).map(|place| (degree(at(place)), shares(place), place)).collect();
        by_size.sort_unstable();
        let mut minimal: Vec<(u64, usize)> = Vec::new();
        for (degree, shares, place) in by_size {
            self.budget.spend(1 + (minimal.len() + width) / 16)?;
            let bits = support(place);
            if !minimal
                .iter()
                .any(|&(other, smaller)| other & !bits == 0 && divides(at(smaller), at(place)))
            {
                minimal.push((bits, place));
                self.pairs.extend(shares.then_some(Reverse((
                    degree,
                    self.live[place],
                    self.all.len(),
                ))));
            }
        }
        Ok(())
    }
}

//! The checker of a [`Proof`]. It uses the diagrams' set operations, and nothing of the search.
//!
//! Play ends, so by induction the claims are true if each position claimed to be P has a move and
//! all its moves go to positions claimed to be N, and each claimed to be N is empty or has a move
//! to one claimed to be P. The automaton is run on all the neighbours of a position at once, and
//! only finitely many tuples of states occur.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::proof::{Proof, Witness};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::quotient::diagram::{Counts, Diagrams, EVERYTHING, NOTHING, Set, Shifts};

const MAX_WILD: usize = 12;

fn require(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(fault)) }
}

/// A state, and what is still to be added to each wild count.
type Reader = (u32, Vec<i64>);

impl Proof {
    fn check_shape(&self, levels: usize) -> Result<()> {
        let is_level = |level: &u32| (1..=levels).contains(&(*level as usize));
        require(
            self.wild.len() <= MAX_WILD
                && self.wild.is_sorted_by(|a, b| a < b)
                && self.wild.iter().all(is_level),
            "its wild heaps are not heaps in order",
        )?;
        for (place, (level, preperiod, sequence)) in self.cells.iter().enumerate() {
            let is_below = |&cell: &u32| {
                cell < 2
                    || self.cells[..place]
                        .get(cell as usize - 2)
                        .is_some_and(|cell| cell.0 < *level)
            };
            require(
                is_level(level)
                    && !self.wild.contains(level)
                    && (*preperiod as usize) < sequence.len()
                    && sequence.iter().all(is_below),
                "a cell is malformed",
            )?;
        }
        let is_state = |&state: &u32| (state as usize) < self.states.len();
        require(self.roots.iter().all(is_state), "it starts from a state that it does not have")?;
        for (cell, row) in &self.states {
            let fits = row.len().is_power_of_two()
                && row.len() <= 1 << self.wild.len()
                && row.iter().all(is_state);
            require(fits && (*cell as usize) < self.cells.len() + 2, "a state is malformed")?;
            require(
                self.states[row[0] as usize].0 == *cell,
                "a leading zero changes what its automaton says",
            )?;
        }
        let sums = self.witness.iter().flat_map(|witness| [&witness.base, &witness.a, &witness.b]);
        require(
            sums.flatten().all(|term| is_level(&term.0)),
            "its witness has a heap that is not in the game",
        )
    }

    /// Reads one more bit of each count, with `more` added to it.
    fn read(&self, (state, carries): &Reader, more: impl Fn(usize) -> i64) -> Reader {
        let sums: Vec<_> =
            carries.iter().enumerate().map(|(place, carry)| carry + more(place)).collect();
        let letter = sums.iter().rfold(0, |letter, sum| letter << 1 | (sum & 1) as usize);
        (self.next(*state, letter), sums.into_iter().map(|sum| sum >> 1).collect())
    }

    /// The cell when the counts have no more bits. It is empty if one has gone below 0.
    fn end(&self, reader: &Reader) -> u32 {
        match reader.1.iter().min().zip(reader.1.iter().max()) {
            Some((..0, _)) => 0,
            Some((_, 1..)) => self.end(&self.read(reader, |_| 0)),
            _ => self.states[reader.0 as usize].0,
        }
    }

    fn wild_counts(&self, sum: &Counts) -> Vec<i64> {
        self.wild
            .iter()
            .map(|&wild| {
                sum.iter().filter(|term| term.0 == wild).map(|term| i64::from(term.1)).sum()
            })
            .collect()
    }

    /// `heaps` lists the options of each level, from level 1.
    pub(crate) fn check(&self, heaps: &[Vec<Counts>], budget: &Budget) -> Result<()> {
        self.check_shape(heaps.len())?;
        let mut diagrams = Diagrams::default();
        let cells = self.cells_in(&mut diagrams, budget)?;
        // The moves, by what they do to the wild counts, and then by their tame heap, or else 0.
        let mut groups =
            BTreeMap::from([(vec![0; self.wild.len()], BTreeMap::<u32, Vec<Counts>>::new())]);
        let mut empty = EVERYTHING;
        for (level, options) in (1..).zip(heaps) {
            let place = self.wild.iter().position(|&wild| wild == level);
            for option in options {
                let mut offset = self.wild_counts(option);
                place.into_iter().for_each(|place| offset[place] -= 1);
                let tame =
                    option.iter().copied().filter(|term| !self.wild.contains(&term.0)).collect();
                groups
                    .entry(offset)
                    .or_default()
                    .entry(if place.is_some() { 0 } else { level })
                    .or_default()
                    .push(tame);
            }
            empty = if place.is_some() {
                empty
            } else {
                diagrams.sequence(level, &[empty, NOTHING], 1)?
            };
        }
        let moves: Vec<Vec<(u32, Shifts)>> = groups
            .values()
            .map(|group| {
                group
                    .iter()
                    .map(|(&level, options)| (level, diagrams.shifts(options.clone())))
                    .collect()
            })
            .collect();
        let here =
            groups.keys().position(|offset| offset.iter().all(|&count| count == 0)).unwrap_or(0);

        let mut readers = IndexSet::<Reader, FxBuildHasher>::default();
        let starts = self
            .roots
            .iter()
            .flat_map(|&root| groups.keys().map(move |offset| (root, offset.clone())));
        let start: Vec<_> = starts.map(|reader| readers.insert_full(reader).0).collect();
        let (mut tuples, mut done, mut rows) = (
            IndexSet::<_, FxBuildHasher>::from_iter([(true, start)]),
            0,
            Vec::<(Set, Vec<usize>)>::new(),
        );
        let mut sources = FxHashMap::default();
        while let Some((is_zero, tuple)) = tuples.get_index(done).cloned() {
            done += 1;
            budget.spend(tuple.len() << self.wild.len() >> 2)?;
            while tuple.iter().any(|&reader| reader >= rows.len()) {
                let reader = readers[rows.len()].clone();
                let row = (0..1 << self.wild.len()).map(|letter: i64| {
                    readers.insert_full(self.read(&reader, |place| letter >> place & 1)).0
                });
                rows.push((cells[self.end(&reader) as usize], row.collect()));
            }
            // The positions that are empty or have a move into each of the two sets.
            let mut won = [if is_zero { empty } else { NOTHING }; 2];
            for (place, &reader) in tuple.iter().enumerate() {
                let (side, group, cell) =
                    (place / moves.len(), place % moves.len(), rows[reader].0);
                let found = match (sources.get(&(group, cell)), &moves[group][..]) {
                    (Some(&known), _) => known,
                    (_, &[(0, shifts)]) => diagrams.image(cell, shifts, budget)?,
                    (_, tame) => diagrams.sources(cell, tame, budget)?,
                };
                sources.insert((group, cell), found);
                won[side] = diagrams.union(won[side], found, budget)?;
            }
            let (p, not_n) = (rows[tuple[here]].0, rows[tuple[moves.len() + here]].0);
            let not_p = diagrams.complement(p, budget)?;
            require(
                diagrams.union(not_p, won[1], budget)? == not_p,
                "a position that it calls P is empty, or has a move that does not go to N",
            )?;
            require(
                diagrams.union(not_n, won[0], budget)? == EVERYTHING,
                "a position that it calls N has no move to P",
            )?;
            for letter in 0..1 << self.wild.len() {
                tuples.insert((
                    is_zero && letter == 0,
                    tuple.iter().map(|&reader| rows[reader].1[letter]).collect(),
                ));
            }
        }
        self.witness.as_ref().map_or(Ok(()), |witness| self.check_witness(witness, budget))
    }

    /// Reads n and m bit by bit, keeping track of which is greater.
    pub(super) fn check_witness(&self, witness: &Witness, budget: &Budget) -> Result<()> {
        require(
            witness.a.iter().chain(&witness.b).all(|term| self.wild.contains(&term.0)),
            "its witness repeats a heap that is not wild",
        )?;
        let [base, a, b] = [&witness.base, &witness.a, &witness.b].map(|sum| self.wild_counts(sum));
        let count = |level| {
            witness
                .base
                .iter()
                .filter(|term| term.0 == level)
                .map(|term| u64::from(term.1))
                .sum::<u64>()
                .into()
        };
        let (mut reached, mut done) = (
            IndexSet::<_, FxBuildHasher>::from_iter([(
                self.roots.map(|root| (root, base.clone())),
                0,
            )]),
            0,
        );
        while let Some((readers, order)) = reached.get_index(done).cloned() {
            done += 1;
            budget.spend(32)?;
            let is_p = witness.is_p_when_equal == (order == 0);
            let holds = self.cell_holds(self.end(&readers[usize::from(!is_p)]), count);
            require(
                order < 0 || holds == is_p,
                "its witness does not have the outcomes that it claims",
            )?;
            for (n, m) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let next = readers
                    .each_ref()
                    .map(|reader| self.read(reader, |place| n * a[place] + m * b[place]));
                reached.insert((next, if n == m { order } else { n - m }));
            }
        }
        Ok(())
    }
}

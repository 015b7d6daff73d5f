//! The nodes of the diagrams, each stored once.
//!
//! Nearly every sequence is *short*: it runs a, b, c, d, c, d, c, d…, where some of the four may be equal.
//! Those four sets name it, so it is stored and found with no search for its period.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::results::Pages;
use super::{EVERYTHING, NOTHING, Set};
use crate::error::{Error, Result};

/// The handles of the automata lie above those of the sets.
const MAX_SETS: usize = 1 << 31;
/// A page of the index starts with room for so many sets, which spares it from growing several times.
const USUAL_PAGE: usize = 200;

/// Where a sequence starts to repeat, and how.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cycle {
    pub preperiod: u32,
    pub period: u32,
}

impl Cycle {
    const CONSTANT: Cycle = Cycle { preperiod: 0, period: 1 };

    /// The number of entries through the first period.
    #[inline]
    pub fn length(self) -> u32 {
        self.preperiod + self.period
    }

    #[inline]
    pub(super) fn is_short(self) -> bool {
        self.preperiod <= 2 && self.period <= 2
    }

    /// The place before the end of the first period that has the same entry.
    #[inline]
    fn fold(self, count: u32) -> u32 {
        if count < self.length() {
            return count;
        }
        self.preperiod + (count - self.preperiod) % self.period
    }

    /// The least cycle of a short sequence.
    fn of_short([a, b, c, d]: [Set; 4]) -> Cycle {
        let preperiod = if b != d { 2 } else { u32::from(a != c) };
        Cycle { preperiod, period: if c == d { 1 } else { 2 } }
    }

    /// The least cycle of a sequence whose last `period` entries repeat.
    #[inline]
    pub fn least(sequence: &[u32], period: usize) -> Cycle {
        let mut preperiod = sequence.len() - period;
        let cycle = &sequence[preperiod..];
        let repeats =
            |&n: &usize| period.is_multiple_of(n) && cycle[n..].iter().eq(&cycle[..period - n]);
        let period = (1..=period / 2).find(repeats).unwrap_or(period);
        while preperiod > 0 && sequence[preperiod - 1] == sequence[preperiod - 1 + period] {
            preperiod -= 1;
        }
        Cycle { preperiod: preperiod as u32, period: period as u32 }
    }
}

/// A sequence of sets along a level.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub level: u32,
    pub cycle: Cycle,
    /// The first four sets.
    pub(super) first: [Set; 4],
    /// Where the sequence is listed, unless it is short.
    start: u32,
}

impl Node {
    #[inline]
    fn constant(set: Set) -> Node {
        Node { level: 0, cycle: Cycle::CONSTANT, first: [set; 4], start: 0 }
    }

    #[inline]
    fn only_at_zero(set: Set) -> Node {
        let cycle = Cycle { preperiod: u32::from(set != NOTHING), period: 1 };
        Node { level: 0, cycle, first: [set, NOTHING, NOTHING, NOTHING], start: 0 }
    }
}

#[derive(Clone, Copy)]
struct Indexed {
    set: Set,
    hash: u32,
}

/// A table stores half of each hash. This makes a whole one of it, with high bits that vary.
#[inline]
pub(crate) fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// If a set does not ask for some heap, its positions may have any number of that heap.
/// If the diagrams are `ZERO_SUPPRESSED`, they have none of it instead.
pub(super) struct Nodes<const ZERO_SUPPRESSED: bool> {
    nodes: Vec<Node>,
    /// The sequences that are not short, each through its first period.
    listed: Vec<Set>,
    /// Each set is on the page of the latest set in its sequence.
    index: Pages<HashTable<Indexed>>,
}

impl<const ZERO_SUPPRESSED: bool> Default for Nodes<ZERO_SUPPRESSED> {
    fn default() -> Self {
        Nodes {
            nodes: vec![Node::constant(NOTHING), Node::constant(EVERYTHING)],
            listed: Vec::new(),
            index: Pages::default(),
        }
    }
}

impl<const ZERO_SUPPRESSED: bool> Nodes<ZERO_SUPPRESSED> {
    /// The sequence of a set along a level that it does not ask about.
    #[inline]
    fn skipping(set: Set) -> Node {
        if ZERO_SUPPRESSED { Node::only_at_zero(set) } else { Node::constant(set) }
    }

    /// The top level of a set.
    #[inline]
    pub fn level(&self, set: Set) -> u32 {
        self.nodes[set as usize].level
    }

    #[inline]
    pub fn top(&self, set: Set) -> Node {
        self.nodes[set as usize]
    }

    #[inline]
    pub fn along(&self, set: Set, level: u32) -> Node {
        let node = &self.nodes[set as usize];
        if node.level == level { *node } else { Self::skipping(set) }
    }

    #[inline]
    pub fn slice(&self, node: &Node, count: u32) -> Set {
        if count < 4 {
            node.first[count as usize]
        } else if node.cycle.is_short() {
            node.first[2 + count as usize % 2]
        } else {
            self.listed[(node.start + node.cycle.fold(count)) as usize]
        }
    }

    pub fn holds_zero(&self, mut set: Set) -> bool {
        while set > EVERYTHING {
            set = self.nodes[set as usize].first[0];
        }
        set == EVERYTHING
    }

    /// The sequence of a set along its top level, through the first period.
    pub fn slices(&self, set: Set) -> &[Set] {
        let node = &self.nodes[set as usize];
        let length = node.cycle.length() as usize;
        if node.cycle.is_short() {
            &node.first[..length]
        } else {
            &self.listed[node.start as usize..][..length]
        }
    }

    /// The set whose sequence starts with these four, of which the last two repeat.
    #[inline(always)]
    pub fn short(&mut self, level: u32, first: [Set; 4]) -> Result<Set> {
        let [a, b, c, d] = first;
        let later = Self::skipping(a).first[1];
        if b == later && c == later && d == later {
            return Ok(a);
        }
        let hash = FxBuildHasher.hash_one((level, a, b, c, d)) as u32;
        let latest = a.max(b).max(c).max(d);
        let is_same = |known: &Indexed| {
            known.hash == hash && {
                let node = &self.nodes[known.set as usize];
                node.level == level && node.first == first && node.cycle.is_short()
            }
        };
        if let Some(known) = self.index.of(latest).find(spread(hash), is_same) {
            return Ok(known.set);
        }
        self.add(Node { level, cycle: Cycle::of_short(first), first, start: 0 }, latest, hash)
    }

    /// The set with this sequence, whose last `period` entries repeat.
    pub fn sequence(&mut self, level: u32, sequence: &[Set], period: usize) -> Result<Set> {
        let cycle = Cycle::least(sequence, period);
        let sequence = &sequence[..cycle.length() as usize];
        let first = [0, 1, 2, 3].map(|count| sequence[cycle.fold(count) as usize]);
        if cycle.is_short() {
            return self.short(level, first);
        }
        let hash = FxBuildHasher.hash_one((level, cycle.period, sequence)) as u32;
        let latest = sequence.iter().copied().fold(NOTHING, Set::max);
        let is_same = |known: &Indexed| {
            known.hash == hash && {
                let node = &self.nodes[known.set as usize];
                node.level == level
                    && node.cycle == cycle
                    && self.listed[node.start as usize..][..sequence.len()] == *sequence
            }
        };
        if let Some(known) = self.index.of(latest).find(spread(hash), is_same) {
            return Ok(known.set);
        }
        let start = self.listed.len() as u32;
        self.listed.extend_from_slice(sequence);
        self.add(Node { level, cycle, first, start }, latest, hash)
    }

    #[inline(never)]
    fn add(&mut self, node: Node, latest: Set, hash: u32) -> Result<Set> {
        if self.nodes.len().max(self.listed.len()) >= MAX_SETS {
            return Err(Error::too_large("The P-positions are too intricate to store."));
        }
        let set = self.nodes.len() as Set;
        self.nodes.push(node);
        let indexed = Indexed { set, hash };
        let page = self.index.of(latest);
        if page.capacity() == 0 {
            page.reserve(USUAL_PAGE, |known| spread(known.hash));
        }
        page.insert_unique(spread(hash), indexed, |known| spread(known.hash));
        Ok(set)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sequence_is_one_set_however_it_is_written() {
        try_sequences::<false>();
        try_sequences::<true>();
    }

    fn try_sequences<const ZERO_SUPPRESSED: bool>() {
        let mut dice = fastrand::Rng::with_seed(1);
        let mut nodes = Nodes::<ZERO_SUPPRESSED>::default();
        let mut sets = std::collections::HashMap::new();
        for _ in 0..5000 {
            let cycle = Cycle { preperiod: dice.u32(0..5), period: dice.u32(1..5) };
            let sequence = Vec::from_iter((0..cycle.length()).map(|_| dice.u32(0..2)));
            let set = nodes.sequence(1, &sequence, cycle.period as usize).unwrap();
            let node = nodes.along(set, 1);
            let entries = Vec::from_iter((0..40).map(|count| nodes.slice(&node, count)));
            assert!((0..).zip(&entries).all(|(n, &set)| set == sequence[cycle.fold(n) as usize]));
            assert!(node.cycle == Cycle::least(&entries, 12));
            assert_eq!(*sets.entry(entries).or_insert(set), set);
        }
    }
}

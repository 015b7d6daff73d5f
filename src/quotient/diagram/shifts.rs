//! Lists of positions that can be added to another, such as the options of a heap. Each list is a trie, stored once.

use std::collections::BTreeMap;
use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Counts;

/// A stored list of positions, which is not empty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shifts(pub u32);

/// Only the empty position.
pub(crate) const STAY: Shifts = Shifts(0);

/// The positions of a list, by their count of the highest level in any of them.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Trie {
    pub level: u32,
    pub branches: Box<[Branch]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Branch {
    pub count: u32,
    /// What is left of the positions with that count.
    pub below: Shifts,
}

pub(crate) struct Tries(IndexSet<Trie, FxBuildHasher>);

impl Default for Tries {
    fn default() -> Tries {
        Tries(IndexSet::from_iter([Trie::default()]))
    }
}

impl Tries {
    /// There must be at least one position.
    pub fn store(&mut self, positions: Vec<Counts>) -> Shifts {
        let Some(level) = positions.iter().filter_map(|counts| Some(counts.last()?.0)).max() else {
            return STAY;
        };
        let mut groups = BTreeMap::<u32, Vec<Counts>>::new();
        for mut counts in positions {
            let count = counts.pop_if(|top| top.0 == level).map_or(0, |top| top.1);
            groups.entry(count).or_default().push(counts);
        }
        let branch = |(count, below)| Branch { count, below: self.store(below) };
        let branches = groups.into_iter().map(branch).collect();
        Shifts(self.0.insert_full(Trie { level, branches }).0 as u32)
    }
}

impl Index<Shifts> for Tries {
    type Output = Trie;

    #[inline]
    fn index(&self, shifts: Shifts) -> &Trie {
        &self.0[shifts.0 as usize]
    }
}

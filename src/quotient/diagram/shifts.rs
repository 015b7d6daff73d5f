//! Lists of positions that can be added to another, such as the options of a heap. Each list is a trie, stored once.

use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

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
    pub branches: SmallVec<[Branch; 4]>,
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
    pub fn store(&mut self, mut positions: Vec<Counts>) -> Shifts {
        for counts in &mut positions {
            counts.retain(|&(_, count)| count > 0);
        }
        // In this order, the positions of each branch stand together.
        positions.sort_unstable_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        self.store_sorted(&mut positions)
    }

    fn store_sorted(&mut self, positions: &mut [Counts]) -> Shifts {
        let Some(&(level, _)) = positions.last().and_then(|counts| counts.last()) else {
            return STAY;
        };
        let count_of = |counts: &Counts| match counts.last() {
            Some(&(top, count)) if top == level => count,
            _ => 0,
        };
        let mut branches = SmallVec::<[Branch; 4]>::new();
        for group in positions.chunk_by_mut(|a, b| count_of(a) == count_of(b)) {
            let count = count_of(&group[0]);
            if count > 0 {
                for counts in group.iter_mut() {
                    counts.pop();
                }
            }
            branches.push(Branch { count, below: self.store_sorted(group) });
        }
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

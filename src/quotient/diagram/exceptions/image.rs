//! The positions that some additions take into a set that is kept by its exceptions.

use super::{Exceptions, NearValue, NearValues, Nimber, Nimbers};
use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::tabulate::Tabulate;
use crate::quotient::diagram::{Branch, Counts, NOTHING, STAY, Set, Shifts};

/// The nim values of the positions of a trie.
#[derive(Clone, Copy)]
pub(super) struct TrieValues {
    all: Nimbers,
    /// Of those that have its top heap.
    with_top: Nimbers,
}

impl TrieValues {
    pub const OF_STAY: TrieValues = TrieValues { all: Nimbers::ZERO, with_top: Nimbers::NONE };
}

impl Exceptions {
    /// Stores a list of positions, which is not empty.
    pub fn shifts(&mut self, positions: Vec<Counts>) -> Shifts {
        let shifts = self.tries.store(positions);
        // A trie is numbered after its branches.
        for new in self.trie_values.len() as u32..=shifts.0 {
            let trie = &self.tries[Shifts(new)];
            let heap = Nimber::of_level(trie.level);
            let mut values = TrieValues { all: Nimbers::NONE, with_top: Nimbers::NONE };
            for branch in &trie.branches {
                let of_branch = self.values(branch.below).plus(heap.times(branch.count));
                values.all = values.all | of_branch;
                if branch.count > 0 {
                    values.with_top = values.with_top | of_branch;
                }
            }
            self.trie_values.push(values);
        }
        shifts
    }

    /// The nim values of a list of positions.
    #[inline]
    pub fn values(&self, shifts: Shifts) -> Nimbers {
        self.trie_values[shifts.0 as usize].all
    }

    /// The positions that one more of the heap at `level` takes into the set.
    pub fn shift(&mut self, set: NearValue, level: u32, budget: &Budget) -> Result<NearValue> {
        let exceptions = self.shift_exceptions(set.exceptions, level, budget)?;
        Ok(NearValue { value: set.value ^ Nimber::of_level(level), exceptions })
    }

    #[inline(always)]
    fn shift_exceptions(&mut self, set: Set, level: u32, budget: &Budget) -> Result<Set> {
        if self.nodes.level(set) < level {
            return Ok(NOTHING);
        }
        match self.shifted.get(set, level) {
            Some(known) => Ok(known),
            None => self.shift_node(set, level, budget),
        }
    }

    fn shift_node(&mut self, set: Set, level: u32, budget: &Budget) -> Result<Set> {
        let node = self.nodes.top(set);
        budget.spend(node.cycle.length() as usize)?;
        let shifted = if node.level == level {
            self.tabulate(level, node.cycle, |sets, count| Ok(sets.slice(&node, count + 1)))?
        } else {
            self.tabulate(node.level, node.cycle, |sets, count| {
                sets.shift_exceptions(sets.slice(&node, count), level, budget)
            })?
        };
        self.shifted.insert(set, level, shifted);
        Ok(shifted)
    }

    /// The positions that are in `others`, or that some one of `shifts` takes into the set.
    #[inline(always)]
    pub fn add_image(
        &mut self,
        others: NearValues,
        set: NearValue,
        shifts: Shifts,
        budget: &Budget,
    ) -> Result<NearValues> {
        let covered = self.covered(others);
        let image = NearValues {
            values: covered | self.values(shifts).plus(set.value),
            exceptions: self.image(set, shifts, covered, budget)?,
        };
        if others.exceptions == NOTHING {
            return Ok(image);
        }
        self.union(others, image, budget)
    }

    /// The exceptions of the image, once all the positions with the `covered` values have been put into it.
    /// Most moves win just as they would in normal play, so few values are left in doubt.
    #[inline(always)]
    fn image(
        &mut self,
        set: NearValue,
        shifts: Shifts,
        covered: Nimbers,
        budget: &Budget,
    ) -> Result<Set> {
        if set.exceptions == NOTHING || (shifts == STAY && covered == Nimbers::NONE) {
            return Ok(set.exceptions);
        }
        self.image_in_doubt(set, shifts, covered, budget)
    }

    fn image_in_doubt(
        &mut self,
        set: NearValue,
        mut shifts: Shifts,
        mut covered: Nimbers,
        budget: &Budget,
    ) -> Result<Set> {
        // If a shift has a heap that no exception has, it takes all the positions of one value into the set.
        let mut skipped = Nimbers::NONE;
        while self.tries[shifts].level > self.nodes.level(set.exceptions) {
            let Branch { count: 0, below } = self.tries[shifts].branches[0] else {
                return Ok(NOTHING);
            };
            skipped = skipped | self.trie_values[shifts.0 as usize].with_top;
            shifts = below;
        }
        if skipped != Nimbers::NONE {
            covered = covered | skipped.plus(set.value);
        }
        if covered != Nimbers::NONE {
            // An exception of the image is an exception of the set, less a shift.
            let in_doubt = self.values(shifts).sums(self.support(set.exceptions));
            covered = covered & in_doubt;
            if covered == in_doubt {
                return Ok(NOTHING);
            }
        }
        if shifts == STAY {
            return Ok(self.union(set.into(), NearValues::exactly(covered), budget)?.exceptions);
        }
        if let Some(known) = self.images.get(set.exceptions, (set.value, shifts, covered)) {
            return Ok(known);
        }
        let image = self.image_of_node(set, shifts, covered, budget)?;
        self.images.insert(set.exceptions, (set.value, shifts, covered), image);
        Ok(image)
    }

    /// For shifts with no heap above those of the exceptions.
    #[inline(always)]
    fn image_of_node(
        &mut self,
        set: NearValue,
        shifts: Shifts,
        covered: Nimbers,
        budget: &Budget,
    ) -> Result<Set> {
        let node = self.nodes.top(set.exceptions);
        let heap = Nimber::of_level(node.level);
        let cycle = Exceptions::with_values(node.level, node.cycle);
        let covered_by_parity = [covered, covered.plus(heap)];
        let target = |sets: &Self, count: u32| NearValue {
            value: set.value ^ heap.times(count),
            exceptions: sets.slice(&node, count),
        };
        if node.level > self.tries[shifts].level {
            budget.spend(cycle.length() as usize)?;
            let repeats = |sets: &Self, count| sets.repeats(&node, count);
            return self.tabulate_copying(node.level, cycle, repeats, |sets, count| {
                let covered = covered_by_parity[count as usize % 2];
                sets.image(target(sets, count), shifts, covered, budget)
            });
        }
        let branches = self.tries[shifts].branches.len();
        budget.spend(cycle.length() as usize * branches)?;
        let repeats = |sets: &Self, count: u32| {
            let mut branches = sets.tries[shifts].branches.iter();
            branches.all(|branch| sets.repeats(&node, count + branch.count))
        };
        self.tabulate_copying(node.level, cycle, repeats, |sets, count| {
            let mut image = NearValues::exactly(covered_by_parity[count as usize % 2]);
            // More copies of the heap meet fewer exceptions, and so cover more for the branches that follow.
            for branch in (0..branches).rev() {
                let Branch { count: more, below } = sets.tries[shifts].branches[branch];
                image = sets.add_image(image, target(sets, count + more), below, budget)?;
            }
            Ok(image.exceptions)
        })
    }
}

//! Copying sets in which every heap is periodic to a store in which some are wild, or followers.

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{Diagrams, EVERYTHING, NOTHING, Set};
use crate::quotient::infinite::automata::State;
use crate::quotient::infinite::proof::Follower;
use crate::quotient::infinite::sets::Sets;

/// The copy, or else a follower that does not follow in the set.
pub(super) type Copied<T> = std::result::Result<T, Follower>;

pub(super) struct Copies<'a> {
    from: &'a Diagrams,
    made: FxHashMap<Set, State>,
}

impl<'a> Copies<'a> {
    pub fn new(from: &'a Diagrams) -> Copies<'a> {
        Copies { from, made: FxHashMap::from_iter([(NOTHING, NOTHING), (EVERYTHING, EVERYTHING)]) }
    }

    pub fn of(&mut self, set: Set, sets: &mut Sets, budget: &Budget) -> Result<Copied<State>> {
        if let Some(&copy) = self.made.get(&set) {
            return Ok(Ok(copy));
        }
        let (level, preperiod, sequence) = self.from.parts(set);
        let mut slices = Vec::new();
        for &slice in sequence {
            match budget.descend(|| self.of(slice, sets, budget))? {
                Ok(copy) => slices.push(copy),
                refused => return Ok(refused),
            }
        }
        let mut period = sequence.len() - preperiod as usize;
        if let Some(follower) = sets.follower(level) {
            let along = self.from.along(set, level);
            let slice = |count| self.made[&self.from.slice(&along, count)];
            for count in follower.preperiod..follower.preperiod + sequence.len() as u32 {
                let expected = sets.add_periods(slice(count), follower, 1, budget)?;
                if expected != slice(count + follower.period) {
                    return Ok(Err(follower));
                }
            }
            slices = (0..follower.length()).map(slice).collect();
            period = follower.period as usize;
        }
        let copy = sets.sequence(level, &slices, period, budget)?;
        self.made.insert(set, copy);
        Ok(Ok(copy))
    }
}

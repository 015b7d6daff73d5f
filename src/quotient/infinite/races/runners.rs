//! Reading from the last slice of a race which heaps take part in it.

use std::collections::BTreeSet;

use super::periodic::Racing;
use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{Diagrams, Node, Set};
use crate::quotient::infinite::proof::Follower;
use crate::quotient::infinite::sets::Sets;

/// A heap with a preperiod of this length is taken to be in the race.
const LONG: u32 = 6;
const MAX_PREPERIOD: u32 = 3;
const COPIES: [u32; 3] = [2, 4, 6];

/// A first guess, which saves the search from finding these one at a time.
#[derive(Default)]
pub(super) struct Runners {
    /// In increasing order.
    pub wild: Vec<u32>,
    pub followers: Vec<Follower>,
}

impl Runners {
    /// `nodes` are those of the last slice.
    pub fn of(
        racing: Racing,
        nodes: &[Node],
        diagrams: &mut Diagrams,
        budget: &Budget,
    ) -> Result<Runners> {
        let long = nodes.iter().filter(|node| node.cycle.preperiod >= LONG).map(|node| node.level);
        let mut runners = Runners::default();
        for level in BTreeSet::from_iter(long) {
            match runners.follower(level, racing.slice, diagrams, budget)? {
                Some(follower) => runners.followers.push(follower),
                None => runners.wild.push(level),
            }
        }
        runners.wild.push(racing.level);
        Ok(runners)
    }

    /// The simplest way in which the level follows a wild one, in this slice.
    fn follower(
        &self,
        level: u32,
        slice: Set,
        diagrams: &mut Diagrams,
        budget: &Budget,
    ) -> Result<Option<Follower>> {
        let mut shifted = |set: Set, level: u32, count: u32| {
            let shift = diagrams.shifts(vec![vec![(level, count)]]);
            diagrams.image(set, shift, budget)
        };
        for preperiod in 0..=MAX_PREPERIOD {
            let early = shifted(slice, level, preperiod)?;
            let late = shifted(early, level, 2)?;
            for &like in &self.wild {
                for copies in COPIES {
                    if shifted(early, like, copies)? == late {
                        return Ok(Some(Follower { level, preperiod, period: 2, like, copies }));
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn of_sets(sets: &Sets) -> Runners {
        Runners { wild: sets.wild.clone(), followers: sets.followers.clone() }
    }

    /// The search has changed its mind about one level, and taken all those above it for periodic. Most of them are not.
    pub fn restore_higher(self, sets: &mut Sets) {
        let levels = sets.followers.iter().map(|follower| follower.level);
        let changed = levels.chain(sets.wild.iter().copied()).fold(0, u32::max);
        sets.wild.extend(self.wild.into_iter().filter(|&level| level > changed));
        sets.followers
            .extend(self.followers.into_iter().filter(|follower| follower.level > changed));
    }

    /// Lengthens the preperiod of a follower that has failed, or else makes it wild.
    pub fn weaken(&mut self, failed: Follower) {
        let place = self.followers.partition_point(|follower| follower.level < failed.level);
        if failed.preperiod < MAX_PREPERIOD {
            self.followers[place].preperiod += 1;
        } else {
            self.followers.remove(place);
            self.wild.push(failed.level);
            self.wild.sort_unstable();
        }
    }

    pub fn make_all_wild(&mut self) {
        self.wild.extend(self.followers.drain(..).map(|follower| follower.level));
        self.wild.sort_unstable();
    }
}

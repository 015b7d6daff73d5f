//! That the numbers in a proof are in range, and its automaton reads counts, not strings of bits.

use crate::error::{Result, require};
use crate::quotient::infinite::proof::{Follower, Proof};

const MAX_WILD: usize = 12;
/// For each number of a follower. Its counts through one period must fit in a mask of 32 bits.
const MAX_FOLLOWING: u32 = 15;

impl Proof {
    pub(super) fn check_shape(&self, levels: usize) -> Result<()> {
        let is_level = |level: &u32| (1..=levels).contains(&(*level as usize));
        require(
            self.wild.len() <= MAX_WILD
                && self.wild.is_sorted_by(|a, b| a < b)
                && self.wild.iter().all(is_level),
            "its wild heaps are not heaps in order",
        )?;
        let is_follower = |follower: &Follower| {
            is_level(&follower.level)
                && !self.wild.contains(&follower.level)
                && self.wild.contains(&follower.like)
                && follower.like < follower.level
                && follower.preperiod <= MAX_FOLLOWING
                && [follower.period, follower.copies]
                    .iter()
                    .all(|n| (1..=MAX_FOLLOWING).contains(n))
        };
        require(
            self.followers.is_sorted_by(|a, b| a.level < b.level)
                && self.followers.iter().all(is_follower),
            "a follower is malformed",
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
            let period = sequence.len() - *preperiod as usize;
            let mut followers = self.followers.iter().filter(|follower| follower.level == *level);
            require(
                followers.all(|follower| {
                    *preperiod <= follower.preperiod
                        && (follower.period as usize).is_multiple_of(period)
                }),
                "a cell does not repeat as its follower does",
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
}

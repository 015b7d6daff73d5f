//! The exact set of misère P-positions of a few heaps, and the monoid of its shifts.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::diagram::{Counts, Diagrams, EVERYTHING, MAX_LEVELS, NOTHING, Set, Shifts};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::monoid::Table;

struct Level {
    level: u32,
    /// The options as they were given, and as they are stored.
    listed: Vec<Counts>,
    options: Shifts,
    /// P-sets over this level and those below, by the set of positions that are declared N.
    solved: FxHashMap<Set, Set>,
}

/// Keeps its work on the lower levels from one question to the next.
#[derive(Default)]
pub(super) struct PSets {
    diagrams: Diagrams,
    levels: Vec<Level>,
}

pub(super) fn past_order(max_order: usize) -> Error {
    Error::too_large(format!("The quotient has passed order {max_order}."))
}

impl PSets {
    /// The misère quotient of heaps that are given as a level and options, and its P-elements.
    ///
    /// It gives up when a heap's sequence has no period within `copies`, or past `max_order`.
    pub fn quotient(
        &mut self,
        heaps: Vec<(u32, Vec<Counts>)>,
        copies: usize,
        max_order: usize,
        budget: &Budget,
    ) -> Result<(Table, Vec<bool>)> {
        if heaps.len() > MAX_LEVELS {
            return Err(Error::too_large(format!(
                "The quotient needs more than {MAX_LEVELS} generators."
            )));
        }
        let height = heaps.len();
        let (mut empty_position, mut singles) = (EVERYTHING, Vec::new());
        for (place, (level, listed)) in heaps.into_iter().enumerate() {
            if self.levels.get(place).is_none_or(|old| old.level != level || old.listed != listed) {
                let options = self.diagrams.shifts(listed.clone());
                self.levels.truncate(place);
                self.levels.push(Level { level, listed, options, solved: FxHashMap::default() });
            }
            empty_position = self.diagrams.sequence(level, &[empty_position, NOTHING], 1)?;
            singles.push(self.diagrams.shifts(vec![vec![(level, 1)]]));
        }
        let p_set = self.solve(height, empty_position, copies, budget)?;
        let (table, sets) = budget.descend(|| {
            Table::commutative(p_set, height, |&set, generator, order| {
                if order > max_order {
                    return Err(past_order(max_order));
                }
                self.diagrams.image(set, singles[generator], budget)
            })
        })?;
        budget.spend(table.order() * height / 2)?;
        Ok((table, sets.into_iter().map(|set| self.diagrams.holds_zero(set)).collect()))
    }

    /// The P-positions over the lowest `height` levels, when those in `won` are declared N.
    fn solve(&mut self, height: usize, won: Set, copies: usize, budget: &Budget) -> Result<Set> {
        if height == 0 || won == EVERYTHING {
            return Ok(EVERYTHING - won);
        }
        let Level { level, options, ref solved, .. } = self.levels[height - 1];
        if let Some(&known) = solved.get(&won) {
            return Ok(known);
        }
        let node = self.diagrams.along(won, level);
        let mut slices = SmallVec::<[Set; 8]>::new();
        let mut previous = NOTHING;
        let period = budget.descend(|| {
            for count in 0..=copies {
                let reached = self.diagrams.image(previous, options, budget)?;
                let won = self.diagrams.union(
                    self.diagrams.slice(&node, count as u32),
                    reached,
                    budget,
                )?;
                previous = self.solve(height - 1, won, copies, budget)?;
                slices.push(previous);
                // The next slice depends only on this one and on the place in the cycle of `won`.
                let longest = (count + 1).saturating_sub((node.cycle.preperiod as usize).max(1));
                let mut periods = (0..=longest).step_by(node.cycle.period as usize).skip(1);
                budget.spend(1 + longest / 16)?;
                if let Some(period) = periods.find(|p| slices[count - p] == previous) {
                    return Ok(period);
                }
            }
            Err(Error::without_period(format!(
                "The outcomes show no period within {copies} copies of one heap. \
                 The quotient may be infinite."
            )))
        })?;
        let p_set = self.diagrams.sequence(level, &slices, period)?;
        self.levels[height - 1].solved.insert(won, p_set);
        Ok(p_set)
    }
}

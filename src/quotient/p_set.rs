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
    /// One copy of the heap.
    one_more: Shifts,
    /// The set of the empty position alone, over this level and those below.
    empty_position: Set,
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
    /// Gives the heap at a place its level and options. The places below must have theirs.
    /// If they are not those that it had, the heaps above it are forgotten.
    pub fn set_heap(&mut self, place: usize, level: u32, listed: Vec<Counts>) -> Result<()> {
        if place >= MAX_LEVELS {
            return Err(Error::too_large(format!(
                "The quotient needs more than {MAX_LEVELS} generators."
            )));
        }
        if self.levels.get(place).is_some_and(|old| old.level == level && old.listed == listed) {
            return Ok(());
        }
        self.levels.truncate(place);
        let empty_below = self.empty_position(place);
        self.levels.push(Level {
            level,
            options: self.diagrams.shifts(listed.clone()),
            listed,
            one_more: self.diagrams.shifts(vec![vec![(level, 1)]]),
            empty_position: self.diagrams.sequence(level, &[empty_below, NOTHING], 1)?,
            solved: FxHashMap::default(),
        });
        Ok(())
    }

    fn empty_position(&self, height: usize) -> Set {
        self.levels[..height].last().map_or(EVERYTHING, |top| top.empty_position)
    }

    /// The misère quotient of the first `height` heaps, and its P-elements.
    ///
    /// It gives up when a heap's sequence has no period within `copies`, or past `max_order`.
    pub fn quotient(
        &mut self,
        height: usize,
        copies: usize,
        max_order: usize,
        budget: &Budget,
    ) -> Result<(Table, Vec<bool>)> {
        let p_set = self.solve(height, self.empty_position(height), copies, budget)?;
        let (table, sets) = budget.descend(|| {
            Table::commutative(p_set, height, |&set, generator, order| {
                if order > max_order {
                    return Err(past_order(max_order));
                }
                self.diagrams.image(set, self.levels[generator].one_more, budget)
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

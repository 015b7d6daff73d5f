//! The search for the P-positions, slice by slice along the count of each level.
//!
//! Each slice is solved exactly. When the last few look like one [pattern](super::lift), that is tried against the rule
//! for all later counts at once. It holds for ever, or else the search jumps to the first count at which it may fail.

use rustc_hash::FxHashMap;

use super::differences::Differences;
use super::lift::{Borders, Lifter, NO_BORDERS};
use super::nodes::{EVERYTHING, NOTHING, Question, Set};
use super::regions::Region;
use super::sets::Sets;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::progress::Stage;
use crate::quotient::diagram::Shifts;
use crate::quotient::infinite::turn::Move;

/// The longest period of a pattern.
pub(super) const MAX_PERIOD: usize = 48;
/// The slices that may be solved along one level, and those that may be jumped over too.
const MAX_SOLVED: usize = 400;
pub(super) const MAX_SLICES: usize = 1 << 16;
/// With so many nodes, all that are not in hand are dropped. They and the tables of results take up to 3 GB.
const MAX_NODES: usize = 1 << 25;

pub(super) struct Level {
    pub options: Shifts,
    /// The P-positions up to this level, by the set of positions that are declared N.
    pub solved: FxHashMap<Set, Set>,
}

#[derive(Clone, Copy)]
pub(super) struct Slice {
    /// The P-positions at this count. It is left empty deep within a jump.
    pub exact: Set,
    /// A pattern that is right at this count, if one has held here.
    pub pattern: Option<Set>,
}

/// A level that is being solved.
pub(super) struct Sequence {
    pub level: u32,
    /// The positions that are declared N.
    pub won: Set,
    pub slices: Vec<Slice>,
    /// The exact slices are known from this count on.
    pub exact_from: usize,
    /// Those of the patterns that have held.
    pub borders: Borders,
}

pub(super) struct Search {
    pub sets: Sets,
    pub differences: Differences,
    pub lifter: Lifter,
    /// From level 1.
    pub levels: Vec<Level>,
    pub faults: FxHashMap<(u32, Set, Set), Region>,
    /// From the top level down. These hold every set that is in hand.
    open: Vec<Sequence>,
    max_nodes: usize,
}

pub(super) fn no_pattern() -> Error {
    Error::too_large("No inequalities fit the outcomes along a wild heap.")
}

impl Search {
    /// `heaps` has the options of each level, from level 1.
    pub fn new(heaps: &[Vec<Move>]) -> Search {
        let mut sets = Sets::default();
        let mut levels = Vec::new();
        for options in heaps {
            let options =
                sets.tries.store(options.iter().map(|option| option.leaves.clone()).collect());
            levels.push(Level { options, solved: FxHashMap::default() });
        }
        Search {
            sets,
            differences: Differences::default(),
            lifter: Lifter::default(),
            levels,
            faults: FxHashMap::default(),
            open: Vec::new(),
            max_nodes: MAX_NODES,
        }
    }

    /// The misère P-positions.
    pub fn run(&mut self, budget: &Budget) -> Result<Set> {
        let top = self.levels.len() as u32;
        let mut empty = EVERYTHING;
        for level in 1..=top {
            let even = self.sets.by_pairs_of(level, 1, [empty, NOTHING], budget)?;
            empty = self.sets.choose(Question::residue(level, 2), &[even, NOTHING], budget)?;
        }
        self.solve(top, empty, budget)
    }

    /// The P-positions of the heaps up to `level`, when those in `won` are declared N.
    fn solve(&mut self, level: u32, won: Set, budget: &Budget) -> Result<Set> {
        if let Some(p_set) = self.known_p_set(level, won) {
            return Ok(p_set);
        }
        let slices = Vec::new();
        self.open.push(Sequence { level, won, slices, exact_from: 0, borders: NO_BORDERS });
        if self.sets.nodes.len() > self.max_nodes {
            self.drop_unused_sets(budget)?;
        }
        let period = budget.descend(|| self.solve_slices(budget))?;
        let sequence = self.open.remove(self.open.len() - 1);
        let p_set = self.assemble(&sequence, period, budget)?;
        self.levels[level as usize - 1].solved.insert(sequence.won, p_set);
        budget.report(|| self.stage());
        Ok(p_set)
    }

    /// What [`Self::solve`] would give, if that needs no work.
    pub(super) fn known_p_set(&self, level: u32, won: Set) -> Option<Set> {
        if won == EVERYTHING {
            Some(NOTHING)
        } else if level == 0 {
            (won == NOTHING).then_some(EVERYTHING)
        } else {
            self.levels[level as usize - 1].solved.get(&won).copied()
        }
    }

    fn stage(&self) -> Stage {
        let begun = self.open.iter().position(|sequence| !sequence.slices.is_empty());
        let Some(depth) = begun else { return Stage::new("linear method".to_owned()) };
        Stage::new(format!(
            "linear method: {} of {} different heaps, with {} of the largest",
            self.open[depth].level,
            self.levels.len(),
            self.open[depth].slices.len()
        ))
    }

    /// Goes on with the last open sequence until its last slices repeat for ever, and gives their number.
    fn solve_slices(&mut self, budget: &Budget) -> Result<usize> {
        let depth = self.open.len() - 1;
        let level = self.open[depth].level;
        let options = self.levels[level as usize - 1].options;
        let mut solved = 0;
        while solved < MAX_SOLVED && self.open[depth].slices.len() < MAX_SLICES {
            budget.spend(4)?;
            let Sequence { won, ref slices, .. } = self.open[depth];
            let previous = slices.last().map_or(NOTHING, |slice| slice.exact);
            let declared = self.sets.slice(won, level, slices.len(), budget)?;
            let reached = self.sets.image(previous, options, budget)?;
            let won = self.sets.union(declared, reached, budget)?;
            let exact = self.solve(level - 1, won, budget)?;
            let mut sequence = self.open.remove(depth);
            sequence.slices.push(Slice { exact, pattern: None });
            let repeat = self.plain_repeat(&sequence);
            let period = match repeat {
                Some(period) if self.is_past_bounds(&sequence, period) => {
                    // A pattern from an earlier jump need not hold for ever.
                    let last_period = sequence.slices.iter_mut().rev().take(period);
                    last_period.for_each(|slice| slice.pattern = None);
                    Some(period)
                }
                Some(_) => None,
                None => self.follow_pattern(&mut sequence, budget)?,
            };
            self.open.push(sequence);
            if let Some(period) = period {
                return Ok(period);
            }
            solved += usize::from(repeat.is_none());
        }
        Err(no_pattern())
    }

    /// The periods that the slices could have, up to a length.
    pub(super) fn periods(
        &self,
        sequence: &Sequence,
        longest: usize,
    ) -> impl Iterator<Item = usize> + use<> {
        let least = self.sets.nodes.residue(sequence.won, sequence.level).answers();
        (least..=longest.min(MAX_PERIOD.max(least))).step_by(least)
    }

    /// How long ago the last slice occurred before, if the level is in no form of the positions declared N.
    fn plain_repeat(&self, sequence: &Sequence) -> Option<usize> {
        if self.sets.nodes.is_wild_in(sequence.won, sequence.level) {
            return None;
        }
        let slices = &sequence.slices;
        let last = slices.len() - 1;
        self.periods(sequence, last - sequence.exact_from)
            .find(|period| slices[last - period].exact == slices[last].exact)
    }

    /// Whether the positions declared N repeat from the start of the last period on. Then so do the slices.
    fn is_past_bounds(&self, sequence: &Sequence, period: usize) -> bool {
        let nodes = &self.sets.nodes;
        let residue = nodes.residue(sequence.won, sequence.level);
        let pairs = (sequence.slices.len() - period) as i64 / 2;
        (0..residue.answers()).all(|count| {
            let mut rest = nodes.after(sequence.won, residue, count);
            while let question = nodes.question(rest)
                && let Some(inequality) = question.inequality()
                && question.level() == sequence.level
            {
                if inequality.bound > pairs {
                    return false;
                }
                rest = nodes.after(rest, question, 1);
            }
            true
        })
    }

    fn drop_unused_sets(&mut self, budget: &Budget) -> Result<()> {
        self.differences = Differences::default();
        self.faults = FxHashMap::default();
        self.lifter.forget_sets();
        for level in &mut self.levels {
            level.solved = FxHashMap::default();
        }
        let mut kept = Vec::new();
        for Sequence { won, slices, .. } in &mut self.open {
            kept.push(won);
            for Slice { exact, pattern } in slices {
                kept.push(exact);
                kept.extend(pattern);
            }
        }
        self.sets.keep_only(kept.into_iter(), budget)?;
        self.max_nodes = self.max_nodes.max(2 * self.sets.nodes.len());
        Ok(())
    }

    #[cfg(test)]
    pub fn with_max_nodes(self, max_nodes: usize) -> Search {
        Search { max_nodes, ..self }
    }
}

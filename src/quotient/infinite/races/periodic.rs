//! Solving slice by slice on the supposition that every heap is periodic, and noticing when one is not.

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{Diagrams, EVERYTHING, NOTHING, Set, Shifts};
use crate::quotient::infinite::turn::Move;

/// A heap races with a smaller one if a slice along it has a preperiod this much longer than any in the first slices.
const GROWTH: u32 = 6;
/// The slices are measured at every multiple of this, once the positions that are declared N repeat.
const WATCH: usize = 6;

/// The slices along a level were not settling, as far as this one.
#[derive(Clone, Copy)]
pub(super) struct Racing {
    pub level: u32,
    /// The positions up to that level that were declared N.
    pub won: Set,
    pub slice: Set,
}

#[derive(Clone, Copy)]
pub(super) enum Solved {
    /// The P-positions.
    Periodic(Set),
    Racing(Racing),
}

struct Level {
    options: Shifts,
    /// By the set of the positions that are declared N.
    solved: FxHashMap<Set, Solved>,
}

#[derive(Default)]
pub(super) struct Solver {
    pub diagrams: Diagrams,
    /// From level 1.
    levels: Vec<Level>,
}

impl Solver {
    /// `heaps` has the options of each level of an impartial game.
    pub fn new(heaps: &[Vec<Move>]) -> Solver {
        let mut solver = Solver::default();
        for options in heaps {
            let sums = options.iter().map(|option| option.leaves.clone()).collect();
            let options = solver.diagrams.shifts(sums);
            solver.levels.push(Level { options, solved: FxHashMap::default() });
        }
        solver
    }

    /// The set of just the empty position, among the heaps up to a level.
    pub fn empty_position(&mut self, top: u32) -> Result<Set> {
        let mut set = EVERYTHING;
        for level in 1..=top {
            set = self.diagrams.sequence(level, &[set, NOTHING], 1)?;
        }
        Ok(set)
    }

    /// For the heaps up to `level`, when the positions in `won` are declared N.
    pub fn solve(&mut self, level: u32, won: Set, budget: &Budget) -> Result<Solved> {
        if level == 0 || won == EVERYTHING {
            return Ok(Solved::Periodic(EVERYTHING - won));
        }
        if let Some(&known) = self.levels[level as usize - 1].solved.get(&won) {
            return Ok(known);
        }
        let solved = budget.descend(|| self.solve_by_slices(level, won, budget))?;
        self.levels[level as usize - 1].solved.insert(won, solved);
        Ok(solved)
    }

    /// The positions of the slice after these that are in `won`, or have a move into the last one.
    fn declared(&mut self, level: u32, won: Set, slices: &[Set], budget: &Budget) -> Result<Set> {
        let options = self.levels[level as usize - 1].options;
        let last = slices.last().copied().unwrap_or(NOTHING);
        let reached = self.diagrams.image(last, options, budget)?;
        let here = self.diagrams.slice(&self.diagrams.along(won, level), slices.len() as u32);
        self.diagrams.union(here, reached, budget)
    }

    /// For each level above a race, from the lowest, the slices that were solved before it was met.
    pub fn before(
        &mut self,
        racing: Racing,
        top: u32,
        mut won: Set,
        budget: &Budget,
    ) -> Result<Vec<Vec<Set>>> {
        let mut before = Vec::new();
        for level in (racing.level + 1..=top).rev() {
            let mut slices = Vec::new();
            won = loop {
                let declared = self.declared(level, won, &slices, budget)?;
                match self.solve(level - 1, declared, budget)? {
                    Solved::Periodic(slice) => slices.push(slice),
                    Solved::Racing(_) => break declared,
                }
            };
            before.push(slices);
        }
        before.reverse();
        Ok(before)
    }

    fn solve_by_slices(&mut self, level: u32, won: Set, budget: &Budget) -> Result<Solved> {
        let along = self.diagrams.along(won, level);
        let preperiod = along.cycle.preperiod as usize;
        let period = along.cycle.period as usize;
        let mut slices = Vec::new();
        let mut first_longest = None;
        loop {
            let count = slices.len();
            budget.spend(2 + count / 32)?;
            let declared = self.declared(level, won, &slices, budget)?;
            let slice = match self.solve(level - 1, declared, budget)? {
                Solved::Periodic(slice) => slice,
                racing => return Ok(racing),
            };
            slices.push(slice);

            // The slices to come depend only on this one, and on the rest of `won`.
            let mut alike = (preperiod.saturating_sub(1)..=count).rev().step_by(period).skip(1);
            if let Some(before) = alike.find(|&before| slices[before] == slice) {
                return self
                    .diagrams
                    .sequence(level, &slices, count - before)
                    .map(Solved::Periodic);
            }

            if count > preperiod && (count - preperiod).is_multiple_of(WATCH) {
                let nodes = self.diagrams.nodes_of(slice, budget)?;
                let longest = nodes.iter().map(|node| node.cycle.preperiod).fold(0, u32::max);
                if longest >= *first_longest.get_or_insert(longest) + GROWTH {
                    return Ok(Solved::Racing(Racing { level, won, slice }));
                }
            }
        }
    }
}

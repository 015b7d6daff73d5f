//! Trying patterns against the rule, for all counts at once: P is what is not declared N and has no move into P.

use super::nodes::{NOTHING, Set};
use super::regions::{EVERYWHERE, NOWHERE, Progression, Region};
use super::search::{Search, Sequence};
use crate::budget::Budget;
use crate::error::Result;

impl Search {
    /// The first count to come at which the slices may leave these patterns, which are those of their last period.
    pub(super) fn first_fault(
        &mut self,
        sequence: &Sequence,
        patterns: &[Set],
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let level = sequence.level;
        let period = patterns.len();
        let residue = self.sets.nodes.residue(sequence.won, level);
        let mut end = None;
        for (place, &pattern) in patterns.iter().enumerate() {
            let first = sequence.slices.len() + place;
            if end.is_some_and(|end| end <= first) {
                break;
            }
            let previous = patterns[(place + period - 1) % period];
            let reached = self.reached(level, previous, first, budget)?;
            let declared = self.sets.nodes.after(sequence.won, residue, first);
            let won = self.sets.union(declared, reached, budget)?;
            let region = self.faults_of(level - 1, won, pattern, budget)?;
            let counts = Progression { level, first, period };
            let fault =
                self.differences.regions.first(region, counts, &mut self.sets.forms, budget)?;
            end = end.into_iter().chain(fault).min();
        }
        Ok(end)
    }

    /// At counts of this one's parity, the positions in which a heap of the level has a move into the previous pattern.
    fn reached(&mut self, level: u32, previous: Set, count: usize, budget: &Budget) -> Result<Set> {
        let image = self.sets.image(previous, self.levels[level as usize - 1].options, budget)?;
        let lost_pairs = i64::from(count.is_multiple_of(2));
        self.sets.shifted(image, level, -lost_pairs, budget)
    }

    /// The counts above `level` at which `claimed` may not be the P-positions of the heaps up to it, when `won` is declared N.
    fn faults_of(&mut self, level: u32, won: Set, claimed: Set, budget: &Budget) -> Result<Region> {
        if let Some(p_set) = self.known_p_set(level, won) {
            return self.differences.above(level, [p_set, claimed], &mut self.sets, budget);
        } else if let Some(&known) = self.faults.get(&(level, won, claimed)) {
            return Ok(known);
        }
        let nodes = &self.sets.nodes;
        let top = nodes.residue(won, level).common(nodes.residue(claimed, level))?;
        let mut region = NOWHERE;
        for answer in 0..top.answers() {
            let mut rest = self.sets.nodes.after(won, top, answer);
            let mut lower = level;
            if top.is_residue() {
                let previous = self.sets.nodes.after(claimed, top, answer + top.answers() - 1);
                let mut reached = self.reached(level, previous, answer, budget)?;
                if answer == 0 {
                    reached = self.sets.by_pairs_of(level, 1, [NOTHING, reached], budget)?;
                }
                rest = self.sets.union(rest, reached, budget)?;
                lower -= 1;
            }
            let claimed = self.sets.nodes.after(claimed, top, answer);
            let found = budget.descend(|| self.faults_of(lower, rest, claimed, budget))?;
            let regions = &mut self.differences.regions;
            region =
                regions.with_answer(region, top, answer, found, &mut self.sets.forms, budget)?;
            if region == EVERYWHERE {
                break;
            }
        }
        self.faults.insert((level, won, claimed), region);
        Ok(region)
    }
}

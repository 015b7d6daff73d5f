//! Where two diagrams differ, as a region in the counts of the higher levels.

use rustc_hash::FxHashMap;

use super::forms::Forms;
use super::nodes::{Question, Set};
use super::regions::{EVERYWHERE, NOWHERE, Progression, Region, Regions};
use super::sets::Sets;
use crate::budget::Budget;
use crate::error::Result;

#[derive(Default)]
pub(super) struct Differences {
    pub regions: Regions,
    known: FxHashMap<[Set; 2], Region>,
}

impl Regions {
    /// Adds the region that was found after one answer to a question.
    pub fn with_answer(
        &mut self,
        so_far: Region,
        question: Question,
        answer: usize,
        found: Region,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Region> {
        let part = match question.inequality() {
            Some(inequality) if answer == 0 => {
                self.cut(found, inequality.opposite(), forms, budget)?
            }
            Some(inequality) => self.cut(found, inequality, forms, budget)?,
            None => {
                let period = question.answers();
                let counts = Progression { level: question.level(), first: answer, period };
                self.shadow(found, counts, forms, budget)?
            }
        };
        self.union(so_far, part, forms, budget)
    }
}

impl Differences {
    /// The counts above `level` at which the two sets may differ.
    pub fn above(
        &mut self,
        level: u32,
        pair: [Set; 2],
        sets: &mut Sets,
        budget: &Budget,
    ) -> Result<Region> {
        let region = self.of(pair, sets, budget)?;
        let every_count = Progression { level, first: 0, period: 2 };
        self.regions.shadow(region, every_count, &mut sets.forms, budget)
    }

    /// The least of these counts at which the two sets may differ. They ask no residue of its level, and nothing higher.
    pub fn first(
        &mut self,
        counts: Progression,
        pair: [Set; 2],
        sets: &mut Sets,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let region = self.of(pair, sets, budget)?;
        self.regions.first(region, counts, &mut sets.forms, budget)
    }

    /// The level of the first question is eliminated only if that question is a residue.
    fn of(&mut self, pair: [Set; 2], sets: &mut Sets, budget: &Budget) -> Result<Region> {
        let [a, b] = [pair[0].min(pair[1]), pair[0].max(pair[1])];
        if a == b {
            return Ok(NOWHERE);
        }
        let top = sets.nodes.question(a).common(sets.nodes.question(b))?;
        // With no wild level, different handles are nearly always different sets.
        if top.inequality().is_none() && sets.nodes.wild(a) | sets.nodes.wild(b) == 0 {
            return Ok(EVERYWHERE);
        }
        if let Some(&known) = self.known.get(&[a, b]) {
            return Ok(known);
        }
        let mut region = NOWHERE;
        for answer in 0..top.answers() {
            let rest = [a, b].map(|set| sets.nodes.after(set, top, answer));
            let found = budget.descend(|| self.above(top.level() - 1, rest, sets, budget))?;
            region =
                self.regions.with_answer(region, top, answer, found, &mut sets.forms, budget)?;
            if region == EVERYWHERE {
                break;
            }
        }
        self.known.insert([a, b], region);
        Ok(region)
    }
}

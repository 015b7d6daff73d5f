//! A position that tells two others apart, from a diagram with inequalities.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};
use rustc_hash::FxHashMap;

use super::differences::Differences;
use super::forms::{Condition, Inequality, MAX_BOUND};
use super::nodes::Set;
use super::regions::Progression;
use super::sets::Sets;
use super::stored::Linear;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::quotient::infinite::Position;

/// The counts of one residue class that are tried, when a region holds counts at which there is no difference.
const MAX_TRIES: usize = 8;

/// Adds the whole pairs of a position to the positions that are asked about.
struct Translation<'a> {
    position: &'a Position,
    known: FxHashMap<Set, Set>,
}

impl Translation<'_> {
    fn pairs(&self, level: u32) -> BigUint {
        &self.position[level as usize] >> 1u8
    }

    fn condition(&self, old: Inequality, sets: &Sets) -> Result<Condition> {
        let terms = sets.forms.terms(old.form);
        let added =
            terms.iter().map(|term| BigInt::from(self.pairs(term.level)) * term.coefficient);
        let bound = old.bound - added.sum::<BigInt>();
        if !bound.is_positive() && terms.iter().all(|term| term.coefficient > 0) {
            return Ok(Condition::Always);
        }
        // The rest of the range is for sums of inequalities.
        match bound.to_i64().filter(|bound| bound.unsigned_abs() <= MAX_BOUND as u64 / 16) {
            Some(bound) => Ok(Condition::When(Inequality { bound, ..old })),
            None => Err(Error::too_large(
                "This quotient is known by inequalities, which tell apart only positions with up to about 10^10 of a wild heap, or fewer if its coefficient is large.",
            )),
        }
    }

    fn of(&mut self, set: Set, sets: &mut Sets, budget: &Budget) -> Result<Set> {
        let question = sets.nodes.question(set);
        if question.level() == 0 {
            return Ok(set);
        } else if let Some(&known) = self.known.get(&set) {
            return Ok(known);
        }
        let mut answers = sets.nodes.answers(set);
        for rest in &mut answers {
            *rest = budget.descend(|| self.of(*rest, sets, budget))?;
        }
        let translated = match question.inequality() {
            Some(old) => sets.when(self.condition(old, sets)?, answers[0], answers[1], budget)?,
            None => {
                let turn = self.pairs(question.level()) * 2u8 % answers.len();
                answers.rotate_left(turn.to_usize().expect("a residue is small"));
                sets.choose(question, &answers, budget)?
            }
        };
        self.known.insert(set, translated);
        Ok(translated)
    }
}

/// The positions that are in the set when this one is added to them.
fn shifted(set: Set, position: &Position, sets: &mut Sets, budget: &Budget) -> Result<Set> {
    let by_pairs = Translation { position, known: FxHashMap::default() }.of(set, sets, budget)?;
    let odd = (0..).zip(position).skip(1).filter(|(_, count)| count.bit(0));
    let rest = sets.tries.store(vec![odd.map(|(level, _)| (level, 1)).collect()]);
    sets.image(by_pairs, rest, budget)
}

struct Separator<'a> {
    sets: Sets,
    differences: Differences,
    /// Whether some count was left untried, though the two sets might differ there.
    has_given_up: bool,
    budget: &'a Budget,
}

impl Separator<'_> {
    /// The counts, from level 1, of a position of the heaps up to `level` that is in just one of the sets.
    fn find(&mut self, level: u32, pair: [Set; 2]) -> Result<Option<Vec<usize>>> {
        if pair[0] == pair[1] {
            return Ok(None);
        } else if level == 0 {
            return Ok(Some(Vec::new()));
        }
        let budget = self.budget;
        let nodes = &self.sets.nodes;
        let residue = nodes.residue(pair[0], level).common(nodes.residue(pair[1], level))?;
        let period = residue.answers();
        let mut candidates = Vec::new();
        for first in 0..period {
            candidates.extend(self.next_count(pair, Progression { level, first, period })?);
        }
        for _ in 0..MAX_TRIES * period {
            let Some(count) = candidates.iter().copied().min() else { return Ok(None) };
            candidates.retain(|&other| other != count);
            let first = self.sets.slice(pair[0], level, count, budget)?;
            let second = self.sets.slice(pair[1], level, count, budget)?;
            if let Some(mut counts) = self.find(level - 1, [first, second])? {
                counts.push(count);
                return Ok(Some(counts));
            }
            let later = Progression { level, first: count + period, period };
            candidates.extend(self.next_count(pair, later)?);
        }
        self.has_given_up |= !candidates.is_empty();
        Ok(None)
    }

    /// The least of these counts at which the sets may differ.
    fn next_count(&mut self, pair: [Set; 2], counts: Progression) -> Result<Option<usize>> {
        let nodes = &self.sets.nodes;
        let rest = pair.map(|set| nodes.after(set, nodes.residue(set, counts.level), counts.first));
        self.differences.first(counts, rest, &mut self.sets, self.budget)
    }
}

impl Linear {
    /// A position beside which the two have different outcomes, if there is one.
    pub(in crate::quotient) fn context(
        &self,
        pair: [&Position; 2],
        budget: &Budget,
    ) -> Result<Option<Vec<(u32, BigUint)>>> {
        if pair[0] == pair[1] {
            return Ok(None);
        }
        let mut sets = Sets::default();
        let p_set = self.p_set(&mut sets, budget)?;
        let first = shifted(p_set, pair[0], &mut sets, budget)?;
        let second = shifted(p_set, pair[1], &mut sets, budget)?;
        let differences = Differences::default();
        let mut separator = Separator { sets, differences, has_given_up: false, budget };
        match separator.find(pair[0].len() as u32 - 1, [first, second])? {
            Some(counts) => {
                let terms = (1..).zip(counts).filter(|&(_, count)| count > 0);
                Ok(Some(terms.map(|(level, count)| (level, count.into())).collect()))
            }
            None if separator.has_given_up => Err(Error::too_large(
                "No position was found that tells the two apart, but they are not proved alike.",
            )),
            None => Ok(None),
        }
    }
}

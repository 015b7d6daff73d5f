//! A diagram with inequalities as plain data, as a file holds it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexSet;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use rustc_hash::FxBuildHasher;

use super::forms::{Term, too_intricate};
use super::nodes::{Answers, EVERYTHING, NOTHING, Question, Set};
use super::sets::Sets;
use crate::budget::Budget;
use crate::checker::format;
use crate::error::Result;

/// The P-positions of some heaps.
pub(crate) struct Linear(pub format::Linear);

/// Lists a set after all those that it leads to.
fn list(
    set: Set,
    sets: &Sets,
    listed: &mut IndexSet<Set, FxBuildHasher>,
    budget: &Budget,
) -> Result<()> {
    if !listed.contains(&set) {
        for rest in sets.nodes.answers(set) {
            budget.descend(|| list(rest, sets, listed, budget))?;
        }
        listed.insert(set);
    }
    Ok(())
}

fn stored_question(question: Question, sets: &Sets) -> Result<format::Question> {
    let Some(inequality) = question.inequality() else {
        let period = question.answers() as u32;
        return Ok(format::Question::Residue { level: question.level(), period });
    };
    let terms = sets.forms.terms(inequality.form).iter();
    Ok(format::Question::Inequality {
        form: terms.map(|term| (term.level, term.coefficient as i32)).collect(),
        bound: i32::try_from(inequality.bound).map_err(|_| too_intricate())?,
    })
}

impl Linear {
    pub(super) fn of(p_set: Set, sets: &Sets, budget: &Budget) -> Result<Linear> {
        let mut listed = IndexSet::from_iter([NOTHING, EVERYTHING]);
        list(p_set, sets, &mut listed, budget)?;
        let asking = || listed.iter().skip(2).map(|&set| Reverse(sets.nodes.question(set)));
        let questions = Vec::from_iter(BTreeSet::from_iter(asking()));
        let number = |set: Set| listed.get_index_of(&set).expect("every set is listed") as u32;
        let node = |(question, &set)| format::Node {
            question: questions.partition_point(|&earlier| earlier < question) as u32,
            after: sets.nodes.answers(set).into_iter().map(number).collect(),
        };
        let nodes = asking().zip(listed.iter().skip(2)).map(node).collect();
        let questions = questions.iter().map(|question| stored_question(question.0, sets));
        let questions = questions.collect::<Result<_>>()?;
        Ok(Linear(format::Linear { questions, nodes, root: number(p_set) }))
    }

    /// The P-positions, in a store of sets.
    pub(super) fn p_set(&self, sets: &mut Sets, budget: &Budget) -> Result<Set> {
        let mut listed = vec![NOTHING, EVERYTHING];
        for node in &self.0.nodes {
            budget.tick()?;
            let answers =
                Answers::from_iter(node.after.iter().map(|&after| listed[after as usize]));
            listed.push(match self.0.questions[node.question as usize] {
                format::Question::Residue { level, period } => {
                    sets.choose(Question::residue(level, period as usize), &answers, budget)?
                }
                format::Question::Inequality { ref form, bound } => {
                    let term = |&(level, coefficient): &(u32, i32)| Term {
                        level,
                        coefficient: coefficient.into(),
                    };
                    let condition =
                        sets.forms.condition(form.iter().map(term).collect(), bound.into())?;
                    sets.when(condition, answers[0], answers[1], budget)?
                }
            });
        }
        Ok(listed[self.0.root as usize])
    }

    /// The counts are by level, from level 0.
    pub fn is_p(&self, counts: &[BigUint]) -> bool {
        let mut number = self.0.root;
        while let Some(place) = number.checked_sub(2) {
            let node = &self.0.nodes[place as usize];
            let answer = match self.0.questions[node.question as usize] {
                format::Question::Residue { level, period } => {
                    (&counts[level as usize] % period).to_usize().expect("a residue is small")
                }
                format::Question::Inequality { ref form, bound } => {
                    let term = |&(level, coefficient): &(u32, i32)| {
                        BigInt::from(&counts[level as usize] >> 1u8) * coefficient
                    };
                    usize::from(form.iter().map(term).sum::<BigInt>() >= bound.into())
                }
            };
            number = node.after[answer];
        }
        number == 1
    }

    /// The levels of the forms with coefficients of both signs, in order. The outcomes are periodic in any other.
    pub fn wild(&self) -> Vec<u32> {
        let mut levels = BTreeSet::new();
        let mut reached = BTreeSet::from([self.0.root]);
        while let Some(place) = reached.pop_last().and_then(|number| number.checked_sub(2)) {
            let node = &self.0.nodes[place as usize];
            reached.extend(&node.after);
            if let format::Question::Inequality { form, .. } =
                &self.0.questions[node.question as usize]
                && form.iter().any(|term| term.1 < 0)
                && form.iter().any(|term| term.1 > 0)
            {
                levels.extend(form.iter().map(|term| term.0));
            }
        }
        levels.into_iter().collect()
    }
}

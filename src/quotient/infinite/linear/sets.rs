//! Operations on diagrams with inequalities.
//!
//! Different inequalities are treated as independent, so a diagram may have paths that no position takes,
//! and two handles may be the same set of positions.

use rustc_hash::FxHashMap;

use super::forms::{Condition, Form, Forms, Inequality, too_intricate};
use super::nodes::{Answers, EVERYTHING, NOTHING, Nodes, Question, Set};
use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{Branch, Results, STAY, Shifts, Tries};

/// Handles have 32 bits.
const MAX_NODES: usize = 1 << 31;

#[derive(Default)]
struct Known {
    unions: Results,
    images: Results,
    shifted: FxHashMap<(Set, u32, i64), Set>,
    fixed: FxHashMap<(Set, u32, i64), Set>,
    chosen: FxHashMap<(Question, Answers), Set>,
}

#[derive(Default)]
pub(super) struct Sets {
    pub forms: Forms,
    pub nodes: Nodes,
    pub tries: Tries,
    known: Known,
}

impl Sets {
    /// The node with this set after each answer. Those sets must ask only later questions.
    #[inline(always)]
    pub fn tabulate(
        &mut self,
        question: Question,
        budget: &Budget,
        mut after: impl FnMut(&mut Sets, usize) -> Result<Set>,
    ) -> Result<Set> {
        if self.nodes.len() >= MAX_NODES {
            return Err(too_intricate());
        }
        budget.descend(|| {
            if question.answers() == 2 {
                let answers = [after(self, 0)?, after(self, 1)?];
                return Ok(self.nodes.pair(question, answers, &self.forms));
            }
            budget.spend(question.answers() / 2)?;
            let answers = (0..question.answers()).map(|answer| after(self, answer));
            let answers = answers.collect::<Result<Answers>>()?;
            Ok(self.nodes.node(question, &answers, &self.forms))
        })
    }

    /// The same question, with the set after each answer changed.
    #[inline(always)]
    fn map(
        &mut self,
        set: Set,
        budget: &Budget,
        mut change: impl FnMut(&mut Sets, Set) -> Result<Set>,
    ) -> Result<Set> {
        let question = self.nodes.question(set);
        self.tabulate(question, budget, |sets, answer| {
            change(sets, sets.nodes.after(set, question, answer))
        })
    }

    /// The set that is each of these after its answer to the question. They may ask anything.
    pub fn choose(&mut self, question: Question, answers: &[Set], budget: &Budget) -> Result<Set> {
        if answers.iter().all(|&set| set == answers[0]) {
            return Ok(answers[0]);
        }
        let is_later = |set: &Set| self.nodes.question(*set).subject() < question.subject();
        let extends_chain = || {
            !question.is_residue()
                && is_later(&answers[0])
                && self.nodes.question(answers[1]) < question
        };
        if answers.iter().all(is_later) || extends_chain() {
            return Ok(self.nodes.node(question, answers, &self.forms));
        }
        let key = (question, Answers::from(answers));
        if let Some(&known) = self.known.chosen.get(&key) {
            return Ok(known);
        }
        let mut top = question;
        for &set in answers {
            top = top.common(self.nodes.question(set))?;
        }
        let chosen = self.tabulate(top, budget, |sets, answer| {
            let rest =
                Answers::from_iter(answers.iter().map(|&set| sets.nodes.after(set, top, answer)));
            let is_settled = top.subject() == question.subject()
                && (top.is_residue() || top == question || answer == 0);
            if is_settled {
                return Ok(rest[answer % rest.len()]);
            }
            sets.choose(question, &rest, budget)
        })?;
        self.known.chosen.insert(key, chosen);
        Ok(chosen)
    }

    /// The set that is `yes` where the condition holds, and `no` elsewhere.
    pub fn when(
        &mut self,
        condition: Condition,
        no: Set,
        yes: Set,
        budget: &Budget,
    ) -> Result<Set> {
        match condition {
            Condition::Always => Ok(yes),
            Condition::Never => Ok(no),
            Condition::When(Inequality { form, is_below, bound }) => {
                let answers = if is_below { [yes, no] } else { [no, yes] };
                self.choose(Question::at_least(form, bound, &self.forms), &answers, budget)
            }
        }
    }

    /// The set that is `few` below so many pairs of a level, and `many` from there on.
    pub fn by_pairs_of(
        &mut self,
        level: u32,
        pairs: i64,
        [few, many]: [Set; 2],
        budget: &Budget,
    ) -> Result<Set> {
        let condition =
            self.forms.simplified(Inequality::at_least(Form::of_level(level), pairs))?;
        self.when(condition, few, many, budget)
    }

    #[inline]
    pub fn union(&mut self, a: Set, b: Set, budget: &Budget) -> Result<Set> {
        let [a, b] = [a.min(b), a.max(b)];
        if a == NOTHING || a == b {
            Ok(b)
        } else if a == EVERYTHING {
            Ok(a)
        } else if let Some(known) = self.known.unions.get(b.0, a.0) {
            Ok(Set(known))
        } else {
            self.union_of_nodes(a, b, budget)
        }
    }

    fn union_of_nodes(&mut self, a: Set, b: Set, budget: &Budget) -> Result<Set> {
        let top = self.nodes.question(a).common(self.nodes.question(b))?;
        let union = self.tabulate(top, budget, |sets, answer| {
            sets.union(sets.nodes.after(a, top, answer), sets.nodes.after(b, top, answer), budget)
        })?;
        self.known.unions.insert(b.0, a.0, union.0);
        Ok(union)
    }

    /// Adds to the pairs of a level in every inequality. The set asks no residue of that level or a higher one.
    #[inline]
    pub fn shifted(&mut self, set: Set, level: u32, more: i64, budget: &Budget) -> Result<Set> {
        let question = self.nodes.question(set);
        if more == 0 || (question.level() < level && !self.nodes.is_wild_in(set, level)) {
            return Ok(set);
        }
        if let Some(&known) = self.known.shifted.get(&(set, level, more)) {
            return Ok(known);
        }
        let condition =
            question.inequality().map(|old| self.forms.substituted(old, level, more, 1));
        let shifted = self.reworded(set, condition.transpose()?, budget, |sets, rest| {
            sets.shifted(rest, level, more, budget)
        })?;
        self.known.shifted.insert((set, level, more), shifted);
        Ok(shifted)
    }

    /// The slice with this count of the set's top level.
    pub fn slice(&mut self, set: Set, level: u32, count: usize, budget: &Budget) -> Result<Set> {
        let mut set = self.nodes.after(set, Question::residue(level, 2), count);
        let pairs = count as i64 / 2;
        while let Some(inequality) = self.nodes.question(set).inequality()
            && inequality.form == Form::of_level(level)
        {
            set =
                self.nodes.after(set, self.nodes.question(set), (pairs >= inequality.bound).into());
        }
        self.fixed(set, level, pairs, budget)
    }

    /// Fixes the pairs of the top level, which the set has only in forms with lower ones.
    fn fixed(&mut self, set: Set, level: u32, pairs: i64, budget: &Budget) -> Result<Set> {
        if !self.nodes.is_wild_in(set, level) {
            return Ok(set);
        }
        if let Some(&known) = self.known.fixed.get(&(set, level, pairs)) {
            return Ok(known);
        }
        let mut condition = None;
        if let Some(old) = self.nodes.question(set).inequality() {
            let split = self.forms.split(old.form, level)?;
            let new = Inequality::at_least(split.rest, split.bound_at(old.bound, pairs));
            condition = Some(self.forms.simplified(new)?);
        }
        let fixed = self.reworded(set, condition, budget, |sets, rest| {
            sets.fixed(rest, level, pairs, budget)
        })?;
        self.known.fixed.insert((set, level, pairs), fixed);
        Ok(fixed)
    }

    /// Changes the set after each answer, and puts the condition in the place of an inequality. A residue has none.
    pub fn reworded(
        &mut self,
        set: Set,
        condition: Option<Condition>,
        budget: &Budget,
        mut change: impl FnMut(&mut Sets, Set) -> Result<Set>,
    ) -> Result<Set> {
        let Some(condition) = condition else { return self.map(set, budget, change) };
        let answers = self.nodes.answers(set);
        budget.descend(|| {
            let yes = change(self, answers[1])?;
            if matches!(condition, Condition::Always) {
                return Ok(yes);
            }
            let no = change(self, answers[0])?;
            self.when(condition, no, yes, budget)
        })
    }

    /// The positions that some one of the shifts takes into the set.
    #[inline]
    pub fn image(&mut self, set: Set, shifts: Shifts, budget: &Budget) -> Result<Set> {
        if set <= EVERYTHING || shifts == STAY {
            Ok(set)
        } else if let Some(known) = self.known.images.get(set.0, shifts.0) {
            Ok(Set(known))
        } else {
            self.image_of_node(set, shifts, budget)
        }
    }

    fn image_of_node(&mut self, set: Set, shifts: Shifts, budget: &Budget) -> Result<Set> {
        let level = self.tries[shifts].level;
        let image = if self.nodes.question(set).level() > level {
            self.map(set, budget, |sets, rest| sets.image(rest, shifts, budget))?
        } else {
            let residue = self.nodes.residue(set, level);
            self.tabulate(residue, budget, |sets, before| {
                let mut image = NOTHING;
                for place in 0..sets.tries[shifts].branches.len() {
                    let Branch { count, below } = sets.tries[shifts].branches[place];
                    let rest = sets.nodes.after(set, residue, before + count as usize);
                    let new_pairs = (before as i64 % 2 + i64::from(count)) / 2;
                    let rest = sets.shifted(rest, level, new_pairs, budget)?;
                    let part = sets.image(rest, below, budget)?;
                    image = sets.union(image, part, budget)?;
                }
                Ok(image)
            })?
        };
        self.known.images.insert(set.0, shifts.0, image.0);
        Ok(image)
    }

    /// Forgets every result, and every set but these, which get new handles.
    pub fn keep_only<'a>(
        &mut self,
        kept: impl Iterator<Item = &'a mut Set>,
        budget: &Budget,
    ) -> Result<()> {
        self.known = Known::default();
        let old = std::mem::take(&mut self.nodes);
        let mut copies = FxHashMap::from_iter([(NOTHING, NOTHING), (EVERYTHING, EVERYTHING)]);
        for set in kept {
            *set = self.copy(*set, &old, &mut copies, budget)?;
        }
        Ok(())
    }

    fn copy(
        &mut self,
        set: Set,
        old: &Nodes,
        copies: &mut FxHashMap<Set, Set>,
        budget: &Budget,
    ) -> Result<Set> {
        if let Some(&known) = copies.get(&set) {
            return Ok(known);
        }
        let question = old.question(set);
        let copy = self.tabulate(question, budget, |sets, answer| {
            sets.copy(old.after(set, question, answer), old, copies, budget)
        })?;
        copies.insert(set, copy);
        Ok(copy)
    }
}

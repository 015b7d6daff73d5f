//! Sets of positions, as diagrams that ask for residues of counts and whether inequalities hold.
//!
//! An inequality is in the numbers of *pairs* of heaps: half of each count, rounded down. The questions come in decreasing
//! order of level. That of an inequality is its lowest one, and it follows the residue of that level. So every
//! question about a count comes after its residue.

use std::cmp::Reverse;

use indexmap::IndexSet;
use num_integer::lcm;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::polyhedra::Form;
use crate::budget::Budget;
use crate::error::{Result, require};

const MAX_PERIOD: u32 = 1 << 12;
const MAX_BOUND: i128 = 1 << 62;
/// The table of results is emptied when it has so many, which fill about 500 MB.
const MAX_RESULTS: usize = 28 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(u32);

pub(super) const NOTHING: Set = Set(0);
pub(super) const EVERYTHING: Set = Set(1);

/// The greater is asked first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Question {
    pub level: u32,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    /// For `NOTHING` and `EVERYTHING`.
    Constant,
    /// The answer is 1 if the form is at least the bound, and otherwise 0.
    AtLeast { form: Reverse<u32>, bound: Reverse<i64> },
    /// The period is even.
    Residue { period: u32 },
}

impl Question {
    pub fn parity(level: u32) -> Question {
        Question { level, kind: Kind::Residue { period: 2 } }
    }

    pub fn answers(self) -> u32 {
        if let Kind::Residue { period } = self.kind { period } else { 2 }
    }

    /// The one to ask first of two sets that begin with these.
    pub fn common(self, other: Question) -> Result<Question> {
        let (Kind::Residue { period: ours }, Kind::Residue { period: theirs }) =
            (self.kind, other.kind)
        else {
            return Ok(self.max(other));
        };
        if self.level != other.level || ours == theirs {
            return Ok(self.max(other));
        }
        let period = lcm(u64::from(ours), u64::from(theirs));
        require(period <= MAX_PERIOD.into(), "its periods combine into one that is too long")?;
        Ok(Question { level: self.level, kind: Kind::Residue { period: period as u32 } })
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Node {
    question: Question,
    /// The set after each answer.
    after: SmallVec<[Set; 4]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Way {
    Union,
    Intersection,
    /// The positions that are in both or in neither.
    Agreement,
}

pub(super) struct Diagrams<'a> {
    forms: IndexSet<Form, FxBuildHasher>,
    nodes: IndexSet<Node, FxBuildHasher>,
    /// For each node, a bit for each level of a form here or below.
    in_forms: Vec<u64>,
    combined: [FxHashMap<[Set; 2], Set>; 3],
    shifted: FxHashMap<(Set, u32, i64), Set>,
    budget: &'a Budget,
}

impl<'a> Diagrams<'a> {
    pub fn new(levels: usize, budget: &'a Budget) -> Diagrams<'a> {
        let question = Question { level: 0, kind: Kind::Constant };
        let constant = |set| Node { question, after: SmallVec::from_slice(&[set]) };
        Diagrams {
            forms: (1..=levels).map(|level| Form::from([(level, 1)])).collect(),
            nodes: IndexSet::from_iter([NOTHING, EVERYTHING].map(constant)),
            in_forms: vec![0; 2],
            combined: Default::default(),
            shifted: FxHashMap::default(),
            budget,
        }
    }

    pub fn form(&self, number: u32) -> &Form {
        &self.forms[number as usize]
    }

    pub fn question(&self, set: Set) -> Question {
        self.nodes[set.0 as usize].question
    }

    /// What is left of a set after an answer to a question that comes no later than its own. A residue may be any count.
    pub fn after(&self, set: Set, question: Question, answer: u32) -> Set {
        let node = &self.nodes[set.0 as usize];
        match (node.question.kind, question.kind) {
            (Kind::Residue { period }, Kind::Residue { .. })
                if node.question.level == question.level =>
            {
                node.after[(answer % period) as usize]
            }
            // A form that is below one bound is below every higher one.
            (Kind::AtLeast { form, .. }, Kind::AtLeast { form: asked, .. })
                if form == asked && (answer == 0 || node.question == question) =>
            {
                node.after[answer as usize]
            }
            _ => set,
        }
    }

    /// The node with this set after each answer. Those ask only later questions.
    pub fn build(
        &mut self,
        mut question: Question,
        mut set_after: impl FnMut(&mut Self, u32) -> Result<Set>,
    ) -> Result<Set> {
        let budget = self.budget;
        let mut after = SmallVec::<[Set; 4]>::new();
        for answer in 0..question.answers() {
            after.push(budget.descend(|| set_after(self, answer))?);
        }
        if let Kind::Residue { period } = &mut question.kind {
            let repeats = |shorter: u32| {
                period.is_multiple_of(shorter) && after.starts_with(&after[shorter as usize..])
            };
            *period = (2..*period).step_by(2).find(|&shorter| repeats(shorter)).unwrap_or(*period);
            after.truncate(*period as usize);
        }
        if after.len() == 2 && after[0] == self.after(after[1], question, 0) {
            return Ok(after[1]);
        }
        require(self.nodes.len() < u32::MAX as usize, "its sets are too large to check")?;
        let (place, is_new) = self.nodes.insert_full(Node { question, after });
        if is_new {
            let after = &self.nodes[place].after;
            let mut levels =
                after.iter().fold(0, |levels, set| levels | self.in_forms[set.0 as usize]);
            if let Kind::AtLeast { form, .. } = question.kind {
                levels = self.form(form.0).keys().fold(levels, |levels, level| levels | 1 << level);
            }
            self.in_forms.push(levels);
        }
        Ok(Set(place as u32))
    }

    /// The positions that give one answer to a question.
    pub fn giving(&mut self, question: Question, given: u32) -> Result<Set> {
        self.build(question, |_, answer| Ok(if answer == given { EVERYTHING } else { NOTHING }))
    }

    /// Whether a form, which has a term, is at least a bound.
    pub fn at_least(&mut self, form: Form, bound: i64) -> Question {
        let level = form.keys().next().map_or(0, |&level| level as u32);
        let form = Reverse(self.forms.insert_full(form).0 as u32);
        Question { level, kind: Kind::AtLeast { form, bound: Reverse(bound) } }
    }

    pub fn combine(&mut self, way: Way, a: Set, b: Set) -> Result<Set> {
        let [a, b] = [a.min(b), a.max(b)];
        match way {
            Way::Agreement if a == b => return Ok(EVERYTHING),
            Way::Agreement if b == EVERYTHING => return Ok(NOTHING),
            Way::Union if a == EVERYTHING => return Ok(EVERYTHING),
            Way::Union if a == NOTHING => return Ok(b),
            Way::Intersection if a == NOTHING => return Ok(NOTHING),
            _ if a == EVERYTHING || a == b => return Ok(b),
            _ => {}
        }
        if let Some(&known) = self.combined[way as usize].get(&[a, b]) {
            return Ok(known);
        }
        let top = self.question(a).common(self.question(b))?;
        let combined = self.build(top, |sets, answer| {
            sets.combine(way, sets.after(a, top, answer), sets.after(b, top, answer))
        })?;
        let results = &mut self.combined[way as usize];
        if results.len() == MAX_RESULTS {
            results.clear();
        }
        results.insert([a, b], combined);
        Ok(combined)
    }

    /// The positions that are in the set with so many more pairs of a level, of which it asks no residue.
    pub fn with_pairs(&mut self, set: Set, level: u32, more: i64) -> Result<Set> {
        if more == 0 || self.in_forms[set.0 as usize] >> level & 1 == 0 {
            return Ok(set);
        } else if let Some(&known) = self.shifted.get(&(set, level, more)) {
            return Ok(known);
        }
        let old = self.question(set);
        let mut new = old;
        let mut always_holds = false;
        if let Kind::AtLeast { form, bound } = &mut new.kind {
            let terms = self.form(form.0);
            let coefficient = terms.get(&(level as usize)).copied().unwrap_or(0);
            let moved = i128::from(bound.0) - coefficient * i128::from(more);
            require(
                moved.abs() <= MAX_BOUND,
                "its inequalities lead to numbers that are too large",
            )?;
            bound.0 = moved as i64;
            always_holds = moved <= 0 && terms.values().all(|&coefficient| coefficient > 0);
        }
        let after =
            |sets: &mut Self, answer| sets.with_pairs(sets.after(set, old, answer), level, more);
        let budget = self.budget;
        let shifted =
            if always_holds { budget.descend(|| after(self, 1))? } else { self.build(new, after)? };
        self.shifted.insert((set, level, more), shifted);
        Ok(shifted)
    }
}

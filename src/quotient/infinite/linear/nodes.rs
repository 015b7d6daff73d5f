//! The nodes of a diagram with inequalities, each stored once.
//!
//! A node asks one *question* of a position: the residue of a count, or whether an inequality holds. The levels come in
//! decreasing order. Each has its residue first, and then the inequalities of which it is the lowest level.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use indexmap::IndexSet;
use num_integer::Integer;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::forms::{BOUND_BITS, FORM_BITS, Form, Forms, Inequality, too_intricate};
use crate::error::Result;
use crate::quotient::diagram::{Pages, spread};

/// The longest period that two others may combine into.
const MAX_PERIOD: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(pub u32);

pub(super) const NOTHING: Set = Set(0);
pub(super) const EVERYTHING: Set = Set(1);

/// A set for each answer to a question.
pub(super) type Answers = SmallVec<[Set; 4]>;

/// The level, then the form, then the bound or the period. They are packed so that a greater question is asked first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Question(u64);

const LEVEL_SHIFT: u32 = FORM_BITS + BOUND_BITS;
/// In the place of the form, for a residue.
const RESIDUE: u64 = (1 << FORM_BITS) - 1;
const BOUND_MASK: u64 = (1 << BOUND_BITS) - 1;
const BOUND_ZERO: i64 = 1 << (BOUND_BITS - 1);

impl Question {
    /// That of the two sets which ask nothing.
    pub const NONE: Question = Question(0);

    /// The period is even.
    pub fn residue(level: u32, period: usize) -> Question {
        Question(u64::from(level) << LEVEL_SHIFT | RESIDUE << BOUND_BITS | period as u64)
    }

    /// Whether the form is at least the bound.
    pub fn at_least(form: Form, bound: i64, forms: &Forms) -> Question {
        let level = u64::from(forms.lowest_level(form));
        let form = RESIDUE - 1 - u64::from(form.0);
        Question(level << LEVEL_SHIFT | form << BOUND_BITS | (BOUND_ZERO - bound) as u64)
    }

    #[inline]
    pub fn level(self) -> u32 {
        (self.0 >> LEVEL_SHIFT) as u32
    }

    /// Two questions with the same subject differ only in the bound or the period.
    #[inline]
    pub fn subject(self) -> u64 {
        self.0 >> BOUND_BITS
    }

    #[inline]
    pub fn is_residue(self) -> bool {
        self.subject() & RESIDUE == RESIDUE
    }

    /// `None` for a residue.
    #[inline]
    pub fn inequality(self) -> Option<Inequality> {
        if self.is_residue() || self == Question::NONE {
            return None;
        }
        let form = Form((RESIDUE - 1 - (self.subject() & RESIDUE)) as u32);
        Some(Inequality::at_least(form, BOUND_ZERO - (self.0 & BOUND_MASK) as i64))
    }

    /// The number of answers. Those of an inequality are "no" and then "yes".
    #[inline]
    pub fn answers(self) -> usize {
        if self.is_residue() { (self.0 & BOUND_MASK) as usize } else { 2 }
    }

    /// The question to ask first of two sets that begin with these.
    #[inline]
    pub fn common(self, other: Question) -> Result<Question> {
        if self == other || self.subject() != other.subject() || !self.is_residue() {
            return Ok(self.max(other));
        }
        let period = self.answers().lcm(&other.answers());
        if period > MAX_PERIOD {
            return Err(too_intricate());
        }
        Ok(Question::residue(self.level(), period))
    }
}

#[derive(Clone, Copy)]
struct Node {
    question: Question,
    /// With more than two answers, the first is the place of their list.
    answers: [Set; 2],
    /// A bit for each level that is in a form with others, here or below.
    wild: u64,
}

struct Indexed {
    set: Set,
    hash: u32,
}

pub(super) struct Nodes {
    nodes: Vec<Node>,
    lists: IndexSet<Answers, FxBuildHasher>,
    /// Each set is on the page of its latest answer.
    index: Pages<HashTable<Indexed>>,
}

impl Default for Nodes {
    fn default() -> Nodes {
        let constant = |set| Node { question: Question::NONE, answers: [set; 2], wild: 0 };
        Nodes {
            nodes: vec![constant(NOTHING), constant(EVERYTHING)],
            lists: IndexSet::default(),
            index: Pages::default(),
        }
    }
}

impl Nodes {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn question(&self, set: Set) -> Question {
        self.nodes[set.0 as usize].question
    }

    /// A bit for each level that the set has in a form with others.
    #[inline]
    pub fn wild(&self, set: Set) -> u64 {
        self.nodes[set.0 as usize].wild
    }

    #[inline]
    pub fn is_wild_in(&self, set: Set, level: u32) -> bool {
        self.wild(set) >> level & 1 == 1
    }

    /// The residue that the set asks of a level, which is no lower than its own. If it asks none, that is the parity.
    #[inline]
    pub fn residue(&self, set: Set, level: u32) -> Question {
        self.question(set).max(Question::residue(level, 2))
    }

    /// What is left of a set after an answer to a question that comes no later than its own. A residue may be any count.
    #[inline]
    pub fn after(&self, set: Set, question: Question, answer: usize) -> Set {
        let node = &self.nodes[set.0 as usize];
        if node.question.subject() != question.subject() {
            set
        } else if !question.is_residue() {
            // The node's bound is no less than the question's, so only "no" is sure to settle it.
            if answer == 0 || node.question == question { node.answers[answer] } else { set }
        } else if node.question.answers() == 2 {
            node.answers[answer % 2]
        } else {
            self.lists[node.answers[0].0 as usize][answer % node.question.answers()]
        }
    }

    /// The set after each answer to its own question.
    pub fn answers(&self, set: Set) -> Answers {
        let question = self.question(set);
        (0..question.answers()).map(|answer| self.after(set, question, answer)).collect()
    }

    /// The answers must ask only later questions, and "no" must ask none of the same form.
    #[inline]
    pub fn pair(&mut self, question: Question, answers: [Set; 2], forms: &Forms) -> Set {
        let [no, yes] = answers;
        if no == self.after(yes, question, 0) {
            return yes;
        }
        let wild = |nodes: &Nodes| {
            let form = question.inequality().map(|inequality| inequality.form);
            let own = form.filter(|form| form.has_several_levels()).map(|form| forms.levels(form));
            own.unwrap_or(0) | nodes.wild(no) | nodes.wild(yes)
        };
        self.find(question, answers, no.max(yes), wild)
    }

    /// Likewise, for any number of answers. A residue gets its least even period.
    pub fn node(&mut self, question: Question, answers: &[Set], forms: &Forms) -> Set {
        let length = answers.len();
        let repeats = |&period: &usize| {
            length.is_multiple_of(period) && answers[period..] == answers[..length - period]
        };
        let period = (2..length).step_by(2).find(repeats).unwrap_or(length);
        let question =
            if period < length { Question::residue(question.level(), period) } else { question };
        if period == 2 {
            return self.pair(question, [answers[0], answers[1]], forms);
        }
        let list = Set(self.lists.insert_full(answers[..period].into()).0 as u32);
        let latest = answers.iter().copied().fold(NOTHING, Set::max);
        let wild = |nodes: &Nodes| answers.iter().fold(0, |wild, &set| wild | nodes.wild(set));
        self.find(question, [list, NOTHING], latest, wild)
    }

    #[inline]
    fn find(
        &mut self,
        question: Question,
        answers: [Set; 2],
        latest: Set,
        wild: impl FnOnce(&Nodes) -> u64,
    ) -> Set {
        let hash = FxBuildHasher.hash_one((question, answers[0], answers[1])) as u32;
        let is_same = |known: &Indexed| {
            known.hash == hash && {
                let node = &self.nodes[known.set.0 as usize];
                node.question == question && node.answers == answers
            }
        };
        if let Some(known) = self.index.of(latest.0).find(spread(hash), is_same) {
            return known.set;
        }
        let set = Set(self.nodes.len() as u32);
        self.nodes.push(Node { question, answers, wild: wild(self) });
        let indexed = Indexed { set, hash };
        self.index.of(latest.0).insert_unique(spread(hash), indexed, |known| spread(known.hash));
        set
    }
}

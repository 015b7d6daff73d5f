//! Checks the P-positions that a diagram with inequalities claims, against the rules.
//!
//! Play ends, so by induction the claim is true if a position is called P just when it is not empty and has no move to one
//! called P. The positions that break this rule are found as a diagram. It may have paths to `EVERYTHING`, but
//! no position may take one: the inequalities along it must have no solution.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::format::{self, Linear};
use super::moves::{Counts, Levels};
use super::polyhedra::{Form, Polyhedron, negated};
use super::questions::{Diagrams, EVERYTHING, Kind, NOTHING, Question, Set, Way};
use crate::budget::Budget;
use crate::error::{Error, Result, require};

const MAX_LEVELS: usize = 63;
const MAX_PERIOD: u32 = 240;
const MAX_COEFFICIENT: i32 = 1 << 16;

/// A list of sums, by the count of the highest level in any of them. Each count has the list of what lies below it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sums {
    level: u32,
    by_count: Rc<[(u32, SumsId)]>,
}

/// `None` is the empty sum alone.
type SumsId = Option<u32>;

struct Checker<'a> {
    /// What the moves of each level leave, from level 1.
    options: Vec<SumsId>,
    sums: IndexSet<Sums, FxBuildHasher>,
    images: FxHashMap<(Set, u32), Set>,
    sources: FxHashMap<(Set, u32), Set>,
    shadows: FxHashMap<Set, Rc<[Polyhedron]>>,
    budget: &'a Budget,
}

pub(super) fn check(linear: &Linear, levels: &Levels, budget: &Budget) -> Result<()> {
    require(!levels.has_turn, "it has inequalities, which a partizan game may not")?;
    require(levels.len() <= MAX_LEVELS, "it has inequalities, and more than 63 levels")?;
    let sets = &mut Diagrams::new(levels.len(), budget);
    let called_p = read(linear, levels.len(), sets)?;
    let mut checker = Checker {
        options: Vec::new(),
        sums: IndexSet::default(),
        images: FxHashMap::default(),
        sources: FxHashMap::default(),
        shadows: FxHashMap::default(),
        budget,
    };
    let mut empty = EVERYTHING;
    for level in 1..=levels.len() {
        let options = checker.store(levels.options_of(level).cloned().collect());
        checker.options.push(options);
        let even = sets.giving(Question::parity(level as u32), 0)?;
        let has_pair = sets.at_least(Form::from([(level, 1)]), 1);
        let no_pair = sets.giving(has_pair, 0)?;
        empty = sets.combine(Way::Intersection, empty, no_pair)?;
        empty = sets.combine(Way::Intersection, empty, even)?;
    }
    let with_winning_move = checker.sources(called_p, levels.len() as u32, sets)?;
    let won = sets.combine(Way::Union, empty, with_winning_move)?;
    let faults = sets.combine(Way::Agreement, called_p, won)?;
    require(
        checker.shadow(faults, sets)?.is_empty(),
        "its inequalities are not shown to call a position P just when it has a move, and none to P",
    )
}

fn question(stored: &format::Question, levels: usize, sets: &mut Diagrams) -> Result<Question> {
    let is_level = |level: u32| (1..=levels).contains(&(level as usize));
    match *stored {
        format::Question::Residue { level, period } => {
            let is_period = period.is_multiple_of(2) && (2..=MAX_PERIOD).contains(&period);
            require(
                is_level(level) && is_period,
                "a residue in it lacks a level of the game, or an even period up to 240",
            )?;
            Ok(Question { level, kind: Kind::Residue { period } })
        }
        format::Question::Inequality { ref form, bound } => {
            let is_term = |&(level, coefficient): &(u32, i32)| {
                is_level(level)
                    && coefficient != 0
                    && (-MAX_COEFFICIENT..=MAX_COEFFICIENT).contains(&coefficient)
            };
            let is_ordered = form.is_sorted_by(|a, b| a.0 < b.0);
            let is_form = !form.is_empty() && is_ordered && form.iter().all(is_term);
            require(
                is_form,
                "a form in it lacks increasing levels of the game, or coefficients from 1 to 2^16 in size",
            )?;
            let terms =
                form.iter().map(|&(level, coefficient)| (level as usize, coefficient.into()));
            Ok(sets.at_least(terms.collect(), bound.into()))
        }
    }
}

/// The positions that are called P.
fn read(linear: &Linear, levels: usize, sets: &mut Diagrams) -> Result<Set> {
    const MALFORMED: &str =
        "a node of its diagram does not name a question and an earlier node for each answer";
    let questions = linear.questions.iter().map(|stored| question(stored, levels, sets));
    let questions = questions.collect::<Result<Vec<_>>>()?;
    let mut nodes = vec![NOTHING, EVERYTHING];
    for node in &linear.nodes {
        let &question =
            questions.get(node.question as usize).ok_or_else(|| Error::invalid(MALFORMED))?;
        require(node.after.len() == question.answers() as usize, MALFORMED)?;
        let mut set = NOTHING;
        for (answer, &after) in (0..).zip(&node.after) {
            let &after = nodes.get(after as usize).ok_or_else(|| Error::invalid(MALFORMED))?;
            let giving = sets.giving(question, answer)?;
            let part = sets.combine(Way::Intersection, giving, after)?;
            set = sets.combine(Way::Union, set, part)?;
        }
        nodes.push(set);
    }
    nodes.get(linear.root as usize).copied().ok_or_else(|| Error::invalid("its root is no node"))
}

impl Checker<'_> {
    fn store(&mut self, sums: Vec<Counts>) -> SumsId {
        let level = *sums.iter().filter_map(|sum| sum.keys().next_back()).max()?;
        let mut groups = BTreeMap::<u32, Vec<Counts>>::new();
        for mut sum in sums {
            groups.entry(sum.remove(&level).unwrap_or(0)).or_default().push(sum);
        }
        let by_count =
            groups.into_iter().map(|(count, below)| (count, self.store(below))).collect();
        Some(self.sums.insert_full(Sums { level: level as u32, by_count }).0 as u32)
    }

    /// The positions that are in the set when some one of the sums is added.
    fn image(&mut self, set: Set, sums: SumsId, sets: &mut Diagrams) -> Result<Set> {
        let Some(number) = sums.filter(|_| set > EVERYTHING) else { return Ok(set) };
        if let Some(&known) = self.images.get(&(set, number)) {
            return Ok(known);
        }
        let Sums { level, by_count } = self.sums[number as usize].clone();
        let top = sets.question(set).common(Question::parity(level))?;
        let image = sets.build(top, |sets, answer| {
            if top.level > level {
                return self.image(sets.after(set, top, answer), sums, sets);
            }
            let mut image = NOTHING;
            for &(count, below) in by_count.iter() {
                let rest = sets.after(set, top, answer + count % top.answers());
                let new_pairs = (i64::from(answer % 2) + i64::from(count)) / 2;
                let rest = sets.with_pairs(rest, level, new_pairs)?;
                let part = self.image(rest, below, sets)?;
                image = sets.combine(Way::Union, image, part)?;
            }
            Ok(image)
        })?;
        self.images.insert((set, number), image);
        Ok(image)
    }

    /// The positions in which a heap up to this level has a move into the set, which asks no residue of a higher one.
    fn sources(&mut self, set: Set, level: u32, sets: &mut Diagrams) -> Result<Set> {
        if set == NOTHING || level == 0 {
            return Ok(NOTHING);
        } else if let Some(&known) = self.sources.get(&(set, level)) {
            return Ok(known);
        }
        let top = sets.question(set).common(Question::parity(level))?;
        let sources = sets.build(top, |sets, answer| {
            if top.level > level {
                return self.sources(sets.after(set, top, answer), level, sets);
            }
            let one_fewer = sets.after(set, top, answer + top.answers() - 1);
            let mut by_this_level =
                self.image(one_fewer, self.options[level as usize - 1], sets)?;
            // To take one from an even count breaks a pair, and there must be one to break.
            if answer.is_multiple_of(2) {
                let has_pair = sets.at_least(Form::from([(level as usize, 1)]), 1);
                let with_pair = sets.giving(has_pair, 1)?;
                by_this_level = sets.with_pairs(by_this_level, level, -1)?;
                by_this_level = sets.combine(Way::Intersection, with_pair, by_this_level)?;
            }
            let by_lower_levels = self.sources(sets.after(set, top, answer), level - 1, sets)?;
            sets.combine(Way::Union, by_this_level, by_lower_levels)
        })?;
        self.sources.insert((set, level), sources);
        Ok(sources)
    }

    /// Polyhedra that hold the numbers of pairs, of the levels whose residues come earlier, at which the set has a position.
    fn shadow(&mut self, set: Set, sets: &Diagrams) -> Result<Rc<[Polyhedron]>> {
        if set <= EVERYTHING {
            return Ok(Vec::from_iter((set == EVERYTHING).then(Polyhedron::default)).into());
        } else if let Some(known) = self.shadows.get(&set) {
            return Ok(known.clone());
        }
        let budget = self.budget;
        let question = sets.question(set);
        let level = question.level as usize;
        let mut pieces = Vec::<Polyhedron>::new();
        for answer in 0..question.answers() {
            let below = budget.descend(|| self.shadow(sets.after(set, question, answer), sets))?;
            for piece in below.iter() {
                budget.spend(1 + pieces.len())?;
                let (part, kept_from) = match question.kind {
                    Kind::AtLeast { form, bound } if answer == 0 => {
                        (piece.and(negated(sets.form(form.0)), 1 - i128::from(bound.0))?, level)
                    }
                    Kind::AtLeast { form, bound } => {
                        (piece.and(sets.form(form.0).clone(), bound.0.into())?, level)
                    }
                    _ => {
                        let [start, step] =
                            [answer, question.answers()].map(|count| i128::from(count / 2));
                        (piece.substituted(level, start, step)?, level + 1)
                    }
                };
                let Some(part) = part else { continue };
                let Some(part) = part.shadow(kept_from, budget)? else { continue };
                if !pieces.iter().any(|other| part.is_within(other)) {
                    pieces.retain(|other| !other.is_within(&part));
                    pieces.push(part);
                }
            }
        }
        Ok(self.shadows.entry(set).or_insert(pieces.into()).clone())
    }
}

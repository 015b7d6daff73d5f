//! From the slices at single counts of a level to a *pattern*: one diagram for many counts.
//!
//! Suppose that the slices with 6 and 8 heaps of level 9 are the same diagram, except that one asks whether q₅ ≥ 4 and
//! the other whether q₅ ≥ 5. Then the diagram that asks whether q₅ − q₉ ≥ 1 is both.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::forms::{Condition, Form, Inequality, Term, combination};
use super::nodes::{Answers, Set};
use super::regions::Progression;
use super::sets::Sets;
use crate::budget::Budget;
use crate::error::Result;

/// A stored list of inequalities that have several levels.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Borders(u32);

pub(super) const NO_BORDERS: Borders = Borders(0);

/// What has been learnt of the forms. It has no handle of a set.
pub(super) struct Experience {
    lists: IndexSet<Vec<Inequality>, FxBuildHasher>,
    unions: FxHashMap<[Borders; 2], Borders>,
    /// The forms of the patterns that have held.
    proved: FxHashSet<Form>,
    /// For a form and a higher level, the first of those that adds that level to it.
    extensions: FxHashMap<(Form, u32), Form>,
}

impl Default for Experience {
    fn default() -> Experience {
        Experience {
            lists: IndexSet::from_iter([Vec::new()]),
            unions: FxHashMap::default(),
            proved: FxHashSet::default(),
            extensions: FxHashMap::default(),
        }
    }
}

impl Experience {
    fn list(&self, borders: Borders) -> &[Inequality] {
        &self.lists[borders.0 as usize]
    }

    fn store(&mut self, list: Vec<Inequality>) -> Borders {
        Borders(self.lists.insert_full(list).0 as u32)
    }

    pub fn union(&mut self, a: Borders, b: Borders) -> Borders {
        if a == NO_BORDERS || a == b {
            return b;
        } else if let Some(&known) = self.unions.get(&[a, b]) {
            return known;
        }
        let mut list = [self.list(a), self.list(b)].concat();
        list.sort_unstable();
        list.dedup();
        let union = self.store(list);
        self.unions.insert([a, b], union);
        union
    }

    /// These are the borders of a pattern along the level, which has held.
    pub fn learn(&mut self, borders: Borders, level: u32, sets: &mut Sets) -> Result<()> {
        for &Inequality { form, .. } in &self.lists[borders.0 as usize] {
            let split = sets.forms.split(form, level)?;
            self.proved.insert(form);
            if split.coefficient != 0 && split.rest.has_several_levels() {
                self.extensions.entry((split.rest, level)).or_insert(form);
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Known {
    borders: FxHashMap<Set, Borders>,
    lifted: FxHashMap<([Set; 2], Progression), Option<Set>>,
    named: FxHashMap<(Set, Borders, u32, i64), Set>,
}

#[derive(Default)]
pub(super) struct Lifter {
    pub experience: Experience,
    known: Known,
}

impl Lifter {
    /// Forgets every handle of a set.
    pub fn forget_sets(&mut self) {
        self.known = Known::default();
    }

    pub fn borders(&mut self, set: Set, sets: &Sets, budget: &Budget) -> Result<Borders> {
        if sets.nodes.wild(set) == 0 {
            return Ok(NO_BORDERS);
        } else if let Some(&known) = self.known.borders.get(&set) {
            return Ok(known);
        }
        let own = sets.nodes.question(set).inequality();
        let own = own.filter(|inequality| inequality.form.has_several_levels());
        let mut borders = self.experience.store(Vec::from_iter(own));
        for rest in sets.nodes.answers(set) {
            let below = budget.descend(|| self.borders(rest, sets, budget))?;
            borders = self.experience.union(borders, below);
        }
        self.known.borders.insert(set, borders);
        Ok(borders)
    }

    /// Whether each form of the pattern that has the level was met before.
    pub fn is_familiar(
        &mut self,
        pattern: Set,
        level: u32,
        sets: &Sets,
        budget: &Budget,
    ) -> Result<bool> {
        let borders = self.borders(pattern, sets, budget)?;
        Ok(self.experience.list(borders).iter().all(|border| {
            sets.forms.levels(border.form) >> level & 1 == 0
                || self.experience.proved.contains(&border.form)
        }))
    }

    /// The pattern that is these slices at the first two of the counts, if they differ only in their bounds.
    pub fn lift(
        &mut self,
        slices: [Set; 2],
        counts: Progression,
        sets: &mut Sets,
        budget: &Budget,
    ) -> Result<Option<Set>> {
        if slices[0] == slices[1] {
            return Ok(Some(slices[0]));
        }
        let [early, late] = slices.map(|slice| sets.nodes.question(slice));
        let inequalities = early.inequality().zip(late.inequality());
        let is_same_residue = early == late && early.is_residue();
        if !is_same_residue && inequalities.is_none_or(|(early, late)| early.form != late.form) {
            return Ok(None);
        } else if let Some(&known) = self.known.lifted.get(&(slices, counts)) {
            return Ok(known);
        }
        let [before, after] = slices.map(|slice| sets.nodes.answers(slice));
        let mut answers = Answers::new();
        for pair in before.into_iter().zip(after) {
            let Some(lifted) = budget.descend(|| self.lift(pair.into(), counts, sets, budget))?
            else {
                self.known.lifted.insert((slices, counts), None);
                return Ok(None);
            };
            answers.push(lifted);
        }
        let pattern = match inequalities {
            None => sets.choose(early, &answers, budget)?,
            Some((early, late)) => {
                let drift = late.bound - early.bound;
                let [first, step] = [counts.first, counts.period].map(|count| count as i64 / 2);
                let level = [Term { level: counts.level, coefficient: 1 }];
                let terms = combination(sets.forms.terms(early.form), step, &level, -drift);
                let condition = sets.forms.condition(terms, step * early.bound - drift * first)?;
                sets.when(condition, answers[0], answers[1], budget)?
            }
        };
        self.known.lifted.insert((slices, counts), Some(pattern));
        Ok(Some(pattern))
    }

    /// A pattern that is the slice at so many pairs of the level, with forms like those of `hints`.
    ///
    /// Without this, a form with d levels would have a different name for each set of them that is absent, 2ᵈ in all.
    pub fn named(
        &mut self,
        slice: Set,
        hints: Borders,
        level: u32,
        pairs: i64,
        sets: &mut Sets,
        budget: &Budget,
    ) -> Result<Set> {
        if sets.nodes.wild(slice) == 0 {
            return Ok(slice);
        } else if let Some(&known) = self.known.named.get(&(slice, hints, level, pairs)) {
            return Ok(known);
        }
        let condition = match sets.nodes.question(slice).inequality() {
            Some(old) if old.form.has_several_levels() => {
                Some(self.renamed(old, hints, level, pairs, sets)?)
            }
            own => own.map(Condition::When),
        };
        let pattern = sets.reworded(slice, condition, budget, |sets, rest| {
            self.named(rest, hints, level, pairs, sets, budget)
        })?;
        self.known.named.insert((slice, hints, level, pairs), pattern);
        Ok(pattern)
    }

    /// Takes the form of the nearest hint that is parallel to it at so many pairs, or else the usual one.
    fn renamed(
        &self,
        old: Inequality,
        hints: Borders,
        level: u32,
        pairs: i64,
        sets: &mut Sets,
    ) -> Result<Condition> {
        let usual = self.experience.extensions.get(&(old.form, level));
        let mut nearest = usual.map_or(old, |&form| Inequality::at_least(form, 0));
        let mut least_distance = None;
        for &hint in self.experience.list(hints) {
            let split = sets.forms.split(hint.form, level)?;
            let gap = (split.bound_at(hint.bound, pairs) - old.bound).abs();
            let distance = (gap, split.coefficient == 0);
            if split.rest == old.form && least_distance.is_none_or(|least| distance < least) {
                least_distance = Some(distance);
                nearest = hint;
            }
        }
        let split = sets.forms.split(nearest.form, level)?;
        let gap = old.bound - split.bound_at(nearest.bound, pairs);
        sets.forms.simplified(Inequality { bound: nearest.bound + split.factor * gap, ..nearest })
    }
}

//! Polyhedra of whole numbers that are not negative, and the elimination of a variable from one.
//!
//! If a·q ≥ L and b·q ≤ U, then b·L ≤ a·U. To take every such pair is Fourier–Motzkin elimination. It never loses a
//! point. It gains none if every a is 1, since the greatest L then serves as q; and likewise if every b is 1.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::forms::{Condition, Form, Forms, Inequality, Term, Terms, combination};
use crate::budget::Budget;
use crate::error::Result;

/// A polyhedron with more faces is taken to have a point.
const MAX_FACES: usize = 40;

/// The points at which all of some inequalities hold. They are in order, with at most two for each form.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Polyhedron(SmallVec<[Inequality; 4]>);

/// One side of a variable's range: `weight` times it is bounded by an inequality.
struct Limit {
    weight: i64,
    left_side: Terms,
    right_side: i64,
}

impl Polyhedron {
    pub fn faces(&self) -> &[Inequality] {
        &self.0
    }

    pub fn levels(&self, forms: &Forms) -> u64 {
        self.0.iter().fold(0, |levels, face| levels | forms.levels(face.form))
    }

    /// The face of this form on this side.
    fn face(&self, form: Form, is_below: bool) -> Option<Inequality> {
        self.0.iter().copied().find(|face| face.form == form && face.is_below == is_below)
    }

    /// `None` if it is plainly empty then.
    pub fn and(mut self, condition: Condition) -> Option<Polyhedron> {
        let new = match condition {
            Condition::Always => return Some(self),
            Condition::Never => return None,
            Condition::When(new) => new,
        };
        let across = self.face(new.form, !new.is_below);
        if across.is_some_and(|across| across.right_side() + new.right_side() > 0) {
            return None;
        }
        let side = |face: &Inequality| (face.form, face.is_below);
        match self.0.binary_search_by_key(&side(&new), side) {
            Ok(place) if self.0[place].right_side() >= new.right_side() => {}
            Ok(place) => self.0[place] = new,
            Err(place) => self.0.insert(place, new),
        }
        Some(self)
    }

    /// Drops each face that one other implies.
    pub fn tidied(mut self, forms: &Forms) -> Polyhedron {
        for place in (0..self.0.len()).rev() {
            let face = self.0[place];
            if self.0.iter().any(|&other| other != face && forms.implies(other, face)) {
                self.0.remove(place);
            }
        }
        self
    }

    /// True only if this lies in the other.
    pub fn is_within(&self, other: &Polyhedron, forms: &Forms) -> bool {
        other.0.iter().all(|&theirs| self.0.iter().any(|&ours| forms.implies(ours, theirs)))
    }

    /// The union, if the two differ only in the range of one form, and this one's range ends where the other's starts.
    pub fn joined(&self, upper: &Polyhedron) -> Option<Polyhedron> {
        let end =
            *self.0.iter().find(|face| face.is_below && upper.0.contains(&face.opposite()))?;
        let is_other = |face: &&Inequality| face.form != end.form;
        if !self.0.iter().filter(is_other).eq(upper.0.iter().filter(is_other)) {
            return None;
        }
        let mut union = self.clone();
        union.0.retain(|face| *face != end);
        union.0.extend(upper.face(end.form, true));
        union.0.sort_unstable();
        Some(union)
    }

    /// Puts `start` + `step` × q in the place of q, the pairs of a level.
    pub fn substituted(
        &self,
        level: u32,
        start: i64,
        step: i64,
        forms: &mut Forms,
    ) -> Result<Option<Polyhedron>> {
        let mut result = Polyhedron::default();
        for &face in &self.0 {
            match result.and(forms.substituted(face, level, start, step)?) {
                Some(smaller) => result = smaller,
                None => return Ok(None),
            }
        }
        Ok(Some(result))
    }

    /// The least number of pairs of a level that the faces in that level alone allow.
    pub fn least(&self, level: u32) -> i64 {
        self.face(Form::of_level(level), false).map_or(0, |face| face.bound)
    }

    /// Whether those faces allow just one number.
    fn fixes(&self, level: u32) -> bool {
        let end = self.face(Form::of_level(level), true);
        end.is_some_and(|end| end.bound == self.least(level) + 1)
    }

    pub fn is_exact_without(&self, level: u32, forms: &Forms) -> bool {
        let coefficients = || self.0.iter().map(|&face| forms.coefficient(face, level));
        coefficients().all(|c| c <= 1) || coefficients().all(|c| c >= -1) || self.fixes(level)
    }

    /// Eliminates a level. `None` if that shows the polyhedron to be empty.
    pub fn without(
        &self,
        level: u32,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Option<Polyhedron>> {
        if self.fixes(level) {
            return self.substituted(level, self.least(level), 0, forms);
        }
        let mut result = Polyhedron::default();
        let left_side = smallvec![Term { level, coefficient: 1 }];
        let mut lower = vec![Limit { weight: 1, left_side, right_side: 0 }];
        let mut upper = Vec::new();
        for &face in &self.0 {
            let coefficient = forms.coefficient(face, level);
            if coefficient == 0 {
                result.0.push(face);
                continue;
            }
            let limits = if coefficient > 0 { &mut lower } else { &mut upper };
            limits.push(Limit {
                weight: coefficient.abs(),
                left_side: forms.left_side(face),
                right_side: face.right_side(),
            });
        }
        for low in &lower {
            for high in &upper {
                budget.spend(4)?;
                let terms = combination(&low.left_side, high.weight, &high.left_side, low.weight);
                let least = low.right_side * high.weight + high.right_side * low.weight;
                match result.and(forms.condition(terms, least)?) {
                    Some(smaller) => result = smaller,
                    None => return Ok(None),
                }
            }
        }
        Ok(Some(result.tidied(forms)))
    }
}

/// Remembers which polyhedra have been shown to be empty.
#[derive(Default)]
pub(super) struct Emptiness(FxHashMap<Polyhedron, bool>);

impl Emptiness {
    /// True only if it has no point.
    pub fn is_empty(
        &mut self,
        polyhedron: &Polyhedron,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<bool> {
        let faces = polyhedron.faces();
        let holds_zero = faces.iter().all(|face| face.right_side() <= 0);
        if holds_zero || faces.len() <= 1 || faces.len() > MAX_FACES {
            return Ok(false);
        }
        if let Some(&known) = self.0.get(polyhedron) {
            return Ok(known);
        }
        let new_faces = |&level: &u32| {
            let count = |sign: i64| {
                faces.iter().filter(|&&face| forms.coefficient(face, level) * sign > 0).count()
            };
            count(1) as i64 * (count(-1) as i64 - 1)
        };
        let Some(level) = each_level(polyhedron.levels(forms)).min_by_key(new_faces) else {
            return Ok(false);
        };
        let is_empty = match polyhedron.without(level, forms, budget)? {
            Some(shadow) => self.is_empty(&shadow, forms, budget)?,
            None => true,
        };
        self.0.insert(polyhedron.clone(), is_empty);
        Ok(is_empty)
    }
}

/// The levels that have a bit, from the lowest.
pub(super) fn each_level(levels: u64) -> impl Iterator<Item = u32> {
    (levels.trailing_zeros()..u64::BITS - levels.leading_zeros())
        .filter(move |level| levels >> level & 1 == 1)
}

//! Linear forms in the numbers of *pairs* of heaps, and inequalities in them.
//!
//! With 7 heaps of level 5 and 4 of level 9, q₅ = 3 and q₉ = 2, so the inequality q₅ − q₉ ≥ 1 holds.

use indexmap::IndexSet;
use num_integer::Integer;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use crate::error::{Error, Result};

/// Levels are counted from 1, and a set of them is a word of 64 bits.
pub(super) const MAX_LEVELS: usize = 63;
pub(super) const FORM_BITS: u32 = 18;
pub(super) const BOUND_BITS: u32 = 40;
/// These two keep the product of a coefficient and a bound within 64 bits.
const MAX_COEFFICIENT: i64 = 1 << 16;
pub(super) const MAX_BOUND: i64 = 1 << (BOUND_BITS - 2);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub level: u32,
    pub coefficient: i64,
}

/// In increasing order of level.
pub(super) type Terms = SmallVec<[Term; 8]>;

/// A stored form. Its coefficients have no common factor, and the first is positive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Form(pub u32);

impl Form {
    /// The number of pairs of one level.
    pub fn of_level(level: u32) -> Form {
        Form(level)
    }

    pub fn has_several_levels(self) -> bool {
        self.0 as usize > MAX_LEVELS
    }
}

/// `form` ≥ `bound`, or its opposite.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Inequality {
    pub form: Form,
    /// Whether it says that `form` < `bound`.
    pub is_below: bool,
    pub bound: i64,
}

impl Inequality {
    pub fn at_least(form: Form, bound: i64) -> Inequality {
        Inequality { form, is_below: false, bound }
    }

    pub fn opposite(self) -> Inequality {
        Inequality { is_below: !self.is_below, ..self }
    }

    fn sign(self) -> i64 {
        if self.is_below { -1 } else { 1 }
    }

    /// The right side, when it is written as a sum of terms ≥ a number.
    pub fn right_side(self) -> i64 {
        if self.is_below { 1 - self.bound } else { self.bound }
    }
}

/// What is left of an inequality once it is known that no count is negative.
#[derive(Clone, Copy)]
pub(super) enum Condition {
    Always,
    Never,
    When(Inequality),
}

/// A form as `factor` × `rest` + `coefficient` × the pairs of its top level.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub rest: Form,
    pub factor: i64,
    pub coefficient: i64,
}

impl Split {
    /// The bound on the rest, when the top level has so many pairs.
    pub fn bound_at(self, bound: i64, pairs: i64) -> i64 {
        Integer::div_ceil(&(bound - self.coefficient * pairs), &self.factor)
    }
}

pub(super) struct Forms {
    terms: IndexSet<Terms, FxBuildHasher>,
    /// A bit for each level of each form.
    levels: Vec<u64>,
    splits: FxHashMap<(Form, u32), Split>,
}

impl Default for Forms {
    fn default() -> Forms {
        let levels = 0..=MAX_LEVELS as u32;
        Forms {
            terms: levels.clone().map(|level| smallvec![Term { level, coefficient: 1 }]).collect(),
            levels: levels.map(|level| 1 << level).collect(),
            splits: FxHashMap::default(),
        }
    }
}

pub(super) fn too_intricate() -> Error {
    Error::too_large("The inequalities for the P-positions are too intricate.")
}

/// `first` × `x` + `second` × `y`.
pub(super) fn combination(first: &[Term], x: i64, second: &[Term], y: i64) -> Terms {
    let mut sum = Terms::new();
    for term in first {
        sum.push(Term { level: term.level, coefficient: term.coefficient * x });
    }
    for term in second {
        let coefficient = term.coefficient * y;
        match sum.binary_search_by_key(&term.level, |other| other.level) {
            Ok(place) => sum[place].coefficient += coefficient,
            Err(place) => sum.insert(place, Term { level: term.level, coefficient }),
        }
    }
    sum
}

impl Forms {
    pub fn terms(&self, form: Form) -> &Terms {
        &self.terms[form.0 as usize]
    }

    /// The left side, when the inequality is written as a sum of terms ≥ a number.
    pub fn left_side(&self, inequality: Inequality) -> Terms {
        combination(self.terms(inequality.form), inequality.sign(), &[], 0)
    }

    #[inline]
    pub fn levels(&self, form: Form) -> u64 {
        self.levels[form.0 as usize]
    }

    pub fn lowest_level(&self, form: Form) -> u32 {
        self.levels(form).trailing_zeros()
    }

    /// The coefficient of a level on the [left side](Self::left_side).
    #[inline]
    pub fn coefficient(&self, inequality: Inequality, level: u32) -> i64 {
        let levels = self.levels(inequality.form);
        if levels >> level & 1 == 0 {
            return 0;
        }
        let place = (levels & ((1 << level) - 1)).count_ones() as usize;
        self.terms(inequality.form)[place].coefficient * inequality.sign()
    }

    /// The condition that the sum of the terms is at least `least`.
    pub fn condition(&mut self, mut terms: Terms, least: i64) -> Result<Condition> {
        terms.retain(|term| term.coefficient != 0);
        let Some(first) = terms.first() else {
            return Ok(if least <= 0 { Condition::Always } else { Condition::Never });
        };
        let is_below = first.coefficient < 0;
        let factor = terms.iter().fold(0, |factor, term| term.coefficient.gcd(&factor));
        let least = Integer::div_ceil(&least, &factor);
        for term in &mut terms {
            term.coefficient /= if is_below { -factor } else { factor };
        }
        let is_large = terms.iter().any(|term| term.coefficient.abs() > MAX_COEFFICIENT);
        if is_large || self.terms.len() + 2 >= 1 << FORM_BITS {
            return Err(too_intricate());
        }
        let levels = terms.iter().fold(0, |levels, term| levels | 1 << term.level);
        let (place, is_new) = self.terms.insert_full(terms);
        if is_new {
            self.levels.push(levels);
        }
        let bound = if is_below { 1 - least } else { least };
        self.simplified(Inequality { form: Form(place as u32), is_below, bound })
    }

    /// A form with no negative coefficient is at least 0.
    pub fn simplified(&self, inequality: Inequality) -> Result<Condition> {
        let is_positive = || self.terms(inequality.form).iter().all(|term| term.coefficient > 0);
        if inequality.bound <= 0 && is_positive() {
            Ok(if inequality.is_below { Condition::Never } else { Condition::Always })
        } else if inequality.bound.abs() > MAX_BOUND {
            Err(too_intricate())
        } else {
            Ok(Condition::When(inequality))
        }
    }

    /// Puts `start` + `step` × q in the place of q, the pairs of a level.
    pub fn substituted(
        &mut self,
        inequality: Inequality,
        level: u32,
        start: i64,
        step: i64,
    ) -> Result<Condition> {
        let coefficient = self.coefficient(inequality, level);
        if coefficient == 0 {
            return Ok(Condition::When(inequality));
        }
        if step == 1 {
            let bound = inequality.bound - inequality.sign() * coefficient * start;
            return self.simplified(Inequality { bound, ..inequality });
        }
        let scaled = [Term { level, coefficient }];
        let terms = combination(&self.left_side(inequality), 1, &scaled, step - 1);
        self.condition(terms, inequality.right_side() - coefficient * start)
    }

    /// The form must have a level below `top`, and none above.
    pub fn split(&mut self, form: Form, top: u32) -> Result<Split> {
        if let Some(&known) = self.splits.get(&(form, top)) {
            return Ok(known);
        }
        let coefficient = self.coefficient(Inequality::at_least(form, 0), top);
        let mut terms = self.terms(form).clone();
        terms.retain(|term| term.level != top);
        let factor = terms.iter().fold(0, |factor, term| term.coefficient.gcd(&factor));
        let Condition::When(rest) = self.condition(terms, 1)? else {
            return Err(Error::internal("a form has no level below its top one"));
        };
        let split = Split { rest: rest.form, factor, coefficient };
        self.splits.insert((form, top), split);
        Ok(split)
    }

    /// True only if the first implies the second, since no count is negative.
    pub fn implies(&self, first: Inequality, second: Inequality) -> bool {
        if first.right_side() < second.right_side() {
            return false;
        }
        if first.form == second.form {
            return first.is_below == second.is_below;
        }
        let is_no_more = |term: &Term| {
            self.coefficient(first, term.level) <= self.coefficient(second, term.level)
        };
        self.terms(first.form).iter().chain(self.terms(second.form)).all(is_no_more)
    }
}

//! Polyhedra whose variables are whole numbers that are not negative, one for each level.
//!
//! Every step here keeps all the points, and may add some. So a polyhedron that comes out empty was empty.

use std::collections::BTreeMap;

use num_integer::Integer;

use crate::budget::Budget;
use crate::error::{Error, Result};

/// The coefficient of each level that has one.
pub(super) type Form = BTreeMap<usize, i128>;

/// No number is larger, so a sum of two products does not overflow.
const MAX_NUMBER: i128 = 1 << 60;

/// Each form is at least its number.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Polyhedron(BTreeMap<Form, i128>);

pub(super) fn negated(form: &Form) -> Form {
    form.iter().map(|(&level, &coefficient)| (level, -coefficient)).collect()
}

fn coefficient(form: &Form, level: usize) -> i128 {
    form.get(&level).copied().unwrap_or(0)
}

/// The polyhedron of some inequalities, or `None` if one of them has no solution.
fn of_faces(faces: impl IntoIterator<Item = (Form, i128)>) -> Result<Option<Polyhedron>> {
    let mut polyhedron = Polyhedron::default();
    for (mut form, least) in faces {
        form.retain(|_, coefficient| *coefficient != 0);
        if form.values().chain([&least]).any(|number| number.abs() > MAX_NUMBER) {
            return Err(Error::invalid("its inequalities lead to numbers that are too large"));
        }
        if least > 0 && form.values().all(|&coefficient| coefficient < 0) {
            return Ok(None);
        }
        if least <= 0 && form.values().all(|&coefficient| coefficient > 0) {
            continue;
        }
        // A whole number that is at least 3/2 is at least 2.
        let factor = form.values().fold(0, |factor, coefficient| coefficient.gcd(&factor));
        form.values_mut().for_each(|coefficient| *coefficient /= factor);
        let least = Integer::div_ceil(&least, &factor);
        let known = polyhedron.0.entry(form).or_insert(least);
        *known = least.max(*known);
    }
    Ok(Some(polyhedron))
}

impl Polyhedron {
    pub fn and(&self, form: Form, least: i128) -> Result<Option<Polyhedron>> {
        of_faces(self.0.clone().into_iter().chain([(form, least)]))
    }

    /// Whether it has each inequality of the other, or a stronger one of the same form.
    pub fn is_within(&self, other: &Polyhedron) -> bool {
        other.0.iter().all(|(form, least)| self.0.get(form).is_some_and(|ours| ours >= least))
    }

    /// Puts `start` + `step` × v in the place of a level's variable v.
    pub fn substituted(&self, level: usize, start: i128, step: i128) -> Result<Option<Polyhedron>> {
        of_faces(self.0.iter().map(|(form, least)| {
            let old = coefficient(form, level);
            let mut form = form.clone();
            form.insert(level, old * step);
            (form, least - old * start)
        }))
    }

    /// The one value of a variable, if the inequalities in it alone leave just one.
    fn only_value(&self, level: usize) -> Option<i128> {
        let least = self.0.get(&Form::from([(level, 1)])).copied().unwrap_or(0);
        let most = -self.0.get(&Form::from([(level, -1)]))?;
        (least == most).then_some(least)
    }

    /// Whether to eliminate the variable would add no point.
    fn is_exact_without(&self, level: usize) -> bool {
        let coefficients = || self.0.keys().map(|form| coefficient(form, level));
        coefficients().all(|c| c <= 1)
            || coefficients().all(|c| c >= -1)
            || self.only_value(level).is_some()
    }

    /// Fourier–Motzkin elimination: each lower bound on the variable is added to each upper one, so that it cancels.
    fn without(&self, level: usize, budget: &Budget) -> Result<Option<Polyhedron>> {
        if let Some(value) = self.only_value(level) {
            return self.substituted(level, value, 0);
        }
        let not_negative = Form::from([(level, 1)]);
        let mut faces = Vec::new();
        for (lower, &least) in self.0.iter().chain([(&not_negative, &0)]) {
            let up = coefficient(lower, level);
            if up == 0 {
                faces.push((lower.clone(), least));
            }
            for (upper, &other) in &self.0 {
                budget.spend(4)?;
                let down = -coefficient(upper, level);
                if up > 0 && down > 0 {
                    let sum = |&level: &usize| {
                        (level, down * coefficient(lower, level) + up * coefficient(upper, level))
                    };
                    let form = lower.keys().chain(upper.keys()).map(sum).collect();
                    faces.push((form, down * least + up * other));
                }
            }
        }
        of_faces(faces)
    }

    fn levels(&self) -> impl Iterator<Item = usize> {
        self.0.keys().flat_map(|form| form.keys().copied())
    }

    /// Eliminates the variables below a level where that adds no point. The others stay. `None` if it is empty.
    pub fn shadow(mut self, level: usize, budget: &Budget) -> Result<Option<Polyhedron>> {
        loop {
            let exact =
                self.levels().filter(|&lower| lower < level && self.is_exact_without(lower));
            let Some(lower) = exact.min() else { break };
            match self.without(lower, budget)? {
                Some(shadow) => self = shadow,
                None => return Ok(None),
            }
        }
        Ok((!self.is_empty(budget)?).then_some(self))
    }

    /// True only if it is.
    fn is_empty(&self, budget: &Budget) -> Result<bool> {
        let mut rest = self.clone();
        while rest.0.values().any(|&least| least > 0) {
            let order = |&level: &usize| (!rest.is_exact_without(level), level);
            let Some(level) = rest.levels().min_by_key(order) else { break };
            match rest.without(level, budget)? {
                Some(shadow) => rest = shadow,
                None => return Ok(true),
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polyhedron_with_a_point_never_comes_out_empty() {
        let mut rng = fastrand::Rng::with_seed(7);
        let mut empty = 0;
        for _ in 0..2000 {
            let face = |_| {
                let form = Form::from_iter((1..=3).map(|level| (level, rng.i128(-3..=3))));
                (form, rng.i128(-6..=4))
            };
            let faces = Vec::from_iter((0..4).map(face));
            let is_inside = |n: i128| {
                let point = [0, n % 12, n / 12 % 12, n / 144];
                let value =
                    |form: &Form| form.iter().map(|(&level, c)| c * point[level]).sum::<i128>();
                faces.iter().all(|(form, least)| value(form) >= *least)
            };
            let polyhedron = of_faces(faces.clone()).unwrap();
            if polyhedron.and_then(|whole| whole.shadow(4, &Budget::default()).unwrap()).is_none() {
                assert!(!(0..1728).any(is_inside), "{faces:?}");
                empty += 1;
            }
        }
        assert!(empty > 300, "{empty}");
    }
}

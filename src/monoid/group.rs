//! Finitely generated abelian groups, by their invariants.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Monoid, Word, generator_name};
use crate::budget::Budget;
use crate::error::Result;

/// A product of cyclic groups.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct AbelianGroup {
    /// The orders of the finite factors, each above 1 and dividing the next.
    pub invariants: Vec<BigUint>,
    /// The number of infinite factors.
    pub rank: usize,
}

impl AbelianGroup {
    /// The group in which a monoid's generators commute, can be inverted, and obey its relations.
    pub fn of(monoid: &Monoid, budget: &Budget) -> Result<AbelianGroup> {
        let width = monoid.names().len();
        let row = |[a, b]: &[Word; 2]| {
            let mut row = vec![BigInt::zero(); width];
            a.runs().iter().for_each(|&(letter, run)| row[letter] += run);
            b.runs().iter().for_each(|&(letter, run)| row[letter] -= run);
            row
        };
        // Smith's form: rows and columns are cleared by turns, until only a diagonal is left.
        let mut rows = echelon(monoid.relations().iter().map(row), width, budget)?;
        while rows.iter().any(|row| row.iter().filter(|entry| !entry.is_zero()).count() > 1) {
            let columns = (0..rows[0].len())
                .map(|column| rows.iter().map(|row| row[column].clone()).collect());
            rows = echelon(columns, rows.len(), budget)?;
        }
        let mut invariants: Vec<_> = rows
            .iter()
            .flatten()
            .filter(|entry| !entry.is_zero())
            .map(|entry| entry.magnitude().clone())
            .collect();
        let rank = width - invariants.len();
        invariants.retain(|order| !order.is_one());
        for first in 0..invariants.len() {
            for second in first + 1..invariants.len() {
                budget.spend(invariants[second].bits() as usize)?;
                (invariants[first], invariants[second]) =
                    invariants[first].gcd_lcm(&invariants[second]);
            }
        }
        invariants.retain(|order| !order.is_one());
        Ok(AbelianGroup { invariants, rank })
    }

    /// `None` if it is infinite.
    pub fn order(&self) -> Option<BigUint> {
        (self.rank == 0).then(|| self.invariants.iter().product())
    }

    /// A presentation, in which each infinite factor has a generator and its inverse.
    pub fn monoid(&self) -> Result<Monoid> {
        let finite = self.invariants.len();
        let mut relations = Vec::new();
        for (letter, order) in self.invariants.iter().enumerate() {
            relations
                .push([Word::power(letter, order.to_u64().unwrap_or(u64::MAX))?, Word::default()]);
        }
        relations.extend(
            (0..self.rank).map(|k| {
                [Word::from_letters([finite + 2 * k, finite + 2 * k + 1]), Word::default()]
            }),
        );
        Ok(Monoid::new((0..finite + 2 * self.rank).map(generator_name).collect(), relations, true))
    }
}

/// Hermite's form of the lattice of the rows, less the rows of zeros.
fn echelon(
    rows: impl Iterator<Item = Vec<BigInt>>,
    width: usize,
    budget: &Budget,
) -> Result<Vec<Vec<BigInt>>> {
    let reduce = |row: &mut [BigInt], pivot: &[BigInt], column: usize| {
        let times = row[column].div_floor(&pivot[column]);
        if times.is_zero() {
            return budget.tick();
        }
        row.iter_mut()
            .zip(pivot)
            .skip(column)
            .filter(|pair| !pair.1.is_zero())
            .for_each(|(entry, step)| *entry -= &times * step);
        budget.spend((width - column) * (1 + pivot[column].bits() as usize / 64))
    };
    let mut pivots: Vec<Option<Vec<BigInt>>> = vec![None; width];
    for mut row in rows {
        let mut has_changed = false;
        for column in 0..width {
            while row.get(column).is_some_and(|entry| !entry.is_zero()) {
                if let Some(pivot) = &pivots[column] {
                    reduce(&mut row, pivot, column)?;
                }
                if row[column].is_negative() {
                    row.iter_mut().for_each(|entry| *entry = -&*entry);
                }
                if !row[column].is_zero() {
                    row = pivots[column].replace(row).unwrap_or_default();
                    has_changed = true;
                }
            }
        }
        // Reducing above each pivot keeps the entries small.
        for column in (0..width).filter(|_| has_changed) {
            if let (above, [Some(pivot), ..]) = pivots.split_at_mut(column) {
                above.iter_mut().flatten().try_for_each(|row| reduce(row, pivot, column))?;
            }
        }
    }
    Ok(pivots.into_iter().flatten().collect())
}

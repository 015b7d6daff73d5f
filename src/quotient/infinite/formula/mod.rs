//! The outcomes of an infinite quotient as a few inequalities and congruences, where they can be so put.
//!
//! With i copies of 1, j of -1 and k of `*`, the outcome is L if j > i + k, R if i > j + k, and otherwise N or P
//! as i + j + k is even or odd. Such a list is fitted to sample outcomes, and then proved equal to the automaton
//! at all counts. A position at which they differ becomes one more sample.

mod fit;
mod prove;

use num_bigint::BigUint;

use super::Infinite;
use super::witness::scattered;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::Outcome;

const MAX_GAMES: usize = 5;
const SAMPLES: usize = 1536;
const MAX_FITS: usize = 8;
const STEPS: u64 = 1 << 25;

/// A claim about the counts, of which there is one for each game.
#[derive(Clone)]
pub(crate) enum Condition {
    /// The counts times the coefficients add up to at least `bound`.
    AtLeast {
        coefficients: Vec<i64>,
        bound: i64,
    },
    Congruent {
        coefficients: Vec<i64>,
        residue: i64,
        modulus: i64,
    },
}

/// The outcome where all the conditions hold.
pub(crate) struct Clause {
    pub conditions: Vec<Condition>,
    pub outcome: Outcome,
}

/// The first clause that holds gives the outcome. The last has no condition.
pub(crate) struct Formula {
    /// The level of each count.
    pub levels: Vec<u32>,
    pub clauses: Vec<Clause>,
}

struct Sample {
    counts: Vec<i64>,
    outcome: Outcome,
}

impl Condition {
    pub fn coefficients(&self) -> &[i64] {
        let (Condition::AtLeast { coefficients, .. } | Condition::Congruent { coefficients, .. }) =
            self;
        coefficients
    }

    fn holds_at(&self, counts: &[i64]) -> bool {
        let total: i64 = self.coefficients().iter().zip(counts).map(|(a, count)| a * count).sum();
        match *self {
            Condition::AtLeast { bound, .. } => total >= bound,
            Condition::Congruent { residue, modulus, .. } => total.rem_euclid(modulus) == residue,
        }
    }
}

impl Infinite {
    /// A formula that is proved to give every outcome, if a short one is found.
    pub fn formula(&self, budget: &Budget) -> Result<Option<Formula>> {
        let levels = Vec::from_iter(self.proof.first_game()..=self.heaps.len() as u32);
        if levels.len() > MAX_GAMES || !self.proof.followers.is_empty() || self.linear.is_some() {
            return Ok(None);
        }
        Ok(budget.try_within(STEPS, || self.fit_and_prove(levels, budget))?.flatten())
    }

    fn fit_and_prove(&self, levels: Vec<u32>, budget: &Budget) -> Result<Option<Formula>> {
        let sample = |counts: Vec<i64>| {
            let mut position = vec![BigUint::ZERO; self.heaps.len() + 1];
            for (&level, count) in levels.iter().zip(&counts) {
                position[level as usize] = count.unsigned_abs().into();
            }
            Sample { outcome: self.proof.outcome(&position), counts }
        };
        // Borders show best among small counts, and their slopes among large ones.
        let mut scatter = 0;
        let mut samples = Vec::new();
        for place in 0..SAMPLES {
            let bound = [3, 5, 8, 12, 20, 60][place % 6];
            samples.push(sample(
                levels.iter().map(|_| scattered(&mut scatter, bound) as i64).collect(),
            ));
        }
        for _ in 0..MAX_FITS {
            let Some(clauses) = fit::clauses(&samples, budget)? else { return Ok(None) };
            let formula = Formula { levels: levels.clone(), clauses };
            let faults = prove::faults(&formula, &self.proof, budget)?;
            if faults.is_empty() {
                return Ok(Some(formula));
            }
            samples.extend(faults.into_iter().map(sample));
        }
        Ok(None)
    }
}

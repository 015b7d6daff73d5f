//! Whether a presentation's relations, read from left to right, already rewrite every word to one form.

use petgraph::graphmap::DiGraphMap;

use super::commutative::System;
use super::free::Relations;
use super::{Monoid, Word};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};

/// Rounds of adjusting the weights of the generators, in search of some that every rule lowers.
const ROUNDS: usize = 10_000;

impl Monoid {
    pub fn is_confluent(&self, budget: &Budget) -> Result<bool> {
        let (width, rules) = (self.names().len(), self.relations().iter().filter(|[a, b]| a != b));
        let vectors = |[a, b]: &[Word; 2]| -> Result<[Box<[u64]>; 2]> {
            Ok([a.exponents(width)?.into(), b.exponents(width)?.into()])
        };
        let mut rules: Vec<_> =
            rules.map(|rule| Ok((rule, vectors(rule)?))).collect::<Result<_>>()?;
        rules.retain(|(_, [a, b])| a != b || !self.is_commutative());
        let losses = rules.iter().map(|(rule, [a, b])| {
            (*rule, a.iter().zip(b).map(|(&a, &b)| i128::from(a) - i128::from(b)).collect())
        });
        // This refuses words that are too long to be read letter by letter.
        let free = (!self.is_commutative())
            .then(|| Relations::new(width, self.relations()))
            .transpose()?;
        if !self.terminates(losses.collect(), budget)? {
            return Err(Error::too_large("The answer is unknown: read from left to right, these relations might rewrite for ever.")
                .with_remedy(Remedy::OrientOrComplete));
        }
        match free {
            None => System::new(width, rules.into_iter().map(|rule| rule.1).collect())
                .is_locally_confluent(budget),
            Some(relations) => relations.is_locally_confluent(budget),
        }
    }

    /// Seeks an order that every rule lowers. Each comes with how many of each letter it removes.
    fn terminates(&self, mut rules: Vec<(&[Word; 2], Vec<i128>)>, budget: &Budget) -> Result<bool> {
        let width = self.names().len();
        // The length, or the count of one letter, settles the rules that lower it if none raises it.
        let measure = |losses: &[i128], letter: usize| {
            losses.get(letter).copied().unwrap_or_else(|| losses.iter().sum())
        };
        while let Some(letter) = (0..=width).find(|&letter| {
            rules.iter().all(|rule| measure(&rule.1, letter) >= 0)
                && rules.iter().any(|rule| measure(&rule.1, letter) > 0)
        }) {
            budget.spend(rules.len() * width)?;
            rules.retain(|rule| measure(&rule.1, letter) == 0);
        }
        if !self.is_commutative() && rules.iter().all(|rule| measure(&rule.1, width) == 0) {
            let first_difference =
                |[a, b]: &[Word; 2]| a.letters().zip(b.letters()).find(|pair| pair.0 != pair.1);
            let order = DiGraphMap::<usize, ()>::from_edges(
                rules.iter().filter_map(|rule| first_difference(rule.0)),
            );
            return Ok(petgraph::algo::toposort(&order, None).is_ok());
        }
        let mut weights = vec![1i128; width];
        for _ in 0..ROUNDS {
            budget.spend(rules.len() * width / 8)?;
            let loss = |losses: &[i128]| {
                losses.iter().zip(&weights).try_fold(0i128, |sum, (&loss, &weight)| {
                    sum.checked_add(loss.checked_mul(weight)?)
                })
            };
            let Some((_, losses)) =
                rules.iter().find(|rule| loss(&rule.1).is_none_or(|loss| loss <= 0))
            else {
                return Ok(true);
            };
            weights
                .iter_mut()
                .zip(losses)
                .for_each(|(weight, loss)| *weight = (*weight + loss).max(1));
        }
        Ok(false)
    }
}

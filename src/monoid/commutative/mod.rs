//! Rewriting in commutative monoids, where a word is a vector of exponents.

mod complete;
mod count;

use std::cmp::Ordering;

use super::Rewrite;
use crate::budget::Budget;
use crate::error::Result;
use crate::word::{Word, checked_exponent};

/// Which of two words is the simpler. In both orders later generators are the larger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TermOrder {
    /// By the exponent of the last generator first, as in the literature on misère quotients.
    Lex,
    /// By length, then reverse lexicographically: completion is far quicker in it.
    Graded,
}

fn degree(word: &[u64]) -> u128 {
    word.iter().map(|&exponent| u128::from(exponent)).sum()
}

fn divides(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a <= b)
}

impl TermOrder {
    pub fn compare(self, a: &[u64], b: &[u64]) -> Ordering {
        match self {
            TermOrder::Lex => a.iter().rev().cmp(b.iter().rev()),
            TermOrder::Graded => degree(a).cmp(&degree(b)).then_with(|| b.cmp(a)),
        }
    }
}

/// Bits that a word has whenever a divisor has them: for each generator, thresholds that it passes.
#[derive(Clone)]
struct Signature {
    thresholds: Vec<(usize, u64)>,
}

impl Signature {
    /// Spreads the thresholds evenly below the exponents of a typical large word.
    fn new(scale: &[u64]) -> Signature {
        let each = (64 / scale.len().max(1)).max(1) as u64;
        let of = |(generator, &top): (usize, &u64)| {
            (0..each).map(move |k| (generator, k * top.div_ceil(each).max(1)))
        };
        Signature { thresholds: scale.iter().enumerate().flat_map(of).take(64).collect() }
    }

    fn of(&self, word: &[u64]) -> u64 {
        self.thresholds.iter().fold(0, |bits, &(generator, threshold)| {
            bits << 1 | u64::from(word[generator] > threshold)
        })
    }
}

/// Rules that each replace a word by a simpler one.
#[derive(Clone)]
pub(super) struct System {
    generators: usize,
    signature: Signature,
    signatures: Vec<u64>,
    rules: Vec<[Box<[u64]>; 2]>,
}

impl System {
    pub fn new(generators: usize, rules: Vec<[Box<[u64]>; 2]>) -> System {
        let top = |generator: usize| rules.iter().map(|rule| rule[0][generator]).max().unwrap_or(0);
        let signature = Signature::new(&(0..generators).map(top).collect::<Vec<_>>());
        let signatures = rules.iter().map(|rule| signature.of(&rule[0])).collect();
        System { generators, signature, signatures, rules }
    }

    pub fn rules(&self) -> Vec<[Word; 2]> {
        self.rules
            .iter()
            .map(|rule| rule.each_ref().map(|side| Word::from_exponents(side)))
            .collect()
    }

    fn applicable(&self, word: &[u64]) -> Option<usize> {
        let missing = !self.signature.of(word);
        let mut plausible = self.signatures.iter().enumerate().filter(|rule| rule.1 & missing == 0);
        plausible.find(|rule| divides(&self.rules[rule.0][0], word)).map(|rule| rule.0)
    }

    /// Applies one rule as many times as it will go, and says which and how often.
    pub fn step(&self, word: &mut [u64]) -> Result<Option<(usize, u64)>> {
        let Some(rule) = self.applicable(word) else { return Ok(None) };
        let [from, to] = &self.rules[rule];
        let room = |(&has, (&from, &to)): (&u64, (&u64, &u64))| {
            from.checked_sub(to)
                .filter(|&loss| loss > 0)
                .map(|loss| if has - from < loss { 1 } else { (has - to) / loss })
        };
        let times = word.iter().zip(from.iter().zip(to)).filter_map(room).min().unwrap_or(1);
        for (has, (&from, &to)) in word.iter_mut().zip(from.iter().zip(to)) {
            *has = match to.checked_sub(from) {
                Some(gain) => checked_exponent(
                    gain.checked_mul(times).and_then(|gain| gain.checked_add(*has)),
                )?,
                None => *has - (from - to) * times,
            };
        }
        Ok(Some((rule, times)))
    }

    pub fn reduce(&self, word: &mut [u64], budget: &Budget) -> Result<()> {
        while self.step(word)?.is_some() {
            budget.spend(1 + (self.rules.len() + self.generators) / 32)?;
        }
        Ok(())
    }

    pub fn steps(&self, word: &Word, budget: &Budget) -> Result<Vec<Rewrite>> {
        let (mut word, mut steps) = (word.exponents(self.generators)?, Vec::new());
        while let Some((rule, times)) = self.step(&mut word)? {
            budget.spend(100)?;
            let rule = self.rules[rule].each_ref().map(|side| Word::from_exponents(side));
            steps.push(Rewrite { rule, times, result: Word::from_exponents(&word) });
        }
        Ok(steps)
    }

    /// Whether the two ways of rewriting each overlap meet again. Rewriting must terminate.
    pub fn is_locally_confluent(&self, budget: &Budget) -> Result<bool> {
        for (place, first) in self.rules.iter().enumerate() {
            for second in &self.rules[..place] {
                budget.spend(1 + self.generators / 4)?;
                let rewritten = |[from, to]: &[Box<[u64]>; 2]| {
                    let exponent = |g: usize| {
                        checked_exponent(Some(first[0][g].max(second[0][g]) - from[g] + to[g]))
                    };
                    let mut word: Vec<_> =
                        (0..self.generators).map(exponent).collect::<Result<_>>()?;
                    self.reduce(&mut word, budget).map(|()| word)
                };
                if first[0].iter().zip(&second[0]).any(|(&a, &b)| a.min(b) > 0)
                    && rewritten(first)? != rewritten(second)?
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The normal form. Huge exponents are taken by repeated squaring, since two rules that feed
    /// each other would otherwise wear them down a little at a time.
    pub fn normal_form(&self, word: &Word, budget: &Budget) -> Result<Word> {
        let exponents = word.exponents(self.generators)?;
        let bits = exponents.iter().max().map_or(0, |top| u64::BITS - top.leading_zeros());
        let mut normal = vec![0u64; self.generators];
        for bit in (0..bits).rev() {
            for (has, exponent) in normal.iter_mut().zip(&exponents) {
                *has = checked_exponent(Some(2 * *has + (exponent >> bit & 1)))?;
            }
            self.reduce(&mut normal, budget)?;
        }
        Ok(Word::from_exponents(&normal))
    }
}

//! Words in numbered generators.

use super::implied::{ZERO, inverted_name};
use crate::error::{Error, Result};

/// Exponents stay below this, so that degrees and sums of two never overflow their types.
pub(crate) const MAX_EXPONENT: u64 = 1 << 62;

/// Runs of one generator, with their positive lengths. Neighbouring runs differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Word(Vec<(usize, u64)>);

pub(super) fn checked_exponent(exponent: Option<u64>) -> Result<u64> {
    exponent
        .filter(|&exponent| exponent < MAX_EXPONENT)
        .ok_or_else(|| Error::too_large("An exponent in a word must be below 2^62."))
}

impl Word {
    pub fn letter(generator: usize) -> Word {
        Word(vec![(generator, 1)])
    }

    pub fn power(generator: usize, exponent: u64) -> Result<Word> {
        let mut word = Word::default();
        word.push(generator, exponent).map(|()| word)
    }

    pub fn from_letters(letters: impl IntoIterator<Item = usize>) -> Word {
        let mut runs = Vec::new();
        for letter in letters {
            match runs.last_mut() {
                Some((last, run)) if *last == letter => *run += 1,
                _ => runs.push((letter, 1)),
            }
        }
        Word(runs)
    }

    pub fn letters(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|&(letter, run)| (0..run).map(move |_| letter))
    }

    pub fn length(&self) -> u128 {
        self.0.iter().map(|run| u128::from(run.1)).sum()
    }

    /// The word with its generators numbered from `first`.
    pub(super) fn shifted(&self, first: usize) -> Word {
        Word(self.0.iter().map(|&(letter, run)| (first + letter, run)).collect())
    }

    pub fn runs(&self) -> &[(usize, u64)] {
        &self.0
    }

    pub fn push(&mut self, generator: usize, exponent: u64) -> Result<()> {
        match self.0.last_mut() {
            _ if exponent == 0 => {}
            Some(last) if last.0 == generator => {
                last.1 = checked_exponent(last.1.checked_add(exponent))?
            }
            _ => self.0.push((generator, checked_exponent(Some(exponent))?)),
        }
        Ok(())
    }

    pub fn then(&self, other: &Word) -> Result<Word> {
        let mut word = self.clone();
        other.0.iter().try_for_each(|&(generator, exponent)| word.push(generator, exponent))?;
        Ok(word)
    }

    pub(super) fn from_exponents(exponents: &[u64]) -> Word {
        Word(exponents.iter().copied().enumerate().filter(|run| run.1 > 0).collect())
    }

    /// How often each generator occurs.
    pub(super) fn exponents(&self, generators: usize) -> Result<Vec<u64>> {
        let mut exponents = vec![0u64; generators];
        for &(generator, exponent) in &self.0 {
            exponents[generator] = checked_exponent(exponents[generator].checked_add(exponent))?;
        }
        Ok(exponents)
    }

    /// The word as it is typed: `ab^2`, with spaces if names could run together.
    pub fn spell(&self, names: &[String]) -> String {
        let run = |&(generator, exponent): &(usize, u64)| match inverted_name(&names[generator]) {
            Some(name) => format!("{name}^-{exponent}"),
            None if exponent == 1 => names[generator].clone(),
            None => format!("{}^{exponent}", names[generator]),
        };
        let is_long =
            |name: &String| inverted_name(name).is_none() && name.chars().nth(1).is_some();
        let has_zero = self.0.iter().any(|run| names[run.0] == ZERO);
        let apart = has_zero || names.iter().any(is_long);
        match self.0.is_empty() {
            true => "1".to_owned(),
            false => self.0.iter().map(run).collect::<Vec<_>>().join(if apart { " " } else { "" }),
        }
    }
}

/// The usual names: a to z, then a1 to z1, and so on.
pub(crate) fn generator_name(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{letter}{}", index / 26) }
}

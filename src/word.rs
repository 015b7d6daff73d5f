//! Words in numbered generators, as the parser reads them and the engines use them.
//!
//! With the generators a and b, the word `a^2 b` is the runs (0, 2) and (1, 1). Two kinds of name
//! have a meaning: `a^-1` is the inverse of a, and `0` is a zero.

use crate::error::{Error, Result};

/// Exponents stay below this, so that degrees and sums of two never overflow their types.
pub(crate) const MAX_EXPONENT: u64 = 1 << 62;

pub(crate) const ZERO: &str = "0";
const INVERSE: &str = "^-1";

pub(crate) fn inverse_name(name: &str) -> String {
    format!("{name}{INVERSE}")
}

/// The name of which this one is the inverse.
pub(crate) fn inverted_name(name: &str) -> Option<&str> {
    name.strip_suffix(INVERSE)
}

pub(crate) fn is_implied(name: &str) -> bool {
    name == ZERO || inverted_name(name).is_some()
}

/// The generator that is named as the inverse of this one, or of which this is named the inverse.
pub(crate) fn inverse_among(names: &[String], letter: usize) -> Option<usize> {
    let name = &names[letter];
    let wanted = inverted_name(name).map_or_else(|| inverse_name(name), str::to_owned);
    names.iter().position(|other| *other == wanted)
}

/// Runs of one generator, with their positive lengths. Neighbouring runs differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Word(Vec<(usize, u64)>);

pub(crate) fn checked_exponent(exponent: Option<u64>) -> Result<u64> {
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
    pub(crate) fn shifted(&self, first: usize) -> Word {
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

    pub(crate) fn from_exponents(exponents: &[u64]) -> Word {
        Word(exponents.iter().copied().enumerate().filter(|run| run.1 > 0).collect())
    }

    /// How often each generator occurs.
    pub(crate) fn exponents(&self, generators: usize) -> Result<Vec<u64>> {
        let mut exponents = vec![0u64; generators];
        for &(generator, exponent) in &self.0 {
            exponents[generator] = checked_exponent(exponents[generator].checked_add(exponent))?;
        }
        Ok(exponents)
    }

    /// The inverse, if every letter has one by name.
    pub fn inverse(&self, names: &[String]) -> Result<Word> {
        let mut inverse = Word::default();
        for &(letter, run) in self.runs().iter().rev() {
            let Some(opposite) = inverse_among(names, letter) else {
                let name = &names[letter];
                return Err(Error::invalid(format!("The generator `{name}` has no inverse here.")));
            };
            inverse.push(opposite, run)?;
        }
        Ok(inverse)
    }

    /// The powers as they are written. The empty word has none.
    pub fn factors<'a>(&self, names: &'a [String]) -> impl Iterator<Item = Factor<'a>> {
        self.0.iter().map(|&(generator, run)| match inverted_name(&names[generator]) {
            Some(name) => Factor { name, exponent: -i128::from(run) },
            None => Factor { name: &names[generator], exponent: run.into() },
        })
    }

    /// Whether the factors need spaces between them, because their names could run together.
    pub fn needs_spaces(&self, names: &[String]) -> bool {
        let is_long =
            |name: &String| inverted_name(name).is_none() && name.chars().nth(1).is_some();
        self.0.iter().any(|run| names[run.0] == ZERO) || names.iter().any(is_long)
    }

    /// The word as it is typed: `ab^2`.
    pub fn spell(&self, names: &[String]) -> String {
        if self.0.is_empty() {
            return "1".to_owned();
        }
        let spell = |Factor { name, exponent }| match exponent {
            1 => name.to_owned(),
            _ => format!("{name}^{exponent}"),
        };
        let factors: Vec<_> = self.factors(names).map(spell).collect();
        factors.join(if self.needs_spaces(names) { " " } else { "" })
    }
}

/// A power of one generator.
pub(crate) struct Factor<'a> {
    pub name: &'a str,
    pub exponent: i128,
}

/// The usual names: a to z, then a1 to z1, and so on.
pub(crate) fn generator_name(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{letter}{}", index / 26) }
}

//! Generators that bring their own relations: the inverse `a^-1` of a generator a, and the zero `0`.
//!
//! The engines see them as generators like any other. A presentation is typed and printed without
//! the relations that their names imply.

use super::{Monoid, Word};
use crate::error::{Error, Result};

pub(crate) const ZERO: &str = "0";
const INVERSE: &str = "^-1";

pub(crate) fn inverse_name(name: &str) -> String {
    format!("{name}{INVERSE}")
}

/// The name of which this one is the inverse.
pub(super) fn inverted_name(name: &str) -> Option<&str> {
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

/// a a⁻¹ = 1 = a⁻¹ a, and 0x = 0 = x0.
pub(super) fn implied_relations(names: &[String]) -> Vec<[Word; 2]> {
    let mut relations = Vec::new();
    for (letter, name) in names.iter().enumerate().filter(|name| is_implied(name.1)) {
        let (others, product) = match inverse_among(names, letter) {
            Some(inverse) => (inverse..inverse + 1, Word::default()),
            None if name == ZERO => (0..names.len(), Word::letter(letter)),
            None => continue,
        };
        for other in others {
            relations.push([Word::from_letters([other, letter]), product.clone()]);
            if other != letter {
                relations.push([Word::from_letters([letter, other]), product.clone()]);
            }
        }
    }
    relations
}

impl Monoid {
    pub fn with_implied_relations(
        names: Vec<String>,
        written: Vec<[Word; 2]>,
        commutative: bool,
    ) -> Monoid {
        let relations = [implied_relations(&names), written].concat();
        Monoid::new(names, relations, commutative)
    }

    /// Whether each generator is followed by its inverse, as `group <…>` makes them.
    pub(super) fn is_presented_as_group(&self) -> bool {
        let is_pair =
            |pair: &[String]| pair.len() == 2 && inverted_name(&pair[1]) == Some(&pair[0]);
        !self.names().is_empty() && self.names().chunks(2).all(is_pair)
    }
}

impl Word {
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
}

//! Presentations for users of the library, whose words are lists of the generators' numbers.

use num_bigint::BigUint;

use super::{Monoid, Word, generator_name};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// A monoid given by generators and relations.
pub struct Presentation(Monoid);

fn word(letters: &[usize], generators: usize) -> Result<Word> {
    match letters.iter().find(|&&letter| letter >= generators) {
        Some(letter) => Err(Error::invalid(format!("There is no generator {letter}."))),
        None => Ok(Word::from_letters(letters.iter().copied())),
    }
}

impl Presentation {
    fn new(
        generators: usize,
        relations: &[[&[usize]; 2]],
        commutative: bool,
    ) -> Result<Presentation> {
        let relations = relations
            .iter()
            .map(|[a, b]| Ok([word(a, generators)?, word(b, generators)?]))
            .collect::<Result<_>>()?;
        Ok(Presentation(Monoid::new(
            (0..generators).map(generator_name).collect(),
            relations,
            commutative,
        )))
    }

    /// A monoid whose generators commute.
    pub fn commutative(generators: usize, relations: &[[&[usize]; 2]]) -> Result<Presentation> {
        Presentation::new(generators, relations, true)
    }

    /// A monoid on free words. Its questions are undecidable, so they may end in an error.
    pub fn noncommutative(generators: usize, relations: &[[&[usize]; 2]]) -> Result<Presentation> {
        Presentation::new(generators, relations, false)
    }

    /// The number of elements, or `None` if it is proved infinite.
    pub fn order(&self, budget: &Budget) -> Result<Option<BigUint>> {
        self.0.order(budget)
    }

    /// Whether two words are one element.
    pub fn equates(&self, a: &[usize], b: &[usize], budget: &Budget) -> Result<bool> {
        self.0.equates(&word(a, self.0.names().len())?, &word(b, self.0.names().len())?, budget)
    }
}

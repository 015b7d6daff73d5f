//! Generators that bring their own relations: the inverse `a^-1` of a generator a, and the zero `0`.
//!
//! The engines see them as generators like any other. A presentation is typed and printed without
//! the relations that their names imply.

use super::{Monoid, Word};
use crate::word::{ZERO, inverse_among, inverted_name, is_implied};

/// a a⁻¹ = 1 = a⁻¹ a, and 0x = 0 = x0.
fn implied_relations(names: &[String]) -> Vec<[Word; 2]> {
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

    /// The relations, but for those that the names imply.
    pub fn written_relations(&self) -> Vec<&[Word; 2]> {
        let implied = implied_relations(self.names());
        self.relations().iter().filter(|relation| !implied.contains(relation)).collect()
    }

    /// Whether each generator is followed by its inverse, as `group <…>` makes them.
    pub fn is_presented_as_group(&self) -> bool {
        let is_pair =
            |pair: &[String]| pair.len() == 2 && inverted_name(&pair[1]) == Some(&pair[0]);
        !self.names().is_empty() && self.names().chunks(2).all(is_pair)
    }
}

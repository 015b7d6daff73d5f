//! Words that may be infinite: `word([0], [1, 2])` is 0, 1, 2, 1, 2, and so on.

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Field, Hashing, KindName, Object, Value, Values};

/// So many letters go into the hash of a word.
const HASHED: usize = 16;

/// A finite word, or with a cycle an infinite one. Both parts are as short as they can be.
pub(crate) struct Lasso {
    pub prefix: Values,
    pub cycle: Values,
}

impl Lasso {
    pub fn letter(&self, place: u128) -> Option<&Value> {
        match place.checked_sub(self.prefix.len() as u128) {
            None => self.prefix.get(place as usize),
            Some(beyond) => self.cycle.get(beyond.checked_rem(self.cycle.len() as u128)? as usize),
        }
    }

    /// `None` if it is infinite.
    pub fn length(&self) -> Option<usize> {
        self.cycle.is_empty().then_some(self.prefix.len())
    }

    fn letters(&self) -> impl Iterator<Item = &Value> {
        self.prefix.iter().chain(self.cycle.iter().cycle())
    }
}

impl Kind for Lasso {
    fn name(&self) -> KindName {
        KindName::new("word", "a word")
    }

    fn equals(&self, other: &Object, equality: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Word(other) = other else { return Ok(None) };
        // Two words that agree past both prefixes, for as long as both periods together, are equal:
        // Fine and Wilf, Uniqueness theorems for periodic functions (1965), Theorem 1.
        let enough =
            self.prefix.len().max(other.prefix.len()) + self.cycle.len() + other.cycle.len();
        let pairs = self.letters().zip(other.letters()).take(enough);
        Ok(Some(self.length() == other.length() && equality.all(pairs)?))
    }

    fn hash(&self, hashing: &mut Hashing<'_>) -> Result<u64> {
        hashing.in_order(self.letters().take(HASHED))
    }

    fn copy(&self, copier: &mut Copier<'_>) -> Result<Option<Object>> {
        let prefix = copier.values(&self.prefix)?;
        let cycle = copier.values(&self.cycle)?;
        Ok(Some(Object::Word(Lasso { prefix, cycle })))
    }

    fn fields(&self, _: &Budget) -> Result<Vec<Field>> {
        Ok(vec![
            ("prefix", Value::list(self.prefix.to_vec())),
            ("cycle", Value::list(self.cycle.to_vec())),
        ])
    }
}

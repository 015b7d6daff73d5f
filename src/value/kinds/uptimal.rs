//! Uptimal expansions, such as `0.21*`.

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::game::Uptimal;
use crate::value::equality::digest;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Field, Hashing, KindName, Object};

impl Kind for Uptimal {
    fn name(&self) -> KindName {
        KindName::new("uptimal", "an uptimal expansion")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Uptimal(other) = other else { return Ok(None) };
        Ok(Some(self == other))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(digest(&self.digits))
    }

    fn copy(&self, _: &mut Copier<'_>) -> Result<Option<Object>> {
        Ok(None)
    }

    fn fields(&self, _: &Budget) -> Result<Vec<Field>> {
        Ok(vec![
            ("digits", self.digits.iter().cloned().collect()),
            ("star", self.star.into()),
            ("ascii", self.to_string().into()),
            ("number", self.number.clone().into()),
        ])
    }
}

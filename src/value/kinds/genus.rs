//! Genera, such as `2^1420`.

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::game::impartial::Genus;
use crate::value::equality::digest;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Field, Hashing, KindName, Object};

impl Kind for Genus {
    fn name(&self) -> KindName {
        KindName::new("genus", "a genus")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Genus(other) = other else { return Ok(None) };
        Ok(Some(self == other))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(digest(self))
    }

    fn copy(&self, _: &mut Copier<'_>) -> Result<Option<Object>> {
        Ok(None)
    }

    fn is_plain(&self) -> bool {
        true
    }

    fn fields(&self, _: &Budget) -> Result<Vec<Field>> {
        Ok(vec![
            ("nim_value", self.nim_value.into()),
            ("superscripts", self.superscripts().iter().copied().collect()),
        ])
    }
}

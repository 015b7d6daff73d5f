//! Abelian groups, such as `Z₂ × Z₂`.

use std::sync::Arc;

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::monoid::{AbelianGroup, Monoid};
use crate::value::equality::digest;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Field, Hashing, KindName, Object};

impl Kind for AbelianGroup {
    fn name(&self) -> KindName {
        KindName::new("group", "a group")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Group(other) = other else { return Ok(None) };
        Ok(Some(self == other))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(digest(&self.invariants))
    }

    fn copy(&self, _: &mut Copier<'_>) -> Result<Option<Object>> {
        Ok(None)
    }

    fn fields(&self, _: &Budget) -> Result<Vec<Field>> {
        Ok(vec![
            ("invariants", self.invariants.iter().cloned().collect()),
            ("rank", self.rank.into()),
        ])
    }

    fn monoid(&self, _: &Budget) -> Result<Option<Arc<Monoid>>> {
        Ok(Some(Arc::new(AbelianGroup::monoid(self)?)))
    }
}

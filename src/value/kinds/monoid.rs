//! Monoids, such as `<a | a^2 = 1>`. All that stand for monoids are compared by their presentations.

use std::sync::Arc;

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::monoid::Monoid;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Hashing, KindName, Object};

impl Kind for Arc<Monoid> {
    fn name(&self) -> KindName {
        KindName::new("monoid", "a monoid")
    }

    fn equals(&self, _: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        Ok(None)
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(0)
    }

    fn copy(&self, _: &mut Copier<'_>) -> Result<Option<Object>> {
        Ok(None)
    }

    fn monoid(&self, _: &Budget) -> Result<Option<Arc<Monoid>>> {
        Ok(Some(self.clone()))
    }
}

//! Transition algebras, and their pairs, such as `(b, {1, a})`.

use std::sync::Arc;

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::monoid::Monoid;
use crate::quotient::{self, TransitionAlgebra};
use crate::value::equality::digest;
use crate::value::object::Kind;
use crate::value::{Copier, Element, Equality, Field, Hashing, KindName, Object, Value};

/// An element and a set of elements, numbered as in the listing of their monoid.
#[derive(Clone)]
pub(crate) struct Pair {
    pub monoid: Arc<Monoid>,
    pub kind: quotient::Kind,
}

impl Pair {
    pub fn list(monoid: &Arc<Monoid>, kinds: &[quotient::Kind]) -> Value {
        kinds.iter().map(|kind| Pair { monoid: monoid.clone(), kind: kind.clone() }).collect()
    }
}

impl Kind for Pair {
    fn name(&self) -> KindName {
        KindName::new("pair", "a pair of a transition algebra")
    }

    fn equals(&self, other: &Object, equality: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Pair(other) = other else { return Ok(None) };
        if equality.is_strict {
            Element::require_same(&self.monoid, &other.monoid)?;
        }
        Ok(Some(self.kind == other.kind && self.monoid.is_same_as(&other.monoid)))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(digest(&self.kind))
    }

    fn copy(&self, _: &mut Copier<'_>) -> Result<Option<Object>> {
        Ok(None)
    }

    fn is_plain(&self) -> bool {
        true
    }

    fn fields(&self, budget: &Budget) -> Result<Vec<Field>> {
        let listing = self.monoid.listing(budget)?;
        let element = |&x: &u32| Element { monoid: self.monoid.clone(), word: listing.word(x) };
        Ok(vec![
            ("value", element(&self.kind.value).into()),
            ("options", self.kind.options.iter().map(element).collect()),
        ])
    }
}

impl Kind for TransitionAlgebra {
    fn name(&self) -> KindName {
        KindName::new("transition", "a transition algebra")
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

    fn monoid(&self, budget: &Budget) -> Result<Option<Arc<Monoid>>> {
        TransitionAlgebra::monoid(self, budget).map(Some).map_err(Into::into)
    }
}

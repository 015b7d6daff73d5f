//! Graphs, such as `graph([[0, 1], [1, 2]])`. Two are equal if they have the same names, edges and labels.

use std::sync::Arc;

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::game::data::Graph;
use crate::value::equality::digest;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Field, Hashing, KindName, Object};

impl Kind for Arc<Graph> {
    fn name(&self) -> KindName {
        KindName::new("graph", "a graph")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Graph(other) = other else { return Ok(None) };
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
        Ok(vec![("directed", self.is_directed().into())])
    }
}

//! Grids, such as `grid("x.|.o")`. A cell is `[row, column]`, and holds a string of one character.

use std::sync::Arc;

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::game::data::{Cell, Grid};
use crate::value::equality::digest;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Field, Hashing, KindName, List, Object, Value};

impl Kind for Arc<Grid> {
    fn name(&self) -> KindName {
        KindName::new("grid", "a grid")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Grid(other) = other else { return Ok(None) };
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
        Ok(vec![("rows", self.rows().into()), ("columns", self.columns().into())])
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Value {
        List::pair(Value::int(cell.row as i64), Value::int(cell.column as i64)).into()
    }
}

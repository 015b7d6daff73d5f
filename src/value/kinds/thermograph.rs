//! Thermographs. Each wall is a list of its corners `[tax, stop]`.

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::game::{Player, Thermograph};
use crate::value::equality::digest;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Field, Hashing, KindName, Object, Value};

impl Kind for Thermograph {
    fn name(&self) -> KindName {
        KindName::new("thermograph", "a thermograph")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Thermograph(other) = other else { return Ok(None) };
        Ok(Some(self == other))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(digest(Vec::from_iter(self.wall(Player::Left))))
    }

    fn copy(&self, _: &mut Copier<'_>) -> Result<Option<Object>> {
        Ok(None)
    }

    fn fields(&self, _: &Budget) -> Result<Vec<Field>> {
        let wall = |player| {
            let corners = self.wall(player);
            corners.map(|(tax, stop)| Value::from_iter([tax.to_ratio(), stop.to_ratio()])).collect()
        };
        Ok(vec![("left", wall(Player::Left)), ("right", wall(Player::Right))])
    }
}

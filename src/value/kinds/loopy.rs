//! Loopy games, the outcomes with a draw in them, and Smith's infinite values.

use std::collections::BTreeSet;

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::game::loopy::{Class, Loopy, Smith};
use crate::game::{Convention, Games};
use crate::value::coerce::changed_by_arithmetic;
use crate::value::equality::digest;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Field, Hashing, KindName, Mark, Object, Value};

/// A game that is not short. It is compared and hashed with the short ones.
pub(crate) struct LoopyGame {
    pub game: Loopy,
    pub mark: Mark,
}

impl Kind for LoopyGame {
    fn name(&self) -> KindName {
        KindName::new("loopy game", "a loopy game")
    }

    fn equals(&self, _: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        Ok(None)
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(0)
    }

    fn copy(&self, copier: &mut Copier<'_>) -> Result<Option<Object>> {
        Ok(Some(Object::Loopy(LoopyGame { game: copier.loopy(&self.game)?, mark: self.mark })))
    }
}

/// One of the five classes in which someone draws. The other four are plain outcomes.
impl Kind for Class {
    fn name(&self) -> KindName {
        KindName::new("outcome", "an outcome")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Drawn(other) = other else { return Ok(None) };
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
}

/// `inf(0, 1)`: the finite values of the options of a game that has none itself.
pub(crate) struct InfiniteValue(pub BTreeSet<u128>);

impl Kind for InfiniteValue {
    fn name(&self) -> KindName {
        KindName::new("smith value", "an infinite Smith value")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Smith(other) = other else { return Ok(None) };
        Ok(Some(self.0 == other.0))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(digest(&self.0))
    }

    fn copy(&self, _: &mut Copier<'_>) -> Result<Option<Object>> {
        Ok(None)
    }

    fn is_plain(&self) -> bool {
        true
    }

    fn fields(&self, _: &Budget) -> Result<Vec<Field>> {
        Ok(vec![("exits", self.0.iter().copied().collect())])
    }
}

impl From<Loopy> for Value {
    fn from(game: Loopy) -> Value {
        Value::loopy(game, Mark::Clean)
    }
}

impl From<Class> for Value {
    fn from(class: Class) -> Value {
        class.as_outcome().map_or_else(|| Object::Drawn(class).into(), Value::Outcome)
    }
}

impl From<Smith> for Value {
    fn from(value: Smith) -> Value {
        match value {
            Smith::Finite(n) => n.into(),
            Smith::Infinite(exits) => Object::Smith(InfiniteValue(exits)).into(),
        }
    }
}

impl Value {
    /// A short game becomes a plain one.
    pub fn loopy(game: Loopy, mark: Mark) -> Value {
        match game {
            Loopy::Short(game) => Value::Game(game, mark),
            _ => Object::Loopy(LoopyGame { game, mark }).into(),
        }
    }

    pub fn as_loopy(&self) -> Option<&Loopy> {
        if let Object::Loopy(loopy) = self.object()? { Some(&loopy.game) } else { None }
    }

    pub fn is_loopy(&self) -> bool {
        self.as_loopy().is_some()
    }

    /// Any of the nine outcomes.
    pub fn as_class(&self) -> Option<Class> {
        match (self, self.object()) {
            (Value::Outcome(outcome), _) => Some((*outcome).into()),
            (_, Some(Object::Drawn(class))) => Some(*class),
            _ => None,
        }
    }

    /// The value as a game, loopy or short, whose very tree matters in misère play.
    pub fn to_loopy(&self, games: &mut Games, convention: Convention) -> Result<Loopy> {
        match self.as_loopy() {
            Some(_) if convention.is_misere() && self.mark() == Mark::Arithmetic => {
                Err(changed_by_arithmetic())
            }
            Some(game) => Ok(game.clone()),
            None if convention.is_misere() => self.to_tree(games).map(Loopy::Short),
            None => self.to_game(games).map(Loopy::Short),
        }
    }
}

//! The keys of dictionaries, and the members of sets.
//!
//! `[1, "a"]` and `[1..2, *]` are keys. Whether two games are equal depends on the convention, so a
//! game is keyed by its tree, as `===` compares it.

use std::hash::{Hash, Hasher};

use super::{Copier, Equality, Hashing, Object, Record, Value};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Games;

/// Keys and positions are walked by simple recursion, with no budget, so their size is bounded.
const MAX_DEPTH: usize = 100;
const MAX_PARTS: usize = 1_000_000;

#[derive(Clone)]
pub(crate) struct Key {
    /// As it was given, but ranges have become lists.
    value: Value,
    /// If it holds a game: the same, with each game's tree in its place.
    trees: Option<Box<Value>>,
    hash: u64,
}

/// Counts the parts of a key or a position as they are met.
#[derive(Default)]
pub(super) struct Extent {
    parts: usize,
}

impl Extent {
    #[inline]
    pub fn count(&mut self, depth: usize) -> Result<()> {
        self.parts += 1;
        if depth > MAX_DEPTH || self.parts > MAX_PARTS {
            return Err(Diagnostic::too_large(
                "This is too large or too deeply nested to be a key or a position.",
            ));
        }
        Ok(())
    }
}

/// What a value holds that a key cannot keep as it is.
#[derive(Default)]
struct Survey {
    extent: Extent,
    has_range: bool,
    has_game: bool,
}

impl Survey {
    fn visit(&mut self, value: &Value, depth: usize) -> Result<()> {
        self.extent.count(depth)?;
        let mut inner = |value: &Value| self.visit(value, depth + 1);
        match value {
            Value::List(list) => list.iter().try_for_each(inner)?,
            Value::Record(record) => record.values.iter().try_for_each(inner)?,
            Value::Range(range) => {
                range.numbers().try_for_each(|n| inner(&Value::int(n)))?;
                self.has_range = true;
            }
            Value::Game(..) => self.has_game = true,
            Value::None
            | Value::Bool(_)
            | Value::Int(..)
            | Value::Big(..)
            | Value::Infinity(_)
            | Value::Text(_)
            | Value::Outcome(_)
            | Value::Convention(_) => {}
            Value::Object(object) if let Object::Set(set) = &**object => {
                set.members().try_for_each(|member| inner(&member.value))?;
            }
            Value::Object(object) if object.kind().is_plain() => {}
            Value::Unset
            | Value::Dictionary(_)
            | Value::Builtin(_)
            | Value::Closure(_)
            | Value::Object(_) => {
                let hint = "Use numbers, strings, games, grids and graphs, or lists, records and sets of them.";
                return Err(
                    Diagnostic::new(format!("A key cannot hold {}.", value.kind())).hinting(hint)
                );
            }
        }
        Ok(())
    }
}

/// The value with its ranges as lists, and with `of_game` applied to each game.
fn rebuilt(value: &Value, of_game: &mut dyn FnMut(&Value) -> Result<Value>) -> Result<Value> {
    match value {
        Value::List(list) => list.iter().map(|item| rebuilt(item, of_game)).collect(),
        Value::Range(range) => Ok(range.numbers().map(Value::int).collect()),
        Value::Record(record) => {
            let values = record.values.iter().map(|field| rebuilt(field, of_game));
            Ok(Record::new(record.names.clone(), values.collect::<Result<_>>()?).into())
        }
        Value::Game(..) => of_game(value),
        _ => Ok(value.clone()),
    }
}

impl Key {
    pub fn new(value: &Value, games: &mut Games, budget: &Budget) -> Result<Key> {
        let mut survey = Survey::default();
        survey.visit(value, 0)?;
        budget.spend(survey.extent.parts / 4)?;
        let value = if survey.has_range {
            rebuilt(value, &mut |game| Ok(game.clone()))?
        } else {
            value.clone()
        };
        // The tree of a number is that number, so `game(1)` and `1` are one key.
        let mut tree = |value: &Value| {
            let game = value.to_tree(games)?;
            let form = games.form(game, budget)?;
            let number = games.forms.as_atom(form).filter(|atom| atom.is_number());
            Ok(number.map_or(form.into(), |atom| atom.number.to_ratio().into()))
        };
        let trees =
            if survey.has_game { Some(Box::new(rebuilt(&value, &mut tree)?)) } else { None };
        Key::of_parts(value, trees)
    }

    /// The value must be small, and hold no game and no range.
    pub fn plain(value: Value) -> Result<Key> {
        Key::of_parts(value, None)
    }

    fn of_parts(value: Value, trees: Option<Box<Value>>) -> Result<Key> {
        let mut hashing = Hashing { budget: None, representative: &mut |tree| Ok(tree.clone()) };
        let hash = hashing.hash(trees.as_deref().unwrap_or(&value))?;
        Ok(Key { value, trees, hash })
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    pub fn holds_a_game(&self) -> bool {
        self.trees.is_some()
    }

    fn identity(&self) -> &Value {
        self.trees.as_deref().unwrap_or(&self.value)
    }

    pub(super) fn copy(&self, copier: &mut Copier<'_>) -> Result<Key> {
        let Some(trees) = &self.trees else { return Ok(self.clone()) };
        Key::of_parts(copier.value(&self.value)?, Some(Box::new(copier.value(trees)?)))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        let mut games = |a: &Value, b: &Value| {
            Ok(matches!((a, b), (Value::Game(g, _), Value::Game(h, _)) if g == h))
        };
        let mut equality = Equality { budget: None, games: &mut games, is_strict: false };
        self.hash == other.hash
            && matches!(equality.equal(self.identity(), other.identity()), Ok(true))
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

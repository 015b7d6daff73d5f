//! Plain data: the keys of dictionaries, and the positions of users' rulesets.
//!
//! `[1, "a"]` is plain, and `[*]` is not: whether two games are equal depends on the convention.

use std::hash::{Hash, Hasher};

use super::{Equality, Hashing, Record, Value};
use crate::diagnostic::{Diagnostic, Result};
use crate::error::Error;
use crate::game::rulesets::Position;

/// Plain data is walked by simple recursion, with no budget, so its size is bounded.
const MAX_DEPTH: usize = 100;
const MAX_PARTS: usize = 1_000_000;

/// Plain data, in which ranges have become lists.
#[derive(Clone)]
pub(crate) struct Key {
    value: Value,
    hash: u64,
}

fn game_in_a_key<T>() -> Result<T> {
    Err(Error::internal("a key holds a game").into())
}

impl Key {
    pub fn new(value: &Value) -> Result<Key> {
        let value = plain(value, 0, &mut 0)?;
        let hash =
            Hashing { budget: None, representative: &mut |_| game_in_a_key() }.hash(&value)?;
        Ok(Key { value, hash })
    }

    pub fn value(&self) -> &Value {
        &self.value
    }
}

/// `parts` counts those that have been met.
fn plain(value: &Value, depth: usize, parts: &mut usize) -> Result<Value> {
    *parts += 1;
    if depth > MAX_DEPTH || *parts > MAX_PARTS {
        return Err(Diagnostic::too_large(
            "This is too large or too deeply nested to be a key or a position.",
        ));
    }
    let mut inner = |value: &Value| plain(value, depth + 1, parts);
    match value {
        Value::List(list) => list.iter().map(inner).collect(),
        Value::Range(range) => range.numbers().map(|n| inner(&Value::int(n))).collect(),
        Value::Record(record) => {
            let values = record.values.iter().map(inner).collect::<Result<_>>()?;
            Ok(Record::new(record.names.clone(), values).into())
        }
        Value::None
        | Value::Bool(_)
        | Value::Int(..)
        | Value::Big(..)
        | Value::Infinity(_)
        | Value::Text(_)
        | Value::Outcome(_)
        | Value::Convention(_) => Ok(value.clone()),
        Value::Object(object) if object.kind().is_plain() => Ok(value.clone()),
        Value::Unset
        | Value::Game(..)
        | Value::Dictionary(_)
        | Value::Builtin(_)
        | Value::Closure(_)
        | Value::Object(_) => {
            let message =
                format!("A key or a position is plain data, and cannot hold {}.", value.kind());
            let hint = "Use numbers, strings, lists and records of them. For a game, `form(g)` gives a string.";
            Err(Diagnostic::new(message).hinting(hint))
        }
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        let mut equality =
            Equality { budget: None, games: &mut |_, _| game_in_a_key(), is_strict: false };
        self.hash == other.hash && matches!(equality.equal(&self.value, &other.value), Ok(true))
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Value {
    pub fn to_position(&self) -> Result<Position> {
        position(&plain(self, 0, &mut 0)?)
    }
}

fn position(plain: &Value) -> Result<Position> {
    Ok(match plain {
        Value::Int(n, _) => Position::Int(*n),
        Value::Big(n, _) if n.is_integer() => Position::integer(n.numer().clone()),
        Value::Bool(truth) => Position::Bool(*truth),
        Value::Text(text) => Position::Text(text.as_str().into()),
        Value::List(list) => Position::List(list.iter().map(position).collect::<Result<_>>()?),
        Value::Record(record) => {
            let mut fields = Vec::new();
            for (name, value) in record.fields() {
                fields.push((name.clone(), position(value)?));
            }
            fields.sort();
            Position::Record(fields.into())
        }
        _ => {
            return Err(Diagnostic::new(
                "A position is a whole number, a string, a boolean, or a list or record of those.",
            ));
        }
    })
}

impl From<&Position> for Value {
    fn from(position: &Position) -> Value {
        match position {
            Position::Int(n) => Value::int(*n),
            Position::Big(n) => (**n).clone().into(),
            Position::Bool(truth) => (*truth).into(),
            Position::Text(text) => (**text).into(),
            Position::List(items) => items.iter().collect(),
            Position::Record(fields) => {
                let names = fields.iter().map(|(name, _)| name.clone()).collect();
                Record::new(names, fields.iter().map(|(_, part)| part.into()).collect()).into()
            }
        }
    }
}

//! Plain data, which can be hashed: the keys of dictionaries, and the positions of users' rulesets.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Object, Record, Value, number};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::rulesets::Position;

/// Plain data is walked by simple recursion, with no budget, so its size is bounded.
const MAX_DEPTH: usize = 100;
const MAX_PARTS: usize = 1_000_000;

/// A value whose equality does not depend on the convention. Ranges in it have become lists.
#[derive(Clone)]
pub(crate) struct Key(Value);

impl Key {
    pub fn new(value: &Value) -> Result<Key> {
        plain(value, 0, &mut 0).map(Key)
    }

    pub fn value(&self) -> &Value {
        &self.0
    }
}

fn plain(value: &Value, depth: usize, parts: &mut usize) -> Result<Value> {
    *parts += 1;
    if depth > MAX_DEPTH || *parts > MAX_PARTS {
        return Err(Diagnostic::too_large(
            "This is too large or too deeply nested to be a key or a position.",
        ));
    }
    let mut inner = |value: &Value| plain(value, depth + 1, parts);
    match value {
        Value::List(items) => items.iter().map(inner).collect(),
        Value::Range(range) => (range.0..=range.1).map(|n| inner(&Value::int(n))).collect(),
        Value::Record(record) => Ok(Record::new(record.names.clone(), record.values.iter().map(inner).collect::<Result<_>>()?).into()),
        Value::None | Value::Bool(_) | Value::Text(_) | Value::Outcome(_) | Value::Convention(_) => Ok(value.clone()),
        _ if value.is_number() || matches!(value.object(), Some(Object::Genus(_) | Object::Element(_) | Object::Pair(_))) => Ok(value.clone()),
        _ => Err(Diagnostic::new(format!("A key or a position is plain data, and cannot hold {}.", value.kind()))
            .hinting("Use numbers, strings, lists and records of them. For a game, `form(g)` gives a string.")),
    }
}

fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Int(a, _), Value::Int(b, _)) => a == b,
        (Value::None, Value::None) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => a.as_str() == b.as_str(),
        (Value::Outcome(a), Value::Outcome(b)) => a == b,
        (Value::Convention(a), Value::Convention(b)) => a == b,
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| same(a, b))
        }
        (Value::Record(a), Value::Record(b)) => {
            a.names.len() == b.names.len()
                && a.fields().all(|(name, a)| b.get(name).is_some_and(|b| same(a, b)))
        }
        _ => match (a.object(), b.object()) {
            (Some(Object::Genus(a)), Some(Object::Genus(b))) => a == b,
            (Some(Object::Pair(a)), Some(Object::Pair(b))) => {
                a.kind == b.kind && a.monoid.is_same_as(&b.monoid)
            }
            (Some(Object::Element(a)), Some(Object::Element(b))) => {
                a.word == b.word && a.monoid.is_same_as(&b.monoid)
            }
            _ => a.is_number() && b.is_number() && number::compare(a, b).is_eq(),
        },
    }
}

fn feed<H: Hasher>(value: &Value, state: &mut H) {
    match value {
        Value::Int(n, _) => n.hash(state),
        Value::Big(ratio, _) => (ratio.numer(), ratio.denom()).hash(state),
        Value::Bool(b) => b.hash(state),
        Value::Text(text) => text.hash(state),
        Value::Outcome(outcome) => outcome.hash(state),
        Value::List(items) => {
            items.len().hash(state);
            items.iter().for_each(|item| feed(item, state));
        }
        Value::Record(record) => {
            let mut fields: Vec<_> = record.fields().collect();
            fields.sort_by_key(|field| field.0);
            fields.into_iter().for_each(|field| feed(field.1, state));
        }
        _ => match value.object() {
            Some(Object::Genus(genus)) => genus.hash(state),
            Some(Object::Pair(pair)) => pair.kind.hash(state),
            Some(Object::Element(element)) => element.word.hash(state),
            _ => {}
        },
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        same(&self.0, &other.0)
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        feed(&self.0, state);
    }
}

impl Value {
    pub fn to_position(&self) -> Result<Position> {
        fn convert(value: &Value) -> Result<Position> {
            Ok(match value {
                Value::Int(n, _) => Position::Int(*n),
                Value::Big(n, _) if n.is_integer() => Position::integer(n.numer().clone()),
                Value::Bool(b) => Position::Bool(*b),
                Value::Text(text) => Position::Text(text.as_str().into()),
                Value::List(items) => {
                    Position::List(items.iter().map(convert).collect::<Result<_>>()?)
                }
                Value::Record(record) => {
                    let field = |(name, value): (&Arc<str>, _)| Ok((name.clone(), convert(value)?));
                    let mut fields: Vec<_> = record.fields().map(field).collect::<Result<_>>()?;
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
        convert(Key::new(self)?.value())
    }
}

impl From<&Position> for Value {
    fn from(position: &Position) -> Value {
        match position {
            Position::Int(n) => Value::int(*n),
            Position::Big(n) => (**n).clone().into(),
            Position::Bool(b) => (*b).into(),
            Position::Text(text) => (**text).into(),
            Position::List(items) => items.iter().collect(),
            Position::Record(fields) => {
                let names = fields.iter().map(|field| field.0.clone()).collect();
                Record::new(names, fields.iter().map(|field| (&field.1).into()).collect()).into()
            }
        }
    }
}

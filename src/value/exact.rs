//! Values that no function can tell apart, as the arguments of a `memo fn` must be.
//!
//! `1..2` equals `[1, 2]`, and `(a: 1, b: 2)` equals `(b: 2, a: 1)`, but `kind` and `keys` see the
//! difference. Here they differ. Games go by their handles, and functions by their addresses.

use std::sync::Arc;

use super::equality::digest;
use super::{Dictionary, Equality, Hashing, Object, Value};
use crate::budget::Budget;
use crate::diagnostic::Result;

pub(crate) struct Exact<'a> {
    budget: &'a Budget,
    /// Whether anything that was hashed may hold a game, or a function.
    pub may_hold_more: bool,
}

impl<'a> Exact<'a> {
    pub fn new(budget: &'a Budget) -> Exact<'a> {
        Exact { budget, may_hold_more: false }
    }

    pub fn hash_all<'v>(&mut self, values: impl Iterator<Item = &'v Value>) -> Result<u64> {
        let mut hash = 1;
        for value in values {
            let next = match value {
                Value::Int(n, _) => n.cast_unsigned(),
                _ => self.budget.descend(|| self.hash(value))?,
            };
            hash = digest((hash, next));
        }
        Ok(hash)
    }

    fn hash(&mut self, value: &Value) -> Result<u64> {
        self.budget.spend(value.length().map_or(0, |length| length.min(1 << 20) as usize / 16))?;
        let address = match value {
            Value::List(list) => return self.hash_all(list.iter()),
            Value::Record(record) => return self.hash_all(record.values.iter()),
            Value::Dictionary(dictionary) => return self.hash_all(parts(dictionary)),
            Value::Range(range) => return Ok(digest([range.first, range.last])),
            Value::Game(game, _) => digest(game),
            Value::Closure(closure) => digest(Arc::as_ptr(closure)),
            Value::Object(object) => match &**object {
                Object::Set(set) => return self.hash_all(parts(&set.0)),
                Object::Rules(rules) => return Ok(digest(rules)),
                Object::Loopy(loopy) => digest(&loopy.game),
                other if other.kind().is_plain() => return plain_hash(value),
                _ => digest(Arc::as_ptr(object)),
            },
            Value::Unset
            | Value::None
            | Value::Bool(_)
            | Value::Int(..)
            | Value::Big(..)
            | Value::Infinity(_)
            | Value::Outcome(_)
            | Value::Convention(_)
            | Value::Builtin(_)
            | Value::Text(_) => return plain_hash(value),
        };
        self.may_hold_more = true;
        Ok(address)
    }

    pub fn are_all_same<'v>(
        &self,
        ours: impl Iterator<Item = &'v Value>,
        mut theirs: impl Iterator<Item = &'v Value>,
    ) -> Result<bool> {
        for a in ours {
            let Some(b) = theirs.next() else { return Ok(false) };
            if !Exact::is_itself(a, b) && !self.budget.descend(|| self.are_same(a, b))? {
                return Ok(false);
            }
        }
        Ok(theirs.next().is_none())
    }

    /// For two values that are not one and the same.
    fn are_same(&self, a: &Value, b: &Value) -> Result<bool> {
        Ok(match (a, b) {
            (Value::Big(x, _), Value::Big(y, _)) => x == y && a.mark() == b.mark(),
            (Value::Range(x), Value::Range(y)) => x == y,
            (Value::Text(x), Value::Text(y)) => {
                x.as_str() == y.as_str()
                    && x.is_typed() == y.is_typed()
                    && x.known_ascii() == y.known_ascii()
            }
            (Value::List(x), Value::List(y)) => self.are_all_same(x.iter(), y.iter())?,
            (Value::Record(x), Value::Record(y)) => {
                x.names == y.names && self.are_all_same(x.values.iter(), y.values.iter())?
            }
            (Value::Dictionary(x), Value::Dictionary(y)) => {
                self.are_all_same(parts(x), parts(y))?
            }
            (Value::Object(x), Value::Object(y)) => match (&**x, &**y) {
                (Object::Set(x), Object::Set(y)) => self.are_all_same(parts(&x.0), parts(&y.0))?,
                (Object::Rules(x), Object::Rules(y)) => x == y,
                (Object::Loopy(x), Object::Loopy(y)) => x.game == y.game && x.mark == y.mark,
                (Object::Element(x), Object::Element(y)) => {
                    Arc::ptr_eq(&x.monoid, &y.monoid) && x.word == y.word
                }
                (
                    Object::Grid(_)
                    | Object::Graph(_)
                    | Object::Genus(_)
                    | Object::Drawn(_)
                    | Object::Smith(_),
                    _,
                ) => Equality { budget: None, games: &mut |_, _| Ok(false), is_strict: false }
                    .equal(a, b)?,
                _ => false,
            },
            _ => false,
        })
    }

    /// Whether the two are clones of one value. It takes no time, whatever their size.
    #[inline]
    pub fn is_itself(a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Unset, Value::Unset) | (Value::None, Value::None) => true,
            (Value::Int(x, ours), Value::Int(y, theirs)) => x == y && ours == theirs,
            (Value::Game(x, ours), Value::Game(y, theirs)) => x == y && ours == theirs,
            (Value::Bool(x), Value::Bool(y)) | (Value::Infinity(x), Value::Infinity(y)) => x == y,
            (Value::Outcome(x), Value::Outcome(y)) => x == y,
            (Value::Convention(x), Value::Convention(y)) => x == y,
            (Value::Builtin(x), Value::Builtin(y)) => x.place == y.place,
            (Value::Big(x, ours), Value::Big(y, theirs)) => Arc::ptr_eq(x, y) && ours == theirs,
            (Value::Text(x), Value::Text(y)) => Arc::ptr_eq(x, y),
            (Value::List(x), Value::List(y)) => Arc::ptr_eq(x, y),
            (Value::Range(x), Value::Range(y)) => x == y,
            (Value::Dictionary(x), Value::Dictionary(y)) => Arc::ptr_eq(x, y),
            (Value::Record(x), Value::Record(y)) => Arc::ptr_eq(x, y),
            (Value::Closure(x), Value::Closure(y)) => Arc::ptr_eq(x, y),
            (Value::Object(x), Value::Object(y)) => Arc::ptr_eq(x, y),
            _ => false,
        }
    }
}

/// Each key and then its value, in their order.
fn parts(dictionary: &Dictionary) -> impl Iterator<Item = &Value> {
    dictionary.iter().flat_map(|(key, value)| [key.value(), value])
}

fn plain_hash(value: &Value) -> Result<u64> {
    Hashing { budget: None, representative: &mut |game| Ok(game.clone()) }.hash(value)
}

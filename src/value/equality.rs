//! The one equality of values, and the one hash that agrees with it.
//!
//! `==`, the keys of a dictionary and the states of a machine all compare `[1, (g: *)]` in the same
//! way, part by part. They differ in two things only: when two games count as equal, and whether
//! comparing a number with a string is an error or merely false.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{List, Object, Value, number};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Uptimal;
use crate::game::impartial::Genus;

/// Whether these are two games, short or loopy, or a game and a number.
pub(crate) fn are_games(a: &Value, b: &Value) -> bool {
    let is_game = |value: &Value| value.is_game() || value.is_loopy();
    (is_game(a) && (is_game(b) || b.is_number())) || (a.is_number() && is_game(b))
}

/// The answer for the commonest values, with no budget: whole numbers, and short lists of them such as
/// cells. `None` if it takes an [`Equality`] to tell.
#[inline(always)]
pub(crate) fn plainly_equal(a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Int(x, _), Value::Int(y, _)) => Some(x == y),
        (Value::Text(x), Value::Text(y)) if x.len() <= 64 => {
            Some(x.len() == y.len() && x.as_str() == y.as_str())
        }
        (Value::List(x), Value::List(y)) => {
            let (List::Short(x), List::Short(y)) = (&**x, &**y) else { return None };
            if let ([Value::Int(a, _), Value::Int(b, _)], [Value::Int(c, _), Value::Int(d, _)]) =
                (&x[..], &y[..])
            {
                return Some((a == c) & (b == d));
            }
            if x.len() != y.len() {
                return Some(false);
            }
            for pair in x.iter().zip(y.iter()) {
                let (Value::Int(x, _), Value::Int(y, _)) = pair else { return None };
                if x != y {
                    return Some(false);
                }
            }
            Some(true)
        }
        _ => None,
    }
}

/// Keys are small, and are walked with no budget.
fn descend<T>(budget: Option<&Budget>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    match budget {
        Some(budget) => budget.descend(work),
        None => work(),
    }
}

pub(crate) struct Equality<'a> {
    pub budget: Option<&'a Budget>,
    /// Decides for two games, or for a game and a number.
    pub games: &'a mut dyn FnMut(&Value, &Value) -> Result<bool>,
    /// As for `==`: unlike things are an error, but a string is read as a genus or an uptimal.
    pub is_strict: bool,
}

impl Equality<'_> {
    pub fn equal(&mut self, a: &Value, b: &Value) -> Result<bool> {
        if let Some(answer) = plainly_equal(a, b) {
            return Ok(answer);
        }
        if let Some(answer) = self.of_one_kind(a, b)? {
            return Ok(answer);
        }
        if matches!(a, Value::None) || matches!(b, Value::None) {
            return Ok(false);
        }
        if !self.is_strict && a.kind() != b.kind() {
            return Ok(false);
        }
        if let Some(answer) = spells(a, b).or_else(|| spells(b, a)) {
            return answer;
        }
        if let Some(budget) = self.budget
            && let Some(first) = a.monoid(budget)?
            && let Some(second) = b.monoid(budget)?
        {
            if first.is_same_as(&second) && first.agrees_with(&second) {
                return Ok(true);
            }
            return Err(Diagnostic::new("These two differ in their presentations or their outcomes, so `==` has no clear meaning.")
                .hinting("`isomorphic(A, B)` tells whether they are the same but for names."));
        }
        Err(incomparable(a, b, "compared"))
    }

    /// `None` if the two are of different kinds, or if their kind has no answer.
    fn of_one_kind(&mut self, a: &Value, b: &Value) -> Result<Option<bool>> {
        if are_games(a, b) {
            return (self.games)(a, b).map(Some);
        }
        if let (Some(x), Some(y)) = (a.as_class(), b.as_class()) {
            return Ok(Some(x == y));
        }
        // A finite Smith value is a plain number.
        let is_smith = |value: &Value| matches!(value.object(), Some(Object::Smith(_)));
        if (is_smith(a) && matches!(b, Value::Int(..) | Value::Big(..)))
            || (is_smith(b) && matches!(a, Value::Int(..) | Value::Big(..)))
        {
            return Ok(Some(false));
        }
        Ok(match a {
            Value::Unset | Value::None => Some(matches!(b, Value::None)),
            Value::Int(x, _) if let Value::Int(y, _) = b => Some(x == y),
            Value::Int(..) | Value::Big(..) | Value::Infinity(_) => {
                b.is_number().then(|| number::compare(a, b).is_eq())
            }
            Value::Bool(x) if let Value::Bool(y) = b => Some(x == y),
            Value::Convention(x) if let Value::Convention(y) = b => Some(x == y),
            Value::Text(x) if let Value::Text(y) = b => {
                Some(x.len() == y.len() && x.as_str() == y.as_str())
            }
            Value::Range(x) if let Value::Range(y) = b => Some(x == y || x.len() + y.len() == 0),
            Value::List(x) if let Value::List(y) = b => {
                Some(x.len() == y.len() && self.all(x.iter().zip(y.iter()))?)
            }
            Value::List(_) | Value::Range(_) if b.is_sequence() => {
                Some(a.length() == b.length() && self.all(a.iterate()?.zip(b.iterate()?))?)
            }
            Value::Record(x) if let Value::Record(y) = b => {
                let pairs = x.fields().map(|(name, ours)| Some((ours, y.get(name)?)));
                Some(x.names.len() == y.names.len() && self.all_matched(pairs)?)
            }
            Value::Dictionary(x) if let Value::Dictionary(y) = b => {
                let pairs = x.iter().map(|(key, ours)| Some((ours, y.get(key)?)));
                Some(x.len() == y.len() && self.all_matched(pairs)?)
            }
            Value::Object(x) if let Value::Object(y) = b => x.kind().equals(y, self)?,
            Value::Bool(_)
            | Value::Outcome(_)
            | Value::Convention(_)
            | Value::Game(..)
            | Value::Text(_)
            | Value::List(_)
            | Value::Range(_)
            | Value::Record(_)
            | Value::Dictionary(_)
            | Value::Builtin(_)
            | Value::Closure(_)
            | Value::Object(_) => None,
        })
    }

    /// Whether the two values of each pair are equal.
    pub(super) fn all<V: std::borrow::Borrow<Value>>(
        &mut self,
        pairs: impl Iterator<Item = (V, V)>,
    ) -> Result<bool> {
        self.all_matched(pairs.map(Some))
    }

    /// `None` stands for a value that has no partner.
    fn all_matched<V: std::borrow::Borrow<Value>>(
        &mut self,
        pairs: impl Iterator<Item = Option<(V, V)>>,
    ) -> Result<bool> {
        for pair in pairs {
            let Some((a, b)) = pair else { return Ok(false) };
            if !descend(self.budget, || self.equal(a.borrow(), b.borrow()))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether a string spells a genus or an uptimal. `None` if the two are not those.
fn spells(text: &Value, notation: &Value) -> Option<Result<bool>> {
    let Value::Text(text) = text else { return None };
    let answer = match notation.object()? {
        Object::Genus(genus) => text.parse().map(|read: Genus| read == *genus),
        Object::Uptimal(uptimal) => text.parse().map(|read: Uptimal| read == *uptimal),
        _ => return None,
    };
    Some(answer.map_err(Diagnostic::from))
}

/// Gives one number to any two values that an [`Equality`] which is not strict finds equal.
pub(crate) struct Hashing<'a> {
    pub budget: Option<&'a Budget>,
    /// The one number or game that stands for all those equal to a game.
    pub representative: &'a mut dyn FnMut(&Value) -> Result<Value>,
}

pub(super) fn digest(part: impl Hash) -> u64 {
    FxBuildHasher.hash_one(part)
}

impl Hashing<'_> {
    pub fn hash(&mut self, value: &Value) -> Result<u64> {
        Ok(match value {
            Value::Unset | Value::None | Value::Builtin(_) | Value::Closure(_) => {
                digest(value.kind())
            }
            Value::Bool(truth) => digest(truth),
            Value::Int(n, _) => digest(n),
            Value::Big(ratio, _) => digest([ratio.numer(), ratio.denom()]),
            Value::Infinity(is_negative) => digest(is_negative),
            Value::Outcome(outcome) => digest(outcome),
            Value::Convention(convention) => digest(convention),
            Value::Text(text) => digest(text.as_str()),
            Value::Game(..) => self.of_game(value)?,
            Value::Object(_) if value.is_loopy() => self.of_game(value)?,
            Value::List(list) => self.in_order(list.iter())?,
            Value::Range(range) => self.in_order(range.numbers().map(Value::int))?,
            Value::Record(record) => self.in_any_order(record.fields())?,
            Value::Dictionary(dictionary) => self.in_any_order(dictionary.iter())?,
            Value::Object(object) => digest((value.kind(), object.kind().hash(self)?)),
        })
    }

    /// The loopy games that equal no short one all have one hash.
    fn of_game(&mut self, game: &Value) -> Result<u64> {
        match (self.representative)(game)? {
            Value::Game(game, _) => Ok(!digest(game)),
            Value::Object(loopy) => loopy.kind().hash(self),
            number => self.hash(&number),
        }
    }

    pub(super) fn in_order(
        &mut self,
        values: impl Iterator<Item = impl std::borrow::Borrow<Value>>,
    ) -> Result<u64> {
        let mut hash = 1;
        for value in values {
            hash = digest((hash, descend(self.budget, || self.hash(value.borrow()))?));
        }
        Ok(hash)
    }

    fn in_any_order<'v>(
        &mut self,
        entries: impl Iterator<Item = (impl Hash, &'v Value)>,
    ) -> Result<u64> {
        let mut hash: u64 = 2;
        for (label, value) in entries {
            let entry = digest((label, descend(self.budget, || self.hash(value))?));
            // Squaring keeps (x: 1, y: 2) and (x: 2, y: 1) from having one sum.
            hash = hash.wrapping_add(entry.wrapping_mul(entry | 1));
        }
        Ok(hash)
    }
}

pub(crate) fn incomparable(a: &Value, b: &Value, verb: &str) -> Diagnostic {
    if let (Some(Object::Rules(_)), Some(Object::Rules(_))) = (a.object(), b.object()) {
        return Diagnostic::new(format!(
            "Two rulesets cannot be {verb}: no search can show that they agree on all of their positions."
        ))
        .hinting("Compare positions, as in `a(5) == b(5)`, or the lists `nim_values(a, 100)` and `nim_values(b, 100)`.");
    }
    let error = Diagnostic::new(format!(
        "The one value is {} and the other is {}, and they cannot be {verb}.",
        a.kind(),
        b.kind()
    ));
    match advice(a).or_else(|| advice(b)) {
        Some(hint) => error.hinting(hint),
        None => error,
    }
}

fn advice(value: &Value) -> Option<String> {
    let words = match value.object() {
        Some(Object::Genus(_)) => "Write a genus as a string: `genus(g) == \"2^1420\"`.",
        Some(Object::Element(_)) => {
            "Write an element as a word of its monoid: `Q(\"ab\")` or `Q(\"1\")`."
        }
        Some(
            Object::Monoid(_) | Object::Quotient(_) | Object::Group(_) | Object::Transitions(_),
        ) => "Ask `isomorphic(M, N)`, or compare their orders.",
        Some(Object::Set(_)) => {
            "Make a set of a list with `set(xs)`, or a list of a set with `list(s)`."
        }
        Some(Object::Smith(_)) => {
            "An infinite Smith value is written with its exits: `inf(0, 1)`, or `inf()`."
        }
        Some(Object::Grid(_)) => "Make a grid of a string with `grid(text)`.",
        None if matches!(value, Value::Outcome(_)) => {
            "Outcomes are `L`, `R`, `N` and `P`, without quotes; a game has one: `outcome(g)`."
        }
        _ => return value.code_hint(),
    };
    Some(words.to_owned())
}

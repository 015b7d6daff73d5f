//! What an expression can stand for.

use std::ops::Deref;
use std::sync::Arc;

use indexmap::IndexMap;
use num_rational::BigRational;
use rustc_hash::FxBuildHasher;

use super::ir::Function;
use super::{Builtin, Element, Key, Object, Text};
use crate::game::impartial::Genus;
use crate::game::rulesets::Rules;
use crate::game::{Convention, Game, Outcome};
use crate::monoid::Monoid;
use crate::stack::drop_nested;

/// What a number or a game remembers of where it came from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Clean,
    /// It answers a misère question, so it prints as it was built, whatever the convention.
    AsBuilt,
    /// Arithmetic has changed the tree, as in `1 - 1`.
    Arithmetic,
    /// It was written like `2*3`.
    Star,
}

#[derive(Clone, Default)]
pub(crate) enum Value {
    /// A variable before its first assignment. No expression yields it.
    #[default]
    Unset,
    None,
    Bool(bool),
    Int(i64, Mark),
    /// `inf`, or `-inf` if true.
    Infinity(bool),
    Outcome(Outcome),
    Convention(Convention),
    Game(Game, Mark),
    Builtin(&'static Builtin),
    /// Any finite number that is no `Int`.
    Big(Arc<BigRational>, Mark),
    Text(Arc<Text>),
    List(Arc<Values>),
    /// First and last, inclusive.
    Range(Arc<(i64, i64)>),
    Dictionary(Arc<Dictionary>),
    Record(Arc<Record>),
    Closure(Arc<Closure>),
    Object(Arc<Object>),
}

/// Values inside another. Dropping them cannot overflow the stack, however deep they nest.
#[derive(Clone, Default)]
pub(crate) struct Values(pub Vec<Value>);

impl Deref for Values {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl Drop for Values {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.0));
    }
}

#[derive(Clone, Default)]
pub(crate) struct Dictionary(pub IndexMap<Key, Value, FxBuildHasher>);

impl Drop for Dictionary {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.0));
    }
}

#[derive(Clone)]
pub(crate) struct Record {
    pub names: Arc<[Arc<str>]>,
    pub values: Values,
}

impl Record {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.names.iter().position(|field| **field == *name).map(|place| &self.values[place])
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Arc<str>, &Value)> {
        self.names.iter().zip(self.values.iter())
    }
}

pub(crate) struct Closure {
    pub function: Arc<Function>,
    pub captured: Values,
}

impl Value {
    pub fn int(n: i64) -> Value {
        Value::Int(n, Mark::Clean)
    }

    pub fn list(items: Vec<Value>) -> Value {
        Value::List(Arc::new(Values(items)))
    }

    pub fn record<const N: usize>(fields: [(&str, Value); N]) -> Value {
        let names = fields.iter().map(|field| field.0.into()).collect();
        Record::new(names, fields.into_iter().map(|field| field.1).collect()).into()
    }

    pub fn object(&self) -> Option<&Object> {
        match self {
            Value::Object(object) => Some(object),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(..) | Value::Big(..) | Value::Infinity(_))
    }

    pub fn is_function(&self) -> bool {
        matches!(self, Value::Closure(_) | Value::Builtin(_))
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self, Value::List(_) | Value::Range(_))
    }

    pub fn mark(&self) -> Mark {
        match self {
            Value::Int(_, mark) | Value::Big(_, mark) | Value::Game(_, mark) => *mark,
            _ => Mark::Clean,
        }
    }

    /// The value with at least this mark.
    pub fn marked(mut self, at_least: Mark) -> Value {
        if let Value::Int(_, mark) | Value::Big(_, mark) | Value::Game(_, mark) = &mut self {
            *mark = at_least.max(*mark);
        }
        self
    }

    /// The kind of value, with its article, for messages.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Unset | Value::None => "`none`",
            Value::Bool(_) => "a boolean",
            Value::Int(..) | Value::Big(..) | Value::Infinity(_) => "a number",
            Value::Outcome(_) => "an outcome",
            Value::Convention(_) => "a convention",
            Value::Game(..) => "a game",
            Value::Builtin(_) | Value::Closure(_) => "a function",
            Value::Text(_) => "a string",
            Value::List(_) => "a list",
            Value::Range(_) => "a range",
            Value::Dictionary(_) => "a dictionary",
            Value::Record(_) => "a record",
            Value::Object(object) => object.kind(),
        }
    }
}

impl Record {
    pub fn new(names: Arc<[Arc<str>]>, values: Vec<Value>) -> Record {
        Record { names, values: Values(values) }
    }
}

macro_rules! conversions {
    ($($from:ty => $convert:expr,)*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Value {
                ($convert)(value)
            }
        }
    )*};
}

conversions! {
    bool => Value::Bool,
    usize => |n| Value::from(n as u128),
    u128 => |n| i64::try_from(n).map_or_else(|_| Value::from(num_bigint::BigInt::from(n)), Value::int),
    num_bigint::BigUint => |n| Value::from(num_bigint::BigInt::from(n)),
    num_bigint::BigInt => |n| Value::from(BigRational::from_integer(n)),
    BigRational => super::number::from_ratio,
    Text => |text| Value::Text(Arc::new(text)),
    String => |text: String| Value::from(Text::from(text)),
    &str => |text: &str| Value::from(text.to_owned()),
    Outcome => Value::Outcome,
    Game => |game| Value::Game(game, Mark::Clean),
    crate::game::Form => |form: crate::game::Form| Value::from(Game::from(form)),
    Record => |record| Value::Record(Arc::new(record)),
    Dictionary => |dictionary| Value::Dictionary(Arc::new(dictionary)),
    Object => |object| Value::Object(Arc::new(object)),
    Rules => |rules| Value::from(Object::Rules(rules)),
    Genus => |genus| Value::from(Object::Genus(genus)),
    Monoid => |monoid| Value::from(Object::Monoid(Arc::new(monoid))),
    Element => |element| Value::from(Object::Element(element)),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::None, T::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Value {
        Value::list(items.into_iter().map(T::into).collect())
    }
}

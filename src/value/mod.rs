//! What an expression can stand for.
//!
//! `[1/2, *2, "a"]` is a [`Value::List`] of a number, a game and a string. Values never change, and
//! a clone shares everything with its original. A game is only a handle, so a value that holds one
//! belongs with the store that made it.
//!
//! There is one [`Equality`], one [`Hashing`] and one [`Copier`] for all values. Whatever an engine
//! makes is an [`Object`], and each kind of object has a file in `kinds/`.

pub(crate) mod code;
mod coerce;
mod copy;
mod dictionary;
mod entries;
mod equality;
mod exact;
mod function;
mod key;
mod kinds;
mod letters;
mod list;
pub(crate) mod number;
mod object;
mod periodic;
mod position;
mod record;
mod text;

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

pub(crate) use self::copy::Copier;
pub(crate) use self::dictionary::Dictionary;
pub(crate) use self::entries::{Entries, Range};
pub(crate) use self::equality::{Equality, Hashing, are_games, incomparable, plainly_equal};
pub(crate) use self::exact::Exact;
pub(crate) use self::function::{BuiltinName, BuiltinNames, Closure, Globals};
pub(crate) use self::key::Key;
pub(crate) use self::kinds::*;
pub(crate) use self::list::{List, Values};
pub(crate) use self::object::{Field, KindName, Object};
pub(crate) use self::record::Record;
pub(crate) use self::text::Text;
use crate::game::data::{Graph, Grid};
use crate::game::impartial::Genus;
use crate::game::rulesets::Rules;
use crate::game::{Convention, Form, Game, Outcome};
use crate::monoid::Monoid;

/// What a number or a game remembers of where it came from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Clean,
    /// It is a simplest form of misère play, which normal play may print as some other tree.
    Misere,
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
    Builtin(&'static BuiltinName),
    /// Any finite number that is no `Int`.
    Big(Arc<BigRational>, Mark),
    Text(Arc<Text>),
    List(Arc<List>),
    Range(Arc<Range>),
    Dictionary(Arc<Dictionary>),
    Record(Arc<Record>),
    Closure(Arc<Closure>),
    Object(Arc<Object>),
}

impl Value {
    pub const INFINITY: Value = Value::Infinity(false);

    pub fn int(n: i64) -> Value {
        Value::Int(n, Mark::Clean)
    }

    pub fn as_built(game: impl Into<Game>) -> Value {
        Value::Game(game.into(), Mark::AsBuilt)
    }

    /// A game that is in simplest form under this convention.
    pub fn simplest(game: impl Into<Game>, convention: Convention) -> Value {
        Value::Game(game.into(), if convention.is_misere() { Mark::Misere } else { Mark::Clean })
    }

    pub fn list(items: Vec<Value>) -> Value {
        Value::List(Arc::new(List::from(items)))
    }

    /// The string of one character that a user has typed.
    pub fn letter(letter: char) -> Value {
        thread_local! {
            static ASCII: [Value; 128] = std::array::from_fn(|code| Text::typed(code as u8 as char).into());
        }
        let known = ASCII.with(|all| all.get(letter as usize).cloned());
        known.unwrap_or_else(|| Text::typed(letter).into())
    }

    pub fn range(first: i64, last: i64) -> Value {
        Value::Range(Arc::new(Range { first, last }))
    }

    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
        let (names, values): (Vec<&str>, Vec<Value>) = fields.into_iter().unzip();
        Record::new(names.into_iter().map(Arc::from).collect(), values).into()
    }

    pub fn object(&self) -> Option<&Object> {
        if let Value::Object(object) = self { Some(object) } else { None }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(..) | Value::Big(..) | Value::Infinity(_))
    }

    pub fn is_game(&self) -> bool {
        matches!(self, Value::Game(..))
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
            Value::Object(object) if let Object::Loopy(loopy) = &**object => loopy.mark,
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

    /// The value, taken as it stands, whatever went into it.
    pub fn unmarked(mut self) -> Value {
        if let Value::Int(_, mark) | Value::Big(_, mark) | Value::Game(_, mark) = &mut self {
            *mark = Mark::Clean;
        }
        self
    }

    pub fn kind_name(&self) -> KindName {
        let named = KindName::new;
        match self {
            Value::Unset | Value::None => named("none", "`none`"),
            Value::Bool(_) => named("boolean", "a boolean"),
            Value::Int(..) | Value::Big(..) | Value::Infinity(_) => named("number", "a number"),
            Value::Outcome(_) => named("outcome", "an outcome"),
            Value::Convention(_) => named("convention", "a convention"),
            Value::Game(..) => named("game", "a game"),
            Value::Builtin(_) | Value::Closure(_) => named("function", "a function"),
            Value::Text(_) => named("string", "a string"),
            Value::List(_) => named("list", "a list"),
            Value::Range(_) => named("range", "a range"),
            Value::Dictionary(_) => named("dictionary", "a dictionary"),
            Value::Record(_) => named("record", "a record"),
            Value::Object(object) => object.kind().name(),
        }
    }

    /// The kind of value, with its article, for messages.
    pub fn kind(&self) -> &'static str {
        self.kind_name().phrase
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
    u128 => |n| i64::try_from(n).map_or_else(|_| Value::from(BigInt::from(n)), Value::int),
    BigUint => |n| Value::from(BigInt::from(n)),
    BigInt => |n| Value::from(BigRational::from_integer(n)),
    BigRational => number::from_ratio,
    Text => |text| Value::Text(Arc::new(text)),
    String => |text: String| Value::from(Text::from(text)),
    &str => |text: &str| Value::from(text.to_owned()),
    Outcome => Value::Outcome,
    Game => |game| Value::Game(game, Mark::Clean),
    Form => |form: Form| Value::from(Game::from(form)),
    List => |list| Value::List(Arc::new(list)),
    Record => |record| Value::Record(Arc::new(record)),
    Dictionary => |dictionary| Value::Dictionary(Arc::new(dictionary)),
    Object => |object| Value::Object(Arc::new(object)),
    Rules => |rules| Value::from(Object::Rules(rules)),
    Grid => |grid| Value::from(Object::Grid(Arc::new(grid))),
    Graph => |graph| Value::from(Object::Graph(Arc::new(graph))),
    Set => |set| Value::from(Object::Set(set)),
    Genus => |genus| Value::from(Object::Genus(genus)),
    Monoid => |monoid| Value::from(Object::Monoid(Arc::new(monoid))),
    Element => |element| Value::from(Object::Element(element)),
    WitnessGames => WitnessGames::into_record,
    Pair => |pair| Value::from(Object::Pair(pair)),
    Table => |table| Value::from(Object::Table(table)),
    QuotientValue => |quotient| Value::from(Object::Quotient(quotient)),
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

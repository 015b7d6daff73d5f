//! The plain data that names a position of a ruleset.

use std::fmt::{self, Write};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::error::{Error, Result};

/// A heap size, a board, a vertex, or whatever a user's ruleset works on. Never deeply nested.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Position {
    Int(i64),
    /// An integer that does not fit `Int`.
    Big(Arc<BigInt>),
    Bool(bool),
    Text(Arc<str>),
    List(Arc<[Position]>),
    Record(Arc<[(Arc<str>, Position)]>),
}

impl Position {
    pub fn integer(n: BigInt) -> Position {
        n.to_i64().map_or_else(|| Position::Big(Arc::new(n)), Position::Int)
    }

    pub fn heap(n: usize) -> Position {
        i64::try_from(n).map_or_else(|_| Position::integer(n.into()), Position::Int)
    }

    pub fn as_heap(&self) -> Option<BigUint> {
        match self {
            Position::Int(n) => u64::try_from(*n).ok().map(BigUint::from),
            Position::Big(n) => n.to_biguint(),
            _ => None,
        }
    }

    pub(super) fn require_heap(&self) -> Result<BigUint> {
        self.as_heap().ok_or_else(|| {
            Error::invalid(format!(
                "A heap holds 0 or more counters, and {self} is no such number."
            ))
        })
    }

    /// Two counts, such as the rows and columns of a board.
    pub(crate) fn as_pair(&self) -> Option<[usize; 2]> {
        match self {
            Position::List(items) if let [Position::Int(a), Position::Int(b)] = **items => {
                Some([a.try_into().ok()?, b.try_into().ok()?])
            }
            _ => None,
        }
    }

    /// Roughly the steps that it takes to read the position.
    pub fn size(&self) -> usize {
        match self {
            Position::Text(text) => text.len(),
            Position::List(items) => items.len(),
            _ => 1,
        }
    }
}

/// Writes a string in quotes, escaped so that it can be typed back.
pub(crate) fn write_quoted(out: &mut impl Write, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' => out.write_str("\\\"")?,
            '\\' => out.write_str("\\\\")?,
            '\n' => out.write_str("\\n")?,
            '\t' => out.write_str("\\t")?,
            '\r' => out.write_str("\\r")?,
            c if c.is_control() => write!(out, "\\u{{{:x}}}", u32::from(c))?,
            c => out.write_char(c)?,
        }
    }
    out.write_char('"')
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Position::Int(n) => n.fmt(f),
            Position::Big(n) => n.fmt(f),
            Position::Bool(b) => b.fmt(f),
            Position::Text(text) => write_quoted(f, text),
            Position::List(items) => {
                let items: Vec<_> = items.iter().map(Position::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Position::Record(fields) => {
                f.write_str("(")?;
                for (place, (name, value)) in fields.iter().enumerate() {
                    f.write_str(if place > 0 { ", " } else { "" })?;
                    if is_plain_field(name) { f.write_str(name) } else { write_quoted(f, name) }?;
                    write!(f, ": {value}")?;
                }
                f.write_str(")")
            }
        }
    }
}

fn is_plain_field(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '\'')
        && !["true", "false", "none"].contains(&name)
}

//! The plain data that names a position of a ruleset.

use std::fmt::{self, Write};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::error::{Error, Result};
use crate::game::Outcome;
use crate::game::data::{Graph, Grid};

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
    /// In increasing order.
    Set(Arc<[Position]>),
    Grid(Arc<Grid>),
    Graph(Arc<Graph>),
    /// `none`, or else the outcome at this place in [`Outcome::ALL`], which may name a player.
    Word(Option<u8>),
}

impl From<Grid> for Position {
    fn from(grid: Grid) -> Position {
        Position::Grid(Arc::new(grid))
    }
}

impl From<Graph> for Position {
    fn from(graph: Graph) -> Position {
        Position::Graph(Arc::new(graph))
    }
}

impl Position {
    /// The members must be distinct.
    pub fn set(mut members: Vec<Position>) -> Position {
        members.sort_unstable();
        Position::Set(members.into())
    }

    /// The text of a board, which is how the rulesets on boards keep it.
    pub fn board(grid: &Grid) -> Position {
        Position::Text(grid.to_string().into())
    }

    pub fn outcome(outcome: Outcome) -> Position {
        Position::Word(
            (0..).zip(Outcome::ALL).find(|(_, other)| *other == outcome).map(|(place, _)| place),
        )
    }

    pub fn holds_a_graph(&self) -> bool {
        match self {
            Position::Graph(_) => true,
            Position::List(items) | Position::Set(items) => {
                items.iter().any(Position::holds_a_graph)
            }
            Position::Record(fields) => fields.iter().any(|(_, part)| part.holds_a_graph()),
            Position::Int(_)
            | Position::Big(_)
            | Position::Bool(_)
            | Position::Text(_)
            | Position::Grid(_)
            | Position::Word(_) => false,
        }
    }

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

    pub fn require_heap(&self) -> Result<BigUint> {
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
            Position::List(items) | Position::Set(items) => items.len(),
            Position::Grid(grid) => grid.symbols().len(),
            Position::Graph(graph) => graph.size(),
            Position::Int(_)
            | Position::Big(_)
            | Position::Bool(_)
            | Position::Record(_)
            | Position::Word(_) => 1,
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
            Position::Word(None) => f.write_str("none"),
            Position::Word(Some(place)) => Outcome::ALL[usize::from(*place)].fmt(f),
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
            Position::Set(members) => write!(f, "set({})", Position::List(members.clone())),
            Position::Grid(grid) => write!(f, "grid({})", Position::board(grid)),
            Position::Graph(graph) => {
                write!(f, "graph({}", graph.entries())?;
                let labels = graph.labelled().map(|(name, label)| format!("{name}: {label}"));
                let labels: Vec<_> = labels.collect();
                if !labels.is_empty() {
                    write!(f, ", labels: [{}]", labels.join(", "))?;
                }
                f.write_str(if graph.is_directed() { ", directed: true)" } else { ")" })
            }
        }
    }
}

fn is_plain_field(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '\'')
        && !["true", "false", "none"].contains(&name)
}

//! Values, scopes and the interpreter.
//!
//! A script is first resolved, which turns names into slots and catches misspelt ones, and the
//! resulting tree is then walked. Every value is immutable and cheap to copy.

mod access;
mod builtin;
mod call;
mod coerce;
mod compare;
mod control;
mod host;
mod interpreter;
mod ir;
mod key;
pub(crate) mod number;
mod object;
mod operators;
mod periodic;
mod quick;
mod resolve;
mod scopes;
mod shared;
mod text;
mod transfer;
mod value;

pub(crate) use builtin::{Arg, Body, Builtin, Call, Registry};
pub(crate) use host::{Host, Log, Stamp, limit_behind, read_all, why};
pub(crate) use interpreter::Interpreter;
pub(crate) use ir::{Node, Step};
pub(crate) use key::Key;
pub(crate) use object::{
    Element, Grid, InfiniteValue, Lasso, MachineValue, Match, Object, Opponent, Pair,
    QuotientValue, Subject, Workings,
};
pub(crate) use resolve::Resolver;
pub(crate) use scopes::Globals;
pub(crate) use shared::{Extended, Shared};
pub(crate) use text::Text;
pub(crate) use transfer::Transfer;
pub(crate) use value::{Dictionary, Mark, Record, Value, Values};

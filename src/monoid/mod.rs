//! Monoids: words, presentations, rewriting, and the tables of finite ones.

mod commutative;
mod presentation;
mod table;
mod word;

pub(crate) use presentation::Monoid;
pub(crate) use table::Table;
pub(crate) use word::{Word, generator_name};

//! Monoids: words, presentations, rewriting, and the tables of finite ones.

mod commutative;
mod confluence;
mod construct;
mod free;
mod group;
mod isomorphism;
mod listing;
mod presentation;
mod structure;
mod table;
mod word;

pub(crate) use free::{Effort, Method};
pub(crate) use group::AbelianGroup;
pub(crate) use presentation::{Monoid, Rewrite};
pub(crate) use table::Table;
pub(crate) use word::{Word, generator_name};

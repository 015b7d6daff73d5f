//! Normal play: comparison, canonical forms, and the theory of values.
//!
//! Every function here that takes a [`Form`] expects a canonical one, but for the ordinal sum.

mod atomic_weight;
mod boards;
mod bounds;
mod by_handle;
mod canonical;
mod compare;
mod comparisons;
mod difference;
mod kinds;
mod operators;
mod play;
mod products;
mod reduced;
mod remote;
mod simplify;
mod temperature;
mod thermograph;
mod together;
mod uptimal;

pub(crate) use boards::{Rank, Ranks, Solvable};
pub(crate) use difference::Difference;
pub(crate) use kinds::Parity;
pub(crate) use products::{nim_inverse, nim_product, ugly_product};
use rustc_hash::FxHashMap;
pub(crate) use thermograph::Thermograph;
pub(crate) use uptimal::Uptimal;

use super::{Form, Game};

#[derive(Default)]
pub(super) struct Memo {
    canonical: FxHashMap<Game, Form>,
    bounds: bounds::Memo,
    comparisons: comparisons::Comparisons,
    sums: FxHashMap<(Form, Form), Form>,
    /// By handle, with 0 for those that are not known.
    negatives: by_handle::ByHandle<Form>,
    temperatures: temperature::Memo,
    /// What was learnt about the last kind of board.
    boards: boards::Memo,
}

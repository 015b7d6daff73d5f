//! Normal play: comparison and canonical forms.
//!
//! Every function here that takes a [`Form`] expects a canonical one.

mod canonical;
mod compare;

use rustc_hash::FxHashMap;

use super::{Form, Game};

#[derive(Default)]
pub(super) struct Memo {
    canonical: FxHashMap<Game, Form>,
    at_most: FxHashMap<(Form, Form), bool>,
    sums: FxHashMap<(Form, Form), Form>,
}

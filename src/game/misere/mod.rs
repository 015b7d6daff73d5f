//! Partizan misère play: comparison and canonical forms, in a universe.
//!
//! The theorems are Siegel's for all games, and those of Larsson, Milley, Nowakowski, Renault and
//! Santos for dicots and dead-ending games. They are exact: no set of test games is involved.

mod canonical;
mod compare;
mod witness;

use rustc_hash::FxHashMap;

use super::{Form, Game, Player, Universe};

#[derive(Default)]
pub(super) struct Memo {
    canonical: FxHashMap<(Game, Universe), Form>,
    adjoints: FxHashMap<Form, Form>,
    sums: FxHashMap<(Form, Form, Universe), Form>,
    at_least: FxHashMap<(Form, Form, Universe), bool>,
    /// Whether a player, moving first or not, wins beside the opponent's waiting moves.
    waiting: FxHashMap<(Form, Player, bool, u32), bool>,
}

//! Loopy games: those whose positions may repeat.
//!
//! `over` is one node, from which Left moves to 0 and Right moves back to `over`. A [`Loopy`] game is
//! such a graph, a position of a loopy ruleset, or a sum of those and of short games. A player who cannot
//! move loses, and endless play is a draw.
//!
//! Who wins is read off the graph, backwards from its ends (`outcome.rs`). A *value* is a pair of canonical
//! stoppers, the onside and the offside (`value.rs`, over `stoppers/`). Values are added and compared
//! without the graph of the sum. A game whose sides cannot be found still has its graph, and is compared on
//! that (`order.rs`). The theory is in Siegel, *Combinatorial Game Theory*, chapter VI.

mod build;
mod graph;
mod moves;
mod order;
mod outcome;
mod smith;
mod stoppers;
mod system;
mod trees;
mod value;
mod variety;

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

pub(crate) use self::graph::{Graph, Node, Target};
pub(crate) use self::outcome::{Class, Verdict};
pub(crate) use self::smith::Smith;
use self::stoppers::{Stopper, Stoppers};
pub(crate) use self::system::{Renaming, System};
use super::explore::Chart;
use super::rulesets::{Position, Rules};
use super::{Game, Games};
use crate::budget::Budget;

/// So many charts of rulesets are kept.
const CHARTS: usize = 8;

/// A game in which play need not end. A short game is a special case.
///
/// Equal values of this type are the same graph. Unequal ones may be too.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Loopy {
    Short(Game),
    Node(System, Node),
    Position(Arc<Placed>),
    /// A node or a position, with the players exchanged.
    Negative(Arc<Loopy>),
    /// No term is a sum, and only the last may be short.
    Sum(Arc<[Term]>),
    /// The game with two different canonical stoppers as its sides. It has no graph of its own.
    Sided(Arc<Sides<Loopy>>),
}

/// A position of a loopy ruleset.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Placed {
    pub rules: Rules,
    pub position: Position,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub game: Loopy,
    pub count: BigUint,
}

/// Who is given endless play.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    /// Left is.
    On,
    /// Right is.
    Off,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::On, Side::Off];

    fn other(self) -> Side {
        match self {
            Side::On => Side::Off,
            Side::Off => Side::On,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sides<T> {
    pub on: T,
    pub off: T,
}

impl<T> Sides<T> {
    fn get(&self, side: Side) -> &T {
        match side {
            Side::On => &self.on,
            Side::Off => &self.off,
        }
    }
}

/// The positions that can be reached from one position of a ruleset, and what is known of them all.
struct Charted {
    rules: Rules,
    chart: Chart,
    /// In normal play, and in misère play.
    classes: [OnceLock<Vec<Class>>; 2],
    /// By side. `None` where it is unknown.
    sides: [OnceLock<Vec<Option<Stopper>>>; 2],
    /// Whether the onside is `on`, and whether the offside is `off`.
    endless: [OnceLock<Vec<bool>>; 2],
    smith: OnceLock<smith::Labels>,
    is_stopper: OnceLock<bool>,
}

#[derive(Default)]
pub(super) struct Memo {
    stoppers: Stoppers,
    sides: FxHashMap<(Loopy, Side), Option<Stopper>>,
    /// The flag is for misère play.
    classes: FxHashMap<(Loopy, bool), Class>,
    smith: FxHashMap<Loopy, Smith>,
    /// The latest is last.
    charts: Vec<Arc<Charted>>,
}

impl Memo {
    /// About the memory that it takes, beside its few charts.
    pub fn bytes(&self) -> usize {
        self.stoppers.bytes() + 256 * (self.sides.len() + self.classes.len() + self.smith.len())
    }
}

/// The work on loopy games, over a store of short ones.
pub(crate) struct Engine<'a> {
    games: &'a mut Games,
    budget: &'a Budget,
    /// Taken from the store, and given back when the work is over.
    memo: Box<Memo>,
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        std::mem::swap(&mut self.games.memo.loopy, &mut self.memo);
    }
}

impl Games {
    pub(crate) fn loopy<'a>(&'a mut self, budget: &'a Budget) -> Engine<'a> {
        let memo = std::mem::take(&mut self.memo.loopy);
        Engine { games: self, budget, memo }
    }
}

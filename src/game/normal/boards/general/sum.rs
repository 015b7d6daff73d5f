//! Positions, as the search sees them.

use smallvec::SmallVec;

use super::register::MAX_ENTRIES;
use crate::game::normal::Difference;
use crate::game::{Form, Player};

/// A large component or its negative. It is twice the component's number, plus one for the negative.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Part(u32);

impl Part {
    /// The number is one that a register has given.
    pub fn new(number: usize) -> Part {
        const { assert!(2 * MAX_ENTRIES as u64 <= 1 << u32::BITS) };
        Part(2 * number as u32)
    }

    pub fn number(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn negated_if(self, is_negated: bool) -> Part {
        Part(self.0 ^ u32::from(is_negated))
    }

    /// The player whose moves in the component are those of `player` in this part.
    pub fn role(self, player: Player) -> Player {
        if self.is_negated() { player.opponent() } else { player }
    }
}

pub(super) type Parts = SmallVec<[Part; 4]>;

/// A board that has been split: its large components, and the value of all the others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pieces {
    pub parts: Parts,
    pub value: Form,
}

/// Some large components, in order, and all else that is in play.
#[derive(Clone, Hash)]
pub(super) struct Sum {
    pub parts: Parts,
    pub rest: Difference,
}

#[derive(Clone, Hash)]
pub(super) struct Turn {
    pub sum: Sum,
    pub mover: Player,
}

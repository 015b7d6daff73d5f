//! A board of the built-in games, as three bit sets.

use super::text::{Grid, OPEN, PIECE};
use crate::game::rulesets::bits::{Bits, Bounds, Frame};

/// The cells that are in play, and each player's pieces among them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Cells<B> {
    pub open: B,
    pub pieces: [B; 2],
}

impl<B: Bits> Cells<B> {
    pub fn pack(grid: &Grid) -> Self {
        let layer = |flag: u8| {
            let places = (0..grid.cells.len()).filter(|&place| grid.cells[place] & flag != 0);
            places.fold(B::zero(), |set, place| set | B::one() << (place + place / grid.width))
        };
        Cells { open: layer(OPEN), pieces: PIECE.map(layer) }
    }

    /// The rectangle of the board that is within these bounds.
    pub fn unpack(self, frame: Frame, bounds: Bounds) -> Grid {
        let mut grid = Grid { width: bounds.width, cells: vec![0; bounds.width * bounds.height] };
        let [left, right] = self.pieces;
        for (layer, flag) in [(self.open, OPEN), (left, PIECE[0]), (right, PIECE[1])] {
            for place in (layer >> bounds.corner).places() {
                grid.cells[place / frame.stride * bounds.width + place % frame.stride] |= flag;
            }
        }
        grid
    }

    #[inline]
    pub fn map(self, change: impl Fn(B) -> B) -> Self {
        Cells { open: change(self.open), pieces: [change(self.pieces[0]), change(self.pieces[1])] }
    }

    #[inline]
    pub fn empty(self) -> B {
        self.open & !(self.pieces[0] | self.pieces[1])
    }

    #[inline]
    pub fn swapped(self) -> Self {
        Cells { pieces: [self.pieces[1], self.pieces[0]], ..self }
    }
}

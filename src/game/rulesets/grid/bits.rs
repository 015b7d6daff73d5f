//! Boards as bit sets, and their geometry.

use std::hash::Hash;

use num_traits::PrimInt;

use super::text::{Grid, OPEN, PIECE};

pub(super) trait Bits: PrimInt + Hash + Send + Sync + 'static {
    /// Each member, as a set of its own.
    #[inline]
    fn members(self) -> impl Iterator<Item = Self> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let member =
                (!rest.is_zero()).then(|| Self::one() << rest.trailing_zeros() as usize)?;
            rest = rest ^ member;
            Some(member)
        })
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_zero()
    }

    /// Moved by so many places, up or down.
    #[inline]
    fn step(self, by: isize) -> Self {
        if by >= 0 { self << by as usize } else { self >> -by as usize }
    }
}

impl<B: PrimInt + Hash + Send + Sync + 'static> Bits for B {}

/// The cells that are in play, and each player's pieces among them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Cells<B> {
    pub open: B,
    pub pieces: [B; 2],
}

impl<B: Bits> Cells<B> {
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

/// The size of a board. Each row is followed by one bit that is never set.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub width: usize,
    pub height: usize,
}

impl Frame {
    #[inline]
    pub fn stride(self) -> usize {
        self.width + 1
    }

    /// The bits that it takes to hold a board and to shift it by a row.
    pub fn bits(self) -> usize {
        self.stride() * self.height.max(1) + 2
    }

    pub fn pack<B: Bits>(self, grid: &Grid) -> Cells<B> {
        let layer = |flag: u8| {
            let places = (0..grid.cells.len()).filter(|&place| grid.cells[place] & flag != 0);
            places.fold(B::zero(), |set, place| set | B::one() << (place + place / self.width))
        };
        Cells { open: layer(OPEN), pieces: PIECE.map(layer) }
    }

    /// The corner of the board that `size` covers.
    pub fn unpack<B: Bits>(self, cells: Cells<B>, size: Frame) -> Grid {
        let mut grid = Grid { width: size.width, cells: vec![0; size.width * size.height] };
        for (layer, flag) in
            [(cells.open, OPEN), (cells.pieces[0], PIECE[0]), (cells.pieces[1], PIECE[1])]
        {
            for place in layer.members().map(|member| member.trailing_zeros() as usize) {
                grid.cells[place / self.stride() * size.width + place % self.stride()] |= flag;
            }
        }
        grid
    }

    /// The cells of `open` that `seed` reaches by steps along rows, and perhaps columns and diagonals.
    #[inline]
    pub fn flood<B: Bits>(self, mut seed: B, open: B, columns: bool, diagonals: bool) -> B {
        loop {
            let wide = seed | seed << 1 | seed >> 1;
            let middle = if diagonals { wide } else { seed };
            let grown = if columns {
                wide | middle << self.stride() | middle >> self.stride()
            } else {
                wide
            } & open;
            if grown == seed {
                return seed;
            }
            seed = grown;
        }
    }

    /// A board that is not empty, pushed into the corner, and the size that it takes there.
    #[inline]
    pub fn cornered<B: Bits>(self, cells: Cells<B>) -> (Cells<B>, Frame) {
        let (row, mut rest) = (!(!B::zero() << self.width), cells.open);
        let (mut shift, mut height, mut columns) = (0, 0, B::zero());
        while !rest.meets(row) {
            (rest, shift) = (rest >> self.stride(), shift + self.stride());
        }
        while !rest.is_zero() {
            (rest, columns, height) = (rest >> self.stride(), columns | rest & row, height + 1);
        }
        let left = columns.trailing_zeros() as usize;
        let width = (B::zero().leading_zeros() - columns.leading_zeros()) as usize - left;
        (cells.map(|layer| layer >> (shift + left)), Frame { width, height })
    }

    #[inline]
    pub fn half_turn<B: Bits>(self, layer: B, size: Frame) -> B {
        layer.reverse_bits()
            >> (B::zero().leading_zeros() as usize - (size.height - 1) * self.stride() - size.width)
    }

    #[inline]
    pub fn upside_down<B: Bits>(self, layer: B, size: Frame) -> B {
        let row = !(!B::zero() << self.width);
        (0..size.height).fold(B::zero(), |turned, place| {
            turned << self.stride() | layer >> (place * self.stride()) & row
        })
    }

    pub fn transposed<B: Bits>(self, layer: B, size: Frame) -> B {
        let (row, mut turned) = (!(!B::zero() << self.width), B::zero());
        for place in 0..size.height {
            for member in (layer >> (place * self.stride()) & row).members() {
                turned =
                    turned | B::one() << (member.trailing_zeros() as usize * self.stride() + place);
            }
        }
        turned
    }
}

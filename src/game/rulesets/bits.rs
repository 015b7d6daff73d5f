//! Boards as bit sets, and their geometry.
//!
//! The cell in row r and column c is bit r·stride + c. So one shift moves every piece one step.

use std::hash::Hash;

use num_traits::PrimInt;

/// The bits of the widest set.
pub(super) const MAX_BITS: usize = 1024;
pub(super) type Wide = bnum::BUint<4>;
pub(super) type Widest = bnum::BUint<{ MAX_BITS / 64 }>;

pub(crate) trait Bits: PrimInt + Hash + Send + Sync + 'static {
    /// Each member, as a set of its own.
    #[inline]
    fn members(self) -> impl Iterator<Item = Self> {
        self.places().map(|place| Self::one() << place)
    }

    #[inline]
    fn places(self) -> impl Iterator<Item = usize> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let place = (!rest.is_zero()).then(|| rest.trailing_zeros() as usize)?;
            rest = rest & (rest - Self::one());
            Some(place)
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

/// The size of a board. Between its rows are bits that are never set.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
}

/// The least rectangle around some cells.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The bit of its top left corner.
    pub corner: usize,
    pub width: usize,
    pub height: usize,
}

impl Bounds {
    pub fn transposed(self) -> Bounds {
        Bounds { width: self.height, height: self.width, ..self }
    }
}

impl Frame {
    /// The bits that it takes to hold a board and to shift it by a row.
    pub fn bits(self) -> usize {
        self.stride * self.height.max(1) + 2
    }

    pub fn whole(self) -> Bounds {
        Bounds { corner: 0, width: self.width, height: self.height }
    }

    #[inline]
    fn first_row<B: Bits>(self) -> B {
        !(!B::zero() << self.width)
    }

    /// The cells of `open` that `seed` reaches by steps along rows, and perhaps columns and diagonals.
    #[inline]
    pub fn flood<B: Bits>(self, mut seed: B, open: B, columns: bool, diagonals: bool) -> B {
        loop {
            let wide = seed | seed << 1 | seed >> 1;
            let middle = if diagonals { wide } else { seed };
            let tall = if columns { middle << self.stride | middle >> self.stride } else { seed };
            let grown = (wide | tall) & open;
            if grown == seed {
                return seed;
            }
            seed = grown;
        }
    }

    /// There must be some cell.
    #[inline]
    pub fn bounds<B: Bits>(self, mut cells: B) -> Bounds {
        let row = self.first_row::<B>();
        let mut top = 0;
        while !cells.meets(row) {
            cells = cells >> self.stride;
            top += self.stride;
        }
        let mut height = 0;
        let mut columns = B::zero();
        while !cells.is_zero() {
            columns = columns | cells & row;
            cells = cells >> self.stride;
            height += 1;
        }
        let left = columns.trailing_zeros() as usize;
        let width = (B::zero().leading_zeros() - columns.leading_zeros()) as usize - left;
        Bounds { corner: top + left, width, height }
    }

    /// This and the next two take cells that have been pushed into the corner.
    #[inline]
    pub fn half_turn<B: Bits>(self, layer: B, size: Bounds) -> B {
        let used = (size.height - 1) * self.stride + size.width;
        layer.reverse_bits() >> (B::zero().leading_zeros() as usize - used)
    }

    #[inline]
    pub fn upside_down<B: Bits>(self, mut layer: B, size: Bounds) -> B {
        let mut turned = B::zero();
        for _ in 0..size.height {
            turned = turned << self.stride | layer & self.first_row();
            layer = layer >> self.stride;
        }
        turned
    }

    pub fn transposed<B: Bits>(self, mut layer: B, size: Bounds) -> B {
        let mut turned = B::zero();
        for row in 0..size.height {
            for column in (layer & self.first_row()).places() {
                turned = turned | B::one() << (column * self.stride + row);
            }
            layer = layer >> self.stride;
        }
        turned
    }

    pub fn holds(self, size: Bounds) -> bool {
        size.width <= self.width && size.height <= self.height
    }
}

//! A pattern as shifts of bit sets, which tries every place on the board at once.
//!
//! For `xo -> .x`, the places that fit are the cells of `x` that remain when those of `o`, shifted one
//! to the left, are laid over them. A board has one layer of bits for each live symbol, and a cell in no
//! layer is a wall.

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

use super::Patterns;
use super::rule::{Rule, Spot};
use super::symbols::{Symbol, Symbols};
use crate::game::data::Cell;
use crate::game::rulesets::bits::{Bits, Frame};

/// For each live symbol, the cells that hold it, or that may come to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layers<B, const N: usize>(pub [B; N]);

impl<B: Bits, const N: usize> Hash for Layers<B, N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|layer| layer.hash(state));
    }
}

impl<B: Bits, const N: usize> Layers<B, N> {
    pub fn walls() -> Self {
        Layers([B::zero(); N])
    }

    #[inline]
    pub fn map(mut self, change: impl Fn(B) -> B) -> Self {
        for layer in &mut self.0 {
            *layer = change(*layer);
        }
        self
    }

    #[inline]
    pub fn combine(mut self, other: &Self, both: impl Fn(B, B) -> B) -> Self {
        for (ours, &theirs) in self.0.iter_mut().zip(&other.0) {
            *ours = both(*ours, theirs);
        }
        self
    }

    /// Choosing among a few layers, and not indexing them, lets them stay in registers.
    #[inline(always)]
    pub fn layer(&self, place: u8) -> B {
        if N > 3 {
            return self.0[usize::from(place)];
        }
        (1..N).fold(self.0[0], |chosen, other| {
            select_unpredictable(other == usize::from(place), self.0[other], chosen)
        })
    }

    /// The cells that are in some layer.
    #[inline]
    pub fn cells(&self) -> B {
        self.0.iter().fold(B::zero(), |all, &layer| all | layer)
    }

    /// The cells that are in some of the layers of a class, each of which is full or empty.
    #[inline]
    pub fn holding(&self, class: &Self) -> B {
        self.combine(class, |layer, chosen| layer & chosen).cells()
    }

    /// An order for choosing among images.
    #[inline(always)]
    pub fn is_less_than(&self, other: &Self) -> bool {
        if let (Some(ours), Some(theirs)) = (self.as_one_number(), other.as_one_number()) {
            return ours < theirs;
        }
        let pairs = self.0.iter().zip(&other.0);
        pairs.fold(false, |is_less, (ours, theirs)| (ours < theirs) | ((ours == theirs) & is_less))
    }

    /// The layers side by side, if they fit.
    #[inline(always)]
    fn as_one_number(&self) -> Option<u128> {
        let bits = 8 * size_of::<B>();
        if bits > 64 || bits * N > 128 {
            return None;
        }
        self.0.iter().rev().try_fold(0, |number, layer| Some(number << bits | layer.to_u128()?))
    }
}

/// A step from the first spot of a pattern to another, as two shifts of which one is nothing.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub up: usize,
    pub down: usize,
}

impl Offset {
    fn new(places: isize) -> Offset {
        Offset { up: places.max(0).unsigned_abs(), down: places.min(0).unsigned_abs() }
    }

    /// The cells of this spot, given those of the first.
    #[inline]
    pub fn forth<B: Bits>(self, cells: B) -> B {
        cells << self.up >> self.down
    }

    #[inline]
    pub fn back<B: Bits>(self, cells: B) -> B {
        cells >> self.up << self.down
    }
}

pub(super) struct Test<B, const N: usize> {
    pub offset: Offset,
    pub class: Layers<B, N>,
}

pub(super) struct Write<B, const N: usize> {
    pub offset: Offset,
    /// The layer of the new symbol, as a class. It is empty for one that acts as a wall.
    pub layer: Layers<B, N>,
}

pub(super) struct Stencil<B, const N: usize> {
    /// The tests that a wall fails. The first is that of the first spot.
    pub solid: Vec<Test<B, N>>,
    /// The tests that a wall passes.
    pub open: Vec<Test<B, N>>,
    pub writes: Vec<Write<B, N>>,
    /// All the writes together, if each is surely on the board.
    stamp: Option<Stamp<B, N>>,
}

/// What a move writes, with the first of its cells at bit 0.
struct Stamp<B, const N: usize> {
    /// How far that cell is before the first spot.
    lead: usize,
    cells: B,
    layers: Layers<B, N>,
}

impl<B: Bits, const N: usize> Stamp<B, N> {
    /// `None` if the writes span more than a bit set holds.
    fn new(writes: &[Write<B, N>]) -> Option<Self> {
        let lead = writes.iter().map(|write| write.offset.down).max().unwrap_or(0);
        let mut stamp = Stamp { lead, cells: B::zero(), layers: Layers::walls() };
        for write in writes {
            let place = lead + write.offset.up - write.offset.down;
            let cell = (place < B::zero().leading_zeros() as usize).then(|| B::one() << place)?;
            stamp.cells = stamp.cells | cell;
            stamp.layers = stamp.layers.combine(&write.layer, |layer, new| layer | new & cell);
        }
        Some(stamp)
    }
}

impl<B: Bits, const N: usize> Stencil<B, N> {
    /// The rule must be one that [`within`] gave for this frame.
    pub fn new(spots: &[Spot], live: Symbols, frame: Frame) -> Self {
        let class = |symbols: Symbols| {
            let mut class = Layers::walls();
            for (layer, symbol) in class.0.iter_mut().zip(live.iter()) {
                *layer = if symbols.contains(symbol) { !B::zero() } else { B::zero() };
            }
            class
        };
        let mut stencil =
            Stencil { solid: Vec::new(), open: Vec::new(), writes: Vec::new(), stamp: None };
        for spot in spots {
            let offset = Offset::new(spot.cell.row * frame.stride as isize + spot.cell.column);
            let tests = if spot.may_be_off() { &mut stencil.open } else { &mut stencil.solid };
            tests.push(Test { offset, class: class(spot.fits) });
            if let Some(new) = spot.writes {
                stencil.writes.push(Write { offset, layer: class(Symbols::only(new)) });
            }
        }
        if spots.iter().all(|spot| spot.writes.is_none() || !spot.fits.contains(Symbol::WALL)) {
            stencil.stamp = Stamp::new(&stencil.writes);
        }
        stencil
    }

    /// The cells at which the first spot may lie. A cell that is not `firm` may be a wall.
    #[inline(always)]
    pub fn fits(&self, layers: &Layers<B, N>, firm: B) -> B {
        let mut places = !B::zero();
        for test in &self.solid {
            places = places & test.offset.back(layers.holding(&test.class));
        }
        for test in &self.open {
            places = places & !test.offset.back(firm & !layers.holding(&test.class));
        }
        places
    }

    /// The board after the move whose first spot is the one cell `at`.
    #[inline(always)]
    pub fn apply(&self, mut board: Layers<B, N>, at: B, on_board: B) -> Layers<B, N> {
        if let Some(stamp) = &self.stamp {
            let place = at.trailing_zeros() as usize - stamp.lead;
            let kept = !(stamp.cells << place);
            return board.combine(&stamp.layers, |layer, new| layer & kept | new << place);
        }
        for write in &self.writes {
            let cell = write.offset.forth(at) & on_board;
            board = board.combine(&write.layer, |layer, new| layer & !cell | new & cell);
        }
        board
    }
}

/// The spots of a rule that can lie on a board of this size, or `None` if the rule can never fit.
pub(super) fn within(rule: &Rule, [rows, columns]: [usize; 2]) -> Option<Vec<Spot>> {
    let is_near = |spot: &&Spot| {
        spot.cell.row.unsigned_abs() < rows && spot.cell.column.unsigned_abs() < columns
    };
    let may_fit = rule.spots.iter().all(|spot| spot.may_be_off() || is_near(&spot));
    may_fit.then(|| rule.spots.iter().filter(is_near).copied().collect())
}

/// The unused bits that must follow each row, so that no pattern reads round into the next.
///
/// A pattern fails as soon as a solid spot falls among them. So they must span each gap between the
/// columns of the solid spots, and the reach of the other spots beyond those.
pub(super) fn margin(spots: &[Spot]) -> usize {
    let column = |spot: &Spot| spot.cell.column;
    let mut solid: Vec<_> = spots.iter().filter(|spot| !spot.may_be_off()).map(column).collect();
    solid.extend(spots.iter().map(column).min());
    solid.extend(spots.iter().map(column).max());
    solid.sort_unstable();
    solid.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap_or(0)
}

impl Patterns {
    /// The place among the layers of a symbol that is live.
    pub(super) fn layer_of(&self, symbol: Symbol) -> Option<usize> {
        self.live.iter().position(|other| other == symbol)
    }
}

pub(super) fn cell_at(place: usize, frame: Frame) -> Cell {
    Cell::new((place / frame.stride) as isize, (place % frame.stride) as isize)
}

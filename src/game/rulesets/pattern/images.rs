//! The least image of a region under the symmetries of its rules, so that a search meets each only once.

use std::hint::select_unpredictable;

use super::Patterns;
use super::stencil::Layers;
use crate::game::data::Motion;
use crate::game::rulesets::bits::{Bits, Bounds, Frame};

/// What a symmetry does once it has moved the board.
#[derive(Clone, Copy, PartialEq)]
struct Recolouring<const N: usize> {
    /// The layer from which each layer comes.
    sources: [u8; N],
    negates: bool,
}

/// The recolourings that go with each flip of the rows and of the columns.
type ByFlips<const N: usize> = [[Vec<Recolouring<N>>; 2]; 2];

pub(super) struct Images<const N: usize> {
    frame: Frame,
    upright: ByFlips<N>,
    transposed: ByFlips<N>,
    may_transpose: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Image<B, const N: usize> {
    pub board: Layers<B, N>,
    pub is_negated: bool,
}

impl<const N: usize> Images<N> {
    pub fn new(patterns: &Patterns, frame: Frame, may_negate: bool) -> Self {
        let mut images = Images {
            frame,
            upright: ByFlips::default(),
            transposed: ByFlips::default(),
            may_transpose: false,
        };
        for symmetry in
            patterns.symmetries().iter().filter(|symmetry| may_negate || !symmetry.swaps_players)
        {
            let mut sources = std::array::from_fn(|layer| layer as u8);
            for (source, symbol) in sources.iter_mut().zip(patterns.live.iter()) {
                *source =
                    patterns.layer_of(symmetry.rename(symbol)).map_or(*source, |layer| layer as u8);
            }
            let recolouring = Recolouring { sources, negates: symmetry.swaps_players };
            let Motion { transposes, flips_rows, flips_columns } = symmetry.motion;
            // One row is the same upside down, so its mirror image is found as its half turn.
            let flips_rows = if frame.height == 1 { flips_columns } else { flips_rows };
            let by_flips = if transposes { &mut images.transposed } else { &mut images.upright };
            let known = &mut by_flips[usize::from(flips_rows)][usize::from(flips_columns)];
            if !known.contains(&recolouring) {
                known.push(recolouring);
            }
            images.may_transpose |= transposes && frame.height > 1;
        }
        images
    }

    /// Of a board that is not all walls. An image that is wider than it is tall comes before any other.
    #[inline(always)]
    pub fn least<B: Bits>(&self, board: Layers<B, N>) -> Image<B, N> {
        if self.frame.height == 1 {
            return self.least_of_row(board);
        }
        let size = self.frame.bounds(board.cells());
        let board = board.map(|layer| layer >> size.corner);
        let mut least = Image { board: Layers([!B::zero(); N]), is_negated: false };
        let transposes =
            self.may_transpose && size.height >= size.width && self.frame.holds(size.transposed());
        if transposes {
            let turned = board.map(|layer| self.frame.transposed(layer, size));
            self.try_flips(turned, size.transposed(), &self.transposed, &mut least);
        }
        if !transposes || size.height == size.width {
            self.try_flips(board, size, &self.upright, &mut least);
        }
        least
    }

    #[inline(always)]
    fn least_of_row<B: Bits>(&self, board: Layers<B, N>) -> Image<B, N> {
        let cells = board.cells();
        let cornered = board.map(|layer| layer >> cells.trailing_zeros() as usize);
        let [[plain, _], [_, mirrored]] = &self.upright;
        let mut least = Image { board: cornered, is_negated: false };
        if plain.len() > 1 {
            try_recolourings(cornered, plain, &mut least);
        }
        if !mirrored.is_empty() {
            try_recolourings(
                board.map(|layer| layer.reverse_bits() >> cells.leading_zeros() as usize),
                mirrored,
                &mut least,
            );
        }
        least
    }

    #[inline(always)]
    fn try_flips<B: Bits>(
        &self,
        board: Layers<B, N>,
        size: Bounds,
        [[plain, mirrored], [upside_down, half_turned]]: &ByFlips<N>,
        least: &mut Image<B, N>,
    ) {
        let half_turn = |board: Layers<B, N>| board.map(|layer| self.frame.half_turn(layer, size));
        try_recolourings(board, plain, least);
        if !half_turned.is_empty() {
            try_recolourings(half_turn(board), half_turned, least);
        }
        if !upside_down.is_empty() || !mirrored.is_empty() {
            let flipped = board.map(|layer| self.frame.upside_down(layer, size));
            try_recolourings(flipped, upside_down, least);
            try_recolourings(half_turn(flipped), mirrored, least);
        }
    }
}

#[inline(always)]
fn try_recolourings<B: Bits, const N: usize>(
    moved: Layers<B, N>,
    recolourings: &[Recolouring<N>],
    least: &mut Image<B, N>,
) {
    for recolouring in recolourings {
        let board = Layers(recolouring.sources.map(|source| moved.layer(source)));
        let is_less = board.is_less_than(&least.board);
        least.board =
            least.board.combine(&board, |old, new| select_unpredictable(is_less, new, old));
        least.is_negated = select_unpredictable(is_less, recolouring.negates, least.is_negated);
    }
}

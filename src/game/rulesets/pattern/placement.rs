//! Placement games: each move fills some empty cells, and no move ever makes another possible.
//!
//! Col and Snort are such games, though a move there also looks at the cells around it. The opponent will never have
//! a move that is not there now. So a move that none of those can spoil is *safe*: it can be put off for as long as one likes.

use super::rule::Spot;
use super::stencil::{Layers, Stencil, Test};
use super::symbols::Symbols;
use crate::game::rulesets::Lead;
use crate::game::rulesets::bits::Bits;

/// Whether the rules are those of a placement game. Any one symbol may serve as the empty cell.
pub(super) fn is_placement(sides: &[Vec<Vec<Spot>>; 2]) -> bool {
    let spots = || sides.iter().flatten().flatten();
    let written: Symbols = spots().filter_map(|spot| spot.writes).collect();
    let Some(empty) = spots().find(|spot| spot.writes.is_some()).map(|spot| spot.fits) else {
        return false;
    };
    let never_opens = |spot: &Spot| match spot.writes {
        Some(_) => spot.fits == empty && !spot.may_be_off(),
        None => empty.is_within(spot.fits) || !spot.fits.meets(written),
    };
    let fills = |spots: &Vec<Spot>| spots.iter().any(|spot| spot.writes.is_some());
    empty.iter().count() == 1
        && !written.meets(empty)
        && sides.iter().flatten().all(fills)
        && spots().all(never_opens)
}

/// The cells that a player's moves could fill, by what they would leave there.
struct Threats<B, const N: usize> {
    live: Layers<B, N>,
    walls: B,
}

impl<B: Bits, const N: usize> Threats<B, N> {
    fn of(stencils: &[Stencil<B, N>], board: &Layers<B, N>) -> Self {
        let mut threats = Threats { live: Layers::walls(), walls: B::zero() };
        for stencil in stencils {
            let places = stencil.fits(board, board.cells());
            for write in &stencil.writes {
                let cells = write.offset.forth(places);
                threats.live = threats.live.combine(&write.layer, |old, new| old | new & cells);
                threats.walls = threats.walls | cells & !write.layer.cells();
            }
        }
        threats
    }

    /// The places at which they could make a test of the stencil fail.
    fn spoilt(&self, stencil: &Stencil<B, N>) -> B {
        let by_symbols = |test: &Test<B, N>| self.live.holding(&test.class.map(|class| !class));
        let solid =
            stencil.solid.iter().map(|test| test.offset.back(by_symbols(test) | self.walls));
        let open = stencil.open.iter().map(|test| test.offset.back(by_symbols(test)));
        solid.chain(open).fold(B::zero(), |all, places| all | places)
    }
}

/// The player can make a run of safe moves. The opponent has no more moves than fill the cells that are threatened.
pub(super) fn lead<B: Bits, const N: usize>(
    ours: &[Stencil<B, N>],
    theirs: &[Stencil<B, N>],
    mut board: Layers<B, N>,
) -> Lead {
    let threats = Threats::of(theirs, &board);
    let smallest_piece = theirs.iter().map(|stencil| stencil.writes.len()).min().unwrap_or(1);
    let opposing = (threats.live.cells() | threats.walls).count_ones() as usize / smallest_piece;
    let mut safe = 0;
    for stencil in ours {
        let unspoilt = !threats.spoilt(stencil);
        while let Some(place) = (stencil.fits(&board, board.cells()) & unspoilt).members().next() {
            board = stencil.apply(board, place, board.cells());
            safe += 1;
        }
    }
    let second = safe - opposing as i32;
    Lead { first: second - 1, second }
}

//! Boards that the second player wins by answering each move with its image.
//!
//! Take a symmetry that exchanges the players, is its own inverse, and leaves the board as it is. Suppose that no move
//! writes a cell that its image writes, or stops its image from fitting. Then every move can be answered by its image,
//! which makes the board symmetric again. So the second player always has a move, and if play ends the board is 0.
//! This is the strategy of Tweedledum and Tweedledee (Berlekamp, Conway and Guy, *Winning Ways*, chapter 1).
//! In an impartial game the players have the same moves, so any symmetry may be said to exchange them.

use rustc_hash::FxHashMap;

use super::Patterns;
use super::rule::Spot;
use super::symbols::{Symbol, Symbols};
use super::symmetry::Symmetry;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::data::{Cell, Grid};

impl Patterns {
    /// True only if the second player wins in normal play, given that play ends.
    pub fn is_mirrored(&self, grid: &Grid, budget: &Budget) -> Result<bool> {
        let board = self.alphabet.read(grid)?;
        for symmetry in self.symmetries() {
            if (symmetry.swaps_players || self.is_impartial())
                && symmetry.motion.is_own_inverse()
                && symmetry.fixes(&board)
                && self.can_always_answer(&board, symmetry, budget)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each of Right's moves is the image of one of Left's, so it is enough to try hers.
    fn can_always_answer(
        &self,
        board: &Grid<Symbol>,
        symmetry: &Symmetry,
        budget: &Budget,
    ) -> Result<bool> {
        let spots = self.rules.iter().flatten().flat_map(|rule| &rule.spots);
        let overwritten = spots.filter(|spot| spot.writes.is_some());
        let changeable: Symbols = overwritten.flat_map(|spot| spot.fits.iter()).collect();
        let [left_rules, _] = &self.rules;
        for rule in left_rules {
            let spots = rule.spots.iter().map(|spot| (spot.cell, spot)).collect();
            for (at, _) in board.iter() {
                budget.spend(rule.spots.len())?;
                let may_ever_fit = |spot: &Spot| match board.get(at.plus(spot.cell)) {
                    Some(&symbol) => spot.fits.contains(symbol) || changeable.contains(symbol),
                    None => spot.may_be_off(),
                };
                if rule.spots.iter().all(may_ever_fit) && hinders_image(&spots, at, board, symmetry)
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// Whether the move with its first spot on this cell may get in the way of its own image.
fn hinders_image(
    spots: &FxHashMap<Cell, &Spot>,
    at: Cell,
    board: &Grid<Symbol>,
    symmetry: &Symmetry,
) -> bool {
    spots.values().any(|spot| {
        let Some(written) = spot.writes else { return false };
        // The image of the move reads this cell just when the move itself reads the image of the cell.
        let across = board.moved_cell(at.plus(spot.cell), symmetry.motion);
        let Some(read) = spots.get(&across.minus(at)) else { return false };
        read.writes.is_some() || !read.fits.contains(symmetry.rename(written))
    })
}

//! Clobber in which either player may move any stone.

use super::grid::Grid;
use super::{Position, Ruleset, Visit};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::Player;

const CELLS: &str = "xo.";

/// A stone captures an adjacent stone of the other colour, and takes its place.
pub(crate) struct ImpartialClobber;

fn opposite(cell: u8) -> u8 {
    match cell {
        b'x' => b'o',
        b'o' => b'x',
        blank => blank,
    }
}

impl Ruleset for ImpartialClobber {
    fn admit(&self, position: Position) -> Result<Position> {
        Ok(Grid::parse(&position, CELLS)?.to_position())
    }

    fn moves(
        &self,
        position: &Position,
        _: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let board = Grid::parse(position, CELLS)?;
        for (from, &stone) in board.cells.iter().enumerate().filter(|cell| *cell.1 != b'.') {
            for to in board.neighbours(from).filter(|&to| board.cells[to] == opposite(stone)) {
                budget.spend(board.cells.len() / 8)?;
                let mut after = board.clone();
                (after.cells[from], after.cells[to]) = (b'.', stone);
                visit(&[after.to_position()])?;
            }
        }
        Ok(())
    }

    fn components(&self, position: &Position) -> Option<Vec<Position>> {
        let regions = Grid::parse(position, CELLS).ok()?.regions(b'.');
        let live = regions
            .into_iter()
            .filter(|region| region.cells.contains(&b'x') && region.cells.contains(&b'o'));
        live.map(|region| {
            let mut swapped = region.clone();
            swapped.cells.iter_mut().for_each(|cell| *cell = opposite(*cell));
            Some(region.symmetries().chain(swapped.symmetries()).max()?.to_position())
        })
        .collect()
    }
}

//! Clobber and its variants.

use super::grid::Grid;
use super::{Position, Ruleset, Visit};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::{Player, Universe};

const CELLS: &str = "xo.";

/// A stone captures an adjacent stone of the other colour, and takes its place.
pub(crate) struct Clobber {
    /// Either player may move any stone. Otherwise Left moves `x` and Right `o`.
    pub impartial: bool,
    /// The board is one row, and play is in the leftmost group that has both colours.
    pub leftmost: bool,
}

fn opposite(cell: u8) -> u8 {
    match cell {
        b'x' => b'o',
        b'o' => b'x',
        blank => blank,
    }
}

fn is_live(cells: &[u8]) -> bool {
    cells.contains(&b'x') && cells.contains(&b'o')
}

impl Ruleset for Clobber {
    fn is_impartial(&self) -> bool {
        self.impartial
    }

    fn is_sequential(&self) -> bool {
        self.leftmost
    }

    fn universe(&self) -> Universe {
        Universe::Dicot
    }

    fn admit(&self, position: Position) -> Result<Position> {
        let board = Grid::parse(&position, CELLS)?;
        if self.leftmost && board.height() > 1 {
            return Err(Error::invalid("Only a board of one row has a leftmost component."));
        }
        Ok(board.to_position())
    }

    fn moves(
        &self,
        position: &Position,
        player: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let board = Grid::parse(position, CELLS)?;
        let mut open = 0..board.cells.len();
        if self.leftmost {
            let mut groups = board.cells.split(|&cell| cell == b'.');
            let group = groups.find(|group| {
                open.start += if is_live(group) { 0 } else { group.len() + 1 };
                is_live(group)
            });
            open.end = open.start + group.map_or(0, <[u8]>::len);
        }
        let is_ours = |stone| stone != b'.' && (self.impartial || stone == b"xo"[player as usize]);
        for (from, stone) in
            open.map(|from| (from, board.cells[from])).filter(|cell| is_ours(cell.1))
        {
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
        let key = |region: Grid| {
            if self.leftmost {
                return Some(region.to_position());
            }
            let mut swapped = region.clone();
            if self.impartial {
                swapped.cells.iter_mut().for_each(|cell| *cell = opposite(*cell));
            }
            Some(region.symmetries().chain(swapped.symmetries()).max()?.to_position())
        };
        regions.into_iter().filter(|region| is_live(&region.cells)).map(key).collect()
    }
}

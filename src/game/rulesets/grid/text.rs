//! Rectangular boards, as they are written.

use crate::error::{Error, Result};
use crate::game::rulesets::bits::MAX_BITS;
use crate::game::rulesets::{Position, Sketch};

/// A cell is a set of these.
pub const OPEN: u8 = 1;
pub const PIECE: [u8; 2] = [2, 4];

/// Each kind of cell, and the letters that stand for it in either case. The first is printed.
pub type Alphabet = &'static [(u8, &'static str)];

#[derive(Clone)]
pub struct Grid {
    pub width: usize,
    pub cells: Vec<u8>,
}

impl Grid {
    /// Reads rows separated by bars or newlines. Two numbers are the rows and columns of an open board.
    pub fn parse(position: &Position, alphabet: Alphabet) -> Result<Grid> {
        let text = match (position, position.as_pair()) {
            (Position::Text(text), _) => text,
            (Position::Grid(grid), _) => return Grid::parse(&Position::board(grid), alphabet),
            (_, Some([height, width])) if alphabet.iter().any(|kind| kind.0 == OPEN) => {
                return Grid::check_size(width, height)
                    .map(|()| Grid { width, cells: vec![OPEN; width * height] });
            }
            _ => {
                return Err(Error::invalid(format!(
                    "A board is a string, and {position} is not one."
                )));
            }
        };
        let mut grid = Grid { width: 0, cells: Vec::new() };
        let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        for (number, row) in (1..).zip(lines.flat_map(|line| line.split('|')).map(str::trim)) {
            for c in row.chars() {
                let is_it = |kind: &&(u8, &str)| {
                    kind.1.chars().any(|letter| letter.eq_ignore_ascii_case(&c))
                };
                let Some(kind) = alphabet.iter().find(is_it) else {
                    let allowed: Vec<_> =
                        alphabet.iter().map(|kind| format!("`{}`", &kind.1[..1])).collect();
                    return Err(Error::invalid(format!("Row {number} of the board holds {c:?}."))
                        .with_hint(format!(
                            "A cell is one of {}, and `|` ends a row.",
                            allowed.join(", ")
                        )));
                };
                grid.cells.push(kind.0);
            }
            let length = row.chars().count();
            if number == 1 {
                grid.width = length;
            } else if length != grid.width {
                return Err(Error::invalid(format!(
                    "Row {number} of the board has length {length}, but row 1 has length {}.",
                    grid.width
                )));
            }
        }
        Grid::check_size(grid.width, grid.height()).map(|()| grid)
    }

    fn check_size(width: usize, height: usize) -> Result<()> {
        if width.saturating_add(1).saturating_mul(height.saturating_add(1)) < MAX_BITS {
            return Ok(());
        }
        Err(Error::too_large(format!(
            "A board of {height} by {width} is too large: 30 by 30, or one row of 510, is the most."
        )))
    }

    pub fn write(&self, alphabet: Alphabet) -> Position {
        let letter = |&cell: &u8| {
            alphabet.iter().find(|kind| kind.0 == cell).map_or("", |kind| &kind.1[..1])
        };
        let rows: Vec<String> = self
            .cells
            .chunks(self.width.max(1))
            .map(|row| row.iter().map(letter).collect())
            .collect();
        Position::Text(rows.join("|").into())
    }

    /// Unless the board `has_blocks`, a cell that is out of play is merely empty.
    pub fn sketch(&self, has_blocks: bool) -> Sketch {
        Sketch::Board(
            self.width,
            self.cells
                .iter()
                .map(|&cell| {
                    (cell != 0 || !has_blocks).then(|| PIECE.map(|piece| cell & piece != 0))
                })
                .collect(),
        )
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width.max(1)
    }
}

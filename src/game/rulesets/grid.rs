//! Rectangular boards, written row by row.

use super::Position;
use crate::error::{Error, Result};

/// A board of ASCII cells.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Grid {
    width: usize,
    pub cells: Vec<u8>,
}

impl Grid {
    /// Reads rows separated by bars or newlines, whose cells are letters of `alphabet` in either case.
    pub fn parse(position: &Position, alphabet: &str) -> Result<Grid> {
        let Position::Text(text) = position else {
            return Err(Error::invalid(format!("A board is a string, and {position} is not one.")));
        };
        let mut grid = Grid { width: 0, cells: Vec::new() };
        let rows = text.lines().map(str::trim).filter(|line| !line.is_empty());
        for (number, row) in (1..).zip(rows.flat_map(|line| line.split('|')).map(str::trim)) {
            for c in row.chars() {
                let Some(cell) = alphabet.chars().find(|cell| cell.eq_ignore_ascii_case(&c)) else {
                    let allowed: Vec<_> =
                        alphabet.chars().map(|cell| format!("`{cell}`")).collect();
                    return Err(Error::invalid(format!("Row {number} of the board holds {c:?}."))
                        .with_hint(format!(
                            "A cell is one of {}, and `|` ends a row.",
                            allowed.join(", ")
                        )));
                };
                grid.cells.push(cell as u8);
            }
            if number == 1 {
                grid.width = row.len();
            } else if row.len() != grid.width {
                let (found, wanted) = (row.len(), grid.width);
                return Err(Error::invalid(format!(
                    "Row {number} of the board has length {found}, but row 1 has length {wanted}."
                )));
            }
        }
        Ok(grid)
    }

    pub fn to_position(&self) -> Position {
        let rows: Vec<_> =
            self.cells.chunks(self.width.max(1)).map(String::from_utf8_lossy).collect();
        Position::Text(rows.join("|").into())
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width.max(1)
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let column = cell % self.width;
        let beside =
            [(column > 0).then(|| cell - 1), (column + 1 < self.width).then_some(cell + 1)];
        let below = Some(cell + self.width).filter(|&below| below < self.cells.len());
        beside.into_iter().chain([cell.checked_sub(self.width), below]).flatten()
    }

    /// The connected groups of cells other than `blank`, each on the smallest board that holds it.
    pub fn regions(&self, blank: u8) -> Vec<Grid> {
        let mut seen: Vec<bool> = self.cells.iter().map(|&cell| cell == blank).collect();
        let mut regions = Vec::new();
        for start in 0..self.cells.len() {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            let (mut members, mut next) = (vec![start], 0);
            while let Some(&cell) = members.get(next) {
                members.extend(
                    self.neighbours(cell)
                        .filter(|&other| !std::mem::replace(&mut seen[other], true)),
                );
                next += 1;
            }
            let extent = |of: &dyn Fn(usize) -> usize| {
                members.iter().fold((usize::MAX, 0), |(low, high), &cell| {
                    (low.min(of(cell)), high.max(of(cell)))
                })
            };
            let ((top, bottom), (left, right)) =
                (extent(&|cell| cell / self.width), extent(&|cell| cell % self.width));
            let width = right - left + 1;
            let mut cells = vec![blank; width * (bottom - top + 1)];
            for cell in members {
                cells[(cell / self.width - top) * width + cell % self.width - left] =
                    self.cells[cell];
            }
            regions.push(Grid { width, cells });
        }
        regions
    }

    /// The board under each of the eight symmetries of a square.
    pub fn symmetries(&self) -> impl Iterator<Item = Grid> {
        let (width, height) = (self.width, self.height());
        (0..8).map(move |symmetry| {
            let transposed = symmetry & 4 != 0;
            let new_width = if transposed { height } else { width };
            let cell = |index: usize| {
                let (a, b) = (index / new_width, index % new_width);
                let (row, column) = if transposed { (b, a) } else { (a, b) };
                let row = if symmetry & 1 != 0 { height - 1 - row } else { row };
                let column = if symmetry & 2 != 0 { width - 1 - column } else { column };
                self.cells[row * width + column]
            };
            Grid { width: new_width, cells: (0..self.cells.len()).map(cell).collect() }
        })
    }
}

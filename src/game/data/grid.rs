//! Rectangles of symbols, such as `x.|.o`. Rows and columns count from 0, at the top left.

use std::fmt;

use crate::error::{Error, Result};
use crate::game::rulesets::Position;

/// A blocked cell. Whatever lies off the grid reads as one.
pub(crate) const WALL: char = '#';
const MAX_CELLS: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Grid<T = char> {
    rows: usize,
    columns: usize,
    /// Row after row.
    cells: Vec<T>,
}

/// A place, which may be off the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub row: isize,
    pub column: isize,
}

impl Cell {
    pub const fn new(row: isize, column: isize) -> Cell {
        Cell { row, column }
    }

    pub fn plus(self, step: Cell) -> Cell {
        Cell::new(self.row.saturating_add(step.row), self.column.saturating_add(step.column))
    }

    pub fn minus(self, other: Cell) -> Cell {
        Cell::new(self.row - other.row, self.column - other.column)
    }
}

/// One of the eight symmetries of a square. The flips come after the transposition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Motion {
    pub transposes: bool,
    pub flips_rows: bool,
    pub flips_columns: bool,
}

impl Motion {
    pub const IDENTITY: Motion = Motion::new(false, false, false);
    pub const TRANSPOSE: Motion = Motion::new(true, false, false);
    pub const ALL: [Motion; 8] = [
        Motion::IDENTITY,
        Motion::new(false, false, true),
        Motion::new(false, true, false),
        Motion::new(false, true, true),
        Motion::TRANSPOSE,
        Motion::new(true, false, true),
        Motion::new(true, true, false),
        Motion::new(true, true, true),
    ];

    const fn new(transposes: bool, flips_rows: bool, flips_columns: bool) -> Motion {
        Motion { transposes, flips_rows, flips_columns }
    }

    pub fn name(self) -> &'static str {
        match (self.transposes, self.flips_rows, self.flips_columns) {
            (false, false, false) => "identity",
            (false, false, true) => "left-right mirror",
            (false, true, false) => "up-down mirror",
            (false, true, true) => "half turn",
            (true, false, false) => "transpose",
            (true, false, true) => "clockwise turn",
            (true, true, false) => "anticlockwise turn",
            (true, true, true) => "other diagonal",
        }
    }

    /// Only the two quarter turns are not.
    pub fn is_own_inverse(self) -> bool {
        !self.transposes || self.flips_rows == self.flips_columns
    }

    /// Where a step goes.
    pub fn of(self, step: Cell) -> Cell {
        let step = if self.transposes { Cell::new(step.column, step.row) } else { step };
        Cell {
            row: if self.flips_rows { -step.row } else { step.row },
            column: if self.flips_columns { -step.column } else { step.column },
        }
    }
}

impl<T: Clone> Grid<T> {
    pub fn filled(rows: usize, columns: usize, symbol: T) -> Result<Grid<T>> {
        let count = rows.saturating_mul(columns);
        if count > MAX_CELLS {
            return Err(Error::too_large(format!("A grid may have at most {MAX_CELLS} cells.")));
        }
        if count == 0 {
            return Ok(Grid { rows: 0, columns: 0, cells: Vec::new() });
        }
        Ok(Grid { rows, columns, cells: vec![symbol; count] })
    }

    /// `what` names the whole, for the error if its rows differ in length.
    pub fn from_rows(rows: Vec<Vec<T>>, what: &str) -> Result<Grid<T>> {
        let columns = rows.first().map_or(0, Vec::len);
        if let Some(place) = rows.iter().position(|row| row.len() != columns) {
            return Err(Error::invalid(format!(
                "Row {} of {what} has length {}, but row 1 has length {columns}.",
                place + 1,
                rows[place].len()
            )));
        }
        Grid::filled(rows.len(), columns, ())?;
        let cells = rows.concat();
        Ok(Grid { rows: cells.len() / columns.max(1), columns, cells })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn symbols(&self) -> &[T] {
        &self.cells
    }

    /// Each cell with what it holds, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        let rows = self.cells.chunks(self.columns.max(1)).zip(0..);
        rows.flat_map(|(symbols, row)| (0..).map(move |column| Cell { row, column }).zip(symbols))
    }

    #[inline]
    fn place(&self, cell: Cell) -> Option<usize> {
        let row = usize::try_from(cell.row).ok().filter(|&row| row < self.rows)?;
        let column = usize::try_from(cell.column).ok().filter(|&column| column < self.columns)?;
        Some(row * self.columns + column)
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.place(cell).map(|place| &self.cells[place])
    }

    /// A cell that is off the grid is never written.
    pub fn set(&mut self, cell: Cell, symbol: T) {
        if let Some(place) = self.place(cell) {
            self.cells[place] = symbol;
        }
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(change).collect();
        Grid { rows: self.rows, columns: self.columns, cells }
    }

    pub fn moved(&self, motion: Motion) -> Grid<T> {
        let mut image = self.clone();
        if motion.transposes {
            std::mem::swap(&mut image.rows, &mut image.columns);
        }
        for (cell, symbol) in self.iter() {
            image.set(self.moved_cell(cell, motion), symbol.clone());
        }
        image
    }

    /// Where a cell goes when the grid is [moved](Self::moved).
    #[inline]
    pub fn moved_cell(&self, cell: Cell, motion: Motion) -> Cell {
        let far = motion.of(Cell::new(self.rows as isize - 1, self.columns as isize - 1));
        let corner = Cell {
            row: if motion.flips_rows { -far.row } else { 0 },
            column: if motion.flips_columns { -far.column } else { 0 },
        };
        corner.plus(motion.of(cell))
    }
}

impl Grid {
    /// Reads rows that end in bars or newlines.
    pub fn parse(text: &str) -> Result<Grid> {
        let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let rows = lines.flat_map(|line| line.split('|')).map(|row| row.trim().chars().collect());
        let grid = Grid::from_rows(rows.collect(), "the board")?;
        for &symbol in &grid.cells {
            Grid::require_symbol(symbol)?;
        }
        Ok(grid)
    }

    /// A board is a grid, its text, or the rows and columns of an empty one.
    pub fn of_position(position: &Position) -> Result<Grid> {
        match position {
            Position::Text(text) => Grid::parse(text),
            Position::Grid(grid) => Ok(Grid::clone(grid)),
            _ if let Some([rows, columns]) = position.as_pair() => Grid::filled(rows, columns, '.'),
            _ => Err(Error::invalid(format!("{position} is not a board."))
                .with_hint("Give a string such as \"x.|.o\", a `grid`, or the rows and columns of an empty board.")),
        }
    }

    pub fn require_symbol(symbol: char) -> Result<char> {
        if symbol == '|' || symbol.is_whitespace() || symbol.is_control() {
            return Err(Error::invalid(format!("A cell cannot hold {symbol:?}."))
                .with_hint("An empty cell is `.`, and `|` ends a row."));
        }
        Ok(symbol)
    }

    #[inline]
    pub fn read(&self, cell: Cell) -> char {
        self.get(cell).copied().unwrap_or(WALL)
    }

    /// The cells of the grid that share a side with this one, or perhaps only a corner.
    pub fn neighbours(&self, cell: Cell, has_diagonals: bool) -> impl Iterator<Item = Cell> {
        let steps = (-1..=1).flat_map(|row| (-1..=1).map(move |column| Cell { row, column }));
        let is_step = move |step: &Cell| match step.row.abs() + step.column.abs() {
            1 => true,
            2 => has_diagonals,
            _ => false,
        };
        steps.filter(is_step).map(move |step| cell.plus(step)).filter(|&to| self.get(to).is_some())
    }

    /// The connected sets of the cells whose symbols pass a test, each in reading order.
    pub fn regions(&self, belongs: impl Fn(char) -> bool, has_diagonals: bool) -> Vec<Vec<Cell>> {
        let mut unseen = self.map(|&symbol| belongs(symbol));
        let mut regions = Vec::new();
        for (start, _) in self.iter() {
            let mut region = Vec::new();
            let mut pending = Vec::new();
            let mut next = Some(start);
            while let Some(cell) = next {
                if unseen.get(cell) == Some(&true) {
                    unseen.set(cell, false);
                    region.push(cell);
                    pending.extend(self.neighbours(cell, has_diagonals));
                }
                next = pending.pop();
            }
            if !region.is_empty() {
                region.sort_unstable();
                regions.push(region);
            }
        }
        regions
    }

    /// The least rectangle that holds these cells, with `filler` in the place of all others.
    pub fn cut(&self, cells: &[Cell], filler: char) -> Grid {
        let rows = || cells.iter().map(|cell| cell.row);
        let columns = || cells.iter().map(|cell| cell.column);
        let corner = Cell::new(rows().min().unwrap_or(0), columns().min().unwrap_or(0));
        let height = rows().max().map_or(0, |last| last - corner.row + 1) as usize;
        let width = columns().max().map_or(0, |last| last - corner.column + 1) as usize;
        let mut part = Grid { rows: height, columns: width, cells: vec![filler; height * width] };
        for &cell in cells {
            part.set(cell.minus(corner), self.read(cell));
        }
        part
    }

    /// One spelling for all the rotations and reflections of the grid.
    pub fn least_image(&self) -> Grid {
        Motion::ALL[1..].iter().map(|&motion| self.moved(motion)).fold(self.clone(), Grid::min)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.cells.len() + self.rows);
        for row in self.cells.chunks(self.columns.max(1)) {
            if !text.is_empty() {
                text.push('|');
            }
            text.extend(row);
        }
        f.write_str(&text)
    }
}

//! The symbols that the boards of one ruleset may hold.

use crate::error::{Error, Result};
use crate::game::data::{Grid, WALL};

pub(super) const MAX_SYMBOLS: usize = 16;
/// Every alphabet begins with these: the wall, the empty cell, and the usual stones.
const USUAL: [char; 4] = [WALL, '.', 'x', 'o'];

/// A place in an alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Symbol(pub u8);

impl Symbol {
    pub const WALL: Symbol = Symbol(0);
    pub const EMPTY: Symbol = Symbol(1);
}

/// A set of symbols.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Symbols(pub u16);

impl Symbols {
    pub fn only(symbol: Symbol) -> Symbols {
        Symbols(1 << symbol.0)
    }

    #[inline]
    pub fn contains(self, symbol: Symbol) -> bool {
        self.0 >> symbol.0 & 1 != 0
    }

    pub fn without(self, others: Symbols) -> Symbols {
        Symbols(self.0 & !others.0)
    }

    pub fn is_within(self, others: Symbols) -> bool {
        self.0 & !others.0 == 0
    }

    pub fn meets(self, others: Symbols) -> bool {
        self.0 & others.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Symbol> {
        (0..(u16::BITS - self.0.leading_zeros()) as u8)
            .map(Symbol)
            .filter(move |&symbol| self.contains(symbol))
    }
}

impl FromIterator<Symbol> for Symbols {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Symbols {
        Symbols(symbols.into_iter().fold(0, |set, symbol| set | 1 << symbol.0))
    }
}

#[derive(Clone)]
pub(super) struct Alphabet(Vec<char>);

impl Alphabet {
    pub fn new(letters: impl Iterator<Item = char>) -> Result<Alphabet> {
        let mut all = USUAL.to_vec();
        for letter in letters {
            if !all.contains(&letter) {
                all.push(Grid::require_symbol(letter)?);
            }
            if all.len() > MAX_SYMBOLS {
                let most = MAX_SYMBOLS - USUAL.len();
                let message = format!(
                    "Patterns may use at most {most} symbols beside `#`, `.`, `x` and `o`."
                );
                return Err(Error::too_large(message)
                    .with_hint("For more, give `ruleset` functions that work on a `grid`."));
            }
        }
        Ok(Alphabet(all))
    }

    pub fn all(&self) -> Symbols {
        (0..self.0.len() as u8).map(Symbol).collect()
    }

    pub fn find(&self, letter: char) -> Option<Symbol> {
        self.0.iter().position(|&other| other == letter).map(|place| Symbol(place as u8))
    }

    pub fn set(&self, letters: &[char]) -> Symbols {
        letters.iter().filter_map(|&letter| self.find(letter)).collect()
    }

    pub fn letter(&self, symbol: Symbol) -> char {
        self.0[usize::from(symbol.0)]
    }

    pub fn read(&self, grid: &Grid) -> Result<Grid<Symbol>> {
        if let Some((cell, letter)) = grid.iter().find(|(_, letter)| !self.0.contains(letter)) {
            let known: Vec<_> = self.0.iter().map(|letter| format!("`{letter}`")).collect();
            let row = cell.row + 1;
            return Err(Error::invalid(format!(
                "Row {row} of the board holds {letter:?}, which no rule knows."
            ))
            .with_hint(format!("A cell is one of {}, and `|` ends a row.", known.join(", "))));
        }
        Ok(grid.map(|&letter| self.find(letter).unwrap_or(Symbol::WALL)))
    }

    pub fn write(&self, board: &Grid<Symbol>) -> Grid {
        board.map(|&symbol| self.letter(symbol))
    }
}

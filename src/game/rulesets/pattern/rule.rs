//! One pattern, such as `xo -> .x`: how it is written, and what it does to a board.

use std::iter::Peekable;
use std::str::Chars;

use super::symbols::{Alphabet, Symbol, Symbols};
use crate::error::{Error, Result};
use crate::game::data::{Cell, Grid, Motion, WALL};

/// A cell of a pattern, as it is written.
#[derive(Clone)]
enum Token {
    Any,
    Symbol(char),
    Class { members: Vec<char>, is_negated: bool },
}

/// The two sides of a pattern, which have one shape.
pub(crate) struct Written {
    before: Grid<Token>,
    after: Grid<Token>,
}

fn class(letters: &mut Peekable<Chars<'_>>) -> Result<Token> {
    let is_negated = letters.next_if_eq(&'^').is_some();
    let mut members = Vec::new();
    loop {
        match letters.next() {
            Some(']') if members.is_empty() => {
                return Err(Error::invalid("A class in this pattern has no symbol."));
            }
            Some(']') => return Ok(Token::Class { members, is_negated }),
            Some('?') => return Err(Error::invalid("A class holds symbols, and `?` is not one.")),
            Some('[') | None => {
                return Err(Error::invalid("A `[` in this pattern is never closed."));
            }
            Some(symbol) => members.push(Grid::require_symbol(symbol)?),
        }
    }
}

fn side(text: &str, what: &str) -> Result<Grid<Token>> {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let mut rows = Vec::new();
    for row in lines.flat_map(|line| line.split('|')) {
        let mut letters = row.trim().chars().peekable();
        let mut tokens = Vec::new();
        while let Some(letter) = letters.next() {
            tokens.push(match letter {
                '?' => Token::Any,
                '[' => class(&mut letters)?,
                ']' => return Err(Error::invalid("A `]` in this pattern closes nothing.")),
                symbol => Token::Symbol(Grid::require_symbol(symbol)?),
            });
        }
        rows.push(tokens);
    }
    Grid::from_rows(rows, what)
}

impl Written {
    pub fn parse(text: &str) -> Result<Written> {
        let text = text.replace('→', " -> ");
        // `-` and `>` may be symbols, if the arrow has a space on each side.
        let arrow = if text.contains(" -> ") { " -> " } else { "->" };
        let [before, after] = text.split(arrow).collect::<Vec<_>>()[..] else {
            return Err(Error::invalid(
                "A pattern has one arrow, between what it finds and what it leaves.",
            )
            .with_hint("Write \"xo -> .x\"."));
        };
        let before = side(before, "the side before the arrow")?;
        let after = side(after, "the side after the arrow")?;
        if before.rows() != after.rows() || before.columns() != after.columns() {
            return Err(Error::invalid(format!(
                "This pattern is {} by {} before the arrow, but {} by {} after it.",
                before.rows(),
                before.columns(),
                after.rows(),
                after.columns()
            ))
            .with_hint(
                "Both sides have one shape. After the arrow, `?` leaves a cell as it was.",
            ));
        }
        if after.symbols().iter().any(|token| matches!(token, Token::Class { .. })) {
            return Err(Error::invalid("A class cannot stand after the arrow.")
                .with_hint("Write a symbol, or `?` to leave the cell as it was."));
        }
        let written = Written { before, after };
        written.require_a_change()?;
        Ok(written)
    }

    /// A pattern that fits wholly off the board, or that never changes a cell, would be a pass for ever.
    fn require_a_change(&self) -> Result<()> {
        let mut may_change = false;
        let mut needs_the_board = false;
        for (before, after) in self.before.symbols().iter().zip(self.after.symbols()) {
            if let Token::Symbol(new) = *after {
                may_change |= !matches!(*before, Token::Symbol(old) if old == new);
                needs_the_board |= new != WALL;
            }
            needs_the_board |= match before {
                Token::Any => false,
                Token::Symbol(symbol) => *symbol != WALL,
                Token::Class { members, is_negated } => members.contains(&WALL) == *is_negated,
            };
        }
        if !may_change {
            return Err(Error::invalid("This pattern changes nothing, so play would never end."));
        }
        if !needs_the_board {
            let message = "This pattern also fits off the board, where it changes nothing, so play would never end.";
            return Err(
                Error::invalid(message).with_hint("Write `[^#]` for any cell that is not blocked.")
            );
        }
        Ok(())
    }

    /// Every symbol that it names.
    pub(super) fn letters(&self) -> impl Iterator<Item = char> {
        let tokens = self.before.symbols().iter().chain(self.after.symbols());
        let letters = tokens.flat_map(|token| match token {
            Token::Any => &[][..],
            Token::Symbol(symbol) => std::slice::from_ref(symbol),
            Token::Class { members, .. } => members,
        });
        letters.copied()
    }

    pub(super) fn to_rule(&self, alphabet: &Alphabet) -> Rule {
        let mut spots = Vec::new();
        for ((cell, before), after) in self.before.iter().zip(self.after.symbols()) {
            let fits = match before {
                Token::Any => alphabet.all(),
                Token::Symbol(symbol) => alphabet.set(&[*symbol]),
                Token::Class { members, is_negated: false } => alphabet.set(members),
                Token::Class { members, is_negated: true } => {
                    alphabet.all().without(alphabet.set(members))
                }
            };
            let writes = if let Token::Symbol(new) = *after { alphabet.find(new) } else { None };
            let writes = writes.filter(|&new| fits != Symbols::only(new));
            if fits != alphabet.all() || writes.is_some() {
                spots.push(Spot { cell, fits, writes });
            }
        }
        Rule::new(spots)
    }
}

/// A cell that a pattern reads, and perhaps writes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Spot {
    pub cell: Cell,
    pub fits: Symbols,
    pub writes: Option<Symbol>,
}

impl Spot {
    /// A cell off the board reads as a wall, and no move may change it.
    pub fn may_be_off(&self) -> bool {
        self.fits.contains(Symbol::WALL) && self.writes.is_none_or(|new| new == Symbol::WALL)
    }

    /// Whether the cell is on the board, and changes, whenever the pattern fits.
    pub fn surely_changes(&self) -> bool {
        self.writes.is_some_and(|new| !self.fits.contains(new))
    }
}

/// A pattern, in one spelling for all the ways to write it. Its first spot is at the origin.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Rule {
    pub spots: Vec<Spot>,
}

impl Rule {
    fn new(mut spots: Vec<Spot>) -> Rule {
        // The first spot is on the board and, if any spot surely changes, so does that one.
        spots.sort_unstable_by_key(|spot| (!spot.surely_changes(), spot.may_be_off(), spot.cell));
        let origin = spots.first().map_or(Cell::new(0, 0), |spot| spot.cell);
        for spot in &mut spots {
            spot.cell = spot.cell.minus(origin);
        }
        Rule { spots }
    }

    /// Its image under a motion, with `rename` applied to every symbol.
    pub fn image(&self, motion: Motion, rename: impl Fn(Symbol) -> Symbol) -> Rule {
        let image = |spot: &Spot| Spot {
            cell: motion.of(spot.cell),
            fits: spot.fits.iter().map(&rename).collect(),
            writes: spot.writes.map(&rename),
        };
        Rule::new(self.spots.iter().map(image).collect())
    }

    /// The board that it leaves with its first spot on this cell, if it fits there.
    pub fn apply(&self, board: &Grid<Symbol>, at: Cell) -> Option<Grid<Symbol>> {
        let fits = |spot: &Spot| match board.get(at.plus(spot.cell)) {
            Some(&symbol) => spot.fits.contains(symbol),
            None => spot.may_be_off(),
        };
        if !self.spots.iter().all(fits) {
            return None;
        }
        let mut after = board.clone();
        for spot in &self.spots {
            if let Some(new) = spot.writes {
                after.set(at.plus(spot.cell), new);
            }
        }
        Some(after)
    }
}

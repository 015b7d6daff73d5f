//! Reads Conway's notation for impartial games: `2#0`, `(2#1)2##`, `2[2#]`.
//!
//! A subscript may also be written as in the books, with `₂`, `_2` or `_{2#}`, and `+` may stand for `#`.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::{Game, Games};

struct Reader<'a> {
    rest: &'a str,
    games: &'a mut Games,
    budget: &'a Budget,
}

pub(crate) fn read(text: &str, games: &mut Games, budget: &Budget) -> Result<Game> {
    let text: String = text.split_whitespace().collect();
    // CGSuite writes `*[2#0]`, and Siegel `*2#0`.
    let bare = text.strip_prefix(['*', '∗']).unwrap_or(&text);
    let bare = bare.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(bare);
    let mut reader = Reader { rest: bare, games, budget };
    let game = reader.options()?;
    if reader.rest.is_empty() { Ok(game) } else { Err(reader.refusal()) }
}

impl Reader<'_> {
    fn refusal(&self) -> Error {
        let error = match self.rest.chars().next() {
            Some(sign) => {
                Error::invalid(format!("Conway's notation has no {sign:?} at this place."))
            }
            None => Error::invalid("This text in Conway's notation ends too soon."),
        };
        error.with_hint(
            "It looks like \"2#0\", \"(2#1)2##\" or \"2[2#]\". A heap above 9 is written \"{12}\".",
        )
    }

    fn eat(&mut self, signs: &[char]) -> bool {
        let Some(rest) = self.rest.strip_prefix(signs) else { return false };
        self.rest = rest;
        true
    }

    fn require(&mut self, sign: char) -> Result<()> {
        if self.eat(&[sign]) { Ok(()) } else { Err(self.refusal()) }
    }

    /// One of the ten digits that start at `zero`.
    fn digit(&mut self, zero: char) -> Option<u128> {
        let sign = self.rest.chars().next()?;
        let digit = u32::from(sign).checked_sub(zero.into()).filter(|&digit| digit < 10)?;
        self.rest = &self.rest[sign.len_utf8()..];
        Some(digit.into())
    }

    fn heap(&mut self) -> Result<Game> {
        if let Some(size) = self.digit('0') {
            return self.games.nim(size);
        }
        let long = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let long = long.or_else(|| self.rest.strip_prefix('&')?.split_once(';'));
        let Some((Ok(size), rest)) = long.map(|(digits, rest)| (digits.parse(), rest)) else {
            return Err(self.refusal());
        };
        self.rest = rest;
        self.games.nim(size)
    }

    /// Games side by side are the options of one game. A game alone is itself.
    fn options(&mut self) -> Result<Game> {
        let mut options = vec![self.game()?];
        while !self.rest.is_empty() && !self.rest.starts_with(')') {
            options.push(self.game()?);
        }
        if let [only] = options[..] {
            Ok(only)
        } else {
            self.games.with_options(&options, &options)
        }
    }

    fn game(&mut self) -> Result<Game> {
        self.budget.tick()?;
        let mut game = if self.eat(&['(']) {
            let inside = self.budget.descend(|| self.options())?;
            self.require(')')?;
            inside
        } else {
            self.heap()?
        };
        loop {
            game = if self.eat(&['[']) {
                self.subscripts(game, ']')?
            } else if self.rest.starts_with(['#', '+', '₊']) {
                self.subscript(game)?
            } else if let Some(size) = self.digit('₀') {
                let heap = self.games.nim(size)?;
                self.games.sum(&[game, heap])?
            } else if !self.eat(&['_']) {
                return Ok(game);
            } else if self.eat(&['{']) {
                self.subscripts(game, '}')?
            } else {
                self.subscript(game)?
            };
        }
    }

    fn subscripts(&mut self, mut game: Game, closing: char) -> Result<Game> {
        while !self.eat(&[closing]) {
            game = self.subscript(game)?;
        }
        Ok(game)
    }

    /// `-2` takes a heap away, as CGSuite writes it.
    fn subscript(&mut self, game: Game) -> Result<Game> {
        self.budget.tick()?;
        if self.eat(&['#', '+', '₊']) {
            return self.games.with_options(&[game], &[game]);
        }
        let is_taken = self.eat(&['-']);
        let heap = self.heap()?;
        if !is_taken {
            return self.games.sum(&[game, heap]);
        }
        let whole = self.games.conway_form(game, self.budget)?;
        let part = self.games.conway_form(heap, self.budget)?;
        let rest = self.games.misere_difference(whole, part, self.budget)?;
        rest.map(Game::from)
            .ok_or_else(|| Error::invalid("A heap is taken from a game of which it is no part."))
    }
}

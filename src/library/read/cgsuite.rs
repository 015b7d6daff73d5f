//! Short games as CGSuite prints them: `13^3`, `v4*`, `2Tiny(1)`, `^<2>`, `^[3]`, `+-{1,1*}`, `{2||1|0}`.
//!
//! Whatever stands side by side is added. CGSuite prints only canonical forms, so one is the result.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::{Atom, Dyadic, Game, Games, Player};

/// Reading a number takes time that is quadratic in its digits, and cannot be interrupted.
const MAX_DIGITS: usize = 10_000;

struct Reader<'a> {
    rest: &'a str,
    games: &'a mut Games,
    budget: &'a Budget,
}

/// The inside of braces: lists of options, and the number of bars after each but the last.
struct Slashes {
    lists: Vec<Vec<Game>>,
    bars: Vec<usize>,
}

pub(super) fn read(text: &str, games: &mut Games, budget: &Budget) -> Result<Game> {
    let mut reader = Reader { rest: text.trim(), games, budget };
    let game = reader.game()?;
    if reader.rest.is_empty() { Ok(game) } else { Err(reader.refusal()) }
}

impl Reader<'_> {
    fn refusal(&self) -> Error {
        if self.rest.is_empty() {
            return Error::invalid("It ends too soon.");
        }
        let start: String = self.rest.chars().take(12).collect();
        Error::invalid(format!(
            "CGSuite's notation for short games has no {start:?} at this place."
        ))
    }

    fn eat(&mut self, signs: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(signs) else { return false };
        self.rest = rest;
        true
    }

    /// Like `eat`, with any spaces around it.
    fn sign(&mut self, signs: &str) -> bool {
        self.rest = self.rest.trim_start();
        let is_there = self.eat(signs);
        self.rest = self.rest.trim_start();
        is_there
    }

    fn require(&mut self, signs: &str) -> Result<()> {
        self.rest = self.rest.trim_start();
        if self.eat(signs) { Ok(()) } else { Err(self.refusal()) }
    }

    /// How many of one sign come next.
    fn run(&mut self, sign: &str) -> usize {
        std::iter::from_fn(|| self.eat(sign).then_some(())).count()
    }

    fn natural(&mut self) -> Option<BigUint> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = Some(&self.rest[..self.rest.len() - rest.len()])
            .filter(|digits| digits.len() <= MAX_DIGITS)?;
        let number = digits.parse().ok()?;
        self.rest = rest;
        Some(number)
    }

    fn negative(&mut self, game: Game) -> Result<Game> {
        self.games.negative(game, self.budget)
    }

    fn simplest(&mut self, game: Game) -> Result<Game> {
        self.games.normal_form(game, self.budget).map(Game::from)
    }

    fn game(&mut self) -> Result<Game> {
        self.rest = self.rest.trim_start();
        let mut terms = Vec::from_iter(self.number()?);
        if terms.is_empty() && self.eat("-") {
            let first = self.factor()?.ok_or_else(|| self.refusal())?;
            terms.push(self.negative(first)?);
        }
        while let Some(factor) = self.budget.descend(|| self.factor())? {
            terms.push(factor);
        }
        if terms.is_empty() {
            return Err(self.refusal());
        }
        let sum = self.games.sum(&terms)?;
        self.simplest(sum)
    }

    fn number(&mut self) -> Result<Option<Game>> {
        let start = self.rest;
        let sign = if self.eat("-") { -1 } else { 1 };
        let Some(top) = self.natural() else {
            self.rest = start;
            return Ok(None);
        };
        let bottom = if self.eat("/") { self.natural() } else { Some(1u8.into()) };
        let ratio = bottom
            .filter(|bottom| !bottom.is_zero())
            .map(|bottom| BigRational::new(BigInt::from(top) * sign, bottom.into()));
        let number = ratio.as_ref().and_then(Dyadic::from_ratio);
        let number = number
            .ok_or_else(|| Error::invalid("The denominator of a number must be a power of 2."))?;
        self.games.atom(Atom::number(number)).map(Some)
    }

    fn factor(&mut self) -> Result<Option<Game>> {
        let game = if self.eat("+-") {
            self.switch()?
        } else if self.eat("Tiny") {
            self.tiny()?
        } else if self.eat("Miny") {
            let tiny = self.tiny()?;
            self.negative(tiny)?
        } else if self.eat("*") {
            let size = self.natural().map_or(Some(1), |size| size.to_u128());
            self.games.nim(size.ok_or_else(|| Error::too_large("This nim heap is too large."))?)?
        } else if self.rest.starts_with('^') {
            self.arrows("^", 1)?
        } else if self.rest.starts_with('v') {
            self.arrows("v", -1)?
        } else if self.eat("{") {
            let inside = self.slashes()?;
            if inside.bars.is_empty() {
                return Err(Error::invalid("Its braces have no bar."));
            }
            let game = self.divided(&inside.lists, &inside.bars)?[0];
            self.powers(game)?
        } else if self.rest.starts_with('(') {
            self.bracketed()?
        } else {
            return Ok(None);
        };
        Ok(Some(game))
    }

    fn bracketed(&mut self) -> Result<Game> {
        self.require("(")?;
        let game = self.game()?;
        self.require(")")?;
        Ok(game)
    }

    fn tiny(&mut self) -> Result<Game> {
        let game = self.bracketed()?;
        let negative = self.negative(game)?;
        let threat = self.games.with_options(&[Game::ZERO], &[negative])?;
        self.games.with_options(&[Game::ZERO], &[threat])
    }

    fn arrows(&mut self, sign: &str, direction: i128) -> Result<Game> {
        let arrow = self.games.atom(Atom::ups(direction))?;
        let count = match self.run(sign) {
            1 if let Some(count) = self.natural() => count,
            1 => return self.powers(arrow),
            count => count.into(),
        };
        self.games.combination([(arrow, count)])
    }

    fn switch(&mut self) -> Result<Game> {
        let lefts = if self.eat("{") {
            let inside = self.slashes()?;
            self.divided(&inside.lists, &inside.bars)?
        } else if let Some(number) = self.number()? {
            if self.rest.starts_with(['^', 'v', 'T', 'M']) {
                return Err(Error::invalid(
                    "Its `+-` could belong to all that follows, or to the number alone.",
                ));
            }
            vec![number]
        } else {
            vec![self.bracketed()?]
        };
        let rights = lefts.iter().map(|&left| self.negative(left)).collect::<Result<Vec<_>>>()?;
        self.games.with_options(&lefts, &rights)
    }

    fn slashes(&mut self) -> Result<Slashes> {
        let mut inside = Slashes { lists: Vec::new(), bars: Vec::new() };
        loop {
            let mut options = Vec::new();
            self.rest = self.rest.trim_start();
            if !self.rest.starts_with(['|', '}']) {
                options.push(self.game()?);
                while self.sign(",") {
                    options.push(self.game()?);
                }
            }
            inside.lists.push(options);
            match self.run("|") {
                0 => return self.require("}").map(|()| inside),
                count => inside.bars.push(count),
            }
        }
    }

    /// The options that the lists stand for: one game, if there are bars. The longest run of bars divides it.
    fn divided(&mut self, lists: &[Vec<Game>], bars: &[usize]) -> Result<Vec<Game>> {
        let Some((place, most)) = bars.iter().enumerate().max_by_key(|(_, count)| **count) else {
            return Ok(lists[0].clone());
        };
        if bars[..place].contains(most) {
            return Err(Error::invalid("Two runs of bars in it are equally long."));
        }
        let left = self.budget.descend(|| self.divided(&lists[..=place], &bars[..place]))?;
        let right =
            self.budget.descend(|| self.divided(&lists[place + 1..], &bars[place + 1..]))?;
        Ok(vec![self.games.with_options(&left, &right)?])
    }

    /// `g[n]` is the sum of the first n powers of g, and `g<n>` is the last of them.
    fn powers(&mut self, base: Game) -> Result<Game> {
        let is_sum = self.eat("[");
        if !is_sum && !self.eat("<") {
            return Ok(base);
        }
        let count = self.natural().and_then(|count| count.to_usize()).filter(|&count| count > 0);
        let count = count.ok_or_else(|| self.refusal())?;
        self.require(if is_sum { "]" } else { ">" })?;
        let base = self.simplest(base)?;
        let left = self.games.options(base, Player::Left, self.budget)?;
        let right = self.games.options(base, Player::Right, self.budget)?;
        if *left != [Game::ZERO] && *right != [Game::ZERO] {
            return Err(Error::invalid("Only a game of the form {0|H} or {H|0} has powers."));
        }
        // For g = {0 | H}, the sum of the first n powers is {the sum of the first n - 1 | H}.
        let mut earlier = Game::ZERO;
        let mut sum = base;
        for _ in 1..count {
            self.budget.tick()?;
            earlier = sum;
            sum = if *left == [Game::ZERO] {
                self.games.with_options(&[earlier], &right)?
            } else {
                self.games.with_options(&left, &[earlier])?
            };
        }
        let taken = if is_sum { Game::ZERO } else { self.negative(earlier)? };
        self.games.sum(&[sum, taken])
    }
}

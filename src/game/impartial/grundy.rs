//! Nim values, in both conventions.

use num_bigint::BigUint;

use super::{Progression, mex};
use crate::budget::Budget;
use crate::error::{Result, certain};
use crate::game::rulesets::TakeAndBreak;
use crate::game::{Convention, Game, Games, MisereOracle, Player, Shape};

impl Games {
    /// The k for which `game + *k` is a P-position.
    pub(crate) fn grundy(
        &mut self,
        game: Game,
        convention: Convention,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<u128> {
        if convention.is_misere() {
            self.misere_nim_value_with(game, oracle, budget)
        } else {
            self.nim_value(game, budget)
        }
    }

    /// The oracle may know heaps that are too large to search.
    pub(crate) fn misere_nim_value_with(
        &mut self,
        game: Game,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<u128> {
        match self.shape(game) {
            Shape::Sum(_) | Shape::Position(..) if !self.is_sequential(game) => {
                Ok(oracle.genus(self, game, budget)?.superscript(0))
            }
            _ => self.misere_nim_value(game, budget),
        }
    }

    pub(crate) fn nim_value(&mut self, game: Game, budget: &Budget) -> Result<u128> {
        self.value_ending_in(game, 0, budget)
    }

    /// Whether the nim value has been found already.
    pub(in crate::game) fn has_nim_value(&self, game: Game) -> bool {
        self.memo.impartial.values.contains_key(&(game, 0))
    }

    pub(crate) fn misere_nim_value(&mut self, game: Game, budget: &Budget) -> Result<u128> {
        self.value_ending_in(game, 1, budget)
    }

    /// The value by the mex rule when the end of play has the value `end`: 0 in normal play, 1 in
    /// misère play, and in the first part of a join, the value of the second.
    fn value_ending_in(&mut self, game: Game, end: u128, budget: &Budget) -> Result<u128> {
        if let Some(heap) = self.as_nimber(game) {
            return Ok(if heap == 0 { end } else { heap - u128::from(heap <= end) });
        }
        if let Some(&value) = self.memo.impartial.values.get(&(game, end)) {
            return Ok(value);
        }
        let value = budget.descend(|| -> Result<u128> {
            match self.split(game, budget)? {
                Shape::Join(first, second) => {
                    let end = self.value_ending_in(second, end, budget)?;
                    return self.value_ending_in(first, end, budget);
                }
                Shape::Compound(kind, ref parts)
                    if end == 0
                        && let Some(value) = self.value_of_heaps(kind, parts) =>
                {
                    return Ok(value);
                }
                Shape::Sum(_) | Shape::Position(..)
                    if end == 0
                        && let Some([fewer, _]) =
                            self.without_opposites(game, Game::ZERO, budget)? =>
                {
                    return self.nim_value(fewer, budget);
                }
                Shape::Sum(terms) if end == 0 => {
                    let mut sum = 0;
                    for (term, count) in terms.iter() {
                        if count.bit(0) {
                            sum ^= self.nim_value(*term, budget)?;
                        } else {
                            // Two copies cancel only if play in them ends.
                            self.require_ending(*term, budget)?;
                        }
                    }
                    return Ok(sum);
                }
                Shape::Position(ref rules, ref position)
                    if end == 0
                        && let (Some(code), Some(heap)) =
                            (rules.take_and_break(), position.as_heap()) =>
                {
                    return self.heap_value(code, &heap, budget);
                }
                _ if end == 0
                    && let Some(board) = self.board(game) =>
                {
                    let value = board.value(self, budget)?;
                    return certain(self.forms.as_nimber(value), "an impartial board is no nimber");
                }
                Shape::Sum(terms) if self.is_sequential(game) => {
                    let only = terms.first().map_or(Game::ZERO, |term| term.0);
                    return self.value_ending_in(only, end, budget);
                }
                Shape::Sum(_) | Shape::Position(..) if end == 1 && !self.is_sequential(game) => {
                    return Ok(self.genus(game, budget)?.superscript(0));
                }
                _ => {}
            }
            let options = self.options(game, Player::Left, budget)?;
            let values = options.iter().map(|&option| self.value_ending_in(option, end, budget));
            let values: Vec<_> = values.collect::<Result<_>>()?;
            Ok(if values.is_empty() { end } else { mex(values.into_iter()) })
        })?;
        self.memo.impartial.values.insert((game, end), value);
        Ok(value)
    }

    /// The normal-play nim value of one heap.
    pub(crate) fn heap_value(
        &mut self,
        code: &TakeAndBreak,
        heap: &BigUint,
        budget: &Budget,
    ) -> Result<u128> {
        self.memo.impartial.sequences.entry(code.clone()).or_default().value(code, heap, budget)
    }

    /// The normal-play nim values of heaps 0 to `last`.
    pub(crate) fn heap_values(
        &mut self,
        code: &TakeAndBreak,
        last: usize,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = i64> + use<'_>> {
        self.memo.impartial.sequences.entry(code.clone()).or_default().values(code, last, budget)
    }

    /// The period of the normal-play nim values, if the heaps up to `bound` prove one, or else the last heap tried.
    pub(crate) fn nim_period(
        &mut self,
        code: &TakeAndBreak,
        bound: Option<usize>,
        budget: &Budget,
    ) -> Result<std::result::Result<Progression, usize>> {
        self.memo.impartial.sequences.entry(code.clone()).or_default().period(code, bound, budget)
    }
}

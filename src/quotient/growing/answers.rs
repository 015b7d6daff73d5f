//! The questions that any quotient answers, for one that has a rule for all heaps.

use std::sync::Arc;

use super::{Counts, Growing};
use crate::budget::Budget;
use crate::error::{Error, Result, certain};
use crate::game::rulesets::{Rules, TakeAndBreak};
use crate::game::{Game, Games, MisereOracle, Outcome, Period, Player};
use crate::monoid::{Monoid, Word};
use crate::quotient::answers::{MISERE, NOT_COVERED};
use crate::quotient::{About, Answers, Confirmed, Operand, Refuting};

fn no_presentation() -> Error {
    Error::invalid("This quotient is known by its rule alone, so it has no presentation and no words.")
        .with_hint("`distinguish(Q, g, h)` says whether two positions are the same element. A quotient up to a `heap` has words.")
}

impl Growing {
    fn counts_of(&self, games: &mut Games, operand: &Operand, budget: &Budget) -> Result<Counts> {
        let Operand::Game(game) = operand else { return Err(no_presentation()) };
        certain(self.counts(games, *game, budget)?.ok(), NOT_COVERED)
    }
}

impl MisereOracle for &Growing {
    fn is_p(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<bool> {
        match Growing::is_p(self, games, game, budget)? {
            Some(is_p) => Ok(is_p),
            None => games.search_misere(game, None, budget),
        }
    }

    fn has_rule_for(&self, code: &TakeAndBreak) -> bool {
        self.code == *code
    }
}

impl Answers for Growing {
    fn order(&self) -> Option<usize> {
        None
    }

    fn is_misere(&self) -> bool {
        true
    }

    fn is_partizan(&self) -> bool {
        false
    }

    fn last_heap(&self) -> Option<usize> {
        None
    }

    fn period(&self) -> Option<Period> {
        None
    }

    fn covers_every_heap(&self) -> bool {
        true
    }

    fn monoid(&self, _: &Budget) -> Result<Arc<Monoid>> {
        Err(no_presentation())
    }

    fn uncovered(&self, games: &mut Games, game: Game, budget: &Budget) -> Result<Option<Game>> {
        Ok(self.counts(games, game, budget)?.err())
    }

    fn outcome(&self, games: &mut Games, operand: &Operand, budget: &Budget) -> Result<Outcome> {
        let counts = self.counts_of(games, operand, budget)?;
        Ok(Outcome::impartial(self.is_p_of(&counts, budget)?))
    }

    fn word(&self, _: &mut Games, _: &Operand, _: &Budget) -> Result<Word> {
        Err(no_presentation())
    }

    fn winning_moves(
        &self,
        games: &mut Games,
        game: Game,
        _: Player,
        budget: &Budget,
    ) -> Result<Vec<Game>> {
        games.winning_moves(game, Player::Left, MISERE, &mut &*self, budget)
    }

    fn winning_move(
        &self,
        games: &mut Games,
        game: Game,
        _: Player,
        budget: &Budget,
    ) -> Result<Option<Game>> {
        games.winning_move(game, Player::Left, MISERE, &mut &*self, budget)
    }

    /// N and P are incomparable, so a context that tells two positions apart refutes every claim.
    fn context(
        &self,
        games: &mut Games,
        pair: &[Operand; 2],
        _: Refuting,
        rules: Option<&Rules>,
        budget: &Budget,
    ) -> Result<Option<Operand>> {
        let first = self.counts_of(games, &pair[0], budget)?;
        let second = self.counts_of(games, &pair[1], budget)?;
        let rules = certain(rules, "a quotient of heaps has no ruleset")?;
        Ok(Growing::context(self, games, [&first, &second], rules, budget)?.map(Operand::Game))
    }

    fn confirmed(&self, _: &About, _: &mut Games, budget: &Budget) -> Result<Confirmed> {
        Confirmed::of(self.rule.file(&self.code), budget)
    }
}

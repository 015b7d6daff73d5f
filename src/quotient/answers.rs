//! What can be asked of any quotient, finite or infinite.
//!
//! `outcome(Q, 0.123(3, 4))` and `outcome(Q, "ab^2")` ask the same question, of a game and of a
//! word. Each is an [`Operand`], and every kind of quotient answers through [`Answers`].

use std::sync::Arc;

use super::infinite::Position;
use super::{About, Confirmed, Element, Infinite, Quotient};
use crate::budget::Budget;
use crate::error::{Result, certain};
use crate::game::rulesets::Rules;
use crate::game::{Convention, Game, Games, Outcome, Period, Player, Universe};
use crate::monoid::{Monoid, Word};

pub(super) const MISERE: Convention = Convention::Misere(Universe::Impartial);
pub(super) const NOT_COVERED: &str = "a quotient was asked about a game that it does not cover";

/// A game that the quotient covers, or a normal form in its monoid.
#[derive(Clone)]
pub(crate) enum Operand {
    Game(Game),
    Word(Word),
}

/// What a context is to show of two positions.
#[derive(Clone, Copy)]
pub(crate) enum Refuting {
    Equality,
    /// That the first is at least the second.
    AtLeast,
}

pub(crate) trait Answers {
    /// `None` if it is infinite.
    fn order(&self) -> Option<usize>;

    fn is_misere(&self) -> bool;

    fn is_partizan(&self) -> bool;

    /// The largest heap that was solved one by one.
    fn last_heap(&self) -> Option<usize>;

    /// The period of Φ, if it is proved for every heap.
    fn period(&self) -> Option<Period>;

    fn covers_every_heap(&self) -> bool {
        self.period().is_some()
    }

    fn monoid(&self, budget: &Budget) -> Result<Arc<Monoid>>;

    /// The monoid in which its elements are written. Unlike [`monoid`](Self::monoid), it may lack relations.
    fn spelling(&self, budget: &Budget) -> Result<Arc<Monoid>> {
        self.monoid(budget)
    }

    /// A part of the game about which the quotient says nothing, if there is one.
    fn uncovered(&self, games: &mut Games, game: Game, budget: &Budget) -> Result<Option<Game>>;

    fn outcome(&self, games: &mut Games, operand: &Operand, budget: &Budget) -> Result<Outcome>;

    /// Φ, as a normal form.
    fn word(&self, games: &mut Games, operand: &Operand, budget: &Budget) -> Result<Word>;

    fn winning_moves(
        &self,
        games: &mut Games,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<Vec<Game>>;

    /// It is found even in a heap that has too many options to list.
    fn winning_move(
        &self,
        games: &mut Games,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<Game>>;

    /// A position whose sums with the two have outcomes that refute the claim. It is a word if both are.
    fn context(
        &self,
        games: &mut Games,
        pair: &[Operand; 2],
        claim: Refuting,
        rules: Option<&Rules>,
        budget: &Budget,
    ) -> Result<Option<Operand>>;

    /// Its file, once the checker has passed it.
    fn confirmed(&self, about: &About, games: &mut Games, budget: &Budget) -> Result<Confirmed>;
}

fn are_words(pair: &[Operand; 2]) -> bool {
    matches!(pair, [Operand::Word(_), Operand::Word(_)])
}

/// In a partizan quotient, each option is looked up.
fn winning_options(
    quotient: &dyn Answers,
    games: &mut Games,
    game: Game,
    player: Player,
    budget: &Budget,
) -> Result<Vec<Game>> {
    let options = games.options(game, player, budget)?;
    let mut winning = Vec::new();
    for option in games.in_order(options.to_vec()) {
        let outcome = quotient.outcome(games, &Operand::Game(option), budget)?;
        if !outcome.is_won_moving_first(player.opponent()) {
            winning.push(option);
        }
    }
    Ok(winning)
}

impl Quotient {
    pub(crate) fn element_of(
        &self,
        games: &mut Games,
        operand: &Operand,
        budget: &Budget,
    ) -> Result<Element> {
        match operand {
            Operand::Game(game) => certain(self.phi(games, *game, budget)?.ok(), NOT_COVERED),
            Operand::Word(word) => self.presented(budget)?.element(word, budget),
        }
    }
}

impl Answers for Quotient {
    fn order(&self) -> Option<usize> {
        Some(Quotient::order(self))
    }

    fn is_misere(&self) -> bool {
        self.is_misere
    }

    fn is_partizan(&self) -> bool {
        Quotient::is_partizan(self)
    }

    fn last_heap(&self) -> Option<usize> {
        Quotient::last_heap(self)
    }

    fn period(&self) -> Option<Period> {
        Quotient::period(self)
    }

    fn monoid(&self, budget: &Budget) -> Result<Arc<Monoid>> {
        Ok(self.presented(budget)?.monoid.clone())
    }

    fn uncovered(&self, games: &mut Games, game: Game, budget: &Budget) -> Result<Option<Game>> {
        Ok(self.phi(games, game, budget)?.err())
    }

    fn outcome(&self, games: &mut Games, operand: &Operand, budget: &Budget) -> Result<Outcome> {
        Ok(Quotient::outcome(self, self.element_of(games, operand, budget)?))
    }

    fn word(&self, games: &mut Games, operand: &Operand, budget: &Budget) -> Result<Word> {
        let element = self.element_of(games, operand, budget)?;
        self.presented(budget)?.word(element, budget)
    }

    fn winning_moves(
        &self,
        games: &mut Games,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<Vec<Game>> {
        let outcome = Answers::outcome(self, games, &Operand::Game(game), budget)?;
        if !outcome.is_won_moving_first(player) {
            return Ok(Vec::new());
        }
        if !Quotient::is_partizan(self) {
            let convention = if self.is_misere { MISERE } else { Convention::Normal };
            return games.winning_moves(game, Player::Left, convention, &mut &*self, budget);
        }
        winning_options(self, games, game, player, budget)
    }

    fn winning_move(
        &self,
        games: &mut Games,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<Game>> {
        if Quotient::is_partizan(self) || !self.is_misere {
            return Ok(self.winning_moves(games, game, player, budget)?.first().copied());
        }
        games.winning_move(game, Player::Left, MISERE, &mut &*self, budget)
    }

    fn context(
        &self,
        games: &mut Games,
        pair: &[Operand; 2],
        claim: Refuting,
        rules: Option<&Rules>,
        budget: &Budget,
    ) -> Result<Option<Operand>> {
        let first = self.word(games, &pair[0], budget)?;
        let second = self.word(games, &pair[1], budget)?;
        let refutes = |a: Outcome, b: Outcome| match claim {
            Refuting::Equality => a != b,
            Refuting::AtLeast => !a.is_at_least(b),
        };
        let Some(word) = self.monoid(budget)?.context([&first, &second], refutes, budget)? else {
            return Ok(None);
        };
        if are_words(pair) {
            return Ok(Some(Operand::Word(word)));
        }
        let element = self.presented(budget)?.element(&word, budget)?;
        Ok(Some(Operand::Game(self.position(games, element, rules, budget)?)))
    }

    fn confirmed(&self, about: &About, games: &mut Games, budget: &Budget) -> Result<Confirmed> {
        Quotient::confirmed(self, about, games, budget)
    }
}

impl Infinite {
    /// The count of each heap.
    fn counts(&self, games: &mut Games, operand: &Operand, budget: &Budget) -> Result<Position> {
        match operand {
            Operand::Game(game) => {
                certain(self.heaps.position(games, *game, budget)?.ok(), NOT_COVERED)
            }
            Operand::Word(word) => self.position_of(word, budget),
        }
    }
}

impl Answers for Infinite {
    fn order(&self) -> Option<usize> {
        None
    }

    fn is_misere(&self) -> bool {
        true
    }

    fn is_partizan(&self) -> bool {
        self.proof.has_turn
    }

    fn last_heap(&self) -> Option<usize> {
        self.heaps.last_heap()
    }

    fn period(&self) -> Option<Period> {
        None
    }

    fn monoid(&self, budget: &Budget) -> Result<Arc<Monoid>> {
        Ok(self.presentation(budget)?.monoid.clone())
    }

    fn spelling(&self, budget: &Budget) -> Result<Arc<Monoid>> {
        Ok(self.relations(budget)?.monoid.clone())
    }

    fn uncovered(&self, games: &mut Games, game: Game, budget: &Budget) -> Result<Option<Game>> {
        Ok(self.heaps.position(games, game, budget)?.err())
    }

    fn outcome(&self, games: &mut Games, operand: &Operand, budget: &Budget) -> Result<Outcome> {
        Ok(self.outcome_of_counts(&self.counts(games, operand, budget)?))
    }

    fn word(&self, games: &mut Games, operand: &Operand, budget: &Budget) -> Result<Word> {
        Infinite::word(self, &self.counts(games, operand, budget)?, budget)
    }

    fn winning_moves(
        &self,
        games: &mut Games,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<Vec<Game>> {
        if self.is_partizan() {
            return winning_options(self, games, game, player, budget);
        }
        games.winning_moves(game, Player::Left, MISERE, &mut &*self, budget)
    }

    fn winning_move(
        &self,
        games: &mut Games,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<Game>> {
        if self.is_partizan() {
            return Ok(winning_options(self, games, game, player, budget)?.first().copied());
        }
        games.winning_move(game, Player::Left, MISERE, &mut &*self, budget)
    }

    fn context(
        &self,
        games: &mut Games,
        pair: &[Operand; 2],
        claim: Refuting,
        rules: Option<&Rules>,
        budget: &Budget,
    ) -> Result<Option<Operand>> {
        let first = self.counts(games, &pair[0], budget)?;
        let second = self.counts(games, &pair[1], budget)?;
        let Some(context) = Infinite::context(self, [&first, &second], claim, budget)? else {
            return Ok(None);
        };
        let game = Operand::Game(self.heaps.game(games, context, rules, budget)?);
        if are_words(pair) {
            return Ok(Some(Operand::Word(Answers::word(self, games, &game, budget)?)));
        }
        Ok(Some(game))
    }

    fn confirmed(&self, about: &About, games: &mut Games, budget: &Budget) -> Result<Confirmed> {
        Confirmed::of(self.file(about, games, budget)?, budget)
    }
}

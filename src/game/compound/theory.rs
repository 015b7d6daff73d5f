//! Who wins a compound, from what is known of each component (*Winning Ways*, chapters 9 and 10).
//!
//! | moves, ending rule | what decides |
//! | --- | --- |
//! | all, short | the component that ends first: that of least remoteness |
//! | all, long | the one that ends last: that of greatest suspense |
//! | any | whether the mover wins some component |
//! | one, short | the nim sum of the foreclosed values |
//!
//! The first row holds for all games, and the others for impartial ones.

use super::{Compound, EndingRule, Movement};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::impartial::mex;
use crate::game::outcome::Ending;
use crate::game::{Convention, Game, Games, MisereOracle, Outcome, Player, Shape};

/// How the players would have a game go, when its length matters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Pace {
    /// The winner hurries, and the loser delays.
    Remoteness,
    /// The winner delays, and the loser hurries.
    Suspense,
}

/// A question about the length of play.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Race {
    game: Game,
    mover: Player,
    pace: Pace,
    is_misere: bool,
}

impl Race {
    /// Whether the mover wins a game that lasts so many moves.
    fn is_won(self, length: u64) -> bool {
        length.is_multiple_of(2) == self.is_misere
    }
}

impl Games {
    /// Whether `player` wins moving first. `None` where there is no theory.
    pub(in crate::game) fn wins_compound(
        &mut self,
        kind: Compound,
        parts: &[Game],
        player: Player,
        ending: Ending,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let is_misere = ending.misere;
        // The first part of a join may end in any outcome.
        if ending.over != Outcome::impartial(!is_misere) {
            return Ok(None);
        }
        let mut live = Vec::new();
        let mut is_impartial = true;
        for &part in parts {
            is_impartial &= self.is_evidently_impartial(part, budget)?;
            if self.has_move(part, player, budget)? {
                live.push(part);
            }
        }
        if live.is_empty() || (kind.end == EndingRule::Short && live.len() < parts.len()) {
            return Ok(Some(is_misere));
        }
        if !is_impartial && kind != Compound::usual(Movement::All) {
            return Ok(None);
        }
        if kind.moves == Movement::One {
            let mut total = 0;
            for &part in &live {
                let Some(value) = self.foreclosed_value(part, is_misere, budget)? else {
                    return Ok(Some(true));
                };
                total ^= value;
            }
            return Ok(Some(total != 0));
        }

        // While two components of a selective sum are left, misère play goes as normal play does.
        let is_as_normal = kind == Compound::usual(Movement::Any) && live.len() > 1;
        let ending = if is_as_normal { Convention::Normal.into() } else { ending };
        let mut won = 0;
        for &part in &live {
            won += usize::from(self.wins_first(part, player, ending, oracle, budget)?);
            if won > 0 && kind.moves == Movement::Any {
                return Ok(Some(true));
            }
        }
        if won == 0 || won == live.len() {
            return Ok(Some(won > 0));
        }
        let pace = if kind.end == EndingRule::Short { Pace::Remoteness } else { Pace::Suspense };
        let race = Race { game: self.compound(kind, &live)?, mover: player, pace, is_misere };
        Ok(Some(race.is_won(self.run(race, budget)?)))
    }

    /// Whether `player` can move. Sums and large heaps are not asked for all their options.
    fn has_move(&mut self, game: Game, player: Player, budget: &Budget) -> Result<bool> {
        if let Some(heap) = self.nim_heap(game)? {
            return Ok(heap > 0);
        }
        let (parts, needs_all) = match self.shape(game) {
            Shape::Form(form) => return Ok(!self.forms.is_end(form, player)),
            Shape::Sum(terms) => (Vec::from_iter(terms.iter().map(|term| term.0)), false),
            Shape::Compound(kind, parts) => (parts.to_vec(), kind.end == EndingRule::Short),
            Shape::Position(ref rules, ref position)
                if let (Some(code), Some(heap)) = (rules.take_and_break(), position.as_heap()) =>
            {
                return Ok(code.has_move(&heap));
            }
            _ => return Ok(!self.options(game, player, budget)?.is_empty()),
        };
        for part in parts {
            if budget.descend(|| self.has_move(part, player, budget))? != needs_all {
                return Ok(!needs_all);
            }
        }
        Ok(needs_all)
    }

    /// The number of moves that play takes at this pace.
    pub(crate) fn length_of_play(
        &mut self,
        game: Game,
        mover: Player,
        pace: Pace,
        convention: Convention,
        budget: &Budget,
    ) -> Result<u64> {
        self.run(Race { game, mover, pace, is_misere: convention.is_misere() }, budget)
    }

    fn run(&mut self, mut race: Race, budget: &Budget) -> Result<u64> {
        if let Some(heap) = self.nim_heap(race.game)? {
            return Ok(heap.min(1 + u128::from(race.is_misere)) as u64);
        }
        let is_impartial = self.is_evidently_impartial(race.game, budget)?;
        if is_impartial {
            race.mover = Player::Left;
        }
        if let Some(&length) = self.memo.compounds.lengths.get(&race) {
            return Ok(length);
        }
        let length = budget.descend(|| match (self.shape(race.game), race.pace) {
            (Shape::Compound(kind, parts), Pace::Remoteness)
                if kind == Compound::usual(Movement::All) =>
            {
                Ok(self.run_each(race, &parts, budget)?.into_iter().min().unwrap_or(0))
            }
            (
                Shape::Compound(Compound { moves: Movement::All, end: EndingRule::Long }, parts),
                Pace::Suspense,
            ) if is_impartial => {
                Ok(self.run_each(race, &parts, budget)?.into_iter().max().unwrap_or(0))
            }
            _ => self.run_options(race, is_impartial, budget),
        })?;
        self.memo.compounds.lengths.insert(race, length);
        Ok(length)
    }

    fn run_each(&mut self, race: Race, games: &[Game], budget: &Budget) -> Result<Vec<u64>> {
        games.iter().map(|&game| self.run(Race { game, ..race }, budget)).collect()
    }

    fn run_options(&mut self, race: Race, is_impartial: bool, budget: &Budget) -> Result<u64> {
        // A winner makes only winning moves, and nim values tell those at once.
        let is_choosy = is_impartial && !race.is_misere && self.nim_value(race.game, budget)? != 0;
        let mut options = Vec::new();
        for option in self.split_options(race.game, race.mover, budget)? {
            if !is_choosy || self.nim_value(option, budget)? == 0 {
                options.push(option);
            }
        }
        let lengths =
            self.run_each(Race { mover: race.mover.opponent(), ..race }, &options, budget)?;
        let lengths = lengths.into_iter().map(|length| length + 1);
        let (wins, losses): (Vec<u64>, Vec<u64>) = lengths.partition(|&length| race.is_won(length));
        let chosen = match race.pace {
            Pace::Remoteness => wins.iter().min().or(losses.iter().max()),
            Pace::Suspense => wins.iter().max().or(losses.iter().min()),
        };
        Ok(chosen.copied().unwrap_or(0))
    }

    /// The options, each split into its components, so that more of them are one and the same.
    fn split_options(&mut self, game: Game, player: Player, budget: &Budget) -> Result<Vec<Game>> {
        let mut options = Vec::new();
        for &option in self.options(game, player, budget)?.iter() {
            let components = self.components(option, budget)?;
            options.push(self.combination(components)?);
        }
        Ok(options)
    }

    /// The nim value of an impartial game when nobody may make a move that loses at once.
    ///
    /// There is none for a game that is over, nor in normal play for one that can be ended in one move.
    pub(crate) fn foreclosed_value(
        &mut self,
        game: Game,
        is_misere: bool,
        budget: &Budget,
    ) -> Result<Option<u128>> {
        if let Some(heap) = self.nim_heap(game)? {
            return Ok(heap.checked_sub(1).filter(|_| is_misere));
        }
        if let Some(&value) = self.memo.compounds.foreclosed.get(&(game, is_misere)) {
            return Ok(value);
        }
        let options = self.split_options(game, Player::Left, budget)?;
        let mut has_value = !options.is_empty();
        for &option in &options {
            has_value = has_value && (is_misere || self.has_move(option, Player::Left, budget)?);
        }
        let mut value = None;
        if has_value {
            let mut values = Vec::new();
            for option in options {
                values.extend(budget.descend(|| self.foreclosed_value(option, is_misere, budget))?);
            }
            value = Some(mex(values.into_iter()));
        }
        self.memo.compounds.foreclosed.insert((game, is_misere), value);
        Ok(value)
    }
}

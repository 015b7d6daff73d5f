//! Who wins.

use rustc_hash::FxHashMap;

use super::impartial::Genus;
use super::normal::{Difference, Solvable};
use super::rulesets::TakeAndBreak;
use super::{Convention, Game, Games, Outcome, Player, Shape};
use crate::budget::Budget;
use crate::error::Result;

/// Nim heaps larger than this are reasoned about, and their moves are not listed.
pub(super) const LARGE_NIM_HEAP: u128 = 64;

/// Who wins at the ends of play. The first part of a join ends in the outcome of the second.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Ending {
    /// Whether a player wins by having no move when the other has one.
    pub misere: bool,
    /// The outcome once neither can move.
    pub over: Outcome,
}

impl Ending {
    pub const MISERE: Ending = Ending { misere: true, over: Outcome::N };
}

impl From<Convention> for Ending {
    fn from(convention: Convention) -> Ending {
        Ending { misere: convention.is_misere(), over: convention.endgame() }
    }
}

/// A way to decide games in misère play.
pub(crate) trait MisereOracle {
    /// Whether an evidently impartial game is a P-position.
    fn is_p(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<bool>;

    /// The genus of an impartial game.
    fn genus(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<Genus> {
        games.genus(game, budget)
    }

    /// Whether `player` wins a partizan game, moving first.
    fn wins(
        &mut self,
        games: &mut Games,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<bool> {
        games.search_partizan(game, player, budget)
    }

    /// Whether it has a rule for all the heaps of a code, by which the only winning moves may be splits into nearly equal parts.
    fn has_rule_for(&self, _: &TakeAndBreak) -> bool {
        false
    }
}

struct PlainSearch;

impl MisereOracle for PlainSearch {
    fn is_p(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<bool> {
        games.search_misere(game, None, budget)
    }
}

pub(super) type Memo = FxHashMap<(Game, Player, Ending), bool>;

impl Games {
    /// Who wins `game` with best play.
    pub fn outcome(
        &mut self,
        game: Game,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Outcome> {
        self.outcome_with(game, convention, &mut PlainSearch, budget)
    }

    pub(crate) fn outcome_with(
        &mut self,
        game: Game,
        convention: Convention,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<Outcome> {
        self.outcome_ending(game, convention.into(), oracle, budget)
    }

    fn outcome_ending(
        &mut self,
        game: Game,
        ending: Ending,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<Outcome> {
        let left = self.wins_first(game, Player::Left, ending, oracle, budget)?;
        let right = self.wins_first(game, Player::Right, ending, oracle, budget)?;
        Ok(Outcome::from_first_moves(left, right))
    }

    pub(super) fn wins_first(
        &mut self,
        game: Game,
        player: Player,
        ending: Ending,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<bool> {
        if game == Game::ZERO {
            return Ok(ending.over.is_won_moving_first(player));
        }
        let impartial = self.is_evidently_impartial(game, budget)?;
        if impartial && matches!(ending.over, Outcome::L | Outcome::R) {
            self.require_ending(game, budget)?;
            return Ok(ending.over.is_won_moving_first(player));
        }
        let key = (game, if impartial { Player::Left } else { player }, ending);
        if let Some(&known) = self.memo.outcomes.get(&key) {
            return Ok(known);
        }
        let normal = ending == Convention::Normal.into();
        if let Some(wins) = self.wins_by_exploring(game, player, ending, budget)? {
            return Ok(wins);
        }
        let sequential = self.is_sequential(game);
        let shape = if sequential { self.split(game, budget)? } else { self.shape(game) };
        let wins = budget.descend(|| match shape {
            Shape::Sum(terms) if sequential => {
                let only = terms.first().map_or(Game::ZERO, |term| term.0);
                self.wins_first(only, player, ending, oracle, budget)
            }
            Shape::Position(..) if sequential => {
                self.wins_by_options(game, player, ending, oracle, budget)
            }
            Shape::Position(rules, position)
                if let (Some(_), Some(heap)) =
                    (rules.partizan_subtraction(), position.as_heap()) =>
            {
                self.wins_heap(&rules, &heap, player, ending, budget)
            }
            Shape::Negative(inner) if normal => {
                self.wins_first(inner, player.opponent(), ending, oracle, budget)
            }
            Shape::Join(first, second) => {
                let over = self.outcome_ending(second, ending, oracle, budget)?;
                self.wins_first(first, player, Ending { over, ..ending }, oracle, budget)
            }
            Shape::Compound(kind, ref parts)
                if let Some(wins) =
                    self.wins_compound(kind, parts, player, ending, oracle, budget)? =>
            {
                Ok(wins)
            }
            Shape::Form(_) if normal && self.as_atom(game).is_some() => {
                self.wins_by_value(game, player, budget)
            }
            Shape::Form(_) | Shape::Braces(_) if self.as_nimber(game).is_none() => {
                self.wins_by_options(game, player, ending, oracle, budget)
            }
            _ if impartial && ending.over == Outcome::P => self.wins_impartial(game, budget),
            _ if impartial => Ok(!self.is_misere_p(game, oracle, budget)?),
            _ if normal => self.wins_by_value(game, player, budget),
            _ if ending == Ending::MISERE
                && self.has_misere_board_search(game)
                && let Some(board) = self.board(game)
                && let Some(wins) = board.wins_misere(player, self, budget)? =>
            {
                Ok(wins)
            }
            _ if ending == Ending::MISERE => oracle.wins(self, game, player, budget),
            _ => self.search(game, player, ending, budget),
        })?;
        self.memo.outcomes.insert(key, wins);
        Ok(wins)
    }

    /// Other boards, and negatives, are left to the plain search. That fixes the order in which negatives print.
    fn has_misere_board_search(&self, game: Game) -> bool {
        let position = self.as_position(game).filter(|_| self.to_explore(game).is_none());
        position.is_some_and(|(rules, _)| rules.patterns().is_some())
    }

    /// For one position of a user's rules, a search that looks no further than it must.
    fn wins_by_exploring(
        &mut self,
        game: Game,
        player: Player,
        ending: Ending,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let Some(start) = self.to_explore(game) else { return Ok(None) };
        if ending == Convention::Normal.into() {
            return start.wins(Difference::ZERO, player, self, budget).map(Some);
        }
        if ending == Ending::MISERE {
            return start.wins_misere(player, self, budget);
        }
        Ok(None)
    }

    fn wins_by_options(
        &mut self,
        game: Game,
        player: Player,
        ending: Ending,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<bool> {
        if ending.misere && self.tombstones(game)[player as usize] {
            return Ok(true);
        }
        let options = self.options(game, player, budget)?;
        for &option in options.iter() {
            if !self.wins_first(option, player.opponent(), ending, oracle, budget)? {
                return Ok(true);
            }
        }
        Ok(options.is_empty() && ending.misere)
    }

    /// The misère nim value of what lies beside a large nim heap. The oracle would list the moves of a second one.
    pub(super) fn misere_value_of_rest(
        &mut self,
        rest: Game,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<u128> {
        for (component, _) in self.components(rest, budget)? {
            if self.as_nimber(component).is_some_and(|size| size > LARGE_NIM_HEAP) {
                return self.misere_nim_value(rest, budget);
            }
        }
        self.misere_nim_value_with(rest, oracle, budget)
    }

    /// Settles nim heaps by theory, and leaves the rest to the oracle.
    fn is_misere_p(
        &mut self,
        game: Game,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<bool> {
        let terms = self.components(game, budget)?;
        let heaps: Vec<_> =
            terms.iter().filter_map(|(term, _)| Some((self.as_nimber(*term)?, *term))).collect();
        if heaps.len() == terms.len() {
            return Ok(self.misere_nim_value(game, budget)? == 0);
        }
        match heaps.into_iter().max() {
            Some((size, heap)) if size > LARGE_NIM_HEAP => {
                let rest = self.replace_term(&terms, heap, Game::ZERO)?;
                Ok(self.misere_value_of_rest(rest, oracle, budget)? == size)
            }
            _ => oracle.is_p(self, game, budget),
        }
    }
}

//! Values and outcomes of positions that have a compact form, without storing them as games.

mod catalogue;
mod counting;
mod dominoes;
mod general;
mod misere;
mod nimbers;
mod opposites;
mod rank;
mod sums;

use std::any::Any;

use rustc_hash::FxHashSet;

use self::catalogue::{Catalogue, Stake};
use self::general::Search;
pub(crate) use self::rank::{Rank, Ranks};
use super::Difference;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::contest::Table;
use crate::game::data::Grid;
use crate::game::rulesets::{BoardGame, Lead, Position};
use crate::game::{Form, Game, Games, Player, Shape, Variant};

/// A position with its rules, whatever its type.
pub(crate) trait Solvable: Any {
    fn value(&self, games: &mut Games, budget: &Budget) -> Result<Form>;

    /// Whether a comparison should find its value, and not search it.
    fn is_better_valued(&self, games: &mut Games, budget: &Budget) -> Result<bool>;

    /// Left's lead and Right's, if counting moves can tell anything.
    fn leads(&self) -> Option<[Lead; 2]> {
        None
    }

    /// Whether `player` wins the position plus `rest`, moving first.
    fn wins(
        &self,
        rest: Difference,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<bool>;

    /// Whether `player` wins moving first in misère play, if the position has a search of its own for that.
    fn wins_misere(
        &self,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Option<bool>>;

    /// The rank of each of the position's options. It does not depend on what has been searched before.
    fn ranks(
        &self,
        options: &[Game],
        mover: Player,
        is_misere: bool,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Vec<Rank>>;

    fn size(&self) -> usize;
}

/// So many games are remembered at once, each with one shape of board.
const REMEMBERED: usize = 6;
/// From this size on, a search of a row costs far more than an attempt at its value.
const LONG_ROW: usize = 48;
/// The steps of the first attempt at a value, when a board is beside a large nim heap.
const FIRST_TURN: u64 = 1 << 18;

/// What is known of the boards of the games that were last searched, with the latest last.
#[derive(Default)]
pub(in crate::game) struct Memo(Vec<Box<dyn Any + Send + Sync>>);

/// Each method is started when it is first needed.
struct Methods<G: BoardGame> {
    general: Search<G>,
    nimbers: Option<nimbers::Search<G>>,
    dominoes: dominoes::Search,
    misere: Option<Table<G::Board>>,
    /// The boards that have been found to have no quick value.
    far_from_value: FxHashSet<G::Board>,
}

/// Runs `work` with what is known of this game's boards. That is dropped if the work fails.
fn with_methods<G: BoardGame, T>(
    game: &G,
    games: &mut Games,
    work: impl FnOnce(&mut Methods<G>, &mut Games) -> Result<T>,
) -> Result<T> {
    let all = &mut games.memo.normal.boards.0;
    let place = all.iter().position(|other| {
        other.downcast_ref::<Methods<G>>().is_some_and(|other| other.general.game == *game)
    });
    let known = place.and_then(|place| all.remove(place).downcast().ok());
    let mut methods = known.unwrap_or_else(|| {
        all.drain(..all.len().saturating_sub(REMEMBERED - 1));
        Box::new(Methods {
            general: Search::new(game.clone()),
            nimbers: None,
            dominoes: dominoes::Search::default(),
            misere: None,
            far_from_value: FxHashSet::default(),
        })
    });
    let result = work(&mut methods, games)?;
    games.memo.normal.boards.0.push(methods);
    Ok(result)
}

impl<G: BoardGame> Methods<G> {
    fn nimbers(&mut self, board: &G::Board) -> Option<&mut nimbers::Search<G>> {
        let game = &self.general.game;
        (game.is_impartial() && game.is_worth_pruning(board))
            .then(|| self.nimbers.get_or_insert_with(|| nimbers::Search::new(board)))
    }

    fn value(
        &mut self,
        game: &G,
        board: &G::Board,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Form> {
        if let Some(nimbers) = self.nimbers(board)
            && let Some(value) = nimbers.value(game, board, budget)?
        {
            return games.forms.nimber(value.into());
        }
        self.general.value_of_board(board, games, budget)
    }

    fn quick_value(
        &mut self,
        game: &G,
        board: &G::Board,
        stake: Stake,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Option<Form>> {
        if self.far_from_value.contains(board) {
            return Ok(None);
        }
        let value = self.general.small.quick_value(game, board, stake, games, budget)?;
        if value.is_none() {
            self.far_from_value.insert(board.clone());
        }
        Ok(value)
    }

    fn wins(
        &mut self,
        game: &G,
        board: &G::Board,
        rest: Difference,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<bool> {
        if game.is_impartial() {
            if let Some(wins) = self.wins_unvalued(game, board, rest, player, games, budget)? {
                return Ok(wins);
            }
            let value = self.value(game, board, games, budget)?;
            return games.wins_beside_value(value, rest, player, budget);
        }
        if game.is_dicot()
            && let Some(wins) = games.wins_beside_infinitesimal(rest, player, budget)?
        {
            return Ok(wins);
        }
        if let Some(dominoes) = dominoes::to_search(game, board)
            && let Some(wins) = self.dominoes.wins(dominoes, rest, player, games, budget)?
        {
            return Ok(wins);
        }
        let is_long_row = game.size(board) >= LONG_ROW && !game.is_worth_pruning(board);
        // A game that may collapse is often won at once.
        if is_long_row
            && !game.may_collapse()
            && let Some(value) = self.quick_value(game, board, Stake::FOR_OUTCOME, games, budget)?
        {
            return games.wins_beside_value(value, rest, player, budget);
        }
        self.general.wins_board(board, rest, player, games, budget)
    }

    /// Whether `player` wins an impartial board plus `rest`, if that can be told without the board's value.
    fn wins_unvalued(
        &mut self,
        game: &G,
        board: &G::Board,
        rest: Difference,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let Some(nimbers) = self.nimbers(board) else { return Ok(None) };
        let rest = games.normal_difference(rest.plus, rest.minus, budget)?;
        if let Some(heap) = games.forms.as_nimber(rest) {
            return nimbers.wins(game, board, heap, budget);
        }
        // The board is infinitesimal, so it changes no stop.
        games.wins_by_stop(rest.into(), player, budget)
    }
}

impl<G: BoardGame> Solvable for (G, G::Board) {
    fn value(&self, games: &mut Games, budget: &Budget) -> Result<Form> {
        let (game, board) = self;
        with_methods(game, games, |methods, games| methods.value(game, board, games, budget))
    }

    fn is_better_valued(&self, games: &mut Games, budget: &Budget) -> Result<bool> {
        let (game, board) = self;
        // The value of an impartial board is itself found by search, where that pays.
        if game.is_impartial() || !game.rewards_search() {
            return Ok(true);
        }
        with_methods(game, games, |methods, games| {
            Ok(methods.quick_value(game, board, Stake::FOR_COMPARISON, games, budget)?.is_some())
        })
    }

    fn leads(&self) -> Option<[Lead; 2]> {
        self.0.leads(&self.1)
    }

    fn wins(
        &self,
        rest: Difference,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<bool> {
        let (game, board) = self;
        let search = |games: &mut Games| {
            with_methods(game, games, |methods, games| {
                methods.wins(game, board, rest, player, games, budget)
            })
        };
        if game.is_impartial() || !games.has_large_heap(rest.plus) {
            return search(games);
        }
        // A search tries every move in the heap at every turn, so the value is often quicker. The two take turns.
        let mut steps = FIRST_TURN;
        loop {
            if let Some(value) = budget.within(steps, || self.value(games, budget))? {
                return games.wins_beside_value(value, rest, player, budget);
            }
            // The steps of this search are slow ones.
            if let Some(wins) = budget.try_within(steps / 16, || search(games))? {
                return Ok(wins);
            }
            steps = steps.saturating_mul(4);
        }
    }

    fn wins_misere(
        &self,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let (game, board) = self;
        // An impartial game has its quotients.
        if game.is_impartial() {
            return Ok(None);
        }
        with_methods(game, games, |methods, _| {
            misere::wins(game, board, player, &mut methods.misere, budget)
        })
    }

    fn ranks(
        &self,
        options: &[Game],
        mover: Player,
        is_misere: bool,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Vec<Rank>> {
        let (game, board) = self;
        let mut boards = Vec::new();
        for &option in options {
            let solvable = games.board(option).map(|solvable| solvable as Box<dyn Any>);
            match solvable.and_then(|solvable| solvable.downcast::<Self>().ok()) {
                Some(after) if after.0 == *game => boards.push(after.1),
                // The options are written in some other way, so the search cannot rank them.
                _ => return Ok(vec![Rank::LAST; options.len()]),
            }
        }
        if is_misere {
            misere::ranks(game, board, &boards, mover, budget)
        } else if game.is_impartial() {
            nimbers::ranks(game, board, &boards, budget)
        } else if let Some(before) = dominoes::to_search(game, board) {
            let rank = |option| Some(dominoes::rank(before, game.as_dominoes(option)?, mover));
            Ok(boards.iter().map(|option| rank(option).unwrap_or(Rank::LAST)).collect())
        } else {
            with_methods(game, games, |methods, games| {
                methods.general.ranks(board, &boards, mover, games, budget)
            })
        }
    }

    fn size(&self) -> usize {
        self.0.size(&self.1)
    }
}

impl Games {
    pub(in crate::game) fn board(&self, game: Game) -> Option<Box<dyn Solvable>> {
        if let Some(start) = self.to_explore(game) {
            return Some(Box::new(start));
        }
        if let Shape::Variant(Variant::Impartial, base) = self.shape(game) {
            let (rules, Position::Text(text)) = self.as_position(base)? else { return None };
            return rules.patterns()?.impartial().board(&Grid::parse(text).ok()?);
        }
        let (rules, position) = self.as_position(game)?;
        rules.board(position)
    }
}

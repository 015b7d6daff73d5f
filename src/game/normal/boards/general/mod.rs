//! Who wins a board of any game in normal play, and what its value is.
//!
//! A position is split into components. The small ones are given their values, which are added up. Only the
//! large ones are searched, and the search stops at the first winning move.

mod arithmetic;
mod findings;
mod knowledge;
mod register;
mod sum;
mod value;
mod wins;

use std::sync::Mutex;

use self::arithmetic::{Arithmetic, Store};
use self::knowledge::Knowledge;
use self::sum::Turn;
use self::wins::Searcher;
use super::{Catalogue, Rank};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::contest::{Flow, Solver, solve};
use crate::game::normal::Difference;
use crate::game::rulesets::BoardGame;
use crate::game::{Form, Games, Player};

pub(super) struct Search<G: BoardGame> {
    pub game: G,
    pub small: Catalogue<G>,
    large: Knowledge<G::Board>,
}

impl<G: BoardGame> Search<G> {
    pub fn new(game: G) -> Self {
        Search { game, small: Catalogue::new(), large: Knowledge::new() }
    }

    fn solve<T: Send>(
        &mut self,
        games: &mut Games,
        budget: &Budget,
        work: impl Fn(&mut Solver<'_, Searcher<'_, '_, G>>) -> Flow<T> + Sync,
    ) -> Result<T> {
        let game = &self.game;
        let store = Mutex::new(Store { games, catalogue: &mut self.small });
        self.large.note_room(budget);
        solve(&mut self.large, budget, |knowledge, seat| {
            let arithmetic = Arithmetic::new(&store, seat.budget);
            let knowledge = knowledge.view();
            let searcher = Searcher { game, knowledge, arithmetic, budget: seat.budget };
            work(&mut Solver::new(searcher, seat))
        })
    }

    pub fn value_of_board(
        &mut self,
        board: &G::Board,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Form> {
        if !self.game.has_simple_values() || self.game.size(board) <= self.game.small() {
            return self.small.value_of_board(&self.game, board, games, budget);
        }
        self.solve(games, budget, |solver| {
            let pieces = solver.contest.split(board)?;
            value::of_pieces(solver, &pieces)
        })
    }

    /// The ranks of some options of a board. What has been found so far is put aside, so that it cannot change them.
    pub fn ranks(
        &mut self,
        board: &G::Board,
        options: &[G::Board],
        mover: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Vec<Rank>> {
        let known = std::mem::replace(&mut self.large, Knowledge::new());
        let ranks =
            self.solve(games, budget, |solver| Ok(solver.contest.ranks(board, options, mover)?));
        self.large = known;
        ranks
    }

    /// Whether `mover` wins the board plus `rest`.
    pub fn wins_board(
        &mut self,
        board: &G::Board,
        rest: Difference,
        mover: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<bool> {
        self.solve(games, budget, |solver| {
            let sum = solver.contest.sum_of(board, rest)?;
            solver.wins(&Turn { sum, mover })
        })
    }
}

//! The moves by which a game is won.

use std::cmp::Reverse;

use super::outcome::{LARGE_NIM_HEAP, MisereOracle};
use super::rulesets::Position;
use super::{Convention, Game, Games, Player, Shape};
use crate::budget::Budget;
use crate::error::Result;

impl Games {
    /// The options by which `player`, moving first, wins.
    pub(crate) fn winning_moves(
        &mut self,
        game: Game,
        player: Player,
        convention: Convention,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<Vec<Game>> {
        self.find_winning_moves(game, player, convention, None, oracle, budget)
    }

    /// One winning option, even from a heap that has too many to list.
    pub(crate) fn winning_move(
        &mut self,
        game: Game,
        player: Player,
        convention: Convention,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<Option<Game>> {
        if !self.wins_first(game, player, convention.into(), oracle, budget)? {
            return Ok(None);
        }
        for cap in [16, 256, 1 << 12, 1 << 16, 1 << 20, usize::MAX] {
            if cap == 1 << 12
                && convention.is_misere()
                && let Some(option) = self.winning_halving(game, oracle, budget)?
            {
                return Ok(Some(option));
            }
            let found =
                self.find_winning_moves(game, player, convention, Some(cap), oracle, budget)?;
            if !found.is_empty() {
                return Ok(found.first().copied());
            }
        }
        Ok(None)
    }

    /// One winning option. Among boards it is the first in the order of the search for a win, so that search has
    /// already done most of the work. That order depends on the position alone.
    pub(crate) fn any_winning_move(
        &mut self,
        game: Game,
        player: Player,
        convention: Convention,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<Option<Game>> {
        if let Shape::Negative(inner) = self.shape(game) {
            let found =
                self.any_winning_move(inner, player.opponent(), convention, oracle, budget)?;
            return found.map(|option| self.negative(option, budget)).transpose();
        }
        let is_normal = !convention.is_misere();
        // Boards that cancel add up to 0. So the rest decides who wins, and a move that wins it wins the whole.
        if is_normal && let Some(rest) = self.without_any_opposites(game, budget)? {
            let (cancelled, _) = self.cancel_common_terms(game, rest)?;
            let found = self.any_winning_move(rest, player, convention, oracle, budget)?;
            return found.map(|option| self.sum(&[option, cancelled])).transpose();
        }
        let has_nim_values = is_normal && self.is_evidently_impartial(game, budget)?;
        let terms = self.terms(game);
        let mut boards = Vec::new();
        for term in self.in_order(terms.iter().map(|term| term.0).collect()) {
            match self.board(term) {
                Some(board) => boards.push((term, board)),
                // The search moves in a number, an infinitesimal or a nim value last, as is done here.
                None if has_nim_values || self.as_atom(term).is_some() => {}
                None => return self.winning_move(game, player, convention, oracle, budget),
            }
        }
        if !self.wins_first(game, player, convention.into(), oracle, budget)? {
            return Ok(None);
        }
        // That search was of the largest board, beside the values of the others.
        boards.sort_by_key(|(_, board)| Reverse(board.size()));
        for (term, board) in boards {
            let options = self.next_options(term, player, budget)?.to_vec();
            let options = self.in_order(options);
            let ranks = board.ranks(&options, player, convention.is_misere(), self, budget)?;
            let mut ranked = Vec::from_iter(ranks.into_iter().zip(options));
            ranked.sort_by_key(|&(rank, _)| rank);
            for (_, to) in ranked {
                budget.spend(terms.len())?;
                let option = self.replace_term(&terms, term, to)?;
                if !self.wins_first(option, player.opponent(), convention.into(), oracle, budget)? {
                    return Ok(Some(option));
                }
            }
        }
        self.winning_move(game, player, convention, oracle, budget)
    }

    /// A split into nearly equal parts that wins in misère play, in a heap for which the oracle has a rule.
    fn winning_halving(
        &mut self,
        game: Game,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<Option<Game>> {
        if !self.is_evidently_impartial(game, budget)? {
            return Ok(None);
        }
        let terms = self.terms(game);
        for term in self.in_order(terms.iter().map(|term| term.0).collect()) {
            let Shape::Position(rules, position) = self.shape(term) else { continue };
            let code = rules.take_and_break().filter(|code| oracle.has_rule_for(code));
            let (Some(code), Some(heap)) = (code, position.as_heap()) else { continue };
            for parts in code.even_splits(&heap) {
                budget.spend(terms.len())?;
                let to = self.position(&rules, &parts)?;
                let option = self.replace_term(&terms, term, to)?;
                if oracle.is_p(self, option, budget)? {
                    return Ok(Some(option));
                }
            }
        }
        Ok(None)
    }

    /// With a `cap`, stops at the first, and splits off no heap larger than that.
    fn find_winning_moves(
        &mut self,
        game: Game,
        player: Player,
        convention: Convention,
        cap: Option<usize>,
        oracle: &mut dyn MisereOracle,
        budget: &Budget,
    ) -> Result<Vec<Game>> {
        let mut winning = Vec::new();
        let terms = self.terms(game);
        let impartial = self.is_evidently_impartial(game, budget)?;
        for term in self.in_order(terms.iter().map(|term| term.0).collect()) {
            let mut moves = Vec::new();
            match (self.nim_heap(term)?, self.shape(term), cap) {
                // A game plus *k is a P-position just when k is the game's nim value.
                (Some(heap), shape, _) if impartial && heap > LARGE_NIM_HEAP => {
                    let rest = self.replace_term(&terms, term, Game::ZERO)?;
                    let target = if convention.is_misere() {
                        self.misere_value_of_rest(rest, oracle, budget)?
                    } else {
                        self.nim_value(rest, budget)?
                    };
                    match shape {
                        _ if target >= heap => {}
                        Shape::Position(rules, _) if target > 0 => {
                            moves.push(self.position(&rules, &[Position::integer(target.into())])?);
                        }
                        _ => moves.push(self.nim(target)?),
                    }
                }
                (_, Shape::Position(ref rules, ref position), Some(cap))
                    if let (Some(code), Some(heap)) =
                        (rules.take_and_break(), position.as_heap()) =>
                {
                    code.moves_within(&heap, cap, &mut |parts| {
                        budget.spend(8)?;
                        self.position(rules, parts).map(|to| moves.push(to))
                    })?;
                }
                _ => {
                    moves = self
                        .next_options(term, player, budget)
                        .map(|all| self.in_order(all.to_vec()))?
                }
            }
            for to in moves {
                budget.spend(terms.len())?;
                let option = self.replace_term(&terms, term, to)?;
                if !self.wins_first(option, player.opponent(), convention.into(), oracle, budget)? {
                    winning.push(option);
                    if cap.is_some() {
                        return Ok(winning);
                    }
                }
            }
        }
        Ok(self.in_order(winning))
    }
}

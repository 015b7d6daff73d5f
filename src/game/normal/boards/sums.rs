//! Sums and comparisons that have a board in them. The largest board is searched, beside the values of the rest.

use super::Solvable;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::{Convention, Form, Game, Games, Player, Shape};

/// A board is compared by search only with a few terms, whose sum is a number or is within these bounds.
const SIMPLE_TERMS: usize = 3;
const SIMPLE_SIZE: u32 = 100;
const SIMPLE_BIRTHDAY: u32 = 8;

/// A term of a sum that is a board or the negative of one.
struct BoardTerm {
    term: Game,
    board: Box<dyn Solvable>,
    is_negated: bool,
}

impl Games {
    /// The game without its sign.
    pub(super) fn unsigned(&self, term: Game) -> Game {
        match self.shape(term) {
            Shape::Negative(inner) => inner,
            _ => term,
        }
    }

    pub(super) fn is_valued(&self, term: Game) -> bool {
        self.memo.normal.canonical.contains_key(&self.unsigned(term))
    }

    /// The terms that are boards or their negatives, and whose values are not yet known. The largest is last.
    fn unvalued_boards(&self, sum: Game) -> Vec<BoardTerm> {
        let as_board = |term: Game| {
            let unsigned = self.unsigned(term);
            Some(BoardTerm { term, board: self.board(unsigned)?, is_negated: unsigned != term })
        };
        let terms = self.terms(sum);
        let unvalued = terms.iter().map(|term| term.0).filter(|&term| !self.is_valued(term));
        let mut boards = Vec::from_iter(unvalued.filter_map(as_board));
        boards.sort_by_key(|term| term.board.size());
        boards
    }

    fn without(&mut self, sum: Game, term: Game) -> Result<Game> {
        self.replace_term(&self.terms(sum), term, Game::ZERO)
    }

    /// Whether the first player wins a game that is evidently impartial. Its largest board is given no value.
    pub(in crate::game) fn wins_impartial(&mut self, game: Game, budget: &Budget) -> Result<bool> {
        let game = match self.without_opposites(game, Game::ZERO, budget)? {
            Some([fewer, _]) => fewer,
            None => game,
        };
        let terms = self.terms(game);
        let unpaired =
            terms.iter().filter(|(term, count)| count.bit(0) && self.to_explore(*term).is_none());
        let boards = unpaired.filter_map(|(term, _)| Some((*term, self.board(*term)?)));
        let Some((largest, board)) = boards.max_by_key(|(_, board)| board.size()) else {
            return Ok(self.nim_value(game, budget)? != 0);
        };
        let rest = self.without(game, largest)?;
        let heap = self.nim_value(rest, budget)?;
        board.wins(self.forms.nimber(heap)?.into(), Player::Left, self, budget)
    }

    /// Whether `player` wins moving first, unless that player's stop is 0.
    pub(super) fn wins_by_stop(
        &mut self,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let stop = &self.stops(game, budget)?[player as usize];
        if stop.is_zero() {
            return Ok(None);
        }
        Ok(Some(stop.sign().is_gt() == (player == Player::Left)))
    }

    /// Whether `player` wins moving first, found with no more canonical forms than it takes.
    pub(in crate::game) fn wins_by_value(
        &mut self,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let boards = self.unvalued_boards(game);
        let largest = boards.iter().rfind(|term| !term.is_negated);
        let rest = largest.map_or(Ok(game), |largest| self.without(game, largest.term))?;
        if let Some([fewer, _]) = self.without_opposites(game, Game::ZERO, budget)? {
            self.meet_parts(rest, budget)?;
            return self.wins_by_value(fewer, player, budget);
        }
        if let Some(largest) = largest {
            let rest = self.as_difference(rest, budget)?;
            // The rest may have held the same board.
            if !self.is_valued(largest.term) {
                return match self.wins_by_counting(&*largest.board, rest, player, budget)? {
                    Some(wins) => Ok(wins),
                    None => largest.board.wins(rest, player, self, budget),
                };
            }
        } else if let [only] = &boards[..]
            && let Some(wins) = self.wins_beside_simple(only, game, Game::ZERO, player, budget)?
        {
            return Ok(wins);
        }
        if self.terms(game).len() > 2
            && let Some(wins) = self.wins_by_stop(game, player, budget)?
        {
            return Ok(wins);
        }
        let whole = self.as_difference(game, budget)?;
        self.wins_beside_value(Form::ZERO, whole, player, budget)
    }

    fn simple_value(&mut self, game: Game, budget: &Budget) -> Result<Option<Form>> {
        let terms = self.terms(game);
        let mut forms = terms.iter().filter_map(|(term, _)| term.as_form());
        if terms.len() > SIMPLE_TERMS || forms.any(|form| self.has_large_heap(form)) {
            return Ok(None);
        }
        let value = self.normal_form(game, budget)?;
        let is_small = self.forms.written_size(value) <= SIMPLE_SIZE
            && self.forms.depth(value).is_some_and(|birthday| birthday <= SIMPLE_BIRTHDAY);
        Ok((is_small || self.as_number(value).is_some()).then_some(value))
    }

    /// Whether `player` wins g − h moving first, by a search of one term of g. `None` if canonical forms would do better.
    fn wins_beside_simple(
        &mut self,
        searched: &BoardTerm,
        g: Game,
        h: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let Some(minus) = self.simple_value(h, budget)? else { return Ok(None) };
        let beside = self.without(g, searched.term)?;
        // Counting is tried before the board's value, unless the terms beside it may be costly to add up.
        let has_only_atoms =
            self.terms(beside).iter().all(|(term, _)| self.as_atom(*term).is_some());
        if !has_only_atoms && searched.board.is_better_valued(self, budget)? {
            return Ok(None);
        }
        let Some(plus) = self.simple_value(beside, budget)? else { return Ok(None) };
        let (rest, player) = if searched.is_negated {
            (self.difference(minus, plus, budget)?, player.opponent())
        } else {
            (self.difference(plus, minus, budget)?, player)
        };
        if let Some(wins) = self.wins_by_counting(&*searched.board, rest, player, budget)? {
            self.meet_parts(searched.term, budget)?;
            return Ok(Some(wins));
        }
        if self.is_valued(searched.term) || searched.board.is_better_valued(self, budget)? {
            return Ok(None);
        }
        self.meet_parts(searched.term, budget)?;
        searched.board.wins(rest, player, self, budget).map(Some)
    }

    /// Whether g ≥ h. That is so just when Right loses g − h moving first, and so just when Left loses h − g.
    /// `None` if canonical forms would do better.
    pub(in crate::game) fn is_at_least_by_search(
        &mut self,
        g: Game,
        h: Game,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        if g.as_form().is_some() && h.as_form().is_some() {
            return Ok(None);
        }
        if let Some(fewer) = self.without_opposites(g, h, budget)? {
            self.meet_parts(g, budget)?;
            self.meet_parts(h, budget)?;
            let [g, h] = fewer;
            return self.is_at_least(g, h, Convention::Normal, budget).map(Some);
        }
        let in_g = self.unvalued_boards(g).pop();
        let in_h = self.unvalued_boards(h).pop();
        let size = |term: &Option<BoardTerm>| term.as_ref().map(|term| term.board.size());
        let is_in_g = size(&in_g) >= size(&in_h);
        let wins = match (in_g, in_h) {
            (Some(term), _) if is_in_g => {
                self.wins_beside_simple(&term, g, h, Player::Right, budget)?
            }
            (_, Some(term)) => self.wins_beside_simple(&term, h, g, Player::Left, budget)?,
            (_, None) => None,
        };
        Ok(wins.map(|wins| !wins))
    }
}

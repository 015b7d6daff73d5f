//! Numbers the components below a board, each after its options, and writes out their moves.

use super::numbers::Numbers;
use super::token::Token;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::Player;
use crate::game::rulesets::BoardGame;

/// Is given the tokens of each component, in the order of their numbers.
type Sink<'a> = &'a mut dyn FnMut(&[Token]) -> Result<()>;

pub(super) struct Explorer<G: BoardGame> {
    numbers: Numbers<G::Board>,
    /// The tokens of the components that are being explored.
    open: Vec<Token>,
    /// What their moves leave.
    leaves: Vec<Leaf<G::Board>>,
}

struct Leaf<B> {
    /// The board whose number the token still lacks.
    board: Option<B>,
    token: Token,
    /// It is all that a move leaves, and has yet to be split.
    is_whole: bool,
}

impl<B> Leaf<B> {
    fn new(board: B, is_negated: bool, is_whole: bool) -> Leaf<B> {
        Leaf { board: Some(board), token: Token::NOTHING.negated_if(is_negated), is_whole }
    }

    fn finished(token: Token) -> Leaf<B> {
        Leaf { board: None, token, is_whole: false }
    }
}

impl<G: BoardGame> Explorer<G> {
    pub fn new() -> Self {
        Explorer { numbers: Numbers::new(), open: Vec::new(), leaves: Vec::new() }
    }

    #[inline]
    pub fn known_number(&self, component: &G::Board) -> Option<u32> {
        self.numbers.get(component)
    }

    fn list_leaves(&mut self, game: &G, component: &G::Board, budget: &Budget) -> Result<()> {
        let cost = 1 + game.size(component) / 16;
        let Explorer { numbers, leaves, .. } = self;
        let sides = if game.is_impartial() { 1 } else { 2 };
        for &player in &Player::BOTH[..sides] {
            game.moves(component, player, &mut |option| {
                let before = leaves.len();
                if let Some((whole, is_negated)) = game.as_one_part(&option) {
                    numbers.expect(&whole);
                    leaves.push(Leaf::new(whole, is_negated, true));
                } else {
                    game.normal_parts(&option, &mut |part, is_negated| {
                        numbers.expect(&part);
                        leaves.push(Leaf::new(part, is_negated, false));
                        Ok(())
                    })?;
                }
                match leaves[before..].last_mut() {
                    Some(last) => last.token = last.token.ending_move(),
                    None => leaves.push(Leaf::finished(Token::NOTHING.ending_move())),
                }
                budget.spend(cost)
            })?;
            leaves.push(Leaf::finished(Token::END_OF_SIDE));
        }
        Ok(())
    }

    /// Drops the components that were being explored when the sink refused one. Those with numbers keep them.
    pub fn abandon(&mut self) {
        self.open.clear();
        self.leaves.clear();
    }

    #[inline]
    pub fn number(
        &mut self,
        game: &G,
        part: G::Board,
        sink: Sink<'_>,
        budget: &Budget,
    ) -> Result<u32> {
        match self.known_number(&part) {
            Some(number) => Ok(number),
            None => budget.descend(|| self.explore(game, part, sink, budget)),
        }
    }

    /// Writes out a whole move that is no known component.
    fn split(
        &mut self,
        game: &G,
        whole: &G::Board,
        is_whole_negated: bool,
        sink: Sink<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let before = self.open.len();
        game.normal_parts(whole, &mut |part, is_negated| {
            let number = self.number(game, part, sink, budget)?;
            let token = Token::NOTHING.numbered(number);
            self.open.push(token.negated_if(is_negated != is_whole_negated));
            Ok(())
        })?;
        match self.open[before..].last_mut() {
            Some(last) => *last = last.ending_move(),
            None => self.open.push(Token::NOTHING.ending_move()),
        }
        Ok(())
    }

    /// Gives a number to a component that has none.
    pub fn explore(
        &mut self,
        game: &G,
        component: G::Board,
        sink: Sink<'_>,
        budget: &Budget,
    ) -> Result<u32> {
        let first_token = self.open.len();
        let first_leaf = self.leaves.len();
        self.list_leaves(game, &component, budget)?;
        for place in first_leaf..self.leaves.len() {
            let Leaf { token, is_whole, .. } = self.leaves[place];
            let Some(board) = self.leaves[place].board.take() else {
                self.open.push(token);
                continue;
            };
            if let Some(number) = self.numbers.get(&board) {
                self.open.push(token.numbered(number));
            } else if is_whole {
                self.split(game, &board, token.is_negated(), sink, budget)?;
            } else {
                let number = budget.descend(|| self.explore(game, board, sink, budget))?;
                self.open.push(token.numbered(number));
            }
        }
        self.leaves.truncate(first_leaf);
        sink(&self.open[first_token..])?;
        self.open.truncate(first_token);
        let number = self.numbers.len() as u32 + 1;
        if number >= Token::NUMBERS {
            return Err(Error::too_large("There are more positions than one search can number."));
        }
        self.numbers.insert(component, number);
        Ok(number)
    }
}

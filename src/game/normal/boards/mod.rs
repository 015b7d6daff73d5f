//! Values and outcomes of positions that have a compact form, without storing them as games.

mod catalogue;
mod search;

use self::catalogue::Catalogue;
use self::search::Search;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::data::Grid;
use crate::game::rulesets::{BoardGame, Position};
use crate::game::{Form, Game, Games, Player, Shape, Variant};

/// A position with its rules, whatever its type.
pub(crate) trait Solvable {
    fn value(&self, games: &mut Games, budget: &Budget) -> Result<Form>;

    /// Whether `player` wins the position plus `rest`, moving first.
    fn wins(&self, rest: Form, player: Player, games: &mut Games, budget: &Budget) -> Result<bool>;

    fn size(&self) -> usize;
}

/// Runs `work` with what is known of this game's boards. Only the last game is remembered.
fn with_search<G: BoardGame, T>(
    game: &G,
    games: &mut Games,
    work: impl FnOnce(&mut Search<G>, &mut Games) -> Result<T>,
) -> Result<T> {
    let last = games.memo.normal.boards.take().and_then(|last| last.downcast::<Search<G>>().ok());
    let mut search = last
        .filter(|last| last.game == *game)
        .unwrap_or_else(|| Box::new(Search::new(game.clone())));
    let result = work(&mut search, games)?;
    games.memo.normal.boards = Some(search);
    Ok(result)
}

impl<G: BoardGame> Solvable for (G, G::Board) {
    fn value(&self, games: &mut Games, budget: &Budget) -> Result<Form> {
        with_search(&self.0, games, |search, games| search.value_of_board(&self.1, games, budget))
    }

    fn wins(&self, rest: Form, player: Player, games: &mut Games, budget: &Budget) -> Result<bool> {
        with_search(&self.0, games, |search, games| {
            search.wins_board(&self.1, rest, player, games, budget)
        })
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

    /// Whether `player` wins moving first, found with no more canonical forms than it takes.
    pub(in crate::game) fn wins_by_value(
        &mut self,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let terms = self.terms(game);
        let unvalued =
            terms.iter().filter(|term| !self.memo.normal.canonical.contains_key(&term.0));
        let boards = unvalued.filter_map(|term| Some((term.0, self.board(term.0)?)));
        if let Some((largest, board)) = boards.max_by_key(|(_, board)| board.size()) {
            let rest = self.replace_term(&terms, largest, Game::ZERO)?;
            let rest = self.normal_form(rest, budget)?;
            return board.wins(rest, player, self, budget);
        }
        if terms.len() > 2 {
            let stop = &self.stops(game, budget)?[player as usize];
            if !stop.is_zero() {
                return Ok(stop.sign().is_gt() == (player == Player::Left));
            }
        }
        let value = self.normal_form(game, budget)?;
        Ok(!self.is_as_good(player.opponent(), value, Form::ZERO, budget)?)
    }
}

//! The options of a game, whatever its shape.

use std::sync::Arc;

use super::forms::{MAX_OPTIONS, too_many_options};
use super::store::distinct;
use super::{Form, Game, Games, Player, Shape};
use crate::budget::Budget;
use crate::error::Result;

/// How far the caller means to follow the options.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    OneMove,
    /// Perhaps to the end of play, which must therefore be known to come.
    AllPlay,
}

impl Games {
    /// The games to which `player` can move. Two of them may be the same tree, differently built.
    pub fn options(&mut self, game: Game, player: Player, budget: &Budget) -> Result<Arc<[Game]>> {
        self.find_options(game, player, Reach::AllPlay, budget)
    }

    /// The same, for a caller who does not recurse: under a user's rules, nothing further is looked at.
    pub(crate) fn next_options(
        &mut self,
        game: Game,
        player: Player,
        budget: &Budget,
    ) -> Result<Arc<[Game]>> {
        self.find_options(game, player, Reach::OneMove, budget)
    }

    fn find_options(
        &mut self,
        game: Game,
        player: Player,
        reach: Reach,
        budget: &Budget,
    ) -> Result<Arc<[Game]>> {
        let shape = self.shape(game);
        let player = match &shape {
            Shape::Position(rules, _) if rules.is_impartial() => Player::Left,
            _ => player,
        };
        let is_position = matches!(shape, Shape::Position(..));
        if is_position && reach == Reach::AllPlay {
            self.require_ending(game, budget)?;
        }
        if let Some(options) = self.memo.options.get(&(game, player)) {
            budget.spend(options.len() / 4)?;
            return Ok(options.clone());
        }
        let options_of = |games: &mut Games, part, player| {
            budget.descend(|| games.find_options(part, player, reach, budget))
        };
        let mut found = Vec::new();
        match shape {
            Shape::Form(form) => {
                let options = self.forms.options(form, player, budget)?;
                return Ok(options.into_iter().map(Game::from).collect());
            }
            Shape::Braces(sides) => return Ok(sides[player as usize].clone()),
            Shape::Position(..) if let Some(start) = self.to_explore(game) => {
                found = start.options(player, self, budget)?;
            }
            Shape::Position(rules, position) => {
                rules.moves(&position, player, budget, &mut |parts| {
                    budget.spend(8)?;
                    found.push(self.position(&rules, parts)?);
                    Ok(())
                })?;
            }
            Shape::Sum(terms) => {
                for &(term, _) in terms.iter() {
                    for &option in options_of(self, term, player)?.iter() {
                        budget.spend(4 * terms.len())?;
                        found.push(self.replace_term(&terms, term, option)?);
                    }
                    if found.len() > MAX_OPTIONS {
                        return Err(too_many_options());
                    }
                }
            }
            Shape::Join(first, second) if self.has_no_move(first, reach, budget)? => {
                found = options_of(self, second, player)?.to_vec();
            }
            Shape::Join(first, second) => {
                for &option in options_of(self, first, player)?.iter() {
                    found.push(self.join(option, second)?);
                }
            }
            Shape::Negative(inner) => {
                for &option in options_of(self, inner, player.opponent())?.iter() {
                    found.push(self.negative(option, budget)?);
                }
            }
            Shape::Compound(kind, parts) => {
                let choices =
                    parts.iter().map(|&part| Ok(options_of(self, part, player)?.to_vec()));
                let choices = choices.collect::<Result<Vec<_>>>()?;
                found = self.options_of_compound(kind, &parts, &choices, budget)?;
            }
            Shape::Variant(variant, base) => {
                let of_base =
                    |games: &mut Games, player| Ok(options_of(games, base, player)?.to_vec());
                found = self.options_of_variant(variant, player, budget, of_base)?;
            }
        }
        let options = distinct(found);
        // Only a position is checked before the memo is read, so nothing else may get there unchecked.
        if is_position || reach == Reach::AllPlay || self.memo.explored.is_empty() {
            self.memo.options.insert((game, player), options.clone());
        }
        Ok(options)
    }

    /// Whether neither player can move.
    pub(crate) fn is_over(&mut self, game: Game, budget: &Budget) -> Result<bool> {
        self.has_no_move(game, Reach::AllPlay, budget)
    }

    fn has_no_move(&mut self, game: Game, reach: Reach, budget: &Budget) -> Result<bool> {
        if let Some(form) = game.as_form() {
            return Ok(form == Form::ZERO);
        }
        for player in Player::BOTH {
            if !budget.descend(|| self.find_options(game, player, reach, budget))?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

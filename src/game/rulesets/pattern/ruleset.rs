//! The ruleset of some patterns. Its positions are the texts of boards.

use rustc_hash::FxHashMap;

use super::Patterns;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::Player;
use crate::game::data::Grid;
use crate::game::explore::{Listing, Moves};
use crate::game::normal::Solvable;
use crate::game::rulesets::Domain;
use crate::game::rulesets::{Play, Position, Ruleset, Sketch, Visit};

pub(crate) struct BoardRules {
    pub patterns: Patterns,
    /// The most rows or columns for which the patterns are all the moves.
    pub max_side: usize,
    /// Other spellings of the symbols.
    pub aliases: FxHashMap<char, char>,
}

impl BoardRules {
    /// An alias stands for a symbol, and is not one itself.
    pub fn require_clear_aliases(&self) -> Result<()> {
        let is_symbol = |letter| self.patterns.alphabet.find(letter).is_some();
        match self
            .aliases
            .iter()
            .filter(|(alias, symbol)| is_symbol(**alias) || !is_symbol(**symbol))
            .min()
        {
            Some((alias, symbol)) => Err(Error::invalid(format!(
                "{alias:?} cannot stand for {symbol:?}: the second must be a symbol of these rules, and the first must not."
            ))),
            None => Ok(()),
        }
    }

    pub fn read(&self, position: &Position) -> Result<Grid> {
        let grid = Grid::of_position(position)?;
        if grid.rows().max(grid.columns()) > self.max_side {
            let most = self.max_side;
            return Err(Error::too_large(format!(
                "These rules are for boards of at most {most} cells a side."
            )));
        }
        let grid = grid.map(|symbol| *self.aliases.get(symbol).unwrap_or(symbol));
        self.patterns.require_symbols(&grid)?;
        Ok(grid)
    }
}

impl Ruleset for BoardRules {
    fn domain(&self) -> Domain {
        let alphabet = &self.patterns.alphabet;
        Domain::Grids(alphabet.all().iter().map(|symbol| alphabet.letter(symbol)).collect())
    }

    fn is_impartial(&self) -> bool {
        self.patterns.is_impartial()
    }

    fn admit(&self, position: Position, _: &Budget) -> Result<Position> {
        Ok(Position::board(&self.read(&position)?))
    }

    fn play(&self) -> Play<'_> {
        if self.patterns.ends() { Play::Ends } else { Play::Explored(self) }
    }

    fn moves(
        &self,
        position: &Position,
        player: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let grid = self.read(position)?;
        self.patterns.moves(&grid, player, budget, &mut |option| visit(&[Position::board(&option)]))
    }

    fn components(&self, position: &Position) -> Option<Vec<Position>> {
        let parts = self.patterns.components(&self.read(position).ok()?).ok()?;
        Some(parts.iter().map(Position::board).collect())
    }

    fn negative(&self, position: &Position) -> Option<Position> {
        Some(Position::board(&self.patterns.negative(&self.read(position).ok()?)?))
    }

    fn is_mirrored(&self, position: &Position, budget: &Budget) -> Result<bool> {
        self.patterns.is_mirrored(&self.read(position)?, budget)
    }

    fn board(&self, position: &Position) -> Option<Box<dyn Solvable>> {
        self.patterns.board(&self.read(position).ok()?)
    }

    fn patterns(&self) -> Option<&Patterns> {
        Some(&self.patterns)
    }

    fn describe(&self, position: &Position) -> Result<Position> {
        Ok(self.read(position)?.into())
    }

    fn sketch(&self, position: &Position) -> Option<Sketch> {
        Some(Sketch::Grid(self.read(position).ok()?))
    }

    fn takes_pairs(&self) -> bool {
        true
    }

    fn is_known_by_name(&self) -> bool {
        false
    }
}

impl Moves for BoardRules {
    fn list(
        &self,
        position: &Position,
        player: Player,
        listing: &mut Listing<'_>,
        budget: &Budget,
    ) -> Result<()> {
        self.moves(position, player, budget, &mut |parts| listing.whole_move(parts))
    }

    fn has_parts(&self) -> bool {
        true
    }

    fn parts(&self, position: Position, budget: &Budget) -> Result<Vec<Position>> {
        budget.spend(position.size())?;
        Ok(self.components(&position).unwrap_or_else(|| vec![position]))
    }
}

//! Games on a graph.

mod notation;
mod play;
mod shape;
mod values;

use super::pattern::{Patterns, Source};
use super::{BoardGame, Play, Position, Ruleset, Visit};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::data::Grid;
use crate::game::normal::Solvable;
use crate::game::rulesets::Domain;
use crate::game::{Player, Universe};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GraphRules {
    ChildishHackenbush,
    Col,
    Cutthroat,
    Hackenbush,
    ImpartialCutthroat,
    Snort,
}

static COL: Source = Source::new(
    &["?[^x]?|[^x].[^x]|?[^x]? -> ???|?x?|???"],
    &["?[^o]?|[^o].[^o]|?[^o]? -> ???|?o?|???"],
    false,
);
static SNORT: Source = Source::new(
    &["?[^o]?|[^o].[^o]|?[^o]? -> ???|?x?|???"],
    &["?[^x]?|[^x].[^x]|?[^x]? -> ???|?o?|???"],
    false,
);

impl GraphRules {
    /// A position that is written as a board, with patterns for the same moves. They are quicker than its graph.
    fn as_patterns(self, position: &Position) -> Option<(&'static Patterns, Grid)> {
        let Position::Text(text) = position else { return None };
        let source = match self {
            GraphRules::Col => &COL,
            GraphRules::Snort => &SNORT,
            _ => return None,
        };
        Some((source.patterns()?, Grid::parse(text).ok()?))
    }
}

impl Ruleset for GraphRules {
    fn domain(&self) -> Domain {
        match self {
            GraphRules::ChildishHackenbush | GraphRules::Hackenbush => {
                Domain::Strings("LRG".to_owned())
            }
            GraphRules::Col | GraphRules::Snort | GraphRules::ImpartialCutthroat => Domain::Graphs,
            GraphRules::Cutthroat => Domain::Unlisted,
        }
    }

    fn is_impartial(&self) -> bool {
        BoardGame::is_impartial(self)
    }

    fn takes_pairs(&self) -> bool {
        matches!(self, GraphRules::Col | GraphRules::Snort)
    }

    fn universe(&self) -> Universe {
        match self {
            GraphRules::ChildishHackenbush => Universe::All,
            GraphRules::Cutthroat => Universe::Dicot,
            _ => Universe::DeadEnding,
        }
    }

    fn play(&self) -> Play<'_> {
        Play::Ends
    }

    fn admit(&self, position: Position, _: &Budget) -> Result<Position> {
        self.read(&position).map(|(graph, notation)| self.write(&graph, &notation))
    }

    fn moves(
        &self,
        position: &Position,
        player: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let (graph, notation) = self.read(position)?;
        BoardGame::moves(self, &graph, player, &mut |option| {
            budget.spend(4 * self.size(&graph))?;
            visit(&[self.write(&option, &notation)])
        })
    }

    fn components(&self, position: &Position) -> Option<Vec<Position>> {
        let mut parts = Vec::new();
        self.parts(&self.read(position).ok()?.0, &mut |part, _| {
            parts.push(self.write_part(part));
            Ok(())
        })
        .ok()?;
        Some(parts)
    }

    fn negative(&self, position: &Position) -> Option<Position> {
        let (graph, notation) = self.read(position).ok()?;
        Some(self.write(&play::negative(graph), &notation))
    }

    fn is_mirrored(&self, position: &Position, budget: &Budget) -> Result<bool> {
        let Some((patterns, grid)) = self.as_patterns(position) else { return Ok(false) };
        patterns.is_mirrored(&grid, budget)
    }

    fn describe(&self, position: &Position) -> Result<Position> {
        self.to_value(position)
    }

    fn sketch(&self, position: &Position) -> Option<super::Sketch> {
        self.draw(position).ok()
    }

    fn board(&self, position: &Position) -> Option<Box<dyn Solvable>> {
        if let Some((patterns, grid)) = self.as_patterns(position)
            && let Some(board) = patterns.board(&grid)
        {
            return Some(board);
        }
        Some(Box::new((*self, self.read(position).ok()?.0)))
    }
}

/// Cutthroat on a star with Left's centre, so many of her leaves, and so many of Right's.
/// An impartial star has one number of leaves.
pub(crate) struct CutthroatStars {
    pub is_impartial: bool,
}

impl CutthroatStars {
    fn leaves(&self, position: &Position) -> Result<[usize; 2]> {
        let (leaves, usage) = match self.is_impartial {
            true => (
                position.as_heap().and_then(|leaves| Some([0, leaves.try_into().ok()?])),
                "its number of leaves",
            ),
            false => (
                position.as_pair(),
                "two numbers: the leaves of Left, who has the centre, and those of Right",
            ),
        };
        leaves.ok_or_else(|| Error::invalid(format!("A star is given by {usage}, below 2^63.")))
    }
}

impl Ruleset for CutthroatStars {
    fn domain(&self) -> Domain {
        if self.is_impartial { Domain::Heaps } else { Domain::Pairs }
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn takes_pairs(&self) -> bool {
        !self.is_impartial
    }

    fn universe(&self) -> Universe {
        Universe::Dicot
    }

    fn play(&self) -> Play<'_> {
        Play::Ends
    }

    fn admit(&self, position: Position, _: &Budget) -> Result<Position> {
        self.leaves(&position).map(|_| position)
    }

    fn moves(
        &self,
        position: &Position,
        player: Player,
        _: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let star = |a, b| {
            if self.is_impartial {
                Position::heap(b)
            } else {
                Position::List([a, b].map(Position::heap).into())
            }
        };
        let [a, b] = self.leaves(position)?;
        if b == 0 {
            return Ok(());
        }
        if self.is_impartial || player == Player::Left {
            visit(&[])?;
            a.checked_sub(1).map_or(Ok(()), |a| visit(&[star(a, b)]))?;
        }
        if self.is_impartial || player == Player::Right {
            visit((b > 1).then(|| star(a, b - 1)).as_slice())?;
        }
        Ok(())
    }
}

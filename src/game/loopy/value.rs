//! The value of a loopy game: its onside S and its offside T, the stoppers with S⁺ = G⁺ and T⁻ = G⁻.
//!
//! Not every game has them, and no test is known that shows when one has not. So a side is found, with proof, or is unknown.

use std::sync::Arc;

use super::outcome::endless_for;
use super::stoppers::Stopper;
use super::{Engine, Graph, Loopy, Node, Side, Sides, Term};
use crate::error::{Error, Result, get_or_try};
use crate::game::{Game, Player};

/// How long the sides of one term are sought, when the graph could answer the question too.
const TERM_STEPS: u64 = 30_000_000;

fn unknown_side(side: Side) -> Error {
    let name = if side == Side::On { "onside" } else { "offside" };
    Error::too_large(format!(
        "The {name} of this game is unknown: no stopper has been proved to be it, and it may be none."
    ))
    .with_hint("The outcome of the game, and how it compares with others, can still be asked.")
}

impl Engine<'_> {
    /// `None` if it is unknown.
    fn find_side(&mut self, game: &Loopy, side: Side) -> Result<Option<Stopper>> {
        if let Some(&known) = self.memo.sides.get(&(game.clone(), side)) {
            return Ok(known);
        }
        let found = self.budget.descend(|| match game {
            Loopy::Short(game) => self.stopper_of_short(*game).map(Some),
            Loopy::Sided(sides) => self.find_side(sides.get(side), side),
            Loopy::Negative(inner) => {
                let found = self.find_side(inner, side.other())?;
                found.map(|stopper| self.opposite(stopper)).transpose()
            }
            Loopy::Position(placed) => {
                let (charted, start) = self.charted(placed)?;
                let graph = &charted.chart.graph;
                // These sides need no value of any follower.
                let player = if side == Side::On { Player::Left } else { Player::Right };
                let endless = get_or_try(&charted.endless[side as usize], || {
                    endless_for(player, graph, self.budget)
                })?;
                if endless[start.index()] {
                    let on = self.on()?;
                    return Ok(Some(if side == Side::On { on } else { self.opposite(on)? }));
                }
                // A stopper is its own onside and its own offside.
                let is_stopper = get_or_try(&charted.is_stopper, || graph.is_stopper(self.budget))?;
                let side = if *is_stopper { Side::On } else { side };
                let sides = &charted.sides[side as usize];
                Ok(get_or_try(sides, || self.sides_over_short(graph, side))?[start.index()])
            }
            Loopy::Node(system, start) => {
                let graph = system.graph().with_leaves(|leaf| self.find_side(leaf, side))?;
                if graph.leaves().any(Option::is_none) {
                    return self.side_by_graph(game, side);
                }
                let graph = graph.with_leaves(|leaf| leaf.ok_or_else(|| unknown_side(side)))?;
                let sides = self.sides_of_graph(&graph, side)?;
                for node in graph.nodes() {
                    self.memo.sides.insert((system.node(node), side), sides[node.index()]);
                }
                Ok(sides[start.index()])
            }
            Loopy::Sum(terms) => match self.side_of_sum(terms, side)? {
                None => self.side_by_graph(game, side),
                found => Ok(found),
            },
        })?;
        self.memo.sides.insert((game.clone(), side), found);
        Ok(found)
    }

    fn sides_over_short(
        &mut self,
        graph: &Graph<Game>,
        side: Side,
    ) -> Result<Vec<Option<Stopper>>> {
        let graph = graph.with_leaves(|&leaf| self.stopper_of_short(leaf))?;
        self.sides_of_graph(&graph, side)
    }

    /// A game may have a side although a part of it has none.
    fn side_by_graph(&mut self, game: &Loopy, side: Side) -> Result<Option<Stopper>> {
        let found = self.budget.within(TERM_STEPS, || {
            let graph = self.followers_on(Some(side), game)?.graph;
            Ok(self.sides_over_short(&graph, side)?[Node::FIRST.index()])
        })?;
        Ok(found.flatten())
    }

    /// Sides add side by side. Many copies are taken by doubling.
    fn side_of_sum(&mut self, terms: &[Term], side: Side) -> Result<Option<Stopper>> {
        let zero = self.stopper_of_short(Game::ZERO)?;
        let mut total = zero;
        for term in terms {
            let Some(one) = self.find_side(&term.game, side)? else { return Ok(None) };
            let mut copies = zero;
            for bit in (0..term.count.bits()).rev() {
                copies = self.add_stoppers(copies, copies, side)?;
                if term.count.bit(bit) {
                    copies = self.add_stoppers(copies, one, side)?;
                }
            }
            total = self.add_stoppers(total, copies, side)?;
        }
        Ok(Some(total))
    }

    fn require_side(&mut self, game: &Loopy, side: Side) -> Result<Stopper> {
        self.find_side(game, side)?.ok_or_else(|| unknown_side(side))
    }

    fn require_sides(&mut self, game: &Loopy) -> Result<Sides<Stopper>> {
        Ok(Sides {
            on: self.require_side(game, Side::On)?,
            off: self.require_side(game, Side::Off)?,
        })
    }

    /// Both sides, unless those of some term are unknown or are slow to come.
    pub(super) fn ready_sides(&mut self, game: &Loopy) -> Result<Option<Sides<Stopper>>> {
        for term in game.terms().iter() {
            let is_plain = match &term.game {
                // A chart is needed either way, so it does not count.
                Loopy::Position(placed) => self.charted(placed).map(|_| false)?,
                other => matches!(other, Loopy::Short(_)),
            };
            if !is_plain
                && self.budget.try_within(TERM_STEPS, || self.require_sides(&term.game))?.is_none()
            {
                return Ok(None);
            }
        }
        self.require_sides(game).map(Some)
    }

    /// The onside or the offside, in canonical form.
    pub fn side(&mut self, game: &Loopy, side: Side) -> Result<Loopy> {
        let stopper = self.require_side(game, side)?;
        self.game_of_stopper(stopper)
    }

    /// The canonical stopper that equals the game, or else its two sides.
    pub fn canonical(&mut self, game: &Loopy) -> Result<Loopy> {
        let sides = self.require_sides(game)?;
        self.game_of_sides(sides)
    }

    fn game_of_sides(&mut self, sides: Sides<Stopper>) -> Result<Loopy> {
        let on = self.game_of_stopper(sides.on)?;
        if sides.on == sides.off {
            return Ok(on);
        }
        let off = self.game_of_stopper(sides.off)?;
        Ok(Loopy::Sided(Arc::new(Sides { on, off })))
    }

    /// Whether the two sides are the same.
    pub fn equals_stopper(&mut self, game: &Loopy) -> Result<bool> {
        let sides = self.require_sides(game)?;
        Ok(sides.on == sides.off)
    }

    /// The game whose sides equal these two stoppers. `None` unless the onside is at least the offside.
    pub fn with_sides(&mut self, on: &Loopy, off: &Loopy) -> Result<Option<Loopy>> {
        let on = self.require_side(on, Side::On)?;
        let off = self.require_side(off, Side::Off)?;
        if !self.survives(on, off)? {
            return Ok(None);
        }
        self.game_of_sides(Sides { on, off }).map(Some)
    }

    /// The stop of each side when `player` starts. A strong stop leaves out `over` and `under`.
    pub fn stop(&mut self, game: &Loopy, player: Player, is_strong: bool) -> Result<Loopy> {
        let sides = self.require_sides(game)?;
        let on = self.stop_of_stopper(sides.on, player, is_strong)?;
        let off = self.stop_of_stopper(sides.off, player, is_strong)?;
        self.game_of_sides(Sides { on, off })
    }
}

//! Coins that slide along the edges of a directed graph.

use indexmap::IndexMap;

use super::{Moves, Position};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::Player;

/// A position is the vertex on which a coin stands. Coins do not obstruct each other.
pub(crate) struct Coins {
    edges: IndexMap<Position, Vec<Position>>,
}

impl Coins {
    /// A vertex that is only ever a target has no edges out.
    pub fn new(mut edges: IndexMap<Position, Vec<Position>>) -> Coins {
        for target in edges.values().flatten().cloned().collect::<Vec<_>>() {
            edges.entry(target).or_default();
        }
        Coins { edges }
    }

    pub fn vertices(&self) -> Vec<Position> {
        self.edges.keys().cloned().collect()
    }
}

impl Moves for Coins {
    fn is_impartial(&self) -> bool {
        true
    }

    fn admit(&self, position: &Position) -> Result<()> {
        match self.edges.contains_key(position) {
            true => Ok(()),
            false => Err(Error::invalid(format!("The graph has no vertex {position}."))),
        }
    }

    fn list(&mut self, position: &Position, _: Player, _: &Budget) -> Result<Vec<Vec<Position>>> {
        Ok(self.edges.get(position).into_iter().flatten().map(|to| vec![to.clone()]).collect())
    }
}

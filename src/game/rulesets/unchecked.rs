//! Rules that come from a user, and so might let play go on for ever.

use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Position, Ruleset, Visit};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::Player;

/// The longest line of play that is followed before it is suspected of never ending.
const MAX_LINE: usize = 2_000_000;

/// A source of moves that promises nothing.
pub(crate) trait Moves: Send {
    fn is_impartial(&self) -> bool;

    fn admit(&self, _position: &Position) -> Result<()> {
        Ok(())
    }

    /// Each move, as the components that it leaves.
    fn list(
        &mut self,
        position: &Position,
        player: Player,
        budget: &Budget,
    ) -> Result<Vec<Vec<Position>>>;
}

type Listed = Arc<[Vec<Vec<Position>>]>;

/// A ruleset that gives the moves of a position only after seeing that all play from it ends.
pub(crate) struct Acyclic<M> {
    impartial: bool,
    state: Mutex<(M, FxHashMap<Position, Listed>)>,
}

impl<M: Moves> Acyclic<M> {
    pub fn new(moves: M) -> Self {
        Acyclic {
            impartial: moves.is_impartial(),
            state: Mutex::new((moves, FxHashMap::default())),
        }
    }

    /// Walks everything below `root`, depth first. Returns one list of moves for each player who differs.
    pub fn explore(&self, root: &Position, budget: &Budget) -> Result<Listed> {
        let (moves, finished) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let players = &Player::BOTH[..if self.impartial { 1 } else { 2 }];
        let mut line = IndexSet::<Position, FxBuildHasher>::default();
        let mut open: Vec<(Listed, Vec<Position>)> = Vec::new();
        let mut next = Some(root.clone());
        loop {
            if let Some(position) = next.take().filter(|position| !finished.contains_key(position))
            {
                if let Some(start) = line.get_index_of(&position) {
                    return Err(cycle(
                        &line.as_slice()[start..].iter().chain([&position]).collect::<Vec<_>>(),
                    ));
                }
                if line.len() >= MAX_LINE {
                    let message = format!(
                        "Play from {root} has gone on for {MAX_LINE} moves and has reached {position}."
                    );
                    return Err(Error::too_large(message)
                        .with_hint("Check that the moves run out, for instance at 0."));
                }
                let listed: Listed = players
                    .iter()
                    .map(|&p| moves.list(&position, p, budget))
                    .collect::<Result<_>>()?;
                let below: Vec<_> = listed.iter().flatten().flatten().cloned().collect();
                budget.spend(8 + below.len())?;
                line.insert(position);
                open.push((listed, below));
            }
            let Some((listed, below)) = open.last_mut() else { return Ok(finished[root].clone()) };
            next = below.pop();
            if next.is_none() {
                finished.extend(line.pop().map(|position| (position, listed.clone())));
                open.pop();
            }
        }
    }
}

fn cycle(positions: &[&Position]) -> Error {
    let mut steps: Vec<_> = positions.iter().map(|position| position.to_string()).collect();
    if steps.len() > 8 {
        steps.splice(4..steps.len() - 2, ["…".to_owned()]);
    }
    Error::invalid(format!("The moves go round in a cycle: {}.", steps.join(" → ")))
        .with_hint("Play must always end, so no position may lead back to itself.")
}

impl<M: Moves> Ruleset for Acyclic<M> {
    fn is_impartial(&self) -> bool {
        self.impartial
    }

    fn admit(&self, position: Position) -> Result<Position> {
        self.state
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .0
            .admit(&position)
            .map(|()| position)
    }

    fn is_known_by_name(&self) -> bool {
        false
    }

    fn vet(&self, position: &Position, budget: &Budget) -> Result<()> {
        self.explore(position, budget).map(drop)
    }

    fn moves(
        &self,
        position: &Position,
        player: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let listed = self.explore(position, budget)?;
        listed[player as usize % listed.len()].iter().try_for_each(|parts| visit(parts))
    }
}

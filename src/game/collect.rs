//! Gives back the memory of games that nothing can reach.
//!
//! Say that a loop has made a million games since a checkpoint, and that its variables hold two of
//! them. Those two are named as survivors. The store returns to the checkpoint and makes them again,
//! with all their parts, and a [`Renumbering`] tells their new handles. Games from before the
//! checkpoint stay as they are, and all games keep their order of age.

use fixedbitset::FixedBitSet;

use super::{Checkpoint, Game, Games};
use crate::error::Result;

/// The games since a checkpoint, numbered from 0: the forms, and then the symbolic games.
/// Every game comes after its parts.
#[derive(Clone, Copy)]
struct Recent {
    since: Checkpoint,
    forms: usize,
}

impl Recent {
    fn number(self, game: Game) -> Option<usize> {
        match game.as_form() {
            Some(form) => (form.0 as usize).checked_sub(self.since.forms.nodes),
            None => Some(self.forms + game.symbolic_index().checked_sub(self.since.shapes)?),
        }
    }

    fn game(self, number: usize) -> Game {
        match number.checked_sub(self.forms) {
            None => Game((self.since.forms.nodes + number) as u32),
            Some(index) => Game::symbolic(self.since.shapes + index),
        }
    }
}

/// The games since a checkpoint that are still wanted.
pub(crate) struct Survivors {
    recent: Recent,
    kept: FixedBitSet,
}

impl Survivors {
    pub fn keep(&mut self, game: Game) {
        if let Some(number) = self.recent.number(game) {
            self.kept.insert(number);
        }
    }
}

/// The handles that the survivors have after a collection.
pub(crate) struct Renumbering {
    recent: Recent,
    handles: Vec<Game>,
}

impl Renumbering {
    pub fn of(&self, game: Game) -> Game {
        self.recent.number(game).map_or(game, |number| self.handles[number])
    }
}

impl Games {
    /// No survivors yet, among the games that were made since the checkpoint.
    pub(crate) fn survivors(&self, since: Checkpoint) -> Survivors {
        let now = self.checkpoint();
        let forms = now.forms.nodes - since.forms.nodes;
        let kept = FixedBitSet::with_capacity(forms + now.shapes - since.shapes);
        Survivors { recent: Recent { since, forms }, kept }
    }

    /// Forgets every memo, and every game since the checkpoint that is no part of a survivor.
    ///
    /// If most of them survive, they are all left where they are, and there is no renumbering.
    pub(crate) fn collect(&mut self, mut survivors: Survivors) -> Result<Option<Renumbering>> {
        let recent = survivors.recent;
        *self.memo = Default::default();
        for number in (0..survivors.kept.len()).rev() {
            if survivors.kept.contains(number) {
                for part in self.recipe(recent.game(number)).parts() {
                    survivors.keep(part);
                }
            }
        }
        if 2 * survivors.kept.count_ones(..) >= survivors.kept.len() {
            return Ok(None);
        }
        let recipes: Vec<_> =
            survivors.kept.ones().map(|number| self.recipe(recent.game(number))).collect();
        self.roll_back(recent.since);

        let handles = vec![Game::ZERO; survivors.kept.len()];
        let mut renumbering = Renumbering { recent, handles };
        for (number, recipe) in survivors.kept.ones().zip(recipes) {
            let parts: Vec<Game> = recipe.parts().iter().map(|&old| renumbering.of(old)).collect();
            renumbering.handles[number] = recipe.make(&parts, self)?;
        }
        Ok(Some(renumbering))
    }
}

//! The functions of one ruleset, with an interpreter to run them.

use super::reader::Reader;
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::eval::{Arg, Interpreter, Region};
use crate::game::data::Grid;
use crate::game::explore::Listing;
use crate::game::rulesets::Position;
use crate::game::{Game, Games, Import, Outcome, Player};
use crate::stack::drop_nested;
use crate::value::Value;

#[derive(Clone, Default)]
pub(crate) struct Hooks {
    /// The moves of both players, or of each; or the test of what is legal.
    pub sides: Vec<Arg>,
    pub position: Option<Arg>,
    pub components: Option<Arg>,
    pub value: Option<Arg>,
}

impl Hooks {
    fn all(&mut self) -> impl Iterator<Item = &mut Arg> {
        self.sides
            .iter_mut()
            .chain(&mut self.position)
            .chain(&mut self.components)
            .chain(&mut self.value)
    }
}

pub(super) struct Runner {
    vm: Interpreter,
    hooks: Hooks,
    /// What the functions give is copied out at once, so no game that they make outlives its call.
    region: Region,
}

/// Its definitions may hold another ruleset, and that one's another.
impl Drop for Runner {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.vm.globals));
        drop_nested(std::mem::take(&mut self.hooks));
    }
}

type Fork = fn(&Interpreter, &[Value]) -> Result<(Interpreter, crate::value::Values)>;

impl Runner {
    pub fn new(vm: &Interpreter, hooks: &Hooks) -> Result<Runner> {
        Runner::forked(vm, hooks, Interpreter::fork)
    }

    pub fn copy(&mut self, budget: &Budget) -> Result<Runner> {
        self.vm.budget = budget.clone();
        Runner::forked(&self.vm, &self.hooks, Interpreter::twin)
    }

    fn forked(vm: &Interpreter, hooks: &Hooks, fork: Fork) -> Result<Runner> {
        let mut hooks = hooks.clone();
        let originals: Vec<_> = hooks.all().map(|function| function.value.clone()).collect();
        let (vm, copies) = fork(vm, &originals)?;
        for (function, copy) in hooks.all().zip(copies.iter()) {
            function.value = copy.clone();
        }
        Ok(Runner { region: vm.region(), vm, hooks })
    }

    /// Works under the limits of its caller.
    pub fn within<T>(
        &mut self,
        budget: &Budget,
        work: impl FnOnce(&mut Runner) -> Result<T>,
    ) -> Result<T> {
        self.vm.budget = budget.without_step_limit();
        let result = work(self)
            .and_then(|result| self.vm.end_turn(&mut self.region, &mut []).map(|()| result));
        budget.absorb(&self.vm.budget);
        result
    }

    pub fn position(&mut self, written: Position) -> Result<Position> {
        let Some(function) = &self.hooks.position else { return Ok(written) };
        function.part(self.vm.apply(function, [(&written).into()])?).position()
    }

    pub fn is_legal(&mut self, grid: Grid, player: Option<Player>) -> Result<bool> {
        let function = &self.hooks.sides[0];
        let verdict = match player {
            Some(Player::Left) => self.vm.apply(function, [grid.into(), Outcome::L.into()])?,
            Some(Player::Right) => self.vm.apply(function, [grid.into(), Outcome::R.into()])?,
            None => self.vm.apply(function, [grid.into()])?,
        };
        function.part(verdict).boolean()
    }

    pub fn components(&mut self, position: &Position) -> Result<Vec<Position>> {
        let Some(function) = &self.hooks.components else { return Ok(vec![position.clone()]) };
        let given = self.vm.apply(function, [position.into()])?;
        if !given.is_sequence() {
            let message = format!(
                "At {position}, this function gives {}, and not a list of positions.",
                self.vm.brief(&given)
            );
            return Err(function.error(message));
        }
        given.iterate()?.map(|part| function.part(part).position()).collect()
    }

    pub fn value(&mut self, position: &Position, games: &mut Games) -> Result<Option<Game>> {
        let Some(function) = &self.hooks.value else { return Ok(None) };
        let given = self.vm.apply(function, [position.into()])?;
        let game = given.to_game(&mut self.vm.games).map_err(|error| error.at(function.span))?;
        if self.hooks.sides.len() == 1 && !self.vm.is_impartial(game)? {
            let message = format!(
                "At {position}, this function gives {}, which is not impartial.",
                self.vm.brief(&given)
            );
            return Err(function.error(message).hinting("The nim heap of n is `nim(n)`."));
        }
        Ok(Some(Import::new(&self.vm.games, games, &self.vm.budget).game(game)?))
    }

    pub fn list(
        &mut self,
        position: &Position,
        player: Player,
        listing: &mut Listing<'_>,
    ) -> Result<()> {
        let function = &self.hooks.sides[player as usize % self.hooks.sides.len()];
        let mut reader = Reader::new(function, position, self.hooks.sides.len() == 1, listing);
        self.vm.stream(function, position.into(), &mut reader)
    }
}

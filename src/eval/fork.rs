//! Interpreters that run beside this one: a worker of `parallel_map`, or the moves of a ruleset.
//!
//! Each has its own store of games, so the values that go there and back are copied.

use rustc_hash::FxHashSet;

use super::Interpreter;
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Games, Import};
use crate::value::{Copier, Value, Values};

/// A ruleset's moves may use another ruleset, and so on, this many times.
const MAX_NESTING: usize = 16;

/// The values, with their games made again in another store.
pub(crate) fn copy_between(
    values: &[Value],
    from: &Games,
    to: &mut Games,
    budget: &Budget,
) -> Result<Values> {
    let mut import = Import::new(from, to, budget);
    Copier::new(&mut |game| import.game(game), budget).values(values)
}

impl Interpreter {
    /// A new interpreter, with a copy of these functions and of every global that they can reach.
    pub fn fork(&self, functions: &[Value]) -> Result<(Interpreter, Values)> {
        if self.nesting >= MAX_NESTING {
            return Err(Diagnostic::too_large(
                "Rulesets or `parallel_map` are nested too deeply inside each other.",
            ));
        }
        let (mut fork, copies) = self.twin(functions)?;
        fork.nesting += 1;
        Ok((fork, copies))
    }

    /// Like [`fork`](Self::fork), for an interpreter that is to run in the place of this one.
    pub fn twin(&self, functions: &[Value]) -> Result<(Interpreter, Values)> {
        let mut fork = Interpreter::new(self.registry, self.outlet.world.clone());
        fork.shared = self.shared.clone();
        fork.names = self.names.clone();
        fork.convention = self.convention;
        fork.nesting = self.nesting;
        fork.budget = self.budget.for_worker();
        fork.globals.resize(self.globals.len(), Value::Unset);
        let copies = fork.take_in(functions, &self.games, &self.globals)?;
        Ok((fork, copies))
    }

    /// Copies values from the interpreter that this is a fork of, with the globals that they need.
    pub fn take_in(
        &mut self,
        values: &[Value],
        games: &Games,
        globals: &[Value],
    ) -> Result<Values> {
        let mut import = Import::new(games, &mut self.games, &self.budget);
        let mut new_handle = |game| import.game(game);
        let mut copier = Copier::new(&mut new_handle, &self.budget);
        let copies = copier.values(values)?;
        let mut seen = FxHashSet::default();
        while let Some(slot) = copier.globals.pop() {
            if seen.insert(slot) && matches!(self.globals[slot], Value::Unset) {
                self.globals[slot] = copier.value(&globals[slot])?;
            }
        }
        Ok(copies)
    }
}

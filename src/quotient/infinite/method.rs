//! The choice between an automaton and inequalities, for all the P-positions of an infinite quotient.

use super::solve::{Found, unfinished};
use super::{Heaps, Infinite, Linear, Proof, Solved};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Reached, Remedy, Result};
use crate::game::Games;
use crate::quotient::About;

/// The work of the linear method, times the effort, when it is asked for and when the automaton has failed.
const LINEAR_STEPS: u64 = 1 << 30;
const FALLBACK_STEPS: u64 = 1 << 26;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Automaton,
    Linear,
}

/// How hard to try. With no method, the linear one has a short turn after the automaton.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub method: Option<Method>,
    pub factor: usize,
}

impl Effort {
    /// The factor for all that comes before the linear method.
    pub(super) fn early_factor(self) -> usize {
        if self.method == Some(Method::Linear) { 1 } else { self.factor }
    }
}

impl Heaps {
    /// The game is impartial.
    pub(super) fn solve(
        self,
        about: &About,
        games: &mut Games,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Solved> {
        let is_linear = effort.method == Some(Method::Linear);
        match self.search(!is_linear, effort.early_factor(), budget)? {
            Found::Infinite(proof)
                if is_linear || (effort.method.is_none() && !proof.is_total()) =>
            {
                self.solve_linear(proof, about, games, effort, budget).map(Solved::Infinite)
            }
            found => self.solved(found, about, games, budget),
        }
    }

    /// The proof has the witness.
    fn solve_linear(
        self,
        proof: Proof,
        about: &About,
        games: &mut Games,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Infinite> {
        if budget.checks_quotients() {
            self.confirmed(&proof, about, games, budget)?;
        }
        let allowed = |steps: u64| steps.saturating_mul(effort.factor as u64);
        let mut search = || self.checked_linear(about, games, budget);
        let found = if effort.method.is_some() {
            budget.within(allowed(LINEAR_STEPS), search)
        } else {
            // Nobody asked for this turn, so it is not an error to run out of memory in it.
            let turn = || budget.try_within(allowed(FALLBACK_STEPS), &mut search);
            budget.within_memory(turn).map(Option::flatten)
        };
        match found {
            Ok(Some(linear)) => Infinite::new(self, proof, Some(linear)),
            Ok(None) if effort.method.is_some() => Err(unfinished()),
            Ok(None) => Err(unfinished().with_remedy(Remedy::TryLinear)),
            Err(mut error) => {
                if error.is_too_large() {
                    error = error.with_remedy(Remedy::TryAutomaton);
                }
                let reached = Reached { is_proved_infinite: true, ..Reached::default() };
                Err(error
                    .having_reached(reached)
                    .having_established("The quotient is proved infinite."))
            }
        }
    }

    fn checked_linear(&self, about: &About, games: &mut Games, budget: &Budget) -> Result<Linear> {
        let linear = Linear::search(&self.options, budget)?;
        match self.check_linear(&linear, about, games, budget) {
            // The checker's test for a solution of inequalities can fail to show that there is none.
            Err(error) if error.kind() == ErrorKind::Invalid => Err(Error::too_large(
                "Inequalities were found for the P-positions, but the checker cannot prove them.",
            )),
            verdict => verdict.map(|()| linear),
        }
    }
}

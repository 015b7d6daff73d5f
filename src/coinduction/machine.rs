//! A finite machine: buttons move it between states, and each state shows a light.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Observable;
use crate::budget::Budget;
use crate::error::{Error, Result};

/// A deterministic machine whose states, buttons and lights are numbered from 0.
#[derive(Clone, PartialEq, Eq)]
pub struct Machine {
    buttons: usize,
    next: Vec<u32>,
    lights: Vec<u32>,
}

/// Numbers the distinct values in order of their first appearance.
pub(super) fn numbered<T: Hash + Eq>(values: impl Iterator<Item = T>) -> Vec<u32> {
    let mut seen = IndexSet::<T, FxBuildHasher>::default();
    values.map(|value| seen.insert_full(value).0 as u32).collect()
}

impl Machine {
    /// The machine in which a button takes a state to `next[state][button]`.
    pub fn new(next: &[Vec<u32>], lights: Vec<u32>) -> Result<Machine> {
        let buttons = next.first().map_or(0, Vec::len);
        let fits = |row: &Vec<u32>| {
            row.len() == buttons && row.iter().all(|&state| (state as usize) < next.len())
        };
        match next.iter().position(|row| !fits(row)) {
            Some(state) => Err(Error::invalid(format!(
                "Row {state} of the table does not name one state for each button."
            ))),
            None if lights.len() != next.len() => {
                Err(Error::invalid("There must be one light for each state."))
            }
            None => Ok(Machine::from_rows(buttons, next.concat(), lights)),
        }
    }

    /// The caller has checked the table, which is given row after row.
    pub(crate) fn from_rows(buttons: usize, next: Vec<u32>, lights: Vec<u32>) -> Machine {
        Machine { buttons, next, lights }
    }

    /// The same moves, with other lights.
    pub(crate) fn with_lights(&self, lights: Vec<u32>) -> Machine {
        Machine { lights, ..self.clone() }
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.lights.len()
    }

    pub(crate) fn buttons(&self) -> usize {
        self.buttons
    }

    pub(crate) fn row(&self, state: u32) -> &[u32] {
        &self.next[state as usize * self.buttons..][..self.buttons]
    }

    pub(crate) fn lights(&self) -> &[u32] {
        &self.lights
    }

    /// The machine with one state for each of the [`classes`](Self::classes), and the first member of each.
    pub(crate) fn merged(&self, classes: &[u32]) -> (Machine, Vec<u32>) {
        let mut firsts = Vec::new();
        (0..).zip(classes).for_each(|(state, &class)| {
            firsts.extend((class as usize == firsts.len()).then_some(state))
        });
        let next = firsts
            .iter()
            .flat_map(|&state| self.row(state))
            .map(|&to| classes[to as usize])
            .collect();
        (
            Machine {
                buttons: self.buttons,
                next,
                lights: firsts.iter().map(|&state| self.lights[state as usize]).collect(),
            },
            firsts,
        )
    }

    /// The chain A₀ ⊇ A₁ ⊇ …, down to the largest bisimulation. Aₙ relates the states that fewer
    /// than n presses cannot tell apart.
    pub(crate) fn approximations(&self, budget: &Budget) -> Result<Vec<Vec<u32>>> {
        let mut chain = vec![vec![0; self.states()]];
        loop {
            budget.spend(self.states() * (2 + self.buttons))?;
            let last = &chain[chain.len() - 1];
            let look = |state: u32| {
                (
                    self.lights[state as usize],
                    self.row(state).iter().map(|&to| last[to as usize]).collect::<Vec<_>>(),
                )
            };
            let finer = numbered((0..self.states() as u32).map(look));
            if finer == *last {
                return Ok(chain);
            }
            chain.push(finer);
        }
    }
}

impl Observable for &Machine {
    fn buttons(&self) -> usize {
        self.buttons
    }

    fn next(&mut self, state: u32, button: usize) -> Result<u32> {
        Ok(self.row(state)[button])
    }

    fn light(&mut self, state: u32) -> Result<u32> {
        Ok(self.lights[state as usize])
    }
}

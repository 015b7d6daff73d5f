//! An automaton over heap sizes, run on a position and on one of its options side by side.
//!
//! A move replaces a heap h by parts u ≥ v. Reading from the smallest size up, the option has an extra heap at v,
//! another at u, and then lacks one at h. A `Run` is the option's state, with how far that has got.

use rustc_hash::FxHashSet;

use super::format::{SizeAutomaton, SizeState};
use super::octal::Octal;
use crate::budget::Budget;
use crate::error::{Result, require};

pub(super) type State = u32;

/// From the larger part to the heap that was moved in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Gap {
    pub sizes: u32,
    /// Whether any number of whole periods may be added.
    pub repeats: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stage {
    /// The smaller part has been read.
    Split(Gap),
    /// Both parts have, and this much of the gap is left.
    Waiting(Gap),
    Done,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Run {
    pub state: State,
    pub stage: Stage,
}

/// The states of a position, and of an option of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pair {
    pub position: State,
    pub option: State,
}

pub(super) struct Reader<'a> {
    pub code: &'a Octal,
    states: &'a [SizeState],
    pub start: u32,
    pub period: u32,
}

impl<'a> Reader<'a> {
    /// Tests that the automaton has the right shape.
    pub fn new(stored: &'a SizeAutomaton, code: &'a Octal) -> Result<Reader<'a>> {
        let SizeAutomaton { start, period, small, ref states, .. } = *stored;
        // Each size has a state, so these bounds keep every sum of sizes from overflowing.
        let count = states.len().min(1 << 28) as u32;
        require(
            (1..=count).contains(&period) && start <= count && (1..=count).contains(&small),
            "its start, period or `small` is out of range",
        )?;
        require(
            small + period <= start && code.reach() + 2 < start as usize,
            "its periodic part starts too early",
        )?;
        require(states[0].size == 1, "its first state is not at size 1")?;
        for state in states {
            require(
                state.add < count
                    && state.step < count
                    && (1..start + period).contains(&state.size),
                "a state of its automaton is malformed",
            )?;
            let next_size = if state.size + 1 == start + period { start } else { state.size + 1 };
            let stepped = states[state.step as usize];
            require(
                states[state.add as usize].size == state.size,
                "adding a heap changes the size",
            )?;
            require(stepped.size == next_size, "a step does not lead to the next size")?;
            require(stepped.is_p == state.is_p, "a step changes the outcome")?;
        }
        Ok(Reader { code, states, start, period })
    }

    pub fn states(&self) -> impl Iterator<Item = State> + Clone + use<> {
        0..self.states.len() as State
    }

    pub fn size(&self, state: State) -> u32 {
        self.states[state as usize].size
    }

    pub fn is_p(&self, state: State) -> bool {
        self.states[state as usize].is_p
    }

    pub fn add(&self, state: State) -> State {
        self.states[state as usize].add
    }

    pub fn step(&self, state: State) -> State {
        self.states[state as usize].step
    }

    /// The runs whose first part is at the size of this state. With `smaller`, that size counts as the smaller part of a split.
    pub fn beginnings(&self, state: State, smaller: Option<Gap>) -> Vec<Run> {
        let size = self.size(state);
        let exactly = |sizes| Stage::Waiting(Gap { sizes, repeats: false });
        let mut runs = Vec::new();
        if self.code.allows(size as usize, 0) {
            runs.push(Run { state, stage: exactly(0) });
        }
        for take in 0..=self.code.reach() as u32 {
            if self.code.allows(take as usize, 1) {
                runs.push(Run { state: self.add(state), stage: exactly(take) });
            }
            if let Some(gap) = smaller.filter(|_| self.code.allows(take as usize, 2)) {
                let stage = Stage::Split(Gap { sizes: take + gap.sizes, ..gap });
                runs.push(Run { state: self.add(state), stage });
            }
        }
        runs
    }

    /// The run after it takes the present size as its larger part.
    pub fn with_larger_part(&self, run: Run) -> Option<Run> {
        let Stage::Split(gap) = run.stage else { return None };
        Some(Run { state: self.add(run.state), stage: Stage::Waiting(gap) })
    }

    /// The run after a heap that stays in the option.
    pub fn after_heap(&self, run: Run) -> Run {
        Run { state: self.add(run.state), ..run }
    }

    /// The run after a heap that is the one moved in, if it can be.
    pub fn after_moved_heap(&self, run: Run) -> Option<Run> {
        let is_due = matches!(run.stage, Stage::Waiting(Gap { sizes: 0, .. }));
        is_due.then_some(Run { stage: Stage::Done, ..run })
    }

    /// The run at the next size, unless it has missed its heap.
    pub fn after_step(&self, run: Run) -> Option<Run> {
        let stage = match run.stage {
            Stage::Waiting(Gap { sizes: 0, repeats: false }) => return None,
            Stage::Waiting(gap @ Gap { sizes: 0, .. }) => {
                Stage::Waiting(Gap { sizes: self.period - 1, ..gap })
            }
            Stage::Waiting(gap) => Stage::Waiting(Gap { sizes: gap.sizes - 1, ..gap }),
            other => other,
        };
        Some(Run { state: self.step(run.state), stage })
    }

    /// Every pair in which these runs can end, each beside the state of its position.
    pub fn endings(&self, mut pending: Vec<(State, Run)>, budget: &Budget) -> Result<Vec<Pair>> {
        let mut seen = FxHashSet::default();
        let mut endings = Vec::new();
        while let Some((position, run)) = pending.pop() {
            if !seen.insert((position, run)) {
                continue;
            }
            budget.spend(4)?;
            if run.stage == Stage::Done {
                endings.push(Pair { position, option: run.state });
            }
            pending.extend(self.with_larger_part(run).map(|run| (position, run)));
            pending.push((self.add(position), self.after_heap(run)));
            pending.extend(self.after_moved_heap(run).map(|run| (self.add(position), run)));
            pending.extend(self.after_step(run).map(|run| (self.step(position), run)));
        }
        Ok(endings)
    }
}

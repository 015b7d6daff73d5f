//! Playing by an automaton over heap sizes.
//!
//! It reads a position from the smallest heaps up, with one letter to *add* a heap of the present size and one to *step* to the next
//! size. A long run of either letter soon goes round a cycle, so sizes and counts may be huge.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::Counts;
use crate::budget::Budget;
use crate::checker::format::{SizeAutomaton, SizeState};
use crate::error::{Error, Result};
use crate::game::Period;

fn after_many(
    automaton: &SizeAutomaton,
    mut state: u32,
    letter: fn(&SizeState) -> u32,
    count: &BigUint,
    budget: &Budget,
) -> Result<u32> {
    let mut orbit = IndexSet::new();
    loop {
        budget.tick()?;
        if *count == orbit.len().into() {
            return Ok(state);
        }
        if let (preperiod, false) = orbit.insert_full(state) {
            return Ok(orbit[Period { preperiod, period: orbit.len() - preperiod }.fold(count)]);
        }
        state = letter(&automaton.states[state as usize]);
    }
}

pub(super) fn after_steps(
    automaton: &SizeAutomaton,
    state: u32,
    count: &BigUint,
    budget: &Budget,
) -> Result<u32> {
    after_many(automaton, state, |state| state.step, count, budget)
}

fn after_heaps(
    automaton: &SizeAutomaton,
    state: u32,
    count: &BigUint,
    budget: &Budget,
) -> Result<u32> {
    after_many(automaton, state, |state| state.add, count, budget)
}

pub(super) fn is_p(automaton: &SizeAutomaton, counts: &Counts, budget: &Budget) -> Result<bool> {
    let mut state = 0;
    let mut size = &BigUint::one();
    for (next_size, count) in counts {
        state = after_steps(automaton, state, &(next_size - size), budget)?;
        state = after_heaps(automaton, state, count, budget)?;
        size = next_size;
    }
    Ok(automaton.states[state as usize].is_p)
}

/// The states of two positions, each with the same context added.
type Pair = [u32; 2];

/// The pairs that some context leads to, each with the context of fewest heaps that has been found.
type Reached = BTreeMap<Pair, Vec<BigUint>>;

/// Reads two positions together with every context.
struct Comparison<'a> {
    automaton: &'a SizeAutomaton,
    size: BigUint,
    reached: Reached,
    /// The pairs that are known to be reached, but only by contexts of a vast number of heaps, have no entry in `reached`.
    possible: Vec<Pair>,
}

/// Some heaps beside which two positions have different outcomes, if there are any.
pub(super) fn context(
    automaton: &SizeAutomaton,
    pair: [&Counts; 2],
    budget: &Budget,
) -> Result<Option<Counts>> {
    let mut comparison = Comparison {
        automaton,
        size: BigUint::one(),
        reached: Reached::from([([0, 0], Vec::new())]),
        possible: vec![[0, 0]],
    };
    let sizes = std::collections::BTreeSet::from_iter(pair.iter().flat_map(|counts| counts.keys()));
    for size in sizes {
        comparison.go_to(size, budget)?;
        let counts = pair.map(|counts| counts.get(size).cloned().unwrap_or_default());
        comparison.apply(|side, state| after_heaps(automaton, state, &counts[side], budget))?;
    }
    comparison.finish(budget)
}

fn keep_shorter(reached: &mut Reached, pair: Pair, context: Vec<BigUint>) -> bool {
    let is_shorter = reached.get(&pair).is_none_or(|known| context.len() < known.len());
    if is_shorter {
        reached.insert(pair, context);
    }
    is_shorter
}

impl Comparison<'_> {
    fn state(&self, state: u32) -> SizeState {
        self.automaton.states[state as usize]
    }

    /// Changes each state, given whether it is that of the first position or of the second.
    fn apply(&mut self, change: impl Fn(usize, u32) -> Result<u32>) -> Result<()> {
        let changed = |pair: Pair| Result::Ok([change(0, pair[0])?, change(1, pair[1])?]);
        for (pair, context) in std::mem::take(&mut self.reached) {
            keep_shorter(&mut self.reached, changed(pair)?, context);
        }
        self.possible = self.possible.iter().map(|&pair| changed(pair)).collect::<Result<_>>()?;
        Ok(())
    }

    /// Lets the context have any number of heaps of the present size.
    fn add_any_heaps(&mut self, budget: &Budget) -> Result<()> {
        for (mut pair, mut context) in self.reached.clone() {
            loop {
                budget.spend(4 + context.len())?;
                pair = pair.map(|state| self.state(state).add);
                context.push(self.size.clone());
                if !keep_shorter(&mut self.reached, pair, context.clone()) {
                    break;
                }
            }
        }
        let mut possible = std::collections::BTreeSet::new();
        for mut pair in self.possible.iter().copied() {
            while possible.insert(pair) {
                pair = pair.map(|state| self.state(state).add);
            }
        }
        self.possible = possible.into_iter().collect();
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        let automaton = self.automaton;
        self.size += 1u8;
        self.apply(|_, state| Ok(automaton.states[state as usize].step))
    }

    /// Over a long stretch the possible pairs repeat. Whole cycles of them are skipped, with no heaps in the context there.
    fn go_to(&mut self, size: &BigUint, budget: &Budget) -> Result<()> {
        let automaton = self.automaton;
        let mut history = IndexSet::new();
        while self.size < *size {
            self.add_any_heaps(budget)?;
            if let (first, false) = history.insert_full(self.possible.clone()) {
                let cycle = history.len() - first;
                // Two more cycles are read, so that a context can end as it needs to.
                let cycles = (size - &self.size) / cycle;
                if cycles > 2u8.into() {
                    let skipped = (cycles - 2u8) * cycle;
                    let possible = self.possible.clone();
                    self.apply(|_, state| after_steps(automaton, state, &skipped, budget))?;
                    self.possible = possible;
                    self.size += skipped;
                    self.add_any_heaps(budget)?;
                }
                history.clear();
            }
            self.step()?;
        }
        Ok(())
    }

    /// Goes on with larger and larger heaps in the context, until nothing new can come.
    fn finish(mut self, budget: &Budget) -> Result<Option<Counts>> {
        let mut history = IndexSet::new();
        let mut is_possible = false;
        loop {
            self.add_any_heaps(budget)?;
            let differs = |pair: &Pair| self.state(pair[0]).is_p != self.state(pair[1]).is_p;
            let contexts =
                self.reached.iter().filter(|(pair, _)| differs(pair)).map(|(_, context)| context);
            if let Some(context) = contexts.min_by_key(|context| context.len()) {
                let mut counts = Counts::new();
                for heap in context {
                    *counts.entry(heap.clone()).or_insert_with(BigUint::zero) += 1u8;
                }
                return Ok(Some(counts));
            }
            is_possible |= self.possible.iter().any(differs);
            if !history
                .insert((self.possible.clone(), Vec::from_iter(self.reached.keys().copied())))
            {
                break;
            }
            self.step()?;
        }
        if is_possible {
            return Err(Error::too_large(
                "These positions can be told apart, but no context of a reasonable number of heaps has been found.",
            ));
        }
        Ok(None)
    }
}

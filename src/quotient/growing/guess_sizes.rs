//! Guesses automata over heap sizes from a partial quotient.
//!
//! The state at a size is the element of the heaps read so far. To close the cycle, each state at the end of the first period is
//! matched with one at its start: two match if they have the same outcomes with all sums of the next few periods of heaps.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::sizes::after_steps;
use crate::budget::Budget;
use crate::checker::format::{SizeAutomaton, SizeState};
use crate::coinduction::Machine;
use crate::error::Result;
use crate::quotient::Quotient;

/// How many periods of heaps are used to tell states apart.
const PERIODS_AHEAD: usize = 4;
/// The periodic part may start at each of these multiples of the period.
const STARTS: std::ops::RangeInclusive<usize> = 3..=12;
/// The fewer parts the checker follows exactly, the quicker it is, and the more true automata it refuses.
const SMALL_PARTS: [usize; 4] = [4, 6, 10, 20];
/// The buttons of the machine that is minimised.
const ADD: usize = 0;
const STEP: usize = 1;

struct Evidence<'a> {
    quotient: &'a Quotient,
    /// For each heap, its product with each element.
    times: Vec<Vec<u32>>,
    period: usize,
}

/// The smallest come first.
pub(super) fn guesses(
    quotient: &Quotient,
    period: usize,
    budget: &Budget,
) -> Result<Vec<SizeAutomaton>> {
    let mut times = Vec::new();
    while let Some(heap) = quotient.heap(times.len()) {
        budget.allocate(4 * quotient.order())?;
        times.push(quotient.solution.table.row(heap.0));
    }
    let evidence = Evidence { quotient, times, period };
    let mut guesses = Vec::new();
    for start in STARTS.map(|turns| turns * period) {
        if start + (PERIODS_AHEAD + 1) * period >= evidence.times.len() {
            break;
        }
        let Some(states) = evidence.states(start, budget)? else { continue };
        let mut automaton = SizeAutomaton {
            start: start as u32,
            period: period as u32,
            small: 0,
            states,
            witness: 0,
        };
        let Some(witness) = witness(&automaton, budget)? else { continue };
        automaton.witness = witness;
        for small in SMALL_PARTS.into_iter().filter(|small| small + period <= start) {
            guesses.push(SizeAutomaton { small: small as u32, ..automaton.clone() });
        }
    }
    Ok(guesses)
}

/// A heap of the first period that is P with its equal, and N with a heap two periods larger.
fn witness(automaton: &SizeAutomaton, budget: &Budget) -> Result<Option<u32>> {
    let add = |state: u32| automaton.states[state as usize].add;
    let is_p = |state: u32| automaton.states[state as usize].is_p;
    for heap in automaton.start..automaton.start + automaton.period {
        let alone = add(after_steps(automaton, 0, &(heap - 1).into(), budget)?);
        let later = after_steps(automaton, alone, &(2 * automaton.period).into(), budget)?;
        if is_p(add(alone)) && !is_p(add(later)) {
            return Ok(Some(heap));
        }
    }
    Ok(None)
}

impl Evidence<'_> {
    fn is_p(&self, x: u32) -> bool {
        self.quotient.solution.is_p[x as usize]
    }

    /// The elements of the sums of heaps up to `last`.
    fn sums_up_to(&self, last: usize, budget: &Budget) -> Result<IndexSet<u32, FxBuildHasher>> {
        let mut sums = IndexSet::from_iter([0]);
        for times in &self.times[1..=last] {
            let mut place = 0;
            while let Some(&x) = sums.get_index(place) {
                sums.insert(times[x as usize]);
                place += 1;
            }
            budget.spend(place)?;
        }
        Ok(sums)
    }

    /// For each sum of heaps below `start` + `period`, a sum of heaps up to `start` that matches it, if all have one.
    fn matches(&self, start: usize, budget: &Budget) -> Result<Option<FxHashMap<u32, u32>>> {
        // One machine holds two copies of the quotient. In the second, each button adds a heap that is a period larger.
        let order = self.quotient.order() as u32;
        let buttons = PERIODS_AHEAD * self.period + 1;
        budget.allocate(8 * buttons * order as usize)?;
        let mut next = Vec::new();
        let mut lights = Vec::new();
        for copy in [0, 1] {
            let first = start + copy as usize * self.period;
            for x in 0..order {
                next.extend(
                    self.times[first..first + buttons]
                        .iter()
                        .map(|times| copy * order + times[x as usize]),
                );
                lights.push(self.is_p(x).into());
            }
        }
        let classes = Machine::from_rows(buttons, next, lights).classes(budget)?;

        let mut by_class = FxHashMap::default();
        for x in self.sums_up_to(start, budget)? {
            by_class.entry(classes[x as usize]).or_insert(x);
        }
        let matched = |x: u32| Some((x, *by_class.get(&classes[(order + x) as usize])?));
        Ok(self.sums_up_to(start + self.period - 1, budget)?.into_iter().map(matched).collect())
    }

    /// The states of the least automaton whose periodic part starts there.
    fn states(&self, start: usize, budget: &Budget) -> Result<Option<Vec<SizeState>>> {
        let Some(matches) = self.matches(start, budget)? else { return Ok(None) };
        let mut found = IndexSet::<(usize, u32), FxBuildHasher>::from_iter([(1, 0)]);
        let mut next = Vec::new();
        let mut lights = Vec::new();
        while let Some(&(size, x)) = found.get_index(lights.len()) {
            budget.spend(8)?;
            let added = (size, self.times[size][x as usize]);
            let stepped =
                if size + 1 == start + self.period { (start, matches[&x]) } else { (size + 1, x) };
            next.extend([added, stepped].map(|state| found.insert_full(state).0 as u32));
            lights.push(2 * size as u32 + u32::from(self.is_p(x)));
        }
        let machine = Machine::from_rows(2, next, lights);
        let (least, _) = machine.merged(&machine.classes(budget)?);
        let state = |(state, &light): (u32, &u32)| SizeState {
            size: light / 2,
            is_p: light % 2 == 1,
            add: least.row(state)[ADD],
            step: least.row(state)[STEP],
        };
        Ok(Some((0..).zip(least.lights()).map(state).collect()))
    }
}

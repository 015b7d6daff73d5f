//! Comparing two states on the fly, up to equivalence (Hopcroft and Karp), and checking a relation.

use rustc_hash::FxHashSet;

use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};

/// A machine that may number its states only as they are met.
pub(crate) trait Observable {
    fn buttons(&self) -> usize;
    fn next(&mut self, state: u32, button: usize) -> Result<u32>;
    fn light(&mut self, state: u32) -> Result<u32>;
}

pub(crate) enum Comparison {
    /// Pairs whose equivalence closure is a bisimulation.
    Bisimilar(Vec<[u32; 2]>),
    /// A shortest sequence of buttons after which the lights differ.
    Distinguished(Vec<usize>),
}

/// Why a relation is no bisimulation.
pub(crate) enum Flaw {
    Lights([u32; 2]),
    /// A pair, a button, and the pair outside the relation to which it leads.
    Escape([u32; 2], usize, [u32; 2]),
}

/// An equivalence relation that grows.
#[derive(Default)]
struct Equivalence(Vec<u32>);

impl Equivalence {
    fn root(&mut self, mut state: u32) -> u32 {
        self.0.extend(self.0.len() as u32..=state);
        while self.0[state as usize] != state {
            self.0[state as usize] = self.0[self.0[state as usize] as usize];
            state = self.0[state as usize];
        }
        state
    }

    /// False if they were related already.
    fn relate(&mut self, pair: [u32; 2]) -> bool {
        let [a, b] = pair.map(|state| self.root(state));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}

/// Relates at most `limit` pairs.
pub(crate) fn compare(
    machine: &mut dyn Observable,
    start: [u32; 2],
    limit: usize,
    budget: &Budget,
) -> Result<Comparison> {
    let (mut related, mut pairs, mut reached_by) =
        (Equivalence::default(), vec![start], vec![(0, 0)]);
    related.relate(start);
    let mut place = 0;
    while let Some(&[s, t]) = pairs.get(place).filter(|_| start[0] != start[1]) {
        if machine.light(s)? != machine.light(t)? {
            let steps = std::iter::successors(Some(place), |&at| Some(reached_by[at].0))
                .take_while(|&at| at > 0);
            let mut buttons: Vec<_> = steps.map(|at| reached_by[at].1).collect();
            buttons.reverse();
            return Ok(Comparison::Distinguished(buttons));
        }
        if place >= limit {
            return Err(Error::too_large(format!("The answer is unknown: {limit} pairs of states show no difference, but they lead to more."))
                .with_remedy(Remedy::MorePairs));
        }
        for button in 0..machine.buttons() {
            budget.spend(2)?;
            let next = [machine.next(s, button)?, machine.next(t, button)?];
            if related.relate(next) {
                pairs.push(next);
                reached_by.push((place, button));
            }
        }
        place += 1;
    }
    Ok(Comparison::Bisimilar(pairs))
}

/// The first flaw in a relation, or in its equivalence closure.
pub(crate) fn check_relation(
    machine: &mut dyn Observable,
    pairs: &[[u32; 2]],
    closed: bool,
    budget: &Budget,
) -> Result<Option<Flaw>> {
    let (listed, mut closure): (FxHashSet<_>, _) = (pairs.iter().collect(), Equivalence::default());
    pairs.iter().for_each(|&pair| _ = closure.relate(pair));
    for &[s, t] in pairs {
        if machine.light(s)? != machine.light(t)? {
            return Ok(Some(Flaw::Lights([s, t])));
        }
        for button in 0..machine.buttons() {
            budget.spend(2)?;
            let next = [machine.next(s, button)?, machine.next(t, button)?];
            if !(listed.contains(&next)
                || (closed && closure.root(next[0]) == closure.root(next[1])))
            {
                return Ok(Some(Flaw::Escape([s, t], button, next)));
            }
        }
    }
    Ok(None)
}

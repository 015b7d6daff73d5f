//! Least and greatest fixed points of an operator on sets, by iteration.

use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    /// From the empty set.
    Up,
    /// From the whole universe.
    Down,
}

pub(crate) struct Iteration {
    /// The iterates, if they were asked for, or else the last two. Each is sorted.
    pub sets: Vec<Vec<u32>>,
    /// An element that the step after the last iterate moves the wrong way, as no monotone operator can.
    pub against: Option<u32>,
}

/// Applies the operator until nothing changes, or the iterates hold `limit` elements between them.
pub(crate) fn iterate(
    mut start: Vec<u32>,
    direction: Direction,
    keeps_all: bool,
    limit: usize,
    operator: &mut dyn FnMut(&[u32]) -> Result<Vec<u32>>,
    budget: &Budget,
) -> Result<Iteration> {
    start.sort_unstable();
    start.dedup();
    let (universe, mut sets, mut handled, mut steps) = (start.clone(), vec![start], 0, 0);
    loop {
        let last = &sets[sets.len() - 1];
        let mut next = operator(last)?;
        budget.spend(1 + next.len())?;
        next.sort_unstable();
        next.dedup();
        next.retain(|x| direction == Direction::Up || universe.binary_search(x).is_ok());
        let (smaller, larger) =
            if direction == Direction::Up { (last, &next) } else { (&next, last) };
        let against = smaller.iter().copied().find(|x| larger.binary_search(x).is_err());
        if against.is_some() || next == *last {
            return Ok(Iteration { sets, against });
        }
        (handled, steps) = (handled + next.len(), steps + 1);
        if direction == Direction::Up && handled > limit {
            return Err(Error::too_large(format!("The fixed point is unknown: after {steps} steps the set has {} elements, and still grows.", next.len()))
                .with_remedy(Remedy::MoreMembers));
        }
        sets.drain(..if keeps_all { 0 } else { sets.len() - 1 });
        sets.push(next);
    }
}

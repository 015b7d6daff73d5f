//! Guessing that a heap is a follower, from its first slices.

use super::automata::State;
use super::proof::Follower;
use super::sets::Sets;
use crate::budget::Budget;
use crate::error::Result;

const MAX_PREPERIOD: u32 = 4;
const PERIODS: [u32; 3] = [2, 4, 6];
const MAX_COPIES: u32 = 12;

/// The simplest follower that fits the slices. If the level is one already, this says less than that did.
pub(super) fn guess(
    sets: &mut Sets,
    level: u32,
    slices: &[State],
    budget: &Budget,
) -> Result<Option<Follower>> {
    let before = sets.follower(level);
    let mut candidates = Vec::new();
    for (period, preperiod) in PERIODS
        .iter()
        .flat_map(|&period| (0..=MAX_PREPERIOD).map(move |preperiod| (period, preperiod)))
    {
        for &like in sets.wild.iter().filter(|&&wild| wild < level) {
            let copies = (2..=MAX_COPIES).step_by(2);
            candidates.extend(copies.map(|copies| Follower {
                level,
                preperiod,
                period,
                like,
                copies,
            }));
        }
    }
    candidates.retain(|new| {
        before.is_none_or(|old| {
            (new.like, new.copies * old.period) == (old.like, old.copies * new.period)
                && new.preperiod >= old.preperiod
                && new.period % old.period == 0
        })
    });
    candidates.sort_by_key(|follower| (follower.length(), follower.copies));
    'candidates: for follower in candidates {
        let (early, late) =
            (&slices[follower.preperiod as usize..], &slices[follower.length() as usize..]);
        for (&early, &late) in early.iter().zip(late).rev() {
            if sets.add_periods(early, follower, 1, budget)? != late {
                continue 'candidates;
            }
        }
        return Ok(Some(follower));
    }
    Ok(None)
}

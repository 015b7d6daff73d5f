//! The moves of some heaps, grouped by what they add to the wild counts.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::automata::State;
use super::proof::Follower;
use super::sets::Sets;
use super::turn::{Move, to_move};
use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{Counts, Cut, Cycle, MoveList, Mover, NOTHING, Set};

/// A count for each wild heap, from the lowest.
pub(super) type Wild = SmallVec<[u64; 8]>;

/// Each addition to the wild counts, with what else its moves do.
pub(super) struct Moves(Vec<(Wild, MoveList)>);

/// What a sum adds to the wild counts, and beside which positions: it may complete a follower's period.
fn additions(sets: &mut Sets, option: &Move, budget: &Budget) -> Result<Vec<(Wild, Set)>> {
    let sum = &option.leaves;
    let allowed = to_move(&mut sets.diagrams, option.by)?;
    let count = |&wild| sum.iter().find(|term| term.0 == wild).map_or(0, |term| term.1.into());
    let mut cases = vec![(sets.wild.iter().map(count).collect::<Wild>(), allowed)];
    for &(level, count) in sum {
        let Some(follower) = sets.follower(level) else { continue };
        let place = usize::from(sets.place(follower.like).expect("a follower is like a wild heap"));
        let gains: Vec<_> =
            (0..follower.length()).map(|copies| follower.periods(copies + count)).collect();
        for (counts, beside) in std::mem::take(&mut cases) {
            for gain in gains[0]..=gains[gains.len() - 1] {
                let (slices, mut counts): (Vec<_>, _) =
                    (gains.iter().map(|&other| Set::from(other == gain)).collect(), counts.clone());
                let here = sets.diagrams.sequence(level, &slices, follower.period as usize)?;
                counts[place] += u64::from(gain * follower.copies);
                cases.push((counts, sets.diagrams.intersection(beside, here, budget)?));
            }
        }
    }
    Ok(cases)
}

impl Moves {
    /// Each is the level of a heap that is not wild, or 0 if no heap goes, and what comes.
    pub fn new<'a>(
        sets: &mut Sets,
        moves: impl Iterator<Item = (u32, &'a Move)>,
        budget: &Budget,
    ) -> Result<Moves> {
        let mut groups = BTreeMap::<Wild, BTreeMap<Mover, Vec<Counts>>>::new();
        for (level, option) in moves {
            budget.spend(4)?;
            let cut = sets.follower(level).map(|Follower { preperiod, period, .. }| Cut {
                cycle: Cycle { preperiod, period },
                may_move: u32::MAX,
            });
            let periodic: Counts =
                option.leaves.iter().copied().filter(|term| sets.place(term.0).is_none()).collect();
            for (counts, beside) in additions(sets, option, budget)? {
                let group = groups.entry(counts).or_default();
                group.entry(Mover { level, cut, beside }).or_default().push(periodic.clone());
            }
        }
        Ok(Moves(
            groups
                .into_iter()
                .map(|(counts, group)| (counts, sets.diagrams.moves(group)))
                .collect(),
        ))
    }

    /// Those that only add one of these sums.
    pub fn to(sets: &mut Sets, sums: &[Move], budget: &Budget) -> Result<Moves> {
        Moves::new(sets, sums.iter().map(|sum| (0, sum)), budget)
    }

    /// The positions that have one of the moves into the set.
    pub fn sources(&self, sets: &mut Sets, set: State, budget: &Budget) -> Result<State> {
        self.0.iter().try_fold(NOTHING, |all, (counts, list)| {
            let shifted = (0..)
                .zip(counts)
                .try_fold(set, |set, (place, &count)| sets.add(set, place, count as u32, budget))?;
            let sources = sets.sources(shifted, *list, budget)?;
            sets.union(all, sources, budget)
        })
    }

    /// Their cell at these wild counts.
    pub fn sources_at(
        &self,
        sets: &mut Sets,
        set: State,
        at: &Wild,
        budget: &Budget,
    ) -> Result<Set> {
        budget.spend(2 * self.0.len())?;
        self.0.iter().try_fold(NOTHING, |all, (counts, list)| {
            let mut moved = at.clone();
            moved.iter_mut().zip(counts).for_each(|(count, more)| *count += more);
            let sources = sets.sources(sets.automata.at(set, &moved), *list, budget)?;
            sets.union(all, sources, budget)
        })
    }
}

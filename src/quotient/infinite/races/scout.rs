//! Going through the sums of large heaps, from the lightest, in search of one beside which the small heaps race.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::periodic::{Solved, Solver};
use super::race::{Race, Races};
use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{Counts, NOTHING, Set, Shifts};
use crate::quotient::infinite::turn::Move;

/// A sum whose slice takes more than this is passed over, with all that lead to it.
const SLICE_STEPS: u64 = 1 << 22;
/// The large heaps end before one that has an option with more copies of a large heap than this.
const MAX_PARTS: u32 = 64;

/// A sum of large heaps, as their levels in increasing order.
pub(super) type Large = SmallVec<[u16; 8]>;

/// The moves of one large heap that leave the same large heaps.
struct Moves {
    large: Large,
    small: Shifts,
}

struct LargeHeap {
    /// More than that of any option, and more than that of any lower level.
    weight: u64,
    moves: Vec<Moves>,
}

/// An option of a sum of large heaps, with the small heaps that may come with it.
pub(super) struct LargeOption {
    pub large: Large,
    small: Shifts,
}

pub(super) struct Scout {
    /// The levels up to this one are small.
    pub small: u32,
    /// From the first large level.
    heaps: Vec<LargeHeap>,
    /// For each sum that is solved, the sums of small heaps that are P beside it.
    pub slices: FxHashMap<Large, Set>,
    /// The sums to come, by weight. So each comes after all its options.
    pending: BinaryHeap<Reverse<(u64, Large)>>,
}

impl Scout {
    pub fn new(
        heaps: &[Vec<Move>],
        small: u32,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Scout> {
        let mut scout = Scout {
            small,
            heaps: Vec::new(),
            slices: FxHashMap::default(),
            pending: BinaryHeap::from([Reverse((0, Large::new()))]),
        };
        for (level, options) in (1..).zip(heaps).skip(small as usize) {
            let mut groups = BTreeMap::<Large, Vec<Counts>>::new();
            for option in options {
                budget.spend(4)?;
                let first_large = option.leaves.partition_point(|&(level, _)| level <= small);
                let (few, many) = option.leaves.split_at(first_large);
                let mut large = Large::new();
                for &(level, count) in many {
                    if count > MAX_PARTS {
                        return Ok(scout);
                    }
                    large.extend(std::iter::repeat_n(level as u16, count as usize));
                }
                groups.entry(large).or_default().push(few.to_vec());
            }
            let mut weight = scout.heaps.last().map_or(level, |heap| heap.weight.saturating_add(1));
            let mut moves = Vec::new();
            for (large, small) in groups {
                weight = weight.max(scout.weight(&large).saturating_add(1));
                moves.push(Moves { large, small: solver.diagrams.shifts(small) });
            }
            scout.heaps.push(LargeHeap { weight, moves });
        }
        Ok(scout)
    }

    fn heap(&self, level: u16) -> &LargeHeap {
        &self.heaps[usize::from(level) - self.small as usize - 1]
    }

    fn weight(&self, sum: &Large) -> u64 {
        sum.iter().map(|&level| self.heap(level).weight).fold(0, u64::saturating_add)
    }

    pub fn options(&self, sum: &Large) -> Vec<LargeOption> {
        let mut options = Vec::new();
        for (place, &level) in sum.iter().enumerate() {
            if place > 0 && sum[place - 1] == level {
                continue;
            }
            for moves in &self.heap(level).moves {
                let mut large = sum.clone();
                large.remove(place);
                large.extend_from_slice(&moves.large);
                large.sort_unstable();
                options.push(LargeOption { large, small: moves.small });
            }
        }
        options
    }

    /// The sums of small heaps beside which the large ones have a winning move. `None` if some option is not solved.
    fn won(&self, sum: &Large, solver: &mut Solver, budget: &Budget) -> Result<Option<Set>> {
        if sum.is_empty() {
            return solver.empty_position(self.small).map(Some);
        }
        let mut targets = Vec::new();
        for option in self.options(sum) {
            budget.spend(2)?;
            let Some(&slice) = self.slices.get(&option.large) else { return Ok(None) };
            targets.push((slice, option.small));
        }
        targets.sort_unstable();
        targets.dedup();
        let mut won = NOTHING;
        for (slice, small) in targets {
            let reached = solver.diagrams.image(slice, small, budget)?;
            won = solver.diagrams.union(won, reached, budget)?;
        }
        Ok(Some(won))
    }

    fn add_pending(&mut self, sum: Large) {
        let is_listed = |&level: &u16| usize::from(level) <= self.small as usize + self.heaps.len();
        if sum.iter().all(is_listed) {
            self.pending.push(Reverse((self.weight(&sum), sum)));
        }
    }

    /// Goes on until the steps run out, and can then be called again. `place` is that of this scout among all.
    pub fn explore(
        &mut self,
        place: usize,
        solver: &mut Solver,
        races: &mut Races,
        budget: &Budget,
    ) -> Result<()> {
        while let Some(Reverse((_, sum))) = self.pending.peek().cloned() {
            budget.spend(8)?;
            if let Some(won) = self.won(&sum, solver, budget)? {
                match budget.try_within(SLICE_STEPS, || solver.solve(self.small, won, budget))? {
                    Some(Solved::Periodic(slice)) => {
                        self.slices.insert(sum.clone(), slice);
                    }
                    Some(Solved::Racing(racing)) if !races.contains_key(&racing.slice) => {
                        let before = solver.before(racing, self.small, won, budget)?;
                        let diagrams = &mut solver.diagrams;
                        let race = Race::new(place, sum.clone(), racing, before, diagrams, budget)?;
                        races.insert(racing.slice, race);
                    }
                    _ => {}
                }
            }
            self.pending.pop();

            // Every sum comes from just one other: by a second copy of its largest heap, or by raising that heap.
            let largest = sum.last().copied();
            if self.slices.contains_key(&sum) {
                let mut longer = sum.clone();
                longer.push(largest.unwrap_or(self.small as u16 + 1));
                self.add_pending(longer);
            }
            if let Some(largest) = largest {
                let mut raised = sum;
                raised.pop();
                raised.push(largest + 1);
                self.add_pending(raised);
            }
        }
        Ok(())
    }
}

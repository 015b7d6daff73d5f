//! The exact set of misère P-positions of a few heaps, and the monoid of its shifts.
//!
//! Every set is kept as its exceptions to what normal play would give.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::diagram::{
    Counts, Exceptions, MAX_LEVELS, NOTHING, NearValue, NearValues, Nimber, Nimbers, Set, Shifts,
};
use super::reduce::merge_indistinguishable;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::monoid::Table;

/// A question about the lowest few heaps: which of their sums are P beside some fixed sum of higher ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Context {
    /// The sums beside which a move in the higher heaps wins, or the game is over.
    won: NearValues,
    /// The nim value of the higher heaps. In normal play, the answer would be the sums of this value.
    value: Nimber,
}

struct Heap {
    /// The name by which the options of later heaps call it.
    name: u32,
    level: u32,
    /// The options as they were given, and as they are stored.
    listed: Vec<Counts>,
    options: Shifts,
    /// The nim values of the sums of this heap and those below.
    span: Nimbers,
    /// The exceptions of the P-sets of those sums.
    solved: FxHashMap<Context, Set>,
}

/// Keeps its work on the lower heaps from one question to the next.
#[derive(Default)]
pub(super) struct PSets {
    sets: Exceptions,
    heaps: Vec<Heap>,
}

pub(super) fn past_order(max_order: usize) -> Error {
    Error::too_large(format!("The quotient has passed order {max_order}."))
}

impl PSets {
    /// Gives the heap at a place its name and options. The places below must have theirs, and smaller names.
    /// If they are not those that it had, the heaps above it are forgotten.
    pub fn set_heap(&mut self, place: usize, name: u32, listed: Vec<Counts>) -> Result<()> {
        if place >= MAX_LEVELS {
            return Err(Error::too_large(format!(
                "The quotient needs more than {MAX_LEVELS} generators."
            )));
        }
        if self.heaps.get(place).is_some_and(|old| old.name == name && old.listed == listed) {
            return Ok(());
        }
        self.heaps.truncate(place);
        let options = self.store(&listed);
        self.push(name, listed, options, self.sets.values(options).mex());
        Ok(())
    }

    fn store(&mut self, listed: &[Counts]) -> Shifts {
        let level = |name| self.heaps[self.heaps.partition_point(|heap| heap.name < name)].level;
        let by_level = |option: &Counts| {
            Counts::from_iter(option.iter().map(|&(name, count)| (level(name), count)))
        };
        self.sets.shifts(listed.iter().map(by_level).collect())
    }

    fn push(&mut self, name: u32, listed: Vec<Counts>, options: Shifts, value: Nimber) {
        let below = self.heaps.last().map_or(Nimbers::ZERO, |heap| heap.span);
        self.heaps.push(Heap {
            name,
            level: value.level(self.heaps.len()),
            listed,
            options,
            span: below | below.plus(value),
            solved: FxHashMap::default(),
        });
    }

    /// The misère quotient of the first `height` heaps, and its P-elements.
    ///
    /// It gives up when a heap's sequence has no period within `copies`, or past `max_order`.
    pub fn quotient(
        &mut self,
        height: usize,
        copies: usize,
        max_order: usize,
        budget: &Budget,
    ) -> Result<(Table, Vec<bool>)> {
        let alone = Context { won: NearValues::EMPTY_POSITION, value: Nimber::ZERO };
        let exceptions = self.solve(height, alone, copies, budget)?;
        let p_set = NearValue { value: Nimber::ZERO, exceptions };
        let (table, shifts) = budget.descend(|| {
            Table::commutative(p_set, height, |&set, generator, order| {
                if order > max_order {
                    return Err(past_order(max_order));
                }
                self.sets.shift(set, self.heaps[generator].level, budget)
            })
        })?;
        budget.spend(table.order() * height / 2)?;
        let is_p = Vec::from_iter(shifts.iter().map(|&set| self.sets.holds_zero(set)));
        // Two shifts with one value are equal sets just if they have the same exceptions. If some sum has no
        // exceptions at all, then two with different values are not equal: they still differ when it is added.
        if shifts.iter().any(|set| set.exceptions == NOTHING) {
            return Ok((table, is_p));
        }
        merge_indistinguishable(&table, &is_p, budget)
    }

    /// The exceptions of the P-set of the lowest `height` heaps.
    fn solve(
        &mut self,
        height: usize,
        context: Context,
        copies: usize,
        budget: &Budget,
    ) -> Result<Set> {
        let Some(top) = height.checked_sub(1) else {
            let is_p = !context.won.holds_only_position();
            return Ok(NearValue::of_no_heaps(context.value, is_p).exceptions);
        };
        let Heap { level, options, span, ref solved, .. } = self.heaps[top];
        // Values outside the span belong to no sum of these heaps, so one is as good as another.
        let won = NearValues { values: context.won.values & span, ..context.won };
        let value = if span.has(context.value) { context.value } else { span.mex() };
        if won.values == span && won.exceptions == NOTHING && !span.has(value) {
            return Ok(NOTHING);
        }
        let context = Context { won, value };
        if let Some(&known) = solved.get(&context) {
            return Ok(known);
        }
        let heap = Nimber::of_level(level);
        let node = self.sets.along(won.exceptions, level);
        let cycle = Exceptions::with_values(level, node.cycle);
        let mut slices = SmallVec::<[Set; 8]>::new();
        let period = budget.descend(|| {
            // Exceptions may repeat one place after the sets do, since the values have period 2.
            for count in 0..=copies + 1 {
                let copies_value = heap.times(count as u32);
                let mut won = NearValues {
                    values: won.values.plus(copies_value),
                    exceptions: self.sets.slice(&node, count as u32),
                };
                if let Some(&exceptions) = slices.last() {
                    let one_fewer = NearValue { value: value ^ copies_value ^ heap, exceptions };
                    won = self.sets.add_image(won, one_fewer, options, budget)?;
                }
                let below = Context { won, value: value ^ copies_value };
                let slice = self.solve(top, below, copies, budget)?;
                slices.push(slice);
                // The next slice depends only on this one and on the place in the cycle of `won`.
                let longest = (count + 1).saturating_sub((cycle.preperiod as usize).max(1));
                let mut periods = (0..=longest).step_by(cycle.period as usize).skip(1);
                budget.spend(1 + longest / 16)?;
                if let Some(period) = periods.find(|p| slices[count - p] == slice) {
                    return Ok(period);
                }
            }
            Err(Error::without_period(format!(
                "The outcomes show no period within {copies} copies of one heap. \
                 The quotient may be infinite."
            )))
        })?;
        let exceptions = self.sets.sequence(level, &slices, period)?;
        self.heaps[top].solved.insert(context, exceptions);
        Ok(exceptions)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Options for a few heaps, whose names are 1, 2, 3…
    fn random_heaps(dice: &mut Rng) -> Vec<Vec<Counts>> {
        let mut heaps = vec![vec![Counts::new()]];
        for lower in 1..dice.u32(2..6) {
            let mut options = Vec::new();
            for _ in 0..dice.u32(1..5) {
                let terms = (1..=lower).map(|name| (name, dice.u32(..6).saturating_sub(3)));
                options.push(terms.filter(|&(_, count)| count > 0).collect());
            }
            heaps.push(options);
        }
        heaps
    }

    /// The actions of the generators, and the P-elements.
    fn solved(mut p_sets: PSets) -> Option<(Vec<Vec<u32>>, Vec<bool>)> {
        let height = p_sets.heaps.len();
        let (table, is_p) = p_sets.quotient(height, 30, 100_000, &Budget::default()).ok()?;
        Some(((0..height).map(|heap| table.action(heap).to_vec()).collect(), is_p))
    }

    /// With false values, many shifts that are equal sets are stored apart, and must be merged.
    #[test]
    fn the_quotient_does_not_depend_on_the_values_that_the_heaps_are_given() {
        let mut dice = Rng::with_seed(1);
        let mut compared = 0;
        for _ in 0..300 {
            let mut with_true = PSets::default();
            let mut with_false = PSets::default();
            for (name, listed) in (1..).zip(random_heaps(&mut dice)) {
                with_true.set_heap(name as usize - 1, name, listed.clone()).unwrap();
                let options = with_false.store(&listed);
                with_false.push(name, listed, options, Nimber::of_level(dice.u32(..8)));
            }
            if let Some(quotient) = solved(with_true) {
                assert_eq!(Some(quotient), solved(with_false));
                compared += 1;
            }
        }
        assert!(compared > 200, "{compared}");
    }
}

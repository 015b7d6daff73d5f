//! The normal-play nim values of the heaps of a take-and-break game.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::sparse::{NextValue, SparseSpace};
use super::{Progression, mex};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::{OptionValues, Period, PeriodTest, TakeAndBreak};
use crate::progress::Stage;

/// Unless a heap is named, a period is sought for this many steps, and no further than this heap.
const USUAL_STEPS: u64 = 300_000_000;
const USUAL_HEAP: usize = 100_000_000;

/// A saltus is sought at each power of two from this heap on, for about as long as the values have taken.
const FIRST_SALTUS_HEAP: usize = 16;
const LEAST_SALTUS_STEPS: u64 = 10_000_000;

#[derive(Default)]
pub(crate) struct NimSequence {
    values: Vec<u32>,
    /// A power of two above every value so far.
    ceiling: usize,
    sparse: SparseSpace,
    options: OptionValues,
    /// Once it is proved, no more values are found.
    period: Option<Progression>,
    /// Fewer values can prove no period without a saltus.
    needed_for_period: usize,
    steps: u64,
    /// The heap at which the usual steps ran out.
    usual_end: Option<usize>,
}

impl NimSequence {
    pub fn value(&mut self, code: &TakeAndBreak, heap: &BigUint, budget: &Budget) -> Result<u128> {
        let small = heap.to_usize().filter(|&heap| heap <= USUAL_HEAP);
        if small.is_some() || code.may_have_period() {
            self.extend(code, small, budget)?;
        }
        match (self.period, small) {
            (Some(period), _) => period.value(&self.values, heap),
            (None, Some(heap)) => Ok(self.values[heap].into()),
            (None, None) if !code.may_have_period() => Err(Error::too_large(format!(
                "This heap is too large: no theorem can prove a period for this ruleset, so heaps stop at {USUAL_HEAP}."
            ))),
            (None, None) => Err(Error::too_large(format!(
                "This heap is too large: no period of the nim values is proved up to heap {}.",
                self.usual_end.unwrap_or(0)
            ))),
        }
    }

    /// The value of a small heap, for a caller that goes through them in turn and makes its own reports.
    #[inline]
    pub fn of_heap(&mut self, code: &TakeAndBreak, heap: usize, budget: &Budget) -> Result<usize> {
        while self.values.len() <= heap {
            if let Some(period) = self.period {
                budget.tick()?;
                return Ok(period.value(&self.values, &heap.into())? as usize);
            }
            self.add_heap(code, budget)?;
        }
        Ok(self.values[heap] as usize)
    }

    pub fn has_period(&self) -> bool {
        self.period.is_some()
    }

    pub fn values<'a>(
        &'a mut self,
        code: &TakeAndBreak,
        last: usize,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = i64> + use<'a>> {
        self.extend(code, Some(last), budget)?;
        let length = self.period.map_or(0, |found| found.period.period);
        let saltus = self.period.map_or(0, |found| i64::from(found.saltus));
        let repeating = &self.values[self.values.len() - length..];
        let turn =
            move |turns: i64| repeating.iter().map(move |&value| i64::from(value) + turns * saltus);
        Ok(self.values.iter().map(|&value| value.into()).chain((1..).flat_map(turn)).take(last + 1))
    }

    /// The period that the heaps up to `bound` prove, or else the last heap that was tried.
    pub fn period(
        &mut self,
        code: &TakeAndBreak,
        bound: Option<usize>,
        budget: &Budget,
    ) -> Result<std::result::Result<Progression, usize>> {
        self.extend(code, bound, budget)?;
        // Only the heaps asked about count, however many are known from other questions.
        let last = bound.or(self.usual_end).unwrap_or(USUAL_HEAP);
        let asked = &self.values[..self.values.len().min(last.saturating_add(1))];
        let proved = self.period.filter(|_| asked.len() == self.values.len());
        Ok(proved.or_else(|| code.period_of(asked).map(Progression::from)).ok_or(last))
    }

    /// Computes the values up to `last` or for the usual steps, or until they are proved periodic.
    fn extend(&mut self, code: &TakeAndBreak, last: Option<usize>, budget: &Budget) -> Result<()> {
        while self.period.is_none()
            && last.or(self.usual_end).is_none_or(|last| self.values.len() <= last)
        {
            self.add_heap(code, budget)?;
            budget.report(|| {
                let reached = self.values.len();
                Stage::new(format!("nim values to heap {reached}")).part_of(reached, last)
            });
        }
        Ok(())
    }

    /// Finds the next value, and now and then seeks a period.
    fn add_heap(&mut self, code: &TakeAndBreak, budget: &Budget) -> Result<()> {
        let ceiling = self.ceiling.max(1);
        let before = budget.steps();
        let NextValue { value, steps } = if SparseSpace::serves(code, ceiling) {
            self.sparse.next(code, ceiling)
        } else {
            let options = self.options.of(code, &self.values, ceiling, |a, b| a ^ b, budget)?;
            NextValue { value: mex(options.iter().map(|&value| value.into())) as usize, steps: 0 }
        };
        self.ceiling = ceiling.max((value + 1).next_power_of_two());
        self.steps += budget.steps() - before + steps as u64;
        if self.steps > USUAL_STEPS || self.values.len() == USUAL_HEAP {
            self.usual_end.get_or_insert(self.values.len());
        }
        self.values.push(value as u32);
        let known = self.values.len();
        if known >= self.needed_for_period
            && Period::is_worth_testing(known)
            && let Some(rule) = code.period_rule()
        {
            match rule.test(&self.values) {
                PeriodTest::Proved(period) => self.period = Some(period.into()),
                PeriodTest::NeedsAtLeast(needed) => self.needed_for_period = needed,
            }
        }
        if self.period.is_none() && known >= FIRST_SALTUS_HEAP && known.is_power_of_two() {
            let allowed = self.steps.max(LEAST_SALTUS_STEPS);
            let found = budget.within(allowed, || Progression::find(code, &self.values, budget))?;
            self.period = found.flatten();
        }
        budget.spend(steps)
    }
}

//! The normal-play nim values of the heaps of a take-and-break game.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::mex;
use super::sparse::SparseSpace;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::{OptionValues, Period, TakeAndBreak};
use crate::progress::Stage;

/// Unless a heap is named, a period is sought for this many steps, and no further than this heap.
const USUAL_STEPS: u64 = 300_000_000;
const USUAL_HEAP: usize = 100_000_000;

#[derive(Default)]
pub(super) struct NimSequence {
    values: Vec<u32>,
    /// A power of two above every value so far.
    ceiling: usize,
    sparse: SparseSpace,
    options: OptionValues,
    period: Option<Period>,
    steps: u64,
    /// The heap at which the usual steps ran out.
    usual_end: Option<usize>,
}

impl NimSequence {
    pub fn value(&mut self, code: &TakeAndBreak, heap: &BigUint, budget: &Budget) -> Result<u32> {
        let small = heap.to_usize().filter(|&heap| heap <= USUAL_HEAP);
        if small.is_some() || code.period_rule().is_some() {
            self.extend(code, small, budget)?;
        }
        match (self.period, small) {
            (Some(period), _) => Ok(self.values[period.fold(heap)]),
            (None, Some(heap)) => Ok(self.values[heap]),
            (None, None) if code.period_rule().is_none() => Err(Error::too_large(format!(
                "This heap is too large: no theorem can prove a period for this ruleset, so heaps stop at {USUAL_HEAP}."
            ))),
            (None, None) => Err(Error::too_large(format!(
                "This heap is too large: no period of the nim values is proved up to heap {}.",
                self.usual_end.unwrap_or(0)
            ))),
        }
    }

    pub fn values<'a>(
        &'a mut self,
        code: &TakeAndBreak,
        last: usize,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = u32> + use<'a>> {
        self.extend(code, Some(last), budget)?;
        let repeating =
            &self.values[self.values.len() - self.period.map_or(0, |period| period.period)..];
        Ok(self.values.iter().chain(repeating.iter().cycle()).copied().take(last + 1))
    }

    /// The period that the heaps up to `bound` prove, or else the last heap that was tried.
    pub fn period(
        &mut self,
        code: &TakeAndBreak,
        bound: Option<usize>,
        budget: &Budget,
    ) -> Result<std::result::Result<Period, usize>> {
        self.extend(code, bound, budget)?;
        // Only the heaps asked about count, however many are known from other questions.
        let last = bound.or(self.usual_end).unwrap_or(USUAL_HEAP);
        Ok(code
            .period_of(&self.values[..self.values.len().min(last.saturating_add(1))])
            .ok_or(last))
    }

    /// Computes the values up to `last` or for the usual steps, or until they are proved periodic.
    fn extend(&mut self, code: &TakeAndBreak, last: Option<usize>, budget: &Budget) -> Result<()> {
        while self.period.is_none()
            && last.or(self.usual_end).is_none_or(|last| self.values.len() <= last)
        {
            let (ceiling, before) = (self.ceiling.max(1), budget.steps());
            let (value, steps) = if SparseSpace::serves(code, ceiling) {
                self.sparse.next(code, ceiling)
            } else {
                let options = self.options.of(code, &self.values, ceiling, |a, b| a ^ b, budget)?;
                (mex(options.iter().map(|&value| value.into())) as usize, 0)
            };
            self.ceiling = ceiling.max((value + 1).next_power_of_two());
            self.steps += budget.steps() - before + steps as u64;
            if self.steps > USUAL_STEPS || self.values.len() == USUAL_HEAP {
                self.usual_end.get_or_insert(self.values.len());
            }
            self.values.push(value as u32);
            if Period::is_worth_testing(self.values.len()) {
                self.period = code.period_of(&self.values);
            }
            budget.report(|| {
                let reached = self.values.len();
                Stage::new(format!("nim values to heap {reached}")).part_of(reached, last)
            });
            budget.spend(steps)?;
        }
        Ok(())
    }
}

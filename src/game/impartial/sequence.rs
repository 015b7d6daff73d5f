//! The normal-play nim values of the heaps of a take-and-break game.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::mex;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::{OptionValues, Period, TakeAndBreak};

/// How far a sequence is computed heap by heap, when a heap's options are few or many.
const MAX_HEAP: usize = 100_000_000;
const MAX_WIDE_HEAP: usize = 300_000;

#[derive(Default)]
pub(super) struct NimSequence {
    values: Vec<u32>,
    /// A power of two above every value so far.
    ceiling: usize,
    options: OptionValues,
    period: Option<Period>,
}

impl NimSequence {
    pub fn value(&mut self, code: &TakeAndBreak, heap: &BigUint, budget: &Budget) -> Result<u32> {
        let reach = if code.is_wide() { MAX_WIDE_HEAP } else { MAX_HEAP };
        let small = heap.to_usize().filter(|&heap| heap <= reach);
        if small.is_some() || code.period_rule().is_some() {
            self.extend(code, small.unwrap_or(reach), budget)?;
        }
        match (self.period, small) {
            (Some(period), _) => Ok(self.values[period.fold(heap)]),
            (None, Some(heap)) => Ok(self.values[heap]),
            (None, None) => Err(Error::too_large(format!(
                "This heap is too large: no period of the nim values is proved up to heap {reach}."
            ))),
        }
    }

    pub fn values<'a>(
        &'a mut self,
        code: &TakeAndBreak,
        last: usize,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = u32> + use<'a>> {
        self.extend(code, last, budget)?;
        let repeating =
            &self.values[self.values.len() - self.period.map_or(0, |period| period.period)..];
        Ok(self.values.iter().chain(repeating.iter().cycle()).copied().take(last + 1))
    }

    pub fn period(
        &mut self,
        code: &TakeAndBreak,
        bound: usize,
        budget: &Budget,
    ) -> Result<Option<Period>> {
        self.extend(code, bound, budget)?;
        // Only the heaps asked about count, however many are known from other questions.
        Ok(code.period_of(&self.values[..self.values.len().min(bound.saturating_add(1))]))
    }

    /// Computes the values up to `last`, or until they are proved periodic.
    fn extend(&mut self, code: &TakeAndBreak, last: usize, budget: &Budget) -> Result<()> {
        while self.period.is_none() && self.values.len() <= last {
            let options =
                self.options.of(code, &self.values, self.ceiling.max(1), |a, b| a ^ b, budget)?;
            let value = mex(options.iter().map(|&value| value.into())) as usize;
            self.ceiling = self.ceiling.max((value + 1).next_power_of_two());
            self.values.push(value as u32);
            if Period::is_worth_testing(self.values.len()) {
                self.period = code.period_of(&self.values);
            }
        }
        Ok(())
    }
}

//! The normal-play nim values of the items of a source.

use super::source::{Source, Valuation};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::impartial::{NimSequence, mex};

pub(super) struct NimValues<'a> {
    pub source: &'a Source,
    listed: Vec<u32>,
    by_code: Vec<NimSequence>,
}

impl<'a> NimValues<'a> {
    pub fn new(source: &'a Source, budget: &Budget) -> Result<NimValues<'a>> {
        let mut valuation = Valuation::new(source);
        let mut ceiling = 1;
        for _ in &source.listed {
            let options = valuation.next_options(source, ceiling, |x, y| x ^ y, budget)?;
            let value = mex(options.into_iter().map(u128::from)) as usize;
            ceiling = ceiling.max((value + 1).next_power_of_two());
            valuation.push(source, value as u32);
        }
        let by_code = source.codes.iter().map(|_| NimSequence::default()).collect();
        Ok(NimValues { source, listed: valuation.values, by_code })
    }

    /// Those of the first so many items.
    pub fn of_first(source: &Source, items: usize, budget: &Budget) -> Result<Vec<u32>> {
        let mut values = NimValues::new(source, budget)?;
        (0..items).map(|item| Ok(values.of(item, budget)? as u32)).collect()
    }

    /// Whether a period is proved for every code, by the values so far.
    pub fn have_periods(&self) -> bool {
        self.by_code.iter().all(NimSequence::has_period)
    }

    #[inline]
    pub fn of(&mut self, item: usize, budget: &Budget) -> Result<usize> {
        match self.source.heap(item) {
            Some((code, heap)) => {
                self.by_code[code].of_heap(&self.source.codes[code], heap, budget)
            }
            None => Ok(self.listed[item] as usize),
        }
    }
}

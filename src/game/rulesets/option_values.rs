//! The values of a heap's options, in any commutative monoid, without listing the options.

use super::TakeAndBreak;
use crate::budget::Budget;
use crate::error::Result;

/// Remembers the values of the two-part splits of each size, which many heaps share.
/// It is good for one sequence of values, in which 0 is the identity.
#[derive(Clone, Default)]
pub(crate) struct OptionValues {
    splits: Vec<Option<Box<[u32]>>>,
    marks: Vec<bool>,
    found: Vec<u32>,
}

impl OptionValues {
    /// The distinct values of the options of the heap after those in `values`.
    ///
    /// Every value is below `ceiling`. The first factor given to `product` is a heap's value.
    #[inline]
    pub fn of(
        &mut self,
        code: &TakeAndBreak,
        values: &[u32],
        ceiling: usize,
        product: impl Fn(u32, u32) -> u32,
        budget: &Budget,
    ) -> Result<&[u32]> {
        let heap = values.len();
        self.marks.resize(ceiling, false);
        let mut found = std::mem::take(&mut self.found);
        found.clear();
        for (take, digit) in code.takes(heap) {
            budget.tick()?;
            let rest = heap - take;
            if rest == 0 && digit & 1 != 0 {
                found.push(0);
            } else if rest > 0 && digit & 2 != 0 {
                found.push(values[rest]);
            }
            if digit & 4 != 0 && code.forbids_halving(take) {
                found.extend(self.pairs(
                    values,
                    rest,
                    rest.saturating_sub(1) / 2,
                    &product,
                    budget,
                )?);
            } else if digit & 4 != 0 {
                found.extend_from_slice(self.split(values, rest, &product, budget)?);
            }
            if digit & 8 != 0 {
                for (smallest, &value) in values.iter().enumerate().take(rest / 3 + 1).skip(1) {
                    let others = self.split(values, rest - smallest, &product, budget)?;
                    found.extend(others.iter().map(|&others| product(value, others)));
                    self.remove_repeats(&mut found, budget)?;
                }
            }
        }
        self.remove_repeats(&mut found, budget)?;
        // Without three-part splits, no later heap looks this far back.
        if let Some(reach) = code.reach().filter(|_| code.parts() == 2)
            && let Some(old) = heap.checked_sub(reach).and_then(|size| self.splits.get_mut(size))
        {
            *old = None;
        }
        self.found = found;
        Ok(&self.found)
    }

    fn remove_repeats(&mut self, found: &mut Vec<u32>, budget: &Budget) -> Result<()> {
        budget.spend(found.len() / 16)?;
        let mut kept = 0;
        for place in 0..found.len() {
            let value = found[place];
            found[kept] = value;
            kept += usize::from(!self.marks[value as usize]);
            self.marks[value as usize] = true;
        }
        found.truncate(kept);
        found.iter().for_each(|&value| self.marks[value as usize] = false);
        Ok(())
    }

    #[inline]
    fn split(
        &mut self,
        values: &[u32],
        size: usize,
        product: impl Fn(u32, u32) -> u32,
        budget: &Budget,
    ) -> Result<&[u32]> {
        if self.splits.len() <= size {
            self.splits.resize(size + 1, None);
        }
        if self.splits[size].is_none() {
            self.splits[size] = Some(self.pairs(values, size, size / 2, product, budget)?.into());
        }
        Ok(self.splits[size].as_deref().unwrap_or_default())
    }

    /// The values of the splits of `size` in which the smaller heap is at most `most`. A short list may have repeats.
    #[inline]
    fn pairs(
        &mut self,
        values: &[u32],
        size: usize,
        most: usize,
        product: impl Fn(u32, u32) -> u32,
        budget: &Budget,
    ) -> Result<Vec<u32>> {
        budget.spend((most + self.marks.len()) / 32)?;
        if most == 0 {
            return Ok(Vec::new());
        }
        let pairs = values[1..=most].iter().zip(values[size - most..size].iter().rev());
        let marks = &mut self.marks[..];
        if 2 * most < marks.len() {
            return Ok(pairs.map(|(&a, &b)| product(a, b)).collect());
        }
        for (&a, &b) in pairs {
            // Nearly all are marked already, and to read is quicker than to write.
            let mark = &mut marks[product(a, b) as usize];
            if !*mark {
                *mark = true;
            }
        }
        let mut found = Vec::with_capacity(marks.len().min(size));
        found.extend(
            (0..).zip(&*marks).filter(|(_, is_marked)| **is_marked).map(|(value, _)| value),
        );
        marks.fill(false);
        Ok(found)
    }
}

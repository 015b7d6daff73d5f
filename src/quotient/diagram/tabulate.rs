//! Makes a set from its slices along one level, in either kind of diagram.

use smallvec::SmallVec;

use super::{Cycle, Set};
use crate::error::Result;

pub(super) trait Tabulate: Sized {
    /// The set whose sequence starts with these four, of which the last two repeat.
    fn of_short(&mut self, level: u32, first: [Set; 4]) -> Result<Set>;

    /// The set with this sequence, whose last `period` entries repeat.
    fn of_sequence(&mut self, level: u32, sequence: &[Set], period: usize) -> Result<Set>;

    /// The set with these slices along a level. It asks for them in order, through the first period.
    #[inline(always)]
    fn tabulate(
        &mut self,
        level: u32,
        cycle: Cycle,
        slice: impl Fn(&mut Self, u32) -> Result<Set>,
    ) -> Result<Set> {
        self.tabulate_copying(level, cycle, |_, _| false, slice)
    }

    /// As `tabulate`, but `repeats` may tell that a slice is the one from two places back.
    /// Most long sequences have period 2 for long stretches.
    #[inline(always)]
    fn tabulate_copying(
        &mut self,
        level: u32,
        cycle: Cycle,
        repeats: impl Fn(&Self, u32) -> bool,
        slice: impl Fn(&mut Self, u32) -> Result<Set>,
    ) -> Result<Set> {
        if !cycle.is_short() {
            return self.tabulate_long(level, cycle, repeats, slice);
        }
        let first = self.first_four(cycle, slice)?;
        self.of_short(level, first)
    }

    /// The first four slices of a short sequence.
    #[inline(always)]
    fn first_four(
        &mut self,
        cycle: Cycle,
        slice: impl Fn(&mut Self, u32) -> Result<Set>,
    ) -> Result<[Set; 4]> {
        let a = slice(self, 0)?;
        let b = if cycle.length() > 1 { slice(self, 1)? } else { a };
        let period_before_c = if cycle.period == 1 { b } else { a };
        let c = if cycle.length() > 2 { slice(self, 2)? } else { period_before_c };
        let period_before_d = if cycle.period == 1 { c } else { b };
        let d = if cycle.length() > 3 { slice(self, 3)? } else { period_before_d };
        Ok([a, b, c, d])
    }

    #[inline(never)]
    fn tabulate_long(
        &mut self,
        level: u32,
        cycle: Cycle,
        repeats: impl Fn(&Self, u32) -> bool,
        slice: impl Fn(&mut Self, u32) -> Result<Set>,
    ) -> Result<Set> {
        let mut slices = SmallVec::<[Set; 16]>::with_capacity(cycle.length() as usize);
        for count in 0..cycle.length() {
            if count >= 2 && repeats(self, count) {
                slices.push(slices[count as usize - 2]);
            } else {
                slices.push(slice(self, count)?);
            }
        }
        self.of_sequence(level, &slices, cycle.period as usize)
    }
}

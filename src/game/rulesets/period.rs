//! Proving that a sequence of heap values is periodic for ever.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// `f(n + period) = f(n)` for all `n ≥ preperiod`, both as small as can be. Heaps count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The length of the repeating part.
    pub period: usize,
    /// The first heap of the repeating part.
    pub preperiod: usize,
}

/// The shape of a game's moves, as far as the periodicity theorem cares.
#[derive(Clone, Copy)]
pub(crate) struct PeriodRule {
    /// The most heaps that a move leaves, and at least 1.
    pub parts: usize,
    /// The most counters that a move takes.
    pub reach: usize,
}

pub(crate) enum PeriodTest {
    Proved(Period),
    /// Fewer values than this will prove no period, whatever the next ones are.
    NeedsAtLeast(usize),
}

/// How many of the last values are the same as those `shift` places earlier.
#[derive(Clone, Copy)]
struct Agreement {
    shift: usize,
    length: usize,
}

/// How many of their last values two sequences share.
fn common_ending(a: &[u32], b: &[u32]) -> usize {
    const CHUNK: usize = 8;
    let chunks = a.as_rchunks::<CHUNK>().1.iter().rev().zip(b.as_rchunks::<CHUNK>().1.iter().rev());
    let whole = CHUNK * chunks.take_while(|(a, b)| a == b).count();
    let rest = a.iter().rev().zip(b.iter().rev()).skip(whole);
    whole + rest.take_while(|(a, b)| a == b).count()
}

impl PeriodRule {
    /// How many values, from heap 0, prove `period`.
    ///
    /// Past them, every option of a heap has a part in the repeating stretch, so the heap has the
    /// same option values as the heap one period earlier (Guy and Smith; for misère quotients,
    /// Plambeck and Siegel).
    pub fn values_needed(self, period: Period) -> usize {
        (self.parts * (period.preperiod.max(1) + period.period)).saturating_add(self.reach)
    }

    /// The period that `values` prove, if any.
    pub fn find(self, values: &[u32]) -> Option<Period> {
        match self.test(values) {
            PeriodTest::Proved(period) => Some(period),
            PeriodTest::NeedsAtLeast(_) => None,
        }
    }

    pub fn test(self, values: &[u32]) -> PeriodTest {
        // So many of the last values must be repeats. A few of them rule out most periods at a glance.
        let repeats = values.len() - values.len().saturating_sub(self.reach) / self.parts;
        if repeats >= 8 { self.test_by_last::<8>(values) } else { self.test_by_last::<1>(values) }
    }

    /// Tries the periods that repeat the last `LAST` values, from the least.
    ///
    /// This is the Z-algorithm, from the end backwards. It takes linear time.
    fn test_by_last<const LAST: usize>(self, values: &[u32]) -> PeriodTest {
        let n = values.len();
        let Some(last) = values.last_chunk::<LAST>() else { return PeriodTest::NeedsAtLeast(0) };
        // With any other period, one of those values is no repeat, so it lies in the first period or before it.
        let mut least_needed = self.values_needed(Period { period: n - LAST, preperiod: 1 });
        // The shifts that are left out agree in under `LAST` places.
        let mut agreements = Vec::<Agreement>::new();
        // The one that reaches furthest back. Within it, each shift agrees as far as a smaller one did.
        let mut furthest = Agreement { shift: 0, length: 0 };
        let mut smaller = 0;
        let earlier = values.array_windows::<LAST>().rev().enumerate();
        for (period, window) in earlier.skip(1) {
            if window != last {
                continue;
            }
            let within = (furthest.shift + furthest.length).saturating_sub(period);
            let like = period - furthest.shift;
            while agreements.get(smaller).is_some_and(|known| known.shift < like) {
                smaller += 1;
            }
            let mut length = match agreements.get(smaller) {
                Some(known) if known.shift == like => known.length.min(within),
                _ => 0,
            };
            length += common_ending(&values[..n - length], &values[..n - period - length]);
            agreements.push(Agreement { shift: period, length });
            if length > within {
                furthest = Agreement { shift: period, length };
                smaller = 0;
            }
            let candidate = Period { period, preperiod: n - period - length };
            let needed = self.values_needed(candidate);
            if needed <= n {
                return PeriodTest::Proved(candidate);
            }
            least_needed = least_needed.min(needed);
        }
        PeriodTest::NeedsAtLeast(least_needed)
    }
}

impl Period {
    /// The least heap that the period gives the same value as `heap`.
    pub(crate) fn fold(self, heap: &BigUint) -> usize {
        match heap.to_usize() {
            Some(heap) if heap < self.preperiod => heap,
            _ => {
                self.preperiod
                    + ((heap - self.preperiod) % self.period)
                        .to_usize()
                        .expect("a remainder is small")
            }
        }
    }

    /// Spaces tests geometrically, so that they cost a constant for each heap.
    pub(crate) fn is_worth_testing(length: usize) -> bool {
        length > 0 && length.trailing_zeros() + 4 >= length.ilog2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain_period(rule: PeriodRule, values: &[u32]) -> Option<Period> {
        (1..values.len()).find_map(|period| {
            let last_fault = (0..values.len() - period).rfind(|&n| values[n] != values[n + period]);
            let found = Period { period, preperiod: last_fault.map_or(0, |n| n + 1) };
            (rule.values_needed(found) <= values.len()).then_some(found)
        })
    }

    #[test]
    fn the_least_proved_period_is_found_among_near_ones() {
        let mut dice = fastrand::Rng::with_seed(3);
        let mut periodic = 0;
        for _ in 0..20_000 {
            let rule = PeriodRule { parts: dice.usize(1..4), reach: dice.usize(1..12) };
            let cycle = Vec::from_iter((0..dice.usize(1..25)).map(|_| dice.u32(..9) / 7));
            let mut values = Vec::from_iter(cycle.into_iter().cycle().take(dice.usize(1..120)));
            for _ in 0..dice.usize(..4) {
                let fault = dice.usize(..values.len());
                values[fault] ^= 1;
            }
            let expected = plain_period(rule, &values);
            assert_eq!(rule.find(&values), expected, "{values:?}");
            if let Some(period) = expected {
                let needed = rule.values_needed(period);
                if let PeriodTest::NeedsAtLeast(least) = rule.test(&values[..dice.usize(..needed)])
                {
                    assert!(least <= needed, "{values:?}");
                }
            }
            periodic += usize::from(expected.is_some());
        }
        assert!((4000..16_000).contains(&periodic));
    }
}

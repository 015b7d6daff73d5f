//! Noticing that the last slices of a sequence follow patterns, and jumping over the counts at which they go on doing so.

use super::nodes::{Answers, NOTHING, Set};
use super::regions::Progression;
use super::search::{MAX_SLICES, Search, Sequence, Slice, no_pattern};
use crate::budget::Budget;
use crate::error::Result;

impl Search {
    /// Seeks patterns for the last period, and follows them as far as they hold. Gives the period if that is for ever.
    pub(super) fn follow_pattern(
        &mut self,
        sequence: &mut Sequence,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let count = sequence.slices.len();
        for period in self.periods(sequence, count - 1 - sequence.exact_from) {
            let Some(patterns) = self.patterns(sequence, period, budget)? else { continue };
            let end = self.first_fault(sequence, &patterns, budget)?;
            if end.is_some_and(|end| end < count + period) {
                continue;
            }
            for (slice, &pattern) in sequence.slices[count - period..].iter_mut().zip(&patterns) {
                slice.pattern = Some(pattern);
                if self.sets.nodes.is_wild_in(pattern, sequence.level) {
                    let borders = self.lifter.borders(pattern, &self.sets, budget)?;
                    sequence.borders = self.lifter.experience.union(sequence.borders, borders);
                }
            }
            self.lifter.experience.learn(sequence.borders, sequence.level, &mut self.sets)?;
            let Some(end) = end else { return Ok(Some(period)) };
            self.jump(sequence, &patterns, end, budget)?;
            break;
        }
        Ok(None)
    }

    /// The patterns hold up to `end`.
    fn jump(
        &mut self,
        sequence: &mut Sequence,
        patterns: &[Set],
        end: usize,
        budget: &Budget,
    ) -> Result<()> {
        if end > MAX_SLICES {
            return Err(no_pattern());
        }
        let start = sequence.slices.len();
        let exact_from = end - 2 * patterns.len();
        budget.spend(end - start)?;
        for (count, &pattern) in (start..end).zip(patterns.iter().cycle()) {
            let mut exact = NOTHING;
            if count >= exact_from {
                exact = self.sets.slice(pattern, sequence.level, count, budget)?;
            }
            sequence.slices.push(Slice { exact, pattern: Some(pattern) });
        }
        if exact_from > start {
            sequence.exact_from = exact_from;
        }
        Ok(())
    }

    /// A likely pattern for each count of the last period.
    fn patterns(
        &mut self,
        sequence: &Sequence,
        period: usize,
        budget: &Budget,
    ) -> Result<Option<Answers>> {
        let exact = |count: usize| sequence.slices[count].exact;
        let last = sequence.slices.len() - 1;
        let counts = last + 1 - period..=last;
        let is_early = |count: usize| count < sequence.exact_from + period;
        if counts.clone().all(|count| is_early(count) || exact(count) == exact(count - period)) {
            return Ok(Some(counts.map(exact).collect()));
        } else if is_early(last + 1 - period) {
            return Ok(None);
        }
        let mut patterns = Answers::new();
        for count in counts.rev() {
            match self.pattern_at(sequence, count, period, budget)? {
                Some(pattern) => patterns.insert(0, pattern),
                None => return Ok(None),
            }
        }
        Ok(Some(patterns))
    }

    /// A pattern for a count and the one a period before.
    fn pattern_at(
        &mut self,
        sequence: &Sequence,
        count: usize,
        period: usize,
        budget: &Budget,
    ) -> Result<Option<Set>> {
        let Search { sets, lifter, .. } = self;
        let level = sequence.level;
        let first = count - period;
        let [early, late] = [first, count].map(|count| sequence.slices[count].exact);
        let counts = Progression { level, first, period };
        if let Some(pattern) = lifter.lift([early, late], counts, sets, budget)? {
            // Any two bounds lie on a line, so the last slice wants a third, unless the line is a known one.
            let mut is_likely = count + 1 < sequence.slices.len()
                || (pattern != late && lifter.is_familiar(pattern, level, sets, budget)?);
            if !is_likely && first >= sequence.exact_from + period {
                let third = sequence.slices[first - period].exact;
                is_likely = sets.slice(pattern, level, first - period, budget)? == third;
            }
            if is_likely {
                return Ok(Some(pattern));
            }
        }
        if period > 2 * sets.nodes.residue(sequence.won, level).answers() {
            return Ok(None);
        }
        let hints = lifter.borders(sequence.won, sets, budget)?;
        let pattern = lifter.named(early, hints, level, first as i64 / 2, sets, budget)?;
        let fits = pattern != early && sets.slice(pattern, level, count, budget)? == late;
        Ok(fits.then_some(pattern))
    }
}

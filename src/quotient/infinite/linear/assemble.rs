//! From the slices along a level to one diagram.
//!
//! In each residue class the counts fall into *runs* that share a pattern. A run is made as long as it can be, from the
//! last one back, so that the diagram depends little on when the search noticed each pattern.

use smallvec::{SmallVec, smallvec};

use super::lift::Borders;
use super::nodes::{Answers, Question, Set};
use super::regions::Progression;
use super::search::{MAX_PERIOD, Search, Sequence};
use crate::budget::Budget;
use crate::error::Result;

/// A pattern for each count of a level. The last `period` repeat for ever.
struct Patterns {
    level: u32,
    listed: SmallVec<[Set; 8]>,
    period: usize,
}

impl Patterns {
    fn preperiod(&self) -> usize {
        self.listed.len() - self.period
    }

    fn at(&self, count: usize) -> Set {
        let past = count.saturating_sub(self.preperiod());
        self.listed[count - past + past % self.period]
    }

    /// The period that gives the fewest runs. An early run may have a longer one than the last.
    fn best_period(&self) -> usize {
        let early = self.preperiod();
        let runs = |&period: &usize| {
            period + (0..early).filter(|&count| self.at(count) != self.at(count + period)).count()
        };
        let periods = (self.period..=(early / 2).min(MAX_PERIOD)).step_by(self.period);
        periods.min_by_key(runs).unwrap_or(self.period)
    }
}

#[derive(Clone, Copy)]
struct Run {
    pattern: Set,
    first: usize,
}

impl Search {
    /// The last `period` slices of the sequence have patterns that hold for ever.
    pub(super) fn assemble(
        &mut self,
        sequence: &Sequence,
        period: usize,
        budget: &Budget,
    ) -> Result<Set> {
        let level = sequence.level;
        let listed = sequence.slices.iter().map(|slice| slice.pattern.unwrap_or(slice.exact));
        let mut patterns = Patterns { level, listed: listed.collect(), period };
        self.shorten_period(&mut patterns, budget)?;
        budget.spend(patterns.listed.len())?;
        let period = patterns.best_period();
        let mut hints = sequence.borders;
        if self.sets.nodes.is_wild_in(sequence.won, level) {
            let declared = self.lifter.borders(sequence.won, &self.sets, budget)?;
            hints = self.lifter.experience.union(hints, declared);
        }
        let mut answers = Answers::new();
        for first in 0..period {
            let class = Progression { level, first, period };
            let runs = self.runs(sequence, &patterns, class, hints, budget)?;
            let mut set = runs[0].pattern;
            for pair in runs.windows(2) {
                let pairs = pair[0].first as i64 / 2;
                set = self.sets.by_pairs_of(level, pairs, [pair[1].pattern, set], budget)?;
            }
            answers.push(set);
        }
        self.sets.choose(Question::residue(level, period), &answers, budget)
    }

    /// The least of the counts at which two patterns may differ.
    fn first_difference(
        &mut self,
        pair: [Set; 2],
        counts: Progression,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        self.differences.first(counts, pair, &mut self.sets, budget)
    }

    fn shorten_period(&mut self, patterns: &mut Patterns, budget: &Budget) -> Result<()> {
        let Patterns { level, period, .. } = *patterns;
        let start = patterns.preperiod();
        'periods: for shorter in (2..period).step_by(2).filter(|&n| period.is_multiple_of(n)) {
            for first in start + shorter..start + period {
                let pair = [patterns.at(start + (first - start) % shorter), patterns.at(first)];
                if self
                    .first_difference(pair, Progression { level, first, period }, budget)?
                    .is_some()
                {
                    continue 'periods;
                }
            }
            patterns.listed.truncate(start + shorter);
            patterns.period = shorter;
            break;
        }
        Ok(())
    }

    /// The runs of a residue class, from the last.
    fn runs(
        &mut self,
        sequence: &Sequence,
        patterns: &Patterns,
        class: Progression,
        hints: Borders,
        budget: &Budget,
    ) -> Result<SmallVec<[Run; 4]>> {
        let Progression { level, period, .. } = class;
        let early = patterns.preperiod().saturating_sub(class.first).div_ceil(period);
        let first = class.first + early * period;
        let mut runs: SmallVec<[Run; 4]> = smallvec![Run { pattern: patterns.at(first), first }];
        for count in (class.first..first).step_by(period).rev() {
            let mut pattern = patterns.at(count);
            let last = runs.len() - 1;
            let alone = Progression { level, first: count, period: 0 };
            if self.first_difference([pattern, runs[last].pattern], alone, budget)?.is_none() {
                runs[last].first = count;
                continue;
            }
            if sequence.slices[count].pattern.is_none() {
                let pairs = count as i64 / 2;
                pattern =
                    self.lifter.named(pattern, hints, level, pairs, &mut self.sets, budget)?;
            }
            // This pattern may serve for the runs after it too.
            while let Some(&next) = runs.last()
                && self.sets.nodes.is_wild_in(pattern, level)
            {
                let end = runs.len().checked_sub(2).map(|place| runs[place].first);
                let counts = Progression { level, first: next.first, period };
                let differs = self.first_difference([pattern, next.pattern], counts, budget)?;
                if differs.is_some_and(|count| end.is_none_or(|end| count < end)) {
                    break;
                }
                runs.pop();
            }
            runs.push(Run { pattern, first: count });
        }
        Ok(runs)
    }
}

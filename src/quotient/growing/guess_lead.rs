//! Guesses lead rules from a partial quotient.
//!
//! Let a and b be the first heaps of nim values 1 and 2. Beside a very large heap, a heap of parity e and weight w
//! acts as e copies of a and w of b. Its threshold then shows in its outcomes with more and more copies of b.

use crate::budget::Budget;
use crate::checker::format::{LeadRow, LeadRule};
use crate::error::Result;
use crate::game::rulesets::TakeAndBreak;
use crate::quotient::{Element, Quotient};

/// How many of the largest heaps serve as the very large one.
const PROBES: usize = 12;
const MAX_PERIOD: usize = 12;

struct Evidence<'a> {
    quotient: &'a Quotient,
    /// The element of each heap.
    heaps: Vec<Element>,
    a: usize,
    b: usize,
}

pub(super) fn guesses(
    code: &TakeAndBreak,
    quotient: &Quotient,
    nim_values: &[i64],
    budget: &Budget,
) -> Result<Vec<LeadRule>> {
    let heaps = Vec::from_iter((0..).map_while(|heap| quotient.heap(heap)));
    let first_with = |value| nim_values.iter().take(heaps.len()).position(|&other| other == value);
    let (Some(a), Some(b)) = (first_with(1), first_with(2)) else { return Ok(Vec::new()) };
    let evidence = Evidence { quotient, heaps, a, b };

    let mut weighed = Vec::new();
    for heap in 0..=evidence.heaps.len() / 2 + 4 {
        budget.spend(8 * PROBES * evidence.heaps.len())?;
        let Some(row) = evidence.weigh(heap) else { break };
        weighed.push(row);
    }
    let mut guesses = Vec::new();
    for period in 1..=MAX_PERIOD {
        budget.spend(8 * evidence.heaps.len().pow(2))?;
        guesses.extend(evidence.rule_with_period(code, &weighed, period));
    }
    Ok(guesses)
}

impl Evidence<'_> {
    fn with_copies(&self, x: Element, heap: usize, copies: u32) -> Element {
        (0..copies).fold(x, |x, _| self.quotient.product(x, self.heaps[heap]))
    }

    /// A row with just the parity and the least weight that fit.
    fn weigh(&self, heap: usize) -> Option<LeadRow> {
        let probes = &self.heaps[self.heaps.len() - PROBES..];
        let wanted = Vec::from_iter(probes.iter().map(|&probe| self.with_copies(probe, heap, 1)));
        let mut reached = probes.to_vec();
        for weight in 0..self.heaps.len() as u32 {
            for parity in [0, 1] {
                if reached
                    .iter()
                    .map(|&x| self.with_copies(x, self.a, parity))
                    .eq(wanted.iter().copied())
                {
                    return Some(LeadRow { parity, weight, ..LeadRow::default() });
                }
            }
            for x in &mut reached {
                *x = self.with_copies(*x, self.b, 1);
            }
        }
        None
    }

    /// What the quotient says of the positions in which a heap is the largest and its lead is not negative. The least lead is first.
    fn observations(&self, heap: usize, row: &LeadRow) -> Vec<Observation> {
        let mut observations = Vec::new();
        let mut x = self.heaps[heap];
        for copies_of_b in 0..=row.weight {
            for copies_of_a in [0, 1] {
                observations.push(Observation {
                    lead: row.weight - copies_of_b,
                    value: (row.parity ^ copies_of_a) + 2 * ((row.weight + copies_of_b) % 2),
                    is_p: self.quotient.is_p(self.with_copies(x, self.a, copies_of_a)),
                });
            }
            x = self.with_copies(x, self.b, 1);
        }
        observations.reverse();
        observations
    }

    /// The row whose threshold is the least lead at which the outcome is not the usual one.
    fn completed(&self, heap: usize, row: &LeadRow) -> LeadRow {
        let observations = self.observations(heap, row);
        let exception = observations.iter().find(|seen| seen.is_p != (seen.value == 0));
        let threshold = exception.map_or(0, |seen| seen.lead);
        let is_p = |&value: &u32| {
            let seen =
                observations.iter().find(|seen| seen.lead >= threshold && seen.value == value);
            seen.map_or(value == 0, |seen| seen.is_p)
        };
        LeadRow { threshold, p_values: (0..4).filter(is_p).collect(), ..row.clone() }
    }

    fn fits(&self, heap: usize, row: &LeadRow) -> bool {
        let claim = |seen: &Observation| {
            if seen.lead >= row.threshold {
                row.p_values.contains(&seen.value)
            } else {
                seen.value == 0
            }
        };
        self.observations(heap, row).iter().all(|seen| claim(seen) == seen.is_p)
    }

    fn rule_with_period(
        &self,
        code: &TakeAndBreak,
        weighed: &[LeadRow],
        period: usize,
    ) -> Option<LeadRule> {
        let last = weighed.len().checked_sub(1)?;
        let gain = weighed[last].weight.checked_sub(weighed[last.checked_sub(period)?].weight)?;
        if gain == 0 || gain % 2 == 1 {
            return None;
        }
        let mut rows = weighed.to_vec();
        while rows.len() < self.heaps.len() {
            let before = &rows[rows.len() - period];
            rows.push(LeadRow { weight: before.weight + gain, ..before.clone() });
        }
        for (heap, row) in rows.iter_mut().enumerate() {
            *row = if code.has_move(&heap.into()) {
                self.completed(heap, row)
            } else {
                LeadRow::default()
            };
        }
        // The rows of the last period are carried down for as long as they fit.
        let mut start = rows.len() - period;
        while start > 1 && code.has_move(&(start - 1).into()) {
            let heap = start - 1;
            let later = &rows[heap + period];
            let carried = LeadRow { weight: rows[heap].weight, ..later.clone() };
            if later.parity != rows[heap].parity
                || later.weight != carried.weight + gain
                || !self.fits(heap, &carried)
            {
                break;
            }
            rows[heap] = carried;
            start = heap;
        }
        rows.truncate(start + period);
        let rule = LeadRule { start: start as u32, period: period as u32, gain, heaps: rows };
        (start + period <= last).then_some(rule)
    }
}

struct Observation {
    lead: u32,
    /// The number g.
    value: u32,
    is_p: bool,
}

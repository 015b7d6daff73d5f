//! Playing by a lead rule.
//!
//! Each heap has a parity e and a weight w, and a position has the value g = (Σe mod 2) + 2(Σw mod 2). It is P when
//! g = 0, unless its largest heap outweighs all the others by that heap's threshold. Then the heap says which g are P.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::Counts;
use crate::budget::Budget;
use crate::checker::format::{LeadRow, LeadRule};
use crate::error::{Result, certain};
use crate::game::Period;
use crate::game::rulesets::TakeAndBreak;

fn row<'a>(rule: &'a LeadRule, heap: &BigUint) -> &'a LeadRow {
    let period = Period { period: rule.period as usize, preperiod: rule.start as usize };
    &rule.heaps[period.fold(heap)]
}

fn weight(rule: &LeadRule, heap: &BigUint) -> BigUint {
    let turns =
        if *heap < rule.start.into() { BigUint::ZERO } else { (heap - rule.start) / rule.period };
    turns * rule.gain + row(rule, heap).weight
}

/// The first heap of the periodic part whose lead changes an outcome. The checker has seen that there is one.
pub(super) fn first_exception(rule: &LeadRule) -> u32 {
    let mut first_period = rule.start..rule.start + rule.period;
    first_period.find(|&heap| rule.heaps[heap as usize].p_values != [0]).unwrap_or(rule.start)
}

/// All that matters of a position.
#[derive(Clone, Default)]
pub(super) struct Summary {
    largest: BigUint,
    is_odd: bool,
    weight: BigUint,
}

impl Summary {
    pub fn of(rule: &LeadRule, counts: &Counts) -> Summary {
        counts
            .iter()
            .fold(Summary::default(), |summary, (heap, count)| summary.with(rule, heap, count))
    }

    fn with(mut self, rule: &LeadRule, heap: &BigUint, count: &BigUint) -> Summary {
        if !count.is_zero() {
            self.largest = self.largest.max(heap.clone());
            self.is_odd ^= row(rule, heap).parity == 1 && count.is_odd();
            self.weight += weight(rule, heap) * count;
        }
        self
    }

    /// How far the lead of the largest heap is above its threshold.
    fn margin(&self, rule: &LeadRule) -> BigInt {
        let lead =
            BigInt::from(weight(rule, &self.largest) * 2u8) - BigInt::from(self.weight.clone());
        lead - row(rule, &self.largest).threshold
    }

    pub fn is_p(&self, rule: &LeadRule) -> bool {
        let value = u32::from(self.is_odd) + 2 * u32::from(self.weight.is_odd());
        if self.margin(rule) >= BigInt::ZERO {
            row(rule, &self.largest).p_values.contains(&value)
        } else {
            value == 0
        }
    }
}

/// Some heaps beside which two positions have different outcomes, if there are any.
///
/// Let a be the first heap with a move, and b the first with a weight. The checker has seen that they have (e, w) = (1, 0)
/// and (0, 1). So any context acts as its largest heap, with some copies of b and perhaps one a.
pub(super) fn context(
    rule: &LeadRule,
    code: &TakeAndBreak,
    pair: [&Counts; 2],
    budget: &Budget,
) -> Result<Option<Counts>> {
    let small_heaps = (0..rule.start + 2 * rule.period).map(BigUint::from);
    let a = certain(small_heaps.clone().find(|heap| code.has_move(heap)), "no heap has a move")?;
    let b = certain(
        small_heaps.clone().find(|heap| !weight(rule, heap).is_zero()),
        "no heap has a weight",
    )?;
    let summaries = pair.map(|counts| Summary::of(rule, counts));
    let one = BigUint::one();

    for largest in largest_heaps_to_try(rule, &summaries) {
        if !largest.is_zero() && !code.has_move(&largest) {
            continue;
        }
        let with_largest = summaries.clone().map(|summary| summary.with(rule, &largest, &one));
        // The outcomes depend only on the parity of the number of b, except where a lead is lost.
        let mut numbers = Vec::from_iter((0..3u8).map(BigUint::from));
        for summary in &with_largest {
            let margin = summary.margin(rule);
            numbers.extend((-1..=2).filter_map(|more: i32| (&margin + more).to_biguint()));
        }
        numbers.sort();
        for copies_of_b in numbers {
            for copies_of_a in [BigUint::ZERO, one.clone()] {
                budget.spend(16 + largest.bits() as usize / 16)?;
                let [first, second] = with_largest.clone().map(|summary| {
                    summary.with(rule, &b, &copies_of_b).with(rule, &a, &copies_of_a).is_p(rule)
                });
                if first != second {
                    let mut context = Counts::new();
                    for (heap, count) in [(largest, one), (b, copies_of_b), (a, copies_of_a)] {
                        if !heap.is_zero() && !count.is_zero() {
                            *context.entry(heap).or_default() += count;
                        }
                    }
                    return Ok(Some(context));
                }
            }
        }
    }
    Ok(None)
}

/// If any context tells two positions apart, one with such a largest heap does. A size of 0 is no heap.
///
/// If the parities or the weights differ, a heap that is far ahead of both serves. If not, the context's heap must lie between
/// the largest heaps of the two. There it matters only by its weight, which should be small, unless it is heavy enough to lead.
fn largest_heaps_to_try(rule: &LeadRule, summaries: &[Summary; 2]) -> Vec<BigUint> {
    let [first, second] = summaries;
    let lesser = (&first.largest).min(&second.largest);
    let greater = (&first.largest).max(&second.largest);
    // Over this distance the weight rises.
    let heaviest_row = rule.heaps.iter().map(|row| row.weight).max().unwrap_or(0);
    let distance = rule.start + rule.period * (heaviest_row / rule.gain + 2);

    let mut heaps = vec![BigUint::ZERO];
    heaps.extend((1..=distance).map(|more| lesser + more));
    heaps.extend(
        (1..=distance).rev().filter(|&less| *greater > less.into()).map(|less| greater - less),
    );

    let exception = first_exception(rule);
    let needed =
        (&first.weight).max(&second.weight) + rule.heaps[exception as usize].threshold + 1u8;
    let turns = (needed / rule.gain + 1u8).max(greater / rule.period + 1u8);
    heaps.push(turns * rule.period + exception);
    heaps
}

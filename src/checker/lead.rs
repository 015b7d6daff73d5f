//! Checks a lead rule, by the cutoff theorem of docs/all-heaps.md. The capital letters are that page's.
//!
//! A *defect* is a position that is called P and has no move or a move to P, or one that is called N and has moves,
//! all of them to N. A rule with no defect is true, by induction. If there is a defect, the theorem puts one within
//! bounds. There a position matters only by its two largest heaps and by the parity and weight of all but the largest.

use rustc_hash::FxHashMap;

use super::format::{LeadRow, LeadRule};
use super::octal::{Octal, Parts};
use crate::budget::Budget;
use crate::error::{Error, Result, require};

/// No number in a rule may be greater, so that no bound can overflow.
const MAX_NUMBER: u32 = 10_000;

/// What some heaps add up to. It is also the change that a move makes, so the weight may be negative.
#[derive(Clone, Copy, PartialEq)]
struct Total {
    parity: usize,
    weight: i64,
}

impl Total {
    fn plus(self, other: Total) -> Total {
        Total { parity: self.parity ^ other.parity, weight: self.weight + other.weight }
    }

    fn minus(self, other: Total) -> Total {
        Total { parity: self.parity ^ other.parity, weight: self.weight - other.weight }
    }

    /// The number g, from 0 to 3.
    fn value(self) -> u32 {
        self.parity as u32 + 2 * self.weight.rem_euclid(2) as u32
    }
}

struct Rule<'a> {
    code: &'a Octal,
    rows: &'a [LeadRow],
    start: usize,
    period: usize,
    gain: i64,
}

struct Bounds {
    /// N: the largest heap is below this.
    largest: usize,
    /// K: every other heap is below this.
    others: usize,
    /// M: the others weigh at most this together.
    weight: i64,
}

/// Gives the heap whose class shows that the quotient is infinite.
pub(super) fn check(stored: &LeadRule, code: &Octal, budget: &Budget) -> Result<usize> {
    let rule = Rule::new(stored, code)?;
    let bounds = rule.bounds(budget)?;
    let mut search = Search::new(&rule, bounds, budget)?;
    for largest in (1..search.bounds.largest).filter(|&heap| code.has_move(heap)) {
        search.check_largest(largest, budget)?;
    }
    rule.witness()
}

impl<'a> Rule<'a> {
    /// Tests the hypotheses of the theorem.
    fn new(stored: &'a LeadRule, code: &'a Octal) -> Result<Rule<'a>> {
        let is_in_range = |number| (1..=MAX_NUMBER).contains(&number);
        require(
            is_in_range(stored.start) && is_in_range(stored.period) && is_in_range(stored.gain),
            "its start, period or gain is out of range",
        )?;
        require(stored.gain.is_multiple_of(2), "its gain is odd")?;
        let start = stored.start as usize;
        let period = stored.period as usize;
        require(stored.heaps.len() == start + period, "it has no row for some heap, or too many")?;
        for (heap, row) in stored.heaps.iter().enumerate() {
            require(
                row.parity < 2
                    && row.weight <= MAX_NUMBER
                    && row.threshold <= MAX_NUMBER
                    && row.p_values.iter().all(|&value| value < 4)
                    && row.p_values.is_sorted_by(|a, b| a < b),
                "a row of its rule is malformed",
            )?;
            require(
                code.has_move(heap) || *row == LeadRow::default(),
                "a heap with no move has a row that is not blank",
            )?;
        }
        require(
            (start..=start + code.reach() + 2).all(|heap| code.has_move(heap)),
            "some heap in its periodic part has no move",
        )?;
        Ok(Rule { code, rows: &stored.heaps, start, period, gain: stored.gain.into() })
    }

    /// How many whole periods lie between a heap and its row.
    fn turns(&self, heap: usize) -> usize {
        heap.saturating_sub(self.start) / self.period
    }

    fn row(&self, heap: usize) -> &LeadRow {
        &self.rows[heap - self.turns(heap) * self.period]
    }

    fn weight(&self, heap: usize) -> i64 {
        i64::from(self.row(heap).weight) + self.turns(heap) as i64 * self.gain
    }

    fn total(&self, heap: usize) -> Total {
        Total { parity: self.row(heap).parity as usize, weight: self.weight(heap) }
    }

    fn total_of_parts(&self, parts: Parts) -> Total {
        self.total(parts.larger).plus(self.total(parts.smaller))
    }

    /// The larger of the parts that have moves, or 0. A heap with no move is left out of a position.
    fn larger_live_part(&self, parts: Parts) -> usize {
        let is_live = |&part: &usize| part >= self.start || self.code.has_move(part);
        [parts.larger, parts.smaller].into_iter().find(is_live).unwrap_or(0)
    }

    /// The greatest weight of a position in which the lead of this heap reaches its threshold.
    fn heaviest_led_by(&self, heap: usize) -> i64 {
        2 * self.weight(heap) - i64::from(self.row(heap).threshold)
    }

    /// The rule itself. The blank row of heap 0 makes the empty position N.
    fn is_p(&self, largest: usize, total: Total) -> bool {
        if total.weight <= self.heaviest_led_by(largest) {
            self.row(largest).p_values.contains(&total.value())
        } else {
            total.value() == 0
        }
    }

    /// The least heap of the periodic part from which every weight is at least this.
    fn from(&self, weight: i64, budget: &Budget) -> Result<usize> {
        let mut first = self.start;
        while (first..first + self.period).any(|heap| self.weight(heap) < weight) {
            budget.spend(self.period)?;
            first += 1;
        }
        Ok(first)
    }

    /// Every weight that is not in the last period below `end` is less than one that is, or is in a row.
    fn heaviest_below(&self, end: usize) -> i64 {
        let heaps = (0..self.rows.len().min(end)).chain(end.saturating_sub(self.period)..end);
        heaps.map(|heap| self.weight(heap)).max().unwrap_or(0)
    }

    fn bounds(&self, budget: &Budget) -> Result<Bounds> {
        let Rule { start, period, gain, .. } = *self;
        let reach = self.code.reach();
        let threshold = self.rows.iter().map(|row| i64::from(row.threshold)).fold(1, i64::max); // C
        let mut dip = 0; // A
        let mut change = 0; // D
        let mut heaviest = 0;
        for heap in 0..2 * start + 4 * period + reach {
            heaviest = self.weight(heap).max(heaviest);
            dip = (heaviest - self.weight(heap)).max(dip);
            for parts in self.code.moves(heap) {
                budget.tick()?;
                change = (self.total_of_parts(parts).weight - self.weight(heap)).abs().max(change);
            }
        }
        let heavy = self.from(dip + threshold + 2 * gain, budget)?.max(start + period); // H
        let others = 2 * heavy + reach; // K
        let other_weight = self.heaviest_below(others).max(1); // k
        let ballast = 4 * gain * other_weight + dip + threshold; // B
        let far_ahead = self.from(ballast + other_weight + threshold + change, budget)?;
        let largest = usize::max(
            2 * others + 4 * period * other_weight as usize + reach,
            far_ahead + reach + start + 3 * period,
        ); // N
        let weight = 2 * self.heaviest_below(largest) + threshold + change + 5 * other_weight; // M
        Ok(Bounds { largest, others, weight })
    }

    /// The hypotheses under which all the heaps of one class differ.
    fn witness(&self) -> Result<usize> {
        let heaps = 0..self.rows.len() + self.period;
        let a = heaps.clone().find(|&heap| self.code.has_move(heap));
        let b = heaps.clone().find(|&heap| self.weight(heap) > 0);
        require(
            a.is_some_and(|a| self.total(a) == Total { parity: 1, weight: 0 })
                && b.is_some_and(|b| self.total(b) == Total { parity: 0, weight: 1 }),
            "its first heap with a move does not have e = 1 and w = 0, or its first with a weight does not have e = 0 and w = 1",
        )?;
        let first = (self.start..self.rows.len()).find(|&heap| self.row(heap).p_values != [0]);
        first.ok_or_else(|| Error::invalid("nothing in its rule shows the quotient to be infinite"))
    }
}

/// The sums of some heaps, with repeats. For each weight and parity it lists what their largest heap can be, in increasing order.
struct Sums(Vec<[Vec<usize>; 2]>);

impl Sums {
    /// `heaps` is in increasing order. The largest heap of the empty sum is 0.
    fn new(rule: &Rule<'_>, heaps: &[usize], heaviest: i64, budget: &Budget) -> Result<Sums> {
        let count = heaviest as usize + 1;
        budget.allocate(count.saturating_mul(48 + 16 * heaps.len()))?;
        let mut sums = vec![[Vec::new(), Vec::new()]; count];
        sums[0][0].push(0);
        for &heap in heaps {
            budget.spend(count)?;
            let added = rule.total(heap);
            for weight in added.weight as usize..count {
                // A heap of weight 0 may be added twice, which restores the parity.
                for parity in [0, 1, 0] {
                    let before = &sums[weight - added.weight as usize][parity ^ added.parity];
                    if !before.is_empty() && sums[weight][parity].last() != Some(&heap) {
                        sums[weight][parity].push(heap);
                    }
                }
            }
        }
        Ok(Sums(sums))
    }

    fn largest_heaps(&self, total: Total) -> &[usize] {
        if total.weight < 0 { &[] } else { &self.0[total.weight as usize][total.parity] }
    }
}

/// The totals of the other heaps beside which the largest has a move to P. They are listed by their value g.
#[derive(Clone, Copy)]
struct Wins {
    up_to_weight: [i64; 4],
    from_weight: [i64; 4],
}

impl Wins {
    /// For a largest heap with these moves, when the next largest is `second`.
    fn new(rule: &Rule<'_>, moves: &[Parts], second: usize) -> Wins {
        let mut wins = Wins { up_to_weight: [-1; 4], from_weight: [i64::MAX; 4] };
        for &parts in moves {
            let largest = rule.larger_live_part(parts).max(second);
            let left = rule.total_of_parts(parts);
            let edge = rule.heaviest_led_by(largest) - left.weight;
            // The value of a sum is the nim sum of the values.
            for value in &rule.row(largest).p_values {
                let bound = &mut wins.up_to_weight[(value ^ left.value()) as usize];
                *bound = edge.max(*bound);
            }
            let bound = &mut wins.from_weight[left.value() as usize];
            *bound = (edge + 1).min(*bound);
        }
        wins
    }

    fn contains(&self, others: Total) -> bool {
        let value = others.value() as usize;
        others.weight <= self.up_to_weight[value] || others.weight >= self.from_weight[value]
    }
}

/// The other heaps, when it is known which changes of the total lead to P.
struct Sorted {
    with_winning_move: Vec<usize>,
    /// The sums of all the rest.
    stuck: Sums,
}

struct Search<'a> {
    rule: &'a Rule<'a>,
    bounds: Bounds,
    /// The heaps below K that have moves.
    others: Vec<usize>,
    sums: Sums,
    /// What a move in one of them can do to the total.
    changes: Vec<Total>,
    /// By whether each change leads to P.
    sorted: FxHashMap<Vec<bool>, Sorted>,
}

impl<'a> Search<'a> {
    fn new(rule: &'a Rule<'a>, bounds: Bounds, budget: &Budget) -> Result<Search<'a>> {
        budget.allocate(bounds.others.saturating_mul(8))?;
        let others = Vec::from_iter((1..bounds.others).filter(|&heap| rule.code.has_move(heap)));
        let mut changes = Vec::new();
        for &heap in &others {
            for parts in rule.code.moves(heap) {
                budget.spend(1 + changes.len())?;
                let change = rule.total_of_parts(parts).minus(rule.total(heap));
                if !changes.contains(&change) {
                    changes.push(change);
                }
            }
        }
        let sums = Sums::new(rule, &others, bounds.weight, budget)?;
        Ok(Search { rule, bounds, others, sums, changes, sorted: FxHashMap::default() })
    }

    fn sort_others(&self, leads_to_p: &[bool], budget: &Budget) -> Result<Sorted> {
        let rule = self.rule;
        let mut with_winning_move = Vec::new();
        let mut stuck = Vec::new();
        for &heap in &self.others {
            let moves = rule.code.moves(heap);
            budget.spend(moves.len() * self.changes.len())?;
            let wins = moves.into_iter().any(|parts| {
                let change = rule.total_of_parts(parts).minus(rule.total(heap));
                self.changes.iter().zip(leads_to_p).any(|(&known, &is_p)| is_p && known == change)
            });
            if wins { with_winning_move.push(heap) } else { stuck.push(heap) }
        }
        Ok(Sorted {
            with_winning_move,
            stuck: Sums::new(rule, &stuck, self.bounds.weight, budget)?,
        })
    }

    /// Looks at every position within the bounds that has this largest heap.
    fn check_largest(&mut self, largest: usize, budget: &Budget) -> Result<()> {
        let rule = self.rule;
        let moves = rule.code.moves(largest);
        // If every move leaves a heap of K or more, it does not matter which heap is second.
        let second_matters = moves.iter().any(|parts| parts.larger < self.bounds.others);
        let seconds = if second_matters { self.bounds.others } else { 1 };
        budget.spend(seconds.saturating_mul(moves.len()))?;
        let wins = Vec::from_iter((0..seconds).map(|second| Wins::new(rule, &moves, second)));

        let mut leads_to_p = Vec::new();
        for weight in 0..=self.bounds.weight {
            for parity in [0, 1] {
                budget.spend(1 + seconds / 16)?;
                let others = Total { parity, weight };
                let total = others.plus(rule.total(largest));
                // A move in another heap leaves the largest one the largest.
                leads_to_p.clear();
                leads_to_p.extend(
                    self.changes.iter().map(|&change| rule.is_p(largest, total.plus(change))),
                );
                if !self.sorted.contains_key(&leads_to_p) {
                    let sorted = self.sort_others(&leads_to_p, budget)?;
                    self.sorted.insert(leads_to_p.clone(), sorted);
                }
                let Sorted { with_winning_move, stuck } = &self.sorted[&leads_to_p];

                // Whether, beside one of these sums, the largest heap has a move to P; or has none.
                let occurs = |sums: &Sums, has_move_to_p: bool| {
                    let possible =
                        sums.largest_heaps(others).iter().take_while(|&&second| second <= largest);
                    possible.take(seconds).any(|&second| {
                        wins[second.min(seconds - 1)].contains(others) == has_move_to_p
                    })
                };
                let can_be_among_others = |&heap: &usize| {
                    let rest = self.sums.largest_heaps(others.minus(rule.total(heap)));
                    heap <= largest && rest.first().is_some_and(|&second| second <= largest)
                };
                let fault = if !rule.is_p(largest, total) {
                    occurs(stuck, false).then_some("N, and has no move to P")
                } else if occurs(&self.sums, true)
                    || with_winning_move.iter().any(can_be_among_others)
                {
                    Some("P, and has a move to P")
                } else {
                    None
                };
                if let Some(fault) = fault {
                    return Err(Error::invalid(format!(
                        "a position of weight {} with the largest heap {largest} is called {fault}",
                        total.weight
                    )));
                }
            }
        }
        Ok(())
    }
}

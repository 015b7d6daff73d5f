//! Proves that nim values are *arithmetic periodic*: G(n + p) = G(n) + s for all large n.
//!
//! The values of 0.3F are 0 1 2 0 1 2 3 4 5 3 4 5 6 7 8 …, with period 6 and *saltus* 3. A guess F is read off
//! the first values. It is right just if it obeys the mex rule at every heap, which is decided as follows.
//!
//! A large heap has size a + pq and value F(a) + sq, where a is in the first period. So "heap n has an option of
//! value g" says that there are up to three numbers q with a given sum, for which some terms v + sq have nim sum g.
//! Both sums can be checked one binary digit at a time, with bounded carries. So a finite automaton that reads the
//! digits of n's own q and of g can guess the others. Its reachable sets of states are searched for an n and a g at
//! which the mex rule fails. This is Büchi's method for the arithmetic of base 2, and it holds for any saltus.

use std::cmp::Ordering;

use indexmap::IndexSet;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::mex;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::{Period, PeriodRule, TakeAndBreak};

#[derive(Clone, Copy)]
pub(crate) struct Progression {
    pub period: Period,
    pub saltus: u32,
}

impl From<Period> for Progression {
    fn from(period: Period) -> Progression {
        Progression { period, saltus: 0 }
    }
}

impl Progression {
    pub fn without_saltus(self) -> Option<Period> {
        (self.saltus == 0).then_some(self.period)
    }

    /// `values` must reach the end of the first period.
    pub(super) fn value(self, values: &[u32], heap: &BigUint) -> Result<u128> {
        let first = self.period.fold(heap);
        if self.saltus == 0 {
            return Ok(values[first].into());
        }
        let value = (heap - first) / self.period.period * self.saltus + values[first];
        value.to_u128().ok_or_else(|| Error::too_large("This nim value is 2^128 or more."))
    }

    /// A progression with a saltus, if the values of the first heaps suggest one and it can be proved.
    pub(super) fn find(
        code: &TakeAndBreak,
        values: &[u32],
        budget: &Budget,
    ) -> Result<Option<Progression>> {
        // An octal game with finitely many digits has no saltus (Austin, *Impartial and partisan games*, 1976).
        let is_hexadecimal = code.period_rule().is_some_and(|rule| rule.parts > 2);
        if !is_hexadecimal && code.all_from().is_none() {
            return Ok(None);
        }
        let Some(guess) = Progression::guess(values) else { return Ok(None) };
        let is_proved = match code.all_from() {
            Some(start) => guess.repeats_state(start, values),
            None => Automaton::new(guess, values).obeys_mex_rule(code, budget)?,
        };
        Ok(is_proved.then_some(guess))
    }

    fn guess(values: &[u32]) -> Option<Progression> {
        let differences =
            Vec::from_iter(values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])));
        let period = PeriodRule { parts: 2, reach: 0 }.find(&differences)?;
        let first = period.preperiod;
        let saltus = values[first + period.period].checked_sub(values[first])?;
        (saltus > 0).then_some(Progression { period, saltus })
    }

    /// For a game in which any amount from `start` on can be taken, and no heap splits.
    ///
    /// Every later value follows from the last few, and from the set of all those before them. If both have risen
    /// by the saltus in one period, they always will (Siegel, *Finite excluded subtraction sets and infinite
    /// modular Nim*, 2005).
    fn repeats_state(self, start: usize, values: &[u32]) -> bool {
        let Some(before) = values.len().checked_sub(self.period.period + start) else {
            return false;
        };
        // The least value that these heaps lack, and then the greater ones that they have.
        let state = |last: usize, rise: u32| {
            let least = mex(values[..=last].iter().map(|&value| value.into())) as u32;
            let above = values[..=last].iter().copied().filter(|&value| value > least);
            let mut state = Vec::from_iter(above.chain([least]).map(|value| value + rise));
            state.sort_unstable();
            state.dedup();
            state
        };
        before >= self.period.preperiod
            && state(before, self.saltus) == state(before + self.period.period, 0)
    }
}

/// A guess at a move, after the low digits of all its numbers have been read.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Move {
    /// For each large heap that it leaves, what is still to come of v + sq. Sorted.
    carries: SmallVec<[u32; 3]>,
    /// What is still to come of the nim sum of the small heaps.
    small: u32,
    /// What is carried in the sum of the numbers q, which must come to that of the whole heap.
    debt: usize,
}

/// What is known after the low digits of the heap's q, and of g.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reading {
    /// The moves that agree with those digits, by their numbers.
    moves: Vec<u32>,
    /// What is still to come of the heap's own value.
    carry: u32,
    /// How g compares with that value so far.
    order: Ordering,
}

struct Automaton<'a> {
    values: &'a [u32],
    /// The least heap that counts as large.
    first: usize,
    period: usize,
    saltus: u32,
    moves: IndexSet<Move, FxBuildHasher>,
    /// For each move, and for each digit of q and of g, the moves that it may become.
    steps: Vec<[[Vec<u32>; 2]; 2]>,
}

impl<'a> Automaton<'a> {
    fn new(guess: Progression, values: &'a [u32]) -> Self {
        Automaton {
            values,
            first: guess.period.preperiod.max(1),
            period: guess.period.period,
            saltus: guess.saltus,
            moves: IndexSet::default(),
            steps: Vec::new(),
        }
    }

    /// The moves of each heap of the first period, and of all those that are whole periods larger.
    fn first_moves(&mut self, code: &TakeAndBreak, budget: &Budget) -> Result<Vec<FxHashSet<u32>>> {
        let mut found = vec![FxHashSet::default(); self.period];
        let end = self.first + self.period;
        // A size of 0 stands for no heap.
        for largest in 0..end {
            for middle in 0..=largest {
                for smallest in 0..=middle {
                    let heaps = [smallest, middle, largest].into_iter().filter(|&size| size > 0);
                    let mut left = Move::default();
                    for size in heaps.clone() {
                        if size < self.first {
                            left.small ^= self.values[size];
                        } else {
                            left.carries.push(self.values[size]);
                        }
                    }
                    left.carries.sort_unstable();
                    for (take, digit) in code.takes(usize::MAX) {
                        budget.tick()?;
                        let total = smallest + middle + largest + take;
                        if digit >> heaps.clone().count() & 1 != 0 && total >= self.first {
                            let debt = (total - self.first) / self.period;
                            let number = self.moves.insert_full(Move { debt, ..left.clone() }).0;
                            found[(total - self.first) % self.period].insert(number as u32);
                        }
                    }
                }
            }
        }
        Ok(found)
    }

    /// Works out the steps of each move that has none yet, and of those that they lead to.
    fn add_steps(&mut self, budget: &Budget) -> Result<()> {
        while let Some(from) = self.moves.get_index(self.steps.len()).cloned() {
            let mut steps: [[Vec<u32>; 2]; 2] = Default::default();
            for digits in 0..1u32 << from.carries.len() {
                budget.spend(2)?;
                let debt = from.debt + digits.count_ones() as usize;
                let mut to = Move { debt: debt / 2, small: from.small / 2, ..Move::default() };
                let mut nim_sum = from.small;
                for (place, carry) in from.carries.iter().enumerate() {
                    let value = carry + self.saltus * (digits >> place & 1);
                    nim_sum ^= value;
                    to.carries.push(value / 2);
                }
                to.carries.sort_unstable();
                steps[debt % 2][nim_sum as usize % 2].push(self.moves.insert_full(to).0 as u32);
            }
            self.steps.push(steps);
        }
        Ok(())
    }

    /// Whether the mex rule holds for the q and the g that have been read, if they have no more digits.
    fn is_sound(&self, reading: &Reading) -> bool {
        let is_option = reading.moves.iter().any(|&number| {
            let Move { carries, small, debt } = &self.moves[number as usize];
            *debt == 0 && carries.iter().fold(*small, |sum, carry| sum ^ carry) == 0
        });
        match if reading.carry > 0 { Ordering::Less } else { reading.order } {
            Ordering::Less => is_option,
            Ordering::Equal => !is_option,
            Ordering::Greater => true,
        }
    }

    fn obeys_mex_rule(mut self, code: &TakeAndBreak, budget: &Budget) -> Result<bool> {
        let mut readings = IndexSet::<Reading, FxBuildHasher>::default();
        for (place, moves) in self.first_moves(code, budget)?.into_iter().enumerate() {
            let carry = self.values[self.first + place];
            readings.insert(Reading {
                moves: Vec::from_iter(moves),
                carry,
                order: Ordering::Equal,
            });
        }
        self.add_steps(budget)?;
        let mut next = 0;
        while let Some(reading) = readings.get_index(next).cloned() {
            if !self.is_sound(&reading) {
                return Ok(false);
            }
            budget.spend(8 + reading.moves.len())?;
            for [of_q, of_g] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let steps =
                    |&number: &u32| &self.steps[number as usize][of_q as usize][of_g as usize];
                let mut moves = Vec::from_iter(reading.moves.iter().flat_map(steps).copied());
                moves.sort_unstable();
                moves.dedup();
                let value = reading.carry + self.saltus * of_q;
                let order = u32::cmp(&of_g, &(value % 2)).then(reading.order);
                readings.insert(Reading { moves, carry: value / 2, order });
            }
            next += 1;
        }
        Ok(true)
    }
}

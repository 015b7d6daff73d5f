//! Each operation, against its meaning at random positions.

use fastrand::Rng;

use super::*;
use crate::budget::Budget;
use crate::quotient::diagram::{Counts, MAX_LEVELS};
use crate::stack::RED_ZONE;

const HEAPS: usize = 4;
type Position = [u32; HEAPS];

struct Trial {
    sets: Exceptions,
    levels: [u32; HEAPS],
    /// The values are below this.
    bound: u32,
    dice: Rng,
}

impl Trial {
    fn new(seed: u64) -> Trial {
        let mut dice = Rng::with_seed(seed);
        let bound = 1 << dice.u32(1..=5);
        let levels = std::array::from_fn(|place| Nimber::of_level(dice.u32(..bound)).level(place));
        Trial { sets: Exceptions::default(), levels, bound, dice }
    }

    fn value(&mut self) -> Nimber {
        Nimber::of_level(self.dice.u32(..self.bound))
    }

    fn exceptions(&mut self, height: usize) -> Set {
        if height == 0 {
            return self.dice.u32(..2);
        }
        match self.dice.u32(..4) {
            0 => NOTHING,
            1 => self.exceptions(height - 1),
            _ => {
                let period = self.dice.usize(1..4);
                let length = period + self.dice.usize(..6);
                let choices = [(); 2].map(|()| self.exceptions(height - 1));
                let sequence = Vec::from_iter((0..length).map(|_| choices[self.dice.usize(..2)]));
                self.sets.sequence(self.levels[height - 1], &sequence, period).unwrap()
            }
        }
    }

    fn near_values(&mut self) -> NearValues {
        let mut values = Nimbers::NONE;
        for _ in 0..self.dice.u32(..self.bound) {
            values = values | Nimbers::ZERO.plus(self.value());
        }
        NearValues { values, exceptions: self.exceptions(HEAPS) }
    }

    fn position(&mut self, most: u32) -> Position {
        [(); HEAPS].map(|()| if self.dice.bool() { 0 } else { self.dice.u32(..=most) })
    }

    fn holds(&self, set: NearValues, position: Position) -> bool {
        let mut value = Nimber::ZERO;
        let mut exceptions = set.exceptions;
        for (&level, count) in self.levels.iter().zip(position).rev() {
            value = value ^ Nimber::of_level(level).times(count);
            exceptions = self.sets.slice(&self.sets.along(exceptions, level), count);
        }
        set.values.has(value) != (exceptions == EMPTY_POSITION)
    }
}

fn sum(a: Position, b: Position) -> Position {
    std::array::from_fn(|place| a[place] + b[place])
}

#[test]
fn unions_images_and_shifts_have_the_positions_that_they_should() {
    let budget = &Budget::default();
    for seed in 0..150 {
        let mut trial = Trial::new(seed);
        for _ in 0..20 {
            let a = trial.near_values();
            let b = trial.near_values();
            let set = NearValue { value: trial.value(), exceptions: trial.exceptions(HEAPS) };
            let added = Vec::from_iter((0..trial.dice.u32(1..6)).map(|_| trial.position(3)));
            let counts =
                |&position: &Position| Counts::from_iter(trial.levels.into_iter().zip(position));
            let shifts = trial.sets.shifts(added.iter().map(counts).collect());
            let heap = trial.dice.usize(..HEAPS);
            let one_heap = std::array::from_fn(|place| u32::from(place == heap));

            let union = trial.sets.union(a, b, budget).unwrap();
            let image = trial.sets.add_image(a, set, shifts, budget).unwrap();
            let shift = trial.sets.shift(set, trial.levels[heap], budget).unwrap();

            assert_eq!(trial.sets.holds_zero(set), trial.holds(set.into(), [0; HEAPS]));
            for _ in 0..60 {
                let x = trial.position(14);
                let reaches = |&more: &Position| trial.holds(set.into(), sum(x, more));
                assert_eq!(trial.holds(union, x), trial.holds(a, x) || trial.holds(b, x));
                assert_eq!(trial.holds(image, x), trial.holds(a, x) || added.iter().any(reaches));
                assert_eq!(trial.holds(shift.into(), x), reaches(&one_heap));
            }
        }
    }
}

/// The positions with five of every heap, but for the lowest. A sequence this long takes the most stack.
fn five_of_each(sets: &mut Exceptions, of_lowest: usize) -> NearValue {
    let mut exceptions = EMPTY_POSITION;
    for place in 0..MAX_LEVELS {
        let count = if place == 0 { of_lowest } else { 5 };
        let mut sequence = vec![NOTHING; count + 2];
        sequence[count] = exceptions;
        exceptions = sets.sequence(Nimber::ZERO.level(place), &sequence, 1).unwrap();
    }
    NearValue { value: Nimber::of_level(1), exceptions }
}

#[test]
fn the_deepest_diagrams_fit_in_the_stack_that_a_budget_keeps_free() {
    let work = || {
        let budget = &Budget::default();
        let sets = &mut Exceptions::default();
        let with_six = five_of_each(sets, 6);
        let with_seven = five_of_each(sets, 7);
        let lowest = Nimber::ZERO.level(0);
        assert!(sets.shift(with_seven, lowest, budget).unwrap() == with_six);

        let both = sets.union(with_six.into(), with_seven.into(), budget).unwrap();
        let none_or_one = sets.shifts(vec![vec![], vec![(lowest, 1)]]);
        let nothing = NearValues::exactly(Nimbers::NONE);
        assert!(sets.add_image(nothing, with_seven, none_or_one, budget).unwrap() == both);

        let one_of_each = (0..MAX_LEVELS).map(|place| (Nimber::ZERO.level(place), 1));
        let one_of_each = sets.shifts(vec![one_of_each.collect()]);
        let image = sets.add_image(nothing, with_seven, one_of_each, budget).unwrap();
        assert_eq!(sets.nodes.level(image.exceptions), sets.nodes.level(with_seven.exceptions));
    };
    std::thread::Builder::new().stack_size(RED_ZONE).spawn(work).unwrap().join().unwrap();
}

//! Nim values, and sets of them, as a diagram of exceptions uses them.
//!
//! Only the last five bits of a nim value are kept. They too add without carries, so a large value costs time but not correctness.

use std::ops::{BitAnd, BitOr, BitXor, Not};

const BITS: u32 = 5;

/// A nim value, modulo 32.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Nimber(u32);

impl Nimber {
    pub const ZERO: Nimber = Nimber(0);

    /// The level for a heap of this value. Levels are in the order of their places, and each tells its heap's value.
    pub fn level(self, place: usize) -> u32 {
        (place as u32 + 1) << BITS | self.0
    }

    /// The value of the heap at a level.
    #[inline]
    pub fn of_level(level: u32) -> Nimber {
        Nimber(level % (1 << BITS))
    }

    /// The value of so many copies.
    #[inline]
    pub fn times(self, count: u32) -> Nimber {
        Nimber(count % 2 * self.0)
    }
}

impl BitXor for Nimber {
    type Output = Nimber;

    #[inline]
    fn bitxor(self, other: Nimber) -> Nimber {
        Nimber(self.0 ^ other.0)
    }
}

/// A set of nimbers, with a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Nimbers(u32);

impl Nimbers {
    pub const NONE: Nimbers = Nimbers(0);
    pub const ZERO: Nimbers = Nimbers(1);

    #[inline]
    pub fn has(self, value: Nimber) -> bool {
        self.0 >> value.0 & 1 == 1
    }

    pub fn mex(self) -> Nimber {
        Nimber(self.0.trailing_ones() % (1 << BITS))
    }

    /// Adds `value` to every member.
    #[inline]
    pub fn plus(self, value: Nimber) -> Nimbers {
        // For each power of two, the nimbers whose binary digits lack it. To add it exchanges those with the rest.
        const LACKING: [u32; BITS as usize] =
            [0x5555_5555, 0x3333_3333, 0x0F0F_0F0F, 0x00FF_00FF, 0x0000_FFFF];
        let mut members = self.0;
        for (bit, lacking) in LACKING.into_iter().enumerate() {
            let power = value.0 & 1 << bit;
            members = (members & lacking) << power | (members & !lacking) >> power;
        }
        Nimbers(members)
    }

    /// Every sum of a member of this set and a member of the other, which should be the smaller.
    #[inline]
    pub fn sums(self, other: Nimbers) -> Nimbers {
        let mut sums = Nimbers::NONE;
        let mut left = other.0;
        while left != 0 {
            sums = sums | self.plus(Nimber(left.trailing_zeros()));
            left &= left - 1;
        }
        sums
    }
}

impl BitOr for Nimbers {
    type Output = Nimbers;

    #[inline]
    fn bitor(self, other: Nimbers) -> Nimbers {
        Nimbers(self.0 | other.0)
    }
}

impl BitAnd for Nimbers {
    type Output = Nimbers;

    #[inline]
    fn bitand(self, other: Nimbers) -> Nimbers {
        Nimbers(self.0 & other.0)
    }
}

impl Not for Nimbers {
    type Output = Nimbers;

    #[inline]
    fn not(self) -> Nimbers {
        Nimbers(!self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adding_to_a_set_adds_to_each_member() {
        let mut dice = fastrand::Rng::with_seed(1);
        for value in (0..32).map(Nimber) {
            let set = Nimbers(dice.u32(..));
            assert!((0..32).map(Nimber).all(|x| set.has(x) == set.plus(value).has(x ^ value)));
        }
    }
}

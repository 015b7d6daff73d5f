//! Fractions whose denominator is a power of two, of any size.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Bound, Neg, RangeBounds, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

/// Binary places held by the small representation.
const PLACES: u64 = 24;
/// Those that a [rough](Dyadic::rough) key holds.
pub(super) const ROUGH_PLACES: u64 = 10;

/// A dyadic rational. Each value has one representation, so equality is structural.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dyadic {
    /// A multiple of 2^-PLACES.
    Small(i64),
    /// A numerator and an exponent, in lowest terms.
    Big(Arc<(BigInt, u64)>),
}

impl Dyadic {
    pub const ZERO: Dyadic = Dyadic::Small(0);
    pub const ONE: Dyadic = Dyadic::Small(1 << PLACES);

    /// `numerator / 2^exponent`.
    pub fn new(numerator: BigInt, exponent: u64) -> Dyadic {
        let common = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        let (numerator, exponent) = (numerator >> common, exponent - common);
        if exponent <= PLACES
            && let Some(small) =
                numerator.to_i64().and_then(|n| n.checked_mul(1 << (PLACES - exponent)))
        {
            return Dyadic::Small(small);
        }
        Dyadic::Big(Arc::new((numerator, exponent)))
    }

    pub fn integer(n: i64) -> Dyadic {
        n.checked_mul(1 << PLACES).map_or_else(|| Dyadic::new(n.into(), 0), Dyadic::Small)
    }

    pub fn from_ratio(ratio: &BigRational) -> Option<Dyadic> {
        let exponent = ratio.denom().bits() - 1;
        (ratio.denom().trailing_zeros() == Some(exponent))
            .then(|| Dyadic::new(ratio.numer().clone(), exponent))
    }

    pub fn to_ratio(&self) -> BigRational {
        let (numerator, exponent) = self.parts();
        BigRational::new_raw(numerator, BigInt::one() << exponent)
    }

    /// The k for which the denominator in lowest terms is 2^k.
    pub fn exponent(&self) -> u64 {
        match self {
            Dyadic::Small(n) => PLACES.saturating_sub(n.trailing_zeros().into()),
            Dyadic::Big(big) => big.1,
        }
    }

    fn parts(&self) -> (BigInt, u64) {
        match self {
            Dyadic::Small(n) => ((n >> (PLACES - self.exponent())).into(), self.exponent()),
            Dyadic::Big(big) => (**big).clone(),
        }
    }

    /// Both numerators over one denominator, and its exponent.
    fn aligned(&self, other: &Dyadic) -> (BigInt, BigInt, u64) {
        let ((a, j), (b, k)) = (self.parts(), other.parts());
        let exponent = j.max(k);
        (a << (exponent - j), b << (exponent - k), exponent)
    }

    pub fn is_zero(&self) -> bool {
        *self == Dyadic::ZERO
    }

    pub fn is_integer(&self) -> bool {
        self.exponent() == 0
    }

    pub fn sign(&self) -> Ordering {
        match self {
            Dyadic::Small(n) => n.cmp(&0),
            Dyadic::Big(big) if big.0.is_positive() => Ordering::Greater,
            Dyadic::Big(_) => Ordering::Less,
        }
    }

    /// One over the denominator: the distance to the options of the canonical form.
    pub fn step(&self) -> Dyadic {
        match self.exponent() {
            k if k <= PLACES => Dyadic::Small(1 << (PLACES - k)),
            k => Dyadic::new(BigInt::one(), k),
        }
    }

    pub fn half(&self) -> Dyadic {
        match self {
            Dyadic::Small(n) if n % 2 == 0 => Dyadic::Small(n / 2),
            _ => {
                let (numerator, exponent) = self.parts();
                Dyadic::new(numerator, exponent + 1)
            }
        }
    }

    pub fn times(&self, count: &BigInt) -> Dyadic {
        let (numerator, exponent) = self.parts();
        Dyadic::new(numerator * count, exponent)
    }

    /// The greatest integer that is no greater.
    pub fn floor(&self) -> Dyadic {
        match self {
            Dyadic::Small(n) => Dyadic::Small(n >> PLACES << PLACES),
            Dyadic::Big(big) => Dyadic::new(&big.0 >> big.1, 0),
        }
    }

    pub fn product(&self, other: &Dyadic) -> Dyadic {
        let ((a, j), (b, k)) = (self.parts(), other.parts());
        Dyadic::new(a * b, j + k)
    }

    /// A key that never puts two numbers in the wrong order, though it may tie them.
    pub fn rough(&self) -> i32 {
        let scaled = match self {
            Dyadic::Small(n) => Some(n >> (PLACES - ROUGH_PLACES)),
            Dyadic::Big(big) => ((&big.0 << ROUGH_PLACES) >> big.1).to_i64(),
        };
        scaled.and_then(|n| n.try_into().ok()).unwrap_or(if self.sign().is_gt() {
            i32::MAX
        } else {
            i32::MIN
        })
    }

    /// The simplest number in an interval that is not empty.
    pub fn simplest(lower: Bound<&Dyadic>, upper: Bound<&Dyadic>) -> Dyadic {
        let is_high_enough = |x: &Dyadic| (lower, Bound::Unbounded).contains(x);
        let is_low_enough = |x: &Dyadic| (Bound::Unbounded, upper).contains(x);
        let (mut x, mut step) = match (lower, upper) {
            (Bound::Included(a) | Bound::Excluded(a), _) if !is_high_enough(&Dyadic::ZERO) => {
                (a.floor(), Dyadic::ONE)
            }
            (_, Bound::Included(b) | Bound::Excluded(b)) if !is_low_enough(&Dyadic::ZERO) => {
                (-&(-b).floor(), Dyadic::ONE)
            }
            _ => return Dyadic::ZERO,
        };
        loop {
            x = match (is_high_enough(&x), is_low_enough(&x)) {
                (true, true) => return x,
                (false, _) => &x + &step,
                (_, false) => &x - &step,
            };
            step = step.half();
        }
    }

    /// The birthday of the canonical form.
    pub fn birthday(&self) -> BigUint {
        let (numerator, exponent) = self.parts();
        let whole = numerator.magnitude() >> exponent;
        if exponent == 0 { whole } else { whole + 1u32 + exponent }
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: &Dyadic) -> Dyadic {
        if let (Dyadic::Small(a), Dyadic::Small(b)) = (self, other)
            && let Some(sum) = a.checked_add(*b)
        {
            return Dyadic::Small(sum);
        }
        let (a, b, exponent) = self.aligned(other);
        Dyadic::new(a + b, exponent)
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        if let Dyadic::Small(n) = self
            && let Some(negative) = n.checked_neg()
        {
            return Dyadic::Small(negative);
        }
        let (numerator, exponent) = self.parts();
        Dyadic::new(-numerator, exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: &Dyadic) -> Dyadic {
        self.add(&-other)
    }
}

impl Ord for Dyadic {
    #[inline]
    fn cmp(&self, other: &Dyadic) -> Ordering {
        if let (Dyadic::Small(a), Dyadic::Small(b)) = (self, other) {
            return a.cmp(b);
        }
        let (a, b, _) = self.aligned(other);
        a.cmp(&b)
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Dyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_ratio().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_agrees_with_rationals_across_both_representations() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random =
            || Dyadic::new(BigInt::from(rng.i64(-9..9)) << rng.u32(0..70), rng.u64(0..50));
        for _ in 0..5000 {
            let (a, b) = (random(), random());
            assert_eq!(Some(&a + &b), Dyadic::from_ratio(&(a.to_ratio() + b.to_ratio())));
            assert_eq!(Some(&a - &b), Dyadic::from_ratio(&(a.to_ratio() - b.to_ratio())));
            assert_eq!(a.cmp(&b), a.to_ratio().cmp(&b.to_ratio()));
            assert_eq!(&a.half() + &a.half(), a);
        }
    }
}

//! The hash that decides in which order options are printed.
//!
//! In `{g, h |}`, two options of one age and one size are printed in the order of their
//! fingerprints. That order is released output, so the values here must never change, and must not
//! depend on the width of a pointer or on any other crate. They are those of FxHash 2.1 on 64 bits.

use num_bigint::{BigInt, Sign};

use super::{Atom, Dyadic};

const MULTIPLIER: u64 = 0xF135_7AEA_2E62_A9C5;
/// The first hexadecimal places of π.
const PI: [u64; 3] = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344, 0xA409_3822_299F_31D0];

#[inline]
pub(super) fn of_words(words: &[u64]) -> u64 {
    let mut hash: u64 = 0;
    for &word in words {
        hash = hash.wrapping_add(word).wrapping_mul(MULTIPLIER);
    }
    hash.rotate_left(26)
}

pub(super) fn of_atom(atom: &Atom) -> u32 {
    let [ups_low, ups_high] = halves(atom.ups.cast_unsigned());
    let [star_low, star_high] = halves(atom.star);
    let hash = match &atom.number {
        Dyadic::Small(units) => {
            of_words(&[0, units.cast_unsigned(), ups_low, ups_high, star_low, star_high])
        }
        Dyadic::Big(fraction) => {
            let (numerator, exponent) = &**fraction;
            let rest = [*exponent, ups_low, ups_high, star_low, star_high];
            of_words(&[&[1][..], &summary(numerator), &rest].concat())
        }
    };
    (hash >> 16) as u32
}

fn halves(number: u128) -> [u64; 2] {
    [number as u64, (number >> 64) as u64]
}

fn folded_product(a: u64, b: u64) -> u64 {
    let [low, high] = halves(u128::from(a) * u128::from(b));
    low ^ high
}

/// The sign, the length and a digest of the digits of a number that is not 0.
fn summary(number: &BigInt) -> [u64; 3] {
    let digits = number.magnitude().to_u64_digits();
    let last = digits.len() - 1;
    let mut first_lane = PI[0];
    let mut second_lane = PI[1];
    if digits.len() > 2 {
        for pair in digits[..last].chunks_exact(2) {
            let mixed = folded_product(first_lane ^ pair[0], PI[2] ^ pair[1]);
            first_lane = second_lane;
            second_lane = mixed;
        }
    }
    first_lane ^= digits[last.saturating_sub(1)];
    second_lane ^= digits[last];
    let length = digits.len() as u64;
    let sign = if number.sign() == Sign::Minus { 0 } else { 2 };
    [sign, length, folded_product(first_lane, second_lane) ^ (8 * length)]
}

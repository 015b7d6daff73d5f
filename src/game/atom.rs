//! The trees that are stored by name: canonical forms of a number plus ups plus a nimber.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::{Dyadic, Player};
use crate::error::{Error, Result};

/// The normal-play canonical form of `number + ups·↑ + *star`, as a tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Atom {
    pub number: Dyadic,
    /// Never `i128::MIN`, so that it can be negated.
    pub ups: i128,
    pub star: u128,
}

impl Atom {
    pub const ZERO: Atom = Atom::nimber(0);

    pub const fn nimber(star: u128) -> Atom {
        Atom { number: Dyadic::ZERO, ups: 0, star }
    }

    pub const fn number(number: Dyadic) -> Atom {
        Atom { number, ups: 0, star: 0 }
    }

    pub const fn ups(ups: i128) -> Atom {
        Atom { number: Dyadic::ZERO, ups, star: 0 }
    }

    pub fn is_number(&self) -> bool {
        self.ups == 0 && self.star == 0
    }

    pub fn is_integer(&self) -> bool {
        self.is_number() && self.number.is_integer()
    }

    pub fn is_nimber(&self) -> bool {
        self.ups == 0 && self.number.is_zero()
    }

    fn with(&self, ups: i128, star: u128) -> Atom {
        Atom { number: self.number.clone(), ups, star }
    }

    pub fn negative(&self) -> Atom {
        Atom { number: -&self.number, ups: -self.ups, star: self.star }
    }

    /// The sum in normal play.
    pub fn plus(&self, other: &Atom) -> Result<Atom> {
        let ups = checked_ups(self.ups.checked_add(other.ups))?;
        Ok(Atom { number: &self.number + &other.number, ups, star: self.star ^ other.star })
    }

    /// `count` copies in normal play.
    pub fn times(&self, count: &BigUint) -> Result<Atom> {
        let star = if count.bit(0) { self.star } else { 0 };
        let count = BigInt::from(count.clone());
        Ok(Atom {
            number: self.number.times(&count),
            ups: checked_ups((count * self.ups).to_i128())?,
            star,
        })
    }

    /// Comparison in normal play.
    pub fn is_at_most(&self, other: &Atom) -> bool {
        match self.number.cmp(&other.number) {
            Ordering::Less => true,
            Ordering::Greater => false,
            Ordering::Equal => match other.ups.saturating_sub(self.ups) {
                ..0 => false,
                0 => self.star == other.star,
                1 => self.star ^ other.star != 1,
                _ => true,
            },
        }
    }

    /// The number of options, without listing them.
    pub fn width(&self, player: Player) -> u128 {
        if self.ups == 0 && self.star > 0 { self.star } else { self.options(player).len() as u128 }
    }

    /// The options. Ask for the [`width`](Self::width) first.
    pub fn options(&self, player: Player) -> Vec<Atom> {
        let (towards, away) = player.orient(Ordering::Greater, Ordering::Less);
        match self.ups.cmp(&0) {
            Ordering::Equal if self.star > 0 => (0..self.star).map(|k| self.with(0, k)).collect(),
            Ordering::Equal if self.number.is_integer() && self.number.sign() != towards => vec![],
            Ordering::Equal => {
                let step = self.number.step();
                vec![Atom::number(match player {
                    Player::Left => &self.number - &step,
                    Player::Right => &self.number + &step,
                })]
            }
            // ↑* is {0, * | 0}; every other positive case is {0 | one up fewer, plus *}.
            sign if self.ups.abs() == 1 && self.star == 1 && sign == towards => {
                vec![self.with(0, 0), self.with(0, 1)]
            }
            sign if sign == away => vec![self.with(self.ups - self.ups.signum(), self.star ^ 1)],
            _ => vec![self.with(0, 0)],
        }
    }

    /// The only atom that could have these sorted options; the caller checks that it does.
    pub fn guess(left: &[&Atom], right: &[&Atom]) -> Option<Atom> {
        match (left, right) {
            ([], []) => Some(Atom::ZERO),
            ([a], []) => Some(Atom::number(&a.number + &Dyadic::ONE)),
            ([], [b]) => Some(Atom::number(&b.number - &Dyadic::ONE)),
            ([a], [b]) if a.number < b.number => Some(Atom::number((&a.number + &b.number).half())),
            ([a, ..], _) if left == right => Some(a.with(0, left.len() as u128)),
            ([a, _], [_]) => Some(a.with(1, 1)),
            ([_], [b, _]) => Some(b.with(-1, 1)),
            ([a], [b]) if a.is_number() => Some(a.with(b.ups.checked_add(1)?, b.star ^ 1)),
            ([a], [b]) => Some(b.with(checked_ups(a.ups.checked_sub(1)).ok()?, a.star ^ 1)),
            _ => None,
        }
    }

    pub fn birthday(&self) -> BigUint {
        let ups = self.ups.unsigned_abs();
        let last_star = self.star ^ (ups & 1);
        // The chain of options ends in ↑*, which is a day older than its pattern suggests.
        let tail = if ups > 0 && last_star == 0 { 1 } else { last_star };
        self.number.birthday() + ups + tail
    }
}

fn checked_ups(ups: Option<i128>) -> Result<i128> {
    ups.filter(|&ups| ups != i128::MIN)
        .ok_or_else(|| Error::too_large("A game may hold at most 2^127 - 1 ups."))
}

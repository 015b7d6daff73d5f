//! The moves of an octal game, for a proof about all its heaps.

use super::format::File;
use crate::error::{Error, Result, require};

/// A longer code is refused, so that no sum of sizes can overflow.
const MAX_DIGITS: usize = 1000;

pub(super) struct Octal {
    /// Digit c is for taking c counters. It has the bit 2ᵏ if the rest may be left in k heaps.
    pub digits: Vec<u32>,
}

/// The heaps that a move leaves. A size of 0 is no heap.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub larger: usize,
    pub smaller: usize,
}

impl Octal {
    pub fn of(file: &File) -> Result<Octal> {
        let has_other_subject = file.subtraction.is_some()
            || file.heap.is_some()
            || !file.games.is_empty()
            || !file.roots.is_empty();
        let has_other_proof =
            file.finite.is_some() || file.infinite.is_some() || file.linear.is_some();
        require(file.version >= 3, "a rule for all heaps needs format version 3")?;
        require(
            file.misere && !has_other_subject && !has_other_proof,
            "a rule for all heaps must stand alone, and be about one code in misère play",
        )?;
        let digits = file.code.as_deref().and_then(digits);
        let digits = digits.ok_or_else(|| Error::invalid("its code is not a plain octal one"))?;
        Ok(Octal { digits })
    }

    /// No move takes more counters than this.
    pub fn reach(&self) -> usize {
        self.digits.len() - 1
    }

    /// Whether one may take so many counters, and leave so many heaps.
    pub fn allows(&self, take: usize, heaps: u32) -> bool {
        self.digits.get(take).is_some_and(|digit| digit >> heaps & 1 == 1)
    }

    pub fn moves(&self, heap: usize) -> Vec<Parts> {
        let mut moves = Vec::new();
        for take in 0..=self.reach().min(heap) {
            let rest = heap - take;
            if self.allows(take, if rest == 0 { 0 } else { 1 }) {
                moves.push(Parts { larger: rest, smaller: 0 });
            }
            if self.allows(take, 2) {
                for smaller in 1..=rest / 2 {
                    moves.push(Parts { larger: rest - smaller, smaller });
                }
            }
        }
        moves
    }

    /// From `reach` + 2 counters on, either every heap has a move or none has.
    pub fn has_move(&self, heap: usize) -> bool {
        !self.moves(heap.min(self.reach() + 2)).is_empty()
    }
}

fn digits(code: &str) -> Option<Vec<u32>> {
    let (before, after) = code.split_once('.')?;
    if !matches!(before, "0" | "4") || after.len() > MAX_DIGITS {
        return None;
    }
    before.chars().chain(after.chars()).map(|letter| letter.to_digit(8)).collect()
}

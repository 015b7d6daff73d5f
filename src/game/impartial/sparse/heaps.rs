//! The values that are known so far, and the search among their splits.

use std::ops::Range;

use super::parity::{Census, Parity};
use crate::game::rulesets::TakeAndBreak;

/// Splits are compared with a value this many at a time, which the compiler vectorises.
const CHUNK: usize = 128;
/// So many splits of one size are read before those of the next are tried.
const RUN: usize = 16 * CHUNK;
/// A chunk costs about as much as listing this many splits.
const CHUNK_COST: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Heap {
    pub size: u32,
    pub value: u16,
}

/// The splits of one size in which the smaller heap is above `after`, and is at most `most`.
#[derive(Clone, Copy, Default)]
pub(super) struct Splits {
    pub size: usize,
    pub after: usize,
    pub most: usize,
}

impl Splits {
    /// All those that the code allows after a take.
    #[inline(always)]
    pub fn after_take(code: &TakeAndBreak, heap: usize, take: usize) -> Splits {
        let size = heap - take;
        let most = size.saturating_sub(code.forbids_halving(take).into()) / 2;
        Splits { size, after: 0, most }
    }
}

#[derive(Default)]
pub(super) struct Heaps {
    pub values: Vec<u16>,
    /// The same from the far end backwards, so that both heaps of a split are read forwards.
    reversed: Vec<u16>,
    pub census: Census,
    pub parity: Parity,
    /// In order of size, without the empty heap.
    pub rare: Vec<Heap>,
}

/// Whether two heaps at one place in these lists add up to the value.
#[inline(always)]
pub(super) fn add_up_to(value: u16, smaller: &[u16], larger: &[u16]) -> bool {
    let mut is_there = false;
    for place in 0..smaller.len().min(larger.len()) {
        is_there |= smaller[place] ^ larger[place] == value;
    }
    is_there
}

impl Heaps {
    /// How many values are known. That is the size of the next heap.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.values.len()
    }

    #[inline(always)]
    pub fn push(&mut self, value: u16) {
        let heap = self.count();
        // The next heap has a place too, so that `beside` can start from it.
        if self.reversed.len() <= heap + 1 {
            self.reversed.splice(..0, std::iter::repeat_n(0, heap.max(1024)));
        }
        let place = self.reversed.len() - 1 - heap;
        self.reversed[place] = value;
        self.values.push(value);
        self.census.add(value, heap);
        if self.parity.is_rare(value, heap) {
            self.rare.push(Heap { size: heap as u32, value });
        }
    }

    pub fn set_parity(&mut self, parity: Parity) {
        self.parity = parity;
        let heaps = (0..).zip(&self.values).skip(1).map(|(size, &value)| Heap { size, value });
        self.rare = heaps.filter(|heap| parity.is_rare(heap.value, heap.size as usize)).collect();
    }

    /// The value of the option that takes so much from the next heap, and leaves the rest whole.
    #[inline(always)]
    pub fn unsplit(&self, take: usize, digit: u8) -> Option<u16> {
        match self.count() - take {
            0 => (digit & 1 != 0).then_some(0),
            rest => (digit & 2 != 0).then(|| self.values[rest]),
        }
    }

    /// At each place, the value of the heap that makes up `size` beside a heap of that size.
    #[inline(always)]
    pub fn beside(&self, size: usize) -> &[u16] {
        &self.reversed[self.reversed.len().saturating_sub(1 + size)..]
    }

    /// The values of the smaller and the larger heaps of some splits of `size`.
    #[inline(always)]
    pub fn halves(&self, size: usize, smaller: Range<usize>) -> (&[u16], &[u16]) {
        if smaller.is_empty() {
            return (&[], &[]);
        }
        (&self.values[smaller.clone()], &self.beside(size)[smaller])
    }

    #[inline(always)]
    fn occurs(&self, value: u16, size: usize, smaller: Range<usize>, work: &mut usize) -> bool {
        let (smaller, larger) = self.halves(size, smaller);
        let (smaller, last_smaller) = smaller.as_chunks::<CHUNK>();
        let (larger, last_larger) = larger.as_chunks::<CHUNK>();
        for (smaller, larger) in smaller.iter().zip(larger) {
            *work += CHUNK_COST;
            if add_up_to(value, smaller, larger) {
                return true;
            }
        }
        add_up_to(value, last_smaller, last_larger)
    }

    /// The size of an even split among `lists` that has this value.
    #[inline(always)]
    pub fn seek_even(&self, value: u16, lists: &[Splits], work: &mut usize) -> Option<usize> {
        let mut read = 0;
        let mut has_more = true;
        while std::mem::take(&mut has_more) {
            for splits in lists {
                let after = splits.after + read;
                if after >= splits.most || self.parity.is_odd(value, splits.size) {
                    continue;
                }
                has_more = true;
                let last = splits.most.min(after + RUN);
                if self.occurs(value, splits.size, after + 1..last + 1, work) {
                    return Some(splits.size);
                }
            }
            read += RUN;
        }
        None
    }
}

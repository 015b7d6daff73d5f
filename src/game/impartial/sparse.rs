//! Nim values of a game that splits heaps in two, by the sparse space method.
//!
//! A parity on the bits of a heap's value and size calls each heap *common* or *rare*. Splits into
//! two common heaps can give only half of all values, so whether one of the other half occurs is
//! settled by the few splits that have a rare heap. The first half are sought only until they are
//! found. The parity is chosen to make few heaps rare, and any choice gives the same values.

use crate::game::rulesets::TakeAndBreak;
use crate::instructions::with_vectors;

/// Splits are compared with a value this many at a time, which the compiler vectorises.
const CHUNK: usize = 128;
/// So many splits of one size are read before those of the next are tried.
const RUN: usize = 16 * CHUNK;
/// A chunk costs about as much as listing this many splits.
const CHUNK_COST: usize = 4;
/// Values must stay below this.
const MAX_CEILING: usize = 1 << 16;

/// The values of the splits of one size.
struct Splits {
    size: usize,
    /// Those seen so far, which include all that have a rare heap. Any value is a place in it.
    seen: Box<[bool; MAX_CEILING]>,
    /// Only the places below this are in use.
    ceiling: usize,
    /// The smaller heap runs up to this.
    most: usize,
    /// Every split whose smaller heap is at most this has been seen.
    listed: usize,
}

impl Default for Splits {
    fn default() -> Splits {
        Splits { size: 0, seen: Box::new([false; MAX_CEILING]), ceiling: 0, most: 0, listed: 0 }
    }
}

#[derive(Clone, Copy)]
struct Rare {
    heap: u32,
    value: u16,
}

/// Whether two heaps at one place in these lists add up to the value. It counts the chunks that it reads.
#[inline(always)]
fn occurs(value: u16, smaller: &[u16], larger: &[u16], chunks: &mut usize) -> bool {
    #[inline(always)]
    fn is_in(value: u16, smaller: &[u16], larger: &[u16]) -> bool {
        let mut is_there = false;
        for place in 0..smaller.len().min(larger.len()) {
            is_there |= smaller[place] ^ larger[place] == value;
        }
        is_there
    }
    let (smaller, last_smaller) = smaller.as_chunks::<CHUNK>();
    let (larger, last_larger) = larger.as_chunks::<CHUNK>();
    for (smaller, larger) in smaller.iter().zip(larger) {
        *chunks += 1;
        if is_in(value, smaller, larger) {
            return true;
        }
    }
    is_in(value, last_smaller, last_larger)
}

/// `others` has the value of what each heap leaves of the size.
#[inline(always)]
fn see_rare_splits(rare: &[Rare], others: &[u16], seen: &mut [bool; MAX_CEILING]) {
    let (groups, rest) = rare.as_chunks::<4>();
    for group in groups {
        let values = group.map(|rare| rare.value ^ others[rare.heap as usize]);
        values.into_iter().for_each(|value| seen[usize::from(value)] = true);
    }
    rest.iter().for_each(|rare| seen[usize::from(rare.value ^ others[rare.heap as usize])] = true);
}

#[derive(Default)]
pub(super) struct SparseSpace {
    values: Vec<u16>,
    /// The same from the far end backwards, so that both heaps of a split are read forwards.
    reversed: Vec<u16>,
    /// The bits that count: those of the value, and lowest, the last bit of the size. 0 if none serve.
    parity: usize,
    rare: Vec<Rare>,
    /// One for each digit that splits. A size passes from digit to digit as the heap grows.
    recent: Vec<Splits>,
    /// Those that were `recent` for the last heap.
    spare: Vec<Splits>,
    /// Whether each value is known to be that of an option of the heap in hand.
    options: Vec<bool>,
    /// How many splits are listed outright. It follows the cost of seeking the rest.
    listing: usize,
}

impl SparseSpace {
    pub fn serves(code: &TakeAndBreak, ceiling: usize) -> bool {
        code.parts() == 2 && code.reach().is_some_and(|reach| reach <= 64) && ceiling < MAX_CEILING
    }

    #[inline(always)]
    fn is_odd(&self, value: usize, size: usize) -> bool {
        ((value << 1 | size & 1) & self.parity).count_ones() & 1 == 1
    }

    /// Takes the parity with the most odd heaps, by a Walsh–Hadamard transform of their census.
    fn choose_parity(&mut self, ceiling: usize) {
        let mut census = vec![0i64; 2 * ceiling];
        self.values
            .iter()
            .enumerate()
            .for_each(|(heap, &value)| census[usize::from(value) << 1 | heap & 1] += 1);
        for bit in (0..census.len().ilog2()).map(|bit| 1 << bit) {
            for low in (0..census.len()).filter(|low| low & bit == 0) {
                (census[low], census[low | bit]) =
                    (census[low] + census[low | bit], census[low] - census[low | bit]);
            }
        }
        let (excess, parity) = census.iter().copied().zip(0..).min().unwrap_or_default();
        let (count, is_sparse) = (self.values.len(), -excess > self.values.len() as i64 * 3 / 4);
        self.parity = if is_sparse { parity } else { 0 };
        let heaps = (1..count).map(|heap| Rare { heap: heap as u32, value: self.values[heap] });
        self.rare = heaps
            .filter(|rare| is_sparse && !self.is_odd(rare.value.into(), rare.heap as usize))
            .collect();
        // What was seen under the old parity is of no use.
        self.recent.iter_mut().for_each(|splits| splits.ceiling = 0);
    }

    /// The smaller and the larger heaps of the splits of `size`, from a smaller heap of 1.
    #[inline(always)]
    fn halves(&self, size: usize, most: usize) -> (&[u16], &[u16]) {
        if most == 0 {
            return (&[], &[]);
        }
        (&self.values[1..=most], &self.reversed[self.reversed.len() - size..][..most])
    }

    #[inline(always)]
    fn list(&self, splits: &mut Splits, size: usize, most: usize, ceiling: usize) {
        splits.size = size;
        splits.ceiling = ceiling;
        splits.most = most;
        splits.listed = most.min(self.listing);
        let seen = &mut *splits.seen;
        seen[..ceiling].fill(false);
        let (smaller, larger) = self.halves(size, splits.listed);
        for (a, b) in smaller.iter().zip(larger) {
            seen[usize::from(a ^ b)] = true;
        }
        let first_from =
            |heap: usize| self.rare.partition_point(|rare| (rare.heap as usize) < heap);
        let from = first_from(splits.listed + 1);
        let rare = &self.rare[from..first_from(size - splits.listed).max(from)];
        let others = &self.reversed[self.reversed.len() - 1 - size..];
        // Two equal heaps give 0, and they may be forbidden.
        let middle = if most < size / 2 {
            rare.binary_search_by_key(&size, |rare| 2 * rare.heap as usize).ok()
        } else {
            None
        };
        for run in middle.map_or([rare, &[]], |middle| [&rare[..middle], &rare[middle + 1..]]) {
            see_rare_splits(run, others, seen);
        }
    }

    /// Seeks a value among the splits that were not listed, and counts the chunks that it reads.
    #[inline(always)]
    fn seek(&mut self, value: usize, chunks: &mut usize) -> bool {
        let mut start = 0;
        let mut is_open = true;
        while std::mem::take(&mut is_open) {
            for place in 0..self.recent.len() {
                let splits = &self.recent[place];
                let from = splits.listed + start;
                if from >= splits.most || self.is_odd(value, splits.size) {
                    continue;
                }
                is_open = true;
                let (smaller, larger) = self.halves(splits.size, splits.most);
                let run = from..splits.most.min(from + RUN);
                if occurs(value as u16, &smaller[run.clone()], &larger[run], chunks) {
                    self.recent[place].seen[value] = true;
                    return true;
                }
            }
            start += RUN;
        }
        false
    }

    /// The value of the next heap, and the steps that it took. All so far are below `ceiling`, a power of two.
    pub fn next(&mut self, code: &TakeAndBreak, ceiling: usize) -> (usize, usize) {
        with_vectors(
            #[inline(always)]
            || self.find_next(code, ceiling),
        )
    }

    #[inline(always)]
    fn find_next(&mut self, code: &TakeAndBreak, ceiling: usize) -> (usize, usize) {
        let heap = self.values.len();
        if self.reversed.len() <= heap {
            self.reversed.splice(..0, std::iter::repeat_n(0, heap.max(1024)));
        }
        if heap >= 256 && heap.trailing_zeros() + 1 >= heap.ilog2() {
            self.choose_parity(ceiling);
        }
        self.spare.clear();
        self.spare.append(&mut self.recent);
        let mut work = ceiling;
        let mut options = std::mem::take(&mut self.options);
        options.clear();
        options.resize(ceiling, false);
        // The largest take comes first, so the last size is new, and takes over the one that has expired.
        for &(take, digit) in code.digits().iter().rev().filter(|digit| digit.0 <= heap) {
            let size = heap - take;
            if digit & if size == 0 { 1 } else { 2 } != 0 {
                options[if size == 0 { 0 } else { self.values[size].into() }] = true;
            }
            if digit & 4 != 0 {
                let most = size.saturating_sub(code.forbids_halving(take).into()) / 2;
                let spare = &mut self.spare;
                let known = spare
                    .iter()
                    .position(|old| (old.size, old.most, old.ceiling) == (size, most, ceiling));
                let expired = || spare.iter().position(|old| old.size < size);
                let mut splits = known
                    .or_else(expired)
                    .map(|place| spare.swap_remove(place))
                    .unwrap_or_default();
                if known.is_none() {
                    self.list(&mut splits, size, most, ceiling);
                    work += splits.listed + self.rare.len();
                }
                options
                    .iter_mut()
                    .zip(splits.seen.iter())
                    .for_each(|(option, seen)| *option |= seen);
                self.recent.push(splits);
            }
        }
        let mut chunks = 0;
        let mut chunks_before_last = 0;
        let mut value = 0;
        while value < ceiling {
            chunks_before_last = chunks;
            if !options[value] && !self.seek(value, &mut chunks) {
                break;
            }
            value += 1;
        }
        // No listing would save the last search, which found nothing.
        self.listing = if CHUNK_COST * chunks_before_last > 2 * self.listing {
            self.listing + 1 + self.listing / 64
        } else {
            self.listing - self.listing / 64
        };
        self.options = options;
        self.push(value);
        (value, 1 + (work + CHUNK_COST * chunks) / 64)
    }

    fn push(&mut self, value: usize) {
        let heap = self.values.len();
        let place = self.reversed.len() - 1 - heap;
        self.reversed[place] = value as u16;
        self.values.push(value as u16);
        self.rare.extend(
            (self.parity != 0 && !self.is_odd(value, heap))
                .then_some(Rare { heap: heap as u32, value: value as u16 }),
        );
    }
}

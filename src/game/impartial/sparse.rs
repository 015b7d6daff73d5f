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
/// Values must stay below this.
const MAX_CEILING: usize = 1 << 16;

/// The values of the splits of one size.
#[derive(Default)]
struct Splits {
    size: usize,
    /// Those seen so far, which include all that have a rare heap.
    seen: Vec<bool>,
    /// The smaller heap runs up to this.
    most: usize,
    /// Every split whose smaller heap is at most this has been seen.
    listed: usize,
}

#[derive(Default)]
pub(super) struct SparseSpace {
    values: Vec<u16>,
    /// The same from the far end backwards, so that both heaps of a split are read forwards.
    reversed: Vec<u16>,
    /// The bits that count: those of the value, and lowest, the last bit of the size. 0 if none serve.
    parity: usize,
    rare: Vec<(u32, u16)>,
    /// One for each digit that splits. A size passes from digit to digit as the heap grows.
    recent: Vec<Splits>,
    /// How many splits are listed outright. It follows the cost of seeking the rest.
    listing: usize,
}

impl SparseSpace {
    pub fn serves(code: &TakeAndBreak, ceiling: usize) -> bool {
        code.parts() == 2 && code.reach().is_some_and(|reach| reach <= 64) && ceiling < MAX_CEILING
    }

    #[inline]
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
        let heaps = (1..count).map(|heap| (heap as u32, self.values[heap]));
        self.rare = heaps
            .filter(|&(heap, value)| is_sparse && !self.is_odd(value.into(), heap as usize))
            .collect();
        self.recent.clear();
    }

    /// The smaller and the larger heaps of the splits of `size`, from a smaller heap of 1.
    #[inline]
    fn halves(&self, size: usize, most: usize) -> (&[u16], &[u16]) {
        if most == 0 {
            return (&[], &[]);
        }
        (&self.values[1..=most], &self.reversed[self.reversed.len() - size..][..most])
    }

    #[inline(always)]
    fn list(&self, splits: &mut Splits, size: usize, most: usize, ceiling: usize) {
        splits.seen.clear();
        splits.seen.resize(ceiling, false);
        (splits.size, splits.most, splits.listed) = (size, most, most.min(self.listing));
        let (seen, last) = (&mut splits.seen[..ceiling], ceiling - 1);
        let (smaller, larger) = self.halves(size, splits.listed);
        smaller.iter().zip(larger).for_each(|(a, b)| seen[usize::from(a ^ b) & last] = true);
        let [from, to] = [splits.listed + 1, size - splits.listed]
            .map(|heap| self.rare.partition_point(|rare| (rare.0 as usize) < heap));
        let (rare, others) =
            (&self.rare[from..to.max(from)], &self.reversed[self.reversed.len() - 1 - size..]);
        // Two equal heaps give 0, and they may be forbidden.
        let middle = rare
            .binary_search_by_key(&size, |rare| 2 * rare.0 as usize)
            .ok()
            .filter(|_| 2 * most < size);
        for run in middle.map_or([rare, &[]], |middle| [&rare[..middle], &rare[middle + 1..]]) {
            run.iter().for_each(|&(heap, value)| {
                seen[usize::from(value ^ others[heap as usize]) & last] = true
            });
        }
    }

    /// Seeks a value among the splits that were not listed, and counts the chunks that it reads.
    #[inline(always)]
    fn seek(&mut self, value: usize, chunks: &mut usize) -> bool {
        for start in (0..).step_by(4 * CHUNK) {
            let mut is_open = false;
            for place in 0..self.recent.len() {
                let splits = &self.recent[place];
                if splits.listed + start >= splits.most || self.is_odd(value, splits.size) {
                    continue;
                }
                is_open = true;
                let ((smaller, larger), from) =
                    (self.halves(splits.size, splits.most), splits.listed + start);
                let mut pairs = smaller[from..]
                    .chunks(CHUNK)
                    .zip(larger[from..].chunks(CHUNK))
                    .take(4)
                    .inspect(|_| *chunks += 1);
                if pairs.any(|(a, b)| {
                    a.iter().zip(b).fold(0u16, |hits, (a, b)| {
                        hits | 0u16.wrapping_sub((a ^ b == value as u16).into())
                    }) != 0
                }) {
                    self.recent[place].seen[value] = true;
                    return true;
                }
            }
            if !is_open {
                break;
            }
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
        let (mut spare, mut work) = (std::mem::take(&mut self.recent), ceiling);
        let mut options = vec![false; ceiling];
        // The largest take comes first, so the last size is new, and takes over the one that has expired.
        for (take, digit) in
            code.takes(heap).collect::<smallvec::SmallVec<[_; 8]>>().into_iter().rev()
        {
            let size = heap - take;
            if digit & if size == 0 { 1 } else { 2 } != 0 {
                options[if size == 0 { 0 } else { self.values[size].into() }] = true;
            }
            if digit & 4 != 0 {
                let most = size.saturating_sub(code.forbids_halving(take).into()) / 2;
                let known = spare
                    .iter()
                    .position(|old| (old.size, old.most, old.seen.len()) == (size, most, ceiling));
                let expired = || spare.iter().position(|old| old.size < size);
                let mut splits = known
                    .or_else(expired)
                    .map(|place| spare.swap_remove(place))
                    .unwrap_or_default();
                if known.is_none() {
                    self.list(&mut splits, size, most, ceiling);
                    work += splits.listed + self.rare.len();
                }
                options.iter_mut().zip(&splits.seen).for_each(|(option, seen)| *option |= seen);
                self.recent.push(splits);
            }
        }
        let mut chunks = 0;
        let mut last_search = 0;
        let is_missing = |&value: &usize| {
            last_search = chunks;
            !options[value] && !self.seek(value, &mut chunks)
        };
        let value = (0..ceiling).find(is_missing).unwrap_or(ceiling);
        // A chunk costs about as much as listing eight splits. No listing would save the last search.
        self.listing = if 8 * last_search > 2 * self.listing {
            self.listing + 1 + self.listing / 64
        } else {
            self.listing - self.listing / 64
        };
        self.push(value);
        (value, 1 + (work + 8 * chunks) / 64)
    }

    fn push(&mut self, value: usize) {
        let heap = self.values.len();
        let place = self.reversed.len() - 1 - heap;
        self.reversed[place] = value as u16;
        self.values.push(value as u16);
        self.rare.extend(
            (self.parity != 0 && !self.is_odd(value, heap)).then_some((heap as u32, value as u16)),
        );
    }
}

//! Lists the splits of one size at a time. This serves for values of any size.

use super::heaps::{Heap, Heaps, Splits};
use crate::game::rulesets::TakeAndBreak;

/// What is known of the splits of one size.
#[derive(Default)]
struct Listing {
    /// Those that were not listed. No odd split is among them, unless its value has been seen.
    unlisted: Splits,
    /// For each value below the ceiling.
    seen: Vec<bool>,
}

/// `others` has the value of what each heap leaves of the size.
#[inline(always)]
fn see_rare_splits(rare: &[Heap], others: &[u16], seen: &mut [bool]) {
    let value = |rare: &Heap| usize::from(rare.value ^ others[rare.size as usize]);
    // Four values are read before any is marked, so that no read waits for a write.
    let (groups, rest) = rare.as_chunks::<4>();
    for [a, b, c, d] in groups {
        for value in [value(a), value(b), value(c), value(d)] {
            seen[value] = true;
        }
    }
    for rare in rest {
        seen[value(rare)] = true;
    }
}

impl Listing {
    /// Starts afresh, with the first `length` of the splits and all that have a rare heap.
    #[inline(always)]
    fn list(&mut self, heaps: &Heaps, splits: Splits, length: usize, ceiling: usize) {
        let Splits { size, most, .. } = splits;
        let listed = most.min(length);
        self.unlisted = Splits { size, after: listed, most };
        self.seen.clear();
        self.seen.resize(ceiling, false);
        let seen = &mut self.seen[..];
        let (smaller, larger) = heaps.halves(size, 1..listed + 1);
        for (a, b) in smaller.iter().zip(larger) {
            seen[usize::from(a ^ b)] = true;
        }
        let first_from = |heap| heaps.rare.partition_point(|rare| (rare.size as usize) < heap);
        let from = first_from(listed + 1);
        let rare = &heaps.rare[from..first_from(size - listed).max(from)];
        let others = heaps.beside(size);
        // Two equal heaps give 0, and they may be forbidden.
        if most < size / 2
            && let Ok(middle) = rare.binary_search_by_key(&size, |rare| 2 * rare.size as usize)
        {
            see_rare_splits(&rare[..middle], others, seen);
            see_rare_splits(&rare[middle + 1..], others, seen);
        } else {
            see_rare_splits(rare, others, seen);
        }
    }

    #[inline(always)]
    fn is_of(&self, splits: Splits, ceiling: usize) -> bool {
        self.unlisted.size == splits.size
            && self.unlisted.most == splits.most
            && self.seen.len() == ceiling
    }
}

#[derive(Default)]
pub(super) struct Singly {
    /// One for each size that a move can leave, by its remainder. A size passes from digit to digit as the heap grows.
    listings: Vec<Listing>,
    /// For each digit that splits the heap in hand, the splits that were not listed.
    unlisted: Vec<Splits>,
    /// Whether each value is known to be that of one of its options.
    options: Vec<bool>,
    /// How many splits are listed outright. It follows the cost of seeking the rest.
    length: usize,
}

impl Singly {
    /// What was seen under one parity is of no use under another.
    pub fn forget(&mut self) {
        self.listings.clear();
    }

    /// The value of the next heap.
    #[inline(always)]
    pub fn next(
        &mut self,
        code: &TakeAndBreak,
        heaps: &Heaps,
        ceiling: usize,
        work: &mut usize,
    ) -> usize {
        let heap = heaps.count();
        let sizes = code.digits().last().map_or(1, |&(take, _)| take + 1);
        self.listings.resize_with(sizes, Listing::default);
        self.unlisted.clear();
        self.options.clear();
        self.options.resize(ceiling, false);
        *work += ceiling;
        for &(take, digit) in code.digits().iter().filter(|&&(take, _)| take <= heap) {
            if let Some(value) = heaps.unsplit(take, digit) {
                self.options[usize::from(value)] = true;
            }
            if digit & 4 != 0 {
                let splits = Splits::after_take(code, heap, take);
                let listing = &mut self.listings[splits.size % sizes];
                if !listing.is_of(splits, ceiling) {
                    listing.list(heaps, splits, self.length, ceiling);
                    *work += listing.unlisted.after + heaps.rare.len();
                }
                for (option, seen) in self.options.iter_mut().zip(&listing.seen) {
                    *option |= seen;
                }
                self.unlisted.push(listing.unlisted);
            }
        }
        self.mex(heaps, work)
    }

    #[inline(always)]
    fn mex(&mut self, heaps: &Heaps, work: &mut usize) -> usize {
        let sizes = self.listings.len();
        let before = *work;
        // No listing would save the last search, which finds nothing.
        let mut avoidable = 0;
        let mut value = 0;
        while let Some(&is_option) = self.options.get(value) {
            if !is_option {
                let Some(size) = heaps.seek_even(value as u16, &self.unlisted, work) else { break };
                self.listings[size % sizes].seen[value] = true;
                avoidable = *work - before;
            }
            value += 1;
        }
        if 2 * avoidable > self.length {
            self.length += 1 + self.length / 64;
        } else {
            self.length -= self.length / 64;
        }
        value
    }
}

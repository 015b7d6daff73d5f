//! Lists the splits of 64 consecutive sizes at once.
//!
//! Fix one heap a. Its partners in the sizes s, s + 1, s + 2, … are the heaps s − a, s − a + 1, …, which lie side by
//! side. So a few vector instructions mark a's split in every size of a block, if the marks for one size fit in a word.
//!
//! They are made to fit in two ways. Values are taken 64 at a time, in *bands*. And only common heaps are partners, so
//! the parity of each split is known, and it implies one bit of the value. What is left without that bit is the value's
//! *rank*. A band has 32 ranks, and the rank of a nim sum is the nim sum of the ranks.

use std::cmp::Reverse;

use super::heaps::Heaps;
use super::parity::Parity;
use crate::instructions::with_vectors;

/// The sizes in a block.
pub(super) const BLOCK: usize = 64;
/// The values in a band.
pub(super) const BAND: usize = 64;
const RANKS_IN_BAND: usize = BAND / 2;
/// In place of the rank of a heap that is rare or unknown. Its nim sum with a true rank is in no band.
const NO_RANK: u32 = 1 << 31;

/// To mark one heap's splits in a block costs about as much as listing this many, one by one.
const MARKING_COST: usize = 3;
/// The assorted heaps are among the first so many, and at most `MOST_OF_A_RANK` have the same rank.
const ASSORTED_BELOW: usize = 1 << 16;
const MOST_OF_A_RANK: usize = 32;
/// Assorted heaps are tried in groups, while each group adds enough marks. It is quicker to seek the last few.
const GROUP: usize = 32;
const ENOUGH_MARKS: u32 = 4;
/// So many of the latest heaps show which bands are usual.
const SAMPLE: usize = 2048;

/// For each size in a block, a bit for each rank in a band.
type Marks = [u32; BLOCK];
/// For each size in a block, a bit for each value in a band.
pub(super) type Seen = [u64; BLOCK];

/// A heap that is put beside its partner in each size.
#[derive(Clone, Copy)]
struct Fixed {
    size: u32,
    rank: u32,
}

/// The places of a word in whose numbers this bit is 0. For bit 1 they are 0, 1, 4, 5, 8, 9, ….
#[inline(always)]
fn places_without(bit: u32) -> u64 {
    u64::MAX / ((1 << (1 << bit)) + 1)
}

/// Marks the split of each size that has each of the fixed heaps, if its rank is in the band. Most of the time goes here.
#[inline(always)]
fn mark(marks: &mut Marks, fixed: &[Fixed], of_partners: &[u32], start: usize, band: usize) {
    let first_rank = (band * RANKS_IN_BAND) as u32;
    // A copy can stay in registers.
    let mut more = *marks;
    for heap in fixed {
        let partners = &of_partners[start - heap.size as usize..][..BLOCK];
        let own = heap.rank ^ first_rank;
        for place in 0..BLOCK {
            more[place] |= 1u32.unbounded_shl(partners[place] ^ own);
        }
    }
    *marks = more;
}

pub(super) struct Ranks {
    parity: Parity,
    /// The bit that a rank leaves out.
    implied: u32,
    /// Those of the known heaps, if they are common. Then `NO_RANK`, for the length of a block.
    of_partners: Vec<u32>,
    rare: Vec<Fixed>,
    /// For each band, common heaps with all the ranks that it has: first one of each, then another, and so on.
    assorted: Vec<Vec<Fixed>>,
    /// The bands of the latest common heaps, the most usual first.
    usual_bands: Vec<usize>,
}

impl Ranks {
    /// `None` unless the parity implies a bit that varies within a band.
    pub fn new(heaps: &Heaps) -> Option<Ranks> {
        let implied = heaps.parity.value_bits.trailing_zeros();
        if implied >= BAND.ilog2() {
            return None;
        }
        let mut ranks = Ranks {
            parity: heaps.parity,
            implied,
            of_partners: vec![NO_RANK; 1 + BLOCK],
            rare: Vec::new(),
            assorted: Vec::new(),
            usual_bands: Vec::new(),
        };
        for &value in &heaps.values[1..] {
            ranks.push(value);
        }
        Some(ranks)
    }

    /// Takes the value of the next heap.
    #[inline(always)]
    pub fn push(&mut self, value: u16) {
        let heap = self.of_partners.len() - BLOCK;
        let below = (1 << self.implied) - 1;
        let rank = u32::from((value >> 1 & !below) | (value & below));
        if self.parity.is_rare(value, heap) {
            self.rare.push(Fixed { size: heap as u32, rank });
        } else {
            self.of_partners[heap] = rank;
        }
        self.of_partners.push(NO_RANK);
    }

    /// Chooses the common heaps whose splits are listed. None is above `largest`.
    pub fn assort(&mut self, largest: usize, ceiling: usize) {
        let bands = ceiling.div_ceil(BAND);
        let mut met = vec![0; ceiling];
        let mut rounds = vec![Vec::new(); MOST_OF_A_RANK];
        for (size, &rank) in (0..).zip(&self.of_partners[..=largest.min(ASSORTED_BELOW)]) {
            if rank != NO_RANK && met[rank as usize] < MOST_OF_A_RANK {
                rounds[met[rank as usize]].push(Fixed { size, rank });
                met[rank as usize] += 1;
            }
        }
        self.assorted = vec![Vec::new(); bands];
        for heap in rounds.concat() {
            self.assorted[heap.rank as usize / RANKS_IN_BAND].push(heap);
        }

        let mut counts = vec![0; bands];
        for &rank in self.of_partners.iter().rev().take(SAMPLE) {
            if rank != NO_RANK {
                counts[rank as usize / RANKS_IN_BAND] += 1;
            }
        }
        self.usual_bands = (0..bands).filter(|&band| counts[band] > 0).collect();
        self.usual_bands.sort_by_key(|&band| Reverse(counts[band]));
    }

    /// Values in one band of the splits of the sizes from `start`, which is even. The heaps below it must be known.
    ///
    /// Every odd split into two such heaps is seen, and most values of the even splits.
    pub fn list(&self, start: usize, band: usize, work: &mut usize) -> Seen {
        with_vectors(
            #[inline(always)]
            || {
                let below_start = self.rare.partition_point(|rare| (rare.size as usize) < start);
                let mut odd = [0; BLOCK];
                mark(&mut odd, &self.rare[..below_start], &self.of_partners, start, band);
                *work += MARKING_COST * below_start;
                let even = self.even_marks(start, band, work);

                let odd = self.both_values(&odd);
                let even = self.both_values(&even);
                let odd_values = [self.odd_values(band, start), self.odd_values(band, start + 1)];
                let mut seen = [0; BLOCK];
                for place in 0..BLOCK {
                    let are_odd = odd_values[place % 2];
                    seen[place] = (odd[place] & are_odd) | (even[place] & !are_odd);
                }
                seen
            },
        )
    }

    /// The best heaps to fix are those whose sum with a usual partner is in the band.
    #[inline(always)]
    fn even_marks(&self, start: usize, band: usize, work: &mut usize) -> Marks {
        let mut marks = [0; BLOCK];
        let mut count = 0;
        for partner_band in &self.usual_bands {
            let Some(assorted) = self.assorted.get(band ^ partner_band) else { continue };
            for (place, group) in assorted.chunks(GROUP).enumerate() {
                mark(&mut marks, group, &self.of_partners, start, band);
                *work += MARKING_COST * group.len();
                let before = std::mem::take(&mut count);
                for of_size in marks {
                    count += of_size.count_ones();
                }
                if count - before < ENOUGH_MARKS {
                    // If the first full group is poor, less usual partners would add even fewer.
                    if place == 0 && group.len() == GROUP {
                        return marks;
                    }
                    break;
                }
            }
        }
        marks
    }

    /// Both values of each marked rank, with the implied bit 0 and 1.
    #[inline(always)]
    fn both_values(&self, marks: &Marks) -> Seen {
        let mut values = [0; BLOCK];
        for place in 0..BLOCK {
            values[place] = u64::from(marks[place]);
        }
        // Each bit of a rank from the implied one upwards moves one place higher.
        for bit in (self.implied..RANKS_IN_BAND.ilog2()).rev() {
            let kept = places_without(bit);
            for of_size in &mut values {
                *of_size = (*of_size | *of_size << (1 << bit)) & kept;
            }
        }
        for of_size in &mut values {
            *of_size |= *of_size << (1 << self.implied);
        }
        values
    }

    /// The values in a band that make a split of this size odd.
    #[inline(always)]
    fn odd_values(&self, band: usize, size: usize) -> u64 {
        let mut odd = if self.parity.is_odd((band * BAND) as u16, size) { u64::MAX } else { 0 };
        for bit in 0..BAND.ilog2() {
            if self.parity.value_bits >> bit & 1 == 1 {
                odd ^= !places_without(bit);
            }
        }
        odd
    }
}

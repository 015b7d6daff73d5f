//! Finds each mex from splits that were listed for a whole block of sizes. This is the quicker way when values are small.
//!
//! A block is listed when only the heaps below its first size are known. A split that has a later heap also has one
//! smaller than a block, so those few are read when a value is sought.

use super::MAX_REACH;
use super::heaps::{Heaps, Splits, add_up_to};
use super::ranks::{BAND, BLOCK, Ranks, Seen};
use crate::game::rulesets::TakeAndBreak;

/// The splits of one heap have sizes in at most this many blocks.
const BLOCKS_IN_USE: usize = MAX_REACH.div_ceil(BLOCK) + 1;

#[derive(Default)]
struct Block {
    /// Its first size.
    start: usize,
    /// A band is listed when a mex first reaches it.
    bands: Vec<Seen>,
}

pub(super) struct Blocks {
    pub ranks: Ranks,
    blocks: [Block; BLOCKS_IN_USE],
    /// For each digit that splits the heap in hand, the splits in which both heaps are larger than a block.
    splits: Vec<Splits>,
    /// The values of its options that have one heap or none.
    unsplit: Vec<u16>,
}

impl Blocks {
    /// There must be enough heaps that every size can be split into two larger than a block.
    pub fn new(heaps: &Heaps) -> Option<Blocks> {
        assert!(heaps.count() > MAX_REACH + 2 * BLOCK);
        let ranks = Ranks::new(heaps)?;
        Some(Blocks { ranks, blocks: Default::default(), splits: Vec::new(), unsplit: Vec::new() })
    }

    /// Chooses the common heaps to list. They are below half of every size, since equal heaps may be forbidden.
    pub fn assort(&mut self, heaps: &Heaps, ceiling: usize) {
        let least_start = heaps.count() - MAX_REACH - (BLOCK - 1);
        self.ranks.assort((least_start - 1) / 2, ceiling);
    }

    /// The values in a band that were seen among the splits of a size. Bands are asked for in order.
    #[inline(always)]
    fn seen(&mut self, size: usize, band: usize, work: &mut usize) -> u64 {
        let start = size - size % BLOCK;
        let block = &mut self.blocks[size / BLOCK % BLOCKS_IN_USE];
        if block.start != start {
            block.start = start;
            block.bands.clear();
        }
        if block.bands.len() == band {
            block.bands.push(self.ranks.list(start, band, work));
        }
        block.bands[band][size % BLOCK]
    }

    /// Whether a split that the blocks have not seen has this value.
    #[inline(always)]
    fn seek(&self, heaps: &Heaps, value: u16, work: &mut usize) -> bool {
        for splits in &self.splits {
            let (smaller, larger) = heaps.halves(splits.size, 1..BLOCK + 1);
            if add_up_to(value, smaller, larger) {
                return true;
            }
        }
        heaps.seek_even(value, &self.splits, work).is_some()
    }

    /// The value of the next heap.
    #[inline(always)]
    pub fn next(&mut self, code: &TakeAndBreak, heaps: &Heaps, work: &mut usize) -> usize {
        self.splits.clear();
        self.unsplit.clear();
        for &(take, digit) in code.digits() {
            if let Some(value) = heaps.unsplit(take, digit) {
                self.unsplit.push(value);
            }
            if digit & 4 != 0 {
                let all = Splits::after_take(code, heaps.count(), take);
                self.splits.push(Splits { after: BLOCK, ..all });
            }
        }
        let mut band = 0;
        loop {
            let mut options = 0;
            for place in 0..self.splits.len() {
                options |= self.seen(self.splits[place].size, band, work);
            }
            let first_value = band * BAND;
            for &value in &self.unsplit {
                options |= 1u64.unbounded_shl(u32::from(value) ^ first_value as u32);
            }
            while options != u64::MAX {
                let missing = options.trailing_ones();
                let value = first_value + missing as usize;
                if !self.seek(heaps, value as u16, work) {
                    return value;
                }
                options |= 1 << missing;
            }
            band += 1;
        }
    }
}

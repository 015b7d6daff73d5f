//! Nim values of a game that splits heaps in two, by the sparse space method.
//!
//! A parity on the bits of a heap's value and size calls each heap *common* or *rare*. A split is *odd* if its value
//! and size have odd parity, and then just one of its heaps is rare. So whether an odd split has some value is settled
//! by the few splits that have a rare heap. Even splits are read only until the value is found.
//!
//! The parity is chosen to make few heaps rare, and any choice gives the same values.

mod blocks;
mod heaps;
mod parity;
mod ranks;
mod singly;
#[cfg(test)]
mod tests;

use self::blocks::Blocks;
use self::heaps::Heaps;
use self::parity::Parity;
use self::singly::Singly;
use crate::game::rulesets::TakeAndBreak;
use crate::instructions::with_vectors;

/// Values must stay below this.
const MAX_CEILING: usize = 1 << 16;
/// Above this, blocks have so many bands that it is quicker to list sizes singly.
const MAX_BLOCK_CEILING: usize = 1 << 11;
/// The most counters that a move may take.
const MAX_REACH: usize = 64;
/// Below this heap, none is called rare.
const FIRST_PARITY_HEAP: usize = 256;
/// Work is counted by the time to list one split. So many of those make a step.
const SPLITS_PER_STEP: usize = 80;

pub(super) struct NextValue {
    pub value: usize,
    pub steps: usize,
}

#[derive(Default)]
pub(super) struct SparseSpace {
    heaps: Heaps,
    singly: Singly,
    /// Used in place of `singly`, while few heaps are rare and the values are small.
    blocks: Option<Blocks>,
}

impl SparseSpace {
    pub fn serves(code: &TakeAndBreak, ceiling: usize) -> bool {
        let is_short = code.reach().is_some_and(|reach| reach <= MAX_REACH);
        is_short && code.parts() == 2 && ceiling < MAX_CEILING
    }

    /// The value of the next heap. All so far are below `ceiling`, a power of two.
    pub fn next(&mut self, code: &TakeAndBreak, ceiling: usize) -> NextValue {
        let heap = self.heaps.count();
        // This is twice in each doubling of the heap.
        if heap >= FIRST_PARITY_HEAP && heap.trailing_zeros() + 1 >= heap.ilog2() {
            self.use_parity(self.heaps.census.best_parity(code), ceiling);
        }
        let mut work = 0;
        let value = with_vectors(
            #[inline(always)]
            || {
                let value = match &mut self.blocks {
                    Some(blocks) => blocks.next(code, &self.heaps, &mut work),
                    None => self.singly.next(code, &self.heaps, ceiling, &mut work),
                };
                self.heaps.push(value as u16);
                if let Some(blocks) = &mut self.blocks {
                    blocks.ranks.push(value as u16);
                }
                value
            },
        );
        NextValue { value, steps: 1 + work / SPLITS_PER_STEP }
    }

    /// Takes up a parity, and chooses between blocks and single sizes.
    fn use_parity(&mut self, parity: Parity, ceiling: usize) {
        if parity != self.heaps.parity {
            self.heaps.set_parity(parity);
            self.singly.forget();
            self.blocks = None;
        }
        if ceiling > MAX_BLOCK_CEILING {
            self.blocks = None;
        } else if self.blocks.is_none() {
            self.blocks = Blocks::new(&self.heaps);
        }
        if let Some(blocks) = &mut self.blocks {
            blocks.assort(&self.heaps, ceiling);
        }
    }
}

//! The *partners* of an element of a quotient: the elements that make a P-element with it.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::budget::Budget;
use crate::error::{Result, certain};
use crate::monoid::Table;

/// Each byte, as its eight bits.
const BITS_OF_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut place = 0;
    while place < 256 * 8 {
        let byte = place / 8;
        let bit = place % 8;
        table[byte][bit] = (byte >> bit & 1) as u8;
        place += 1;
    }
    table
};

/// They are found when they are first asked for.
pub(super) struct Partners {
    known: Vec<Option<FixedBitSet>>,
    /// Room for one set with a byte for each element, since a byte is quicker to look up than a bit.
    flags: Vec<[u8; 8]>,
}

impl Partners {
    pub fn new(is_p: &[bool]) -> Partners {
        let mut p_elements = FixedBitSet::with_capacity(is_p.len());
        p_elements.extend((0..is_p.len()).filter(|&x| is_p[x]));
        let mut known = vec![None; is_p.len()];
        known[0] = Some(p_elements);
        Partners { known, flags: Vec::new() }
    }

    #[inline]
    pub fn if_known(&self, x: u32) -> Option<&FixedBitSet> {
        self.known[x as usize].as_ref()
    }

    #[inline]
    pub fn of(&mut self, x: u32, table: &Table, budget: &Budget) -> Result<&FixedBitSet> {
        if self.if_known(x).is_none() {
            self.find(x, table, budget)?;
        }
        certain(self.if_known(x), "an element has no partners")
    }

    /// The partners of x·g are the elements that g takes to those of x.
    fn find(&mut self, x: u32, table: &Table, budget: &Budget) -> Result<()> {
        let ancestors = std::iter::successors(Some(x), |&x| Some(table.last_step(x).0));
        let missing: SmallVec<[u32; 8]> =
            ancestors.take_while(|&x| self.if_known(x).is_none()).collect();
        for x in missing.into_iter().rev() {
            budget.spend(table.order() / 16)?;
            let (parent, last) = table.last_step(x);
            let theirs = certain(self.known[parent as usize].as_ref(), "a parent has no partners")?;
            self.flags.clear();
            for block in theirs.as_slice() {
                self.flags.extend(block.to_le_bytes().map(|byte| BITS_OF_BYTE[byte as usize]));
            }
            self.known[x as usize] = Some(preimage(self.flags.as_flattened(), table.action(last)));
        }
        Ok(())
    }
}

/// The elements that `action` takes to one whose flag is 1.
fn preimage(flags: &[u8], action: &[u32]) -> FixedBitSet {
    let pack = |run: &[u32]| run.iter().rfold(0, |bits, &y| 2 * bits + flags[y as usize] as usize);
    let (whole, rest) = action.as_chunks::<{ usize::BITS as usize }>();
    let blocks = whole.iter().map(|run| pack(run)).chain([pack(rest)]);
    FixedBitSet::with_capacity_and_blocks(action.len(), blocks)
}

//! The values of the two-part splits of a long heap, found from the heaps that have rare values.
//!
//! The products of common values are seen among the first few splits, so only the heaps of rare values need be looked
//! at after those. This is the idea of the sparse space method. It is exact, since a value is passed over only if no
//! new product can come of it.

use crate::budget::Budget;
use crate::error::Result;

/// Below this size it is quicker to list every split.
const LONG: usize = 1 << 9;
/// So many heaps of one value are looked at, between two tests of whether any more need be.
const BATCH: usize = 64;

#[derive(Clone)]
struct HeapsOfValue {
    value: u32,
    heaps: Vec<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Rarity {
    /// The rarest first.
    groups: Vec<HeapsOfValue>,
    /// The heaps up to this one have been entered.
    last: usize,
    /// Up to this size the method is not tried, since it has lately saved nothing.
    rests_until: usize,
}

impl Rarity {
    /// How many splits of `size` are to be listed before the rest are found by rarity, if that is worth while.
    pub fn splits_to_list(&self, size: usize) -> Option<usize> {
        (size >= LONG.max(self.rests_until)).then(|| 2 * size.isqrt())
    }

    fn enter(&mut self, heap: usize, value: u32) {
        let mut place = match self.groups.iter().rposition(|group| group.value == value) {
            Some(place) => place,
            None => {
                self.groups.insert(0, HeapsOfValue { value, heaps: Vec::new() });
                0
            }
        };
        self.groups[place].heaps.push(heap);
        let count = self.groups[place].heaps.len();
        while self.groups.get(place + 1).is_some_and(|next| next.heaps.len() < count) {
            self.groups.swap(place, place + 1);
            place += 1;
        }
    }

    /// Marks the values of all the splits of `size`. It is quick if some with a small part are marked already.
    #[inline]
    pub fn mark_splits(
        &mut self,
        values: &[u32],
        size: usize,
        marks: &mut [bool],
        product: impl Fn(u32, u32) -> u32,
        budget: &Budget,
    ) -> Result<()> {
        while self.last + 1 < values.len() {
            self.last += 1;
            self.enter(self.last, values[self.last]);
        }
        let mut work = 0;
        for (place, HeapsOfValue { value, heaps }) in self.groups.iter().enumerate() {
            // Its products with the rarer values have been dealt with.
            let mut partners = &self.groups[place..];
            for batch in heaps.chunks(BATCH) {
                // To test a value with few heaps would cost more than to look at them.
                if heaps.len() > partners.len() {
                    let is_new =
                        |partner: &HeapsOfValue| !marks[product(*value, partner.value) as usize];
                    let Some(first_new) = partners.iter().position(is_new) else { break };
                    partners = &partners[first_new..];
                }
                for &heap in batch.iter().filter(|&&heap| heap < size) {
                    marks[product(*value, values[size - heap]) as usize] = true;
                }
                work += batch.len();
            }
            work += 2;
        }
        if work > size / 2 {
            self.rests_until = size + size / 32;
        }
        budget.spend(work / 32)
    }
}

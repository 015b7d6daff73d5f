//! The rule that calls a heap common or rare, and a split odd or even.

use crate::game::rulesets::TakeAndBreak;

/// Some bits of a value, and perhaps the last bit of a size. With no bits, every heap is common and every split is even.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Parity {
    pub value_bits: u16,
    pub counts_size: bool,
    /// Whether the odd heaps are the common ones.
    pub odd_is_common: bool,
}

impl Parity {
    #[inline(always)]
    pub fn is_odd(self, value: u16, size: usize) -> bool {
        let is_value_odd = (value & self.value_bits).count_ones() % 2 == 1;
        is_value_odd != (self.counts_size && size % 2 == 1)
    }

    #[inline(always)]
    pub fn is_rare(self, value: u16, heap: usize) -> bool {
        self.is_odd(value, heap) != self.odd_is_common
    }
}

/// How many even and odd heaps have each value.
#[derive(Default)]
pub(super) struct Census {
    /// By twice the value, plus the last bit of the heap. Its length is a power of two.
    counts: Vec<i64>,
}

impl Census {
    #[inline(always)]
    pub fn add(&mut self, value: u16, heap: usize) {
        let place = 2 * usize::from(value) + heap % 2;
        if place >= self.counts.len() {
            self.counts.resize((place + 1).next_power_of_two(), 0);
        }
        self.counts[place] += 1;
    }

    /// For each set of bits, the even heaps less the odd ones. This is the Walsh–Hadamard transform.
    fn excesses(&self) -> Vec<i64> {
        let mut excesses = self.counts.clone();
        for bit in (0..excesses.len().ilog2()).map(|bit| 1 << bit) {
            for low in (0..excesses.len()).filter(|low| low & bit == 0) {
                let without = excesses[low];
                let with = excesses[low | bit];
                excesses[low] = without + with;
                excesses[low | bit] = without - with;
            }
        }
        excesses
    }

    /// The parity with the fewest rare heaps, if under an eighth are. Otherwise the one with no bits.
    ///
    /// A heap's value is missing from its splits, and that is quick to show only if such a split would be odd.
    /// So the common heaps are the odd ones, unless the size counts and a split takes an odd number, as in 0.106.
    pub fn best_parity(&self, code: &TakeAndBreak) -> Parity {
        let excesses = self.excesses();
        let mut splitting = code.digits().iter().filter(|&&(_, digit)| digit & 4 != 0);
        let takes_odd = splitting.all(|&(take, _)| take % 2 == 1);
        let mut best = Parity::default();
        let mut best_lead = excesses[0] * 3 / 4;
        for (bits, &excess) in excesses.iter().enumerate() {
            let counts_size = bits % 2 == 1;
            let odd_is_common = !(counts_size && takes_odd);
            let lead = if odd_is_common { -excess } else { excess };
            if lead > best_lead {
                best = Parity { value_bits: (bits / 2) as u16, counts_size, odd_is_common };
                best_lead = lead;
            }
        }
        best
    }
}

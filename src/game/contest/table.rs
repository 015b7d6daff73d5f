//! The answers that a search has found, in a table of bounded size that threads share.
//!
//! An entry holds the whole position, so no answer rests on a hash. When a bucket is full, the answer that
//! was quickest to find makes way. So a search in too small a table is slower, and is still right.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use crate::budget::Budget;

/// With keys of 64 bits, a bucket is one line of the processor's cache.
const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 1 << 7;
/// A smaller table grows four times over, and a larger one twice.
const MANY_BUCKETS: usize = 1 << 17;
const MAX_BYTES: usize = 1 << if usize::BITS > 32 { 33 } else { 29 };

/// The answers to the sixteen questions that may be asked of a position, one bit to each.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Facts {
    pub wins: u16,
    pub losses: u16,
}

impl Facts {
    pub const QUESTIONS: u8 = 16;

    #[inline]
    pub fn of(question: u8, wins: bool) -> Facts {
        Facts { wins: u16::from(wins) << question, losses: u16::from(!wins) << question }
    }

    #[inline]
    pub fn answer(self, question: u8) -> Option<bool> {
        ((self.wins | self.losses) >> question & 1 != 0).then_some(self.wins >> question & 1 != 0)
    }
}

struct Entries<K> {
    keys: [K; WAYS],
    /// An entry with no facts is free.
    facts: [Facts; WAYS],
    /// The logarithm of the number of positions that it took to find them.
    costs: [u8; WAYS],
}

#[repr(align(64))]
struct Bucket<K>(Mutex<Entries<K>>);

pub(crate) struct Table<K> {
    /// Their number is a power of two.
    buckets: Vec<Bucket<K>>,
    /// About how many entries are taken.
    taken: AtomicUsize,
    /// It has been refused the memory to grow.
    is_final: bool,
}

impl<K: Clone + Eq + Hash> Table<K> {
    /// `filler` is any key. It stands in the free entries.
    pub fn new(filler: &K) -> Table<K> {
        Table::of_size(FIRST_BUCKETS, filler)
    }

    fn of_size(buckets: usize, filler: &K) -> Table<K> {
        let entries = || Entries {
            keys: std::array::from_fn(|_| filler.clone()),
            facts: [Facts::default(); WAYS],
            costs: [0; WAYS],
        };
        Table {
            buckets: (0..buckets).map(|_| Bucket(Mutex::new(entries()))).collect(),
            taken: AtomicUsize::new(0),
            is_final: false,
        }
    }

    pub fn capacity(&self) -> usize {
        self.buckets.len() * WAYS
    }

    #[inline]
    fn bucket(&self, key: &K) -> &Bucket<K> {
        let hash = FxBuildHasher.hash_one(key).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        &self.buckets[(hash >> 32) as usize & (self.buckets.len() - 1)]
    }

    #[inline]
    fn entries(&self, key: &K) -> MutexGuard<'_, Entries<K>> {
        self.bucket(key).0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts to fetch the key's bucket from memory, so that several fetches can overlap.
    #[inline]
    pub fn expect(&self, key: &K) {
        std::hint::black_box(self.bucket(key).0.is_poisoned());
    }

    #[inline]
    pub fn get(&self, key: &K) -> Facts {
        let entries = self.entries(key);
        let way = entries.keys.iter().position(|other| other == key);
        way.map_or(Facts::default(), |way| entries.facts[way])
    }

    /// Adds to what is known of a key. True if that takes a free entry.
    #[inline]
    pub fn add(&self, key: &K, facts: Facts, cost: u8) -> bool {
        let mut entries = self.entries(key);
        // Free entries cost nothing, and come after all others.
        let way = entries.keys.iter().position(|other| other == key).unwrap_or_else(|| {
            let cheapest = (0..WAYS).min_by_key(|&way| entries.costs[way]).unwrap_or(0);
            entries.keys[cheapest] = key.clone();
            entries.facts[cheapest] = Facts::default();
            entries.costs[cheapest] = entries.costs[cheapest].min(1);
            cheapest
        });
        let was_free = entries.costs[way] == 0;
        entries.facts[way].wins |= facts.wins;
        entries.facts[way].losses |= facts.losses;
        entries.costs[way] = entries.costs[way].max(cost).max(1);
        was_free
    }

    /// Counts the free entries that a thread has taken, and tells whether it is time to grow.
    pub fn is_crowded_after(&self, taken: usize) -> bool {
        let before = self.taken.fetch_add(taken, Ordering::Relaxed);
        !self.is_final && 2 * (before + taken) > self.capacity()
    }

    /// Grows if that leaves a fair part of the free memory. If not, it stays as it is until `reconsider`.
    pub fn grow(&mut self, budget: &Budget) -> crate::Result<()> {
        let count = self.buckets.len() * if self.buckets.len() < MANY_BUCKETS { 4 } else { 2 };
        let bytes = count * size_of::<Bucket<K>>();
        if bytes > MAX_BYTES.min(budget.room().map_or(usize::MAX, |room| room / 4 * 3)) {
            self.is_final = true;
            return Ok(());
        }
        let filler =
            self.buckets[0].0.get_mut().unwrap_or_else(PoisonError::into_inner).keys[0].clone();
        let mut larger = Table::of_size(count, &filler);
        for (place, bucket) in self.buckets.iter_mut().enumerate() {
            if place % 4096 == 0 {
                budget.reserve(0)?;
            }
            let entries = bucket.0.get_mut().unwrap_or_else(PoisonError::into_inner);
            for way in (0..WAYS).filter(|&way| entries.costs[way] > 0) {
                let is_new = larger.add(&entries.keys[way], entries.facts[way], entries.costs[way]);
                *larger.taken.get_mut() += usize::from(is_new);
            }
        }
        *self = larger;
        Ok(())
    }

    /// For a new search, which may have more memory than the last.
    pub fn reconsider(&mut self) {
        self.is_final = false;
    }
}

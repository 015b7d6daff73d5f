//! The answers that a search has found, in a table of bounded size that threads share.
//!
//! An entry holds the whole position, so no answer rests on a hash. When a bucket is full, the answer that
//! was quickest to find makes way. So a search in too small a table is slower, and is still right.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use super::Memory;
use crate::budget::Budget;
use crate::error::Result;
use crate::instructions::prefetch;

/// With keys of 64 bits, a bucket is one line of the processor's cache.
const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 1 << 7;
/// A smaller table grows four times over, and a larger one twice.
const MANY_BUCKETS: usize = 1 << 17;
const MAX_BYTES: usize = 1 << if usize::BITS > 32 { 33 } else { 29 };
/// Only one bucket in so many counts its entries, so that threads seldom write to one place.
const SAMPLE: usize = 16;

/// One of the questions about a position. The contest says what its number means.
#[derive(Clone, Hash)]
pub(crate) struct Question<K> {
    pub key: K,
    pub number: u8,
}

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
    is_contradicted: AtomicBool,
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
            is_contradicted: AtomicBool::new(false),
        }
    }

    #[inline]
    fn place(&self, key: &K) -> usize {
        let hash = FxBuildHasher.hash_one(key).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (hash >> 32) as usize & (self.buckets.len() - 1)
    }

    #[inline]
    fn entries(&self, key: &K) -> MutexGuard<'_, Entries<K>> {
        self.buckets[self.place(key)].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts to fetch the key's bucket from memory, so that several fetches can overlap.
    #[inline]
    pub fn expect(&self, key: &K) {
        prefetch(&self.buckets[self.place(key)]);
    }

    #[inline]
    pub fn get(&self, key: &K) -> Facts {
        let entries = self.entries(key);
        let way = entries.keys.iter().position(|other| other == key);
        way.map_or(Facts::default(), |way| entries.facts[way])
    }

    #[inline]
    pub fn answer(&self, question: &Question<K>) -> Option<bool> {
        self.get(&question.key).answer(question.number)
    }

    #[inline]
    pub fn add_answer(&self, question: &Question<K>, wins: bool, cost: u8) {
        self.add(&question.key, Facts::of(question.number, wins), cost);
    }

    /// Adds to what is known of a key.
    #[inline]
    pub fn add(&self, key: &K, facts: Facts, cost: u8) {
        let mut entries = self.entries(key);
        // Free entries cost nothing, and come after all others.
        let way = entries.keys.iter().position(|other| other == key).unwrap_or_else(|| {
            let cheapest = (0..WAYS).min_by_key(|&way| entries.costs[way]).unwrap_or(0);
            entries.keys[cheapest] = key.clone();
            entries.facts[cheapest] = Facts::default();
            entries.costs[cheapest] = entries.costs[cheapest].min(1);
            cheapest
        });
        if entries.costs[way] == 0 && self.place(key).is_multiple_of(SAMPLE) {
            self.taken.fetch_add(SAMPLE, Ordering::Relaxed);
        }
        entries.facts[way].wins |= facts.wins;
        entries.facts[way].losses |= facts.losses;
        entries.costs[way] = entries.costs[way].max(cost).max(1);
        if entries.facts[way].wins & entries.facts[way].losses != 0 {
            self.is_contradicted.store(true, Ordering::Relaxed);
        }
    }

    fn next_size(&self) -> usize {
        self.buckets.len() * if self.buckets.len() < MANY_BUCKETS { 4 } else { 2 }
    }
}

impl<K: Clone + Eq + Hash + Send> Memory for Table<K> {
    /// It is half full, and a larger one would leave a fair part of the free memory.
    fn is_crowded(&self, budget: &Budget) -> bool {
        let is_half_full = 2 * self.taken.load(Ordering::Relaxed) > self.buckets.len() * WAYS;
        let allowed = || MAX_BYTES.min(budget.room().map_or(usize::MAX, |room| room / 4 * 3));
        is_half_full && self.next_size().saturating_mul(size_of::<Bucket<K>>()) <= allowed()
    }

    fn is_contradicted(&self) -> bool {
        self.is_contradicted.load(Ordering::Relaxed)
    }

    fn make_room(&mut self, budget: &Budget) -> Result<()> {
        let first = self.buckets[0].0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let filler = first.keys[0].clone();
        let larger = Table::of_size(self.next_size(), &filler);
        for (place, bucket) in self.buckets.iter_mut().enumerate() {
            if place % 4096 == 0 {
                budget.reserve(0)?;
            }
            let entries = bucket.0.get_mut().unwrap_or_else(PoisonError::into_inner);
            for way in (0..WAYS).filter(|&way| entries.costs[way] > 0) {
                larger.add(&entries.keys[way], entries.facts[way], entries.costs[way]);
            }
        }
        *self = larger;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;
    use crate::game::contest::solve;

    #[test]
    fn a_search_that_stores_both_answers_to_one_question_gives_neither() {
        let search = |second: Question<u64>| {
            solve(&mut Table::new(&0), &Budget::default(), |table, _| {
                table.add_answer(&Question { key: 7, number: 2 }, true, 1);
                table.add_answer(&second, false, 1);
                Ok(table.answer(&second))
            })
        };
        assert_eq!(search(Question { key: 7, number: 3 }).unwrap(), Some(false));
        let error = search(Question { key: 7, number: 2 }).unwrap_err();
        assert!(error.kind() == ErrorKind::Internal);
    }
}

//! Numbered entries that threads add to and look up at once.
//!
//! When one core writes to memory that another has read, both must wait, and to take a lock is to write. So a lookup
//! here writes nothing, and each thread fills pages of its own.
//!
//! The price is that threads may miss each other's latest entries, and so give one key two numbers. A thread that is
//! alone never does, and numbers its entries in order.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxBuildHasher;

use crate::error::{Error, Result};
use crate::instructions::prefetch;

const PAGE: usize = 1 << 8;
/// Every number is below this.
pub(super) const MAX_ENTRIES: usize = 1 << 30;

pub(super) struct Entry<K, V> {
    pub key: K,
    pub value: V,
}

type Page<K, V> = Box<[OnceLock<Entry<K, V>>; PAGE]>;

/// A hash table that is at most half full. A slot holds a hash and one more than a number, or else 0.
struct Index(Box<[AtomicU64]>);

impl Index {
    /// The number of slots is a power of two.
    fn new(slots: usize) -> Index {
        Index((0..slots).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    fn slot(&self, place: usize) -> &AtomicU64 {
        &self.0[place & (self.0.len() - 1)]
    }

    /// The first number with this hash that `is_right`.
    #[inline]
    fn find(&self, hash: u32, is_right: impl Fn(usize) -> bool) -> Option<usize> {
        let mut place = hash as usize;
        loop {
            let word = self.slot(place).load(Ordering::Acquire);
            let number = (word as u32).checked_sub(1)? as usize;
            if word >> 32 == u64::from(hash) && is_right(number) {
                return Some(number);
            }
            place = place.wrapping_add(1);
        }
    }

    #[inline]
    fn add(&self, hash: u32, number: usize) {
        let word = u64::from(hash) << 32 | (number as u64 + 1);
        let is_taken = |slot: &AtomicU64| {
            slot.load(Ordering::Relaxed) != 0
                || slot.compare_exchange(0, word, Ordering::Release, Ordering::Relaxed).is_err()
        };
        let mut place = hash as usize;
        while is_taken(self.slot(place)) {
            place = place.wrapping_add(1);
        }
    }

    fn copied(&self, slots: usize) -> Index {
        let mut copy = Index::new(slots);
        for slot in &self.0 {
            let word = slot.load(Ordering::Acquire);
            if word == 0 {
                continue;
            }
            let mut place = (word >> 32) as usize & (slots - 1);
            while *copy.0[place].get_mut() != 0 {
                place = (place + 1) & (slots - 1);
            }
            *copy.0[place].get_mut() = word;
        }
        copy
    }
}

/// What a thread comes for when it needs more numbers.
struct Desk {
    /// It has room for every page.
    index: Arc<Index>,
    /// The numbers that threads have handed back.
    unused: Vec<Range<usize>>,
}

pub(super) struct Register<K, V> {
    pages: boxcar::Vec<Page<K, V>>,
    desk: Mutex<Desk>,
}

impl<K, V> Register<K, V> {
    pub fn new() -> Self {
        let desk = Desk { index: Arc::new(Index::new(1)), unused: Vec::new() };
        Register { pages: boxcar::Vec::new(), desk: Mutex::new(desk) }
    }

    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn clerk(&self) -> Clerk<'_, K, V> {
        Clerk { register: self, index: self.desk().index.clone(), free: 0..0 }
    }

    /// Every number is below this.
    pub fn end(&self) -> usize {
        self.pages.count() * PAGE
    }

    #[inline]
    pub fn entry(&self, number: usize) -> &Entry<K, V> {
        self.pages[number / PAGE][number % PAGE].get().expect("a number comes after its entry")
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry<K, V>> {
        self.pages.iter().flat_map(|(_, page)| page.iter().filter_map(OnceLock::get))
    }

    /// What each number has, in order. The memory is freed as it goes.
    pub fn into_entries(self) -> impl Iterator<Item = Option<Entry<K, V>>> {
        let places = self.pages.into_iter().flat_map(|page| Vec::from(page as Box<[_]>));
        places.map(OnceLock::into_inner)
    }
}

/// One thread's way into a register.
pub(super) struct Clerk<'a, K, V> {
    pub register: &'a Register<K, V>,
    /// The index as it was when this thread last came to the desk.
    index: Arc<Index>,
    free: Range<usize>,
}

fn hash_of(key: &impl Hash) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}

impl<K: Eq + Hash, V> Clerk<'_, K, V> {
    /// Starts to fetch the slot of a key, given anything with its hash.
    #[inline]
    pub fn expect(&self, key: &impl Hash) {
        prefetch(self.index.slot(hash_of(key) as usize));
    }

    #[inline]
    pub fn find(&self, key: &K) -> Option<usize> {
        self.index.find(hash_of(key), |number| self.register.entry(number).key == *key)
    }

    /// The number of a key. `value` is asked only if it is new.
    #[inline]
    pub fn number(&mut self, key: K, value: impl FnOnce(&K) -> V) -> Result<usize> {
        if let Some(number) = self.find(&key) {
            return Ok(number);
        }
        if self.free.is_empty() {
            self.take_numbers()?;
        }
        let number = self.free.start;
        self.free.start += 1;
        let hash = hash_of(&key);
        let place = &self.register.pages[number / PAGE][number % PAGE];
        place.get_or_init(|| Entry { value: value(&key), key });
        self.index.add(hash, number);
        Ok(number)
    }

    #[cold]
    fn take_numbers(&mut self) -> Result<()> {
        let mut desk = self.register.desk();
        self.free = match desk.unused.pop() {
            Some(unused) => unused,
            None => {
                let start = self.register.end();
                if start >= MAX_ENTRIES {
                    return Err(Error::too_large(
                        "There are more positions than one search can number.",
                    ));
                }
                self.register.pages.push(Box::new([const { OnceLock::new() }; PAGE]));
                start..start + PAGE
            }
        };
        let slots = (2 * self.register.end()).next_power_of_two();
        if slots > desk.index.0.len() {
            desk.index = Arc::new(desk.index.copied(slots));
        }
        self.index = desk.index.clone();
        Ok(())
    }
}

impl<K, V> Drop for Clerk<'_, K, V> {
    fn drop(&mut self) {
        if !self.free.is_empty() {
            self.register.desk().unused.push(self.free.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_is_alone_numbers_each_key_once_and_in_order() {
        let register = Register::new();
        for key in 0..5000 {
            let mut clerk = register.clerk();
            assert_eq!(clerk.find(&key), None);
            assert_eq!(clerk.number(key, |key| key * 3).unwrap(), key);
            assert_eq!(clerk.number(key / 2, |_| 1).unwrap(), key / 2);
        }
        let values = register.into_entries().flatten().map(|entry| entry.value);
        assert!(values.eq((0..5000).map(|key| key * 3)));
    }

    #[test]
    fn a_number_names_its_own_key_whatever_the_other_threads_do() {
        const KEYS: u32 = 40_000;
        let register = Register::new();
        std::thread::scope(|scope| {
            for seed in 0..4 {
                let mut clerk = register.clerk();
                scope.spawn(move || {
                    let mut rng = fastrand::Rng::with_seed(seed);
                    for _ in 0..2 * KEYS {
                        let key = rng.u32(..KEYS);
                        let number = clerk.number(key, |key| !key).unwrap();
                        let entry = clerk.register.entry(number);
                        assert_eq!([entry.key, entry.value], [key, !key]);
                    }
                });
            }
        });
        assert!(register.entries().count() < 2 * KEYS as usize);
    }
}

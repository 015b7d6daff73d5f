//! Tables that are kept in pages, by the sets that their entries are about.
//!
//! Sets are numbered as they are made, and most work is on a few that were made together. So a page for each run of
//! numbers keeps that work in the processor's cache, where one large table would scatter it.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Set;

const SETS_PER_PAGE: usize = 1 << 8;
/// A page of results starts with room for as many as the others have on average, up to this.
const MAX_RESERVED: usize = 400;
/// A table of results is emptied when its entries have this size. With its spare room it then fills about 400 MB.
const MAX_BYTES: usize = 336 << 20;

#[derive(Default)]
pub(crate) struct Pages<T>(Vec<T>);

impl<T: Default> Pages<T> {
    #[inline]
    pub fn of(&mut self, set: Set) -> &mut T {
        let page = set as usize / SETS_PER_PAGE;
        if page >= self.0.len() {
            self.0.resize_with(page + 1, T::default);
        }
        &mut self.0[page]
    }
}

/// The results of one operation, by a set and the other arguments.
pub(crate) struct Results<Other = u32> {
    pages: Pages<FxHashMap<(Set, Other), Set>>,
    count: usize,
}

impl<Other> Default for Results<Other> {
    fn default() -> Self {
        Results { pages: Pages::default(), count: 0 }
    }
}

impl<Other: Hash + Eq> Results<Other> {
    const MOST: usize = MAX_BYTES / size_of::<(Set, Other, Set)>();

    #[inline(always)]
    pub fn get(&mut self, set: Set, other: Other) -> Option<Set> {
        self.pages.of(set).get(&(set, other)).copied()
    }

    #[inline]
    pub fn insert(&mut self, set: Set, other: Other, result: Set) {
        if self.count == Self::MOST {
            *self = Results::default();
        }
        self.count += 1;
        let pages = self.pages.0.len().max(1);
        let page = self.pages.of(set);
        if page.capacity() == 0 {
            page.reserve((self.count / pages).min(MAX_RESERVED));
        }
        page.insert((set, other), result);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_forgets_its_results_and_takes_new_ones() {
        let mut results = Results { count: Results::<u32>::MOST - 2, ..Results::default() };
        results.insert(5, 7, 1);
        results.insert(5000, 7, 2);
        assert_eq!([results.get(5, 7), results.get(5000, 7)], [Some(1), Some(2)]);
        assert_eq!(results.get(7, 5), None);
        results.insert(6, 7, 3);
        assert_eq!([results.get(5, 7), results.get(6, 7)], [None, Some(3)]);
    }
}

//! Tables that are kept in pages, by the sets that their entries are about.
//!
//! Sets are numbered as they are made, and most work is on a few that were made together. So a page for each run of
//! numbers keeps that work in the processor's cache, where one large table would scatter it.

use rustc_hash::FxHashMap;

use super::Set;

const SETS_PER_PAGE: usize = 1 << 8;
/// A table of results is emptied when it has so many, which fill about 400 MB.
const MAX_RESULTS: usize = 28 << 20;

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

/// The results of one operation, by a set and the handle of the other argument.
#[derive(Default)]
pub(crate) struct Results {
    pages: Pages<FxHashMap<(Set, u32), Set>>,
    count: usize,
}

impl Results {
    #[inline]
    pub fn get(&mut self, set: Set, other: u32) -> Option<Set> {
        self.pages.of(set).get(&(set, other)).copied()
    }

    #[inline]
    pub fn insert(&mut self, set: Set, other: u32, result: Set) {
        if self.count == MAX_RESULTS {
            *self = Results::default();
        }
        self.count += 1;
        self.pages.of(set).insert((set, other), result);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_forgets_its_results_and_takes_new_ones() {
        let mut results = Results { count: MAX_RESULTS - 2, ..Results::default() };
        results.insert(5, 7, 1);
        results.insert(5000, 7, 2);
        assert_eq!([results.get(5, 7), results.get(5000, 7)], [Some(1), Some(2)]);
        assert_eq!(results.get(7, 5), None);
        results.insert(6, 7, 3);
        assert_eq!([results.get(5, 7), results.get(6, 7)], [None, Some(3)]);
    }
}

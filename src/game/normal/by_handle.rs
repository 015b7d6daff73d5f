//! A memo with an entry for each form, found by its handle.
//!
//! It is kept in pages, so a question about one game of a large store costs only a page or two.

use crate::game::Form;

const PAGE: usize = 256;

pub(super) struct ByHandle<T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
}

impl<T> Default for ByHandle<T> {
    fn default() -> Self {
        ByHandle { pages: Vec::new() }
    }
}

impl<T: Copy> ByHandle<T> {
    /// An entry that was never set is `None`, or else the `blank` of its page.
    #[inline]
    pub fn get(&self, form: Form) -> Option<&T> {
        let place = form.0 as usize;
        Some(&self.pages.get(place / PAGE)?.as_ref()?[place % PAGE])
    }

    pub fn set(&mut self, form: Form, entry: T, blank: T) {
        let place = form.0 as usize;
        if self.pages.len() <= place / PAGE {
            self.pages.resize(place / PAGE + 1, None);
        }
        self.pages[place / PAGE].get_or_insert_with(|| Box::new([blank; PAGE]))[place % PAGE] =
            entry;
    }
}

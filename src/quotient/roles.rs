//! The role of each item in a candidate quotient: it is essential, or an alias for a sum of essential ones.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::diagram::Counts;
use super::p_set::PSets;
use super::source::{Source, collect_like_terms};
use crate::budget::Budget;
use crate::error::Result;

/// A stored sum of essential items. The level of an item is its number plus one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Word(usize);

impl Word {
    pub const EMPTY: Word = Word(0);
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Role {
    /// What stands for the item: itself, if it is essential.
    pub word: Word,
    pub essential: bool,
    pub guesses: u8,
}

pub(super) struct Words(IndexSet<Counts, FxBuildHasher>);

impl Default for Words {
    fn default() -> Words {
        Words(IndexSet::from_iter([Counts::new()]))
    }
}

impl Words {
    pub fn store(&mut self, counts: Counts) -> Word {
        Word(self.0.insert_full(counts).0)
    }

    pub fn counts(&self, word: Word) -> &Counts {
        &self.0[word.0]
    }

    /// The distinct options of an item, with each part replaced by its word.
    pub fn options_of(
        &self,
        item: usize,
        source: &Source,
        roles: &[Role],
        budget: &Budget,
    ) -> Result<Vec<Counts>> {
        let mut options = Vec::new();
        source.for_each_move(item, |parts| {
            budget.tick()?;
            let mut sum = Counts::new();
            for &(part, copies) in parts {
                for &(level, count) in self.counts(roles[part as usize].word) {
                    sum.push((level, count.saturating_mul(copies)));
                }
            }
            options.push(collect_like_terms(sum)?);
            Ok(())
        })?;
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }
}

/// The essential items, which are the generators of the candidate.
#[derive(Default)]
pub(super) struct Essentials {
    pub items: Vec<usize>,
    /// For each item, how many of them come before it.
    counts_before: Vec<usize>,
    /// The options of each.
    pub options: Vec<Vec<Word>>,
    /// It has the same items, with the same options.
    pub p_sets: PSets,
    /// The roles for which all these were found.
    roles: Vec<Role>,
}

impl Essentials {
    /// How many come before an item. That is its place among them, if it is one.
    pub fn before(&self, item: usize) -> usize {
        self.counts_before.get(item).copied().unwrap_or(self.items.len())
    }

    /// Every move leads to earlier items, so the options before the first change of role are as they were.
    pub fn update(
        &mut self,
        source: &Source,
        roles: &[Role],
        words: &mut Words,
        budget: &Budget,
    ) -> Result<()> {
        let unchanged = roles.iter().zip(&self.roles).take_while(|(new, old)| new == old).count();
        self.roles = roles.to_vec();
        self.items.clear();
        self.counts_before.clear();
        for (item, role) in roles.iter().enumerate() {
            self.counts_before.push(self.items.len());
            if role.essential {
                self.items.push(item);
            }
        }
        self.options.truncate(self.before(unchanged));
        for place in self.options.len()..self.items.len() {
            let item = self.items[place];
            let options = words.options_of(item, source, roles, budget)?;
            let stored = options.iter().map(|option| words.store(option.clone())).collect();
            self.p_sets.set_heap(place, item as u32 + 1, options)?;
            self.options.push(stored);
        }
        Ok(())
    }
}

//! Left sides of rules, stored by their letters.

use super::Letter;
use crate::budget::Budget;
use crate::error::Result;

/// A shorter walk is paid for by the caller.
const LONG_WALK: usize = 256;
const RULE: u32 = 1 << 31;

/// What a trie holds under one letter of one node.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Empty,
    Node(usize),
    Rule(usize),
}

/// No word in it is a prefix of another: a shorter one displaces the longer.
#[derive(Clone)]
pub(super) struct Trie {
    width: usize,
    slots: Vec<u32>,
}

impl Trie {
    pub fn new(width: usize) -> Trie {
        Trie { width, slots: vec![0; width] }
    }

    /// The root is node 0.
    #[inline]
    pub fn at(&self, node: usize, letter: Letter) -> Slot {
        match self.slots[node + usize::from(letter)] {
            0 => Slot::Empty,
            rule @ RULE.. => Slot::Rule((rule ^ RULE) as usize),
            node => Slot::Node(node as usize),
        }
    }

    pub fn size(&self) -> usize {
        self.slots.len()
    }

    /// Adds a word that is not empty, unless a prefix of it is there.
    pub fn insert(&mut self, mut word: impl DoubleEndedIterator<Item = Letter>, rule: usize) {
        let Some(last) = word.next_back() else { return };
        let mut node = 0;
        for letter in word {
            node = match self.at(node, letter) {
                Slot::Node(next) => next,
                Slot::Rule(_) => return,
                Slot::Empty => {
                    let next = self.slots.len();
                    self.slots[node + usize::from(letter)] = next as u32;
                    self.slots.resize(next + self.width, 0);
                    next
                }
            };
        }
        self.slots[node + usize::from(last)] = rule as u32 | RULE;
    }

    /// The rule whose word ends `word`, when read backwards from its end.
    #[inline]
    pub fn find_backwards(&self, word: &[Letter], budget: &Budget) -> Result<Option<usize>> {
        let mut node = 0;
        for (depth, &letter) in word.iter().rev().enumerate() {
            if depth % LONG_WALK == LONG_WALK - 1 {
                budget.spend(LONG_WALK / 32)?;
            }
            node = match self.at(node, letter) {
                Slot::Node(next) => next,
                Slot::Rule(rule) => return Ok(Some(rule)),
                Slot::Empty => break,
            };
        }
        Ok(None)
    }
}

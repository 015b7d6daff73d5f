//! Sets of positions that nim values describe, but for some exceptions.
//!
//! The misère P-positions of Nim are those of nim value 0, except that sums of heaps of 1 have their outcomes exchanged.
//! So that set is the value 0 with the exceptions "any number of heaps of 1", which is one node however many heaps there are.
//! Most games are like this: a few large heaps make misère play into normal play.
//!
//! In general a set is a pair (V, E). A position belongs to it if its nim value is in V or it is in E, but not both.
//! The diagram of E is zero-suppressed: it has no node for a heap that none of its positions has.
//! Nothing here needs the values to be the true nim values. With others, E is only larger.

mod image;
mod nimbers;
#[cfg(test)]
mod tests;
mod union;

use self::image::TrieValues;
pub(crate) use self::nimbers::{Nimber, Nimbers};
use super::nodes::Nodes;
use super::tabulate::Tabulate;
use super::{Cycle, NOTHING, Node, Results, Set, Shifts, Tries};
use crate::error::Result;

/// A zero-suppressed diagram with no nodes is this, or is `NOTHING`.
const EMPTY_POSITION: Set = 1;

/// The positions with one of some nim values, but for the exceptions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NearValues {
    pub values: Nimbers,
    pub exceptions: Set,
}

/// The positions with one nim value, but for the exceptions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NearValue {
    pub value: Nimber,
    pub exceptions: Set,
}

impl NearValues {
    /// The set that has just the empty position.
    pub const EMPTY_POSITION: NearValues =
        NearValues { values: Nimbers::NONE, exceptions: EMPTY_POSITION };

    #[inline]
    fn exactly(values: Nimbers) -> NearValues {
        NearValues { values, exceptions: NOTHING }
    }

    /// For a set of no heaps, whether it has the one position that there is.
    pub fn holds_only_position(self) -> bool {
        self.values.has(Nimber::ZERO) != (self.exceptions == EMPTY_POSITION)
    }
}

impl NearValue {
    /// A set of no heaps, which `holds` the one position or not.
    pub fn of_no_heaps(value: Nimber, holds: bool) -> NearValue {
        let is_exception = holds != (value == Nimber::ZERO);
        NearValue { value, exceptions: if is_exception { EMPTY_POSITION } else { NOTHING } }
    }
}

impl From<NearValue> for NearValues {
    #[inline]
    fn from(set: NearValue) -> NearValues {
        NearValues { values: Nimbers::ZERO.plus(set.value), exceptions: set.exceptions }
    }
}

pub(crate) struct Exceptions {
    nodes: Nodes<true>,
    /// For each diagram, the nim values of its positions.
    supports: Vec<Nimbers>,
    tries: Tries,
    trie_values: Vec<TrieValues>,
    unions: Results<(Nimbers, NearValues)>,
    images: Results<(Nimber, Shifts, Nimbers)>,
    /// By the level of the heap that is added.
    shifted: Results,
}

impl Default for Exceptions {
    fn default() -> Exceptions {
        Exceptions {
            nodes: Nodes::default(),
            supports: vec![Nimbers::NONE, Nimbers::ZERO],
            tries: Tries::default(),
            trie_values: vec![TrieValues::OF_STAY],
            unions: Results::default(),
            images: Results::default(),
            shifted: Results::default(),
        }
    }
}

impl Tabulate for Exceptions {
    #[inline(always)]
    fn of_short(&mut self, level: u32, first: [Set; 4]) -> Result<Set> {
        let set = self.nodes.short(level, first)?;
        self.note_support(set);
        Ok(set)
    }

    fn of_sequence(&mut self, level: u32, sequence: &[Set], period: usize) -> Result<Set> {
        let set = self.nodes.sequence(level, sequence, period)?;
        self.note_support(set);
        Ok(set)
    }
}

impl Exceptions {
    #[inline]
    fn support(&self, set: Set) -> Nimbers {
        self.supports[set as usize]
    }

    #[inline]
    fn note_support(&mut self, set: Set) {
        let is_new = set as usize == self.supports.len();
        if !is_new {
            return;
        }
        let node = self.nodes.top(set);
        let mut by_parity = [Nimbers::NONE; 2];
        // Most sequences have at most four entries, and a loop of fixed length is the quickest.
        for count in 0..Exceptions::with_values(node.level, node.cycle).length().max(4) {
            let seen = &mut by_parity[count as usize % 2];
            *seen = *seen | self.support(self.slice(&node, count));
        }
        let [even, odd] = by_parity;
        self.supports.push(even | odd.plus(Nimber::of_level(node.level)));
    }

    /// Whether a slice is the one from two places back.
    #[inline]
    fn repeats(&self, node: &Node, count: u32) -> bool {
        self.slice(node, count) == self.slice(node, count - 2)
    }

    /// The least cycle with which both a sequence and the nim values of its counts repeat.
    #[inline]
    pub fn with_values(level: u32, cycle: Cycle) -> Cycle {
        if Nimber::of_level(level) == Nimber::ZERO || cycle.period.is_multiple_of(2) {
            return cycle;
        }
        Cycle { period: 2 * cycle.period, ..cycle }
    }

    /// The sequence of a diagram along `level`, which is no lower than its own.
    #[inline]
    pub fn along(&self, set: Set, level: u32) -> Node {
        self.nodes.along(set, level)
    }

    #[inline]
    pub fn slice(&self, node: &Node, count: u32) -> Set {
        self.nodes.slice(node, count)
    }

    /// The diagram with this sequence, whose last `period` entries repeat.
    pub fn sequence(&mut self, level: u32, sequence: &[Set], period: usize) -> Result<Set> {
        self.of_sequence(level, sequence, period)
    }

    /// Whether the set holds the empty position.
    pub fn holds_zero(&self, set: NearValue) -> bool {
        (set.value == Nimber::ZERO) != self.nodes.holds_zero(set.exceptions)
    }
}

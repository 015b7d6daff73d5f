//! Sets of positions that are eventually periodic in the count of each level.
//!
//! "An even number of level 2, and none of level 1" is a node for level 2 whose slices, for the
//! counts 0, 1, 2…, are S, nothing, S, nothing…, where S is a node for level 1 whose slices are
//! everything, nothing, nothing…. Nodes are kept in their shortest form and stored once, so equal
//! sets have equal handles.

use indexmap::IndexSet;
use num_integer::lcm;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::budget::Budget;
use crate::error::Result;

/// The table of results is emptied when it has so many, which fill about 700 MB.
const MAX_RESULTS: usize = 28 << 20;

/// How a sequence repeats.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub preperiod: usize,
    pub period: usize,
}

impl Shape {
    pub const CONSTANT: Shape = Shape { preperiod: 0, period: 1 };

    pub fn len(self) -> usize {
        self.preperiod + self.period
    }

    /// The least count with the same entry.
    pub fn fold(self, count: usize) -> usize {
        if count < self.len() {
            count
        } else {
            self.preperiod + (count - self.preperiod) % self.period
        }
    }

    /// A shape that both sequences have.
    pub fn join(self, other: Shape) -> Shape {
        Shape {
            preperiod: self.preperiod.max(other.preperiod),
            period: lcm(self.period, other.period),
        }
    }

    /// The shortest shape of a sequence that has this one.
    pub fn shortest<T: PartialEq>(self, entries: &[T]) -> Shape {
        let cycle = &entries[self.preperiod..];
        let mut period = 1;
        while !self.period.is_multiple_of(period)
            || cycle[period..] != cycle[..self.period - period]
        {
            period += 1;
        }
        let mut preperiod = self.preperiod;
        while preperiod > 0 && entries[preperiod - 1] == entries[preperiod - 1 + period] {
            preperiod -= 1;
        }
        Shape { preperiod, period }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Set(u32);

pub(super) const NOTHING: Set = Set(0);
pub(super) const EVERYTHING: Set = Set(1);

/// The slices are sets over the levels below. Level 0 is for `NOTHING` and `EVERYTHING`.
#[derive(PartialEq, Eq, Hash)]
struct Node {
    level: usize,
    shape: Shape,
    slices: Box<[Set]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Union(Set, Set),
    Intersection(Set, Set),
    Difference(Set, Set),
    Before { set: Set, level: u32, count: u32 },
}

pub(super) struct Sets<'a> {
    nodes: IndexSet<Node, FxBuildHasher>,
    results: FxHashMap<Operation, Set>,
    budget: &'a Budget,
}

impl<'a> Sets<'a> {
    pub fn new(budget: &'a Budget) -> Sets<'a> {
        let leaf = |set| Node { level: 0, shape: Shape::CONSTANT, slices: Box::new([set]) };
        let nodes = IndexSet::from_iter([leaf(NOTHING), leaf(EVERYTHING)]);
        Sets { nodes, results: FxHashMap::default(), budget }
    }

    fn node(&self, set: Set) -> &Node {
        &self.nodes[set.0 as usize]
    }

    /// The highest level on which the set depends.
    pub fn level(&self, set: Set) -> usize {
        self.node(set).level
    }

    /// How the slices repeat, along a level that is not below the set's own.
    pub fn shape(&self, set: Set, level: usize) -> Shape {
        let node = self.node(set);
        if node.level == level { node.shape } else { Shape::CONSTANT }
    }

    /// What is left of the set when that level has this count.
    pub fn slice(&self, set: Set, level: usize, count: usize) -> Set {
        let node = self.node(set);
        if node.level == level { node.slices[node.shape.fold(count)] } else { set }
    }

    /// The set with these slices along a level.
    pub fn build(&mut self, level: usize, shape: Shape, mut slices: Vec<Set>) -> Set {
        let shape = shape.shortest(&slices);
        if shape == Shape::CONSTANT {
            return slices[0];
        }
        slices.truncate(shape.len());
        let (place, _) = self.nodes.insert_full(Node { level, shape, slices: slices.into() });
        Set(place as u32)
    }

    /// Whether the set holds the position with these counts, from level 0.
    pub fn holds(&self, mut set: Set, counts: &[u32]) -> bool {
        while self.level(set) > 0 {
            let level = self.level(set);
            set = self.slice(set, level, counts[level] as usize);
        }
        set == EVERYTHING
    }

    pub fn union(&mut self, a: Set, b: Set) -> Result<Set> {
        match (a.min(b), a.max(b)) {
            (NOTHING, other) => Ok(other),
            (EVERYTHING, _) => Ok(EVERYTHING),
            _ if a == b => Ok(a),
            (a, b) => self.slice_by_slice(Operation::Union(a, b), a, b, Sets::union),
        }
    }

    pub fn intersection(&mut self, a: Set, b: Set) -> Result<Set> {
        match (a.min(b), a.max(b)) {
            (NOTHING, _) => Ok(NOTHING),
            (EVERYTHING, other) => Ok(other),
            _ if a == b => Ok(a),
            (a, b) => self.slice_by_slice(Operation::Intersection(a, b), a, b, Sets::intersection),
        }
    }

    pub fn difference(&mut self, a: Set, b: Set) -> Result<Set> {
        if a == NOTHING || b == EVERYTHING || a == b {
            Ok(NOTHING)
        } else if b == NOTHING {
            Ok(a)
        } else {
            self.slice_by_slice(Operation::Difference(a, b), a, b, Sets::difference)
        }
    }

    fn slice_by_slice(
        &mut self,
        operation: Operation,
        a: Set,
        b: Set,
        combine: fn(&mut Self, Set, Set) -> Result<Set>,
    ) -> Result<Set> {
        let level = self.level(a).max(self.level(b));
        let shape = self.shape(a, level).join(self.shape(b, level));
        self.remembered(operation, level, shape, |sets, count| {
            combine(sets, sets.slice(a, level, count), sets.slice(b, level, count))
        })
    }

    /// The positions that are in the set once `count` heaps of a level are added to them.
    pub fn before(&mut self, set: Set, level: usize, count: u32) -> Result<Set> {
        let top = self.level(set);
        if top < level {
            return Ok(set);
        }
        let operation = Operation::Before { set, level: level as u32, count };
        self.remembered(operation, top, self.shape(set, top), |sets, k| {
            if top == level {
                Ok(sets.slice(set, top, k + count as usize))
            } else {
                sets.before(sets.slice(set, top, k), level, count)
            }
        })
    }

    fn remembered(
        &mut self,
        operation: Operation,
        level: usize,
        shape: Shape,
        slice: impl Fn(&mut Self, usize) -> Result<Set>,
    ) -> Result<Set> {
        if let Some(&known) = self.results.get(&operation) {
            return Ok(known);
        }
        let budget = self.budget;
        let mut slices = Vec::new();
        for count in 0..shape.len() {
            slices.push(budget.descend(|| slice(self, count))?);
        }
        let set = self.build(level, shape, slices);
        if self.results.len() == MAX_RESULTS {
            self.results.clear();
        } else if self.results.len() == self.results.capacity() {
            // The table is about to double.
            budget.reserve(self.results.len().saturating_mul(3 * size_of::<(Operation, Set)>()))?;
        }
        self.results.insert(operation, set);
        Ok(set)
    }
}

//! Sets of positions, as hash-consed decision diagrams.
//!
//! A position is a count for each level. A node is an eventually periodic sequence of sets over the
//! levels below, indexed by its own level's count. Period and preperiod are minimal and a constant
//! sequence is no node at all, so equal sets have equal ids.
//!
//! The cells of infinite quotients are [`Diagrams`]. The finite method keeps only the [`Exceptions`] to normal play.

mod exceptions;
mod moves;
mod nodes;
mod results;
mod shifts;
mod tabulate;

use indexmap::IndexSet;
use num_integer::Integer;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub(super) use self::exceptions::{Exceptions, NearValue, NearValues, Nimber, Nimbers};
use self::moves::Link;
pub(super) use self::moves::{Cut, MoveList, Mover};
use self::nodes::Nodes;
pub(super) use self::nodes::{Cycle, Node, spread};
pub(super) use self::results::{Pages, Results};
pub(super) use self::shifts::{Branch, STAY, Shifts, Tries};
use self::tabulate::Tabulate;
use crate::budget::Budget;
use crate::error::{Error, Result};

pub(super) type Set = u32;
pub(super) const NOTHING: Set = 0;
pub(super) const EVERYTHING: Set = 1;

/// Levels, all positive and in increasing order, with their counts.
pub(super) type Counts = Vec<(u32, u32)>;

/// The ways to combine two sets. An intersection or a union is named by the set that absorbs all others.
const DIFFERING: u32 = 2;

/// The operations recurse once for each level. At under 1 KB a level, they fit in the stack that a budget keeps free.
pub(super) const MAX_LEVELS: usize = 400;
/// The longest sequence that two periods may combine into.
const MAX_SEQUENCE: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Diagrams {
    nodes: Nodes<false>,
    tries: Tries,
    /// By the way that they were combined.
    combined: [Results; 3],
    images: Results,
    complements: FxHashMap<Set, Set>,
    links: IndexSet<Link, FxBuildHasher>,
    sources: FxHashMap<(Set, MoveList), Set>,
}

impl Tabulate for Diagrams {
    #[inline(always)]
    fn of_short(&mut self, level: u32, first: [Set; 4]) -> Result<Set> {
        self.nodes.short(level, first)
    }

    fn of_sequence(&mut self, level: u32, sequence: &[Set], period: usize) -> Result<Set> {
        self.sequence(level, sequence, period)
    }
}

impl Diagrams {
    /// Frees the results of past operations. Every set keeps its meaning.
    pub fn forget_results(&mut self) {
        self.combined = Default::default();
        self.images = Results::default();
        self.sources = FxHashMap::default();
    }

    /// The sequence of a set along `level`, which is no lower than its own.
    #[inline]
    pub fn along(&self, set: Set, level: u32) -> Node {
        self.nodes.along(set, level)
    }

    /// The positions with `count` on the level of `node`, which came from [`along`](Self::along).
    #[inline]
    pub fn slice(&self, node: &Node, count: u32) -> Set {
        self.nodes.slice(node, count)
    }

    /// The top level of a set, its preperiod, and its sequence through one period.
    pub fn parts(&self, set: Set) -> (u32, u32, &[Set]) {
        let node = self.nodes.top(set);
        let slices = if set > EVERYTHING { self.nodes.slices(set) } else { &[] };
        (node.level, node.cycle.preperiod, slices)
    }

    /// The set with this sequence, whose last `period` entries repeat.
    pub fn sequence(&mut self, level: u32, sequence: &[Set], period: usize) -> Result<Set> {
        self.nodes.sequence(level, sequence, period)
    }

    /// The same shape, with each set of the sequence changed.
    #[inline(always)]
    fn map(
        &mut self,
        set: Set,
        budget: &Budget,
        change: impl Fn(&mut Self, Set) -> Result<Set>,
    ) -> Result<Set> {
        let node = self.nodes.top(set);
        budget.spend(node.cycle.length() as usize)?;
        self.tabulate(node.level, node.cycle, |diagrams, count| {
            change(diagrams, diagrams.slice(&node, count))
        })
    }

    pub fn complement(&mut self, set: Set, budget: &Budget) -> Result<Set> {
        if let Some(known) =
            EVERYTHING.checked_sub(set).or_else(|| self.complements.get(&set).copied())
        {
            return Ok(known);
        }
        let complement =
            self.map(set, budget, |diagrams, child| diagrams.complement(child, budget))?;
        self.complements.extend([(set, complement), (complement, set)]);
        Ok(complement)
    }

    /// The nodes of a set, each once.
    pub fn nodes_of(&self, set: Set, budget: &Budget) -> Result<Vec<Node>> {
        let mut seen = FxHashSet::default();
        let mut nodes = Vec::new();
        let mut pending = vec![set];
        while let Some(set) = pending.pop() {
            budget.tick()?;
            if seen.insert(set) {
                nodes.push(self.nodes.top(set));
                let (_, _, slices) = self.parts(set);
                pending.extend(slices);
            }
        }
        Ok(nodes)
    }

    /// A position with few heaps in a set that is not empty.
    pub fn least(&self, set: Set) -> Counts {
        fn weight(
            diagrams: &Diagrams,
            set: Set,
            known: &mut FxHashMap<Set, (u64, u32)>,
        ) -> (u64, u32) {
            if let Some(&best) = known.get(&set) {
                return best;
            }
            let (level, _, sequence) = diagrams.parts(set);
            let choices = (0..).zip(sequence).filter(|choice| *choice.1 != NOTHING);
            let best = choices
                .map(|(count, &child)| {
                    (weight(diagrams, child, known).0 + u64::from(count * (level + 1000)), count)
                })
                .min();
            *known.entry(set).or_insert(best.unwrap_or_default())
        }
        let (mut known, mut counts, mut set) = (FxHashMap::default(), Counts::new(), set);
        while set > EVERYTHING {
            let ((level, _, sequence), count) = (self.parts(set), weight(self, set, &mut known).1);
            counts.extend((count > 0).then_some((level, count)));
            set = sequence[count as usize];
        }
        counts.reverse();
        counts
    }

    pub fn holds(&self, mut set: Set, position: &[(u32, u32)]) -> bool {
        while set > EVERYTHING {
            let node = self.nodes.top(set);
            let term = position.iter().find(|term| term.0 == node.level);
            set = self.slice(&node, term.map_or(0, |term| term.1));
        }
        set == EVERYTHING
    }

    #[inline]
    pub fn union(&mut self, a: Set, b: Set, budget: &Budget) -> Result<Set> {
        self.combine::<EVERYTHING>(a, b, budget)
    }

    #[inline]
    pub fn intersection(&mut self, a: Set, b: Set, budget: &Budget) -> Result<Set> {
        self.combine::<NOTHING>(a, b, budget)
    }

    /// The positions that are in just one of the two.
    pub fn differing(&mut self, a: Set, b: Set, budget: &Budget) -> Result<Set> {
        self.combine::<DIFFERING>(a, b, budget)
    }

    #[inline(always)]
    fn combine<const WAY: u32>(&mut self, a: Set, b: Set, budget: &Budget) -> Result<Set> {
        match (a.min(b), a.max(b)) {
            (a, b) if WAY == DIFFERING && a == b => Ok(NOTHING),
            (EVERYTHING, b) if WAY == DIFFERING => self.complement(b, budget),
            (a, _) if WAY != DIFFERING && a == WAY => Ok(a),
            (a, b) if a <= EVERYTHING || a == b => Ok(b),
            (a, b) => match self.combined[WAY as usize].get(b, a) {
                Some(known) => Ok(known),
                None => self.combine_nodes::<WAY>(a, b, budget),
            },
        }
    }

    fn combine_nodes<const WAY: u32>(&mut self, a: Set, b: Set, budget: &Budget) -> Result<Set> {
        let level = self.nodes.level(a).max(self.nodes.level(b));
        let x = self.along(a, level);
        let y = self.along(b, level);
        let cycle = common_cycle(x.cycle, y.cycle)?;
        budget.spend(cycle.length() as usize)?;
        let slice = |diagrams: &mut Self, count| {
            diagrams.combine::<WAY>(diagrams.slice(&x, count), diagrams.slice(&y, count), budget)
        };
        let combined = if cycle.is_short() {
            // More often than not, one of the sets holds the other.
            match self.first_four(cycle, slice)? {
                first if first == x.first => a,
                first if first == y.first => b,
                first => self.nodes.short(level, first)?,
            }
        } else {
            self.tabulate_long(level, cycle, |_, _| false, slice)?
        };
        self.combined[WAY as usize].insert(b, a, combined);
        Ok(combined)
    }
}

/// The least cycle with which both sequences repeat.
#[inline]
fn common_cycle(x: Cycle, y: Cycle) -> Result<Cycle> {
    let preperiod = x.preperiod.max(y.preperiod);
    let period = match (u64::from(x.period), u64::from(y.period)) {
        (p, q) if p.max(q) <= 2 => p.max(q),
        (p, q) => p.lcm(&q),
    };
    if u64::from(preperiod) + period > MAX_SEQUENCE {
        return Err(Error::too_large("The P-positions have too long a period."));
    }
    Ok(Cycle { preperiod, period: period as u32 })
}

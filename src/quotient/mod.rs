//! Misère quotients.
//!
//! The quotient of a set of games is the monoid of their sums, two sums being the same element
//! when they have the same misère outcome in every such context.
//!
//! ```
//! use dal::{Budget, quotient::Quotient};
//!
//! let quotient = Quotient::of_heaps(&"0.123".parse()?, None, &Budget::default())?;
//! assert_eq!(quotient.order(), 20);
//! let heap = |size| quotient.heap(size).unwrap();
//! assert!(quotient.is_p(quotient.product(heap(3), quotient.product(heap(4), heap(6)))));
//! # Ok::<(), dal::Error>(())
//! ```

mod answers;
mod build;
mod diagram;
mod growing;
mod infinite;
mod kernel;
mod lookup;
mod model;
mod nim_values;
mod normal;
mod oracle;
mod p_set;
mod partizan;
mod partners;
mod presented;
mod reduce;
mod roles;
mod solver;
mod source;
mod stored;
mod stuck;
mod transition;
mod verify;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub(crate) use self::answers::{Answers, Operand, Refuting};
pub(crate) use self::growing::{Growing, PlayTable, Rule};
pub(crate) use self::infinite::{
    BesideEnds, Condition, Effort, Finiteness, Formula, Heaps, Infinite, Linear, Method, Proof,
    Solved, Witness,
};
pub(crate) use self::oracle::Quotients;
pub(crate) use self::partizan::Family;
pub(crate) use self::presented::Presented;
pub(crate) use self::reduce::as_machine;
use self::solver::Solution;
use self::source::{Source, Sum};
pub(crate) use self::stored::{About, Confirmed, open};
pub(crate) use self::stuck::Kind;
pub(crate) use self::transition::{Objection, TransitionAlgebra};
pub(crate) use self::verify::{Fault, Reduced, Verdict};
pub(crate) use crate::checker::format::{LeadRule, SizeAutomaton};
use crate::game::rulesets::{Period, Position, Rules};

/// An element of one [`Quotient`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Element(pub(crate) u32);

/// A finite misère quotient, proved for the games or heaps that it covers.
pub struct Quotient {
    source: Source,
    solution: Solution,
    pub(crate) is_misere: bool,
    /// The listed items that are positions of rulesets.
    positions: FxHashMap<(Rules, Position), u32>,
    /// For a ruleset that is no code, each heap that is covered.
    heaps: Vec<Sum>,
    presented: OnceLock<Presented>,
    partizan: Option<partizan::Partizan>,
}

impl Quotient {
    /// The number of elements.
    pub fn order(&self) -> usize {
        self.solution.table.order()
    }

    /// Every element, the identity first.
    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        (0..self.order() as u32).map(Element)
    }

    /// The element of a sum, from those of its summands. Both must belong to this quotient.
    pub fn product(&self, x: Element, y: Element) -> Element {
        Element(self.solution.table.product(x.0, y.0))
    }

    /// Whether the positions with this element are P-positions.
    pub fn is_p(&self, x: Element) -> bool {
        self.solution.is_p[x.0 as usize]
    }

    /// The element of one heap, if the quotient covers it.
    pub fn heap(&self, size: usize) -> Option<Element> {
        match self.source.codes.is_empty() {
            true => {
                let size = self.period().map_or(size, |period| period.fold(&size.into()));
                self.heaps.get(size).and_then(|sum| self.value_of_sum(sum))
            }
            false => self.value_of_heap(0, &size.into()),
        }
    }

    /// The period of the heaps' elements, if the quotient is proved for every heap.
    pub fn period(&self) -> Option<Period> {
        self.solution.periods.as_ref()?.first().copied()
    }

    /// The largest heap that was solved one by one.
    pub(crate) fn last_heap(&self) -> Option<usize> {
        match self.source.codes.is_empty() {
            true => self
                .heaps
                .iter()
                .take_while(|sum| {
                    sum.iter().all(|term| (term.0 as usize) < self.solution.values.len())
                })
                .count()
                .checked_sub(1),
            false => self.source.sizes_within(self.solution.values.len()).checked_sub(1),
        }
    }
}

//! What the threads have found out about large components, and how some of it is forgotten.
//!
//! When memory runs short, all lists of moves go, and so do the results that were quickest to find. The search
//! then takes longer, and gives the same answer. So it does if threads give [two numbers](super::register) to one
//! component: they are then treated as different games, which happen to be equal.

use std::hash::Hash;
use std::sync::OnceLock;

use super::findings::{Finding, Findings};
use super::register::{Clerk, Entry, Register};
use super::sum::{Part, Parts, Pieces, Turn};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::contest::{Costliest, Memory};
use crate::game::rulesets::Lead;
use crate::game::{Form, Player};

pub(super) struct Move {
    /// How many moves it gains on the opponent.
    pub gain: i32,
    pub leaves: Pieces,
}

/// Most components are met only as options, and are never searched. So this is kept small.
pub(super) struct Component {
    pub leads: Option<[Lead; 2]>,
    pub value: OnceLock<Form>,
    record: OnceLock<Box<Record>>,
}

/// What the searches of one component have left, for Left and for Right.
#[derive(Default)]
struct Record {
    /// With the most promising first.
    moves: [OnceLock<Box<[Move]>>; 2],
    /// Those about this component or its negative, with no other part.
    findings: [Findings; 2],
}

impl Component {
    fn new(leads: Option<[Lead; 2]>) -> Component {
        Component { leads, value: OnceLock::new(), record: OnceLock::new() }
    }

    /// It is made when first asked for.
    #[inline]
    fn record(&self) -> &Record {
        self.record.get_or_init(Box::default)
    }

    /// Where a player's moves are kept, once they are listed.
    #[inline]
    pub fn moves(&self, player: Player) -> &OnceLock<Box<[Move]>> {
        &self.record().moves[player as usize]
    }

    fn findings(&self) -> &[Findings] {
        self.record.get().map_or(&[], |record| &record.findings)
    }
}

/// Several parts, and who is to move in them. It has the hash of that pair.
#[derive(PartialEq, Eq, Hash)]
struct Several {
    parts: Parts,
    mover: Player,
}

pub(super) struct Knowledge<B> {
    components: Register<B, Component>,
    sums: Register<Several, Findings>,
    /// With less free memory than this, it is time to forget.
    least_room: Option<usize>,
}

impl<B> Knowledge<B> {
    pub fn new() -> Self {
        Knowledge { components: Register::new(), sums: Register::new(), least_room: None }
    }

    /// Allows itself a little over half of the memory that is free, unless it has an allowance already.
    /// The rest is for lists and maps that double their size.
    pub fn note_room(&mut self, budget: &Budget) {
        if self.least_room.is_none() {
            self.least_room = budget.room().map(|room| room / 5 * 2);
        }
    }

    pub fn view(&self) -> View<'_, B> {
        View { components: self.components.clerk(), sums: self.sums.clerk() }
    }

    fn costliest(&self) -> Costliest {
        let alone = self.components.entries().flat_map(|entry| entry.value.findings());
        let lists = alone.chain(self.sums.entries().map(|entry| &entry.value));
        Costliest::among(lists.flat_map(Findings::iter).map(|finding| finding.cost))
    }
}

/// The knowledge, as one thread reads it and adds to it.
pub(super) struct View<'a, B> {
    components: Clerk<'a, B, Component>,
    sums: Clerk<'a, Several, Findings>,
}

impl<'a, B: Eq + Hash> View<'a, B> {
    #[inline]
    pub fn component(&self, part: Part) -> &'a Component {
        &self.components.register.entry(part.number()).value
    }

    /// The board of a part's component.
    #[inline]
    pub fn board(&self, part: Part) -> &'a B {
        &self.components.register.entry(part.number()).key
    }

    /// The part that is this component. `leads` is asked only if it is new.
    #[inline]
    pub fn part(&mut self, board: B, leads: impl FnOnce(&B) -> Option<[Lead; 2]>) -> Result<Part> {
        self.components.number(board, |board| Component::new(leads(board))).map(Part::new)
    }

    /// Starts to fetch the place of these parts from memory.
    #[inline]
    pub fn expect(&self, parts: &Parts, mover: Player) {
        if parts.len() > 1 {
            self.sums.expect(&(parts, mover));
        }
    }

    /// Whether `mover` wins, by the latest finding about these parts that `applies`. There is some part.
    #[inline]
    pub fn recall(
        &self,
        parts: &Parts,
        mover: Player,
        mut applies: impl FnMut(&Finding) -> Result<bool>,
    ) -> Result<Option<bool>> {
        let findings = if let [part] = parts[..] {
            self.component(part).findings().get(mover as usize)
        } else {
            // To copy the slice is quicker than `clone`, which goes part by part.
            let number = self.sums.find(&Several { parts: Parts::from_slice(parts), mover });
            number.map(|number| &self.sums.register.entry(number).value)
        };
        let Some(findings) = findings else { return Ok(None) };
        let is_negated = parts[0].is_negated();
        findings.recall(|finding| Ok(finding.is_negated == is_negated && applies(finding)?))
    }

    /// Where the findings about some parts are kept. There is some part.
    fn findings(&mut self, parts: Parts, mover: Player) -> Result<&'a Findings> {
        if let [part] = parts[..] {
            return Ok(&self.component(part).record().findings[mover as usize]);
        }
        let number = self.sums.number(Several { parts, mover }, |_| Findings::default())?;
        Ok(&self.sums.register.entry(number).value)
    }

    /// The sum has some part. If there is no number left for it, nothing is remembered.
    pub fn remember(&mut self, Turn { sum, mover }: Turn, wins: bool, cost: u8) {
        let is_negated = sum.parts[0].is_negated();
        if let Ok(findings) = self.findings(sum.parts, mover) {
            findings.push(Finding { rest: sum.rest, wins, is_negated, cost });
        }
    }
}

impl<B: Eq + Hash + Send + Sync> Memory for Knowledge<B> {
    fn is_crowded(&self, budget: &Budget) -> bool {
        budget.room().is_some_and(|room| Some(room) < self.least_room)
    }

    fn make_room(&mut self, budget: &Budget) -> Result<()> {
        let high_cost = self.costliest().least_cost;
        let has_costly = |findings: &Findings| findings.costly(high_cost).next().is_some();
        let Knowledge { components, sums, .. } = std::mem::replace(self, Knowledge::new());
        let sums = sums.into_entries().flatten();
        let sums = Vec::from_iter(sums.filter(|entry| has_costly(&entry.value)));

        let mut is_in_sum = vec![false; components.end()];
        for part in sums.iter().flat_map(|entry| &entry.key.parts) {
            is_in_sum[part.number()] = true;
        }

        let mut view = self.view();
        let mut renumbered = vec![None; components.end()];
        for (number, entry) in components.into_entries().enumerate() {
            let Some(Entry { key: board, value: old }) = entry else { continue };
            let value = old.value.get();
            if !is_in_sum[number] && value.is_none() && !old.findings().iter().any(has_costly) {
                continue;
            }
            let part = view.part(board, |_| old.leads)?;
            let new = view.component(part);
            for (mover, findings) in old.findings().iter().enumerate() {
                for finding in findings.costly(high_cost) {
                    new.record().findings[mover].push(finding);
                }
            }
            if let Some(&value) = value {
                new.value.get_or_init(|| value);
            }
            renumbered[number] = Some(part);
        }
        for Entry { key: Several { parts, mover }, value: old } in sums {
            let renumber =
                |part: &Part| Some(renumbered[part.number()]?.negated_if(part.is_negated()));
            let Some(mut parts) = parts.iter().map(renumber).collect::<Option<Parts>>() else {
                continue;
            };
            // Two numbers for one component have become one, which may have changed the order.
            parts.sort_unstable();
            let is_negated = parts[0].is_negated();
            let new = view.findings(parts, mover)?;
            for finding in old.costly(high_cost) {
                new.push(Finding { is_negated, ..finding });
            }
        }
        drop((view, renumbered));
        self.note_room(budget);
        budget.reserve(0)
    }
}

//! What the threads have found out about large components, and how some of it is forgotten.
//!
//! When memory runs short, all lists of moves go, and so do the results that were quickest to find. The search
//! then takes longer, and gives the same answer.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::sum::{Part, Parts, Pieces, Turn};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::contest::{Costliest, Memory};
use crate::game::normal::Difference;
use crate::game::rulesets::Lead;
use crate::game::{Form, Player};

/// Each map has so many locks.
const SHARDS: usize = 64;

pub(super) struct Move {
    /// How many moves it gains on the opponent.
    pub gain: i32,
    pub leaves: Pieces,
}

/// Most components are met only as options, and are never searched. So this is kept small.
pub(super) struct Component<B> {
    pub board: B,
    pub leads: Option<[Lead; 2]>,
    pub value: OnceLock<Form>,
    record: OnceLock<Box<Record>>,
}

/// What the searches of one component have left.
#[derive(Default)]
struct Record {
    /// Left's and Right's, with the most promising first.
    moves: [OnceLock<Box<[Move]>>; 2],
    /// Those about this component or its negative, with no other part. Threads seldom want the same lock for these.
    findings: Mutex<Vec<Finding>>,
}

impl<B> Component<B> {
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
}

impl Record {
    #[inline]
    fn findings(&self) -> MutexGuard<'_, Vec<Finding>> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether a player won some parts moving first, beside one rest.
pub(super) struct Finding {
    pub rest: Difference,
    pub wins: bool,
    mover: Player,
    /// Whether the first part is the negative of its component.
    is_negated: bool,
    cost: u8,
}

pub(super) struct Knowledge<B> {
    components: boxcar::Vec<Component<B>>,
    numbers: DashMap<B, Part, FxBuildHasher>,
    /// The findings about several parts.
    of_sums: DashMap<(Parts, Player), SmallVec<[Finding; 2]>, FxBuildHasher>,
    /// With less free memory than this, it is time to forget.
    least_room: Option<usize>,
}

impl<B: Clone + Eq + Hash> Knowledge<B> {
    pub fn new() -> Self {
        Knowledge {
            components: boxcar::Vec::new(),
            numbers: DashMap::with_hasher_and_shard_amount(FxBuildHasher, SHARDS),
            of_sums: DashMap::with_hasher_and_shard_amount(FxBuildHasher, SHARDS),
            least_room: None,
        }
    }

    /// Allows itself a little over half of the memory that is free, unless it has an allowance already.
    /// The rest is for lists and maps that double their size.
    pub fn note_room(&mut self, budget: &Budget) {
        if self.least_room.is_none() {
            self.least_room = budget.room().map(|room| room / 5 * 2);
        }
    }

    #[inline]
    pub fn component(&self, part: Part) -> &Component<B> {
        &self.components[part.number()]
    }

    /// The part that is this component. `leads` is asked only if it is new.
    #[inline]
    pub fn part(&self, board: B, leads: impl FnOnce(&B) -> Option<[Lead; 2]>) -> Result<Part> {
        let add = || {
            let number = self.components.push(Component {
                leads: leads(&board),
                board: board.clone(),
                value: OnceLock::new(),
                record: OnceLock::new(),
            });
            Part::new(number).ok_or_else(|| {
                Error::too_large("There are more positions than one search can number.")
            })
        };
        Ok(*self.numbers.entry(board.clone()).or_try_insert_with(add)?)
    }

    /// Whether `mover` wins, by the latest finding about these parts that `applies`. There is some part.
    #[inline]
    pub fn recall(
        &self,
        parts: &Parts,
        mover: Player,
        mut applies: impl FnMut(&Finding) -> Result<bool>,
    ) -> Result<Option<bool>> {
        let is_negated = parts[0].is_negated();
        let mut among = |findings: &[Finding]| {
            for finding in findings.iter().rev() {
                if finding.mover == mover && finding.is_negated == is_negated && applies(finding)? {
                    return Ok(Some(finding.wins));
                }
            }
            Ok(None)
        };
        if let [part] = parts[..] {
            let Some(record) = self.component(part).record.get() else { return Ok(None) };
            return among(&record.findings());
        }
        // To copy the slice is quicker than `clone`, which goes part by part.
        match self.of_sums.get(&(Parts::from_slice(parts), mover)) {
            Some(findings) => among(&findings),
            None => Ok(None),
        }
    }

    /// The sum has some part.
    pub fn remember(&self, Turn { sum, mover }: Turn, wins: bool, cost: u8) {
        let is_negated = sum.parts[0].is_negated();
        let finding = Finding { rest: sum.rest, wins, mover, is_negated, cost };
        match sum.parts[..] {
            [part] => self.component(part).record().findings().push(finding),
            _ => self.of_sums.entry((sum.parts, mover)).or_default().push(finding),
        }
    }

    fn costliest(&self) -> Costliest {
        let costs = |findings: &[Finding]| Vec::from_iter(findings.iter().map(|found| found.cost));
        let records = self.components.iter().filter_map(|(_, component)| component.record.get());
        let alone = records.flat_map(|record| costs(&record.findings()));
        Costliest::among(alone.chain(self.of_sums.iter().flat_map(|entry| costs(entry.value()))))
    }
}

impl<B: Clone + Eq + Hash + Send + Sync> Memory for Knowledge<B> {
    fn is_crowded(&self, budget: &Budget) -> bool {
        budget.room().is_some_and(|room| Some(room) < self.least_room)
    }

    fn make_room(&mut self, budget: &Budget) -> Result<()> {
        let high_cost = self.costliest().least_cost;
        let Knowledge { components, numbers, of_sums, .. } =
            std::mem::replace(self, Knowledge::new());
        drop(numbers);

        let mut is_needed = vec![false; components.count()];
        of_sums.retain(|(parts, _), findings| {
            findings.retain(|finding| finding.cost >= high_cost);
            for part in parts {
                is_needed[part.number()] |= !findings.is_empty();
            }
            !findings.is_empty()
        });

        // The components keep their order, so the parts of each sum do too.
        let mut renumbered = Vec::with_capacity(is_needed.len());
        for (old, is_needed) in components.into_iter().zip(is_needed) {
            let mut new = None;
            let mut findings = match old.record.get() {
                Some(record) => std::mem::take(&mut *record.findings()),
                None => Vec::new(),
            };
            findings.retain(|finding| finding.cost >= high_cost);
            findings.shrink_to_fit();
            if is_needed || !findings.is_empty() || old.value.get().is_some() {
                let part = self.part(old.board, |_| old.leads)?;
                *self.component(part).record().findings() = findings;
                if let Some(&value) = old.value.get() {
                    self.component(part).value.get_or_init(|| value);
                }
                new = Some(part);
            }
            renumbered.push(new);
        }
        for ((parts, mover), findings) in of_sums {
            let renumber =
                |part: &Part| Some(renumbered[part.number()]?.negated_if(part.is_negated()));
            if let Some(parts) = parts.iter().map(renumber).collect() {
                self.of_sums.insert((parts, mover), findings);
            }
        }
        drop(renumbered);
        self.note_room(budget);
        budget.reserve(0)
    }
}

//! Infinite misère quotients, known through an automaton or inequalities for their P-positions.

mod automata;
mod beside;
mod check;
mod drift;
mod finiteness;
mod follow;
mod formula;
mod further;
mod guess;
mod linear;
mod method;
mod moves;
mod partizan;
mod presentation;
mod proof;
mod races;
mod recurrence;
mod search;
mod sets;
mod solve;
mod sums;
mod turn;
mod witness;

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use rustc_hash::FxBuildHasher;

use self::automata::State;
pub(crate) use self::beside::BesideEnds;
pub(crate) use self::finiteness::Finiteness;
pub(crate) use self::formula::{Condition, Formula};
pub(crate) use self::linear::Linear;
pub(crate) use self::method::{Effort, Method};
use self::presentation::Presentation;
pub(crate) use self::proof::{Cells, Follower, Proof, Witness};
pub(super) use self::races::{Layer, RaceProof};
use self::sets::Sets;
pub(crate) use self::solve::Solved;
pub(super) use self::sums::KnownSums;
use self::turn::Move;
use super::build::Question;
use super::diagram::{Counts, MAX_LEVELS};
use super::solver::Solution;
use super::source::collect_like_terms;
use super::{Quotient, Refuting};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::{Period, Rules};
use crate::game::{Game, Games, MisereOracle, Outcome, Player};
use crate::monoid::Table;

/// The distinct trees that have a move, among some items. They are the *levels*, counted from 1.
/// In a partizan game they come after the [turn](turn).
pub(crate) struct Heaps {
    /// It finds the item of a game. The value of an item is its level, or 0.
    pub(super) items: Quotient,
    options: Arc<[Vec<Move>]>,
}

/// So many heaps of each level, from level 0.
pub(crate) type Position = Vec<BigUint>;

fn too_many_levels() -> Error {
    Error::too_large(format!(
        "The quotient may be infinite, and no method for that takes more than {MAX_LEVELS} different heaps."
    ))
}

impl Heaps {
    pub(super) fn new(
        question: Question,
        items: usize,
        games: &Games,
        budget: &Budget,
    ) -> Result<Heaps> {
        let (mut trees, mut levels) =
            (IndexSet::<Vec<Counts>, FxBuildHasher>::default(), Vec::<u32>::new());
        for item in 0..items {
            let mut options = Vec::new();
            question.source.for_each_move(item, |parts| {
                let parts = parts
                    .iter()
                    .map(|&(part, count)| (levels[part as usize], count))
                    .filter(|part| part.0 > 0);
                options.push(collect_like_terms(parts.collect())?);
                budget.spend(4)
            })?;
            options.sort_unstable();
            options.dedup();
            levels.push(if options.is_empty() {
                0
            } else {
                trees.insert_full(options).0 as u32 + 1
            });
            if trees.len() > MAX_LEVELS || item > 1000 * MAX_LEVELS {
                return Err(too_many_levels());
            }
        }
        let solution = Solution::new(Table::trivial(), Vec::new(), levels);
        Ok(Heaps {
            items: question.answered(games, solution),
            options: trees
                .into_iter()
                .map(|tree| tree.into_iter().map(Move::by_anyone).collect())
                .collect(),
        })
    }

    pub fn last_heap(&self) -> Option<usize> {
        self.items.last_heap()
    }

    pub fn len(&self) -> usize {
        self.options.len()
    }

    /// A game as a position, or else a component that is no heap of these.
    pub fn position(
        &self,
        games: &mut Games,
        game: Game,
        budget: &Budget,
    ) -> Result<std::result::Result<Position, Game>> {
        let mut position = vec![BigUint::ZERO; self.len() + 1];
        for (component, count) in games.components(game, budget)? {
            let Some((level, copies)) = self.as_copies(games, component, budget)? else {
                return Ok(Err(component));
            };
            position[level as usize] += count * copies;
        }
        Ok(Ok(position))
    }

    /// A component as so many copies of one level. Only an integer is more than one.
    fn as_copies(
        &self,
        games: &mut Games,
        component: Game,
        budget: &Budget,
    ) -> Result<Option<(u32, BigUint)>> {
        let one_of = |level: super::Element| (level.0, BigUint::from(1u8));
        let Some(partizan) = &self.items.partizan else {
            return Ok(self.items.value_of_component(games, component, budget)?.map(one_of));
        };
        if let Some(level) = self.items.value_by_name(games, component) {
            return Ok(Some(one_of(level)));
        }
        let Some((item, copies)) = partizan.find(games, component, budget)? else {
            return Ok(None);
        };
        let level = item.map_or(Some(&0), |item| self.items.solution.values.get(item as usize));
        Ok(level.map(|&level| (level, copies)))
    }

    /// The first item with the tree of a component.
    pub(super) fn first_item_like(
        &self,
        games: &mut Games,
        component: Game,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let level = self.items.value_of_component(games, component, budget)?;
        Ok(level.and_then(|level| self.first_item(level.0)))
    }

    fn first_item(&self, level: u32) -> Option<usize> {
        self.items.solution.values.iter().position(|&other| other == level)
    }

    /// The sum of so many heaps of some levels. `rules` names the heaps.
    pub fn game(
        &self,
        games: &mut Games,
        terms: impl IntoIterator<Item = (u32, impl Into<BigUint>)>,
        rules: Option<&Rules>,
        budget: &Budget,
    ) -> Result<Game> {
        let mut parts = Vec::new();
        for (level, count) in terms {
            let item = self.first_item(level).expect("every level is an item");
            parts.push((self.items.game_of_item(games, item, rules, budget)?, count.into()));
        }
        games.combination(parts)
    }
}

/// A quotient that has passed the checker, with a witness that it is infinite.
pub(crate) struct Infinite {
    pub heaps: Heaps,
    /// It has the witness, and every outcome unless `linear` has.
    pub proof: Proof,
    pub linear: Option<Linear>,
    presentation: OnceLock<Presentation>,
}

/// The positions that are in `set` when this one, which is folded, is added to them.
fn shifted(
    sets: &mut Sets,
    mut set: State,
    position: &[BigUint],
    budget: &Budget,
) -> Result<State> {
    for (level, count) in (0..).zip(position).skip(1).filter(|term| !term.1.is_zero()) {
        if let Some(place) = sets.place(level) {
            set = sets.add_many(set, place, count.clone(), budget)?;
            continue;
        }
        if sets.follower(level).is_some() {
            let mut copies = 0..count.to_u32().expect("the count is folded");
            set = copies.try_fold(set, |set, _| sets.one_more(set, level, budget))?;
            continue;
        }
        let mut orbit = IndexSet::new();
        while orbit.insert(set) {
            set = sets.one_more(set, level, budget)?;
        }
        let preperiod = orbit.get_index_of(&set).expect("the orbit has closed");
        set = orbit[Period { preperiod, period: orbit.len() - preperiod }.fold(count)];
    }
    Ok(set)
}

impl Infinite {
    /// Both must have been checked.
    pub(super) fn new(heaps: Heaps, proof: Proof, linear: Option<Linear>) -> Result<Infinite> {
        if (!proof.is_total() && linear.is_none()) || proof.witness.is_none() {
            return Err(Error::invalid(
                "it lacks the outcomes of some positions, or the witness that it is infinite",
            ));
        }
        Ok(Infinite { heaps, proof, linear, presentation: OnceLock::new() })
    }

    /// The counts are by level, from level 0.
    pub fn outcome_of_counts(&self, counts: &[BigUint]) -> Outcome {
        match &self.linear {
            Some(linear) => Outcome::impartial(linear.is_p(counts)),
            None => self.proof.outcome(counts),
        }
    }

    /// The levels whose outcomes may not be periodic, in order.
    pub fn not_periodic(&self) -> Vec<u32> {
        self.linear.as_ref().map_or_else(|| self.proof.not_periodic(), Linear::wild)
    }

    /// A position beside which the outcomes of the two refute the claim, if there is one.
    pub fn context(
        &self,
        pair: [&Position; 2],
        claim: Refuting,
        budget: &Budget,
    ) -> Result<Option<Vec<(u32, BigUint)>>> {
        match &self.linear {
            // The game is impartial, so any difference refutes every claim.
            Some(linear) => linear.context(pair, budget),
            None => self.proof.context(pair, claim, budget),
        }
    }
}

impl Proof {
    fn context(
        &self,
        pair: [&Position; 2],
        claim: Refuting,
        budget: &Budget,
    ) -> Result<Option<Vec<(u32, BigUint)>>> {
        let (mut sets, p_set) = self.p_set(budget)?;
        let first = shifted(&mut sets, p_set, &self.folded(pair[0]), budget)?;
        let second = shifted(&mut sets, p_set, &self.folded(pair[1]), budget)?;
        let mut refuting = sets.differing(first, second, budget)?;
        // N and P are incomparable, so in an impartial game any difference refutes every claim.
        if self.has_turn && matches!(claim, Refuting::AtLeast) {
            let left_loses_first = sets.at_turn(first, Player::Left, budget)?;
            let right_loses_second = sets.at_turn(second, Player::Right, budget)?;
            let favouring_second = sets.union(left_loses_first, right_loses_second, budget)?;
            refuting = sets.intersection(refuting, favouring_second, budget)?;
        }
        sets.least_position(refuting, budget)
    }
}

impl MisereOracle for &Infinite {
    fn is_p(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<bool> {
        match self.heaps.position(games, game, budget)? {
            Ok(position) => Ok(self.outcome_of_counts(&position) == Outcome::P),
            Err(_) => games.search_misere(game, None, budget),
        }
    }
}

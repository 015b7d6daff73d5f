//! From the finite method to the infinite one, and what is said when neither finishes.

use indexmap::IndexSet;

use super::automata::State;
use super::search::Search;
use super::sets::Sets;
use super::{Heaps, Infinite, Proof, witness};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::game::rulesets::Rules;
use crate::game::{Game, Games};
use crate::monoid::Table;
use crate::quotient::Quotient;
use crate::quotient::build::{OUT_OF_WORK, Question};
use crate::quotient::solver::Solution;

/// The work allowed, times the effort. It is spent in rounds that double.
const STEPS: u64 = 1 << 28;
const FIRST_ROUND: u64 = 1 << 19;
const WITNESS_STEPS: u64 = 1 << 26;
/// A wild heap whose shifts cycle within this many copies is no reason to be infinite.
const MAX_ORBIT: usize = 1000;
const MAX_ORDER: usize = 100_000;

#[allow(
    clippy::large_enum_variant,
    reason = "one is made for each question, and taken apart at once"
)]
pub(crate) enum Solved {
    Finite(Quotient),
    Infinite(Infinite),
}

pub(crate) enum Finiteness {
    Finite(Quotient),
    /// The first heap at which it is infinite, and a checked proof, perhaps of only some outcomes.
    Infinite(Heaps, Proof),
    /// The last heap at which it is proved finite, and what stopped the search.
    Unknown(Option<usize>, Error),
}

enum Found {
    Finite(Solution),
    /// It has a witness.
    Infinite(Proof),
    Nothing(Error),
}

fn own_fault(error: Error) -> Error {
    if error.kind() == ErrorKind::Invalid {
        Error::invalid(format!("A proof failed its check, which is a fault in dal: {error}."))
    } else {
        error
    }
}

fn cycles(sets: &mut Sets, p_set: State, budget: &Budget) -> Result<bool> {
    for level in sets.wild.clone() {
        let (mut orbit, mut set) = (IndexSet::new(), p_set);
        while orbit.insert(set) {
            if orbit.len() > MAX_ORBIT {
                return Ok(false);
            }
            set = sets.one_more(set, level, budget)?;
        }
    }
    Ok(true)
}

impl Heaps {
    /// The monoid of the shifts of a P-set that has finitely many.
    fn finite(
        &self,
        sets: &mut Sets,
        p_set: State,
        effort: usize,
        budget: &Budget,
    ) -> Result<Solution> {
        Proof::new(sets, [p_set; 2], None).check(&self.options, budget).map_err(own_fault)?;
        let most = MAX_ORDER.saturating_mul(effort);
        let (table, shifts) =
            Table::commutative(p_set, self.len(), |&set, generator, order| match order > most {
                true => Err(Error::too_large(format!(
                    "The quotient is finite, but its order is above {most}."
                ))),
                false => sets.one_more(set, generator as u32 + 1, budget),
            })?;
        let is_p = shifts
            .into_iter()
            .map(|set| sets.diagrams.holds_empty_position(sets.automata.cell(set)))
            .collect();
        let value = |&level: &u32| {
            level.checked_sub(1).map_or(0, |generator| table.action(generator as usize)[0])
        };
        Ok(Solution {
            is_p,
            values: self.items.solution.values.iter().map(value).collect(),
            table,
            periods: None,
        })
    }

    /// Unless it `wants_all` the outcomes, it stops at the first witness.
    fn search(&self, wants_all: bool, effort: usize, budget: &Budget) -> Result<Found> {
        let (mut search, mut round, mut partial) = (Search::new(&self.options), FIRST_ROUND, None);
        let stopped = loop {
            let (roots, stopped) = match budget.within(round, || search.run(budget)) {
                Ok(Some(p_set)) => (
                    [p_set; 2],
                    Some(Error::too_large(
                        "Its outcomes are solved, but no witness shows the quotient to be infinite.",
                    )),
                ),
                Err(error) if !error.is_too_large() && partial.is_some() => {
                    return Err(error.having_established("The quotient is proved infinite."));
                }
                Err(error) if !error.is_too_large() => return Err(error),
                cut_short => (search.so_far(budget)?, cut_short.err()),
            };
            let is_total = roots[0] == roots[1];
            if is_total || partial.is_none() {
                let steps = if is_total { WITNESS_STEPS } else { WITNESS_STEPS.min(round / 2) };
                let quickly = budget
                    .within(FIRST_ROUND, || witness::find(&mut search.sets, roots, budget))?
                    .flatten();
                if is_total && quickly.is_none() && cycles(&mut search.sets, roots[0], budget)? {
                    return self
                        .finite(&mut search.sets, roots[0], effort, budget)
                        .map(Found::Finite);
                }
                let witness = match quickly {
                    None => budget
                        .within(steps, || witness::find(&mut search.sets, roots, budget))?
                        .flatten(),
                    found => found,
                };
                if witness.is_some() {
                    let proof = Proof::new(&search.sets, roots, witness);
                    if is_total {
                        return Ok(Found::Infinite(proof));
                    }
                    proof.check(&self.options, budget).map_err(own_fault)?;
                    partial = Some(proof);
                }
            }
            round *= 2;
            if stopped.is_some()
                || (partial.is_some() && !wants_all)
                || round > STEPS.saturating_mul(effort as u64) / 2
            {
                break stopped.unwrap_or_else(|| Error::too_large(OUT_OF_WORK));
            }
        };
        Ok(partial.map_or(Found::Nothing(stopped), Found::Infinite))
    }

    fn solve(self, effort: usize, budget: &Budget) -> Result<Solved> {
        match self.search(true, effort, budget)? {
            Found::Finite(solution) => Ok(Solved::Finite(Quotient { solution, ..self.items })),
            Found::Infinite(proof) if proof.is_total() => {
                Infinite::checked(self, proof, budget).map(Solved::Infinite).map_err(own_fault)
            }
            Found::Infinite(_) => Err(Error::too_large(
                "The quotient is proved infinite, but the search for all its P-positions has not finished.",
            )),
            Found::Nothing(error) => Err(error),
        }
    }

    fn of_ruleset(games: &mut Games, rules: &Rules, last: usize, budget: &Budget) -> Result<Heaps> {
        let question = Question::about_heaps(games, rules, last, budget)?;
        let items = question.source.items_through(last);
        Heaps::new(question, items, games, budget)
    }
}

impl Solved {
    pub fn of_ruleset(
        games: &mut Games,
        rules: &Rules,
        last: Option<usize>,
        effort: usize,
        budget: &Budget,
    ) -> Result<Solved> {
        let (quotient, error) =
            match (Quotient::towards_ruleset(games, rules, last, effort, budget)?, last) {
                ((quotient, None), _) => return Ok(Solved::Finite(quotient)),
                ((quotient, Some(error)), Some(last)) if error.may_be_infinite() => {
                    match Heaps::of_ruleset(games, rules, last, budget)
                        .and_then(|heaps| heaps.solve(effort, budget))
                    {
                        Err(error) => (quotient, error),
                        solved => return solved,
                    }
                }
                ((quotient, Some(error)), _) => (quotient, error),
            };
        Err(quotient.explaining(error, rules, effort))
    }

    /// The quotient of all sums of subpositions of some impartial games.
    pub fn of_games(
        games: &mut Games,
        roots: &[Game],
        effort: usize,
        budget: &Budget,
    ) -> Result<Solved> {
        let question = Question::about_games(games, roots, budget)?;
        let items = question.source.listed.len();
        let solved = match question.clone().solve(games, items, effort, budget) {
            (quotient, None) => Ok(Solved::Finite(quotient)),
            (_, Some(error)) if error.may_be_infinite() => {
                Heaps::new(question, items, games, budget)
                    .and_then(|heaps| heaps.solve(effort, budget))
            }
            (_, Some(error)) => Err(error),
        };
        solved.map_err(|error| match error.is_too_large() {
            true => {
                error.with_hint(format!("`effort: {}` allows more work.", effort.saturating_mul(4)))
            }
            false => error,
        })
    }
}

impl Finiteness {
    pub fn of(
        games: &mut Games,
        rules: &Rules,
        effort: usize,
        budget: &Budget,
    ) -> Result<Finiteness> {
        let (quotient, stopped) = Quotient::towards_ruleset(games, rules, None, effort, budget)?;
        let mut last = match stopped {
            None => return Ok(Finiteness::Finite(quotient)),
            Some(error) if !error.is_too_large() => {
                return Err(quotient.explaining(error, rules, effort));
            }
            Some(error) if !error.may_be_infinite() => {
                return Ok(Finiteness::Unknown(quotient.last_heap(), error));
            }
            Some(_) => quotient.last_heap().unwrap_or(0),
        };
        loop {
            let found = Heaps::of_ruleset(games, rules, last + 1, budget)
                .and_then(|heaps| Ok((heaps.search(false, effort, budget)?, heaps)));
            match found {
                Ok((Found::Finite(_), _)) => last += 1,
                Ok((Found::Infinite(proof), heaps)) => {
                    proof
                        .is_total()
                        .then(|| proof.check(&heaps.options, budget))
                        .transpose()
                        .map_err(own_fault)?;
                    return Ok(Finiteness::Infinite(heaps, proof));
                }
                Err(error) if !error.is_too_large() => {
                    return Err(quotient.explaining(error, rules, effort));
                }
                Ok((Found::Nothing(error), _)) | Err(error) => {
                    return Ok(Finiteness::Unknown(Some(last), error));
                }
            }
        }
    }
}

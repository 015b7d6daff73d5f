//! From the finite method to the infinite one, and what is said when neither finishes.

use indexmap::IndexSet;

use super::automata::State;
use super::search::Search;
use super::sets::Sets;
use super::turn::TURN;
use super::{Effort, Heaps, Infinite, Proof, Witness, witness};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Reached, Remedy, Result};
use crate::game::rulesets::Rules;
use crate::game::{Game, Games, Outcome};
use crate::monoid::Table;
use crate::quotient::build::{OUT_OF_WORK, Question};
use crate::quotient::growing::NoRule;
use crate::quotient::solver::{Limits, Solution};
use crate::quotient::{About, Growing, Quotient};

/// The work allowed, times the effort. It is spent in rounds that double.
const STEPS: u64 = 1 << 28;
const FIRST_ROUND: u64 = 1 << 19;
/// After this round, a witness is also sought among the positions with few large heaps.
const FEW_ROUND: u64 = 1 << 23;
/// After this round, which is the last at the usual effort, the slower ways to a witness are tried too.
const LATE_ROUND: u64 = STEPS / 2;
const FEW_STEPS: u64 = 1 << 22;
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
    Growing(Growing),
}

pub(super) enum Found {
    Finite(Finite),
    /// It has a witness, and has passed the checker.
    Infinite(Proof),
    Nothing(Error),
}

/// A finite quotient of some heaps, with the outcome of each element.
pub(super) struct Finite {
    solution: Solution,
    outcomes: Vec<Outcome>,
}

pub(super) fn unfinished() -> Error {
    Error::too_large(
        "The quotient is proved infinite, but the search for all its P-positions has not finished.",
    )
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
    ) -> Result<Finite> {
        let proof = Proof::new(sets, [p_set; 2], None);
        proof.check(&self.options, budget)?;
        let first = proof.first_game();
        let generators = self.len() + 1 - first as usize;
        let most = MAX_ORDER.saturating_mul(effort);
        let (table, shifts) =
            Table::commutative(p_set, generators, |&set, generator, order| match order > most {
                true => Err(Error::too_large(format!(
                    "The quotient is finite, but its order is above {most}."
                ))),
                false => sets.one_more(set, generator as u32 + first, budget),
            })?;
        let outcome = |set| {
            let wins = |turns| !sets.diagrams.holds(sets.automata.cell(set), &[(TURN, turns)]);
            Outcome::from_first_moves(wins(0), wins(proof.has_turn.into()))
        };
        let outcomes: Vec<_> = shifts.into_iter().map(outcome).collect();
        let value = |&level: &u32| {
            level.checked_sub(first).map_or(0, |generator| table.action(generator as usize)[0])
        };
        let is_p = outcomes.iter().map(|&outcome| outcome == Outcome::P).collect();
        let values = self.items.solution.values.iter().map(value).collect();
        Ok(Finite { solution: Solution::new(table, is_p, values), outcomes })
    }

    pub(super) fn into_quotient(self, finite: Finite) -> Quotient {
        let mut quotient = Quotient { solution: finite.solution, ..self.items };
        if let Some(partizan) = &mut quotient.partizan {
            partizan.outcomes = finite.outcomes;
        }
        quotient
    }

    /// Unless it `wants_all` the outcomes, it stops at the first witness. What it finds has been checked.
    pub(super) fn search(&self, wants_all: bool, effort: usize, budget: &Budget) -> Result<Found> {
        match self.rounds(true, wants_all, effort, budget) {
            // The search tries a follower on only some counts, so the checker may refuse it.
            Err(error) if error.kind() == ErrorKind::Invalid => {
                self.rounds(false, wants_all, effort, budget).map_err(Error::into_refused_proof)
            }
            found => found,
        }
    }

    fn rounds(
        &self,
        may_follow: bool,
        wants_all: bool,
        effort: usize,
        budget: &Budget,
    ) -> Result<Found> {
        let (mut search, mut round, mut partial) =
            (Search::new(&self.options, may_follow), FIRST_ROUND, None);
        let stopped = loop {
            let stopped = match budget.within(round, || search.run(budget)) {
                Ok(Some(p_set)) => match self.conclude(&mut search.sets, p_set, effort, budget)? {
                    Some(found) => return Ok(found),
                    None => {
                        break Error::too_large(
                            "Its outcomes are solved, but no witness shows the quotient to be infinite.",
                        );
                    }
                },
                Err(error) if !error.is_too_large() && partial.is_some() => {
                    let error = error
                        .having_reached(Reached { is_proved_infinite: true, ..Reached::default() });
                    return Err(error.having_established("The quotient is proved infinite."));
                }
                Err(error) if !error.is_too_large() => return Err(error),
                cut_short => cut_short.err(),
            };
            if partial.is_none() {
                let roots = search.so_far(budget)?;
                partial = self.witnessed(
                    &mut search.sets,
                    roots,
                    (round / 4).clamp(FIRST_ROUND, WITNESS_STEPS),
                    budget,
                )?;
            }
            if let (None, FEW_ROUND, &[_, second, ..]) = (&partial, round, &search.sets.wild[..]) {
                partial = budget
                    .try_within(round, || self.witnessed_by_few(second, may_follow, budget))?
                    .flatten();
            }
            if partial.is_none() && (round >= LATE_ROUND || stopped.is_some()) {
                let roots = search.so_far(budget)?;
                partial = self.witnessed_on_border(&mut search.sets, roots, budget)?;
            }
            if partial.is_none() && round == LATE_ROUND {
                partial =
                    budget.try_within(round / 2, || self.witnessed_by_fewest(budget))?.flatten();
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

    /// Whether a whole P-set has a finite quotient or an infinite one, if that can be shown.
    fn conclude(
        &self,
        sets: &mut Sets,
        p_set: State,
        effort: usize,
        budget: &Budget,
    ) -> Result<Option<Found>> {
        // The search is over, and the check needs the room.
        sets.forget_results();
        let proof = match self.witnessed(sets, [p_set; 2], FIRST_ROUND, budget)? {
            None if cycles(sets, p_set, budget)? => {
                return self
                    .finite(sets, p_set, effort, budget)
                    .map(|solution| Some(Found::Finite(solution)));
            }
            None => self.witnessed(sets, [p_set; 2], WITNESS_STEPS, budget)?,
            proof => proof,
        };
        Ok(proof.map(Found::Infinite))
    }

    /// A checked proof of these outcomes, if a witness among them is found in so many steps.
    fn witnessed(
        &self,
        sets: &mut Sets,
        roots: [State; 2],
        steps: u64,
        budget: &Budget,
    ) -> Result<Option<Proof>> {
        let witness = budget.within(steps, || witness::find(sets, roots, budget))?.flatten();
        self.checked_proof(sets, roots, witness, budget)
    }

    fn checked_proof(
        &self,
        sets: &mut Sets,
        roots: [State; 2],
        witness: Option<Witness>,
        budget: &Budget,
    ) -> Result<Option<Proof>> {
        let proof = witness.map(|witness| Proof::new(sets, roots, Some(witness)));
        proof.map(|proof| proof.check(&self.options, budget).map(|()| proof)).transpose()
    }

    fn witnessed_on_border(
        &self,
        sets: &mut Sets,
        roots: [State; 2],
        budget: &Budget,
    ) -> Result<Option<Proof>> {
        let witness = budget
            .within(WITNESS_STEPS, || witness::find_on_border(sets, roots, budget))?
            .flatten();
        self.checked_proof(sets, roots, witness, budget)
    }

    /// Allows just one or two of the top heap, and any number of the heaps up to each level in turn.
    fn witnessed_by_fewest(&self, budget: &Budget) -> Result<Option<Proof>> {
        for most in [1, 2, 3, 4, 6, 8] {
            for above in 2..self.len() as u32 {
                let mut search = Search::new(&self.options, false);
                if search.weights(above)[self.len()] > most {
                    continue;
                }
                // A higher level would cost more still.
                let Some(roots) =
                    budget.try_within(FEW_STEPS, || search.run_with_few(above, most, budget))?
                else {
                    break;
                };
                if let Some(proof) = self.witnessed(&mut search.sets, roots, FIRST_ROUND, budget)? {
                    return Ok(Some(proof));
                }
            }
        }
        Ok(None)
    }

    /// The search may stick at many copies of a middling heap, short of a witness that needs a few large ones.
    fn witnessed_by_few(
        &self,
        above: u32,
        may_follow: bool,
        budget: &Budget,
    ) -> Result<Option<Proof>> {
        let mut search = Search::new(&self.options, may_follow);
        for most in [4, 6, 8, 12, 16] {
            let roots = search.run_with_few(above, most, budget)?;
            if let Some(proof) = self.witnessed(&mut search.sets, roots, FIRST_ROUND, budget)? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    pub(super) fn solved(
        self,
        found: Found,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Solved> {
        if let Found::Infinite(proof) = &found
            && budget.checks_quotients()
        {
            self.confirmed(proof, about, games, budget)?;
        }
        match found {
            Found::Finite(finite) => {
                let quotient = self.into_quotient(finite);
                quotient.confirm_if_asked(budget)?;
                Ok(Solved::Finite(quotient))
            }
            Found::Infinite(proof) if proof.is_total() => {
                Infinite::new(self, proof, None).map(Solved::Infinite)
            }
            Found::Infinite(_) => Err(unfinished()),
            Found::Nothing(error) => Err(error),
        }
    }

    pub(in crate::quotient) fn of_ruleset(
        games: &mut Games,
        rules: &Rules,
        last: usize,
        budget: &Budget,
    ) -> Result<Heaps> {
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
        effort: Effort,
        budget: &Budget,
    ) -> Result<Solved> {
        let factor = effort.early_factor();
        let mut no_rule = NoRule::NotSought;
        if last.is_none() {
            match Growing::seek(games, rules, factor, budget)? {
                Ok(growing) => return Ok(Solved::Growing(growing)),
                Err(why) => no_rule = why,
            }
        }
        let (quotient, error) =
            match (Quotient::towards_ruleset(games, rules, last, factor, budget)?, last) {
                ((quotient, None), _) => return Ok(Solved::Finite(quotient)),
                ((quotient, Some(error)), Some(last)) if error.may_be_infinite() => {
                    let about = About::Ruleset(rules.clone());
                    match Heaps::of_ruleset(games, rules, last, budget)
                        .and_then(|heaps| heaps.solve(&about, games, effort, budget))
                    {
                        Err(error) => (quotient, error),
                        solved => return solved,
                    }
                }
                ((quotient, Some(error)), _) => (quotient, error),
            };
        Err(no_rule.added_to(quotient.explaining(error, rules, effort.factor)))
    }

    /// The quotient of all sums of subpositions of some impartial games.
    pub fn of_games(
        games: &mut Games,
        roots: &[Game],
        effort: Effort,
        budget: &Budget,
    ) -> Result<Solved> {
        let question = Question::about_games(games, roots, budget)?;
        let items = question.source.listed.len();
        let solved = match question.clone().solve(
            games,
            items,
            Limits { effort: effort.early_factor(), is_patient: false },
            budget,
        ) {
            (quotient, None) => Ok(Solved::Finite(quotient)),
            (_, Some(error)) if error.may_be_infinite() => {
                let about = About::Games(roots.to_vec());
                Heaps::new(question, items, games, budget)
                    .and_then(|heaps| heaps.solve(&about, games, effort, budget))
            }
            (_, Some(error)) => Err(error),
        };
        solved.map_err(|error| match error.is_too_large() && error.other_method().is_none() {
            true => error.with_remedy(Remedy::MoreEffort(effort.factor)),
            false => error,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heaps(code: &str, last: usize) -> Heaps {
        let rules = Rules::of_code(code).unwrap();
        Heaps::of_ruleset(&mut Games::default(), &rules, last, &Budget::default()).unwrap()
    }

    #[test]
    fn a_border_gives_a_witness_just_where_the_quotient_is_infinite() {
        let budget = Budget::default();
        for (last, is_infinite) in [(6, false), (7, true)] {
            let heaps = heaps("0.3122", last);
            let mut search = Search::new(&heaps.options, true);
            let p_set = search.run(&budget).unwrap();
            let proof = heaps.witnessed_on_border(&mut search.sets, [p_set; 2], &budget).unwrap();
            assert_eq!(proof.is_some(), is_infinite);
        }
    }

    #[test]
    fn one_large_heap_shows_what_the_whole_search_cannot() {
        let proof = heaps("0.244", 22).witnessed_by_fewest(&Budget::default()).unwrap().unwrap();
        assert!(proof.witness.is_some() && !proof.is_total());
    }
}

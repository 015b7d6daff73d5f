//! The questions that can be put to the solver, and what is said when it gives up.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Quotient;
use super::solver::{Limits, Solution, Solver};
use super::source::{Source, Sum, collect_like_terms, positions};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Reached, Remedy, Result};
use crate::game::rulesets::{Rules, TakeAndBreak};
use crate::game::{Game, Games};

/// How far a ruleset is followed in search of a period, and when no theorem could prove one.
const MAX_HEAP: usize = 100_000;
const MAX_HEAP_WITHOUT_THEOREM: usize = 64;

pub(super) const OUT_OF_WORK: &str = "The quotient has taken all the work that it is allowed.";

/// Whether a theorem could prove that the heaps' elements have a period.
fn has_theorem(rules: &Rules) -> bool {
    rules.take_and_break().is_some_and(|code| code.period_rule().is_some())
}

/// The heap to which a ruleset is followed, if nothing stops the solver sooner.
pub(super) fn furthest_heap(rules: &Rules, effort: usize) -> usize {
    if has_theorem(rules) { MAX_HEAP } else { MAX_HEAP_WITHOUT_THEOREM }.saturating_mul(effort)
}

/// A source in the making.
#[derive(Clone, Default)]
pub(super) struct Question {
    pub source: Source,
    pub seen: FxHashMap<Game, u32>,
    pub heaps: Vec<Sum>,
}

impl Question {
    pub fn about_heaps(
        games: &mut Games,
        rules: &Rules,
        last: usize,
        budget: &Budget,
    ) -> Result<Question> {
        let mut question = Question::default();
        question.source.codes.extend(rules.take_and_break().cloned());
        for heap in (0..=last).take_while(|_| rules.take_and_break().is_none()) {
            budget.spend(8)?;
            let game = games.position(rules, &[rules.heap(heap, budget)?])?;
            let sum = question.list(games, game, budget)?;
            question.heaps.push(sum);
        }
        Ok(question)
    }

    pub fn about_games(games: &mut Games, roots: &[Game], budget: &Budget) -> Result<Question> {
        let mut question = Question::default();
        for &root in roots {
            question.parts(games, root, budget)?;
        }
        Ok(question)
    }

    /// One copy of each component of a game, which has the same subpositions in its sums.
    pub fn parts(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<Sum> {
        let parts = games
            .components(game, budget)?
            .into_iter()
            .map(|(component, _)| self.list(games, component, budget));
        Ok(parts.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Lists every subposition of an impartial game, and gives it as a sum of items.
    pub fn list(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<Sum> {
        let mut sum = Sum::new();
        for (component, count) in games.summands(game, budget)? {
            sum.push((self.source.list(games, component, &mut self.seen, budget)?, count));
        }
        collect_like_terms(sum)
    }

    /// The largest quotient that is proved on the way to `items`, and what stopped it, if anything.
    pub fn solve(
        self,
        games: &Games,
        items: usize,
        limits: Limits,
        budget: &Budget,
    ) -> (Quotient, Option<Error>) {
        let mut solver = Solver::new(&self.source, limits, budget);
        let stopped = match budget.within(limits.steps(), || solver.run(items)) {
            Ok(Some(())) => None,
            Ok(None) => Some(Error::too_large(OUT_OF_WORK)),
            Err(error) => Some(error),
        };
        let solution = solver.proved;
        let quotient = self.answered(games, solution);
        // After a limit of time or memory there is no room for a check, and no quotient is used.
        let has_room = stopped.as_ref().is_none_or(|error| error.kind() == ErrorKind::TooLarge);
        if has_room && let Err(error) = quotient.confirm_if_asked(budget) {
            let solution = Solution::of_no_items();
            return (Quotient { solution, ..quotient }, Some(error));
        }
        (quotient, stopped)
    }

    pub fn answered(self, games: &Games, solution: Solution) -> Quotient {
        let positions = positions(&self.seen, games);
        Quotient {
            source: self.source,
            solution,
            is_misere: true,
            positions,
            heaps: self.heaps,
            presented: OnceLock::new(),
            partizan: None,
        }
    }
}

impl Quotient {
    /// The quotient of the heaps of a game up to `last`, or of all its heaps.
    ///
    /// If it cannot be finished, [`Error::established`] names the last heap that was solved.
    pub fn of_heaps(code: &TakeAndBreak, last: Option<usize>, budget: &Budget) -> Result<Quotient> {
        Quotient::of_ruleset(
            &mut Games::default(),
            &Rules::new("rules", code.clone()),
            last,
            1,
            budget,
        )
    }

    /// `effort` multiplies every bound at which the solver gives up.
    pub(crate) fn of_ruleset(
        games: &mut Games,
        rules: &Rules,
        last: Option<usize>,
        effort: usize,
        budget: &Budget,
    ) -> Result<Quotient> {
        let (quotient, stopped) = Quotient::towards_ruleset(games, rules, last, effort, budget)?;
        match stopped {
            Some(error) => Err(quotient.explaining(error, rules, effort)),
            None => Ok(quotient),
        }
    }

    /// The largest finite quotient that is proved on the way, and what stopped it, if anything.
    pub(super) fn towards_ruleset(
        games: &mut Games,
        rules: &Rules,
        last: Option<usize>,
        effort: usize,
        budget: &Budget,
    ) -> Result<(Quotient, Option<Error>)> {
        let bound = last.unwrap_or(furthest_heap(rules, effort));
        let question = Question::about_heaps(games, rules, bound, budget)?;
        let items = question.source.items_through(bound);
        let (quotient, stopped) =
            question.solve(games, items, Limits { effort, is_patient: last.is_some() }, budget);
        let error = match stopped {
            Some(error) => error,
            None if last.is_some() || quotient.period().is_some() => return Ok((quotient, None)),
            None if has_theorem(rules) => {
                Error::too_large(format!("No period is proved up to heap {bound}."))
            }
            None => Error::too_large(
                "No theorem can prove a period for this ruleset, so only partial quotients can be proved.",
            ),
        };
        Ok((quotient, Some(error)))
    }

    /// The error, with what this partial quotient has established.
    pub(super) fn explaining(&self, error: Error, rules: &Rules, effort: usize) -> Error {
        let Some(heap) = self.last_heap() else { return error };
        if error.kind() == ErrorKind::Internal {
            return error;
        }
        let other_method = error.other_method();
        let may_help = error.is_too_large() && !matches!(other_method, Some(Remedy::TryAutomaton));
        let may_be_infinite = error.may_be_infinite();
        let before = error.established().map_or(String::new(), |before| format!("{before} "));
        let reached = Reached {
            heap: Some(heap),
            order: Some(self.order()),
            ..error.reached().unwrap_or_default()
        };
        error
            .having_reached(reached)
            .having_established(format!(
                "{before}The last heap solved is {heap}, where the quotient has order {}.",
                self.order()
            ))
            .with_remedy(Remedy::FewerHeaps {
                rules: rules.name().to_owned(),
                heap,
                effort: may_help.then_some(effort),
                may_be_infinite,
                other_method: other_method.map(Box::new),
            })
    }
}

//! From a file to its quotient.

use super::{About, from_terms};
use crate::budget::Budget;
use crate::checker::format::{self, Automaton, File};
use crate::checker::{self, Report};
use crate::error::{Error, Result, certain, require};
use crate::game::rulesets::{PartizanSubtraction, Period, Rules, TakeAndBreak};
use crate::game::{Game, Games, Outcome};
use crate::monoid::Table;
use crate::quotient::build::Question;
use crate::quotient::infinite::{Follower, Witness};
use crate::quotient::solver::Solution;
use crate::quotient::source::{Source, collect_like_terms, games_of};
use crate::quotient::{Family, Growing, Heaps, Infinite, Linear, Proof, Quotient, Rule, Solved};

/// Checks the quotient, and gives it with what it is about. The message of a refusal ends a sentence.
pub(crate) fn open(file: &File, games: &mut Games, budget: &Budget) -> Result<(Solved, About)> {
    let report = checker::check(file, budget)?;
    let about = match rules(file)? {
        Some(rules) => About::Ruleset(rules),
        None => About::Games(roots(file, games, budget)?),
    };
    let rule = file.lead.clone().map(Rule::Lead).or_else(|| file.sizes.clone().map(Rule::Sizes));
    if let (Some(rule), Some(code)) = (rule, about.rules().and_then(|rules| rules.take_and_break()))
    {
        return Ok((Solved::Growing(Growing::new(code, rule, budget)?), about));
    }
    let is_partizan = file.subtraction.as_ref().is_some_and(|sets| sets.len() == 2)
        || file.games.first().is_some_and(|sides| sides.len() == 2);
    if is_partizan {
        let family = match &about {
            About::Ruleset(rules) => Family::Heaps(rules, file.heap.map(|last| last as usize)),
            About::Games(roots) => Family::Games(roots),
        };
        let solved = match &file.infinite {
            Some(automaton) => {
                let heaps =
                    Heaps::of_partizan(partizan_items(file, family, games, budget)?, budget)?;
                Solved::Infinite(Infinite::new(heaps, proof(automaton, true)?, None)?)
            }
            // A finite one is small, and is simply made again.
            None => Solved::of_partizan(games, family, usize::MAX, budget)?,
        };
        return Ok((solved, about));
    }

    let mut source = Source::default();
    source.codes.extend(about.rules().and_then(|rules| rules.take_and_break()).cloned());
    for sides in &file.games {
        let options = sides[0].iter().map(from_terms).map(collect_like_terms);
        require(source.listed.insert(options.collect::<Result<_>>()?), "it lists one game twice")?;
    }
    let question = Question { source, ..Question::default() };
    let solved = match (&file.finite, &file.infinite) {
        (Some(table), _) => {
            let quotient = question.answered(games, solution(table, &report)?);
            Solved::Finite(Quotient { is_misere: file.misere, ..quotient })
        }
        (_, Some(automaton)) => {
            let items = file.heap.map_or(file.games.len(), |last| last as usize + 1);
            let heaps = Heaps::new(question, items, games, budget)?;
            let linear = file.linear.clone().map(Linear);
            Solved::Infinite(Infinite::new(heaps, proof(automaton, false)?, linear)?)
        }
        (None, None) => return Err(Error::invalid("it lacks the witness that it is infinite")),
    };
    Ok((solved, about))
}

fn partizan_items(
    file: &File,
    family: Family<'_>,
    games: &mut Games,
    budget: &Budget,
) -> Result<Quotient> {
    if let Family::Heaps(..) = family {
        return Quotient::unsolved(games, family, budget);
    }
    let sums = |sums: &[format::Sum]| {
        sums.iter().map(from_terms).map(collect_like_terms).collect::<Result<Vec<_>>>()
    };
    let options = file.games.iter().map(|sides| Ok([sums(&sides[0])?, sums(&sides[1])?]));
    Quotient::of_stored_items(
        options.collect::<Result<_>>()?,
        file.roots.iter().map(from_terms).collect(),
    )
}

/// The name comes from the rules, so that a file cannot pass one game off as another.
fn rules(file: &File) -> Result<Option<Rules>> {
    if let Some(code) = &file.code {
        return Rules::of_code(&code.parse::<TakeAndBreak>()?.to_string()).map(Some);
    }
    let widen = |set: &Vec<u32>| set.iter().map(|&amount| amount as usize).collect();
    let sets: Vec<Vec<usize>> = file.subtraction.iter().flatten().map(widen).collect();
    Ok(match &sets[..] {
        [only] => {
            let game = TakeAndBreak::subtraction(only.clone());
            Some(Rules::new(format!("subtraction({only:?})"), game))
        }
        [left, right] => {
            let game = PartizanSubtraction([left.clone(), right.clone()]);
            Some(Rules::new(format!("subtraction({left:?}, {right:?})"), game))
        }
        _ => None,
    })
}

fn roots(file: &File, games: &mut Games, budget: &Budget) -> Result<Vec<Game>> {
    let sums = |sums: &[format::Sum]| sums.iter().map(from_terms).collect::<Vec<_>>();
    let mut items = Vec::new();
    for sides in &file.games {
        budget.spend(1 + sides.iter().map(Vec::len).sum::<usize>())?;
        let left = games_of(&sums(&sides[0]), &items, games)?;
        let right = games_of(&sums(&sides[sides.len() - 1]), &items, games)?;
        items.push(games.with_options(&left, &right)?);
    }
    games_of(&sums(&file.roots), &items, games)
}

/// The elements are numbered afresh, with the generators in the order of their first items.
fn solution(stored: &format::Table, report: &Report) -> Result<Solution> {
    let mut actions: Vec<_> = stored.actions.iter().collect();
    actions.sort_by_key(|action| stored.phi.iter().position(|&x| x == action[0]));
    let times = |&x: &u32, generator: usize, _| Ok(actions[generator][x as usize]);
    let (table, old_numbers) = Table::commutative(0, actions.len(), times)?;
    let mut new_numbers = vec![0; old_numbers.len()];
    for (new, &old) in (0..).zip(&old_numbers) {
        new_numbers[old as usize] = new;
    }
    let outcomes = stored.outcomes.as_bytes();
    let period =
        |found: checker::Period| Period { period: found.period, preperiod: found.preperiod };
    let is_p = old_numbers.iter().map(|&old| outcomes[old as usize] == b'P').collect();
    let values = stored.phi.iter().map(|&old| new_numbers[old as usize]).collect();
    let periods = report.period.map(|found| vec![period(found)]);
    Ok(Solution { periods, ..Solution::new(table, is_p, values) })
}

pub(in crate::quotient) fn proof(automaton: &Automaton, has_turn: bool) -> Result<Proof> {
    let follower = |&format::Follower { level, preperiod, period, like, copies }| Follower {
        level,
        preperiod,
        period,
        like,
        copies,
    };
    let cell = |cell: &format::Cell| (cell.level, cell.preperiod, cell.slices.clone());
    let state = |state: &format::State| (state.cell, state.successors.clone());
    Ok(Proof {
        has_turn,
        wild: automaton.wild.clone(),
        followers: automaton.followers.iter().map(follower).collect(),
        cells: automaton.cells.iter().map(cell).collect(),
        states: automaton.states.iter().map(state).collect(),
        roots: automaton.roots,
        witness: automaton.witness.as_ref().map(|stored| witness(stored, has_turn)).transpose()?,
    })
}

fn witness(stored: &format::Witness, has_turn: bool) -> Result<Witness> {
    let outcome = |letter: char| {
        Outcome::ALL.into_iter().find(|outcome| outcome.to_string().starts_with(letter))
    };
    let [equal, greater] =
        stored.letters(has_turn)?.map(|letter| certain(outcome(letter), "a letter is no outcome"));
    Ok(Witness {
        base: from_terms(&stored.base),
        a: from_terms(&stored.a),
        b: from_terms(&stored.b),
        equal: equal?,
        greater: greater?,
    })
}

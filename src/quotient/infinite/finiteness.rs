//! Whether the quotient of all the heaps of a ruleset is finite. The checker confirms each finding.

use super::solve::Found;
use super::{Heaps, Proof};
use crate::budget::Budget;
use crate::error::{Error, Result, certain};
use crate::game::Games;
use crate::game::rulesets::Rules;
use crate::quotient::{About, Growing, Quotient};

pub(crate) enum Finiteness {
    Finite(Quotient),
    /// The first heap at which it is infinite, and a proof, perhaps of only some outcomes.
    Infinite(Heaps, Box<Proof>),
    /// It is finite at every heap, and grows for ever.
    Growing(Growing),
    /// Each multiple of this heap has a move to every smaller multiple, so no two are the same element.
    ///
    /// For if H is an option of G, take X so that H + X is P: X is H if H + H is P, or else an option
    /// of H, or `*` if H has no move. Then G + X is N.
    InfiniteChain(usize),
    /// The last heap at which it is proved finite, and what stopped the search.
    Unknown(Option<usize>, Error),
}

impl Finiteness {
    pub fn of(
        games: &mut Games,
        rules: &Rules,
        effort: usize,
        budget: &Budget,
    ) -> Result<Finiteness> {
        // Only the quotients that the answer rests on are checked, and each just once.
        let budget = &budget.clone().with_checks(false);
        let no_rule = match Growing::seek(games, rules, effort, budget)? {
            Ok(growing) => return Ok(Finiteness::Growing(growing)),
            Err(why) => why,
        };
        let (mut finite, stopped) = Quotient::towards_ruleset(games, rules, None, effort, budget)?;
        let found = match stopped {
            None => {
                finite.confirm(budget)?;
                return Ok(Finiteness::Finite(finite));
            }
            Some(error) if error.may_be_infinite() => {
                beyond(&mut finite, games, rules, effort, budget)
            }
            Some(error) => Err(error),
        };
        let found = match found {
            Ok(infinite) => infinite,
            Err(error) if !error.is_too_large() => {
                return Err(finite.explaining(error, rules, effort));
            }
            Err(error) => match rules.take_and_break().and_then(|code| code.chain_step()) {
                Some(step) => return Ok(Finiteness::InfiniteChain(step)),
                None => Finiteness::Unknown(finite.last_heap(), no_rule.added_to(error)),
            },
        };
        finite.confirm(budget).map_err(|error| finite.explaining(error, rules, effort))?;
        Ok(found)
    }
}

/// Goes on by the infinite method, a heap at a time, and leaves the last finite quotient in `finite`.
fn beyond(
    finite: &mut Quotient,
    games: &mut Games,
    rules: &Rules,
    effort: usize,
    budget: &Budget,
) -> Result<Finiteness> {
    loop {
        let next = finite.last_heap().map_or(1, |last| last + 1);
        let heaps = Heaps::of_ruleset(games, rules, next, budget)?;
        match heaps.search(false, effort, budget)? {
            Found::Finite(solution) => *finite = Quotient { solution, ..heaps.items },
            Found::Infinite(proof) => {
                certain(proof.witness.as_ref(), "a proof of infiniteness has no witness")?;
                heaps.confirmed(&proof, &About::Ruleset(rules.clone()), games, budget)?;
                return Ok(Finiteness::Infinite(heaps, proof.into()));
            }
            Found::Nothing(error) => return Err(error),
        }
    }
}

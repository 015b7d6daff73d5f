//! Comparison and simplest forms, under any convention.

use std::cmp::Ordering;

use super::forms::Options;
use super::{Convention, Form, Game, Games, Universe};
use crate::budget::Budget;
use crate::error::Result;

impl Games {
    /// The simplest game equal to `game`. Equal games get the same handle.
    pub fn canonical(
        &mut self,
        game: Game,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Game> {
        let form = match convention {
            Convention::Normal => self.normal_form(game, budget)?,
            Convention::Misere(universe) => {
                self.require_universe(game, universe, budget)?;
                match universe {
                    Universe::Impartial => self.conway_form(game, budget)?,
                    _ => self.misere_form(game, universe, budget)?,
                }
            }
        };
        Ok(form.into())
    }

    /// How `g` compares with `h`: `None` if they are confused.
    pub fn compare(
        &mut self,
        g: Game,
        h: Game,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Ordering>> {
        let at_least = self.is_at_least(g, h, convention, budget)?;
        let at_most = self.is_at_least(h, g, convention, budget)?;
        Ok(match (at_least, at_most) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Greater),
            (false, true) => Some(Ordering::Less),
            (false, false) => None,
        })
    }

    /// Whether Left does at least as well with `g` as with `h`, in every sum.
    pub(crate) fn is_at_least(
        &mut self,
        g: Game,
        h: Game,
        convention: Convention,
        budget: &Budget,
    ) -> Result<bool> {
        let Convention::Misere(universe) = convention else {
            let (g, h) = self.cancel_common_terms(g, h)?;
            if let Some(answer) = self.is_at_least_by_search(g, h, budget)? {
                return Ok(answer);
            }
            let (g, h) = (self.normal_form(g, budget)?, self.normal_form(h, budget)?);
            return self.at_most_with_any_heap(h, g, budget);
        };
        self.require_universe(g, universe, budget)?;
        self.require_universe(h, universe, budget)?;
        if g == h {
            Ok(true)
        } else if universe == Universe::Impartial {
            // Impartial games have no outcomes but N and P, so they are equal or confused.
            Ok(self.conway_form(g, budget)? == self.conway_form(h, budget)?)
        } else {
            let (g, h) =
                (self.misere_form(g, universe, budget)?, self.misere_form(h, universe, budget)?);
            self.misere_at_least(g, h, universe, budget)
        }
    }

    /// Two games with the same difference in normal play, and no summand in common.
    pub(super) fn cancel_common_terms(&mut self, g: Game, h: Game) -> Result<(Game, Game)> {
        if g.as_form().is_some() && h.as_form().is_some() {
            return Ok((g, h));
        }
        let (mut ours, mut theirs) = (self.terms(g).to_vec(), self.terms(h).to_vec());
        for (term, count) in &mut ours {
            if let Ok(place) = theirs.binary_search_by_key(term, |other| other.0) {
                let common = count.clone().min(theirs[place].1.clone());
                *count -= &common;
                theirs[place].1 -= common;
            }
        }
        Ok((self.combination(ours)?, self.combination(theirs)?))
    }
}

/// Drops the repeated and the dominated from some canonical options.
#[inline]
pub(super) fn keep_maximal(
    options: &mut Options,
    budget: &Budget,
    mut is_as_good: impl FnMut(Form, Form) -> Result<bool>,
) -> Result<()> {
    options.sort_unstable();
    options.dedup();
    // The best so far are kept at the front.
    let list = &mut options[..];
    let mut best = 0;
    'next: for next in 0..list.len() {
        let option = list[next];
        budget.spend(best)?;
        let mut place = 0;
        while place < best {
            let rival = list[place];
            if is_as_good(rival, option)? {
                continue 'next;
            } else if is_as_good(option, rival)? {
                best -= 1;
                list[place] = list[best];
            } else {
                place += 1;
            }
        }
        list[best] = option;
        best += 1;
    }
    options.truncate(best);
    Ok(())
}

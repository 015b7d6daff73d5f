//! The genus of a game, through the quotient of the game and some nim heaps.

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::{Known, Parts, Quotients};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::impartial::Genus;
use crate::game::{Game, Games};
use crate::quotient::Element;

/// The largest nim heap in each quotient that is tried.
const TOPS: [u128; 5] = [3, 7, 15, 31, 63];

impl Quotients {
    /// The genus, by search or through a quotient, whichever finishes first.
    pub(super) fn race_for_genus(
        &mut self,
        games: &mut Games,
        game: Game,
        budget: &Budget,
    ) -> Result<Genus> {
        let mut parts = Parts::of(games, game, budget)?;
        for top in TOPS {
            let heap = games.nim(top)?;
            if !parts.subject.others.contains(&heap) {
                parts.subject.others.push(heap);
            }
            parts.components.push((heap, BigUint::ZERO));
            // Each of these gives `None` if larger nim heaps are needed.
            let by_theorem = |known: &Known, games: &mut Games| {
                if !known.has_normal_genus(&parts, top) {
                    return Ok(None);
                }
                let value = games.nim_value(game, budget)?;
                Ok(Some(Genus::of_nim(value, true)))
            };
            let direct = |quotients: &Quotients, games: &mut Games| match quotients.about(&parts) {
                Some(known) if quotients.is_normal(&parts) => by_theorem(known, games),
                _ => games.genus(game, budget).map(Some),
            };
            let by_quotient = |known: &Known, games: &mut Games, value| {
                let Some(superscripts) = known.superscripts(games, value, top)? else {
                    return by_theorem(known, games);
                };
                Ok(Some(Genus::new(games.nim_value(game, budget)?, superscripts)))
            };
            if let Some(genus) = self.race(games, &parts, budget, direct, by_quotient)? {
                return Ok(genus);
            }
        }
        games.genus(game, budget)
    }
}

impl Known {
    /// Whether the game has the same nim value in both conventions, beside any number of `*2`.
    ///
    /// The quotient has the nim heaps up to `top`. If they are as large as the nim values of the first heaps, then the
    /// two values agree on the sums of those in which one is normal. The mex rule carries that to all later heaps
    /// (docs/impartial.md, under "Where misère play is normal play").
    fn has_normal_genus(&self, parts: &Parts, top: u128) -> bool {
        self.quotient.solution.normal_beyond.is_some_and(|normal| {
            parts.largest_heap > normal.heap && top >= normal.largest_nim_value as u128
        })
    }

    /// The misère nim values of `x` plus copies of `*2`, until they repeat; `None` if one passes `top`.
    fn superscripts(
        &self,
        games: &mut Games,
        mut x: Element,
        top: u128,
    ) -> Result<Option<SmallVec<[u128; 4]>>> {
        let mut heaps = vec![Element(0)];
        for size in 1..=top {
            let heap = games.nim(size)?;
            heaps.extend(self.component(games, heap));
        }
        let quotient = &self.quotient;
        let mut seen = Vec::new();
        let mut superscripts = SmallVec::new();
        while !seen.contains(&x) {
            seen.push(x);
            match heaps.iter().position(|&heap| quotient.is_p(quotient.product(x, heap))) {
                Some(size) => superscripts.push(size as u128),
                None => return Ok(None),
            }
            x = quotient.product(x, heaps[2]);
        }
        Ok(Some(superscripts))
    }
}

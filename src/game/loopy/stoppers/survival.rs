//! Whether Left, moving second in G − H, can always move. If either game is a stopper, that is G⁺ ≥ H⁺.
//!
//! For `over - over`, each of Right's moves has a reply that leads to 0 − 0 or back to `over - over`. Endless
//! play is survival, so a pair that is met again is assumed to hold. A refutation never rests on an
//! assumption, and is final at once. A success is final when all that it assumed has held.

use rustc_hash::FxHashMap;

use super::Stopper;
use crate::error::Result;
use crate::game::loopy::Engine;
use crate::game::{Game, Outcome, Player};

type Pair = [Stopper; 2];

#[derive(Clone, Copy)]
enum Standing {
    Final(bool),
    /// It has this place on the trail.
    Assumed(u32),
}

#[derive(Default)]
pub(super) struct Comparisons {
    canonical: FxHashMap<Pair, Standing>,
    of_draft: FxHashMap<Pair, Standing>,
    /// The pairs that are assumed, with the oldest first.
    trail: Vec<Pair>,
    /// The earliest place on the trail that the present line of thought relies on.
    earliest: u32,
}

impl Comparisons {
    pub fn len(&self) -> usize {
        self.canonical.len()
    }

    pub fn forget_draft(&mut self) {
        // Clearing a map takes as long as the map has ever been large.
        if self.of_draft.capacity() > 8 * self.of_draft.len().max(64) {
            self.of_draft = FxHashMap::default();
        }
        self.of_draft.clear();
    }

    #[inline]
    fn map(&mut self, pair: Pair) -> &mut FxHashMap<Pair, Standing> {
        if pair[0].max(pair[1]).as_draft().is_some() {
            &mut self.of_draft
        } else {
            &mut self.canonical
        }
    }

    /// Ends the assumptions from a place on: they are proved, or else they are withdrawn.
    fn unwind(&mut self, place: u32, are_proved: bool) {
        while self.trail.len() > place as usize
            && let Some(pair) = self.trail.pop()
        {
            if are_proved {
                self.map(pair).insert(pair, Standing::Final(true));
            } else {
                self.map(pair).remove(&pair);
            }
        }
    }
}

impl Engine<'_> {
    #[inline]
    pub(in crate::game::loopy) fn survives(&mut self, g: Stopper, h: Stopper) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        let ours = self.entry(g);
        let theirs = self.entry(h);
        if let (Some(ours), Some(theirs)) = (ours.stops, theirs.stops) {
            if ours.right > theirs.left {
                return Ok(true);
            }
            if ours.left < theirs.left || ours.right < theirs.right {
                return Ok(false);
            }
        }
        if let (Some(ours), Some(theirs)) = (ours.short, theirs.short) {
            return self.games.normal_at_most(theirs, ours, self.budget);
        }
        let comparisons = &mut self.memo.stoppers.comparisons;
        match comparisons.map([g, h]).get(&[g, h]) {
            Some(&Standing::Final(holds)) => Ok(holds),
            Some(&Standing::Assumed(place)) => {
                comparisons.earliest = comparisons.earliest.min(place);
                Ok(true)
            }
            None => self.play_out(g, h),
        }
    }

    fn play_out(&mut self, g: Stopper, h: Stopper) -> Result<bool> {
        let pair = [g, h];
        let comparisons = &mut self.memo.stoppers.comparisons;
        let place = comparisons.trail.len() as u32;
        comparisons.trail.push(pair);
        comparisons.map(pair).insert(pair, Standing::Assumed(place));
        let outer = std::mem::replace(&mut comparisons.earliest, place);

        let result = self.budget.descend(|| self.answers_every_move(g, h));
        let comparisons = &mut self.memo.stoppers.comparisons;
        let relied_on = std::mem::replace(&mut comparisons.earliest, outer);
        match result {
            Ok(true) if relied_on < place => comparisons.earliest = outer.min(relied_on),
            Ok(true) => comparisons.unwind(place, true),
            Ok(false) => {
                comparisons.unwind(place, false);
                comparisons.map(pair).insert(pair, Standing::Final(false));
            }
            Err(_) => comparisons.unwind(place, false),
        }
        result
    }

    fn answers_every_move(&mut self, g: Stopper, h: Stopper) -> Result<bool> {
        for &option in self.options_of(g, Player::Right)?.iter() {
            if !self.survives_first(option, h)? {
                return Ok(false);
            }
        }
        for &option in self.options_of(h, Player::Left)?.iter() {
            if !self.survives_first(g, option)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The same question, with Left to move.
    fn survives_first(&mut self, g: Stopper, h: Stopper) -> Result<bool> {
        self.budget.spend(2)?;
        let ours = self.entry(g);
        let theirs = self.entry(h);
        if let (Some(ours), Some(theirs)) = (ours.stops, theirs.stops) {
            if ours.left > theirs.left || ours.right > theirs.right {
                return Ok(true);
            }
            if ours.left < theirs.right {
                return Ok(false);
            }
        }
        if let (Some(ours), Some(theirs)) = (ours.short, theirs.short) {
            return Ok(!self.games.normal_at_most(ours, theirs, self.budget)?);
        }
        // A move in a short game comes last, since a large integer has a long chain of them.
        let order = if ours.short.is_some() { [Player::Right, Player::Left] } else { Player::BOTH };
        for role in order {
            let moved = role.orient(g, h).0;
            for &option in self.options_of(moved, role)?.iter() {
                let survives = match role {
                    Player::Left => self.survives(option, h)?,
                    Player::Right => self.survives(g, option)?,
                };
                if survives {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether `player` likes `g` at least as well as `h`.
    #[inline]
    pub(super) fn is_as_good(&mut self, player: Player, g: Stopper, h: Stopper) -> Result<bool> {
        let (greater, lesser) = player.orient(g, h);
        self.survives(greater, lesser)
    }

    pub(in crate::game::loopy) fn outcome_of_stopper(&mut self, g: Stopper) -> Result<Outcome> {
        let zero = self.stopper_of_short(Game::ZERO)?;
        Ok(Outcome::from_first_moves(!self.survives(zero, g)?, !self.survives(g, zero)?))
    }
}

//! The order on canonical forms.

use super::super::forms::Options;
use super::bounds::Bounds;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::{Form, Games, Player};

/// Marks the name of a game that is being simplified, and has no handle.
const UNNAMED: u32 = 1 << 31;
const MAX_SLOTS: usize = 1 << 28;

/// Answers to recent comparisons. A new one overwrites an old one, and the table grows with use.
#[derive(Default)]
pub(super) struct Cache {
    /// Two names, and then the answer, in each slot.
    slots: Vec<u64>,
    written: usize,
    unnamed: u32,
}

impl Cache {
    #[inline]
    fn slot(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 34) as usize & self.slots.len().wrapping_sub(1)
    }

    /// The second name is a handle, so it has 31 bits. The key is never 0, as the two differ.
    #[inline]
    fn get(&self, first: u32, second: Form) -> Option<bool> {
        let key = u64::from(first) << 31 | u64::from(second.0);
        self.slots.get(self.slot(key)).filter(|&&slot| slot >> 1 == key).map(|slot| slot & 1 != 0)
    }

    #[inline]
    fn put(&mut self, first: u32, second: Form, answer: bool) {
        self.written += 1;
        if self.written > 8 * self.slots.len() && self.slots.len() < MAX_SLOTS {
            self.grow();
        }
        let key = u64::from(first) << 31 | u64::from(second.0);
        let slot = self.slot(key);
        self.slots[slot] = key << 1 | u64::from(answer);
    }

    /// An entry belongs in one of the two copies, and is never found in the other.
    #[cold]
    fn grow(&mut self) {
        self.slots.resize(self.slots.len().max(1024), 0);
        self.slots.extend_from_within(..);
    }

    /// Two unused names: one for comparisons each way.
    pub fn fresh_names(&mut self) -> u32 {
        if self.unnamed >= UNNAMED - 4 {
            *self = Cache::default();
        }
        self.unnamed += 2;
        UNNAMED | self.unnamed
    }
}

/// A game that is not yet simplified. Its options may change, but not its value.
pub(super) struct Whole {
    pub sides: [Options; 2],
    pub bounds: Bounds,
    pub names: u32,
}

impl Games {
    /// Whether `g ≤ h`.
    #[inline]
    pub(in crate::game) fn normal_at_most(
        &mut self,
        g: Form,
        h: Form,
        budget: &Budget,
    ) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        let (a, b) = (self.bounds(g, budget)?, self.bounds(h, budget)?);
        match self.settle(&a, &b).or_else(|| self.memo.normal.at_most.get(g.0, h)) {
            Some(answer) => Ok(answer),
            None => self.play_difference(g, h, budget),
        }
    }

    #[inline(never)]
    fn play_difference(&mut self, g: Form, h: Form, budget: &Budget) -> Result<bool> {
        if let (Some(a), Some(b)) = (self.forms.as_atom(g), self.forms.as_atom(h)) {
            return Ok(a.is_at_most(b));
        }
        let at_most = budget.descend(|| -> Result<bool> {
            // A move that wins at a glance is looked for first.
            for is_thorough in [false, true] {
                for (game, player, other) in [(g, Player::Left, h), (h, Player::Right, g)] {
                    self.forms.list(game, budget)?;
                    for place in self.forms.span(game, player) {
                        let (greater, lesser) = player.orient(self.forms.at(place), other);
                        let wins = if is_thorough {
                            self.normal_at_most(lesser, greater, budget)?
                        } else {
                            let (a, b) =
                                (self.bounds(lesser, budget)?, self.bounds(greater, budget)?);
                            lesser == greater || self.settle(&a, &b) == Some(true)
                        };
                        if wins {
                            return Ok(false);
                        }
                    }
                }
            }
            Ok(true)
        })?;
        self.memo.normal.at_most.put(g.0, h, at_most);
        Ok(at_most)
    }

    /// Whether `player` likes `g` at least as well as `h`.
    #[inline]
    pub(in crate::game) fn is_as_good(
        &mut self,
        player: Player,
        g: Form,
        h: Form,
        budget: &Budget,
    ) -> Result<bool> {
        let (greater, lesser) = player.orient(g, h);
        self.normal_at_most(lesser, greater, budget)
    }

    /// Whether `player` likes `whole` at least as well as `other`.
    pub(super) fn whole_is_as_good(
        &mut self,
        player: Player,
        whole: &Whole,
        other: Form,
        budget: &Budget,
    ) -> Result<bool> {
        let (name, opponent, bounds) =
            (whole.names + player as u32, player.opponent(), self.bounds(other, budget)?);
        let (greater, lesser) = player.orient(&whole.bounds, &bounds);
        if let Some(answer) =
            self.settle(lesser, greater).or_else(|| self.memo.normal.at_most.get(name, other))
        {
            return Ok(answer);
        }
        let answer = budget.descend(|| -> Result<bool> {
            for &threat in &whole.sides[opponent as usize] {
                if self.is_as_good(opponent, threat, other, budget)? {
                    return Ok(false);
                }
            }
            self.forms.list(other, budget)?;
            for place in self.forms.span(other, player) {
                if self.whole_is_as_good(opponent, whole, self.forms.at(place), budget)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.memo.normal.at_most.put(name, other, answer);
        Ok(answer)
    }
}

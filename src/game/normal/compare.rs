//! The order on canonical forms.

use super::bounds::{self, Bounds, settle};
use super::comparisons::Comparison;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::forms::{Forms, Options};
use crate::game::{Form, Games, Player};

/// A game that is not yet simplified. Its options may change, but not its value.
pub(super) struct Whole {
    pub sides: [Options; 2],
    pub bounds: Bounds,
    pub names: u32,
}

/// Somewhere to compare canonical forms: the store of games itself, or one thread's view of it.
pub(super) trait Order {
    fn forms(&self) -> &Forms;

    /// Makes sure that the options of a form are in [`forms`](Self::forms).
    fn list(&mut self, form: Form, budget: &Budget) -> Result<()>;

    fn bounds_memo(&self) -> &bounds::Memo;

    /// Makes sure that the bounds of a form are in [`bounds_memo`](Self::bounds_memo).
    fn bound(&mut self, form: Form, budget: &Budget) -> Result<()>;

    /// They are read where they lie. To copy them would take as long as most comparisons do.
    #[inline(always)]
    fn bounds_of(&self, form: Form) -> &Bounds {
        self.bounds_memo().get(form).expect("a form is bounded before it is compared")
    }

    /// What [`close`](bounds::close) gives.
    fn closed(&mut self, refuted: [u64; 2]) -> [u64; 2];

    fn recall(&self, comparison: Comparison) -> Option<bool>;

    fn remember(&mut self, comparison: Comparison, answer: bool);

    /// Whether `g ≤ h`.
    #[inline]
    fn at_most(&mut self, g: Form, h: Form, budget: &Budget) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        self.bound(g, budget)?;
        self.bound(h, budget)?;
        if let Some(answer) = settle(self.forms(), self.bounds_of(g), self.bounds_of(h)) {
            return Ok(answer);
        }
        match self.recall(Comparison { first: g.0, second: h }) {
            Some(answer) => Ok(answer),
            None => self.play_difference(g, h, budget),
        }
    }

    /// `g ≤ h` unless Left wins g − h, moving first.
    #[inline(never)]
    fn play_difference(&mut self, g: Form, h: Form, budget: &Budget) -> Result<bool> {
        if let (Some(a), Some(b)) = (self.forms().as_atom(g), self.forms().as_atom(h)) {
            return Ok(a.is_at_most(b));
        }
        let left_wins = budget.descend(|| -> Result<bool> {
            Ok(self.wins_at_a_glance(g, Player::Left, h, budget)?
                || self.wins_at_a_glance(h, Player::Right, g, budget)?
                || self.has_option_as_good(g, Player::Left, h, budget)?
                || self.has_option_as_good(h, Player::Right, g, budget)?)
        })?;
        self.remember(Comparison { first: g.0, second: h }, !left_wins);
        Ok(!left_wins)
    }

    /// Whether the bounds show that `player` likes some option of `game` at least as well as `other`.
    #[inline(always)]
    fn wins_at_a_glance(
        &mut self,
        game: Form,
        player: Player,
        other: Form,
        budget: &Budget,
    ) -> Result<bool> {
        self.list(game, budget)?;
        self.bound(other, budget)?;
        for place in self.forms().span(game, player) {
            let option = self.forms().at(place);
            self.bound(option, budget)?;
            let (greater, lesser) = player.orient(self.bounds_of(option), self.bounds_of(other));
            if option == other || settle(self.forms(), lesser, greater) == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `player` likes some option of a listed `game` at least as well as `other`.
    #[inline(always)]
    fn has_option_as_good(
        &mut self,
        game: Form,
        player: Player,
        other: Form,
        budget: &Budget,
    ) -> Result<bool> {
        for place in self.forms().span(game, player) {
            if self.likes(player, self.forms().at(place), other, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `player` likes `g` at least as well as `h`.
    #[inline]
    fn likes(&mut self, player: Player, g: Form, h: Form, budget: &Budget) -> Result<bool> {
        let (greater, lesser) = player.orient(g, h);
        self.at_most(lesser, greater, budget)
    }

    /// Whether `player` likes `whole` at least as well as `other`.
    fn likes_whole(
        &mut self,
        player: Player,
        whole: &Whole,
        other: Form,
        budget: &Budget,
    ) -> Result<bool> {
        let comparison = Comparison { first: whole.names + player as u32, second: other };
        let opponent = player.opponent();
        self.bound(other, budget)?;
        let (greater, lesser) = player.orient(&whole.bounds, self.bounds_of(other));
        if let Some(answer) =
            settle(self.forms(), lesser, greater).or_else(|| self.recall(comparison))
        {
            return Ok(answer);
        }
        let answer = budget.descend(|| -> Result<bool> {
            for &threat in &whole.sides[opponent as usize] {
                if self.likes(opponent, threat, other, budget)? {
                    return Ok(false);
                }
            }
            self.list(other, budget)?;
            for place in self.forms().span(other, player) {
                if self.likes_whole(opponent, whole, self.forms().at(place), budget)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.remember(comparison, answer);
        Ok(answer)
    }
}

impl Order for Games {
    #[inline]
    fn forms(&self) -> &Forms {
        &self.forms
    }

    #[inline]
    fn list(&mut self, form: Form, budget: &Budget) -> Result<()> {
        self.forms.list(form, budget)
    }

    #[inline]
    fn bounds_memo(&self) -> &bounds::Memo {
        &self.memo.normal.bounds
    }

    #[inline(always)]
    fn bound(&mut self, form: Form, budget: &Budget) -> Result<()> {
        if self.memo.normal.bounds.get(form).is_none() {
            self.find_bounds(form, budget)?;
        }
        Ok(())
    }

    #[inline]
    fn closed(&mut self, refuted: [u64; 2]) -> [u64; 2] {
        self.memo.normal.bounds.closed(refuted)
    }

    #[inline]
    fn recall(&self, comparison: Comparison) -> Option<bool> {
        self.memo.normal.comparisons.get(comparison)
    }

    #[inline]
    fn remember(&mut self, comparison: Comparison, answer: bool) {
        self.memo.normal.comparisons.count(1);
        self.memo.normal.comparisons.put(comparison, answer);
    }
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
        Order::at_most(self, g, h, budget)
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
        self.likes(player, g, h, budget)
    }
}

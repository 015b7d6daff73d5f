//! The order on canonical forms.

use crate::budget::Budget;
use crate::error::Result;
use crate::game::{Form, Games, Player};

impl Games {
    /// Whether `g ≤ h`.
    pub(in crate::game) fn normal_at_most(
        &mut self,
        g: Form,
        h: Form,
        budget: &Budget,
    ) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        let (a, b) = (self.forms.as_atom(g), self.forms.as_atom(h));
        if let (Some(a), Some(b)) = (a, b) {
            return Ok(a.is_at_most(b));
        }
        // Number avoidance: against a game that is no number, moves in a number never help.
        let worth_moving = [a, b].map(|atom| !atom.is_some_and(|atom| atom.is_number()));
        if let Some(&known) = self.memo.normal.at_most.get(&(g, h)) {
            return Ok(known);
        }
        let at_most = budget.descend(|| -> Result<bool> {
            Ok(!(worth_moving[0] && self.has_option_as_good(g, Player::Left, h, budget)?
                || worth_moving[1] && self.has_option_as_good(h, Player::Right, g, budget)?))
        })?;
        self.memo.normal.at_most.insert((g, h), at_most);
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

    /// Whether `player` can move in `game` to something as good as `other`.
    fn has_option_as_good(
        &mut self,
        game: Form,
        player: Player,
        other: Form,
        budget: &Budget,
    ) -> Result<bool> {
        self.forms.list(game, budget)?;
        for place in self.forms.span(game, player) {
            if self.is_as_good(player, self.forms.at(place), other, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

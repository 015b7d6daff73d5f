//! Who wins a board beside a value, when one player is so far ahead that counting moves tells.

use super::Solvable;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::normal::Difference;
use crate::game::{Atom, Dyadic, Form, Games, Player};

impl Games {
    /// The integer that is so many spare moves for `player`.
    pub(super) fn spare_moves(&mut self, player: Player, count: i32) -> Result<Form> {
        let for_left = if player == Player::Left { count } else { -count };
        self.forms.atom(Atom::number(Dyadic::integer(for_left.into())))
    }

    /// With so many spare moves, `player` wins `rest` moving second just when its `plus` is as good as this.
    pub(super) fn owed(
        &mut self,
        rest: Difference,
        player: Player,
        spare: i32,
        budget: &Budget,
    ) -> Result<Form> {
        let debt = self.spare_moves(player.opponent(), spare)?;
        self.normal_sum(rest.minus, debt, budget)
    }

    /// Whether `player` wins the board plus `rest`, moving first. `None` if the leads do not tell.
    pub(super) fn wins_by_counting(
        &mut self,
        board: &dyn Solvable,
        rest: Difference,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let Some([left, right]) = board.leads() else { return Ok(None) };
        let (ours, theirs) = player.orient(left, right);
        for (winner, spare) in [(player, ours.first), (player.opponent(), theirs.second)] {
            let owed = self.owed(rest, winner, spare, budget)?;
            if self.is_as_good(winner, rest.plus, owed, budget)? {
                return Ok(Some(winner == player));
            }
        }
        Ok(None)
    }
}

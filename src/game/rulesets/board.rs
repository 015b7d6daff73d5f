//! Rules on a compact type of position, which searches can use directly.

use std::hash::Hash;

use crate::budget::Budget;
use crate::error::Result;
use crate::game::Player;

/// Every analysis reaches these through a [`Ruleset`](super::Ruleset) that reads and writes the boards.
pub(crate) trait BoardGame: Clone + PartialEq + Send + Sync + 'static {
    type Board: Clone + Eq + Hash + Send + Sync;

    fn is_impartial(&self) -> bool;

    fn moves(
        &self,
        board: &Self::Board,
        player: Player,
        visit: &mut impl FnMut(Self::Board) -> Result<()>,
    ) -> Result<()>;

    fn count_moves(&self, board: &Self::Board, player: Player, budget: &Budget) -> Result<usize> {
        let mut count = 0;
        self.moves(board, player, &mut |option| {
            count += 1;
            budget.spend(1 + self.size(&option) / 16)
        })?;
        Ok(count)
    }

    /// The independent parts, in one spelling for their symmetries. They add up to the same *tree*.
    /// A part may be given as its negative, and is then flagged.
    fn parts(
        &self,
        board: &Self::Board,
        visit: &mut impl FnMut(Self::Board, bool) -> Result<()>,
    ) -> Result<()>;

    /// If splitting is costly: the whole board, as [`parts`](Self::parts) would give it if it did not split.
    /// A search that has met that before can save itself the trouble.
    fn as_one_part(&self, _board: &Self::Board) -> Option<(Self::Board, bool)> {
        None
    }

    /// The cells, vertices or counters in play.
    fn size(&self, board: &Self::Board) -> usize;

    /// The size up to which finding a value is quicker than searching for a win.
    fn small(&self) -> usize {
        8
    }

    /// Whether canonical forms tend to have few options. This only chooses the faster method.
    fn has_simple_values(&self) -> bool {
        false
    }
}

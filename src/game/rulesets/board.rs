//! Rules on a compact type of position, which searches can use directly.

use std::hash::Hash;

use crate::budget::Budget;
use crate::error::Result;
use crate::game::Player;

/// A player wins a board even if the opponent is given so many spare moves, which may be fewer than none.
#[derive(Clone, Copy)]
pub(crate) struct Lead {
    /// When that player moves first.
    pub first: i32,
    pub second: i32,
}

/// What a player must do to be rid of all moves, as misère play asks.
#[derive(Clone, Copy)]
pub(crate) struct Burden {
    /// So many moves are enough, whatever the opponent does. A move of the player's own takes at most one
    /// from this count, and a move of the opponent's at most two.
    pub total: i32,
    /// So many are needed, whatever the opponent does.
    pub unavoidable: i32,
}

impl Burden {
    /// Whether this player surely runs out of moves before the other does.
    pub fn is_shed_before(self, other: Burden, moves_first: bool) -> bool {
        let replies = self.total + i32::from(!moves_first);
        other.unavoidable >= replies || other.total >= 3 * self.total + i32::from(!moves_first)
    }
}

/// A board of Domineering of at most 128 cells and at least two each way, on which Left's dominoes are upright.
#[derive(Clone, Copy)]
pub(crate) struct Dominoes {
    pub rows: usize,
    pub columns: usize,
    /// Row after row, with no gap.
    pub empty: u128,
}

/// The number of a player's moves, for a game that has no quicker way to tell.
pub(super) fn count_by_listing<G: BoardGame>(
    game: &G,
    board: &G::Board,
    player: Player,
    budget: &Budget,
) -> Result<usize> {
    let mut count = 0;
    game.moves(board, player, &mut |option| {
        count += 1;
        budget.spend(1 + game.size(&option) / 16)
    })?;
    Ok(count)
}

/// Every analysis reaches these through a [`Ruleset`](super::Ruleset) that reads and writes the boards.
pub(crate) trait BoardGame: Clone + PartialEq + Send + Sync + 'static {
    type Board: Clone + Eq + Hash + Send + Sync;

    fn is_impartial(&self) -> bool;

    /// Whether each player is known to have a move wherever the other has.
    fn is_dicot(&self) -> bool {
        false
    }

    fn moves(
        &self,
        board: &Self::Board,
        player: Player,
        visit: &mut impl FnMut(Self::Board) -> Result<()>,
    ) -> Result<()>;

    fn count_moves(&self, board: &Self::Board, player: Player, budget: &Budget) -> Result<usize> {
        count_by_listing(self, board, player, budget)
    }

    /// The independent parts, in one spelling for their symmetries. They add up to the same *tree*.
    /// A part may be given as its negative, and is then flagged.
    fn parts(
        &self,
        board: &Self::Board,
        visit: &mut impl FnMut(Self::Board, bool) -> Result<()>,
    ) -> Result<()>;

    /// Like [`parts`](Self::parts), but they need only add up to the same value in normal play.
    #[inline]
    fn normal_parts(
        &self,
        board: &Self::Board,
        visit: &mut impl FnMut(Self::Board, bool) -> Result<()>,
    ) -> Result<()> {
        self.parts(board, visit)
    }

    /// If splitting is costly: the whole board, as [`parts`](Self::parts) would give it if it did not split.
    /// A search that has met that before can save itself the trouble.
    fn as_one_part(&self, _board: &Self::Board) -> Option<(Self::Board, bool)> {
        None
    }

    /// The cells, vertices or counters in play.
    fn size(&self, board: &Self::Board) -> usize;

    /// A quick measure of how much play a player has, such as the number of moves. It is 0 only if there is none.
    fn rough_moves(&self, board: &Self::Board, _: Player) -> u32 {
        self.size(board) as u32
    }

    /// How far from the middle of a component the move to an option is, from 0 to about 100.
    /// Moves near the middle soon break the component up.
    fn off_centre(&self, _component: &Self::Board) -> impl Fn(&Self::Board) -> u32 {
        |_| 0
    }

    /// Whether the second player surely wins an impartial component, by answering each move with its image.
    fn is_mirrored(&self, _component: &Self::Board) -> bool {
        false
    }

    /// Left's lead and Right's, if counting moves can tell anything.
    fn leads(&self, _board: &Self::Board) -> Option<[Lead; 2]> {
        None
    }

    /// Left's burden and Right's, if counting moves can tell anything in misère play.
    fn burdens(&self, _board: &Self::Board) -> Option<[Burden; 2]> {
        None
    }

    /// The board, if the game is Domineering. It must have some cell.
    fn as_dominoes(&self, _board: &Self::Board) -> Option<Dominoes> {
        None
    }

    /// One board with the same misère outcome, or with that of its negative and then flagged, that stands for as
    /// many others as is quick to arrange. `None` for every board, if the game has no such thing.
    fn tidied(&self, _board: &Self::Board) -> Option<(Self::Board, bool)> {
        None
    }

    /// Whether one move may leave little of a large board. This only chooses the faster method.
    fn may_collapse(&self) -> bool {
        true
    }

    /// Whether a board has so many subpositions that a search should pass over most of them.
    /// This only chooses the faster method.
    fn is_worth_pruning(&self, _board: &Self::Board) -> bool {
        false
    }

    /// Whether the outcome of a large board tends to cost much less than its value. This only chooses the faster method.
    fn rewards_search(&self) -> bool {
        true
    }

    /// The size up to which finding a value is quicker than searching for a win.
    fn small(&self) -> usize {
        8
    }

    /// Whether canonical forms tend to have few options. This only chooses the faster method.
    fn has_simple_values(&self) -> bool {
        false
    }
}

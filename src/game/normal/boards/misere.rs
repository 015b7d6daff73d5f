//! Who wins a board in misère play.
//!
//! Few parts of a board can be replaced by simpler ones here, so the whole is searched. A line ends when one
//! player's burden is far below the other's. Moves that leave the least of the board in play, and the fewest
//! replies, are tried first.

use super::{Rank, Ranks};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::Player;
use crate::game::contest::{After, Contest, Flow, Question, Solver, Table, solve};
use crate::game::rulesets::BoardGame;
use crate::instructions::with_bit_counting;

struct Misere<'a, G: BoardGame> {
    game: &'a G,
    table: &'a Table<G::Board>,
}

/// A tidied board, and who is to move on it.
#[derive(Clone)]
struct Turn<B> {
    board: B,
    mover: Player,
    /// How bad the move to it looks.
    rank: i32,
}

#[inline(always)]
fn tidied<G: BoardGame>(game: &G, board: &G::Board, mover: Player) -> Option<Turn<G::Board>> {
    let (board, is_negated) = game.tidied(board)?;
    Some(Turn { board, mover: if is_negated { mover.opponent() } else { mover }, rank: 0 })
}

/// What counting tells of a move.
enum Prospect {
    Wins,
    Loses,
    Open { rank: i32 },
}

/// That of the move to `next`.
#[inline(always)]
fn prospect<G: BoardGame>(game: &G, next: &Turn<G::Board>) -> Prospect {
    // A player who cannot move has won.
    let replies = game.rough_moves(&next.board, next.mover) as i32;
    if replies == 0 {
        return Prospect::Loses;
    }
    let mut rank = game.size(&next.board) as i32;
    if let Some([left, right]) = game.burdens(&next.board) {
        let (theirs, ours) = next.mover.orient(left, right);
        if ours.is_shed_before(theirs, false) {
            return Prospect::Wins;
        }
        if theirs.is_shed_before(ours, true) {
            return Prospect::Loses;
        }
        // The weights are those that did best on Domineering.
        let own_moves = game.rough_moves(&next.board, next.mover.opponent()) as i32;
        let excess = ours.total + ours.unavoidable - theirs.total - theirs.unavoidable;
        rank += 2 * excess + 5 * replies - 2 * own_moves;
    }
    Prospect::Open { rank }
}

impl<G: BoardGame> Misere<'_, G> {
    #[inline(always)]
    fn list_moves(&self, turn: &Turn<G::Board>, moves: &mut Vec<Turn<G::Board>>) -> bool {
        let Misere { game, table } = *self;
        let first = moves.len();
        let listed = game.moves(&turn.board, turn.mover, &mut {
            #[inline(always)]
            |option| {
                if let Some(next) = tidied(game, &option, turn.mover.opponent()) {
                    table.expect(&next.board);
                    moves.push(next);
                }
                Ok(())
            }
        });
        debug_assert!(listed.is_ok());
        if moves.len() == first {
            return true;
        }
        let mut kept = first;
        for place in first..moves.len() {
            let next = &mut moves[place];
            match table.get(&next.board).answer(next.mover as u8) {
                Some(false) => return true,
                Some(true) => continue,
                None => {}
            }
            match prospect(game, next) {
                Prospect::Wins => return true,
                Prospect::Loses => continue,
                Prospect::Open { rank } => next.rank = rank,
            }
            moves.swap(kept, place);
            kept += 1;
        }
        moves.truncate(kept);
        moves[first..].sort_by_key(|next| next.rank);
        false
    }
}

impl<G: BoardGame> Contest for Misere<'_, G> {
    type Node = Turn<G::Board>;
    type Question = Question<G::Board>;
    type Move = Turn<G::Board>;

    const STEPS: usize = 48;

    fn question(&self, turn: &Self::Node) -> Question<G::Board> {
        Question { key: turn.board.clone(), number: turn.mover as u8 }
    }

    #[inline]
    fn recall(&mut self, question: &Self::Question) -> Result<Option<bool>> {
        Ok(self.table.answer(question))
    }

    #[inline]
    fn remember(&mut self, question: Self::Question, wins: bool, cost: u8) {
        self.table.add_answer(&question, wins, cost);
    }

    fn list(&mut self, turn: &Self::Node, moves: &mut Vec<Self::Move>) -> Result<bool> {
        Ok(with_bit_counting(
            #[inline(always)]
            || self.list_moves(turn, moves),
        ))
    }

    fn follow(
        _: &mut Solver<'_, Self>,
        _: &Self::Node,
        next: Self::Move,
    ) -> Flow<After<Self::Node>> {
        Ok(After::Open(next))
    }
}

/// Whether the mover wins. `None` if this game's boards cannot be tidied.
pub(super) fn wins<G: BoardGame>(
    game: &G,
    board: &G::Board,
    mover: Player,
    table: &mut Option<Table<G::Board>>,
    budget: &Budget,
) -> Result<Option<bool>> {
    let Some(turn) = tidied(game, board, mover) else { return Ok(None) };
    let table = table.get_or_insert_with(|| Table::new(board));
    solve(table, budget, |table, seat| Solver::new(Misere { game, table }, seat).wins(&turn))
        .map(Some)
}

/// The ranks of some options of a board.
pub(super) fn ranks<G: BoardGame>(
    game: &G,
    board: &G::Board,
    options: &[G::Board],
    mover: Player,
    budget: &Budget,
) -> Result<Vec<Rank>> {
    let mut ranks = Ranks::new();
    if let Some(turn) = tidied(game, board, mover) {
        game.moves(&turn.board, turn.mover, &mut |option| {
            if let Some(next) = tidied(game, &option, turn.mover.opponent()) {
                let badness = match prospect(game, &next) {
                    Prospect::Wins => i32::MIN,
                    Prospect::Loses => i32::MAX,
                    Prospect::Open { rank } => rank,
                };
                ranks.add((next.board, next.mover), badness);
            }
            budget.tick()
        })?;
    }
    let rank = |option| match tidied(game, option, mover.opponent()) {
        Some(next) => ranks.get(&(next.board, next.mover)),
        None => Rank::LAST,
    };
    Ok(options.iter().map(rank).collect())
}

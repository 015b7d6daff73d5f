//! Who wins Domineering, under whatever name its patterns come.
//!
//! The search never splits a board. It ends a line of play as soon as one player's sure moves outnumber all that
//! the other could make, which is mostly after a third of the game. A simple value may be played beside the board.

mod areas;
mod rectangle;
mod rest;

use self::areas::{Areas, View};
use self::rectangle::{Move, Node, Rectangle, merit, transposed, view};
use self::rest::{Place, Rest};
use super::Rank;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::contest::{After, Contest, Flow, Question, Solver, Table, solve};
use crate::game::normal::Difference;
use crate::game::rulesets::{Bits, BoardGame, Dominoes, Lead};
use crate::game::{Form, Games, Player};
use crate::instructions::with_bit_counting;

/// Each new rest starts an empty table. After so many, the general search does better: what it finds beside one
/// value holds beside every better one.
const MOST_RESTS: usize = 8;

/// Left's lead, and Right's.
pub(super) fn leads(board: Dominoes) -> [Lead; 2] {
    #[inline(always)]
    fn of<B: Bits>(board: Dominoes) -> [Lead; 2] {
        let left = view::<B>(transposed(board));
        let right = view::<B>(board);
        let of_left = Areas::of(left, right.most_moves());
        let of_right = Areas::of(right, left.most_moves());
        [
            Lead { first: of_left.lead_moving_first(), second: of_left.lead_moving_second() },
            Lead { first: of_right.lead_moving_first(), second: of_right.lead_moving_second() },
        ]
    }
    with_bit_counting(
        #[inline(always)]
        || if board.rows * board.columns <= 64 { of::<u64>(board) } else { of::<u128>(board) },
    )
}

/// Whether the opponent wins after a move, if the counts tell. Only the player who is ahead is tried.
/// Each player's lead on the board must cover the spare moves that the rest needs.
#[inline(always)]
fn verdict<B: Bits>([ours, theirs]: [View<B>; 2], we_need: i32, they_need: i32) -> Option<bool> {
    let our_most = ours.most_moves();
    let their_most = theirs.most_moves();
    if 2 * (our_most - their_most) >= we_need - they_need {
        (Areas::of(ours, their_most).lead_moving_second() >= we_need).then_some(false)
    } else {
        (Areas::of(theirs, our_most).lead_moving_first() >= they_need).then_some(true)
    }
}

struct Domineering<'a, B> {
    rectangle: &'a Rectangle<B>,
    rest: &'a Rest,
    table: &'a Table<B>,
}

impl<B: Bits> Contest for Domineering<'_, B> {
    type Node = Node<B>;
    type Question = Question<B>;
    type Move = Move;

    const STEPS: usize = 24;

    /// On a square with nothing beside it, what the mover sees is the whole question.
    #[inline]
    fn question(&self, node: &Node<B>) -> Question<B> {
        let is_symmetric = self.rectangle.is_square && node.rest == Place::OF_ZERO;
        Question {
            key: node.key(),
            number: if is_symmetric { 0 } else { 2 * node.rest.0 + node.mover as u8 },
        }
    }

    #[inline]
    fn recall(&mut self, question: &Self::Question) -> Result<Option<bool>> {
        Ok(self.table.answer(question))
    }

    #[inline]
    fn remember(&mut self, question: Self::Question, wins: bool, cost: u8) {
        self.table.add_answer(&question, wins, cost);
    }

    fn list(&mut self, node: &Node<B>, moves: &mut Vec<Move>) -> Result<bool> {
        Ok(with_bit_counting(
            #[inline(always)]
            || {
                if self.rectangle.wins_in_rest(node, self.rest) {
                    return true;
                }
                self.rectangle.list_moves(node, self.rest, moves);
                false
            },
        ))
    }

    #[inline]
    fn follow(solver: &mut Solver<'_, Self>, node: &Node<B>, chosen: Move) -> Flow<After<Node<B>>> {
        let Domineering { rectangle, rest, table } = solver.contest;
        let mover = node.mover.opponent();
        if let Some(option) = chosen.option_of_rest() {
            return Ok(After::Open(Node { empty: node.empty, rest: option, mover }));
        }
        // The entry is fetched while the areas are counted.
        table.expect(&rectangle.after(node, chosen.place()).key());
        let needs = rest.at(node.rest).needs;
        let verdict = with_bit_counting(
            #[inline(always)]
            || {
                let views = rectangle.views_after(node, chosen.place());
                verdict(views, needs[node.mover as usize], needs[mover as usize])
            },
        );
        if let Some(wins) = verdict {
            return Ok(After::Known(wins));
        }
        Ok(After::Open(rectangle.after(node, chosen.place())))
    }
}

struct Known<B> {
    rectangle: Rectangle<B>,
    rest: Rest,
    table: Table<B>,
}

impl<B: Bits> Known<B> {
    fn new(board: Dominoes, rest: Rest) -> Known<B> {
        Known { rectangle: Rectangle::new(board), rest, table: Table::new(&B::zero()) }
    }

    fn wins(
        &mut self,
        board: Dominoes,
        value: Form,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let Known { rectangle, rest, table } = self;
        let Some(place) = rest.place_of(value) else { return Ok(None) };
        let start = Node::new(board, place, mover);
        let wins = solve(table, budget, |table, seat| {
            Solver::new(Domineering { rectangle, rest, table }, seat).wins(&start)
        })?;
        Ok(Some(wins))
    }
}

/// The board, if it is one of Domineering that this search suits. One that is small, thin or full of holes is better split.
pub(super) fn to_search<G: BoardGame>(game: &G, board: &G::Board) -> Option<Dominoes> {
    if game.size(board) <= game.small() {
        return None;
    }
    game.as_dominoes(board).filter(|&Dominoes { rows, columns, empty }| {
        rows.min(columns) >= 3 && 3 * empty.count_ones() as usize >= 2 * rows * columns
    })
}

/// The rank of a move.
pub(super) fn rank(before: Dominoes, after: Dominoes, mover: Player) -> Rank {
    if [before.rows, before.columns] != [after.rows, after.columns] {
        return Rank::LAST;
    }
    let [ours, theirs] = match mover {
        Player::Left => [transposed(after), after],
        Player::Right => [after, transposed(after)],
    };
    let was_empty = if mover == Player::Left { transposed(before).empty } else { before.empty };
    let place = (was_empty ^ ours.empty).trailing_zeros() as usize;
    let merit = merit(place / ours.columns, ours.rows, place % ours.columns, ours.columns);
    Rank { badness: Move::new([view::<u128>(ours), view(theirs)], merit, place).0, place }
}

/// What has been learnt about the boards of the last size that was searched.
#[derive(Default)]
pub(super) struct Search {
    size: [usize; 2],
    /// How many rests they have been searched beside.
    rests: usize,
    narrow: Option<Known<u64>>,
    wide: Option<Known<u128>>,
}

impl Search {
    /// Whether `mover` wins the board plus `rest`. `None` if the rest does not suit this search.
    pub fn wins(
        &mut self,
        board: Dominoes,
        rest: Difference,
        mover: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let value = match rest {
            Difference { plus, minus: Form::ZERO } => plus,
            Difference { plus: Form::ZERO, minus } => games.normal_negative(minus, budget)?,
            _ => return Ok(None),
        };
        let size = [board.rows, board.columns];
        if self.size != size {
            *self = Search { size, ..Search::default() };
        }
        if let Some(wins) = self.wins_beside_last_rest(board, value, mover, budget)? {
            return Ok(Some(wins));
        }
        if self.rests == MOST_RESTS {
            return Ok(None);
        }
        let Some(rest) = Rest::of(value, games, budget)? else { return Ok(None) };
        self.rests += 1;
        if board.rows * board.columns <= 64 {
            self.narrow = Some(Known::new(board, rest));
        } else {
            self.wide = Some(Known::new(board, rest));
        }
        self.wins_beside_last_rest(board, value, mover, budget)
    }

    /// `None` unless the value is a subposition of that rest.
    fn wins_beside_last_rest(
        &mut self,
        board: Dominoes,
        value: Form,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        match (&mut self.narrow, &mut self.wide) {
            (Some(known), _) => known.wins(board, value, mover, budget),
            (_, Some(known)) => known.wins(board, value, mover, budget),
            (None, None) => Ok(None),
        }
    }
}

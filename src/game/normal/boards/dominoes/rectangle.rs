//! The boards of one size: what each player sees, the moves, and the order in which they are tried.

use super::areas::{Areas, View};
use super::rest::{Place, Rest};
use crate::game::Player;
use crate::game::rulesets::{Bits, Dominoes};

/// A board, and its mirror images: as it is, upside down, from right to left, and both.
type Images<B> = [B; 4];

/// What each player sees. Left, whose dominoes are upright, sees the board transposed.
type Sides<T> = [T; 2];

pub(super) fn transposed(board: Dominoes) -> Dominoes {
    let mut empty = 0;
    for row in 0..board.rows {
        let cells = board.empty >> (row * board.columns) & !(!0 << board.columns);
        for column in cells.places() {
            empty |= 1 << (column * board.rows + row);
        }
    }
    Dominoes { rows: board.columns, columns: board.rows, empty }
}

#[inline(always)]
pub(super) fn view<B: Bits>(board: Dominoes) -> View<B> {
    let row = !(!B::zero() << (board.columns - 1));
    let inner = (0..board.rows).fold(B::zero(), |inner, _| inner << board.columns | row);
    View { empty: B::from(board.empty).unwrap_or(B::zero()), width: board.columns, inner }
}

/// A domino of one player.
#[derive(Clone)]
struct Placement<B> {
    cells: Sides<Images<B>>,
    /// How good its place on the board tends to be.
    merit: i32,
}

/// The boards of one size.
pub(super) struct Rectangle<B> {
    views: Sides<View<B>>,
    /// By the left cell, as its player sees it.
    placements: Sides<Vec<Placement<B>>>,
    pub is_square: bool,
}

pub(super) struct Node<B> {
    pub empty: Sides<Images<B>>,
    pub rest: Place,
    pub mover: Player,
}

impl<B: Bits> Node<B> {
    pub fn new(board: Dominoes, rest: Place, mover: Player) -> Node<B> {
        let mut empty = [[B::zero(); 4]; 2];
        for place in board.empty.places() {
            empty = toggled(&empty, &cell(place / board.columns, place % board.columns, board));
        }
        Node { empty, rest, mover }
    }

    /// The least image of what the mover sees.
    #[inline(always)]
    pub fn key(&self) -> B {
        let [a, b, c, d] = self.empty[self.mover as usize];
        a.min(b).min(c.min(d))
    }
}

/// The places of a move from this one on are those of the rest. The lower ones are cells.
const IN_REST: usize = 128;

/// The left cell of a domino or the place of an option of the rest, after how bad it looks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move(pub i32);

impl Move {
    /// Given what the mover and the opponent see afterwards.
    #[inline(always)]
    pub fn new<B: Bits>([ours, theirs]: [View<B>; 2], merit: i32, place: usize) -> Move {
        let score =
            20 * ours.most_moves() - 56 * theirs.most_moves() + 8 * ours.safe_moves() + merit;
        Move(-score << 8 | place as i32)
    }

    /// It is tried first in a hot game, and otherwise last.
    fn in_rest(option: Place, is_hot: bool) -> Move {
        let badness = if is_hot { i16::MIN } else { i16::MAX };
        Move(i32::from(badness) << 8 | (IN_REST + usize::from(option.0)) as i32)
    }

    /// The option that it leaves, if it is a move in the rest.
    #[inline(always)]
    pub fn option_of_rest(self) -> Option<Place> {
        self.place().checked_sub(IN_REST).map(|place| Place(place as u8))
    }

    pub fn place(self) -> usize {
        (self.0 & 0xFF) as usize
    }
}

fn toggled<B: Bits>(board: &Sides<Images<B>>, cells: &Sides<Images<B>>) -> Sides<Images<B>> {
    std::array::from_fn(|side| std::array::from_fn(|image| board[side][image] ^ cells[side][image]))
}

fn cell<B: Bits>(
    row: usize,
    column: usize,
    Dominoes { rows, columns, .. }: Dominoes,
) -> Sides<Images<B>> {
    let images = [
        [row, column],
        [rows - 1 - row, column],
        [row, columns - 1 - column],
        [rows - 1 - row, columns - 1 - column],
    ];
    [
        images.map(|[row, column]| B::one() << (column * rows + row)),
        images.map(|[row, column]| B::one() << (row * columns + column)),
    ]
}

/// A domino is best in the second row from an edge, where it keeps a move safe, and at an even distance from a corner.
pub(super) fn merit(row: usize, rows: usize, column: usize, columns: usize) -> i32 {
    let of_row = match row.min(rows - 1 - row) {
        0 => 0,
        1 => 30,
        depth if depth % 2 == 1 => 18,
        _ => 6,
    };
    let of_column = match column.min(columns - 2 - column) {
        0 => 15,
        depth if depth % 2 == 0 => 10,
        _ => 0,
    };
    of_row + of_column
}

impl<B: Bits> Rectangle<B> {
    pub fn new(board: Dominoes) -> Rectangle<B> {
        let Dominoes { rows, columns, .. } = board;
        let unused = Placement { cells: [[B::zero(); 4]; 2], merit: 0 };
        let mut placements = [vec![unused.clone(); rows * columns], vec![unused; rows * columns]];
        for row in 0..rows {
            for column in 0..columns {
                let first = cell(row, column, board);
                if row + 1 < rows {
                    let cells = toggled(&first, &cell(row + 1, column, board));
                    placements[0][column * rows + row] =
                        Placement { cells, merit: merit(column, columns, row, rows) };
                }
                if column + 1 < columns {
                    let cells = toggled(&first, &cell(row, column + 1, board));
                    placements[1][row * columns + column] =
                        Placement { cells, merit: merit(row, rows, column, columns) };
                }
            }
        }
        Rectangle {
            views: [view(transposed(board)), view(board)],
            placements,
            is_square: rows == columns,
        }
    }

    /// What the mover and the opponent see after a move.
    #[inline(always)]
    pub fn views_after(&self, node: &Node<B>, place: usize) -> [View<B>; 2] {
        let ours = node.mover as usize;
        let cells = &self.placements[ours][place].cells;
        let seen =
            |side: usize| View { empty: node.empty[side][0] ^ cells[side][0], ..self.views[side] };
        [seen(ours), seen(1 - ours)]
    }

    #[inline(always)]
    pub fn after(&self, node: &Node<B>, place: usize) -> Node<B> {
        let cells = &self.placements[node.mover as usize][place].cells;
        Node { empty: toggled(&node.empty, cells), rest: node.rest, mover: node.mover.opponent() }
    }

    /// Whether the mover has a move in the rest, after which the counts show a win.
    #[inline(always)]
    pub fn wins_in_rest(&self, node: &Node<B>, rest: &Rest) -> bool {
        let side = node.mover as usize;
        let options = rest.at(node.rest).options[side].iter();
        let Some(need) = options.map(|&option| rest.at(option).needs[side]).min() else {
            return false;
        };
        let seen = |side: usize| View { empty: node.empty[side][0], ..self.views[side] };
        Areas::of(seen(side), seen(1 - side).most_moves()).lead_moving_second() >= need
    }

    #[inline(always)]
    pub fn list_moves(&self, node: &Node<B>, rest: &Rest, moves: &mut Vec<Move>) {
        let side = node.mover as usize;
        let view = View { empty: node.empty[side][0], ..self.views[side] };
        let first = moves.len();
        for place in view.places(view.empty).places() {
            let merit = self.placements[side][place].merit;
            moves.push(Move::new(self.views_after(node, place), merit, place));
        }
        let rest = rest.at(node.rest);
        for &option in &rest.options[side] {
            moves.push(Move::in_rest(option, rest.is_hot));
        }
        moves[first..].sort_unstable();
    }
}

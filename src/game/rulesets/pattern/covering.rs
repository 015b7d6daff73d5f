//! Games in which a move only covers empty cells, as in Domineering, Cram and their kin with other pieces.
//!
//! No move ever makes another possible. So a piece that fits where the opponent cannot reach is a sure move,
//! a cell that no piece fits is gone for good, and a symmetric board stays symmetric if each move is mirrored.

use super::rule::Spot;
use super::symbols::{Symbol, Symbols};
use crate::game::Player;
use crate::game::data::Cell;
use crate::game::rulesets::bits::{Bits, Frame};
use crate::game::rulesets::{Burden, Dominoes, Lead};

/// The distance, in bits, from the first cell of a piece to each other one.
type Piece = Vec<usize>;

pub(super) struct Covering {
    frame: Frame,
    /// Left's and Right's.
    pieces: [Vec<Piece>; 2],
    /// The player whose dominoes are upright, if the game is Domineering.
    upright: Option<Player>,
    /// Whether every piece has two cells.
    has_only_pairs: bool,
}

#[inline]
fn places<B: Bits>(piece: &Piece, empty: B) -> B {
    piece.iter().fold(empty, |places, &distance| places & empty >> distance)
}

#[inline]
fn cells<B: Bits>(piece: &Piece, places: B) -> B {
    piece.iter().fold(places, |cells, &distance| cells | places << distance)
}

/// The fewest dominoes, with this step between their cells, that leave no room for another.
///
/// A run of k cells takes ⌊(k + 1)/3⌋. That never rises when a cell goes, and falls by at most one
/// when a cell goes, or when a domino is laid along the run.
#[inline(always)]
fn fewest_to_fill<B: Bits>(step: usize, empty: B) -> i32 {
    let starts = empty & !(empty << step);
    let mut counted = starts << step & empty;
    let mut count = 0;
    while !counted.is_zero() {
        count += counted.count_ones() as i32;
        for _ in 0..3 {
            counted = counted << step & empty;
        }
    }
    count
}

impl Covering {
    /// `None` unless each spot of each rule finds the one live symbol, and leaves another.
    pub fn new(sides: &[Vec<Vec<Spot>>; 2], live: Symbols, frame: Frame) -> Option<Covering> {
        let covers = |spot: &Spot| {
            spot.fits == live && spot.writes.is_some_and(|new: Symbol| !live.contains(new))
        };
        if live.iter().count() != 1 || !sides.iter().flatten().flatten().all(covers) {
            return None;
        }
        // The spots of such a rule are in reading order.
        let distance =
            |spot: &Spot| (spot.cell.row * frame.stride as isize + spot.cell.column).unsigned_abs();
        let piece = |spots: &Vec<Spot>| spots[1..].iter().map(distance).collect();
        let is_domino = |player: Player, step: Cell| matches!(&sides[player as usize][..], [spots] if spots.len() == 2 && spots[1].cell == step);
        let is_upright = |player: &Player| {
            is_domino(*player, Cell::new(1, 0)) && is_domino(player.opponent(), Cell::new(0, 1))
        };
        Some(Covering {
            frame,
            pieces: sides.each_ref().map(|side| side.iter().map(piece).collect()),
            upright: Player::BOTH.into_iter().find(is_upright),
            has_only_pairs: sides.iter().flatten().all(|spots| spots.len() == 2),
        })
    }

    pub fn as_dominoes<B: Bits>(&self, empty: B) -> Option<Dominoes> {
        let upright = self.upright?;
        let size = self.frame.bounds(empty);
        if size.width * size.height > 128 || size.width.min(size.height) < 2 {
            return None;
        }
        let mut board = Dominoes { rows: size.height, columns: size.width, empty: 0 };
        for row in 0..size.height {
            let cells = (empty >> (size.corner + row * self.frame.stride)
                & !(!B::zero() << size.width))
                .to_u128()?;
            if upright == Player::Left {
                board.empty |= cells << (row * size.width);
            } else {
                cells.places().for_each(|column| board.empty |= 1 << (column * size.height + row));
            }
        }
        if upright == Player::Right {
            std::mem::swap(&mut board.rows, &mut board.columns);
        }
        Some(board)
    }

    /// How many of a player's pieces go into these cells when each is put in the first place that is free.
    fn pack<B: Bits>(&self, player: Player, free: &mut B) -> i32 {
        let mut count = 0;
        for piece in &self.pieces[player as usize] {
            while let Some(place) = places(piece, *free).members().next() {
                *free = *free & !cells(piece, place);
                count += 1;
            }
        }
        count
    }

    /// Pieces that do not overlap are the player's moves. Those that the opponent cannot touch are sure, and
    /// a piece of c cells spoils at most c of the others. The opponent has no more moves than fill the cells in reach.
    pub fn lead<B: Bits>(&self, player: Player, empty: B) -> Lead {
        let theirs = &self.pieces[player.opponent() as usize];
        let in_reach =
            theirs.iter().fold(B::zero(), |all, piece| all | cells(piece, places(piece, empty)));
        let sizes = || theirs.iter().map(|piece| piece.len() as i32 + 1);
        let opposing = in_reach.count_ones() as i32 / sizes().min().unwrap_or(1);
        let mut free = empty & !in_reach;
        let safe = self.pack(player, &mut free);
        let vulnerable = self.pack(player, &mut (free | in_reach));
        let round = 1 + sizes().max().unwrap_or(0);
        Lead {
            second: safe + vulnerable / round - opposing,
            first: safe + (vulnerable + round - 1) / round - 1 - opposing,
        }
    }

    /// `None` unless each player has just one piece, of two cells.
    #[inline(always)]
    pub fn burdens<B: Bits>(&self, empty: B) -> Option<[Burden; 2]> {
        let ([left], [right]) = (&self.pieces[0][..], &self.pieces[1][..]) else { return None };
        let (&[left], &[right]) = (&left[..], &right[..]) else { return None };
        let burden = |ours: usize, theirs: usize| {
            let in_reach = empty << theirs | empty >> theirs;
            Burden {
                total: fewest_to_fill(ours, empty),
                unavoidable: fewest_to_fill(ours, empty & !in_reach),
            }
        };
        Some([burden(left, right), burden(right, left)])
    }

    /// For impartial rules: the same tree on fewer cells. Call a cell a leaf if it can be covered only together
    /// with one other, its stem. A stem needs just one of its leaves. A cell that can be covered only together with
    /// stems is not needed either, since each stem has the same move with its leaf. Nor is one that nothing covers.
    #[inline(always)]
    pub fn trimmed<B: Bits>(steps: [usize; 2], mut empty: B) -> B {
        let mut once = B::zero();
        let mut twice = B::zero();
        for step in steps {
            for paired in [empty & empty >> step, empty & empty << step] {
                twice = twice | once & paired;
                once = once | paired;
            }
        }
        empty = once;
        let leaves = once & !twice;
        let mut has_leaf = B::zero();
        for step in steps {
            let stems = leaves << step & twice;
            empty = empty & !((stems & has_leaf) >> step);
            has_leaf = has_leaf | stems;
            let stems = leaves >> step & twice;
            empty = empty & !((stems & has_leaf) << step);
            has_leaf = has_leaf | stems;
        }
        let others = empty & !has_leaf;
        let mut is_needed = leaves;
        for step in steps {
            is_needed = is_needed | others << step | others >> step;
        }
        empty & (is_needed | has_leaf)
    }

    /// The cells that pieces with these steps join to the first of some cells.
    #[inline(always)]
    pub fn first_region<B: Bits>([a, b]: [usize; 2], empty: B) -> B {
        let mut region = empty & !(empty - B::one());
        loop {
            let mut grown = region;
            if a == 1 || b == 1 {
                // A carry runs to the end of each stretch of a row. The highest bit is no cell.
                grown = grown | ((empty + grown) ^ empty) & empty;
            }
            grown = grown | (grown << a | grown >> a) & empty;
            grown = grown | (grown << b | grown >> b) & empty;
            if grown == region || grown == empty {
                return grown;
            }
            region = grown;
        }
    }

    /// The two steps of the pieces, if there are just two pieces, of two cells each.
    pub fn steps(&self) -> Option<[usize; 2]> {
        let [first, second] = &self.pieces[0][..] else { return None };
        self.has_only_pairs.then(|| [first[0], second[0]])
    }

    /// For impartial rules, and a board in the corner. The half turn must keep the rules.
    #[inline]
    pub fn is_mirrored<B: Bits>(&self, empty: B) -> bool {
        let last = (B::zero().leading_zeros() - 1 - empty.leading_zeros() + empty.trailing_zeros())
            as usize;
        if last >= B::zero().leading_zeros() as usize {
            return false;
        }
        let turned =
            |cells: B| cells.reverse_bits() >> (B::zero().leading_zeros() as usize - 1 - last);
        let overlaps = |piece: &Piece| {
            places(piece, empty)
                .members()
                .map(|place| cells(piece, place))
                .any(|cells| cells.meets(turned(cells)))
        };
        turned(empty) == empty && !self.pieces[0].iter().any(overlaps)
    }

    /// Whether the half turn of each of Left's pieces is one too.
    pub fn may_be_turned(&self) -> bool {
        let turned = |piece: &Piece| {
            let last = piece.last().copied().unwrap_or(0);
            [0].iter().chain(piece).rev().skip(1).map(|distance| last - distance).collect::<Piece>()
        };
        self.pieces[0].iter().all(|piece| self.pieces[0].contains(&turned(piece)))
    }
}

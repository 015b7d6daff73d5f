//! Toads and Frogs, as searches play it. A toad moves to higher bits, and a frog to lower ones.

use std::marker::PhantomData;

use super::cells::Cells;
use crate::error::Result;
use crate::game::Player;
use crate::game::rulesets::BoardGame;
use crate::game::rulesets::bits::Bits;

#[derive(Clone, PartialEq)]
pub(super) struct ToadsAndFrogs<B>(PhantomData<B>);

/// Some rows, end to end. A space is in both sets, and a wall in neither. The highest bit is a wall.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Strip<B> {
    toads_and_spaces: B,
    frogs_and_spaces: B,
}

/// The toads and frogs that can never move, as each waits on others of them or on a wall.
///
/// They are the blocks with no space, that start with TT or at a wall, and end with FF or at a wall.
#[inline(always)]
fn frozen<B: Bits>(cells: Cells<B>) -> B {
    let [toads, frogs] = cells.pieces;
    let pieces = toads | frogs;
    let after_wall = pieces & !(cells.open << 1);
    let before_wall = pieces & !(cells.open >> 1);
    let starts = after_wall | toads & (toads >> 1 | before_wall);
    let ends = before_wall | frogs & (frogs << 1 | after_wall);
    // A carry runs from each start to the next space or wall.
    let from_starts = starts | pieces & !(pieces + starts);
    let mut frozen = B::zero();
    let mut front = ends & from_starts;
    while !front.is_zero() {
        frozen = frozen | front;
        front = front >> 1 & from_starts & !frozen;
    }
    frozen
}

/// The cells that are no walls, and hold no frozen piece.
#[inline(always)]
pub(super) fn in_play<B: Bits>(cells: Cells<B>) -> B {
    cells.open & !frozen(cells)
}

impl<B: Bits> Strip<B> {
    #[inline(always)]
    fn open(self) -> B {
        self.toads_and_spaces | self.frogs_and_spaces
    }

    #[inline(always)]
    fn spaces(self) -> B {
        self.toads_and_spaces & self.frogs_and_spaces
    }

    #[inline(always)]
    fn toads(self) -> B {
        self.toads_and_spaces & !self.frogs_and_spaces
    }

    #[inline(always)]
    fn frogs(self) -> B {
        self.frogs_and_spaces & !self.toads_and_spaces
    }

    #[inline(always)]
    fn map(self, change: impl Fn(B) -> B) -> Strip<B> {
        Strip {
            toads_and_spaces: change(self.toads_and_spaces),
            frogs_and_spaces: change(self.frogs_and_spaces),
        }
    }

    /// A toad before so many spaces, which is worth that integer.
    #[inline(always)]
    fn lone_toad(spaces: u32) -> Strip<B> {
        let open = (B::one() << (spaces as usize + 1)) - B::one();
        Strip { toads_and_spaces: open, frogs_and_spaces: open ^ B::one() }
    }

    /// A piece and a space change places, which only the opponent's set can tell.
    #[inline(always)]
    fn after(mut self, player: Player, from: B, to: B) -> Strip<B> {
        match player {
            Player::Left => self.frogs_and_spaces = self.frogs_and_spaces ^ from ^ to,
            Player::Right => self.toads_and_spaces = self.toads_and_spaces ^ from ^ to,
        }
        self
    }

    /// Visits each stretch between walls and frozen pieces in which there may be a move.
    #[inline(always)]
    fn for_each_stretch(self, mut visit: impl FnMut(Strip<B>) -> Result<()>) -> Result<()> {
        let cells = Cells { open: self.open(), pieces: [self.toads(), self.frogs()] };
        let mut rest = in_play(cells);
        while !rest.is_zero() {
            let stretch = rest.lowest_stretch();
            rest = rest ^ stretch;
            // A piece that is not frozen has a space in its stretch.
            if stretch.meets(!self.spaces()) {
                visit(self.map(|layer| layer & stretch))?;
            }
        }
        Ok(())
    }

    /// Takes from a stretch a toad with nothing ahead of it, or else such a frog, unless that is the only piece.
    /// Gives the number of spaces before that piece, and whether it was a frog.
    ///
    /// In normal play XT□ⁿ = X□ⁿ + n for any X, and likewise for a frog. This is the Terminal Toads Theorem of Erickson,
    /// *New Toads and Frogs results*.
    #[inline(always)]
    fn take_finished(&mut self) -> Option<(u32, bool)> {
        let open = self.open();
        let pieces = self.toads() | self.frogs();
        let first = pieces.lowest();
        if first == pieces {
            return None;
        }
        let highest = |set: B| !(B::max_value() >> 1) >> set.leading_zeros() as usize;
        // Of two disjoint sets, the greater has the highest member.
        if self.toads() > self.frogs() {
            let last = highest(pieces);
            *self = self.map(|layer| (layer | last) & !highest(open));
            Some((last.leading_zeros() - open.leading_zeros(), false))
        } else if self.frogs().meets(first) {
            *self = self.map(|layer| (layer | first) & (open - B::one()));
            Some((first.trailing_zeros() - open.trailing_zeros(), true))
        } else {
            None
        }
    }

    /// A stretch at the lowest bits, or its negative if that is less, and whether it is the negative.
    #[inline(always)]
    fn least_image(self) -> (Strip<B>, bool) {
        let open = self.open();
        let plain = self.map(|layer| layer >> open.trailing_zeros() as usize);
        let turned = self.map(|layer| layer.reverse_bits() >> open.leading_zeros() as usize);
        let negative = Strip {
            toads_and_spaces: turned.frogs_and_spaces,
            frogs_and_spaces: turned.toads_and_spaces,
        };
        let is_negated = [negative.toads(), negative.frogs()] < [plain.toads(), plain.frogs()];
        (std::hint::select_unpredictable(is_negated, negative, plain), is_negated)
    }
}

impl<B: Bits> ToadsAndFrogs<B> {
    pub fn with_board(cells: Cells<B>) -> (ToadsAndFrogs<B>, Strip<B>) {
        let [toads, frogs] = cells.pieces;
        let strip =
            Strip { toads_and_spaces: cells.open & !frogs, frogs_and_spaces: cells.open & !toads };
        (ToadsAndFrogs(PhantomData), strip)
    }
}

impl<B: Bits> BoardGame for ToadsAndFrogs<B> {
    type Board = Strip<B>;

    fn rewards_search(&self) -> bool {
        false
    }

    fn is_impartial(&self) -> bool {
        false
    }

    #[inline]
    fn moves(
        &self,
        &strip: &Strip<B>,
        player: Player,
        visit: &mut impl FnMut(Strip<B>) -> Result<()>,
    ) -> Result<()> {
        let (ours, theirs) = player.orient(strip.toads(), strip.frogs());
        let forward = player.orient(1, -1).0;
        let slides = ours.step(forward) & strip.spaces();
        let jumps = (ours.step(forward) & theirs).step(forward) & strip.spaces();
        // A search for who wins is quicker with the slides first.
        for to in slides.members() {
            visit(strip.after(player, to.step(-forward), to))?;
        }
        for to in jumps.members() {
            visit(strip.after(player, to.step(-2 * forward), to))?;
        }
        Ok(())
    }

    fn parts(
        &self,
        strip: &Strip<B>,
        visit: &mut impl FnMut(Strip<B>, bool) -> Result<()>,
    ) -> Result<()> {
        strip.for_each_stretch(|stretch| {
            let (part, is_negated) = stretch.least_image();
            visit(part, is_negated)
        })
    }

    #[inline]
    fn normal_parts(
        &self,
        strip: &Strip<B>,
        visit: &mut impl FnMut(Strip<B>, bool) -> Result<()>,
    ) -> Result<()> {
        strip.for_each_stretch(|mut stretch| {
            while let Some((spaces, is_frog)) = stretch.take_finished() {
                visit(Strip::lone_toad(spaces), is_frog)?;
            }
            let (part, is_negated) = stretch.least_image();
            visit(part, is_negated)
        })
    }

    fn size(&self, strip: &Strip<B>) -> usize {
        strip.open().count_ones() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The largest set of pieces that have no move while all of them stay where they are.
    fn frozen_by_definition(cells: Cells<u32>) -> u32 {
        let [toads, frogs] = cells.pieces;
        let mut frozen = toads | frogs;
        loop {
            let free = cells.open & !frozen;
            let loose_toads = toads & (free >> 1 | frogs >> 1 & free >> 2);
            let loose_frogs = frogs & (free << 1 | toads << 1 & free << 2);
            if !frozen.meets(loose_toads | loose_frogs) {
                return frozen;
            }
            frozen &= !(loose_toads | loose_frogs);
        }
    }

    #[test]
    fn the_frozen_pieces_of_every_short_strip_are_found() {
        for toads_and_spaces in 0..1 << 10 {
            for frogs_and_spaces in 0..1 << 10 {
                let strip = Strip::<u32> { toads_and_spaces, frogs_and_spaces };
                let cells = Cells { open: strip.open(), pieces: [strip.toads(), strip.frogs()] };
                assert_eq!(frozen(cells), frozen_by_definition(cells));
            }
        }
    }
}

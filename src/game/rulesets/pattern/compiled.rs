//! Patterns compiled for one size of board, on the narrowest bit sets that hold it.

use std::sync::Arc;

use super::Patterns;
use super::images::Images;
use super::rule::Spot;
use super::split::{Sets, Splitter};
use super::stencil::{Layers, Stencil, cell_at, margin, within};
use super::symbols::{MAX_SYMBOLS, Symbol, Symbols};
use crate::dice::Dice;
use crate::error::Result;
use crate::game::Player;
use crate::game::data::{Cell, Grid};
use crate::game::normal::Solvable;
use crate::game::rulesets::BoardGame;
use crate::game::rulesets::bits::{Bits, Frame, MAX_BITS, Widest};

/// The random boards on which the ways of splitting are compared.
const TRIALS: usize = 24;

/// A program, whatever its type.
pub(super) trait Compiled: Send + Sync {
    fn solvable(self: Arc<Self>, board: &Grid<Symbol>) -> Box<dyn Solvable>;

    /// The cells of each region. The patterns must be ones that split.
    fn regions(&self, board: &Grid<Symbol>) -> Vec<Vec<Cell>>;
}

/// `None` if the board is too large, or has no cells.
pub(super) fn compile(patterns: &Patterns, size: [usize; 2]) -> Option<Arc<dyn Compiled>> {
    let [height, width] = size;
    let sides = patterns
        .rules
        .each_ref()
        .map(|rules| rules.iter().filter_map(|rule| within(rule, size)).collect::<Vec<_>>());
    let margin = sides.iter().flatten().map(|spots| margin(spots)).max().unwrap_or(0);
    let frame = Frame { width, height, stride: width + if height > 1 { margin } else { 0 } };
    let plan = Plan { patterns, sides, frame };
    Some(match (frame.bits(), patterns.live.iter().count()) {
        _ if width == 0 => return None,
        (..=64, ..=1) => plan.program::<u64, 1>(),
        (..=32, ..=2) => plan.program::<u32, 2>(),
        (..=32, ..=3) => plan.program::<u32, 3>(),
        (..=64, ..=3) => plan.program::<u64, 3>(),
        (..=128, ..=3) => plan.program::<u128, 3>(),
        (..=128, ..=6) => plan.program::<u128, 6>(),
        (..=MAX_BITS, ..=3) => plan.program::<Widest, 3>(),
        (..=MAX_BITS, _) => plan.program::<Widest, MAX_SYMBOLS>(),
        _ => return None,
    })
}

struct Plan<'a> {
    patterns: &'a Patterns,
    /// The spots of each of Left's rules that can fit, and of Right's.
    sides: [Vec<Vec<Spot>>; 2],
    frame: Frame,
}

impl Plan<'_> {
    fn program<B: Bits, const N: usize>(&self) -> Arc<dyn Compiled> {
        let Plan { patterns, ref sides, frame } = *self;
        let stencil = |spots: &Vec<Spot>| Stencil::<B, N>::new(spots, patterns.live, frame);
        let is_impartial = patterns.is_impartial();
        let distinct = &sides[..if is_impartial { 1 } else { 2 }];
        let splitter = Splitter::new(distinct.iter().flatten().map(stencil).collect());
        let mut program = Program {
            frame,
            live: patterns.live,
            is_impartial,
            stencils: sides.each_ref().map(|side| side.iter().map(stencil).collect()),
            splitter,
            splitting: Splitting::Never,
            images: Images::new(patterns, frame),
        };
        if patterns.splits {
            program.splitting = program.quicker_splitting();
        }
        Arc::new(program)
    }
}

#[derive(Clone, Copy)]
enum Splitting {
    Never,
    ByContact,
    Roughly,
    ByProspects,
}

struct Program<B, const N: usize> {
    frame: Frame,
    live: Symbols,
    is_impartial: bool,
    /// Left's and Right's.
    stencils: [Vec<Stencil<B, N>>; 2],
    splitter: Splitter<B, N>,
    splitting: Splitting,
    images: Images<N>,
}

impl<B: Bits, const N: usize> Program<B, N> {
    fn pack(&self, board: &Grid<Symbol>) -> Layers<B, N> {
        let mut layers = Layers::walls();
        for (layer, live) in layers.0.iter_mut().zip(self.live.iter()) {
            for (cell, _) in board.iter().filter(|&(_, &symbol)| symbol == live) {
                let place = cell.row as usize * self.frame.stride + cell.column as usize;
                *layer = *layer | B::one() << place;
            }
        }
        layers
    }

    /// Every way is sound. This is the quickest that loses nothing, or little, on random boards.
    fn quicker_splitting(&self) -> Splitting {
        let mut dice = Dice::new(0);
        let live = self.live.iter().count();
        let mut is_contact_enough = true;
        let mut rough_losses = 0;
        for _ in 0..TRIALS {
            let mut board = Layers::<B, N>::walls();
            for row in 0..self.frame.height {
                for place in (0..self.frame.width).map(|column| row * self.frame.stride + column) {
                    // One cell in four or so is a wall.
                    let symbol = dice.below(4 * live as u64 + 1) as usize / 3;
                    if let Some(layer) = board.0[..live].get_mut(symbol) {
                        *layer = *layer | B::one() << place;
                    }
                }
            }
            let by_contact: Sets<B> = self.splitter.regions_by_contact(&board).collect();
            let finest = self.splitter.regions(&board);
            is_contact_enough &= by_contact == finest;
            rough_losses += usize::from(self.splitter.rough_regions(&board) != finest);
        }
        if is_contact_enough {
            Splitting::ByContact
        } else if rough_losses <= TRIALS / 4 {
            Splitting::Roughly
        } else {
            Splitting::ByProspects
        }
    }
}

impl<B: Bits, const N: usize> Compiled for Program<B, N> {
    fn solvable(self: Arc<Self>, board: &Grid<Symbol>) -> Box<dyn Solvable> {
        let layers = self.pack(board);
        Box::new((PatternGame(self), layers))
    }

    fn regions(&self, board: &Grid<Symbol>) -> Vec<Vec<Cell>> {
        let cells = |region: &B| region.places().map(|place| cell_at(place, self.frame)).collect();
        self.splitter.regions(&self.pack(board)).iter().map(cells).collect()
    }
}

#[derive(Clone)]
struct PatternGame<B, const N: usize>(Arc<Program<B, N>>);

impl<B, const N: usize> PartialEq for PatternGame<B, N> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<B: Bits, const N: usize> BoardGame for PatternGame<B, N> {
    type Board = Layers<B, N>;

    fn is_impartial(&self) -> bool {
        self.0.is_impartial
    }

    #[inline]
    fn moves(
        &self,
        board: &Layers<B, N>,
        player: Player,
        visit: &mut impl FnMut(Layers<B, N>) -> Result<()>,
    ) -> Result<()> {
        let on_board = board.cells();
        for stencil in &self.0.stencils[player as usize] {
            for at in stencil.fits(board, on_board).members() {
                visit(stencil.apply(*board, at, on_board))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn count_moves(
        &self,
        board: &Layers<B, N>,
        player: Player,
        _: &crate::Budget,
    ) -> Result<usize> {
        let on_board = board.cells();
        let stencils = self.0.stencils[player as usize].iter();
        Ok(stencils.map(|stencil| stencil.fits(board, on_board).count_ones() as usize).sum())
    }

    #[inline]
    fn parts(
        &self,
        board: &Layers<B, N>,
        visit: &mut impl FnMut(Layers<B, N>, bool) -> Result<()>,
    ) -> Result<()> {
        let program = &*self.0;
        let regions = match program.splitting {
            Splitting::Never => Sets::from_elem(board.cells(), 1),
            Splitting::ByContact => program.splitter.regions_by_contact(board).collect(),
            Splitting::Roughly => program.splitter.rough_regions(board),
            Splitting::ByProspects => program.splitter.regions(board),
        };
        for &region in regions.iter() {
            let least = program.images.least(board.map(|layer| layer & region));
            visit(least.board, least.is_negated)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn as_one_part(&self, board: &Layers<B, N>) -> Option<(Layers<B, N>, bool)> {
        if !matches!(self.0.splitting, Splitting::Roughly | Splitting::ByProspects)
            || board.cells().is_zero()
        {
            return None;
        }
        let least = self.0.images.least(*board);
        Some((least.board, least.is_negated))
    }

    fn size(&self, board: &Layers<B, N>) -> usize {
        board.cells().count_ones() as usize
    }

    fn small(&self) -> usize {
        if N == 1 { 12 } else { 8 }
    }

    /// So it is with Domineering and the other games in which the players only cover cells.
    fn has_simple_values(&self) -> bool {
        let program = &*self.0;
        program.live.iter().count() == 1
            && !program.is_impartial
            && program.frame.width.min(program.frame.height) > 1
    }
}

//! Patterns compiled for one size of board, on the narrowest bit sets that hold it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Patterns;
use super::covering::Covering;
use super::images::Images;
use super::placement::{self, is_placement};
use super::rule::Spot;
use super::split::{Sets, Splitter};
use super::stencil::{Layers, Stencil, cell_at, margin, within};
use super::symbols::{MAX_SYMBOLS, Symbol, Symbols};
use crate::dice::Dice;
use crate::error::Result;
use crate::game::Player;
use crate::game::data::{Cell, Grid};
use crate::game::normal::Solvable;
use crate::game::rulesets::bits::{Bits, Bounds, Frame, MAX_BITS, Wide, Widest};
use crate::game::rulesets::{BoardGame, Burden, Dominoes, Lead};

/// The random boards on which the ways of splitting are compared.
const TRIALS: usize = 24;

/// The longest row that is tested for being *.
const LONGEST_STAR: usize = 3;

/// Each type of program brings its own copy of the searches. The playground is downloaded, so it does without those on 32 bits.
const HAS_NARROW_PROGRAMS: bool = cfg!(not(target_family = "wasm"));

/// A program, whatever its type.
pub(super) trait Compiled: Send + Sync {
    fn solvable(self: Arc<Self>, board: &Grid<Symbol>) -> Box<dyn Solvable>;

    /// The cells of each region. The patterns must be ones that split.
    fn regions(&self, board: &Grid<Symbol>) -> Vec<Vec<Cell>>;
}

/// The widths of the bit sets.
const WIDTHS: [usize; 5] = [32, 64, 128, 256, MAX_BITS];

impl<'a> Plan<'a> {
    fn new(patterns: &'a Patterns, size: [usize; 2]) -> Plan<'a> {
        let [height, width] = size;
        let sides = patterns
            .rules
            .each_ref()
            .map(|rules| rules.iter().filter_map(|rule| within(rule, size)).collect::<Vec<_>>());
        let margin = sides.iter().flatten().map(|spots| margin(spots)).max().unwrap_or(0);
        let frame = Frame { width, height, stride: width + if height > 1 { margin } else { 0 } };
        Plan { patterns, sides, frame }
    }
}

/// The size for which a board's patterns are compiled: as long as its bit set allows, so that the boards of
/// a series share one program, and all that is learnt. The rest is walls, so the patterns must be ones that split.
pub(super) fn frame_size(patterns: &Patterns, size: [usize; 2]) -> [usize; 2] {
    let frame = Plan::new(patterns, size).frame;
    let Some(bits) = WIDTHS
        .into_iter()
        .find(|&bits| frame.bits() <= bits)
        .filter(|_| patterns.splits && frame.width > 0)
    else {
        return size;
    };
    let longer = if frame.width >= frame.height {
        [frame.height, (bits - 2) / frame.height - (frame.stride - frame.width)]
    } else {
        [(bits - 2) / frame.stride, frame.width]
    };
    if Plan::new(patterns, longer).frame.bits() <= bits { longer } else { size }
}

/// `None` if the board is too large, or has no cells.
pub(super) fn compile(patterns: &Patterns, size: [usize; 2]) -> Option<Arc<dyn Compiled>> {
    let plan = Plan::new(patterns, size);
    Some(match (plan.frame.bits(), patterns.live.iter().count()) {
        _ if plan.frame.width == 0 => return None,
        (..=64, ..=1) => plan.program::<u64, 1>(),
        (..=128, ..=1) => plan.program::<u128, 1>(),
        (..=32, ..=2) if HAS_NARROW_PROGRAMS => plan.program::<u32, 2>(),
        (..=32, ..=3) if HAS_NARROW_PROGRAMS => plan.program::<u32, 3>(),
        (..=64, ..=2) => plan.program::<u64, 2>(),
        (..=64, ..=3) => plan.program::<u64, 3>(),
        (..=128, ..=3) => plan.program::<u128, 3>(),
        (..=128, ..=6) => plan.program::<u128, 6>(),
        (..=256, ..=2) => plan.program::<Wide, 2>(),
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
        let covering = Covering::new(sides, patterns.live, frame).filter(|_| patterns.splits);
        let mut program = Program {
            may_mirror: is_impartial && covering.as_ref().is_some_and(Covering::may_be_turned),
            steps: covering.as_ref().and_then(Covering::steps).filter(|_| is_impartial),
            may_repack: frame.height == 1
                && sides
                    .iter()
                    .flatten()
                    .all(|spots| margin(spots) <= 1 && !spots.iter().any(Spot::may_be_off)),
            covering,
            has_safe_moves: !is_impartial && is_placement(sides),
            stars: Vec::new(),
            frame,
            live: patterns.live,
            is_impartial,
            is_dicot: patterns.is_dicot(),
            stencils: sides.each_ref().map(|side| side.iter().map(stencil).collect()),
            splitter,
            splitting: Splitting::Never,
            images: Images::new(patterns, frame, !is_impartial),
            upright_images: Images::new(patterns, frame, false),
        };
        if patterns.splits {
            program.splitting = program.quicker_splitting();
        }
        if program.may_repack && program.is_dicot {
            program.stars = program.short_stars();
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
    is_dicot: bool,
    /// Left's and Right's.
    stencils: [Vec<Stencil<B, N>>; 2],
    splitter: Splitter<B, N>,
    splitting: Splitting,
    images: Images<N>,
    /// Those that keep the players.
    upright_images: Images<N>,
    /// The steps of the two dominoes, if the game is Cram or is like it.
    steps: Option<[usize; 2]>,
    /// Whether one wall between two parts of a row keeps them apart.
    may_repack: bool,
    /// The short rows whose tree is *, if the game is a dicot.
    stars: Vec<Layers<B, N>>,
    covering: Option<Covering>,
    /// Whether it is a partizan placement game.
    has_safe_moves: bool,
    may_mirror: bool,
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

    /// The regions of a row in a fixed order, each in its least image, with one wall after it.
    ///
    /// Stars go in pairs, since * + * = 0 among dicots (Allen, *Peeking at partizan misère quotients*, 2015).
    #[inline(always)]
    fn repacked(&self, board: &Layers<B, N>, regions: impl Iterator<Item = B>) -> Layers<B, N> {
        let mut parts = SmallVec::<[Layers<B, N>; 12]>::new();
        let mut has_star = false;
        for region in regions {
            let part = self.upright_images.least(board.map(|layer| layer & region)).board;
            if region.count_ones() as usize <= LONGEST_STAR && self.stars.contains(&part) {
                has_star = !has_star;
                continue;
            }
            let place = parts.iter().position(|other| part.is_less_than(other));
            parts.insert(place.unwrap_or(parts.len()), part);
        }
        if has_star {
            parts.push(self.stars[0]);
        }
        let mut row = Layers::walls();
        let mut next = 0;
        for part in parts {
            row = row.combine(&part, |row, part| row | part << next);
            next += (B::zero().leading_zeros() - part.cells().leading_zeros()) as usize + 1;
        }
        row
    }

    fn options(&self, board: Layers<B, N>) -> Vec<Layers<B, N>> {
        let on_board = board.cells();
        let mut options = Vec::new();
        for stencil in self.stencils.iter().flatten() {
            let places = stencil.fits(&board, on_board).members();
            options.extend(places.map(|at| stencil.apply(board, at, on_board)));
        }
        options
    }

    /// For a dicot: the rows with no wall in which there is a move, and every move is the last. The shortest is first.
    fn short_stars(&self) -> Vec<Layers<B, N>> {
        let mut stars = Vec::new();
        let mut rows = vec![Layers::<B, N>::walls()];
        for place in 0..LONGEST_STAR.min(self.frame.width) {
            for row in std::mem::take(&mut rows) {
                for layer in 0..self.live.iter().count() {
                    let mut longer = row;
                    longer.0[layer] = longer.0[layer] | B::one() << place;
                    rows.push(longer);
                }
            }
            for &row in &rows {
                let options = self.options(row);
                let is_over = |&option: &Layers<B, N>| self.options(option).is_empty();
                if !options.is_empty() && options.iter().all(is_over) {
                    stars.push(row);
                }
            }
        }
        stars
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

    fn is_dicot(&self) -> bool {
        self.0.is_dicot
    }

    #[inline(always)]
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

    #[inline(always)]
    fn parts(
        &self,
        board: &Layers<B, N>,
        visit: &mut impl FnMut(Layers<B, N>, bool) -> Result<()>,
    ) -> Result<()> {
        let program = &*self.0;
        if N == 1
            && let Some(steps) = program.steps
        {
            let mut rest = Covering::trimmed(steps, board.0[0]);
            while !rest.is_zero() {
                let region = Covering::first_region(steps, rest);
                rest = rest ^ region;
                visit(program.images.least(Layers([region; N])).board, false)?;
            }
            return Ok(());
        }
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

    #[inline(always)]
    fn rough_moves(&self, board: &Layers<B, N>, player: Player) -> u32 {
        let on_board = board.cells();
        let mut count = 0;
        for stencil in &self.0.stencils[player as usize] {
            count += stencil.fits(board, on_board).count_ones();
        }
        count
    }

    /// The steps along a row and then a column. Each counts for less on a long board, where there may be many.
    /// The weights are those that did best on Cram and several other games.
    #[inline(always)]
    fn off_centre(&self, component: &Layers<B, N>) -> impl Fn(&Layers<B, N>) -> u32 {
        let frame = self.0.frame;
        let whole = frame.bounds(component.cells());
        let weight = (80 / whole.width.max(whole.height) as u32).clamp(1, 10);
        move |option| {
            let changed = component.combine(option, |before, after| before ^ after).cells();
            if changed.is_zero() {
                return 0;
            }
            let highest = B::zero().leading_zeros() - 1 - changed.leading_zeros();
            let first = changed.trailing_zeros().saturating_sub(whole.corner as u32);
            let last = highest.saturating_sub(whole.corner as u32);
            let stride = frame.stride as u32;
            let across = (first % stride + last % stride + 1).abs_diff(whole.width as u32);
            let down = (first / stride + last / stride + 1).abs_diff(whole.height as u32);
            weight * across + (weight + 1) * down
        }
    }

    #[inline]
    fn is_mirrored(&self, component: &Layers<B, N>) -> bool {
        self.0.may_mirror
            && self
                .0
                .covering
                .as_ref()
                .is_some_and(|covering| covering.is_mirrored(component.cells()))
    }

    fn leads(&self, board: &Layers<B, N>) -> Option<[Lead; 2]> {
        let program = &*self.0;
        if let Some(covering) = &program.covering {
            return Some(Player::BOTH.map(|player| covering.lead(player, board.cells())));
        }
        let [left, right] = &program.stencils;
        let lead = |ours, theirs| placement::lead(ours, theirs, *board);
        program.has_safe_moves.then(|| [lead(left, right), lead(right, left)])
    }

    #[inline(always)]
    fn burdens(&self, board: &Layers<B, N>) -> Option<[Burden; 2]> {
        self.0.covering.as_ref()?.burdens(board.cells())
    }

    fn as_dominoes(&self, board: &Layers<B, N>) -> Option<Dominoes> {
        self.0.covering.as_ref()?.as_dominoes(board.cells())
    }

    #[inline(always)]
    fn tidied(&self, board: &Layers<B, N>) -> Option<(Layers<B, N>, bool)> {
        let program = &*self.0;
        if let Splitting::Never = program.splitting {
            return None;
        }
        if program.may_repack {
            let regions = program.splitter.regions_by_contact(board);
            return Some((program.repacked(board, regions), false));
        }
        let alive = program.splitter.cells_in_play(board);
        debug_assert!(
            alive == program.splitter.regions_by_contact(board).fold(B::zero(), B::bitor)
        );
        if alive.is_zero() {
            return Some((Layers::walls(), false));
        }
        let least = program.images.least(board.map(|layer| layer & alive));
        Some((least.board, least.is_negated))
    }

    fn may_collapse(&self) -> bool {
        false
    }

    /// One row has few subpositions, since it soon falls apart. So have two, if they are covered with large pieces.
    /// Dominoes leave many ragged strips.
    fn is_worth_pruning(&self, board: &Layers<B, N>) -> bool {
        let cells = board.cells();
        let has_large_pieces = self.0.covering.is_some() && self.0.steps.is_none();
        let narrow = if has_large_pieces { 2 } else { 1 };
        let is_broad = |size: Bounds| size.width.min(size.height) > narrow;
        !cells.is_zero() && is_broad(self.0.frame.bounds(cells))
    }

    fn small(&self) -> usize {
        match self.0.live.iter().count() {
            1 => 12,
            // A row leaves many pieces, and the sum of their values soon costs more than it saves.
            2 if self.0.frame.height == 1 => 6,
            _ => 8,
        }
    }

    /// So it is with Domineering and the other games in which the players only cover cells.
    fn has_simple_values(&self) -> bool {
        let program = &*self.0;
        program.live.iter().count() == 1
            && !program.is_impartial
            && program.frame.width.min(program.frame.height) > 1
    }
}

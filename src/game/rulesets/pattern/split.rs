//! How a board falls apart into regions whose sum is the same *tree*.
//!
//! Start each cell with its own symbol. While some placement of a pattern could fit the symbols that its
//! cells may hold, add what it writes. A cell that ends with one symbol never changes. Two cells that may
//! change are joined if such a placement touches both, and the classes are the components: every move
//! that can ever be played reads and writes just one of them, and cells that never change.
//!
//! In `T.TTFF.F`, the four in the middle never move, and the two ends are played apart.
//!
//! A region is a component with the fixed cells that its moves need. All else becomes a wall, which
//! a pattern such as `[^o].` may welcome. So the cells that forbade a move are kept too.

use smallvec::SmallVec;

use super::stencil::{Layers, Stencil};
use crate::game::rulesets::bits::Bits;

/// Sets of cells, one for each stencil, each distance or each region.
pub(super) type Sets<B> = SmallVec<[B; 8]>;

pub(super) struct Splitter<B, const N: usize> {
    /// Those of both players. The first spot of each surely changes.
    stencils: Vec<Stencil<B, N>>,
    /// Each distance, in bits, between the first spot of a stencil and another.
    distances: Vec<usize>,
    /// The place of each distance among those.
    ranks: Vec<u16>,
    reads_walls: bool,
    needs_two_cells: bool,
}

/// What may become of a board.
struct Prospects<B, const N: usize> {
    may_hold: Layers<B, N>,
    /// The cells that are no wall, and never will be.
    firm: B,
    /// For each stencil, where it may ever fit.
    places: Sets<B>,
}

impl<B: Bits, const N: usize> Prospects<B, N> {
    fn changeable(&self) -> B {
        let mut once = B::zero();
        let mut twice = B::zero();
        for &layer in &self.may_hold.0 {
            twice = twice | once & layer;
            once = once | layer;
        }
        twice | once & !self.firm
    }
}

impl<B: Bits, const N: usize> Splitter<B, N> {
    pub fn new(stencils: Vec<Stencil<B, N>>) -> Self {
        let tests =
            stencils.iter().flat_map(|stencil| stencil.solid[1..].iter().chain(&stencil.open));
        let mut distances: Vec<_> = tests.map(|test| test.offset.up + test.offset.down).collect();
        distances.sort_unstable();
        distances.dedup();
        let reads_walls = stencils.iter().any(|stencil| !stencil.open.is_empty());
        let rank = |distance| distances.partition_point(|&other| other < distance) as u16;
        let ranks = (0..=distances.last().copied().unwrap_or(0)).map(rank).collect();
        let needs_two_cells = stencils.iter().all(|stencil| stencil.solid.len() > 1);
        Splitter { stencils, distances, ranks, reads_walls, needs_two_cells }
    }

    fn prospects(&self, board: &Layers<B, N>) -> Prospects<B, N> {
        let on_board = board.cells();
        let mut may_hold = *board;
        let mut firm = on_board;
        let mut places = Sets::from_elem(B::zero(), self.stencils.len());
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (stencil, known) in self.stencils.iter().zip(places.iter_mut()) {
                let found = stencil.fits(&may_hold, firm);
                if found == *known {
                    continue;
                }
                has_grown = true;
                *known = found;
                for write in &stencil.writes {
                    let cells = write.offset.forth(found) & on_board;
                    may_hold = may_hold.combine(&write.layer, |layer, new| layer | new & cells);
                    firm = firm & !(cells & !write.layer.cells());
                }
            }
        }
        Prospects { may_hold, firm, places }
    }

    /// Like [`regions`](Self::regions), supposing that a cell which may change may hold anything at all.
    ///
    /// That can only add placements, so it is sound too, and it settles in fewer rounds.
    #[inline]
    pub fn rough_regions(&self, board: &Layers<B, N>) -> Sets<B> {
        let on_board = board.cells();
        let mut loose = B::zero();
        let mut before = on_board;
        while loose != before && loose != on_board {
            before = loose;
            for stencil in &self.stencils {
                let mut found = !B::zero();
                for test in &stencil.solid {
                    found = found & test.offset.back(board.holding(&test.class) | loose);
                }
                for test in &stencil.open {
                    found =
                        found & !test.offset.back(on_board & !loose & !board.holding(&test.class));
                }
                if !found.is_zero() {
                    loose = stencil
                        .writes
                        .iter()
                        .fold(loose, |loose, write| loose | write.offset.forth(found))
                        & on_board;
                }
            }
        }
        // Cells in one unbroken line are left together.
        let is_one_line = (on_board & !(on_board << 1)).count_ones() == 1;
        if loose.is_zero() || (loose == on_board && is_one_line) {
            return Sets::from_elem(on_board, usize::from(!loose.is_zero()));
        }
        let may_hold = board.map(|layer| layer | loose);
        let firm = on_board & !loose;
        let places = self.stencils.iter().map(|stencil| stencil.fits(&may_hold, firm)).collect();
        self.regions_of(board, &Prospects { may_hold, firm, places })
    }

    /// For each distance, the cells that are joined to the cell that far above them.
    fn links(&self, prospects: &Prospects<B, N>, changeable: B) -> Sets<B> {
        let mut links = Sets::from_elem(B::zero(), self.distances.len());
        for (stencil, &places) in self.stencils.iter().zip(&prospects.places) {
            for test in stencil.solid[1..].iter().chain(&stencil.open) {
                let link = &mut links[usize::from(self.ranks[test.offset.up + test.offset.down])];
                *link = *link | (places & test.offset.back(changeable)) >> test.offset.down;
            }
        }
        links
    }

    /// The component with the fixed cells around it. `None` if no choice of those leaves just its moves.
    fn region(&self, component: B, board: &Layers<B, N>, prospects: &Prospects<B, N>) -> Option<B> {
        let mut kept = component;
        for (stencil, &places) in self.stencils.iter().zip(&prospects.places) {
            for test in &stencil.solid[1..] {
                kept = kept | test.offset.forth(places & component);
            }
        }
        if !self.reads_walls {
            return Some(kept);
        }
        loop {
            let may_hold =
                prospects.may_hold.combine(board, |ever, now| ever & component | now & kept);
            let firm = kept & (prospects.firm | !component);
            let mut has_new_move = false;
            let mut forbidding = B::zero();
            for (stencil, &places) in self.stencils.iter().zip(&prospects.places) {
                let new = stencil.fits(&may_hold, firm) & !(places & component);
                has_new_move |= !new.is_zero();
                for test in &stencil.open {
                    let failing = prospects.firm & !prospects.may_hold.holding(&test.class);
                    forbidding = forbidding | test.offset.forth(new) & failing;
                }
            }
            if !has_new_move {
                break;
            }
            if !forbidding.meets(!kept) {
                return None;
            }
            kept = kept | forbidding;
        }
        Some(kept)
    }

    /// The cells of each region in which there may be a move.
    pub fn regions(&self, board: &Layers<B, N>) -> Sets<B> {
        self.regions_of(board, &self.prospects(board))
    }

    #[inline]
    fn regions_of(&self, board: &Layers<B, N>, prospects: &Prospects<B, N>) -> Sets<B> {
        let mut rest = prospects.changeable();
        let links = self.links(prospects, rest);
        let mut regions = Sets::new();
        while let Some(mut component) = rest.members().next() {
            let mut before = B::zero();
            while component != before && component != rest {
                before = component;
                for (&distance, &link) in self.distances.iter().zip(&links) {
                    component =
                        component | (component & link) << distance | component >> distance & link;
                }
            }
            rest = rest & !component;
            match self.region(component, board, prospects) {
                Some(region) => regions.push(region),
                None => return self.regions_by_contact(board).collect(),
            }
        }
        regions
    }

    /// Some cells, with those of `among` that a pattern could span together with one of them, and perhaps further ones.
    #[inline(always)]
    fn grown_by_contact(&self, mut cells: B, among: B) -> B {
        for &distance in &self.distances {
            cells = cells | (cells << distance | cells >> distance) & among;
        }
        cells
    }

    /// The union of the [`regions_by_contact`](Self::regions_by_contact). They grow together, from every move.
    #[inline(always)]
    pub fn cells_in_play(&self, board: &Layers<B, N>) -> B {
        let on_board = board.cells();
        let mut cells = B::zero();
        for stencil in &self.stencils {
            cells = cells | stencil.fits(board, on_board);
        }
        loop {
            let grown = self.grown_by_contact(cells, on_board);
            if grown == cells || grown == on_board {
                return grown;
            }
            cells = grown;
        }
    }

    /// A quicker and coarser split, which joins any two cells that a pattern could span.
    ///
    /// No placement touches two of these regions, so they too add up to the same tree.
    #[inline]
    pub fn regions_by_contact<'a>(&'a self, board: &'a Layers<B, N>) -> impl Iterator<Item = B> {
        let mut rest = board.cells();
        let regions = std::iter::from_fn(move || {
            let mut region = rest.members().next()?;
            loop {
                let grown = self.grown_by_contact(region, rest);
                if grown == region || grown == rest {
                    rest = rest ^ grown;
                    return Some(grown);
                }
                region = grown;
            }
        });
        regions.filter(move |&region| {
            let is_one_cell = (region & (region - B::one())).is_zero();
            if is_one_cell && self.needs_two_cells {
                return false;
            }
            let part = board.map(|layer| layer & region);
            self.stencils.iter().any(|stencil| !stencil.fits(&part, region).is_zero())
        })
    }
}

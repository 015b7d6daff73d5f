//! Finite unions of polyhedra, which say for which counts of the higher levels something happens below.
//!
//! A region may hold points at which it does not happen, but never lacks one at which it does.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::forms::{Condition, Forms, Inequality, too_intricate};
use super::polyhedra::{Emptiness, Polyhedron, each_level};
use crate::budget::Budget;
use crate::error::Result;

/// A count fits in a `usize`, with room to spare, and its product with a coefficient fits in 64 bits.
const MAX_COUNT: i64 = 1 << if usize::BITS > 32 { 40 } else { 30 };

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Region(u32);

pub(super) const NOWHERE: Region = Region(0);
pub(super) const EVERYWHERE: Region = Region(1);

/// The counts `first`, `first` + `period`… of a level. The period is even, or 0 for the first alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Progression {
    pub level: u32,
    pub first: usize,
    pub period: usize,
}

impl Progression {
    /// In the result, the level's variable is the place in the progression.
    fn restrict(self, piece: &Polyhedron, forms: &mut Forms) -> Result<Option<Polyhedron>> {
        piece.substituted(self.level, self.first as i64 / 2, self.period as i64 / 2, forms)
    }
}

pub(super) struct Regions {
    pieces: IndexSet<Vec<Polyhedron>, FxBuildHasher>,
    emptiness: Emptiness,
    unions: FxHashMap<[Region; 2], Region>,
    cuts: FxHashMap<(Region, Inequality), Region>,
    shadows: FxHashMap<(Region, Progression), Region>,
}

impl Default for Regions {
    fn default() -> Regions {
        Regions {
            pieces: IndexSet::from_iter([Vec::new(), vec![Polyhedron::default()]]),
            emptiness: Emptiness::default(),
            unions: FxHashMap::default(),
            cuts: FxHashMap::default(),
            shadows: FxHashMap::default(),
        }
    }
}

/// Adds a piece to a union, in as few pieces as it can.
fn add(
    pieces: &mut Vec<Polyhedron>,
    mut new: Polyhedron,
    forms: &Forms,
    budget: &Budget,
) -> Result<()> {
    'joining: loop {
        budget.spend(1 + pieces.len())?;
        if pieces.iter().any(|old| new.is_within(old, forms)) {
            return Ok(());
        }
        pieces.retain(|old| !old.is_within(&new, forms));
        for place in 0..pieces.len() {
            if let Some(union) = new.joined(&pieces[place]).or_else(|| pieces[place].joined(&new)) {
                pieces.remove(place);
                new = union;
                continue 'joining;
            }
        }
        pieces.push(new);
        return Ok(());
    }
}

/// Eliminates the levels up to `top` where that is exact. The others stay, and may become so later.
fn exact_shadow(
    mut piece: Polyhedron,
    top: u32,
    forms: &mut Forms,
    budget: &Budget,
) -> Result<Option<Polyhedron>> {
    loop {
        let mut levels = each_level(piece.levels(forms)).take_while(|&level| level <= top);
        let Some(level) = levels.find(|&level| piece.is_exact_without(level, forms)) else {
            return Ok(Some(piece));
        };
        match piece.without(level, forms, budget)? {
            Some(shadow) => piece = shadow,
            None => return Ok(None),
        }
    }
}

impl Regions {
    fn pieces(&self, region: Region) -> Vec<Polyhedron> {
        self.pieces[region.0 as usize].clone()
    }

    fn store(&mut self, mut pieces: Vec<Polyhedron>) -> Region {
        pieces.sort_unstable();
        Region(self.pieces.insert_full(pieces).0 as u32)
    }

    pub fn union(
        &mut self,
        a: Region,
        b: Region,
        forms: &Forms,
        budget: &Budget,
    ) -> Result<Region> {
        let [a, b] = [a.min(b), a.max(b)];
        if a == NOWHERE || a == b {
            return Ok(b);
        } else if a == EVERYWHERE {
            return Ok(a);
        } else if let Some(&known) = self.unions.get(&[a, b]) {
            return Ok(known);
        }
        let mut pieces = self.pieces(b);
        for piece in self.pieces(a) {
            add(&mut pieces, piece, forms, budget)?;
        }
        let union = self.store(pieces);
        self.unions.insert([a, b], union);
        Ok(union)
    }

    /// The part in which the inequality holds.
    pub fn cut(
        &mut self,
        region: Region,
        inequality: Inequality,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Region> {
        if region == NOWHERE {
            return Ok(NOWHERE);
        } else if let Some(&known) = self.cuts.get(&(region, inequality)) {
            return Ok(known);
        }
        let mut pieces = Vec::new();
        for piece in self.pieces(region) {
            if let Some(piece) = piece.and(Condition::When(inequality))
                && !self.emptiness.is_empty(&piece, forms, budget)?
            {
                add(&mut pieces, piece.tidied(forms), forms, budget)?;
            }
        }
        let part = self.store(pieces);
        self.cuts.insert((region, inequality), part);
        Ok(part)
    }

    /// The counts above the progression's level at which some count of the progression is in the region.
    pub fn shadow(
        &mut self,
        region: Region,
        counts: Progression,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Region> {
        if region <= EVERYWHERE {
            return Ok(region);
        } else if let Some(&known) = self.shadows.get(&(region, counts)) {
            return Ok(known);
        }
        let mut pieces = Vec::new();
        for piece in self.pieces(region) {
            if let Some(piece) = counts.restrict(&piece, forms)?
                && let Some(piece) = exact_shadow(piece, counts.level, forms, budget)?
                && !self.emptiness.is_empty(&piece, forms, budget)?
            {
                add(&mut pieces, piece, forms, budget)?;
            }
        }
        let shadow = self.store(pieces);
        self.shadows.insert((region, counts), shadow);
        Ok(shadow)
    }

    /// The least count of the progression that may be in a region with no higher level.
    pub fn first(
        &self,
        region: Region,
        counts: Progression,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let mut places = Vec::new();
        for piece in &self.pieces[region.0 as usize] {
            let mut rest = counts.restrict(piece, forms)?;
            while let Some(piece) = &rest {
                let lowest = piece.levels(forms).trailing_zeros();
                if lowest >= counts.level {
                    places.push(piece.least(counts.level));
                    break;
                }
                rest = piece.without(lowest, forms, budget)?;
            }
        }
        let Some(place) = places.into_iter().min() else { return Ok(None) };
        let count = counts.first as i64 + place * counts.period as i64;
        if count > MAX_COUNT {
            return Err(too_intricate());
        }
        Ok(Some(count as usize))
    }
}

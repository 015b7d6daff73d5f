//! Simplicial complexes, stored by their facets and changed by listing what differs.

use std::collections::BTreeSet;

use imbl::OrdSet;
use smallvec::SmallVec;

use crate::budget::Budget;
use crate::error::{Error, Result};

const MAX_FACES: usize = 2_000_000;

/// Vertices, which count from 1, in increasing order.
pub(crate) type Face = SmallVec<[u32; 4]>;

pub(super) fn is_within(small: &[u32], large: &[u32]) -> bool {
    small.iter().all(|vertex| large.contains(vertex))
}

pub(super) fn union(a: &[u32], b: &[u32]) -> Face {
    let mut all: Face = a.iter().copied().chain(minus(b, a)).collect();
    all.sort_unstable();
    all
}

pub(super) fn minus(a: &[u32], b: &[u32]) -> Face {
    a.iter().copied().filter(|vertex| !b.contains(vertex)).collect()
}

/// A face as it is typed.
pub(crate) fn spell(face: &[u32]) -> String {
    format!("{face:?}")
}

/// Each facet is filed under each of its vertices, and the empty one under 0. The default has no face.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Complex(OrdSet<(u32, Face)>);

/// The facets that go, and those that come.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Change {
    pub removed: BTreeSet<Face>,
    pub added: BTreeSet<Face>,
}

impl Complex {
    /// The complex whose one face is empty.
    pub(super) fn bare() -> Complex {
        Complex(OrdSet::unit((0, Face::new())))
    }

    pub fn is_void(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn first_vertex(&self) -> Option<u32> {
        self.0.get_min().map(|entry| entry.0).filter(|&vertex| vertex > 0)
    }

    pub fn vertices(&self) -> Vec<u32> {
        let mut all: Vec<_> =
            self.0.iter().map(|entry| entry.0).filter(|&vertex| vertex > 0).collect();
        all.dedup();
        all
    }

    /// The facets, in lexicographic order.
    pub fn facets(&self) -> impl Iterator<Item = &Face> {
        self.0
            .iter()
            .filter(|(vertex, facet)| facet.first().is_none_or(|first| first == vertex))
            .map(|entry| &entry.1)
    }

    pub(super) fn around(&self, vertex: u32) -> impl Iterator<Item = &Face> {
        self.0
            .range((vertex, Face::new())..)
            .take_while(move |entry| entry.0 == vertex)
            .map(|entry| &entry.1)
    }

    /// The facets that contain a face. The newest vertex is likely to have the fewest.
    pub(super) fn star(&self, face: &[u32]) -> Vec<Face> {
        match face.last() {
            None => self.facets().cloned().collect(),
            Some(&newest) => {
                self.around(newest).filter(|facet| is_within(face, facet)).cloned().collect()
            }
        }
    }

    pub fn contains(&self, face: &[u32]) -> bool {
        face.last().map_or(!self.is_void(), |&newest| {
            self.around(newest).any(|facet| is_within(face, facet))
        })
    }

    pub(super) fn faces(&self, budget: &Budget) -> Result<BTreeSet<Face>> {
        let (mut all, mut pending) = (BTreeSet::new(), self.facets().cloned().collect::<Vec<_>>());
        while let Some(face) = pending.pop() {
            budget.spend(4)?;
            if all.len() > MAX_FACES {
                return Err(Error::too_large(format!(
                    "A complex has more than {MAX_FACES} faces, too many to list."
                )));
            } else if all.insert(face.clone()) {
                pending.extend(face.iter().map(|&vertex| minus(&face, &[vertex])));
            }
        }
        Ok(all)
    }

    /// The change that leaves just these faces and their subsets.
    pub fn replaced_by(&self, faces: impl IntoIterator<Item = Face>) -> Change {
        Change { removed: self.facets().cloned().collect(), added: faces.into_iter().collect() }
    }
}

/// A complex that is being changed, and exactly how it has changed so far.
#[derive(Clone, Default)]
pub(super) struct Edit {
    pub complex: Complex,
    pub change: Change,
}

impl Edit {
    pub fn new(complex: &Complex) -> Edit {
        Edit { complex: complex.clone(), change: Change::default() }
    }

    fn places(facet: &Face) -> impl Iterator<Item = (u32, Face)> {
        facet
            .iter()
            .copied()
            .chain(facet.is_empty().then_some(0))
            .map(|vertex| (vertex, facet.clone()))
    }

    /// Takes out a facet, and all that no other facet holds. Tells whether it was a facet.
    pub fn take(&mut self, facet: &Face) -> bool {
        let was_there = Edit::places(facet).all(|place| self.complex.0.remove(&place).is_some());
        if was_there && !self.change.added.remove(facet) {
            self.change.removed.insert(facet.clone());
        }
        was_there
    }

    /// Adds a face that is neither within a facet nor around one.
    pub fn put(&mut self, facet: Face) {
        self.complex.0.extend(Edit::places(&facet));
        if !self.change.removed.remove(&facet) {
            self.change.added.insert(facet);
        }
    }

    pub fn insert(&mut self, face: Face) {
        if self.complex.contains(&face) {
            return;
        }
        let near = [0].iter().chain(&face).flat_map(|&vertex| self.complex.around(vertex));
        for smaller in near.filter(|facet| is_within(facet, &face)).cloned().collect::<Vec<_>>() {
            self.take(&smaller);
        }
        self.put(face);
    }

    /// Drops a face, with every face that contains it. Tells whether it was there.
    pub fn drop(&mut self, face: &[u32]) -> bool {
        let star = self.complex.star(face);
        for facet in &star {
            self.take(facet);
        }
        for smaller in
            star.iter().flat_map(|facet| face.iter().map(|&vertex| minus(facet, &[vertex])))
        {
            if !self.complex.contains(&smaller) {
                self.put(smaller);
            }
        }
        !star.is_empty()
    }

    pub fn apply(complex: &Complex, change: &Change, budget: &Budget) -> Result<Edit> {
        let mut edit = Edit::new(complex);
        for facet in change.removed.difference(&change.added) {
            budget.spend(8)?;
            if !edit.take(facet) {
                return Err(Error::invalid(format!(
                    "{} is not a facet, so it cannot be removed.",
                    spell(facet)
                )));
            }
        }
        for face in &change.added {
            budget.spend(8)?;
            edit.insert(face.clone());
        }
        Ok(edit)
    }

    /// The same change, in the link of a vertex.
    pub fn in_link(&self, vertex: u32, link: &Complex) -> Edit {
        let within = |facets: &BTreeSet<Face>| {
            facets
                .iter()
                .filter(|facet| facet.contains(&vertex))
                .map(|facet| minus(facet, &[vertex]))
                .collect::<Vec<_>>()
        };
        let mut edit = Edit::new(link);
        for facet in within(&self.change.removed) {
            edit.take(&facet);
        }
        within(&self.change.added).into_iter().for_each(|facet| edit.put(facet));
        edit
    }

    /// A facet that is no face of `outer`, if this complex lay within it before the two changes.
    pub fn stray(&self, outer: &Edit) -> Option<Face> {
        if outer.complex.is_void() {
            return self.complex.facets().next().cloned();
        }
        let touched: BTreeSet<_> = outer.change.removed.iter().flatten().collect();
        let near = touched.into_iter().flat_map(|&vertex| self.complex.around(vertex));
        self.change.added.iter().chain(near).find(|facet| !outer.complex.contains(facet)).cloned()
    }
}

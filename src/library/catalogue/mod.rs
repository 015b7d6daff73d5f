//! The help of the rulesets that are written in dal. Their definitions are in `catalogue/`.

pub(super) mod boards;
pub(super) mod graphs;
pub(super) mod heaps;
pub(super) mod loopy;
pub(super) mod strips;

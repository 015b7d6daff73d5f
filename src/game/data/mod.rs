//! What games are played on: grids and graphs, as plain data that knows no rules.

pub(crate) mod graph;
mod grid;

pub(crate) use graph::Graph;
pub(crate) use grid::{Cell, Grid, Motion, WALL};

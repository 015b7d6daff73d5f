//! The graphs that have names, and all the graphs of one order. Vertices are numbered from 0.

use std::ops::ControlFlow;

use canonaut::enumerate::{EnumerateOptions, EnumeratedGraph, GraphEnumerator};

use super::{Edge, Graph, require_size};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// There are 12,005,168 graphs on ten vertices, and 823,065 trees on twenty.
const MAX_LISTED_GRAPH: usize = 9;
const MAX_LISTED_TREE: usize = 18;

/// The graph in which a vertex and a later one are joined if they pass a test.
pub(crate) fn joining(
    order: usize,
    mut is_edge: impl FnMut(usize, usize) -> bool,
) -> Result<Graph> {
    require_size(order, 0)?;
    let mut edges = Vec::new();
    for to in 0..order {
        edges.extend((0..to).filter(|&from| is_edge(from, to)).map(|from| Edge::between(from, to)));
        require_size(order, edges.len())?;
    }
    Graph::numbered(order, edges, false)
}

pub(crate) fn path(order: usize) -> Result<Graph> {
    grid(1, order)
}

pub(crate) fn cycle(order: usize) -> Result<Graph> {
    if order < 3 {
        return Err(Error::invalid("A cycle has at least 3 vertices."));
    }
    joining(order, |from, to| to == from + 1 || to == from + order - 1)
}

/// Numbered row after row.
pub(crate) fn grid(rows: usize, columns: usize) -> Result<Graph> {
    let order = rows.saturating_mul(columns);
    require_size(order, 0)?;
    let across = (1..order).filter(|to| to % columns > 0).map(|to| Edge::between(to - 1, to));
    let down = (columns..order).map(|to| Edge::between(to - columns, to));
    Graph::numbered(order, across.chain(down).collect(), false)
}

pub(crate) fn complete_bipartite(first: usize, second: usize) -> Result<Graph> {
    joining(first.saturating_add(second), |from, to| from < first && first <= to)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Class {
    All,
    Connected,
    Trees,
}

/// One graph of each isomorphism class, in canonical form, with fewer edges first.
pub(crate) fn all(order: usize, class: Class, budget: &Budget) -> Result<Vec<Graph>> {
    let most = if class == Class::Trees { MAX_LISTED_TREE } else { MAX_LISTED_GRAPH };
    if order > most {
        return Err(Error::too_large(format!(
            "There are too many to list beyond {most} vertices."
        )));
    }
    if order == 0 {
        return Ok(if class == Class::All { vec![path(0)?] } else { Vec::new() });
    }
    let mut options = EnumerateOptions::new(order);
    options.connected = class != Class::All;
    if class == Class::Trees {
        options.min_edges = order - 1;
        options.max_edges = Some(order - 1);
        options.bipartite = true;
    }
    let mut graphs = Vec::new();
    let mut failure = None;
    let keep = |found: EnumeratedGraph<'_>| {
        let graph = joining(order, |from, to| found.has_edge(from, to));
        match graph.and_then(|graph| graph.canonical(budget)) {
            Ok(graph) => graphs.push(graph),
            Err(error) => failure = Some(error),
        }
        if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut enumerator = GraphEnumerator::new(options).map_err(Error::internal)?;
    enumerator.generate(keep).map_err(Error::internal)?;
    if let Some(error) = failure {
        return Err(error);
    }
    graphs.sort_unstable_by(|a, b| a.size().cmp(&b.size()).then_with(|| a.edges().cmp(b.edges())));
    Ok(graphs)
}

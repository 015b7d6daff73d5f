//! Graphs in one line of text, as nauty writes them: graph6, sparse6 and digraph6.

use canonaut::graph6::{Record, parse_record_limited};
use canonaut::structs::DenseGraph;
use rustc_hash::FxHashSet;

use super::{Edge, Graph, MAX_VERTICES, families, require_size};
use crate::error::{Error, Result, certain};

/// If the line is no such record, the error says why, in words that end a sentence.
pub(crate) fn read(line: &str) -> Result<Graph> {
    let record = parse_record_limited(line.trim().as_bytes(), MAX_VERTICES)
        .map_err(|why| Error::invalid(why.to_string()))?;
    let order = record.number_of_vertices();
    if matches!(record, Record::Sparse6(_)) && has_parallel_edges(line.trim(), order) {
        return Err(Error::invalid(
            "it has parallel edges, which a graph cannot hold without labels",
        ));
    }
    let mut edges = Vec::new();
    for from in 0..order {
        match &record {
            Record::Graph6(dense) => return families::joining(order, |a, b| dense.has_edge(a, b)),
            Record::Digraph6(dense) => {
                let targets = (0..order).filter(|&to| dense.has_edge(from, to));
                edges.extend(targets.map(|to| Edge::between(from, to)));
            }
            Record::Sparse6(sparse) => {
                let targets = sparse.neighbors(from).iter();
                edges.extend(targets.map(|&to| Edge::between(from, to as usize)));
            }
            _ => return Err(Error::invalid("it is in a format that dal does not read")),
        }
        require_size(order, edges.len() / 2)?;
    }
    Graph::numbered(order, edges, matches!(record, Record::Digraph6(_)))
}

/// Whether a valid sparse6 line lists some edge twice. The parser merges them, which would change the game.
///
/// After the order come steps of one bit and one vertex. The bit moves on to the next vertex. Then a greater
/// vertex is jumped to, and any other is joined to the present one.
fn has_parallel_edges(line: &str, order: usize) -> bool {
    let record = line.split_once(':').map_or("", |(_, record)| record);
    let letters = record.bytes().skip(if order < 63 { 1 } else { 4 });
    let mut bits = Vec::new();
    for letter in letters {
        bits.extend((0..6).rev().map(|place| usize::from(letter.wrapping_sub(63) >> place & 1)));
    }
    let width = order.next_power_of_two().ilog2() as usize;
    let mut seen = FxHashSet::default();
    let mut present = 0;
    for step in bits.chunks_exact(1 + width) {
        present += step[0];
        let vertex = step[1..].iter().fold(0, |number, bit| 2 * number + bit);
        if vertex > present {
            present = vertex;
        } else if present < order && !seen.insert([vertex, present]) {
            return true;
        }
    }
    false
}

/// The vertices are numbered in their order.
pub(crate) fn write(graph: &Graph) -> Result<String> {
    if graph.labelled().next().is_some() || graph.edges().any(|edge| edge.label.is_some()) {
        return Err(Error::invalid("This graph has labels, which graph6 cannot hold."));
    }
    if !graph.is_directed() && graph.edges().any(|edge| edge.from == edge.to) {
        return Err(Error::invalid("This graph has a loop, which graph6 cannot hold."));
    }
    let rank = graph.ranks();
    let ends = graph.edges().map(|edge| [rank(edge.from), rank(edge.to)]);
    let record = if graph.is_directed() {
        let mut dense = DenseGraph::new_directed(graph.order());
        ends.for_each(|[from, to]| dense.add_arc(from, to));
        Record::Digraph6(dense)
    } else {
        let mut dense = DenseGraph::new(graph.order());
        ends.for_each(|[from, to]| dense.add_edge(from, to));
        Record::Graph6(dense)
    };
    let mut bytes = Vec::new();
    record.write(&mut bytes).map_err(Error::internal)?;
    let line = certain(std::str::from_utf8(&bytes).ok(), "graph6 is not text")?;
    Ok(line.trim_end().to_owned())
}

//! Graphs in one line of text, as nauty writes them: graph6, sparse6 and digraph6.

use canonaut::graph6::{Record, parse_record_limited};
use canonaut::structs::DenseGraph;

use super::{Edge, Graph, MAX_VERTICES, families, require_size};
use crate::error::{Error, Result, certain};

/// If the line is no such record, the error says why, in words that end a sentence.
pub(crate) fn read(line: &str) -> Result<Graph> {
    let record = parse_record_limited(line.trim().as_bytes(), MAX_VERTICES)
        .map_err(|why| Error::invalid(why.to_string()))?;
    let order = record.number_of_vertices();
    let mut edges = Vec::new();
    for from in 0..order {
        match &record {
            Record::Graph6(dense) => return families::joining(order, |a, b| dense.has_edge(a, b)),
            Record::Digraph6(dense) => {
                let targets = (0..order).filter(|&to| dense.has_edge(from, to));
                edges.extend(targets.map(|to| Edge::between(from, to)));
            }
            Record::Sparse6(sparse) => {
                let mut targets = sparse.neighbors(from).to_vec();
                targets.sort_unstable();
                if targets.windows(2).any(|pair| pair[0] == pair[1] && pair[0] as usize != from) {
                    return Err(Error::invalid(
                        "it has parallel edges, which a graph cannot hold without labels",
                    ));
                }
                let targets = targets.iter();
                edges.extend(targets.map(|&to| Edge::between(from, to as usize)));
            }
            _ => return Err(Error::invalid("it is in a format that dal does not read")),
        }
        require_size(order, edges.len() / 2)?;
    }
    Graph::numbered(order, edges, matches!(record, Record::Digraph6(_)))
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

//! Canonical labelling: one numbering of the vertices for all the graphs that are isomorphic.
//!
//! The crate canonaut finds the numbering, by McKay's algorithm. The graph is renumbered here, so the
//! result is isomorphic to the original whatever numbering that was.

use std::cell::RefCell;
use std::collections::BTreeMap;

use canonaut::edge_colored::{EdgeColoredCanonizer, EdgeColoredGraph};

use super::{Edge, Graph, Vertex};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::Position;
use crate::stack::on_own_stack;

/// The search for a numbering cannot be interrupted, so it is kept to graphs for which it is short.
const MAX_ORDER: usize = 500;
/// That search recurses once for each vertex. Up to this many, any stack has room.
const SHALLOW_ORDER: usize = 64;

thread_local! {
    static CANONIZER: RefCell<EdgeColoredCanonizer> = RefCell::new(EdgeColoredCanonizer::new());
}

/// For each item, how many distinct ones are less.
fn colours<T: Ord>(items: &[T]) -> Vec<u32> {
    let mut distinct: Vec<&T> = items.iter().collect();
    distinct.sort_unstable();
    distinct.dedup();
    items.iter().map(|item| distinct.partition_point(|other| *other < item) as u32).collect()
}

impl Graph {
    /// The graph with its labels as colours. Parallel edges become one, coloured by all their labels.
    fn coloured(&self) -> EdgeColoredGraph {
        let rank = self.ranks();
        let mut coloured = if self.is_directed() {
            EdgeColoredGraph::new_directed(self.order())
        } else {
            EdgeColoredGraph::new(self.order())
        };
        let mut bundles = BTreeMap::<[usize; 2], Vec<&Option<Position>>>::new();
        for edge in self.edges() {
            bundles.entry([rank(edge.from), rank(edge.to)]).or_default().push(&edge.label);
        }
        let of_edges = colours(&Vec::from_iter(bundles.values()));
        for (&[from, to], colour) in bundles.keys().zip(of_edges) {
            coloured.add_edge(from, to, colour);
        }
        let labels: Vec<_> = self.vertices().map(|vertex| self.label(vertex)).collect();
        coloured.set_vertex_colors(colours(&labels));
        coloured
    }

    pub fn has_canonical_form(&self) -> bool {
        self.order() <= MAX_ORDER
    }

    /// The graph on 0, 1, 2… that stands for all those isomorphic to this, with directions and labels kept.
    pub fn canonical(&self, budget: &Budget) -> Result<Graph> {
        let order = self.order();
        if order > MAX_ORDER {
            return Err(Error::too_large(format!(
                "Isomorphism is decided for graphs of at most {MAX_ORDER} vertices."
            )));
        }
        budget.spend(16 * self.size() + order * order / 8)?;
        if order == 0 {
            return Graph::numbered(0, Vec::new(), self.is_directed());
        }
        let coloured = self.coloured();
        let search = || CANONIZER.with_borrow_mut(|canonizer| canonizer.canonize(&coloured));
        let found = if order <= SHALLOW_ORDER { search() } else { on_own_stack(search) };

        let mut numbers = vec![Vertex(0); order];
        for (number, &rank) in found.labeling.iter().enumerate() {
            numbers[rank as usize] = Vertex(number);
        }
        let rank = self.ranks();
        let edges = self.edges().map(|edge| Edge {
            from: numbers[rank(edge.from)],
            to: numbers[rank(edge.to)],
            label: edge.label.clone(),
        });
        let mut canonical = Graph::numbered(order, edges.collect(), self.is_directed())?;
        for (vertex, &number) in self.vertices().zip(&numbers) {
            if let Some(label) = self.label(vertex) {
                canonical.set_label(number, Some(label.clone()))?;
            }
        }
        Ok(canonical)
    }
}

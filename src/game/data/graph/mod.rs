//! Graphs, perhaps with directions and labels, whose vertices have names.
//!
//! A search deletes vertices from one graph millions of times. So a graph is a choice of the vertices
//! and edges of a [`Whole`], which all its subgraphs share. Two graphs are equal if they have the same
//! names, edges and labels, whatever wholes they came from.

pub(crate) mod families;
mod labelling;
pub(crate) mod records;
mod subset;

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use self::subset::Subset;
use crate::error::{Error, Result};
use crate::game::rulesets::Position;

const MAX_VERTICES: usize = 10_000;
const MAX_EDGES: usize = 1_000_000;

/// The place of a vertex in the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Vertex(usize);

/// An edge, with the names of its ends or with their places.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Edge<V = Position> {
    pub from: V,
    pub to: V,
    pub label: Option<Position>,
}

#[derive(Clone, Copy, Debug)]
struct Incidence {
    edge: usize,
    other: Vertex,
}

#[derive(Debug)]
struct Whole {
    is_directed: bool,
    /// In increasing order, as are the edges.
    names: Vec<Position>,
    edges: Vec<Edge<Vertex>>,
    /// The edges at each vertex, in either direction.
    incidences: Vec<Vec<Incidence>>,
    vertex_hashes: Vec<u64>,
    edge_hashes: Vec<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    whole: Arc<Whole>,
    vertices: Subset,
    edges: Subset,
    /// The label of each vertex of the whole, if any has one.
    labels: Option<Arc<Vec<Option<Position>>>>,
    /// The sum of the hashes of its vertices, labels and edges.
    hash: u64,
}

fn digest(part: impl Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(part);
    (hash ^ hash >> 31).wrapping_mul(hash | 1)
}

pub(super) fn require_size(vertices: usize, edges: usize) -> Result<()> {
    if vertices > MAX_VERTICES || edges > MAX_EDGES {
        return Err(Error::too_large(format!(
            "A graph may have at most {MAX_VERTICES} vertices and {MAX_EDGES} edges."
        )));
    }
    Ok(())
}

/// Graphs inside graphs could nest to any depth.
fn require_no_graph(part: &Position) -> Result<()> {
    if part.holds_a_graph() {
        return Err(Error::invalid("A vertex or a label cannot itself hold a graph."));
    }
    Ok(())
}

impl Graph {
    /// The ends of the edges need not be among the `names`. An edge with no label counts only once.
    pub fn new(mut names: Vec<Position>, edges: Vec<Edge>, is_directed: bool) -> Result<Graph> {
        names.extend(edges.iter().flat_map(|edge| [edge.from.clone(), edge.to.clone()]));
        names.sort_unstable();
        names.dedup();
        let vertex = |name: &Position| Vertex(names.partition_point(|other| other < name));
        let edges = edges.into_iter().map(|edge| Edge {
            from: vertex(&edge.from),
            to: vertex(&edge.to),
            label: edge.label,
        });
        let edges = edges.collect();
        Graph::from_sorted(names, edges, is_directed)
    }

    /// The graph on the vertices 0 to `order - 1`.
    fn numbered(order: usize, edges: Vec<Edge<Vertex>>, is_directed: bool) -> Result<Graph> {
        require_size(order, 0)?;
        Graph::from_sorted((0..order).map(Position::heap).collect(), edges, is_directed)
    }

    fn from_sorted(
        names: Vec<Position>,
        mut edges: Vec<Edge<Vertex>>,
        is_directed: bool,
    ) -> Result<Graph> {
        for edge in &mut edges {
            if !is_directed && edge.from > edge.to {
                std::mem::swap(&mut edge.from, &mut edge.to);
            }
        }
        edges.sort_unstable();
        edges.dedup_by(|later, earlier| later == earlier && later.label.is_none());
        require_size(names.len(), edges.len())?;
        let labels = edges.iter().filter_map(|edge| edge.label.as_ref());
        names.iter().chain(labels).try_for_each(require_no_graph)?;

        let vertex_hashes: Vec<u64> = names.iter().map(|name| digest((1, name))).collect();
        let mut edge_hashes = Vec::with_capacity(edges.len());
        let mut incidences = vec![Vec::new(); names.len()];
        for (edge, Edge { from, to, label }) in edges.iter().enumerate() {
            edge_hashes.push(digest((vertex_hashes[from.0], vertex_hashes[to.0], label)));
            incidences[from.0].push(Incidence { edge, other: *to });
            incidences[to.0].push(Incidence { edge, other: *from });
        }
        let hashes = vertex_hashes.iter().chain(&edge_hashes).copied();
        Ok(Graph {
            vertices: Subset::full(names.len()),
            edges: Subset::full(edges.len()),
            labels: None,
            hash: hashes.fold(0, u64::wrapping_add),
            whole: Arc::new(Whole {
                is_directed,
                names,
                edges,
                incidences,
                vertex_hashes,
                edge_hashes,
            }),
        })
    }

    pub fn is_directed(&self) -> bool {
        self.whole.is_directed
    }

    pub fn order(&self) -> usize {
        self.vertices.len()
    }

    /// The vertices and the edges together, as a measure of work.
    pub fn size(&self) -> usize {
        self.vertices.len() + self.edges.len()
    }

    /// A hash from which deleting any one thing takes away a fixed amount.
    pub fn additive_hash(&self) -> u64 {
        self.hash
    }

    /// In the order of their names.
    pub fn vertices(&self) -> impl Iterator<Item = Vertex> {
        self.vertices.iter().map(Vertex)
    }

    pub fn edges(&self) -> impl Iterator<Item = &Edge<Vertex>> {
        self.edges.iter().map(|edge| &self.whole.edges[edge])
    }

    pub fn named_edges(&self) -> impl Iterator<Item = Edge> {
        self.edges().map(|edge| Edge {
            from: self.name(edge.from).clone(),
            to: self.name(edge.to).clone(),
            label: edge.label.clone(),
        })
    }

    pub fn name(&self, vertex: Vertex) -> &Position {
        &self.whole.names[vertex.0]
    }

    pub fn find(&self, name: &Position) -> Option<Vertex> {
        let names = &self.whole.names;
        let place = match *name {
            Position::Int(n) if usize::try_from(n).is_ok_and(|n| names.get(n) == Some(name)) => {
                n as usize
            }
            _ => names.binary_search(name).ok()?,
        };
        self.vertices.contains(place).then_some(Vertex(place))
    }

    pub fn label(&self, vertex: Vertex) -> Option<&Position> {
        self.labels.as_ref()?[vertex.0].as_ref()
    }

    fn hash_of(&self, vertex: Vertex) -> u64 {
        let of_name = self.whole.vertex_hashes[vertex.0];
        self.label(vertex).map_or(of_name, |label| digest((of_name, label)))
    }

    pub fn set_label(&mut self, vertex: Vertex, label: Option<Position>) -> Result<()> {
        label.iter().try_for_each(require_no_graph)?;
        self.hash = self.hash.wrapping_sub(self.hash_of(vertex));
        let order = self.whole.names.len();
        let labels = self.labels.get_or_insert_with(|| Arc::new(vec![None; order]));
        Arc::make_mut(labels)[vertex.0] = label;
        self.hash = self.hash.wrapping_add(self.hash_of(vertex));
        Ok(())
    }

    fn incidences(&self, vertex: Vertex) -> impl Iterator<Item = Incidence> {
        let all = self.whole.incidences[vertex.0].iter().copied();
        all.filter(|incidence| self.edges.contains(incidence.edge))
    }

    /// The ends of edges at the vertex, in either direction. A loop has two.
    pub fn degree(&self, vertex: Vertex) -> usize {
        self.incidences(vertex).count()
    }

    /// The edges that lead away from the vertex.
    fn exits(&self, vertex: Vertex) -> impl Iterator<Item = Incidence> {
        self.incidences(vertex).filter(move |incidence| {
            !self.is_directed() || self.whole.edges[incidence.edge].from == vertex
        })
    }

    /// The vertices that one edge leads to, in order.
    pub fn neighbours(&self, vertex: Vertex) -> SmallVec<[Vertex; 8]> {
        let mut found: SmallVec<_> = self.exits(vertex).map(|exit| exit.other).collect();
        found.dedup();
        found
    }

    fn drop_edge(&mut self, edge: usize) {
        if self.edges.remove(edge) {
            self.hash = self.hash.wrapping_sub(self.whole.edge_hashes[edge]);
        }
    }

    pub fn remove_vertex(&mut self, vertex: Vertex) {
        if self.vertices.remove(vertex.0) {
            self.hash = self.hash.wrapping_sub(self.hash_of(vertex));
            for place in 0..self.whole.incidences[vertex.0].len() {
                self.drop_edge(self.whole.incidences[vertex.0][place].edge);
            }
        }
    }

    /// Removes one such edge, with any label if none is given. False if there is none.
    pub fn remove_edge(&mut self, edge: &Edge<Vertex>) -> bool {
        let is_it = |exit: &Incidence| {
            let has_label = edge.label.is_none() || self.whole.edges[exit.edge].label == edge.label;
            exit.other == edge.to && has_label
        };
        let Some(exit) = self.exits(edge.from).find(is_it) else { return false };
        self.drop_edge(exit.edge);
        true
    }

    pub fn with_more(&self, mut names: Vec<Position>, mut edges: Vec<Edge>) -> Result<Graph> {
        names.extend(self.vertices().map(|vertex| self.name(vertex).clone()));
        edges.extend(self.named_edges());
        let mut larger = Graph::new(names, edges, self.is_directed())?;
        for vertex in self.vertices() {
            if let Some(label) = self.label(vertex)
                && let Some(same) = larger.find(self.name(vertex))
            {
                larger.set_label(same, Some(label.clone()))?;
            }
        }
        Ok(larger)
    }

    /// The connected components, with directions ignored, in the order of their first vertices.
    pub fn components(&self) -> impl Iterator<Item = Graph> {
        let mut unseen = self.vertices.clone();
        self.vertices().filter_map(move |start| {
            if !unseen.remove(start.0) {
                return None;
            }
            let mut part = Graph {
                whole: self.whole.clone(),
                vertices: Subset::empty(self.whole.names.len()),
                edges: Subset::empty(self.whole.edges.len()),
                labels: self.labels.clone(),
                hash: 0,
            };
            let mut pending = SmallVec::<[Vertex; 32]>::from_slice(&[start]);
            while let Some(vertex) = pending.pop() {
                part.vertices.insert(vertex.0);
                part.hash = part.hash.wrapping_add(self.hash_of(vertex));
                for Incidence { edge, other } in self.incidences(vertex) {
                    if !part.edges.contains(edge) {
                        part.edges.insert(edge);
                        part.hash = part.hash.wrapping_add(self.whole.edge_hashes[edge]);
                        if unseen.remove(other.0) {
                            pending.push(other);
                        }
                    }
                }
            }
            Some(part)
        })
    }

    /// The list that `graph` reads: `[a, b]` or `[a, b, label]` for an edge, and `[v]` for a lone vertex.
    pub fn entries(&self) -> Position {
        let edges = self.named_edges().map(Edge::into_list);
        let alone = self.vertices().filter(|&vertex| self.degree(vertex) == 0);
        let alone = alone.map(|vertex| Position::List([self.name(vertex).clone()].into()));
        Position::List(edges.chain(alone).collect())
    }

    /// Reads what [`entries`](Self::entries) writes.
    pub fn from_entries(entries: &Position, is_directed: bool) -> Result<Graph> {
        let refusal = |part: &Position, what: &str| {
            Error::invalid(format!("{part} is not {what}."))
                .with_hint("A graph is a list of `[from, to]` or `[from, to, label]`, and of `[v]` for a lone vertex.")
        };
        let (Position::List(entries) | Position::Set(entries)) = entries else {
            return Err(refusal(entries, "a graph"));
        };
        let mut names = Vec::new();
        let mut edges = Vec::new();
        for entry in entries.iter() {
            match entry {
                Position::List(parts) if let [alone] = &**parts => names.push(alone.clone()),
                Position::List(parts)
                    if let [from, to, label @ ..] = &**parts
                        && label.len() <= 1 =>
                {
                    edges.push(Edge {
                        from: from.clone(),
                        to: to.clone(),
                        label: label.first().cloned(),
                    });
                }
                _ => return Err(refusal(entry, "an edge")),
            }
        }
        Graph::new(names, edges, is_directed)
    }

    /// Each name with its label, for the vertices that have one.
    pub fn labelled(&self) -> impl Iterator<Item = (&Position, &Position)> {
        self.vertices().filter_map(|vertex| Some((self.name(vertex), self.label(vertex)?)))
    }

    /// For each vertex of the whole, how many of this graph's come before it.
    pub fn ranks(&self) -> impl Fn(Vertex) -> usize + use<> {
        let vertices: Vec<Vertex> = self.vertices().collect();
        move |vertex| vertices.partition_point(|&other| other < vertex)
    }
}

impl Edge {
    pub fn into_list(self) -> Position {
        Position::List([self.from, self.to].into_iter().chain(self.label).collect())
    }
}

impl Edge<Vertex> {
    fn between(from: usize, to: usize) -> Edge<Vertex> {
        Edge { from: Vertex(from), to: Vertex(to), label: None }
    }
}

impl Ord for Graph {
    fn cmp(&self, other: &Graph) -> Ordering {
        fn names(graph: &Graph) -> impl Iterator<Item = &Position> {
            graph.vertices().map(|vertex| graph.name(vertex))
        }
        (self.is_directed().cmp(&other.is_directed()))
            .then_with(|| names(self).cmp(names(other)))
            .then_with(|| self.named_edges().cmp(other.named_edges()))
            .then_with(|| self.labelled().cmp(other.labelled()))
    }
}

impl PartialOrd for Graph {
    fn partial_cmp(&self, other: &Graph) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Graph) -> bool {
        if self.hash != other.hash {
            return false;
        }
        let is_same_choice = Arc::ptr_eq(&self.whole, &other.whole)
            && self.vertices == other.vertices
            && self.edges == other.edges;
        if is_same_choice {
            return self.labels == other.labels || self.labelled().eq(other.labelled());
        }
        self.cmp(other).is_eq()
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

//! Graphs with Left's edges and Right's. An edge ends at a node, or leaves the graph at a *leaf*.

use std::hash::Hash;

use indexmap::IndexSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::Player;
use crate::progress::Stage;

/// The most nodes, and the most edges. Twice as many nodes must still have numbers.
const MAX_SIZE: usize = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Node(u32);

impl Node {
    pub const FIRST: Node = Node(0);

    pub fn new(index: usize) -> Node {
        Node(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target<L, N = Node> {
    Node(N),
    Leaf(L),
}

/// A node, with the player who is to move there.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub node: Node,
    pub mover: Player,
}

impl Turn {
    pub fn index(self) -> usize {
        2 * self.node.index() + self.mover as usize
    }

    pub fn at(index: usize) -> Turn {
        Turn { node: Node::new(index / 2), mover: Player::BOTH[index % 2] }
    }
}

/// It is written in order: the moves of each player at the first node, then at the second, and so on.
#[derive(Clone)]
pub(crate) struct Graph<L> {
    /// 1 if both players have the same list of moves, and otherwise 2.
    lists: usize,
    /// Where each list starts among the targets, and then where the last ends.
    starts: Vec<u32>,
    targets: Vec<Target<L>>,
}

fn too_many_moves() -> Error {
    Error::too_large("The graph of this game has too many moves to number.")
}

impl<L> Default for Graph<L> {
    fn default() -> Self {
        Graph::new(false)
    }
}

impl<L> Graph<L> {
    pub fn new(is_impartial: bool) -> Self {
        Graph { lists: if is_impartial { 1 } else { 2 }, starts: vec![0], targets: Vec::new() }
    }

    /// The players whose lists must be written for each node.
    pub fn listed_players(&self) -> &'static [Player] {
        &[Player::Left, Player::Right][..self.lists]
    }

    pub fn push(&mut self, target: Target<L>, budget: &Budget) -> Result<()> {
        budget.push_room(&self.targets)?;
        self.targets.push(target);
        Ok(())
    }

    pub fn end_list(&mut self, budget: &Budget) -> Result<()> {
        if self.targets.len().max(self.starts.len()) > MAX_SIZE {
            return Err(too_many_moves());
        }
        budget.push_room(&self.starts)?;
        self.starts.push(self.targets.len() as u32);
        Ok(())
    }

    pub fn len(&self) -> usize {
        (self.starts.len() - 1) / self.lists
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> + use<L> {
        (0..self.len()).map(Node::new)
    }

    pub fn targets(&self) -> &[Target<L>] {
        &self.targets
    }

    pub fn leaves(&self) -> impl Iterator<Item = &L> {
        self.targets.iter().filter_map(|target| match target {
            Target::Node(_) => None,
            Target::Leaf(leaf) => Some(leaf),
        })
    }

    pub fn has_inner_edge(&self) -> bool {
        self.leaves().count() < self.targets.len()
    }

    #[inline]
    pub fn moves(&self, node: Node, player: Player) -> &[Target<L>] {
        let list = if self.lists == 1 { node.index() } else { 2 * node.index() + player as usize };
        &self.targets[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    /// The nodes to which a player can move.
    pub fn successors(&self, node: Node, player: Player) -> impl Iterator<Item = Node> {
        self.moves(node, player).iter().filter_map(|target| match target {
            Target::Node(next) => Some(*next),
            Target::Leaf(_) => None,
        })
    }

    /// The graph of all the states that can be reached from some. Those are its first nodes, in order.
    pub fn explore<S: Clone + Eq + Hash>(
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
        mut moves: impl FnMut(&S, Player) -> Result<Vec<Target<L, S>>>,
    ) -> Result<Explored<L, S>> {
        let mut states: IndexSet<S, FxBuildHasher> = starts.into_iter().collect();
        let mut graph = Graph::default();
        while let Some(state) = states.get_index(graph.len()).cloned() {
            budget.report(|| Stage::new(format!("{} positions found", states.len())));
            for player in Player::BOTH {
                for next in moves(&state, player)? {
                    budget.spend(4)?;
                    let target = match next {
                        Target::Node(next) => Target::Node(Node::new(states.insert_full(next).0)),
                        Target::Leaf(leaf) => Target::Leaf(leaf),
                    };
                    graph.push(target, budget)?;
                }
                graph.end_list(budget)?;
            }
        }
        Ok(Explored { graph, states })
    }

    /// The graph of the sum of two games whose graphs have no leaves. Its nodes are all the pairs.
    pub fn sum(&self, other: &Graph<L>, budget: &Budget) -> Result<Graph<L>> {
        let mut sum = Graph::default();
        let pair = |ours: Node, theirs: Node| {
            Target::Node(Node::new(ours.index() * other.len() + theirs.index()))
        };
        if self.len().saturating_mul(other.len()) > MAX_SIZE {
            return Err(too_many_moves());
        }
        for ours in self.nodes() {
            for theirs in other.nodes() {
                for player in Player::BOTH {
                    budget.tick()?;
                    for next in self.successors(ours, player) {
                        sum.push(pair(next, theirs), budget)?;
                    }
                    for next in other.successors(theirs, player) {
                        sum.push(pair(ours, next), budget)?;
                    }
                    sum.end_list(budget)?;
                }
            }
        }
        Ok(sum)
    }

    /// The same edges, with other leaves.
    pub fn with_leaves<M>(&self, mut change: impl FnMut(&L) -> Result<M>) -> Result<Graph<M>> {
        let mut targets = Vec::with_capacity(self.targets.len());
        for target in &self.targets {
            targets.push(match target {
                Target::Node(node) => Target::Node(*node),
                Target::Leaf(leaf) => Target::Leaf(change(leaf)?),
            });
        }
        Ok(Graph { lists: self.lists, starts: self.starts.clone(), targets })
    }

    /// The strong components, each after all those that it can reach.
    pub fn components(&self, budget: &Budget) -> Result<Vec<Vec<Node>>> {
        let mut edges = Vec::new();
        for node in self.nodes() {
            for &player in self.listed_players() {
                edges.extend(self.successors(node, player).map(|next| [node.0, next.0]));
            }
        }
        strong_components(self.len(), &edges, Node::new, budget)
    }

    /// The same for play in which the players take turns.
    pub(super) fn components_of_turns(&self, budget: &Budget) -> Result<Vec<Vec<Turn>>> {
        let mut edges = Vec::new();
        for index in 0..2 * self.len() {
            let Turn { node, mover } = Turn::at(index);
            for node in self.successors(node, mover) {
                let next = Turn { node, mover: mover.opponent() };
                edges.push([index as u32, next.index() as u32]);
            }
        }
        strong_components(2 * self.len(), &edges, Turn::at, budget)
    }

    /// Whether no play in turns goes on for ever among the nodes.
    pub fn is_stopper(&self, budget: &Budget) -> Result<bool> {
        Ok(self.components_of_turns(budget)?.len() == 2 * self.len())
    }
}

impl<L: Clone> Graph<L> {
    /// The graph on some of the nodes, in their order. Each other node becomes the leaf that it is given,
    /// and if one that is needed has none, there is no such graph.
    pub fn part(
        &self,
        nodes: &[Node],
        leaves: &[Option<L>],
        budget: &Budget,
    ) -> Result<Option<Graph<L>>> {
        let places: FxHashMap<Node, usize> = nodes.iter().copied().zip(0..).collect();
        let mut part = Graph::default();
        for &node in nodes {
            for player in Player::BOTH {
                for target in self.moves(node, player) {
                    let target = match target {
                        Target::Leaf(leaf) => Target::Leaf(leaf.clone()),
                        Target::Node(next) => match (places.get(next), &leaves[next.index()]) {
                            (Some(&place), _) => Target::Node(Node::new(place)),
                            (None, Some(leaf)) => Target::Leaf(leaf.clone()),
                            (None, None) => return Ok(None),
                        },
                    };
                    part.push(target, budget)?;
                }
                part.end_list(budget)?;
            }
        }
        Ok(Some(part))
    }

    /// The graph with the players exchanged. The leaves stay as they are.
    pub fn mirrored(&self, budget: &Budget) -> Result<Graph<L>> {
        let mut mirror = Graph::default();
        for node in self.nodes() {
            for player in Player::BOTH {
                for target in self.moves(node, player.opponent()) {
                    mirror.push(target.clone(), budget)?;
                }
                mirror.end_list(budget)?;
            }
        }
        Ok(mirror)
    }
}

/// A graph, and the state that each node stands for.
pub(crate) struct Explored<L, S> {
    pub graph: Graph<L>,
    pub states: IndexSet<S, FxBuildHasher>,
}

fn strong_components<T>(
    count: usize,
    edges: &[[u32; 2]],
    vertex: fn(usize) -> T,
    budget: &Budget,
) -> Result<Vec<Vec<T>>> {
    budget.allocate(64 * count + 16 * edges.len())?;
    budget.spend(count + edges.len())?;
    let mut graph = DiGraph::<(), ()>::with_capacity(count, edges.len());
    for _ in 0..count {
        graph.add_node(());
    }
    for &[from, to] in edges {
        graph.add_edge(from.into(), to.into(), ());
    }
    let named = |members: Vec<NodeIndex>| members.iter().map(|at| vertex(at.index())).collect();
    Ok(kosaraju_scc(&graph).into_iter().map(named).collect())
}

/// For each node, the nodes from which one player can move to it, once for each such move.
pub(super) struct Sources {
    starts: Vec<u32>,
    nodes: Vec<Node>,
}

impl Sources {
    pub fn new<L>(graph: &Graph<L>, player: Player, budget: &Budget) -> Result<Sources> {
        budget.allocate(4 * (graph.len() + graph.targets.len()))?;
        let mut starts = vec![0u32; graph.len() + 1];
        for node in graph.nodes() {
            budget.tick()?;
            for next in graph.successors(node, player) {
                starts[next.index()] += 1;
            }
        }
        // Each list is filled from its end.
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut nodes = vec![Node::FIRST; total as usize];
        for node in graph.nodes() {
            budget.tick()?;
            for next in graph.successors(node, player) {
                starts[next.index()] -= 1;
                nodes[starts[next.index()] as usize] = node;
            }
        }
        Ok(Sources { starts, nodes })
    }

    pub fn of(&self, node: Node) -> &[Node] {
        &self.nodes[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }
}

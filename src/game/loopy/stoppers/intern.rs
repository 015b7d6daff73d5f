//! Gives one handle to each value.
//!
//! Equal stoppers in simplest form have equal options. So a node that is on no cycle is found by its options.
//! One on a cycle is found by a digest of the top of its tree, and then by a comparison.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Entry, Options, Stopper, Stops, options_at};
use crate::error::{Result, certain};
use crate::game::Player;
use crate::game::loopy::graph::Turn;
use crate::game::loopy::{Engine, Graph, Node, Target};

const DEPTH: usize = 4;

/// A hash of the tree to each depth, in which a short game is a leaf.
#[derive(Clone, Copy, Default)]
pub(super) struct Digests([u64; DEPTH + 1]);

impl Digests {
    pub fn of_short(stopper: Stopper) -> Digests {
        Digests([u64::from(stopper.0) + 1; DEPTH + 1])
    }
}

impl Engine<'_> {
    /// Those of the nodes of a graph in simplest form.
    fn digests(&self, graph: &Graph<Stopper>) -> Vec<Digests> {
        let mut digests = vec![Digests::default(); graph.len()];
        for depth in 0..DEPTH {
            for node in graph.nodes() {
                let sums = Player::BOTH.map(|player| {
                    let mut sum = 0u64;
                    for target in graph.moves(node, player) {
                        let below = match *target {
                            Target::Node(next) => digests[next.index()],
                            Target::Leaf(leaf) => self.entry(leaf).digests,
                        };
                        sum = sum.wrapping_add(FxBuildHasher.hash_one([1, below.0[depth]]));
                    }
                    sum
                });
                digests[node.index()].0[depth + 1] = FxBuildHasher.hash_one(sums);
            }
        }
        digests
    }

    /// The stops of the nodes of a stopper, none of which is a number.
    ///
    /// The left stop is the greatest right stop of a Left option. So the recursion follows play in turns, and ends.
    fn stops(&self, graph: &Graph<Stopper>) -> Result<Vec<Stops>> {
        let mut stops = vec![Stops { left: f64::NEG_INFINITY, right: f64::INFINITY }; graph.len()];
        for Turn { node, mover } in graph.components_of_turns(self.budget)?.concat() {
            for target in graph.moves(node, mover) {
                let option = match *target {
                    Target::Node(next) => stops[next.index()],
                    Target::Leaf(leaf) => certain(self.entry(leaf).stops, "a value has no stops")?,
                };
                let ours = &mut stops[node.index()];
                match mover {
                    Player::Left => ours.left = ours.left.max(option.right),
                    Player::Right => ours.right = ours.right.min(option.left),
                }
            }
        }
        Ok(stops)
    }

    /// Adds a strong component that is canonical, and new. Gives the handles of its nodes.
    fn add_component(&mut self, graph: &Graph<Stopper>) -> Result<Vec<Stopper>> {
        let digests = self.digests(graph);
        let stops = self.stops(graph)?;
        let has_cycle = graph.has_inner_edge();
        let stoppers = &mut self.memo.stoppers;
        let component = stoppers.next_handles(graph.len())?;
        let handle = |node: Node| Stopper(component.start + node.index() as u32);
        for node in graph.nodes() {
            let options = options_at(graph, node, handle);
            let digests = digests[node.index()];
            stoppers.by_options.insert(options.clone(), handle(node));
            if has_cycle {
                stoppers.by_digest.entry(digests.0[DEPTH]).or_default().push(handle(node));
            }
            stoppers.entries.push(Entry {
                options: Some(options),
                short: None,
                stops: Some(stops[node.index()]),
                component: component.clone(),
                digests,
            });
        }
        Ok(graph.nodes().map(handle).collect())
    }

    /// The options are canonical and sorted, and none is dominated or reversible.
    pub(super) fn intern_node(&mut self, options: Options) -> Result<Stopper> {
        if let Some(&known) = self.memo.stoppers.by_options.get(&options) {
            return Ok(known);
        }
        if let Some(short) = self.short_value(&options)? {
            return Ok(short);
        }
        Ok(self.add_component(&self.graph_of_options(&options)?)?[0])
    }

    /// `part` is a strong component in simplest form, and `drafts` are its nodes in the draft.
    pub(super) fn intern_cycle(
        &mut self,
        part: &Graph<Stopper>,
        drafts: &[Node],
    ) -> Result<Vec<Stopper>> {
        let digests = Vec::from_iter(self.digests(part).iter().map(|digests| digests.0[DEPTH]));
        let drafts = Vec::from_iter(drafts.iter().map(|&node| Stopper::draft(node)));

        // Each node is a follower of every other, so if one is known then all are.
        let mut known = Vec::new();
        for (digest, &draft) in digests.iter().zip(&drafts) {
            let rivals = self.memo.stoppers.by_digest.get(digest).cloned().unwrap_or_default();
            let Some(place) = self.place_of_equal(draft, &rivals)? else { break };
            known.push(rivals[place]);
        }
        if known.len() == drafts.len() {
            return Ok(known);
        }

        // The first node of each value stands for all the others.
        let mut firsts = Vec::new();
        let mut fused = Vec::new();
        let mut by_digest = FxHashMap::<u64, Vec<Node>>::default();
        for node in part.nodes() {
            let alike = by_digest.entry(digests[node.index()]).or_default();
            let rivals = Vec::from_iter(alike.iter().map(|rival| drafts[rival.index()]));
            if let Some(place) = self.place_of_equal(drafts[node.index()], &rivals)? {
                fused.push(fused[alike[place].index()]);
            } else {
                fused.push(Node::new(firsts.len()));
                firsts.push(node);
                alike.push(node);
            }
        }
        let mut graph = Graph::default();
        for node in firsts {
            for player in Player::BOTH {
                for &target in part.moves(node, player) {
                    let target = match target {
                        Target::Node(next) => Target::Node(fused[next.index()]),
                        Target::Leaf(_) => target,
                    };
                    graph.push(target, self.budget)?;
                }
                graph.end_list(self.budget)?;
            }
        }
        let handles = self.add_component(&graph)?;
        Ok(fused.into_iter().map(|node| handles[node.index()]).collect())
    }

    fn place_of_equal(&mut self, game: Stopper, rivals: &[Stopper]) -> Result<Option<usize>> {
        for (place, &rival) in rivals.iter().enumerate() {
            self.budget.tick()?;
            if self.survives(game, rival)? && self.survives(rival, game)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}

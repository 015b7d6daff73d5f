//! The onsides of the nodes of any graph. Its offsides are the negatives of the onsides of its negative.
//!
//! Two methods give stoppers U with U⁺ ≥ G⁺, and each such U is the onside once G⁺ ≥ U⁺ is proved too.
//!
//! *Sidling* starts every node at `on`, and works its equation out again and again. If that comes to rest,
//! it has found the onsides (*Winning Ways*, chapter 11). It may not: `x = {0 | x}` gives 1, 1/2, 1/4, ….
//!
//! *Unrolling* lets Right make only so many moves in one run of play in turns round a cycle, which leaves a
//! stopper. If Left survives G − U, moving second, then the limit has cost Right nothing.

use std::collections::VecDeque;

use super::{Stopper, options_at};
use crate::error::Result;
use crate::game::Player;
use crate::game::loopy::graph::{Sources, Turn};
use crate::game::loopy::{Engine, Graph, Node, Side, Target};

/// Sidling is given up when a node has changed so often, or after so many steps for each move of the graph.
const MAX_CHANGES: u8 = 12;
const SIDLING_STEPS: u64 = 2000;
/// The limits on Right's moves that unrolling tries.
const LIMITS: [u8; 6] = [0, 1, 2, 4, 8, 16];

/// A position of an unrolled graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Unrolled {
    node: Node,
    /// The player whose move would go on with the run.
    next: Player,
    /// Right's moves in the run so far.
    count: u8,
}

impl Unrolled {
    fn afresh(node: Node) -> Unrolled {
        Unrolled { node, next: Player::Left, count: 0 }
    }
}

impl Engine<'_> {
    /// The side of each node, where it is found. The leaves must be the same side of what they stand for.
    pub(in crate::game::loopy) fn sides_of_graph(
        &mut self,
        graph: &Graph<Stopper>,
        side: Side,
    ) -> Result<Vec<Option<Stopper>>> {
        if side == Side::On || graph.is_stopper(self.budget)? {
            return self.onsides(graph);
        }
        let negative = graph.mirrored(self.budget)?.with_leaves(|&leaf| self.opposite(leaf))?;
        let mut sides = self.onsides(&negative)?;
        for side in sides.iter_mut().flatten() {
            *side = self.opposite(*side)?;
        }
        Ok(sides)
    }

    fn onsides(&mut self, graph: &Graph<Stopper>) -> Result<Vec<Option<Stopper>>> {
        let mut values = vec![None; graph.len()];
        let mut has_skipped = false;
        for component in graph.components(self.budget)? {
            let Some(part) = graph.part(&component, &values, self.budget)? else {
                has_skipped = true;
                continue;
            };
            for (node, value) in component.iter().zip(self.onsides_of_component(&part)?) {
                values[node.index()] = value;
            }
        }
        // A node may have an onside although one below it has none.
        let unsolved = Vec::from_iter(graph.nodes().filter(|node| values[node.index()].is_none()));
        if has_skipped && let Some(part) = graph.part(&unsolved, &values, self.budget)? {
            for (node, value) in unsolved.iter().zip(self.unroll(&part)?) {
                values[node.index()] = value;
            }
        }
        Ok(values)
    }

    pub(super) fn onsides_of_component(
        &mut self,
        graph: &Graph<Stopper>,
    ) -> Result<Vec<Option<Stopper>>> {
        if !graph.has_inner_edge() {
            return Ok(vec![Some(self.value_of_options(options_at(
                graph,
                Node::FIRST,
                Stopper::draft,
            ))?)]);
        }
        let values = if graph.is_stopper(self.budget)? {
            Some(self.values_of_stopper(graph)?)
        } else {
            let steps = SIDLING_STEPS * graph.targets().len() as u64;
            self.budget.within(steps, || self.sidle(graph))?.flatten()
        };
        match values {
            Some(values) => Ok(values.into_iter().map(Some).collect()),
            None => self.unroll(graph),
        }
    }

    pub(in crate::game::loopy) fn on(&mut self) -> Result<Stopper> {
        let mut graph = Graph::default();
        graph.push(Target::Node(Node::FIRST), self.budget)?;
        graph.end_list(self.budget)?;
        graph.end_list(self.budget)?;
        Ok(self.values_of_stopper(&graph)?[0])
    }

    /// `None` if it does not soon come to rest.
    fn sidle(&mut self, graph: &Graph<Stopper>) -> Result<Option<Vec<Stopper>>> {
        let left_sources = Sources::new(graph, Player::Left, self.budget)?;
        let right_sources = Sources::new(graph, Player::Right, self.budget)?;
        let mut values = vec![self.on()?; graph.len()];
        let mut changes = vec![0; graph.len()];
        let mut pending = VecDeque::from_iter(graph.nodes());
        let mut is_pending = vec![true; graph.len()];
        while let Some(node) = pending.pop_front() {
            is_pending[node.index()] = false;
            let value =
                self.value_of_options(options_at(graph, node, |next| values[next.index()]))?;
            if value == values[node.index()] {
                continue;
            }
            values[node.index()] = value;
            changes[node.index()] += 1;
            if changes[node.index()] > MAX_CHANGES {
                return Ok(None);
            }
            for &source in left_sources.of(node).iter().chain(right_sources.of(node)) {
                if !std::mem::replace(&mut is_pending[source.index()], true) {
                    pending.push_back(source);
                }
            }
        }
        Ok(Some(values))
    }

    fn unroll(&mut self, graph: &Graph<Stopper>) -> Result<Vec<Option<Stopper>>> {
        let mut cycle_of = vec![0; 2 * graph.len()];
        for (number, component) in graph.components_of_turns(self.budget)?.iter().enumerate() {
            for turn in component {
                cycle_of[turn.index()] = number;
            }
        }
        let mut values = vec![None; graph.len()];
        for limit in LIMITS {
            let starts = graph.nodes().map(Unrolled::afresh);
            let moves = |from: &Unrolled, player| {
                Ok(unrolled_moves(graph, &cycle_of, limit, *from, player))
            };
            let unrolled = Graph::explore(starts, self.budget, moves)?.graph;
            let bounds = self.onsides(&unrolled)?;
            self.memo.stoppers.load(graph);
            for node in graph.nodes() {
                if let (None, Some(bound)) = (values[node.index()], bounds[node.index()])
                    && self.survives(Stopper::draft(node), bound)?
                {
                    values[node.index()] = Some(bound);
                }
            }
            if values.iter().any(Option::is_some) {
                break;
            }
        }
        // The nodes that are solved become leaves, which breaks some of the cycles through the rest.
        let unsolved = Vec::from_iter(graph.nodes().filter(|node| values[node.index()].is_none()));
        if (1..graph.len()).contains(&unsolved.len())
            && let Some(part) = graph.part(&unsolved, &values, self.budget)?
        {
            let found = self.budget.descend(|| self.onsides(&part))?;
            for (node, value) in unsolved.iter().zip(found) {
                values[node.index()] = value;
            }
        }
        Ok(values)
    }
}

/// `cycle_of` numbers the strong components of the turns. A run ends when it leaves one, or when a player moves twice.
fn unrolled_moves(
    graph: &Graph<Stopper>,
    cycle_of: &[usize],
    limit: u8,
    from: Unrolled,
    player: Player,
) -> Vec<Target<Stopper, Unrolled>> {
    let cycle = cycle_of[Turn { node: from.node, mover: player }.index()];
    let next = player.opponent();
    let count =
        if player == from.next { from.count + u8::from(player == Player::Right) } else { 0 };
    let mut moves = Vec::new();
    for &target in graph.moves(from.node, player) {
        match target {
            Target::Leaf(leaf) => moves.push(Target::Leaf(leaf)),
            Target::Node(node) if cycle_of[Turn { node, mover: next }.index()] != cycle => {
                moves.push(Target::Node(Unrolled::afresh(node)));
            }
            Target::Node(node) if count <= limit => {
                moves.push(Target::Node(Unrolled { node, next, count }))
            }
            Target::Node(_) => {}
        }
    }
    moves
}

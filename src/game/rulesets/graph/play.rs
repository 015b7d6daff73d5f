//! The moves and the components of each game on a graph.

use super::GraphRules::{self, *};
use super::shape::Graph;
use crate::error::Result;
use crate::game::Player;
use crate::game::rulesets::BoardGame;

/// A vertex's mark is a set of these: it is there, a player may move on it, and a player has coloured it.
pub(super) const THERE: u8 = 1;
pub(super) const MAY: [u8; 2] = [2, 4];
pub(super) const STONE: [u8; 2] = [8, 16];
pub(super) const EITHER: u8 = MAY[0] | MAY[1];

impl GraphRules {
    pub(super) fn is_hackenbush(self) -> bool {
        matches!(self, Hackenbush | ChildishHackenbush)
    }

    /// Who may not move next to a vertex that this player has coloured.
    pub(super) fn barred_by(self, side: usize) -> u8 {
        MAY[if self == Col { side } else { 1 - side }]
    }

    /// Draws the consequences of a change: what is barred, what vanishes and what falls.
    pub(super) fn settle(self, mut graph: Graph) -> Graph {
        if let Col | Snort = self {
            for (from, to) in graph.edges.iter().flat_map(|&(a, b, _)| [(a, b), (b, a)]) {
                if let Some(side) =
                    STONE.iter().position(|stone| graph.marks[from as usize] & stone != 0)
                {
                    graph.marks[to as usize] &= !self.barred_by(side);
                }
            }
            return graph;
        }
        graph.tidy();
        let (neighbours, mut seen) = (graph.neighbours(), vec![false; graph.marks.len()]);
        for start in 0..graph.marks.len() as u32 {
            let members = Graph::reach(&neighbours, start, &mut seen);
            let colours = members.iter().fold(0, |all, &vertex| all | graph.marks[vertex as usize]);
            let stays = if self.is_hackenbush() {
                start == 0
            } else {
                members.len() > 1 && colours & EITHER == EITHER
            };
            members
                .into_iter()
                .filter(|_| !stays)
                .for_each(|vertex| graph.marks[vertex as usize] = 0);
        }
        graph.tidy();
        graph
    }
}

impl BoardGame for GraphRules {
    type Board = Graph;

    fn is_impartial(&self) -> bool {
        *self == ImpartialCutthroat
    }

    fn moves(
        &self,
        graph: &Graph,
        player: Player,
        visit: &mut impl FnMut(Graph) -> Result<()>,
    ) -> Result<()> {
        let side = player as usize;
        for place in (0..graph.edges.len()).filter(|&place| graph.edges[place].2 & MAY[side] != 0) {
            let mut after = graph.clone();
            after.edges.remove(place);
            let after = self.settle(after);
            if *self == Hackenbush || after.edges.len() + 1 == graph.edges.len() {
                visit(after)?;
            }
        }
        for vertex in (0..graph.marks.len()).filter(|&vertex| graph.marks[vertex] & MAY[side] != 0)
        {
            let mut after = graph.clone();
            after.marks[vertex] = if matches!(self, Col | Snort) { THERE | STONE[side] } else { 0 };
            visit(self.settle(after))?;
        }
        Ok(())
    }

    fn parts(
        &self,
        graph: &Graph,
        visit: &mut impl FnMut(Graph, bool) -> Result<()>,
    ) -> Result<()> {
        let mut graph = graph.clone();
        if let Col | Snort = self {
            // An edge matters only if a move at one end can bar one at the other.
            graph
                .marks
                .iter_mut()
                .for_each(|mark| *mark = if *mark & EITHER == 0 { 0 } else { *mark });
            let bars = |a: u32, b: u32, side: usize| {
                graph.marks[a as usize] & MAY[side] != 0
                    && graph.marks[b as usize] & self.barred_by(side) != 0
            };
            graph.edges.retain(|&(a, b, _)| bars(a, b, 0) || bars(a, b, 1));
        }
        graph.components(self.is_hackenbush()).into_iter().try_for_each(|part| visit(part, false))
    }

    fn may_collapse(&self) -> bool {
        !matches!(self, Col | Snort)
    }

    fn size(&self, graph: &Graph) -> usize {
        graph.marks.len().max(graph.edges.len())
    }
}

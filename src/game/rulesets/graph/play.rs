//! The moves and the components of each game on a graph.

use super::GraphRules::{self, *};
use super::shape::Graph;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::Player;
use crate::game::rulesets::board::count_by_listing;
use crate::game::rulesets::{BoardGame, Lead};

/// A vertex's mark is a set of these: it is there, a player may move on it, and a player has coloured it.
pub(super) const THERE: u8 = 1;
pub(super) const MAY: [u8; 2] = [2, 4];
pub(super) const STONE: [u8; 2] = [8, 16];
pub(super) const EITHER: u8 = MAY[0] | MAY[1];

/// The graph with the players exchanged, on its vertices and its edges.
pub(super) fn negative(mut graph: Graph) -> Graph {
    let colours = graph.edges.iter_mut().map(|(_, _, cutters)| cutters);
    for flags in graph.marks.iter_mut().chain(colours) {
        for [left, right] in [MAY, STONE] {
            if (*flags & left == 0) != (*flags & right == 0) {
                *flags ^= left | right;
            }
        }
    }
    graph
}

impl GraphRules {
    pub(super) fn is_hackenbush(self) -> bool {
        matches!(self, Hackenbush | ChildishHackenbush)
    }

    /// Who may not move next to a vertex that this player has coloured.
    pub(super) fn barred_by(self, side: usize) -> u8 {
        MAY[if self == Col { side } else { 1 - side }]
    }

    /// In Col or Snort, how many moves a player can make whatever the opponent does.
    fn safe_moves(self, graph: &Graph, side: usize) -> usize {
        let mut is_safe = Vec::from_iter(graph.marks.iter().map(|mark| mark & EITHER == MAY[side]));
        for (vertex, neighbour) in graph.edges.iter().flat_map(|&(a, b, _)| [(a, b), (b, a)]) {
            // In Col a player's own moves bar one another. In Snort the opponent's bar them.
            let is_threatened = if self == Col {
                is_safe[neighbour as usize]
            } else {
                graph.marks[neighbour as usize] & MAY[1 - side] != 0
            };
            if is_threatened {
                is_safe[vertex as usize] = false;
            }
        }
        is_safe.into_iter().filter(|&is_safe| is_safe).count()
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

    fn count_moves(&self, graph: &Graph, player: Player, budget: &Budget) -> Result<usize> {
        // There it takes a trial to tell whether a cut is legal.
        if *self == ChildishHackenbush {
            return count_by_listing(self, graph, player, budget);
        }
        budget.spend(1 + self.size(graph) / 16)?;
        let may = MAY[player as usize];
        let cuts = graph.edges.iter().filter(|(_, _, cutters)| cutters & may != 0).count();
        let vertices = graph.marks.iter().filter(|&mark| mark & may != 0).count();
        Ok(cuts + vertices)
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

    /// In Col and Snort no move opens a vertex, so the opponent has at most one move for each that is open now.
    fn leads(&self, graph: &Graph) -> Option<[Lead; 2]> {
        if !matches!(self, Col | Snort) {
            return None;
        }
        Some([0, 1].map(|side| {
            let theirs = graph.marks.iter().filter(|&mark| mark & MAY[1 - side] != 0).count();
            let second = self.safe_moves(graph, side) as i32 - theirs as i32;
            Lead { first: second - 1, second }
        }))
    }

    fn may_collapse(&self) -> bool {
        !matches!(self, Col | Snort)
    }

    fn size(&self, graph: &Graph) -> usize {
        graph.marks.len().max(graph.edges.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether `mover` wins by plain search. `spare` has the spare moves of each player.
    fn wins(rules: GraphRules, graph: &Graph, mut spare: [i32; 2], mover: Player) -> bool {
        let mut options = Vec::new();
        let mut keep = |option| {
            options.push(option);
            Ok(())
        };
        rules.moves(graph, mover, &mut keep).unwrap();
        if options.iter().any(|option| !wins(rules, option, spare, mover.opponent())) {
            return true;
        }
        spare[mover as usize] -= 1;
        spare[mover as usize] >= 0 && !wins(rules, graph, spare, mover.opponent())
    }

    #[test]
    fn a_player_wins_col_and_snort_with_the_lead_that_is_counted() {
        let mut dice = fastrand::Rng::with_seed(1);
        for rules in [Col, Snort].into_iter().cycle().take(600) {
            let marks = (0..5).map(|_| THERE | dice.choice([MAY[0], MAY[1], EITHER]).unwrap());
            let marks = marks.collect();
            let edges = (0..dice.u32(..7)).map(|_| (dice.u32(..5), dice.u32(..5), 0)).collect();
            let graph = Graph { marks, edges };
            for (player, lead) in Player::BOTH.into_iter().zip(rules.leads(&graph).unwrap()) {
                let given = |count: i32| player.orient((-count).max(0), count.max(0)).into();
                assert!(wins(rules, &graph, given(lead.first), player));
                assert!(!wins(rules, &graph, given(lead.second), player.opponent()));
            }
        }
    }
}

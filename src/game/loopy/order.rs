//! The order on loopy games.
//!
//! Write G⁺ for G with endless play given to Left, and G⁻ for G with it given to Right. Then G ≥ H when
//! G⁺ ≥ H⁺ and G⁻ ≥ H⁻. Games with known sides are compared side by side, and others by playing out G − H.
//!
//! Subtracting and asking who wins would be wrong: `on - on` is drawn.

use super::graph::Explored;
use super::outcome::Solved;
use super::{Engine, Graph, Loopy, Node, Side, Target, Verdict};
use crate::error::Result;
use crate::game::{Game, Player};

/// A position of G − H.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    /// In G and in H.
    spots: [Target<Game>; 2],
    /// Whether the last move was in the one whose endless play counts for Left.
    is_scoring: bool,
}

/// The graph of one of the two games.
struct Half {
    graph: Graph<Game>,
    start: Target<Game>,
}

impl Engine<'_> {
    /// Whether Left does at least as well with `g` as with `h`, beside every loopy game.
    pub fn is_at_least(&mut self, g: &Loopy, h: &Loopy) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        if let Some(ours) = self.ready_sides(g)?
            && let Some(theirs) = self.ready_sides(h)?
        {
            return Ok(self.survives(ours.on, theirs.on)? && self.survives(ours.off, theirs.off)?);
        }
        Ok(self.wins_difference(g, h, Side::On)? && self.wins_difference(g, h, Side::Off)?)
    }

    fn half(&mut self, game: &Loopy, side: Side) -> Result<Half> {
        let mut start = Target::Node(Node::FIRST);
        let graph = match game {
            Loopy::Short(short) => {
                start = Target::Leaf(self.games.normal_form(*short, self.budget)?.into());
                Graph::default()
            }
            Loopy::Position(placed) => {
                let (charted, node) = self.charted(placed)?;
                start = Target::Node(node);
                charted.chart.graph.clone()
            }
            _ => self.followers_on(Some(side), game)?.graph,
        };
        let graph =
            graph.with_leaves(|&leaf| Ok(self.games.normal_form(leaf, self.budget)?.into()))?;
        Ok(Half { graph, start })
    }

    /// The graph of G − H. A pair of short games is a leaf, with the verdict for the player who is to move there.
    fn difference(&mut self, halves: &[Half; 2], side: Side) -> Result<Explored<Verdict, Pair>> {
        let budget = self.budget;
        let start = Pair { spots: [halves[0].start, halves[1].start], is_scoring: false };
        Graph::explore([start], budget, |pair, player| {
            let mut moves = Vec::new();
            for (place, role) in [player, player.opponent()].into_iter().enumerate() {
                let spots = match pair.spots[place] {
                    Target::Node(node) => halves[place].graph.moves(node, role).to_vec(),
                    Target::Leaf(game) => {
                        let options = self.games.options(game, role, budget)?;
                        options.iter().copied().map(Target::Leaf).collect()
                    }
                };
                for spot in spots {
                    let mut next = Pair { is_scoring: (place == 0) == (side == Side::On), ..*pair };
                    next.spots[place] = spot;
                    let [Target::Leaf(g), Target::Leaf(h)] = next.spots else {
                        moves.push(Target::Node(next));
                        continue;
                    };
                    let (greater, lesser) = player.orient(g, h);
                    let wins =
                        self.games.is_at_least(greater, lesser, Default::default(), budget)?;
                    moves.push(Target::Leaf(if wins { Verdict::Lose } else { Verdict::Win }));
                }
            }
            Ok(moves)
        })
    }

    /// Whether Left, moving second, wins G − H when endless play is hers just if it has infinitely many moves
    /// in G (for the onside) or in H (for the offside).
    ///
    /// This is a Büchi game. Suppose that every scoring move wins for her, and solve what is left, in which
    /// endless play is Right's. Then suppose it only of those that lead to her wins, and so on until nothing changes.
    fn wins_difference(&mut self, g: &Loopy, h: &Loopy, side: Side) -> Result<bool> {
        let budget = self.budget;
        let halves = [self.half(g, side)?, self.half(h, side)?];
        let Explored { graph, states } = self.difference(&halves, side)?;
        let for_left = |mover| if mover == Player::Left { Verdict::Win } else { Verdict::Lose };
        // By node, and then by the player to move.
        let mut is_hers = vec![[true; 2]; graph.len()];
        loop {
            let mut cut = Graph::default();
            for node in graph.nodes() {
                for player in Player::BOTH {
                    let mover = player.opponent();
                    for &target in graph.moves(node, player) {
                        let target = match target {
                            Target::Node(next) if !states[next.index()].is_scoring => target,
                            Target::Node(next) if is_hers[next.index()][mover as usize] => {
                                Target::Leaf(for_left(mover))
                            }
                            Target::Node(_) => Target::Leaf(for_left(player)),
                            Target::Leaf(_) => target,
                        };
                        cut.push(target, budget)?;
                    }
                    cut.end_list(budget)?;
                }
            }
            let solved = Solved::new(&cut, false, budget, |&verdict, _| Ok(verdict))?;
            let wins =
                |node| Player::BOTH.map(|mover| solved.verdict(node, mover) == for_left(mover));
            let fewer = Vec::from_iter(graph.nodes().map(wins));
            let wins_second = fewer[0][Player::Right as usize];
            if fewer == is_hers || !wins_second {
                return Ok(wins_second);
            }
            is_hers = fewer;
        }
    }
}

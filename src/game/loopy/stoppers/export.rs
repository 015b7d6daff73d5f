//! A canonical stopper as a game that outlives the memo.
//!
//! The order of its options depends on its value alone, so equal stoppers print alike: first the short ones in their
//! usual order, and then the others by the ranks of their trees.

use rustc_hash::FxHashMap;

use super::Stopper;
use crate::error::Result;
use crate::game::loopy::graph::Explored;
use crate::game::loopy::trees::ranks;
use crate::game::loopy::{Engine, Graph, Loopy, Side, Target};
use crate::game::{Game, Player};

impl Engine<'_> {
    pub(in crate::game::loopy) fn game_of_stopper(&mut self, stopper: Stopper) -> Result<Loopy> {
        if let Some(form) = self.entry(stopper).short {
            return Ok(Loopy::Short(form.into()));
        }
        if let Some(game) = self.memo.stoppers.games.get(&stopper) {
            return Ok(game.clone());
        }
        let budget = self.budget;
        let Explored { graph, states } = Graph::explore([stopper], budget, |&from, player| {
            let options = self.options_of(from, player)?;
            let target = |&option: &Stopper| match self.entry(option).short {
                Some(form) => Target::Leaf(Game::from(form)),
                None => Target::Node(option),
            };
            Ok(options.iter().map(target).collect())
        })?;

        let shorts = self.games.in_order(graph.leaves().copied().collect());
        let places: FxHashMap<Game, usize> = shorts.iter().copied().zip(0..).collect();
        let graph = graph.with_leaves(|leaf| Ok(places[leaf]))?;
        let are_options_apart = |ranks: &[usize]| {
            graph.nodes().all(|node| {
                Player::BOTH.into_iter().all(|player| {
                    let mut met = Vec::from_iter(
                        graph.successors(node, player).map(|next| ranks[next.index()]),
                    );
                    met.sort_unstable();
                    met.windows(2).all(|pair| pair[0] != pair[1])
                })
            })
        };
        let ranks = ranks(&graph, budget, are_options_apart)?;

        let mut ordered = Graph::default();
        for node in graph.nodes() {
            for player in Player::BOTH {
                let mut moves = graph.moves(node, player).to_vec();
                moves.sort_unstable_by_key(|target| match *target {
                    Target::Leaf(place) => place,
                    Target::Node(next) => shorts.len() + ranks[next.index()],
                });
                for target in moves {
                    ordered.push(target, budget)?;
                }
                ordered.end_list(budget)?;
            }
        }
        let games =
            self.games_of(&ordered.with_leaves(|&place| Ok(Loopy::Short(shorts[place])))?)?;
        for (game, &value) in games.iter().zip(&states) {
            self.memo.sides.extend(Side::BOTH.map(|side| ((game.clone(), side), Some(value))));
        }
        self.memo.stoppers.games.insert(stopper, games[0].clone());
        Ok(games[0].clone())
    }
}

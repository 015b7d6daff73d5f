//! Smith's values of impartial loopy games (C. A. B. Smith, *Graphs and composite games*, 1966).
//!
//! In `a = {b, c}, b = {a}, c = {}`, c has value 0. So has b, since its one option can be answered by a move
//! to 0. Then a has value 1, although play from it could go on for ever.
//!
//! In general, round m labels a node m if no option has that label, and each unlabelled option has an option that
//! does. A node with no option labelled m then drops out. One that never gets a label has the value ∞(K),
//! where K holds the labels of its options.

use std::collections::BTreeSet;

use super::graph::Sources;
use super::{Engine, Graph, Loopy, Node, Target, Verdict};
use crate::budget::Budget;
use crate::error::{Error, Result, get_or_try};
use crate::game::Player;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Smith {
    /// The game acts as the nim heap of this size.
    Finite(u128),
    /// It has no such value, and these are the finite values of its options.
    Infinite(BTreeSet<u128>),
}

impl Smith {
    pub fn plus(&self, other: &Smith) -> Smith {
        match (self, other) {
            (Smith::Finite(m), Smith::Finite(n)) => Smith::Finite(m ^ n),
            (Smith::Finite(m), Smith::Infinite(values))
            | (Smith::Infinite(values), Smith::Finite(m)) => {
                Smith::Infinite(values.iter().map(|value| value ^ m).collect())
            }
            (Smith::Infinite(_), Smith::Infinite(_)) => Smith::Infinite(BTreeSet::new()),
        }
    }

    /// For the player who moves first in normal play.
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Smith::Finite(0) => Verdict::Lose,
            _ if self.has_option(0) => Verdict::Win,
            _ => Verdict::Draw,
        }
    }

    /// Whether the game has an option of value m, supposing that its own value is not below m.
    fn has_option(&self, m: u128) -> bool {
        match self {
            Smith::Finite(value) => *value > m,
            Smith::Infinite(values) => values.contains(&m),
        }
    }

    fn finite(&self) -> Option<u128> {
        if let Smith::Finite(value) = self { Some(*value) } else { None }
    }
}

/// The label of each node, if it has one.
pub(super) struct Labels(Vec<Option<u32>>);

/// Where an unlabelled node stands in one round.
#[derive(Clone, Copy, Default)]
struct Standing {
    has_labelled_option: bool,
    /// Its unlabelled options that have no option with this round's label.
    unanswered: u32,
}

impl Labels {
    fn new<L>(
        graph: &Graph<L>,
        budget: &Budget,
        mut at_leaf: impl FnMut(&L) -> Result<Smith>,
    ) -> Result<Labels> {
        let sources = Sources::new(graph, Player::Left, budget)?;
        budget.allocate(24 * graph.len())?;
        let mut labels = vec![None; graph.len()];
        let mut is_live = vec![true; graph.len()];
        let mut standings = vec![Standing::default(); graph.len()];
        let mut unlabelled = Vec::from_iter(graph.nodes());
        let mut round = 0;
        while unlabelled.iter().any(|node| is_live[node.index()]) {
            let mut answered = Vec::new();
            for &node in &unlabelled {
                let mut standing = Standing::default();
                for target in graph.moves(node, Player::Left) {
                    budget.tick()?;
                    let is_unanswered = match target {
                        Target::Node(next) => labels[next.index()].is_none(),
                        Target::Leaf(leaf) => {
                            let value = at_leaf(leaf)?;
                            standing.has_labelled_option |= value == Smith::Finite(round.into());
                            value.finite().is_none() && !value.has_option(round.into())
                        }
                    };
                    standing.unanswered += u32::from(is_unanswered);
                }
                if standing.has_labelled_option {
                    answered.push(node);
                }
                standings[node.index()] = standing;
            }

            let mut candidates = unlabelled.clone();
            while !answered.is_empty() || !candidates.is_empty() {
                for node in answered.drain(..) {
                    for &source in sources.of(node) {
                        budget.tick()?;
                        if labels[source.index()].is_none() {
                            standings[source.index()].unanswered -= 1;
                            candidates.push(source);
                        }
                    }
                }
                for node in candidates.drain(..) {
                    let standing = standings[node.index()];
                    let is_ready = !standing.has_labelled_option && standing.unanswered == 0;
                    if !is_ready || !is_live[node.index()] {
                        continue;
                    }
                    labels[node.index()] = Some(round);
                    is_live[node.index()] = false;
                    for &source in sources.of(node) {
                        budget.tick()?;
                        let standing = &mut standings[source.index()];
                        if labels[source.index()].is_none() && !standing.has_labelled_option {
                            standing.has_labelled_option = true;
                            answered.push(source);
                        }
                    }
                }
            }

            unlabelled.retain(|node| labels[node.index()].is_none());
            for node in &unlabelled {
                is_live[node.index()] &= standings[node.index()].has_labelled_option;
            }
            round += 1;
        }
        Ok(Labels(labels))
    }

    fn value<L>(
        &self,
        graph: &Graph<L>,
        node: Node,
        mut at_leaf: impl FnMut(&L) -> Result<Smith>,
    ) -> Result<Smith> {
        if let Some(label) = self.0[node.index()] {
            return Ok(Smith::Finite(label.into()));
        }
        let mut values = BTreeSet::new();
        for target in graph.moves(node, Player::Left) {
            values.extend(match target {
                Target::Node(next) => self.0[next.index()].map(u128::from),
                Target::Leaf(leaf) => at_leaf(leaf)?.finite(),
            });
        }
        Ok(Smith::Infinite(values))
    }
}

impl Engine<'_> {
    /// The game must be impartial, though it need not evidently be so.
    pub fn smith(&mut self, game: &Loopy) -> Result<Smith> {
        if let Some(value) = self.memo.smith.get(game) {
            return Ok(value.clone());
        }
        let budget = self.budget;
        if !self.is_evidently_impartial(game)? {
            let graph = self.whole_graph(std::slice::from_ref(game))?;
            let no_leaf = |_: &_| Err(Error::internal("a whole graph has a leaf"));
            return Labels::new(&graph, budget, no_leaf)?.value(&graph, Node::FIRST, no_leaf);
        }
        match game {
            Loopy::Short(game) => self.games.nim_value(*game, budget).map(Smith::Finite),
            Loopy::Node(system, start) => {
                let graph =
                    system.graph().with_leaves(|leaf| budget.descend(|| self.smith(leaf)))?;
                let at_leaf = |value: &Smith| Ok(value.clone());
                let labels = Labels::new(&graph, budget, at_leaf)?;
                for node in graph.nodes() {
                    self.memo.smith.insert(system.node(node), labels.value(&graph, node, at_leaf)?);
                }
                labels.value(&graph, *start, at_leaf)
            }
            Loopy::Position(placed) => {
                let (charted, start) = self.charted(placed)?;
                let graph = &charted.chart.graph;
                let mut at_leaf = |&leaf: &_| self.games.nim_value(leaf, budget).map(Smith::Finite);
                let labels =
                    get_or_try(&charted.smith, || Labels::new(graph, budget, &mut at_leaf))?;
                labels.value(graph, start, at_leaf)
            }
            Loopy::Sum(terms) => {
                let mut total = Smith::Finite(0);
                for term in terms.iter() {
                    let value = self.smith(&term.game)?;
                    if term.count.bit(0) {
                        total = total.plus(&value);
                    }
                    // Any number of pairs of copies has the value of one pair.
                    if term.count.bits() > 1 {
                        total = total.plus(&value.plus(&value));
                    }
                }
                Ok(total)
            }
            Loopy::Negative(_) | Loopy::Sided(_) => Err(Error::internal("this is not impartial")),
        }
    }
}

//! Systems of equations, such as `a = {0 | b}, b = {a | on}`.
//!
//! Each system is one strong component. Whatever else its nodes can move to is a leaf, and a game in its own right.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Engine, Graph, Loopy, Node, Sides, Target, Term};
use crate::budget::Budget;
use crate::error::{Result, certain};
use crate::game::{Game, Player};
use crate::stack::drop_nested;

/// Two systems are equal only if they are one and the same.
#[derive(Clone)]
pub(crate) struct System(Arc<Equations>);

struct Equations {
    graph: Graph<Loopy>,
    is_impartial: bool,
    written_size: usize,
}

/// A leaf may be a node of another system, and so on to any depth.
impl Drop for Equations {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.graph));
    }
}

impl PartialEq for System {
    fn eq(&self, other: &System) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for System {}

impl Hash for System {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl System {
    pub fn graph(&self) -> &Graph<Loopy> {
        &self.0.graph
    }

    pub(super) fn node(&self, node: Node) -> Loopy {
        Loopy::Node(self.clone(), node)
    }
}

impl Loopy {
    /// About the number of options that it takes to write the game, if each leaf is written where it stands.
    pub fn written_size(&self) -> usize {
        match self {
            Loopy::Short(_) | Loopy::Position(_) => 1,
            Loopy::Node(system, _) => system.0.written_size,
            Loopy::Negative(inner) => inner.written_size(),
            Loopy::Sum(terms) => {
                terms.iter().map(|term| term.game.written_size()).fold(0, usize::saturating_add)
            }
            Loopy::Sided(sides) => sides.on.written_size().saturating_add(sides.off.written_size()),
        }
    }
}

impl Engine<'_> {
    /// The game at each node of a graph. One from which no cycle and no loopy leaf can be reached is short.
    pub fn games_of(&mut self, graph: &Graph<Loopy>) -> Result<Vec<Loopy>> {
        let mut games = vec![None; graph.len()];
        for component in graph.components(self.budget)? {
            let part = graph.part(&component, &games, self.budget)?;
            let part = certain(part, "a component comes before one that it reaches")?;
            for (node, game) in component.into_iter().zip(self.games_of_component(&part)?) {
                games[node.index()] = Some(game);
            }
        }
        Ok(games.into_iter().flatten().collect())
    }

    fn games_of_component(&mut self, part: &Graph<Loopy>) -> Result<Vec<Loopy>> {
        let short = |target: &Target<Loopy>| match target {
            Target::Leaf(Loopy::Short(game)) => Some(*game),
            _ => None,
        };
        if part.targets().iter().all(|target| short(target).is_some()) {
            let [left, right] = Player::BOTH.map(|player| {
                Vec::from_iter(part.moves(Node::FIRST, player).iter().filter_map(short))
            });
            return Ok(vec![Loopy::Short(self.games.with_options(&left, &right)?)]);
        }
        let mut graph = Graph::default();
        let mut is_impartial = true;
        for node in part.nodes() {
            let mut sides = [FxHashSet::default(), FxHashSet::default()];
            for player in Player::BOTH {
                for target in part.moves(node, player) {
                    if sides[player as usize].insert(target) {
                        graph.push(target.clone(), self.budget)?;
                    }
                }
                graph.end_list(self.budget)?;
            }
            is_impartial &= sides[0] == sides[1];
        }
        let mut written_size = graph.targets().len();
        for leaf in graph.leaves() {
            is_impartial = is_impartial && self.is_evidently_impartial(leaf)?;
            written_size = written_size.saturating_add(leaf.written_size());
        }
        let system = System(Arc::new(Equations { graph, is_impartial, written_size }));
        Ok(part.nodes().map(|node| system.node(node)).collect())
    }

    /// Whether the game was built from impartial parts. If not, it may still be impartial.
    pub fn is_evidently_impartial(&mut self, game: &Loopy) -> Result<bool> {
        match game {
            Loopy::Short(game) => self.games.is_evidently_impartial(*game, self.budget),
            Loopy::Node(system, _) => Ok(system.0.is_impartial),
            Loopy::Position(placed) => Ok(placed.rules.is_impartial()),
            Loopy::Negative(_) | Loopy::Sided(_) => Ok(false),
            Loopy::Sum(terms) => {
                for term in terms.iter() {
                    if !self.is_evidently_impartial(&term.game)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }
}

/// Copies loopy games, with another handle in the place of each short game.
pub(crate) struct Renaming<'a> {
    new_handle: &'a mut dyn FnMut(Game) -> Result<Game>,
    budget: &'a Budget,
    done: FxHashMap<System, System>,
}

impl<'a> Renaming<'a> {
    pub fn new(new_handle: &'a mut dyn FnMut(Game) -> Result<Game>, budget: &'a Budget) -> Self {
        Renaming { new_handle, budget, done: FxHashMap::default() }
    }

    pub fn game(&mut self, game: &Loopy) -> Result<Loopy> {
        self.budget.descend(|| {
            Ok(match game {
                Loopy::Short(game) => Loopy::Short((self.new_handle)(*game)?),
                Loopy::Node(system, node) => self.system(system)?.node(*node),
                Loopy::Position(_) => game.clone(),
                Loopy::Negative(inner) => Loopy::Negative(Arc::new(self.game(inner)?)),
                Loopy::Sum(terms) => {
                    let copy =
                        |term: &Term| Ok(Term { game: self.game(&term.game)?, ..term.clone() });
                    Loopy::Sum(terms.iter().map(copy).collect::<Result<_>>()?)
                }
                Loopy::Sided(sides) => {
                    let on = self.game(&sides.on)?;
                    let off = self.game(&sides.off)?;
                    Loopy::Sided(Arc::new(Sides { on, off }))
                }
            })
        })
    }

    /// A system in which nothing changes stays shared.
    fn system(&mut self, system: &System) -> Result<System> {
        if let Some(copy) = self.done.get(system) {
            return Ok(copy.clone());
        }
        let graph = system.graph().with_leaves(|leaf| self.game(leaf))?;
        let copy = if graph.targets() == system.graph().targets() {
            system.clone()
        } else {
            System(Arc::new(Equations { graph, ..*system.0 }))
        };
        self.done.insert(system.clone(), copy.clone());
        Ok(copy)
    }
}

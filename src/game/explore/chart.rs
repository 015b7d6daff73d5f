//! The whole graph of the positions that can be reached under loopy rules.
//!
//! A move may leave several positions. Their sum is then one node, since play in it may come back.

use std::sync::{Mutex, PoisonError};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::listing::{Listing, MoveList, Part};
use super::table::{Id, Table};
use crate::budget::Budget;
use crate::error::{Result, certain};
use crate::game::loopy::{Graph, Node, Target};
use crate::game::rulesets::{Play, Position, Rules};
use crate::game::{Game, Games, Player};
use crate::progress::Stage;

pub(in crate::game) struct Chart {
    /// The position that was asked about is the first node. Each node's moves are in the order of the rules.
    pub graph: Graph<Game>,
    /// Looking a position up writes to it.
    table: Mutex<Table>,
    /// By the number of a position.
    nodes: Vec<Option<Node>>,
}

/// What one move leaves.
pub(in crate::game) struct Remains {
    pub positions: Vec<Position>,
    pub short: Game,
}

#[derive(Clone, Copy)]
enum State {
    Position(Id),
    /// By its place among the sums.
    Sum(u32),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Sum {
    /// Sorted. Each has a move for some player.
    positions: Vec<Id>,
    short: Game,
}

struct Surveyor<'a> {
    rules: &'a Rules,
    games: &'a mut Games,
    budget: &'a Budget,
    table: Table,
    states: Vec<State>,
    nodes: Vec<Option<Node>>,
    sums: IndexSet<Sum, FxBuildHasher>,
    nodes_of_sums: Vec<Node>,
    /// What each move leaves, for the positions that occur in sums.
    moves_in_sums: FxHashMap<(Id, Player), Vec<Vec<Part>>>,
}

impl<'a> Surveyor<'a> {
    fn new(rules: &'a Rules, games: &'a mut Games, budget: &'a Budget) -> Self {
        Surveyor {
            rules,
            games,
            budget,
            table: Table::default(),
            states: Vec::new(),
            nodes: Vec::new(),
            sums: IndexSet::default(),
            nodes_of_sums: Vec::new(),
            moves_in_sums: FxHashMap::default(),
        }
    }

    fn moves(&mut self, position: &Position, player: Player) -> Result<MoveList> {
        let source = if let Play::Loopy(source) = self.rules.play() { Some(source) } else { None };
        let source = certain(source, "these rules are not loopy")?;
        source.require_valid(position)?;
        let player = if self.rules.is_impartial() { Player::Left } else { player };
        let mut listing = Listing::new(&mut self.table, self.games);
        source.list(position, player, &mut listing, self.budget)?;
        let moves = listing.into_moves();
        self.budget.spend(8 + moves.parts().len())?;
        Ok(moves)
    }

    fn moves_in_sum(&mut self, id: Id, player: Player) -> Result<&[Vec<Part>]> {
        if !self.moves_in_sums.contains_key(&(id, player)) {
            let moves = self.moves(&self.table.position(id)?, player)?;
            self.moves_in_sums.insert((id, player), moves.iter().map(<[Part]>::to_vec).collect());
        }
        Ok(&self.moves_in_sums[&(id, player)])
    }

    fn add_node(&mut self, state: State) -> Result<Node> {
        self.budget.push_room(&self.states)?;
        self.states.push(state);
        Ok(Node::new(self.states.len() - 1))
    }

    fn node_of_position(&mut self, id: Id) -> Result<Node> {
        self.nodes.resize(self.table.len(), None);
        if let Some(node) = self.nodes[id.index()] {
            return Ok(node);
        }
        let node = self.add_node(State::Position(id))?;
        self.nodes[id.index()] = Some(node);
        Ok(node)
    }

    fn target(&mut self, parts: &[Part]) -> Result<Target<Game>> {
        if let [Part::Position(id)] = *parts {
            return self.node_of_position(id).map(Target::Node);
        }
        self.budget.spend(4 * parts.len())?;
        let mut positions = Vec::new();
        let mut shorts = Vec::new();
        for &part in parts {
            match part {
                Part::Game(game) => shorts.push(game),
                // Positions with no move would pile up on each way round a cycle.
                Part::Position(id) if self.is_over(id)? => {}
                Part::Position(id) => positions.push(id),
            }
        }
        positions.sort_unstable();
        let short = self.games.sum(&shorts)?;
        match positions[..] {
            [] => return Ok(Target::Leaf(short)),
            [id] if short == Game::ZERO => return self.node_of_position(id).map(Target::Node),
            _ => {}
        }
        let (place, is_new) = self.sums.insert_full(Sum { positions, short });
        if is_new {
            let node = self.add_node(State::Sum(place as u32))?;
            self.nodes_of_sums.push(node);
        }
        Ok(Target::Node(self.nodes_of_sums[place]))
    }

    fn is_over(&mut self, id: Id) -> Result<bool> {
        Ok(self.moves_in_sum(id, Player::Left)?.is_empty()
            && self.moves_in_sum(id, Player::Right)?.is_empty())
    }

    /// What each move in a sum leaves.
    fn moves_of_sum(&mut self, sum: &Sum, player: Player) -> Result<Vec<Vec<Part>>> {
        let mut whole = Vec::from_iter(sum.positions.iter().copied().map(Part::Position));
        whole.push(Part::Game(sum.short));
        let mut moves = Vec::new();
        for (place, &id) in sum.positions.iter().enumerate() {
            if place > 0 && sum.positions[place - 1] == id {
                continue;
            }
            for left in self.moves_in_sum(id, player)? {
                moves.push([&whole[..place], left, &whole[place + 1..]].concat());
            }
        }
        for &option in self.games.options(sum.short, player, self.budget)?.iter() {
            moves.push([&whole[..whole.len() - 1], &[Part::Game(option)]].concat());
        }
        Ok(moves)
    }

    fn survey(&mut self, start: &Position) -> Result<Graph<Game>> {
        let budget = self.budget;
        let mut graph = Graph::new(self.rules.is_impartial());
        let start = self.table.id(start)?;
        self.node_of_position(start)?;
        while let Some(&state) = self.states.get(graph.len()) {
            budget.report(|| Stage::new(format!("{} positions found", self.states.len())));
            match state {
                State::Position(id) => {
                    let position = self.table.position(id)?;
                    for &player in graph.listed_players() {
                        for parts in self.moves(&position, player)?.iter() {
                            graph.push(self.target(parts)?, budget)?;
                        }
                        graph.end_list(budget)?;
                    }
                }
                State::Sum(place) => {
                    let sum = self.sums[place as usize].clone();
                    for &player in graph.listed_players() {
                        for parts in self.moves_of_sum(&sum, player)? {
                            graph.push(self.target(&parts)?, budget)?;
                        }
                        graph.end_list(budget)?;
                    }
                }
            }
        }
        Ok(graph)
    }
}

impl Chart {
    pub fn new(
        rules: &Rules,
        start: &Position,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Chart> {
        let mut surveyor = Surveyor::new(rules, games, budget);
        let graph = surveyor.survey(start)?;
        Ok(Chart { graph, table: Mutex::new(surveyor.table), nodes: surveyor.nodes })
    }

    pub fn find(&self, position: &Position) -> Option<Node> {
        let id = self.table.lock().unwrap_or_else(PoisonError::into_inner).id(position).ok()?;
        *self.nodes.get(id.index())?
    }
}

impl Remains {
    /// What each of a player's moves leaves, in the order of the rules.
    pub fn of_moves(
        rules: &Rules,
        position: &Position,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Vec<Remains>> {
        let mut surveyor = Surveyor::new(rules, games, budget);
        let mut all = Vec::new();
        for parts in surveyor.moves(position, player)?.iter() {
            let mut positions = Vec::new();
            let mut shorts = Vec::new();
            for &part in parts {
                match part {
                    Part::Game(game) => shorts.push(game),
                    Part::Position(id) if parts.len() > 1 && surveyor.is_over(id)? => {}
                    Part::Position(id) => positions.push(surveyor.table.position(id)?),
                }
            }
            all.push(Remains { positions, short: surveyor.games.sum(&shorts)? });
        }
        Ok(all)
    }
}

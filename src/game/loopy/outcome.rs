//! Who wins a loopy game, and when it is drawn.
//!
//! A turn is lost if every move leads to a turn that is won, and is won if some move leads to one that is lost.
//! Working back from the ends of play settles all the turns that can be settled, and the rest are drawn.
//! This is *retrograde analysis*, and it looks at each edge once.

use std::collections::VecDeque;

use super::graph::{Sources, Turn};
use super::{Engine, Graph, Loopy, Node, Side, Sides, Target};
use crate::budget::Budget;
use crate::error::{Result, get_or_try};
use crate::game::{Convention, Game, Outcome, Player, Universe};

/// What best play gives the player who moves first. The worst is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Verdict {
    Lose,
    Draw,
    Win,
}

/// One of the nine outcome classes: the verdict for each player, moving first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Class {
    pub left: Verdict,
    pub right: Verdict,
}

impl From<Outcome> for Class {
    fn from(outcome: Outcome) -> Class {
        let [left, right] = Player::BOTH.map(|player| {
            if outcome.is_won_moving_first(player) { Verdict::Win } else { Verdict::Lose }
        });
        Class { left, right }
    }
}

impl Class {
    pub fn of(self, mover: Player) -> Verdict {
        mover.orient(self.left, self.right).0
    }

    /// `None` if someone draws.
    pub fn as_outcome(self) -> Option<Outcome> {
        Outcome::ALL.into_iter().find(|&outcome| Class::from(outcome) == self)
    }

    /// Whether it is as good for Left, whoever starts.
    pub fn is_at_least(self, other: Class) -> bool {
        self.left >= other.left && self.right <= other.right
    }

    /// A hat marks a class that Left never loses, and a check one that Right never does.
    pub fn name(self) -> &'static str {
        use Verdict::{Draw, Lose, Win};
        match (self.left, self.right) {
            (Win, Lose) => "L",
            (Lose, Win) => "R",
            (Win, Win) => "N",
            (Lose, Lose) => "P",
            (Draw, Draw) => "D",
            (Win, Draw) => "N_hat",
            (Draw, Lose) => "P_hat",
            (Draw, Win) => "N_check",
            (Lose, Draw) => "P_check",
        }
    }

    /// Each player wins as in the side where endless play is the other's, and loses as in the other side.
    fn of_sides(sides: Sides<Class>) -> Class {
        let verdict = |hard: Verdict, easy: Verdict| match (hard, easy) {
            (Verdict::Win, _) => Verdict::Win,
            (_, Verdict::Lose) => Verdict::Lose,
            _ => Verdict::Draw,
        };
        Class {
            left: verdict(sides.off.left, sides.on.left),
            right: verdict(sides.on.right, sides.off.right),
        }
    }
}

/// What is known of each turn of a graph, by its index.
pub(super) struct Solved {
    verdicts: Vec<Verdict>,
    /// For a turn that is not drawn: the moves to the end, or to a leaf, if the winner hurries and the loser delays.
    lengths: Vec<u32>,
}

impl Solved {
    /// `at_leaf` gives the verdict for the player who is to move at a leaf.
    pub fn new<L>(
        graph: &Graph<L>,
        is_misere: bool,
        budget: &Budget,
        mut at_leaf: impl FnMut(&L, Player) -> Result<Verdict>,
    ) -> Result<Solved> {
        let turns = 2 * graph.len();
        budget.allocate(13 * turns)?;
        let mut solved = Solved { verdicts: vec![Verdict::Draw; turns], lengths: vec![0; turns] };
        // For each turn, the moves that are not yet known to lose.
        let mut hopes = vec![0u32; turns];
        let mut settled = VecDeque::new();
        for (index, hopes) in hopes.iter_mut().enumerate() {
            let Turn { node, mover } = Turn::at(index);
            let moves = graph.moves(node, mover);
            budget.spend(1 + moves.len())?;
            if moves.is_empty() {
                solved.verdicts[index] = if is_misere { Verdict::Win } else { Verdict::Lose };
                settled.push_front(index as u32);
                continue;
            }
            for target in moves {
                let reply = match target {
                    Target::Node(_) => Verdict::Draw,
                    Target::Leaf(leaf) => at_leaf(leaf, mover.opponent())?,
                };
                match reply {
                    Verdict::Lose => solved.verdicts[index] = Verdict::Win,
                    Verdict::Draw => *hopes += 1,
                    Verdict::Win => {}
                }
            }
            if solved.verdicts[index] == Verdict::Draw && *hopes == 0 {
                solved.verdicts[index] = Verdict::Lose;
            }
            if solved.verdicts[index] != Verdict::Draw {
                solved.lengths[index] = 1;
                settled.push_back(index as u32);
            }
        }

        let mut sources = Vec::new();
        for &player in graph.listed_players() {
            sources.push(Sources::new(graph, player, budget)?);
        }
        while let Some(index) = settled.pop_front() {
            let index = index as usize;
            let turn = Turn::at(index);
            let mover = turn.mover.opponent();
            for &node in sources[mover as usize % sources.len()].of(turn.node) {
                budget.tick()?;
                let before = Turn { node, mover }.index();
                if solved.verdicts[before] != Verdict::Draw {
                    continue;
                }
                hopes[before] -= 1;
                solved.verdicts[before] = match solved.verdicts[index] {
                    Verdict::Lose => Verdict::Win,
                    _ if hopes[before] == 0 => Verdict::Lose,
                    _ => continue,
                };
                solved.lengths[before] = solved.lengths[index] + 1;
                settled.push_back(before as u32);
            }
        }
        Ok(solved)
    }

    pub fn verdict(&self, node: Node, mover: Player) -> Verdict {
        self.verdicts[Turn { node, mover }.index()]
    }

    /// `None` for a draw.
    pub fn length(&self, node: Node, mover: Player) -> Option<u32> {
        let index = Turn { node, mover }.index();
        (self.verdicts[index] != Verdict::Draw).then(|| self.lengths[index])
    }

    fn class(&self, node: Node) -> Class {
        Class { left: self.verdict(node, Player::Left), right: self.verdict(node, Player::Right) }
    }
}

/// For each node of a graph whose leaves are short, whether `player` can keep moving for ever, even if the opponent may pass.
///
/// For Left, that is surviving G + off. So it holds just when the onside is `on`.
pub(super) fn endless_for(
    player: Player,
    graph: &Graph<Game>,
    budget: &Budget,
) -> Result<Vec<bool>> {
    let mut with_passes = Graph::default();
    for node in graph.nodes() {
        for mover in Player::BOTH {
            let pass = (mover != player).then_some(Target::Node(node));
            for target in graph.moves(node, mover).iter().copied().chain(pass) {
                with_passes.push(target, budget)?;
            }
            with_passes.end_list(budget)?;
        }
    }
    let at_leaf = |_: &Game, mover| Ok(if mover == player { Verdict::Lose } else { Verdict::Win });
    let solved = Solved::new(&with_passes, false, budget, at_leaf)?;
    Ok(graph.nodes().map(|node| solved.verdict(node, player.opponent()) == Verdict::Draw).collect())
}

impl Engine<'_> {
    /// Who wins, loses or draws with best play.
    pub fn class(&mut self, game: &Loopy, is_misere: bool) -> Result<Class> {
        if let Some(&class) = self.memo.classes.get(&(game.clone(), is_misere)) {
            return Ok(class);
        }
        let budget = self.budget;
        match game {
            Loopy::Short(game) => self.short_class(*game, is_misere),
            Loopy::Negative(inner) => {
                let class = self.class(inner, is_misere)?;
                Ok(Class { left: class.right, right: class.left })
            }
            Loopy::Node(system, start) => {
                let solved = Solved::new(system.graph(), is_misere, budget, |leaf, mover| {
                    Ok(budget.descend(|| self.class(leaf, is_misere))?.of(mover))
                })?;
                for node in system.graph().nodes() {
                    self.memo.classes.insert((system.node(node), is_misere), solved.class(node));
                }
                Ok(solved.class(*start))
            }
            Loopy::Position(placed) => {
                let (charted, start) = self.charted(placed)?;
                let graph = &charted.chart.graph;
                let classes = get_or_try(&charted.classes[usize::from(is_misere)], || {
                    let solved = self.solve(graph, is_misere)?;
                    Ok(graph.nodes().map(|node| solved.class(node)).collect())
                })?;
                Ok(classes[start.index()])
            }
            Loopy::Sum(_) | Loopy::Sided(_) => {
                let class = if is_misere {
                    self.class_by_graph(None, game, true)?
                } else {
                    self.class_by_value(game)?
                };
                self.memo.classes.insert((game.clone(), is_misere), class);
                Ok(class)
            }
        }
    }

    fn short_class(&mut self, game: Game, is_misere: bool) -> Result<Class> {
        let convention =
            if is_misere { Convention::Misere(Universe::All) } else { Convention::Normal };
        self.games.outcome(game, convention, self.budget).map(Class::from)
    }

    pub(super) fn solve(&mut self, graph: &Graph<Game>, is_misere: bool) -> Result<Solved> {
        Solved::new(graph, is_misere, self.budget, |&leaf, mover| {
            Ok(self.short_class(leaf, is_misere)?.of(mover))
        })
    }

    fn class_by_graph(
        &mut self,
        side: Option<Side>,
        game: &Loopy,
        is_misere: bool,
    ) -> Result<Class> {
        let graph = match game {
            // Copies of one game can be exchanged, which makes their graph smaller than the product.
            Loopy::Sum(terms)
                if side.is_none() && terms.iter().all(|term| term.count.bits() == 1) =>
            {
                let mut graph = self.whole_graph(&[Loopy::ZERO])?;
                for term in terms.iter() {
                    graph = graph
                        .sum(&self.whole_graph(std::slice::from_ref(&term.game))?, self.budget)?;
                }
                graph
            }
            _ => self.followers_on(side, game)?.graph,
        };
        Ok(self.solve(&graph, is_misere)?.class(Node::FIRST))
    }

    /// For normal play. The graph of a sum is the last resort, since it is the product of those of the terms.
    fn class_by_value(&mut self, game: &Loopy) -> Result<Class> {
        if self.is_evidently_impartial(game)? {
            let verdict = self.smith(game)?.verdict();
            return Ok(Class { left: verdict, right: verdict });
        }
        let sides = match self.ready_sides(game)? {
            Some(sides) => Sides {
                on: self.outcome_of_stopper(sides.on)?.into(),
                off: self.outcome_of_stopper(sides.off)?.into(),
            },
            None => Sides {
                on: self.class_by_graph(Some(Side::On), game, false)?,
                off: self.class_by_graph(Some(Side::Off), game, false)?,
            },
        };
        Ok(Class::of_sides(sides))
    }
}

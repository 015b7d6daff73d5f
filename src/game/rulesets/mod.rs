//! Rulesets: a few rules about moves, from which every analysis follows.

mod bits;
mod board;
mod coins;
mod domain;
mod fox_and_geese;
mod graph;
mod grid;
mod loopy;
mod option_values;
pub(crate) mod pattern;
mod period;
mod position;
mod subtraction;
mod take_and_break;
mod wythoff;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use bits::Bits;
pub(crate) use board::{BoardGame, Burden, Dominoes, Lead};
pub(crate) use coins::Coins;
pub(crate) use domain::Domain;
pub(crate) use fox_and_geese::{FoxAndGeese, Square};
pub(crate) use graph::{CutthroatStars, GraphRules};
pub(crate) use grid::{GridRules, LeftmostClobber};
pub(crate) use loopy::LoopyRules;
use num_traits::ToPrimitive;
pub(crate) use option_values::OptionValues;
pub use period::Period;
pub(crate) use period::{PeriodRule, PeriodTest};
pub(crate) use position::{Position, write_quoted};
pub(crate) use subtraction::PartizanSubtraction;
pub use take_and_break::TakeAndBreak;
pub(crate) use wythoff::Wythoff;

use self::pattern::Patterns;
use super::data::{Graph, Grid};
use super::explore::Moves;
use super::normal::Solvable;
use super::{Game, Games, Player, Shape, Universe, Variant};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};

/// Receives one move, as the components that it leaves.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[Position]) -> Result<()>;

/// A position, for a picture. Each pair of flags tells whether a thing is Left's, and whether it is Right's.
pub(crate) enum Sketch {
    /// The width, and each cell that is not blocked.
    Board(usize, Vec<Option<[bool; 2]>>),
    /// A board whose symbols mean whatever its rules make of them.
    Grid(Grid),
    /// A graph of that sort.
    Labelled(Arc<Graph>),
    /// The name of each vertex that is there, the edges, and whether vertex 0 is the ground.
    Graph {
        vertices: Vec<Option<(String, [bool; 2])>>,
        edges: Vec<(usize, usize, [bool; 2])>,
        is_grounded: bool,
    },
}

/// Where the options of a position come from.
pub(crate) enum Play<'a> {
    /// From [`Ruleset::moves`], under which play is known to end.
    Ends,
    /// From a source that must be watched for cycles.
    Explored(&'a dyn Moves),
    /// From a source whose cycles are part of the game. Its positions are no short games.
    Loopy(&'a dyn Moves),
    /// From another ruleset, since each position is a variant of one of its own.
    Variant(Variant, &'a Rules),
}

/// The rules of a game.
pub(crate) trait Ruleset: Send + Sync {
    fn is_impartial(&self) -> bool {
        true
    }

    /// Checks a position that a user wrote, and gives it in the spelling that `moves` expects.
    fn admit(&self, position: Position, budget: &Budget) -> Result<Position>;

    fn play(&self) -> Play<'_>;

    /// What its positions are, so that they can be listed.
    fn domain(&self) -> Domain;

    /// Lists the moves of `player`. It may fail, and it never sees the store of games.
    fn moves(
        &self,
        position: &Position,
        player: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()>;

    /// The independent parts of a position, each in one spelling for all its symmetries.
    /// Their sum must be the same *tree* as the position, or misère play would go wrong.
    fn components(&self, _position: &Position) -> Option<Vec<Position>> {
        None
    }

    /// A position whose tree is this one's with the players exchanged.
    fn negative(&self, _position: &Position) -> Option<Position> {
        None
    }

    /// True only if the second player can answer each move with its image under a symmetry.
    fn is_mirrored(&self, _position: &Position, _: &Budget) -> Result<bool> {
        Ok(false)
    }

    /// The position in a compact form, for searches in normal play.
    fn board(&self, _position: &Position) -> Option<Box<dyn Solvable>> {
        None
    }

    /// The patterns that give the moves, if positions are the texts of boards.
    fn patterns(&self) -> Option<&Patterns> {
        None
    }

    /// The position as a user would work on it: a board as a grid, and a graph as a graph.
    fn describe(&self, position: &Position) -> Result<Position> {
        Ok(position.clone())
    }

    /// The position as it is drawn, if it is a board or a graph.
    fn sketch(&self, _position: &Position) -> Option<Sketch> {
        None
    }

    /// Whether two numbers name one position, and not a sum of two.
    fn takes_pairs(&self) -> bool {
        false
    }

    /// Whether the components are played one after another, as a sequential join, and not as a sum.
    fn is_sequential(&self) -> bool {
        false
    }

    /// A universe that holds every position.
    fn universe(&self) -> Universe {
        Universe::All
    }

    /// Whether two rulesets with one name always have the same moves.
    fn is_known_by_name(&self) -> bool {
        true
    }

    /// The shape of the moves, if a theorem can prove that the values of heaps are periodic.
    fn period_rule(&self) -> Option<PeriodRule> {
        self.take_and_break().and_then(TakeAndBreak::period_rule)
    }

    fn take_and_break(&self) -> Option<&TakeAndBreak> {
        None
    }

    fn partizan_subtraction(&self) -> Option<&PartizanSubtraction> {
        None
    }
}

/// A ruleset with the name by which its positions are written.
#[derive(Clone)]
pub(crate) struct Rules {
    name: Arc<str>,
    ruleset: Arc<dyn Ruleset>,
    is_known_by_name: bool,
}

impl Rules {
    pub fn new(name: impl Into<Arc<str>>, ruleset: impl Ruleset + 'static) -> Rules {
        let is_known_by_name = ruleset.is_known_by_name();
        Rules { name: name.into(), ruleset: Arc::new(ruleset), is_known_by_name }
    }

    /// The same rules under another name. If they are known by it, no other rules may ever be.
    pub fn renamed(&self, name: impl Into<Arc<str>>, is_known_by_name: bool) -> Rules {
        Rules { name: name.into(), ruleset: self.ruleset.clone(), is_known_by_name }
    }

    pub fn is_known_by_name(&self) -> bool {
        self.is_known_by_name
    }

    /// A take-and-break game, named as it is typed.
    pub fn of_code(code: &str) -> Result<Rules> {
        let (game, code): (TakeAndBreak, _) = (code.parse()?, code.trim());
        let is_literal = matches!(code.as_bytes(), [b'0' | b'4', b'.', digits @ ..] if digits.iter().all(|digit| matches!(digit, b'0'..=b'7')));
        Ok(Rules::new(if is_literal { code.to_owned() } else { format!("octal({code:?})") }, game))
    }

    pub fn nim() -> Result<Rules> {
        Ok(Rules::new("nim", "0.[3]".parse::<TakeAndBreak>()?))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The position that is one heap, if the ruleset has heaps.
    pub fn heap(&self, size: usize, budget: &Budget) -> Result<Position> {
        self.admit(Position::heap(size), budget).map_err(|error| {
            if error.kind() != ErrorKind::Invalid {
                return error;
            }
            let name = &self.name;
            Error::invalid(format!("{name} is not played on heaps, or has no heap of {size}."))
                .with_hint("Name positions of it instead.")
        })
    }

    pub fn is_loopy(&self) -> bool {
        matches!(self.play(), Play::Loopy(_))
    }

    pub fn is_nim(&self) -> bool {
        self.take_and_break().is_some_and(TakeAndBreak::is_nim)
    }

    /// Whether the two are known to have the same moves, whatever their names.
    pub fn is_same_as(&self, other: &Rules) -> bool {
        Arc::ptr_eq(&self.ruleset, &other.ruleset)
            || (self.is_known_by_name() && other.is_known_by_name() && self.name == other.name)
            || self.take_and_break().is_some_and(|code| Some(code) == other.take_and_break())
    }
}

impl std::ops::Deref for Rules {
    type Target = dyn Ruleset;

    fn deref(&self) -> &Self::Target {
        &*self.ruleset
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.name == other.name && self.is_same_as(other)
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
        if !self.is_known_by_name() {
            Arc::as_ptr(&self.ruleset).cast::<()>().hash(state);
        }
    }
}

impl Games {
    /// The sum of admitted positions of a ruleset.
    pub(crate) fn position(&mut self, rules: &Rules, parts: &[Position]) -> Result<Game> {
        let mut game = |part: &Position| match rules.play() {
            Play::Ends | Play::Explored(_) => {
                self.intern(Shape::Position(rules.clone(), part.clone()))
            }
            Play::Loopy(_) => Err(Error::invalid(format!(
                "The rules of {} are loopy, and this is defined only where all play ends.",
                rules.name()
            ))),
            Play::Variant(variant, base) => {
                let game = self.position(base, std::slice::from_ref(part))?;
                self.intern(Shape::Variant(variant, game))
            }
        };
        match parts {
            [only] => game(only),
            _ => parts.iter().map(game).collect::<Result<Vec<_>>>().and_then(|all| self.sum(&all)),
        }
    }

    /// Whether the game is a position whose components are played one after another.
    pub(crate) fn is_sequential(&self, game: Game) -> bool {
        matches!(self.shape(game), Shape::Position(rules, _) if rules.is_sequential())
    }

    /// The size of a nim heap, whether it is a nimber or a position of Nim.
    pub(crate) fn nim_heap(&self, game: Game) -> Result<Option<u128>> {
        match self.shape(game) {
            Shape::Position(rules, heap) if rules.is_nim() => {
                let size = heap.require_heap()?.to_u128();
                size.map(Some).ok_or_else(|| {
                    Error::too_large("A nim heap may hold at most 2^128 - 1 counters.")
                })
            }
            _ => Ok(self.as_nimber(game)),
        }
    }

    /// The shape of a game for analysis: a position that splits or has a simpler spelling is a sum or a join.
    pub(crate) fn split(&mut self, game: Game, budget: &Budget) -> Result<Shape> {
        let shape = self.shape(game);
        if let Shape::Variant(variant, base) = shape {
            let parts = budget.descend(|| self.components(base, budget))?;
            let parts = self.combination(parts)?;
            let split = self.variant(variant, parts, budget)?;
            return Ok(if split == game { shape } else { Shape::Sum(self.terms(split)) });
        }
        let Shape::Position(rules, position) = &shape else { return Ok(shape) };
        budget.spend(position.size())?;
        if matches!(rules.play(), Play::Explored(source) if source.has_parts())
            && let Some(start) = self.to_explore(game)
        {
            let split = start.split(self, budget)?;
            return Ok(if split == game { shape } else { Shape::Sum(self.terms(split)) });
        }
        if rules.is_nim() {
            let heap = self.nim(self.nim_heap(game)?.expect("a position of Nim is a heap"))?;
            return Ok(Shape::Sum(self.terms(heap)));
        }
        match rules.components(position) {
            Some(parts) if parts.len() > 1 && rules.is_sequential() => {
                let join = parts.iter().rev().try_fold(Game::ZERO, |rest, part| {
                    let first = self.position(rules, std::slice::from_ref(part))?;
                    self.join(first, rest)
                })?;
                Ok(self.shape(join))
            }
            Some(parts) if parts != std::slice::from_ref(position) => {
                let sum = self.position(rules, &parts)?;
                Ok(Shape::Sum(self.terms(sum)))
            }
            _ => Ok(shape),
        }
    }
}

//! Symbolic games, and the store that owns them.

use std::sync::Arc;

use indexmap::IndexSet;
use num_bigint::BigUint;
use num_traits::{One, Zero};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::forms::{self, Options};
use super::rulesets::{Position, Rules};
use super::{
    Atom, Form, Forms, Player, distinguish, impartial, misere, normal, outcome, search, trees,
};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// Marks a handle that is not simply a form.
const SYMBOLIC: u32 = 1 << 31;

/// A game, as a handle into the [`Games`] that made it.
///
/// Equal handles are the same tree. Unequal handles may be too, since sums are not expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Game(u32);

impl Game {
    /// The game with no moves.
    pub const ZERO: Game = Game(Form::ZERO.0);
    /// The game with one move, for either player.
    pub const STAR: Game = Game(Form::STAR.0);

    pub(crate) fn as_form(self) -> Option<Form> {
        (self.0 & SYMBOLIC == 0).then_some(Form(self.0))
    }
}

impl From<Form> for Game {
    fn from(form: Form) -> Game {
        Game(form.0)
    }
}

/// How a game was built.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Form(Form),
    /// Summands, none of them 0 or a sum, with their positive counts, sorted by handle.
    Sum(Arc<[(Game, BigUint)]>),
    /// The sequential join of two games other than 0.
    Join(Game, Game),
    /// One component of a position of a ruleset.
    Position(Rules, Position),
    /// A partizan position with the players exchanged.
    Negative(Game),
    /// Each player's options, when some option is not a form.
    Braces([Arc<[Game]>; 2]),
}

/// Everything that can be forgotten and found again.
#[derive(Default)]
pub(super) struct Memo {
    pub options: FxHashMap<(Game, Player), Arc<[Game]>>,
    pub trees: trees::Memo,
    pub small_trees: distinguish::Memo,
    pub outcomes: outcome::Memo,
    pub outcome_sequences: super::outcome_sequence::Memo,
    pub search: search::Memo,
    pub normal: normal::Memo,
    pub misere: misere::Memo,
    pub impartial: impartial::Memo,
}

/// The owner of a family of [`Game`]s, and of what has been learnt about them.
#[derive(Default)]
pub struct Games {
    pub(crate) forms: Forms,
    shapes: IndexSet<Shape, FxBuildHasher>,
    pub(super) memo: Box<Memo>,
}

/// A moment to which a store can return.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Checkpoint(forms::Level, usize);

impl Games {
    pub(crate) fn shape(&self, game: Game) -> Shape {
        match game.as_form() {
            Some(form) => Shape::Form(form),
            None => self.shapes[(game.0 ^ SYMBOLIC) as usize].clone(),
        }
    }

    pub(super) fn intern(&mut self, shape: Shape) -> Result<Game> {
        if self.shapes.len() >= SYMBOLIC as usize {
            return Err(Error::too_large(
                "There are more distinct games than one session can hold.",
            ));
        }
        Ok(Game(self.shapes.insert_full(shape).0 as u32 | SYMBOLIC))
    }

    pub(crate) fn atom(&mut self, atom: Atom) -> Result<Game> {
        self.forms.atom(atom).map(Game::from)
    }

    pub(crate) fn as_atom(&self, game: Game) -> Option<&Atom> {
        self.forms.as_atom(game.as_form()?)
    }

    pub(crate) fn as_nimber(&self, game: Game) -> Option<u128> {
        self.forms.as_nimber(game.as_form()?)
    }

    /// The nim heap of `n` counters.
    pub fn nim(&mut self, n: u128) -> Result<Game> {
        self.atom(Atom::nimber(n))
    }

    /// The game `{left | right}`.
    pub fn with_options(&mut self, left: &[Game], right: &[Game]) -> Result<Game> {
        let forms =
            |side: &[Game]| side.iter().map(|game| game.as_form()).collect::<Option<Options>>();
        if let (Some(left), Some(right)) = (forms(left), forms(right)) {
            return self.forms.intern(left, right).map(Game::from);
        }
        self.intern(Shape::Braces([left, right].map(|side| distinct(side.to_vec()))))
    }

    /// The summands of a game, with their counts: none for 0.
    pub(crate) fn terms(&self, game: Game) -> Arc<[(Game, BigUint)]> {
        match self.shape(game) {
            Shape::Sum(terms) => terms,
            _ if game == Game::ZERO => Arc::new([]),
            _ => Arc::new([(game, BigUint::one())]),
        }
    }

    /// The disjunctive sum.
    pub fn sum(&mut self, games: &[Game]) -> Result<Game> {
        self.combination(games.iter().map(|&game| (game, BigUint::one())))
    }

    /// The sum of so many copies of each game.
    pub(crate) fn combination(
        &mut self,
        parts: impl IntoIterator<Item = (Game, BigUint)>,
    ) -> Result<Game> {
        let mut terms = Vec::new();
        for (game, count) in parts {
            match self.shape(game) {
                _ if game == Game::ZERO || count.is_zero() => {}
                Shape::Sum(inner) => {
                    terms.extend(inner.iter().map(|(term, n)| (*term, n * &count)))
                }
                _ => terms.push((game, count)),
            }
        }
        terms.sort_by_key(|term| term.0);
        terms.dedup_by(|later, kept| {
            let same = later.0 == kept.0;
            if same {
                kept.1 += &later.1;
            }
            same
        });
        match &terms[..] {
            [] => Ok(Game::ZERO),
            [(game, count)] if count.is_one() => Ok(*game),
            _ => self.intern(Shape::Sum(terms.into())),
        }
    }

    /// `sum` with one copy of its summand `from` replaced by `to`.
    pub(crate) fn replace_term(
        &mut self,
        terms: &[(Game, BigUint)],
        from: Game,
        to: Game,
    ) -> Result<Game> {
        let rest = terms.iter().map(|(term, count)| (*term, count - u32::from(*term == from)));
        self.combination(rest.chain([(to, BigUint::one())]))
    }

    /// The sequential join: play `first` until it is over, then `second`.
    pub fn join(&mut self, first: Game, second: Game) -> Result<Game> {
        match (first, second) {
            (Game::ZERO, other) | (other, Game::ZERO) => Ok(other),
            _ => self.intern(Shape::Join(first, second)),
        }
    }

    /// The distinct games, in an order that depends on what they are more than on when they were made.
    pub(crate) fn in_order(&self, mut games: Vec<Game>) -> Vec<Game> {
        let term_key = |game: Game| match self.shape(game) {
            Shape::Position(rules, position) => {
                (0, Some((rules.name().to_owned(), position)), None, game)
            }
            Shape::Form(form) => (2, None, Some(self.forms.structural_key(form)), game),
            _ => (1, None, None, game),
        };
        games.sort_by_cached_key(|&game| {
            let mut key: Vec<_> = self
                .terms(game)
                .iter()
                .map(|(term, count)| (term_key(*term), std::cmp::Reverse(count.clone())))
                .collect();
            key.sort_unstable();
            // 0 takes its place among the numbers.
            key.extend(key.is_empty().then(|| (term_key(game), Default::default())));
            key
        });
        games.dedup();
        games
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.forms.level(), self.shapes.len())
    }

    /// Forgets every game made since `checkpoint`, and every memo. The caller keeps no such game.
    pub(crate) fn roll_back(&mut self, checkpoint: Checkpoint) {
        *self.memo = Memo::default();
        self.forms.truncate(checkpoint.0);
        let mostly_new = self.shapes.len() > 2 * checkpoint.1;
        self.shapes.truncate(checkpoint.1);
        if mostly_new {
            self.shapes.shrink_to_fit();
        }
    }
}

pub(super) fn distinct(mut games: Vec<Game>) -> Arc<[Game]> {
    games.sort_unstable();
    games.dedup();
    games.into()
}

/// Copies games from one store to another.
pub(crate) struct Import<'a> {
    from: &'a Games,
    to: &'a mut Games,
    budget: &'a Budget,
    done: FxHashMap<Game, Game>,
}

impl<'a> Import<'a> {
    pub fn new(from: &'a Games, to: &'a mut Games, budget: &'a Budget) -> Self {
        Import { from, to, budget, done: FxHashMap::default() }
    }

    pub fn game(&mut self, game: Game) -> Result<Game> {
        if let Some(&copy) = self.done.get(&game) {
            return Ok(copy);
        }
        let copy = self.budget.descend(|| self.copy(game))?;
        self.done.insert(game, copy);
        Ok(copy)
    }

    fn all(&mut self, games: impl Iterator<Item = Game>) -> Result<Vec<Game>> {
        games.map(|game| self.game(game)).collect()
    }

    fn copy(&mut self, game: Game) -> Result<Game> {
        let from = self.from;
        if let Some(atom) = from.as_atom(game) {
            return self.to.atom(atom.clone());
        }
        match from.shape(game) {
            Shape::Form(form) => {
                let side =
                    |player| from.forms.listed(form, player).iter().map(|&option| option.into());
                let (left, right) = (self.all(side(Player::Left))?, self.all(side(Player::Right))?);
                self.to.with_options(&left, &right)
            }
            Shape::Braces([left, right]) => {
                let (left, right) =
                    (self.all(left.iter().copied())?, self.all(right.iter().copied())?);
                self.to.with_options(&left, &right)
            }
            Shape::Sum(terms) => {
                let games = self.all(terms.iter().map(|term| term.0))?;
                self.to.combination(games.into_iter().zip(terms.iter().map(|term| term.1.clone())))
            }
            Shape::Join(first, second) => {
                let (first, second) = (self.game(first)?, self.game(second)?);
                self.to.join(first, second)
            }
            Shape::Negative(inner) => {
                let inner = self.game(inner)?;
                self.to.intern(Shape::Negative(inner))
            }
            position @ Shape::Position(..) => self.to.intern(position),
        }
    }
}

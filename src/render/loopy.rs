//! Loopy games as they are typed: `1 + over`, `{on | 0}`, `over & under`, `loopy(a = {0 | b}, b = {a | *})`.
//!
//! In normal play the positions of rulesets stay as they are, and the rest is written by its value. That may be
//! unknown or slow to find, and in misère play there is none. Then the game is written as it was built.

use indexmap::IndexSet;
use num_traits::One;

use super::game::{Fidelity, SIMPLIFYING_STEPS};
use super::loopy_names::{Named, name_of};
use super::markup::Role;
use super::writer::Writer;
use crate::error::Result;
use crate::game::loopy::{Graph, Loopy, Node, Target, Term};
use crate::game::{Atom, Player};

/// A game with more options than this, when each is written where it stands, has a letter for each position instead.
const MAX_NESTED: usize = 2000;
/// There is no `v`, which is a down arrow.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstu";

/// How the nodes of one graph are written.
#[derive(Clone, Copy)]
struct Style {
    fidelity: Fidelity,
    /// An impartial game has none.
    has_bars: bool,
}

pub(super) fn letter(place: usize) -> String {
    let letter = char::from(LETTERS[place % LETTERS.len()]);
    match place / LETTERS.len() {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

impl Writer<'_> {
    pub(super) fn loopy(&mut self, game: &Loopy, fidelity: Fidelity) -> Result<()> {
        if fidelity == Fidelity::Tree {
            return self.whole_loopy(game, fidelity);
        }
        let mut kept = Vec::new();
        let mut rest = Vec::new();
        for term in game.terms().iter() {
            let inner = if let Loopy::Negative(inner) = &term.game { inner } else { &term.game };
            match inner {
                Loopy::Position(_) => kept.push(term.clone()),
                Loopy::Short(short) => {
                    for (part, count) in self.games.terms(*short).iter() {
                        let list = if self.is_position(*part)? { &mut kept } else { &mut rest };
                        list.push(Term { game: Loopy::Short(*part), count: count.clone() });
                    }
                }
                _ => rest.push(term.clone()),
            }
        }
        let rest = self.games.loopy(self.budget).sum(rest)?;
        kept.push(self.value_of(&rest)?.unwrap_or(rest).into());
        let shown = self.games.loopy(self.budget).sum(kept)?;
        self.whole_loopy(&shown, fidelity)
    }

    /// An impartial game keeps its equations, since its sides are partizan. So it is written by value only if that is impartial.
    fn value_of(&mut self, game: &Loopy) -> Result<Option<Loopy>> {
        let found = self
            .budget
            .try_within(SIMPLIFYING_STEPS, || self.games.loopy(self.budget).canonical(game))?;
        let is_impartial = self.games.loopy(self.budget).is_evidently_impartial(game)?;
        Ok(found.filter(|value| {
            !is_impartial
                || matches!(value, Loopy::Short(_))
                || name_of(value, self.games) == Some(Named::DUD)
        }))
    }

    fn whole_loopy(&mut self, game: &Loopy, fidelity: Fidelity) -> Result<()> {
        if game.written_size() > MAX_NESTED && matches!(game, Loopy::Node(..)) {
            let is_inner = |game: &Loopy| matches!(game, Loopy::Node(..));
            let mut engine = self.games.loopy(self.budget);
            let explored = Graph::explore([game.clone()], self.budget, |from, player| {
                let target = |option| {
                    if is_inner(&option) { Target::Node(option) } else { Target::Leaf(option) }
                };
                Ok(engine.options(from, player)?.into_iter().map(target).collect())
            })?;
            drop(engine);
            let style = self.style_of(game, fidelity)?;
            return self.equations(&explored.graph, Node::FIRST, style);
        }
        self.nested_loopy(game, fidelity)
    }

    fn nested_loopy(&mut self, game: &Loopy, fidelity: Fidelity) -> Result<()> {
        if let Some(named) = self.usable_name(game, fidelity) {
            return self.named(&named, fidelity);
        }
        self.budget.descend(|| match game {
            Loopy::Short(game) => self.built(*game, fidelity),
            Loopy::Position(placed) => self.call_of(&placed.rules, &placed.position),
            Loopy::Node(system, node) => {
                let style = self.style_of(game, fidelity)?;
                if system.graph().has_inner_edge() {
                    self.equations(system.graph(), *node, style)
                } else {
                    self.node(system.graph(), *node, &mut IndexSet::new(), style)
                }
            }
            Loopy::Negative(inner) => {
                self.push("-")?;
                self.term(inner, true, fidelity)
            }
            Loopy::Sided(sides) => {
                self.whole_loopy(&sides.on, Fidelity::Value)?;
                self.push(" & ")?;
                self.whole_loopy(&sides.off, Fidelity::Value)
            }
            Loopy::Sum(terms) => {
                for (place, term) in terms.iter().enumerate() {
                    self.push(if place > 0 { " + " } else { "" })?;
                    if !term.count.is_one() {
                        self.push(&format!("{}·", term.count))?;
                    }
                    self.term(&term.game, !term.count.is_one(), fidelity)?;
                }
                Ok(())
            }
        })
    }

    /// A summand, in parentheses if it needs them. `is_tight` says that it follows a `-` or a `·`.
    fn term(&mut self, game: &Loopy, is_tight: bool, fidelity: Fidelity) -> Result<()> {
        let needs_brackets = match (self.usable_name(game, fidelity), game) {
            (_, Loopy::Short(game)) => return self.operand(*game, fidelity),
            (Some(named), _) => is_tight && !named.is_one_word(),
            (None, Loopy::Negative(_)) => is_tight,
            (None, other) => matches!(other, Loopy::Sided(_)),
        };
        self.push(if needs_brackets { "(" } else { "" })?;
        self.whole_loopy(game, fidelity)?;
        self.push(if needs_brackets { ")" } else { "" })
    }

    /// A name that a variable has taken would not read back. Nor is `1 + over` the very tree `{1 | 1 + over}`.
    fn usable_name(&self, game: &Loopy, fidelity: Fidelity) -> Option<Named> {
        let named = name_of(game, self.games)?;
        let is_sum = !named.number.is_zero() || named.has_star;
        let is_taken = self.is_variable(named.word)
            || named.function.is_some_and(|name| self.is_variable(name));
        let is_another_tree = is_sum && fidelity == Fidelity::Tree;
        Some(named).filter(|_| !is_taken && !is_another_tree)
    }

    fn named(&mut self, named: &Named, fidelity: Fidelity) -> Result<()> {
        if named.number.is_zero() {
            self.push(if named.is_negated { "-" } else { "" })?;
        } else {
            let number = self.games.atom(Atom::number(named.number.clone()))?;
            self.built(number, fidelity)?;
            self.push(if named.is_negated { " - " } else { " + " })?;
        }
        if let Some(function) = named.function {
            self.line.push(Role::Name, function);
            self.push("(")?;
        }
        self.line.push(Role::Name, named.word);
        self.push(if named.function.is_some() { ")" } else { "" })?;
        self.push(if named.has_star { " + *" } else { "" })
    }

    fn style_of(&mut self, game: &Loopy, fidelity: Fidelity) -> Result<Style> {
        Ok(Style {
            fidelity,
            has_bars: !self.games.loopy(self.budget).is_evidently_impartial(game)?,
        })
    }

    /// The nodes get their letters as they are first mentioned.
    fn equations(&mut self, graph: &Graph<Loopy>, start: Node, style: Style) -> Result<()> {
        self.line.push(Role::Name, "loopy");
        let mut mentioned = IndexSet::from([start]);
        let mut place = 0;
        while let Some(&node) = mentioned.get_index(place) {
            self.push(if place == 0 { "(" } else { ", " })?;
            self.line.push(Role::Variable, &letter(place));
            self.push(" = ")?;
            self.node(graph, node, &mut mentioned, style)?;
            place += 1;
        }
        self.push(")")
    }

    fn node(
        &mut self,
        graph: &Graph<Loopy>,
        node: Node,
        mentioned: &mut IndexSet<Node>,
        style: Style,
    ) -> Result<()> {
        let sides = Player::BOTH.map(|player| graph.moves(node, player));
        self.push("{")?;
        self.targets(sides[0], mentioned, style.fidelity)?;
        if style.has_bars {
            self.divider(1, sides.map(<[_]>::is_empty))?;
            self.targets(sides[1], mentioned, style.fidelity)?;
        }
        self.push("}")
    }

    fn targets(
        &mut self,
        targets: &[Target<Loopy>],
        mentioned: &mut IndexSet<Node>,
        fidelity: Fidelity,
    ) -> Result<()> {
        for (place, target) in targets.iter().enumerate() {
            self.push(if place > 0 { ", " } else { "" })?;
            match target {
                Target::Node(next) => {
                    self.line.push(Role::Variable, &letter(mentioned.insert_full(*next).0))
                }
                Target::Leaf(leaf) => self.nested_loopy(leaf, fidelity)?,
            }
        }
        Ok(())
    }
}

//! Equations, and what the operators do to loopy games.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

use super::games::partizan_option;
use super::interpreter::Flow;
use super::{Arg, Interpreter};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::loopy::{Engine, Graph, Loopy, Node, Smith, Target, Term};
use crate::game::{Convention, Player, Universe};
use crate::render::Printer;
use crate::syntax::ast::Operator;
use crate::value::code::{Equations, Reference, Referent};
use crate::value::{Mark, Value, number};

/// Whether Left does at least as well with the first game. At least one of the two is loopy.
pub(super) fn is_at_least(printer: &mut Printer<'_>, a: &Value, b: &Value) -> Result<bool> {
    if printer.convention.is_misere() {
        return Err(no_misere_values());
    }
    let g = a.to_loopy(printer.games, printer.convention)?;
    let h = b.to_loopy(printer.games, printer.convention)?;
    Ok(printer.games.loopy(printer.budget).is_at_least(&g, &h)?)
}

pub(super) fn order(printer: &mut Printer<'_>, a: &Value, b: &Value) -> Result<Option<Ordering>> {
    let is_above = is_at_least(printer, a, b)?;
    let is_below = is_at_least(printer, b, a)?;
    Ok((is_above || is_below).then(|| is_above.cmp(&is_below)))
}

fn no_misere_values() -> Diagnostic {
    Diagnostic::new(
        "In misère play dal finds who wins a loopy game, but has no order and no values for it.",
    )
    .hinting("Ask for `outcome(g)`, or add `under normal`.")
}

impl Interpreter {
    pub fn loopy(&mut self) -> Engine<'_> {
        self.games.loopy(&self.budget)
    }

    /// The argument as a game, loopy or short, under the present convention.
    pub fn loopy_of(&mut self, arg: &Arg) -> Result<Loopy> {
        arg.value.to_loopy(&mut self.games, self.convention).map_err(|error| error.at(arg.span))
    }

    /// Only normal play has them.
    pub fn require_loopy_values(&self) -> Result<()> {
        if self.convention.is_misere() { Err(no_misere_values()) } else { Ok(()) }
    }

    /// The argument as a game, for a question about its value.
    pub fn loopy_in_normal_play(&mut self, arg: &Arg) -> Result<Loopy> {
        self.require_loopy_values()?;
        self.loopy_of(arg)
    }

    /// The argument as a game, for a question about its very tree.
    pub fn loopy_tree_of(&mut self, arg: &Arg) -> Result<Loopy> {
        let misere = Convention::Misere(Universe::All);
        arg.value.to_loopy(&mut self.games, misere).map_err(|error| error.at(arg.span))
    }

    /// The argument, which must equal a stopper.
    pub fn stopper_of(&mut self, arg: &Arg) -> Result<Loopy> {
        let game = self.loopy_in_normal_play(arg)?;
        if self.loopy().equals_stopper(&game)? {
            return Ok(game);
        }
        Err(arg
            .error("A stopper is needed here, but this game equals none: its onside and its offside differ.")
            .hinting("Take its `onside` or its `offside`."))
    }

    pub(super) fn loopy_switch(&mut self, game: Loopy) -> Result<Loopy> {
        let negative = self.loopy().negative(&game)?;
        Ok(self.loopy().with_options(&[game], &[negative])?)
    }

    pub(super) fn loopy_sum(&mut self, operator: Operator, a: &Arg, b: &Arg) -> Result<Value> {
        let g = self.loopy_of(a)?;
        let h = self.loopy_of(b)?;
        let h = match operator {
            Operator::Subtract => self.loopy().negative(&h)?,
            Operator::PlusMinus => self.loopy_switch(h)?,
            _ => h,
        };
        let sum = self.loopy().sum([g, h].map(Term::from))?;
        Ok(Value::loopy(sum, a.value.mark().max(b.value.mark())))
    }

    pub(super) fn loopy_copies(&mut self, count: BigInt, of: &Arg) -> Result<Value> {
        let mut game = self.loopy_of(of)?;
        let (sign, count) = count.into_parts();
        if sign == Sign::Minus {
            game = self.loopy().negative(&game)?;
        }
        for term in game.terms().iter() {
            number::require_bits(term.count.bits() + count.bits())?;
        }
        Ok(Value::loopy(self.loopy().sum([Term { game, count }])?, of.value.mark()))
    }

    /// `S & T`.
    pub(super) fn with_sides(&mut self, on: &Arg, off: &Arg) -> Result<Value> {
        let onside = self.stopper_of(on)?;
        let offside = self.stopper_of(off)?;
        if let Some(game) = self.loopy().with_sides(&onside, &offside)? {
            return Ok(game.into());
        }
        let on = self.brief(&on.value);
        let off = self.brief(&off.value);
        Err(Diagnostic::new(format!(
            "No game has onside {on} and offside {off}, since {on} >= {off} is false."
        ))
        .hinting("The onside gives endless play to Left, so it is at least the offside."))
    }

    /// The game with these options, of which some are loopy. With no `right` it is impartial.
    pub(super) fn loopy_braces(
        &mut self,
        left: &[Arg],
        right: Option<&[Arg]>,
        mark: Mark,
    ) -> Result<Value> {
        let mut side = |options: &[Arg]| {
            options.iter().map(|option| self.loopy_of(option)).collect::<Result<Vec<_>>>()
        };
        let lefts = side(left)?;
        let rights = side(right.unwrap_or(left))?;
        for (option, game) in left.iter().zip(&lefts).filter(|_| right.is_none()) {
            if !self.loopy().is_impartial(game)? {
                return Err(partizan_option(option, left));
            }
        }
        Ok(Value::loopy(self.loopy().with_options(&lefts, &rights)?, mark))
    }

    /// `inf(0, 1)`.
    pub(super) fn infinite_smith_value(exits: &[Arg]) -> Result<Value> {
        let exit = |arg: &Arg| {
            u128::try_from(arg.natural()?)
                .map_err(|_| arg.error("A nim value must be below 2^128."))
        };
        Ok(Smith::Infinite(exits.iter().map(exit).collect::<Result<_>>()?).into())
    }

    /// Node 2k of the graph is the k-th pair of braces, and node 2k + 1 is its negative.
    pub(super) fn solve_equations(&mut self, equations: &Equations) -> Flow {
        let mut values = Vec::new();
        let mut ends = vec![0];
        for item in &equations.items {
            self.comprehend(&item.value, &item.clauses, &mut values)?;
            ends.push(values.len());
        }
        let mark = values.iter().map(Value::mark).max().unwrap_or(Mark::Clean);
        let mut leaves = Vec::new();
        for (item, span) in equations.items.iter().zip(ends.windows(2)) {
            for value in &values[span[0]..span[1]] {
                let game = self.loopy_of(&Arg { value: value.clone(), span: item.value.span })?;
                let negative = self.loopy().negative(&game)?;
                leaves.push([game, negative]);
            }
        }
        let targets = |reference: Reference, is_mirrored: bool| {
            let negated = usize::from(reference.is_negated != is_mirrored);
            match reference.to {
                Referent::Node(place) => vec![Target::Node(Node::new(2 * place + negated))],
                Referent::Item(place) => {
                    let leaves = &leaves[ends[place]..ends[place + 1]];
                    leaves.iter().map(|leaf| Target::Leaf(leaf[negated].clone())).collect()
                }
            }
        };

        let mut graph = Graph::default();
        for node in &equations.nodes {
            let sides = [&node.left, node.right.as_ref().unwrap_or(&node.left)];
            for is_mirrored in [false, true] {
                for player in Player::BOTH {
                    for &reference in sides[player as usize ^ usize::from(is_mirrored)] {
                        for target in targets(reference, is_mirrored) {
                            graph.push(target, &self.budget)?;
                        }
                    }
                    graph.end_list(&self.budget)?;
                }
            }
        }
        let games = self.loopy().games_of(&graph)?;
        for (node, game) in equations.nodes.iter().zip(games.iter().step_by(2)) {
            if node.right.is_none() && !self.loopy().is_impartial(game)? {
                return Err(Diagnostic::new("Braces with no bar make an impartial game, but some option here is not impartial.")
                    .at(node.span)
                    .hinting("Put a bar between Left's options and Right's. A nim heap is written `*2`.")
                    .into());
            }
        }
        let start = match targets(equations.start, false).swap_remove(0) {
            Target::Node(node) => games[node.index()].clone(),
            Target::Leaf(game) => game,
        };
        Ok(Value::loopy(start, mark))
    }
}

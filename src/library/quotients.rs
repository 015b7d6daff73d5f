//! Misère quotients.

use std::sync::Arc;

use super::monoids::word;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Function;
use crate::eval::{
    Arg, Builtin, Call, Element, Interpreter, Mark, Object, QuotientValue, Subject, Value,
};
use crate::game::{Convention, Game, Outcome, Period, Player, Universe};
use crate::monoid::Monoid;
use crate::quotient::{self, Quotient};

const MISERE: Convention = Convention::Misere(Universe::Impartial);

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["quotient(rules, heap:, effort:)", "quotient(games…, effort:)"],
        about: "The misère quotient of all the heaps of a ruleset, of its heaps up to `heap`, or of some impartial games and their \
            subpositions. It is misère whatever the convention. One that cannot be finished is a limit error that names the last heap \
            solved; `effort` multiplies the work allowed.",
        example: "order(quotient(0.123)) #=> 20
            order(quotient(0.07, heap: 33)) #=> 638
            order(quotient({0, {*2}})) #=> 14",
        body: Function(solve),
    },
    Builtin {
        signatures: &["phi(Q, position)"],
        about: "The element of the quotient to which a position belongs.",
        example: "phi(quotient(0.123), 0.123(1, 4, 6)) #=> abd^2",
        body: Function(|call| {
            let value = require(&call.args[0])?;
            locate(call.vm, value, &call.args[1])
                .and_then(|(_, x)| element(call.vm, &value.quotient, x))
        }),
    },
    Builtin {
        signatures: &["p_set(Q)"],
        about: "The elements whose positions are P-positions.",
        example: "p_set(quotient(*2)) #=> [a, b^2]",
        body: Function(|call| {
            let monoid = with_p_set(call)?;
            let mut words = monoid.p_set().unwrap_or_default().to_vec();
            words.sort_by(|a, b| a.runs().iter().rev().cmp(b.runs().iter().rev()));
            Ok(words.into_iter().map(|word| Element { monoid: monoid.clone(), word }).collect())
        }),
    },
    Builtin {
        signatures: &["is_complete(Q)"],
        about: "Whether the quotient is proved for every heap of its ruleset. That of a set of games always is complete.",
        example: "is_complete(quotient(0.123, heap: 8)) #=> false",
        body: Function(|call| {
            let value = require(&call.args[0])?;
            Ok((matches!(value.subject, Subject::Games(_)) || value.quotient.period().is_some())
                .into())
        }),
    },
];

pub(super) fn of(value: &Value) -> Option<&QuotientValue> {
    match value.object() {
        Some(Object::Quotient(quotient)) => Some(quotient),
        _ => None,
    }
}

pub(super) fn require(arg: &Arg) -> Result<&QuotientValue> {
    of(&arg.value)
        .ok_or_else(|| arg.expected("a quotient").hinting("Make one with `quotient(0.123)`."))
}

pub(super) fn element(
    vm: &Interpreter,
    quotient: &Quotient,
    x: quotient::Element,
) -> Result<Value> {
    let presented = quotient.presented(&vm.budget)?;
    Ok(Element { monoid: presented.monoid.clone(), word: presented.word(x, &vm.budget)? }.into())
}

pub(super) fn require_misere(arg: &Arg) -> Result<&QuotientValue> {
    Some(require(arg)?).filter(|value| value.quotient.is_misere).ok_or_else(|| {
        arg.error("This is a normal-play quotient, but a misère one is needed here.")
    })
}

/// What a call asks for the quotient of, and the last heap.
pub(super) fn subject(call: &mut Call<'_>) -> Result<(Subject, Option<usize>)> {
    match &call.args[..] {
        [only] if matches!(only.value.object(), Some(Object::Rules(_))) => {
            Ok((Subject::Ruleset(only.impartial_rules()?), call.option("heap", Arg::size)?))
        }
        [] => Err(Diagnostic::new("A quotient is of a ruleset or of some games.")
            .hinting("Write `quotient(0.123)` or `quotient(*2)`.")),
        [first, _]
            if matches!(first.value.object(), Some(Object::Monoid(_) | Object::Quotient(_))) =>
        {
            Err(first
                .expected("a ruleset or a game")
                .hinting("For the quotient of a monoid by some pairs, use `identify`."))
        }
        _ if let Some(heap) = call.named("heap") => {
            Err(heap.error("Only the quotient of one ruleset has a last heap."))
        }
        _ => Ok((
            Subject::Games(
                call.spread(0)?
                    .iter()
                    .map(|arg| misere_game(call.vm, arg))
                    .collect::<Result<_>>()?,
            ),
            None,
        )),
    }
}

fn solve(call: &mut Call<'_>) -> Result<Value> {
    let ((subject, last), effort) =
        (subject(call)?, call.option("effort", Arg::positive)?.unwrap_or(1));
    let (games, budget) = (&mut call.vm.games, &call.vm.budget);
    let quotient = Arc::new(match &subject {
        Subject::Ruleset(rules) => Quotient::of_ruleset(games, rules, last, effort, budget)?,
        Subject::Games(roots) => Quotient::of_games(games, roots, effort, budget)?,
    });
    call.vm.quotients.remember(&quotient);
    Ok(Object::Quotient(QuotientValue { quotient, subject }).into())
}

pub(super) fn misere_game(vm: &mut Interpreter, arg: &Arg) -> Result<Game> {
    vm.tree_of(arg).and_then(|_| vm.impartial_of(arg))
}

/// A position, and its element.
pub(super) fn locate(
    vm: &mut Interpreter,
    value: &QuotientValue,
    position: &Arg,
) -> Result<(Game, quotient::Element)> {
    if let (Subject::Ruleset(rules), Value::Int(heap @ 1.., _)) = (&value.subject, &position.value)
    {
        return Err(position
            .expected("a position")
            .hinting(format!("A heap is written `{}({heap})`.", rules.name())));
    }
    let game = misere_game(vm, position)?;
    match value.quotient.phi(&mut vm.games, game, &vm.budget)? {
        Ok(x) => Ok((game, x)),
        Err(outside) => {
            let outside = vm.impartially(|vm| vm.brief(&outside.into()));
            let error = position.error(format!("The quotient says nothing about {outside}."));
            Err(error.hinting(match (&value.subject, value.quotient.last_heap()) {
                (Subject::Ruleset(rules), _) if value.quotient.period().is_some() => format!("It is about the heaps of {}.", rules.name()),
                (Subject::Ruleset(rules), Some(last)) => format!("It is proved only for the heaps of {} up to {last}.", rules.name()),
                _ => "It is about sums of subpositions of its own games. `outcome(g) under misere` needs no quotient.".to_owned(),
            }))
        }
    }
}

pub(super) fn outcome(call: &mut Call<'_>) -> Result<Value> {
    let is_p = match (&call.args[1].value, call.args[1].value.object()) {
        (Value::Text(_), _) | (_, Some(Object::Element(_))) => {
            let monoid = with_p_set(call)?;
            let word = word(call.vm, &monoid, &call.args[1])?;
            monoid.p_set().is_some_and(|words| words.binary_search(&word).is_ok())
        }
        _ => {
            let value = require(&call.args[0])?;
            value.quotient.is_p(locate(call.vm, value, &call.args[1])?.1)
        }
    };
    Ok(Outcome::impartial(is_p).into())
}

fn with_p_set(call: &Call<'_>) -> Result<Arc<Monoid>> {
    let monoid = call.vm.monoid_of(&call.args[0].value)?.filter(|monoid| monoid.p_set().is_some());
    monoid.ok_or_else(|| {
        call.args[0]
            .expected("a quotient, or a monoid with a P-set,")
            .hinting("`with_p_set(M, words)` gives a monoid one.")
    })
}

pub(super) fn winning_moves(call: &mut Call<'_>) -> Result<Value> {
    let (value, vm) = (require(&call.args[0])?, &mut *call.vm);
    let (game, x) = locate(vm, value, &call.args[1])?;
    if value.quotient.is_p(x) {
        return Ok(Value::list(Vec::new()));
    }
    let convention = if value.quotient.is_misere { MISERE } else { Convention::Normal };
    Ok(vm
        .games
        .winning_moves(game, Player::Left, convention, &mut &*value.quotient, &vm.budget)?
        .into_iter()
        .map(|option| Value::Game(option, Mark::AsBuilt))
        .collect())
}

pub(super) fn period(arg: &Arg) -> Result<Period> {
    let value = require(arg)?;
    value.quotient.period().ok_or_else(|| match &value.subject {
        Subject::Games(_) => arg
            .error("This is the quotient of a set of games, which has no heaps and so no period."),
        Subject::Ruleset(rules) => arg
            .error(format!(
                "This quotient is proved only up to heap {}, and no period is proved.",
                value.quotient.last_heap().unwrap_or(0)
            ))
            .hinting(format!("`quotient({})` goes on until it finds one.", rules.name())),
    })
}

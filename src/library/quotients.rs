//! Misère quotients.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Function;
use crate::eval::{
    Arg, Builtin, Call, Element, Interpreter, Object, QuotientValue, Subject, Value,
};
use crate::game::{Convention, Game, Outcome, Period, Player, Universe};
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
            let (quotient, _, x) = locate(call)?;
            element(call.vm, &quotient, x)
        }),
    },
    Builtin {
        signatures: &["p_set(Q)"],
        about: "The elements whose positions are P-positions.",
        example: "p_set(quotient(*2)) #=> [a, b^2]",
        body: Function(|call| {
            let quotient = &require(&call.args[0])?.quotient;
            let elements = quotient.presented(&call.vm.budget)?.elements();
            elements.filter(|&x| quotient.is_p(x)).map(|x| element(call.vm, quotient, x)).collect()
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

fn solve(call: &mut Call<'_>) -> Result<Value> {
    let effort = call.option("effort", Arg::positive)?.unwrap_or(1);
    let (quotient, subject) = match &call.args[..] {
        [only] if matches!(only.value.object(), Some(Object::Rules(_))) => {
            let (rules, last) = (only.impartial_rules()?, call.option("heap", Arg::size)?);
            (
                Quotient::of_ruleset(&mut call.vm.games, &rules, last, effort, &call.vm.budget)?,
                Subject::Ruleset(rules),
            )
        }
        [] => {
            return Err(Diagnostic::new("A quotient is of a ruleset or of some games.")
                .hinting("Write `quotient(0.123)` or `quotient(*2)`."));
        }
        _ if let Some(heap) = call.named("heap") => {
            return Err(heap.error("Only the quotient of one ruleset has a last heap."));
        }
        _ => {
            let games = call
                .spread(0)?
                .iter()
                .map(|arg| misere_game(call.vm, arg))
                .collect::<Result<Vec<_>>>()?;
            (
                Quotient::of_games(&mut call.vm.games, &games, effort, &call.vm.budget)?,
                Subject::Games(games),
            )
        }
    };
    let quotient = Arc::new(quotient);
    call.vm.quotients.remember(&quotient);
    Ok(Object::Quotient(QuotientValue { quotient, subject }).into())
}

pub(super) fn misere_game(vm: &mut Interpreter, arg: &Arg) -> Result<Game> {
    vm.tree_of(arg).and_then(|_| vm.impartial_of(arg))
}

/// The quotient and the position of a call, and the position's element.
fn locate(call: &mut Call<'_>) -> Result<(Arc<Quotient>, Game, quotient::Element)> {
    let (value, position) = (require(&call.args[0])?, &call.args[1]);
    let vm = &mut *call.vm;
    if let (Subject::Ruleset(rules), Value::Int(heap @ 1.., _)) = (&value.subject, &position.value)
    {
        return Err(position
            .expected("a position")
            .hinting(format!("A heap is written `{}({heap})`.", rules.name())));
    }
    let game = misere_game(vm, position)?;
    match value.quotient.phi(&mut vm.games, game, &vm.budget)? {
        Ok(x) => Ok((value.quotient.clone(), game, x)),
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
    let quotient = &require(&call.args[0])?.quotient;
    if let Some(Object::Element(x)) = call.args[1].value.object() {
        let presented = quotient.presented(&call.vm.budget)?;
        x.require_monoid(&presented.monoid).map_err(|error| error.at(call.args[1].span))?;
        return Ok(
            Outcome::impartial(quotient.is_p(presented.element(&x.word, &call.vm.budget)?)).into()
        );
    }
    locate(call).map(|(quotient, _, x)| Outcome::impartial(quotient.is_p(x)).into())
}

pub(super) fn winning_moves(call: &mut Call<'_>) -> Result<Value> {
    let (quotient, game, x) = locate(call)?;
    if quotient.is_p(x) {
        return Ok(Value::list(Vec::new()));
    }
    Ok(call
        .vm
        .games
        .winning_moves(game, Player::Left, MISERE, &mut &*quotient, &call.vm.budget)?
        .into_iter()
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

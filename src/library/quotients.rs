//! Misère quotients.

use std::sync::Arc;

use super::infinite;
use super::monoids::word;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Function;
use crate::eval::{
    Arg, Builtin, Call, Element, InfiniteValue, Interpreter, Mark, Object, QuotientValue, Subject,
    Value,
};
use crate::game::{Convention, Game, Outcome, Period, Player, Universe};
use crate::monoid::Monoid;
use crate::quotient::{self, Family, Quotient, Solved};

pub(super) const MISERE: Convention = Convention::Misere(Universe::Impartial);

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["quotient(rules, heap:, effort:)", "quotient(games…, effort:)"],
        about: "The misère quotient of all the heaps of a ruleset, of its heaps up to `heap`, or of some games and their \
            subpositions, impartial or partizan. It is misère whatever the convention, and may be infinite. One that cannot be finished is a limit error that names the last heap \
            solved; `effort` multiplies the work allowed.",
        example: "order(quotient(0.123)) #=> 20
            order(quotient(0.07, heap: 33)) #=> 638
            order(quotient({0, {*2}})) #=> 14
            order(quotient(subtraction([1, 2], [1, 7]))) #=> 5",
        body: Function(solve),
    },
    Builtin {
        signatures: &["phi(Q, position)"],
        about: "The element of the quotient to which a position belongs. Elements compare as their positions do, modulo the quotient.",
        example: "phi(quotient(0.123), 0.123(1, 4, 6)) #=> abd^2",
        body: Function(|call| {
            if let Some(value) = infinite::of(&call.args[0].value) {
                return infinite::phi(call.vm, value, &call.args[1]);
            }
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
            if let Some(value) = infinite::of(&call.args[0].value) {
                return Ok(value.subject.rules().is_none().into());
            }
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
    of(&arg.value).ok_or_else(|| match infinite::of(&arg.value) {
        Some(_) => arg.expected("a finite one"),
        None => arg.expected("a quotient").hinting("Make one with `quotient(0.123)`."),
    })
}

pub(super) fn element(
    vm: &Interpreter,
    quotient: &Quotient,
    x: quotient::Element,
) -> Result<Value> {
    let presented = quotient.presented(&vm.budget)?;
    Ok(Element { monoid: presented.monoid.clone(), word: presented.word(x, &vm.budget)? }.into())
}

pub(super) fn require_impartial(arg: &Arg) -> Result<&QuotientValue> {
    Some(require(arg)?)
        .filter(|value| !value.quotient.is_partizan())
        .ok_or_else(|| arg.error("This quotient is partizan, but an impartial one is needed here."))
}

pub(super) fn require_misere(arg: &Arg) -> Result<&QuotientValue> {
    Some(require_impartial(arg)?).filter(|value| value.quotient.is_misere).ok_or_else(|| {
        arg.error("This is a normal-play quotient, but a misère one is needed here.")
    })
}

/// What a call asks for the quotient of, and the last heap.
pub(super) fn subject(
    call: &mut Call<'_>,
    may_be_partizan: bool,
) -> Result<(Subject, Option<usize>)> {
    match &call.args[..] {
        [only] if matches!(only.value.object(), Some(Object::Rules(_))) => {
            let rules = if may_be_partizan { only.rules()? } else { only.impartial_rules()? };
            Ok((Subject::Ruleset(rules), call.option("heap", Arg::size)?))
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
                    .map(|arg| match call.vm.tree_of(arg)? {
                        game if may_be_partizan && !call.vm.is_impartial(game)? => Ok(game),
                        _ => misere_game(call.vm, arg),
                    })
                    .collect::<Result<_>>()?,
            ),
            None,
        )),
    }
}

fn solve(call: &mut Call<'_>) -> Result<Value> {
    let ((subject, last), effort) =
        (subject(call, true)?, call.option("effort", Arg::positive)?.unwrap_or(1));
    let (games, budget) = (&mut call.vm.games, &call.vm.budget);
    let solved = match &subject {
        Subject::Ruleset(rules) if rules.is_impartial() => {
            Solved::of_ruleset(games, rules, last, effort, budget)?
        }
        Subject::Ruleset(rules) => Solved::Finite(Quotient::of_partizan(
            games,
            Family::Heaps(rules, last),
            effort,
            budget,
        )?),
        Subject::Games(roots) => {
            let impartial = roots.iter().map(|&root| games.is_evidently_impartial(root, budget));
            match impartial.collect::<crate::Result<Vec<_>>>()?.contains(&false) {
                true => Solved::Finite(Quotient::of_partizan(
                    games,
                    Family::Games(roots),
                    effort,
                    budget,
                )?),
                false => Solved::of_games(games, roots, effort, budget)?,
            }
        }
    };
    Ok(keep(call.vm, solved, subject))
}

/// The quotient as a value. The session also uses a finite one for its own outcomes.
pub(super) fn keep(vm: &mut Interpreter, solved: Solved, subject: Subject) -> Value {
    let quotient = match solved {
        Solved::Finite(quotient) => Arc::new(quotient),
        Solved::Infinite(quotient) => {
            return Object::Infinite(InfiniteValue { quotient: Arc::new(quotient), subject })
                .into();
        }
    };
    if quotient.is_misere && !quotient.is_partizan() {
        vm.quotients.remember(&quotient);
    }
    Object::Quotient(QuotientValue { quotient, subject }).into()
}

/// Whether the value is a quotient, finite or not.
pub(super) fn is_any(value: &Value) -> bool {
    matches!(value.object(), Some(Object::Quotient(_) | Object::Infinite(_)))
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
    let game = if value.quotient.is_partizan() {
        vm.tree_of(position)?
    } else {
        misere_game(vm, position)?
    };
    match value.quotient.phi(&mut vm.games, game, &vm.budget)? {
        Ok(x) => Ok((game, x)),
        Err(outside) => {
            let outside = vm.brief(&Value::Game(outside, Mark::AsBuilt));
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
    if let Some(value) = infinite::of(&call.args[0].value) {
        return infinite::outcome(call.vm, value, &call.args[1]).map(Value::from);
    } else if !is_word(&call.args[1]) {
        let value = require(&call.args[0])?;
        return Ok(value.quotient.outcome(locate(call.vm, value, &call.args[1])?.1).into());
    }
    let monoid = with_p_set(call)?;
    let (word, budget) = (word(call.vm, &monoid, &call.args[1])?, &call.vm.budget);
    Ok(match monoid.is_partizan() {
        true => monoid.outcomes(budget)?.unwrap_or_default()
            [monoid.listing(budget)?.find(&word) as usize],
        false => Outcome::impartial(
            monoid.p_set().is_some_and(|words| words.binary_search(&word).is_ok()),
        ),
    }
    .into())
}

pub(super) fn is_word(arg: &Arg) -> bool {
    matches!((&arg.value, arg.value.object()), (Value::Text(_), _) | (_, Some(Object::Element(_))))
}

/// A context, of the same sort as the two positions or elements, that tells them apart.
pub(super) fn distinguish(call: &mut Call<'_>, pair: [&Arg; 2], either_way: bool) -> Result<Value> {
    if let Some(value) = infinite::of(&call.args[0].value) {
        return infinite::distinguish(call.vm, value, pair);
    }
    let (value, vm) = (require(&call.args[0])?, &mut *call.vm);
    let (presented, mut words) = (value.quotient.presented(&vm.budget)?, Vec::new());
    for arg in pair {
        words.push(match is_word(arg) {
            true => word(vm, &presented.monoid, arg)?,
            false => presented.word(locate(vm, value, arg)?.1, &vm.budget)?,
        });
    }
    let refutes = |a: Outcome, b| if either_way { a != b } else { !a.is_at_least(b) };
    let Some(word) = presented.monoid.context([&words[0], &words[1]], refutes, &vm.budget)? else {
        return Ok(Value::None);
    };
    if pair.into_iter().all(is_word) {
        return Ok(Element { monoid: presented.monoid.clone(), word }.into());
    }
    let rules = value.subject.rules();
    let x = presented.element(&word, &vm.budget)?;
    Ok(Value::Game(value.quotient.position(&mut vm.games, x, rules, &vm.budget)?, Mark::AsBuilt))
}

fn with_p_set(call: &Call<'_>) -> Result<Arc<Monoid>> {
    if infinite::of(&call.args[0].value).is_some() {
        return Err(call.args[0]
            .error("The P-set of an infinite quotient cannot be listed.")
            .hinting("Ask `outcome(Q, position)`."));
    }
    let monoid = call.vm.monoid_of(&call.args[0].value)?.filter(|monoid| monoid.p_set().is_some());
    monoid.ok_or_else(|| {
        call.args[0]
            .expected("a quotient, or a monoid with a P-set,")
            .hinting("`with_p_set(M, words)` gives a monoid one.")
    })
}

pub(super) fn winning_moves(call: &mut Call<'_>) -> Result<Value> {
    if let Some(value) = infinite::of(&call.args[0].value) {
        return infinite::winning_moves(call.vm, value, &call.args[1]);
    }
    let (value, vm) = (require(&call.args[0])?, &mut *call.vm);
    let (game, x) = locate(vm, value, &call.args[1])?;
    let player = match call.args.get(2) {
        Some(player) => super::games::player(player)?,
        None if value.quotient.is_partizan() => {
            return Err(call.args[0]
                .error("This quotient is partizan, so it matters who moves.")
                .hinting("Add the player, `L` or `R`."));
        }
        None => Player::Left,
    };
    if !value.quotient.outcome(x).is_won_moving_first(player) {
        return Ok(Value::list(Vec::new()));
    }
    if value.quotient.is_partizan() {
        let (options, mut winning) = (vm.games.options(game, player, &vm.budget)?, Vec::new());
        for option in vm.games.in_order(options.to_vec()) {
            let option = call.args[1].part(Value::Game(option, Mark::AsBuilt));
            if !value
                .quotient
                .outcome(locate(vm, value, &option)?.1)
                .is_won_moving_first(player.opponent())
            {
                winning.push(option.value);
            }
        }
        return Ok(Value::list(winning));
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

//! Infinite misère quotients.

use super::monoids::word;
use super::quotients::{self, MISERE, is_word, misere_game};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{
    Arg, Builtin, Call, Element, Grid, InfiniteValue, Interpreter, Mark, Object, Subject, Value,
    Values,
};
use crate::game::{Outcome, Player};
use crate::quotient::{Finiteness, Solved};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["finiteness(rules, effort:)"],
        about: "Whether the misère quotient of a ruleset is finite. The `status` is \"finite\", with the quotient as its `solution`; or \"infinite\", \
            from `heap` on, with a `witness`; or \"unknown\", with the last `heap` at which it is finite and the `reason`. \
            The checker confirms each of these. A game like Nim is infinite only when all its heaps are taken together, and has just a `reason`.",
        example: r#"order(finiteness(0.123).solution) #=> 20
            let found = finiteness(0.3122); [found.status, found.heap] #=> ["infinite", 7]
            finiteness(nim).status #=> infinite"#,
        body: Function(finiteness),
    },
    Builtin {
        signatures: &["wild_heaps(Q)"],
        about: "The heaps of an infinite quotient whose counts are read by its automaton. The outcomes are periodic in the count of any other.",
        example: "wild_heaps(quotient(0.3122, heap: 7)) #=> [0.3122(5), 0.3122(7)]",
        body: Function(|call| summary(call, "wild")),
    },
    Builtin {
        signatures: &["witness(Q)"],
        about: "Why a quotient is infinite: games `C`, `A` and `B` for which C + n·A + m·B has the outcome `equal` whenever n = m, \
            and the other outcome, `greater`, whenever n > m.",
        example: "let Q = quotient(0.3122, heap: 7); let w = witness(Q)
            outcome(Q, w.C + 10^9·w.A + 10^9·w.B) == w.equal #=> true",
        body: Function(|call| summary(call, "witness")),
    },
    Builtin {
        signatures: &["outcome_grid(Q, a, b, plus:, size:)"],
        about: "A table of the outcomes of `plus` + n·a + m·b, with n down and m across, from 0 to `size` (24). `save` draws it as a picture.",
        example: "outcome_grid(quotient(*2), *, *2, size: 2)
            #=> n \\ m  0  1  2
            #=> 0      N  N  P
            #=> 1      P  N  N
            #=> 2      N  N  P",
        body: Function(outcome_grid),
    },
];

pub(super) fn of(value: &Value) -> Option<&InfiniteValue> {
    if let Some(Object::Infinite(quotient)) = value.object() { Some(quotient) } else { None }
}

fn summary(call: &mut Call<'_>, name: &str) -> Result<Value> {
    let value =
        of(&call.args[0].value).ok_or_else(|| call.args[0].expected("an infinite quotient"))?;
    let Value::Record(summary) = call.vm.infinite_summary(value)? else { return Ok(Value::None) };
    Ok(summary.get(name).cloned().into())
}

fn finiteness(call: &mut Call<'_>) -> Result<Value> {
    let (rules, effort, vm) = (
        call.args[0].impartial_rules()?,
        call.option("effort", Arg::positive)?.unwrap_or(1),
        &mut *call.vm,
    );
    let (found, subject) =
        (Finiteness::of(&mut vm.games, &rules, effort, &vm.budget)?, Subject::Ruleset(rules));
    let (status, heap, witness, solution, reason) = match found {
        Finiteness::Finite(quotient) => (
            "finite",
            None,
            Value::None,
            quotients::keep(vm, Solved::Finite(quotient), subject),
            None,
        ),
        Finiteness::Infinite(heaps, proof) => (
            "infinite",
            heaps.last_heap(),
            vm.witness(&heaps, &proof, &subject)?,
            Value::None,
            None,
        ),
        Finiteness::InfiniteChain(step) => {
            let reason = format!(
                "Each of the heaps {step}, {}, {}… has a move to all the smaller ones, and no position is \
                indistinguishable from one of its options.",
                2 * step,
                3 * step
            );
            ("infinite", None, Value::None, Value::None, Some(reason))
        }
        Finiteness::Unknown(heap, error) => {
            ("unknown", heap, Value::None, Value::None, Some(error.to_string()))
        }
    };
    Ok(Value::record([
        ("status", status.into()),
        ("heap", heap.into()),
        ("witness", witness),
        ("solution", solution),
        ("reason", reason.into()),
    ]))
}

fn outcome_grid(call: &mut Call<'_>) -> Result<Value> {
    let size = call.option("size", Arg::size)?.unwrap_or(24);
    let base =
        call.named("plus").map_or(Ok(crate::game::Game::ZERO), |base| call.vm.tree_of(&base))?;
    let (a, b, mut rows) = (call.tree(1)?, call.tree(2)?, Vec::new());
    call.vm.allocate((size + 1).saturating_mul(size + 2).saturating_mul(size_of::<Value>()))?;
    for n in 0..=size {
        let mut row = vec![n.into()];
        for m in 0..=size {
            let sum =
                call.vm.games.combination([(base, 1u8.into()), (a, n.into()), (b, m.into())])?;
            call.args[1].value = sum.into();
            row.push(quotients::outcome(call)?);
        }
        rows.push(Values(row));
    }
    let header =
        ["n \\ m".into()].into_iter().chain((0..=size).map(|m| m.to_string().into())).collect();
    Ok(Object::Table(Grid::new(header, rows)).into())
}

/// The count of each heap in a position or a word.
fn locate(
    vm: &mut Interpreter,
    value: &InfiniteValue,
    arg: &Arg,
) -> Result<Vec<num_bigint::BigUint>> {
    if is_word(arg) {
        let monoid = value.quotient.presentation(&vm.budget)?.monoid.clone();
        return word(vm, &monoid, arg)
            .and_then(|word| Ok(value.quotient.position_of(&word, &vm.budget)?));
    }
    let game = misere_game(vm, arg)?;
    value.quotient.heaps.position(&mut vm.games, game, &vm.budget)?.map_err(|outside| {
        let error = arg.error(format!(
            "The quotient says nothing about {}.",
            vm.brief(&Value::Game(outside, Mark::AsBuilt))
        ));
        error.hinting(match value.subject.rules().zip(value.quotient.heaps.last_heap()) {
            Some((rules, last)) => {
                format!("It is proved only for the heaps of {} up to {last}.", rules.name())
            }
            None => "It is about sums of subpositions of its own games.".to_owned(),
        })
    })
}

pub(super) fn outcome(
    vm: &mut Interpreter,
    value: &InfiniteValue,
    position: &Arg,
) -> Result<Outcome> {
    locate(vm, value, position)
        .map(|position| Outcome::impartial(value.quotient.proof.is_p(&position)))
}

pub(super) fn phi(vm: &mut Interpreter, value: &InfiniteValue, position: &Arg) -> Result<Value> {
    let word = value.quotient.word(&locate(vm, value, position)?, &vm.budget)?;
    Ok(Element { monoid: value.quotient.presentation(&vm.budget)?.monoid.clone(), word }.into())
}

pub(super) fn winning_moves(
    vm: &mut Interpreter,
    value: &InfiniteValue,
    position: &Arg,
) -> Result<Value> {
    let game =
        misere_game(vm, position).and_then(|game| locate(vm, value, position).map(|_| game))?;
    let moves =
        vm.games.winning_moves(game, Player::Left, MISERE, &mut &*value.quotient, &vm.budget)?;
    Ok(moves.into_iter().map(|option| Value::Game(option, Mark::AsBuilt)).collect())
}

/// N and P are incomparable, so a context that tells two positions apart refutes each comparison.
pub(super) fn distinguish(
    vm: &mut Interpreter,
    value: &InfiniteValue,
    pair: [&Arg; 2],
) -> Result<Value> {
    let positions = [locate(vm, value, pair[0])?, locate(vm, value, pair[1])?];
    let Some(context) = value.quotient.context(positions.each_ref(), &vm.budget)? else {
        return Ok(Value::None);
    };
    let game = Value::Game(
        value.quotient.heaps.game(&mut vm.games, context, value.subject.rules(), &vm.budget)?,
        Mark::AsBuilt,
    );
    if pair.into_iter().all(is_word) { phi(vm, value, &pair[0].part(game)) } else { Ok(game) }
}

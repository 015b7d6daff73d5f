//! Infinite misère quotients.

use super::read::quotients::{as_quotient, keep, operand, question, quotient};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::game::Game;
use crate::quotient::{Finiteness, Growing, Infinite, Solved};
use crate::value::{
    QuotientValue, Solution, Subject, Table, Value, Values, WitnessGames, differing_heaps,
    heap_rule, wild_heaps,
};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["finiteness(rules, effort:, any_heap:)", "finiteness(games…, effort:)"],
        about: "Whether the misère quotient of a ruleset, or of some games, is finite. The `status` is \"finite\", with the quotient as its `solution`; or \"infinite\", \
            from `heap` on, with a `witness`; or \"unknown\", with the last `heap` at which it is finite and the `reason`. \
            The checker confirms each of these. A game like Nim is infinite only when all its heaps are taken together, and has just a `reason`. \
            So has one like 0.26, whose `solution` is a rule for all heaps. An infinite game's `heap` is the first at which it is infinite, \
            unless there is also a field `finite_to`, with a heap up to which it is finite. With `any_heap: true` it turns to later heaps early, which is often far quicker. \
            `effort` multiplies the work allowed.",
        example: r#"order(finiteness(0.123).solution) #=> 20
            let found = finiteness(0.3122); [found.status, found.heap] #=> ["infinite", 7]
            [finiteness(nim).status, finiteness(4.7).status] #=> ["infinite", "infinite"]
            [finiteness(1).status, finiteness(1, -1).status] #=> ["finite", "infinite"]"#,
        body: Function(finiteness),
    },
    Builtin {
        signatures: &["heap_rule(Q)"],
        about: "The rule by which an infinite quotient of all heaps gives its outcomes. Its `kind` is \"lead rule\", with a record for each of the \
            `heaps` from 0; or \"automaton\", with a record for each of its `states`. It has a `period` from heap `start` on, over which \
            each weight rises by the `gain`.",
        example: "heap_rule(quotient(4.7)).heaps[6] #=> (parity: 0, weight: 3, threshold: 4, p_values: [3])",
        body: Function(|call| {
            let arg = &call.args[0];
            growing(arg)
                .map(heap_rule)
                .ok_or_else(|| arg.expected("an infinite quotient of all heaps"))
        }),
    },
    Builtin {
        signatures: &["outcome_rule(Q)"],
        about: "The outcomes of an infinite quotient of at most five games, as a few inequalities and congruences in their counts; \
            or `none` if no short rule is found. `counts` names the count of each game, and the first of the `clauses` whose \
            `condition` holds gives the `outcome`. The rule is proved for all counts.",
        example: r#"let rule = outcome_rule(quotient(1, -1))
            rule.counts #=> (i: 1, j: -1)
            rule.clauses[0] #=> (outcome: R, condition: "i > j")"#,
        body: Function(|call| {
            let (quotient, subject) = infinite(&call.args[0])?;
            call.vm.printer().outcome_rule(quotient, subject)
        }),
    },
    Builtin {
        signatures: &["known_relations(Q)"],
        about: "Generators of an infinite partizan quotient, and relations that are proved to hold in it, as a `monoid`. \
            Unless `complete` is true, they may not be all.",
        example: "known_relations(quotient(1, -1)) #=> (monoid: <a, b | ab = 1>, complete: true)",
        body: Function(|call| {
            let found = infinite(&call.args[0])?.0.relations(&call.vm.budget)?;
            let monoid = found.monoid.with_p_set(None);
            Ok(Value::record([("monoid", monoid.into()), ("complete", found.is_complete.into())]))
        }),
    },
    Builtin {
        signatures: &["wild_heaps(Q)"],
        about: "The heaps of an infinite quotient whose counts are read by its automaton, or compared by its inequalities. The outcomes are periodic in the count of any other.",
        example: "wild_heaps(quotient(0.3122, heap: 7)) #=> [0.3122(5), 0.3122(7)]",
        body: Function(|call| {
            let (quotient, subject) = infinite(&call.args[0])?;
            wild_heaps(quotient, subject, &mut call.vm.games, &call.vm.budget)
        }),
    },
    Builtin {
        signatures: &["witness(Q)"],
        about: "Why a quotient is infinite: games `C`, `A` and `B` for which C + n·A + m·B has the outcome `equal` whenever n = m, \
            and another outcome, `greater`, whenever n > m. For a quotient of all heaps it is a progression: the heaps `first` + k·`step` all differ.",
        example: "let Q = quotient(0.3122, heap: 7); let w = witness(Q)
            outcome(Q, w.C + 10^9·w.A + 10^9·w.B) == w.equal #=> true
            witness(quotient(0.26)) #=> (first: 11, step: 4)",
        body: Function(|call| {
            if let Some(quotient) = growing(&call.args[0]) {
                return Ok(differing_heaps(quotient));
            }
            let (quotient, subject) = infinite(&call.args[0])?;
            let vm = &mut *call.vm;
            Ok(WitnessGames::of_quotient(quotient, subject, &mut vm.games, &vm.budget)?.into())
        }),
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

fn infinite(arg: &Arg) -> Result<(&Infinite, &Subject)> {
    match as_quotient(&arg.value) {
        Some(QuotientValue { solution: Solution::Infinite(quotient), subject }) => {
            Ok((quotient, subject))
        }
        Some(QuotientValue { solution: Solution::Growing(_), .. }) => Err(arg.error(
            "This quotient has no wild heap: it is finite up to every heap, and grows for ever.",
        )),
        _ => Err(arg.expected("an infinite quotient")),
    }
}

fn growing(arg: &Arg) -> Option<&Growing> {
    if let Solution::Growing(quotient) = &as_quotient(&arg.value)?.solution {
        Some(quotient)
    } else {
        None
    }
}

fn finiteness(call: &mut Call<'_>) -> Result<Value> {
    let subject = question(call, true)?.subject;
    let effort = call.option("effort", Arg::positive)?.unwrap_or(1);
    let any_heap = call.option("any_heap", Arg::boolean)?.unwrap_or(false);
    let vm = &mut *call.vm;
    let found = match &subject {
        Subject::Ruleset(rules) => {
            Finiteness::of(&mut vm.games, rules, any_heap, effort, &vm.budget)?
        }
        Subject::Games(games) => Finiteness::of_games(&mut vm.games, games, effort, &vm.budget)?,
    };
    let mut heap = None;
    let mut witness = None;
    let mut solution = None;
    let mut reason = None;
    let mut finite_to = None;
    let status = match found {
        Finiteness::Finite(quotient) => {
            solution = Some(keep(vm, Solved::Finite(quotient), subject));
            "finite"
        }
        Finiteness::Infinite { heaps, witness: checked, finite_to: last_finite } => {
            heap = heaps.last_heap();
            witness =
                Some(WitnessGames::of(&heaps, &checked, &subject, &mut vm.games, &vm.budget)?);
            finite_to = last_finite;
            reason = last_finite.map(|last| {
                format!("It is finite up to heap {last}. The first heap at which it is infinite is not known.")
            });
            "infinite"
        }
        Finiteness::Growing(quotient) => {
            let heaps = quotient.differing_heaps();
            reason = Some(format!(
                "The heaps {} + {}k are all different elements.",
                heaps.first, heaps.step
            ));
            solution = Some(keep(vm, Solved::Growing(quotient), subject));
            "infinite"
        }
        Finiteness::InfiniteChain(step) => {
            reason = Some(format!(
                "Each of the heaps {step}, {}, {}… has a move to all the smaller ones, and no position is \
                indistinguishable from one of its options.",
                2 * step,
                3 * step
            ));
            "infinite"
        }
        Finiteness::Unknown(last_solved, error) => {
            heap = last_solved;
            reason = Some(error.to_string());
            "unknown"
        }
    };
    let mut fields = vec![
        ("status", status.into()),
        ("heap", heap.into()),
        ("witness", witness.into()),
        ("solution", solution.into()),
        ("reason", reason.into()),
    ];
    if let Some(last_finite) = finite_to {
        fields.push(("finite_to", last_finite.into()));
    }
    Ok(Value::record(fields))
}

fn outcome_grid(call: &mut Call<'_>) -> Result<Value> {
    let size = call.option("size", Arg::size)?.unwrap_or(24);
    let base = match call.named("plus") {
        Some(base) => call.vm.tree_of(&base)?,
        None => Game::ZERO,
    };
    let a = call.tree(1)?;
    let b = call.tree(2)?;
    let value = quotient(&call.args[0])?;
    let vm = &mut *call.vm;
    let side = size.saturating_add(2);
    vm.budget.allocate(side.saturating_mul(side).saturating_mul(size_of::<Value>()))?;
    let mut rows = Vec::new();
    for n in 0..=size {
        let mut row = vec![n.into()];
        for m in 0..=size {
            let sum = vm.games.combination([(base, 1u8.into()), (a, n.into()), (b, m.into())])?;
            let sum = operand(vm, value, &call.args[1].part(sum.into()))?;
            row.push(value.answers().outcome(&mut vm.games, &sum, &vm.budget)?.into());
        }
        rows.push(Values(row));
    }
    let header = ["n \\ m".to_owned()].into_iter().chain((0..=size).map(|m| m.to_string()));
    Ok(Table::headed(header, rows).into())
}

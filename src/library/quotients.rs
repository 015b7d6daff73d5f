//! Misère quotients.

use super::read::monoids::monoid_with_p_set;
use super::read::quotients::{Question, keep, operand, question, quotient, value_of};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::quotient::{Effort, Family, Method, Operand, Solved};
use crate::value::{Element, Subject, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &[
            "quotient(rules, heap:, effort:, method:)",
            "quotient(games…, effort:, method:)",
        ],
        about: "The misère quotient of all the heaps of a ruleset, of its heaps up to `heap`, or of some games and their \
            subpositions, impartial or partizan. It is misère whatever the convention, and may be infinite, as it is for the games that have a `heap_rule`. One that cannot be finished is a limit error that names the last heap \
            solved; `effort` multiplies the work allowed. An infinite quotient of finitely many impartial games is found by the `method` \"automaton\" or \"linear\". \
            The second is for those with many wild heaps, and gives no presentation. With no `method`, it has a short turn after the first.",
        example: "order(quotient(0.123)) #=> 20
            order(quotient(0.07, heap: 33)) #=> 638
            order(quotient(0.26)) #=> inf
            order(quotient(0.07, heap: 34, method: \"linear\")) #=> inf
            order(quotient({0, {*2}})) #=> 14
            order(quotient(subtraction([1, 2], [1, 7]))) #=> 5
            order(quotient(1, -1, *)) #=> inf",
        body: Function(solve),
    },
    Builtin {
        signatures: &["phi(Q, position)"],
        about: "The element of the quotient to which a position, or a word, belongs. Elements compare as their positions do, modulo the quotient.",
        example: "phi(quotient(0.123), 0.123(1, 4, 6)) #=> abd^2",
        body: Function(|call| {
            let value = quotient(&call.args[0])?;
            let operand = operand(call.vm, value, &call.args[1])?;
            let word = value.answers().word(&mut call.vm.games, &operand, &call.vm.budget)?;
            value_of(call.vm, value, Operand::Word(word))
        }),
    },
    Builtin {
        signatures: &["p_set(Q)"],
        about: "The elements whose positions are P-positions.",
        example: "p_set(quotient(*2)) #=> [a, b^2]",
        body: Function(|call| {
            let monoid = monoid_with_p_set(call, 0)?;
            let mut words = monoid.p_set().unwrap_or_default().to_vec();
            words.sort_by(|a, b| a.runs().iter().rev().cmp(b.runs().iter().rev()));
            Ok(words.into_iter().map(|word| Element { monoid: monoid.clone(), word }).collect())
        }),
    },
    Builtin {
        signatures: &["is_complete(Q)"],
        about: "Whether the quotient is proved for every heap of its ruleset. That of a set of games always is complete.",
        example: "is_complete(quotient(0.123, heap: 8)) #=> false",
        body: Function(|call| Ok(quotient(&call.args[0])?.last_heap().is_none().into())),
    },
];

fn solve(call: &mut Call<'_>) -> Result<Value> {
    let Question { subject, last_heap } = question(call, true)?;
    let method = call.option("method", |arg| match arg.text()?.as_str() {
        "automaton" => Ok(Method::Automaton),
        "linear" => Ok(Method::Linear),
        _ => Err(arg.error("The methods are \"automaton\" and \"linear\".")),
    })?;
    let effort = Effort { method, factor: call.option("effort", Arg::positive)?.unwrap_or(1) };
    let vm = &mut *call.vm;
    let mut is_impartial = true;
    match &subject {
        Subject::Ruleset(rules) => is_impartial = rules.is_impartial(),
        Subject::Games(roots) => {
            for &root in roots {
                is_impartial &= vm.games.is_evidently_impartial(root, &vm.budget)?;
            }
        }
    }
    if let Some(arg) = call.named("method") {
        if subject.rules().is_some() && last_heap.is_none() {
            return Err(arg.error(
                "`method:` needs `heap:`, since both methods are for finitely many heaps.",
            ));
        } else if method == Some(Method::Linear) && !is_impartial {
            return Err(arg.error("The linear method is for impartial games."));
        }
    }
    let games = &mut call.vm.games;
    let budget = &call.vm.budget;
    let solved = match &subject {
        Subject::Ruleset(rules) if is_impartial => {
            Solved::of_ruleset(games, rules, last_heap, effort, budget)?
        }
        Subject::Ruleset(rules) => {
            Solved::of_partizan(games, Family::Heaps(rules, last_heap), effort.factor, budget)?
        }
        Subject::Games(roots) if is_impartial => Solved::of_games(games, roots, effort, budget)?,
        Subject::Games(roots) => {
            Solved::of_partizan(games, Family::Games(roots), effort.factor, budget)?
        }
    };
    Ok(keep(call.vm, solved, subject))
}

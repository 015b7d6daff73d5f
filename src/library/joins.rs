//! Sequential joins.

use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin};
use crate::game::{Outcome, join_outcomes};
use crate::value::{Table, Value, Values};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["join_outcomes()", "join_outcomes(first, second)"],
        about: "The outcomes that `g ▷ h` can have, over all games g and h with these outcomes, under the current convention. \
            With no arguments, the whole table.",
        example: "join_outcomes(N, L) under misere #=> [L, N]",
        body: Function(|call| {
            let possible = |first, second| {
                join_outcomes(first, second, call.vm.convention).into_iter().collect::<Value>()
            };
            if let [first, second] = &call.args[..] {
                return Ok(possible(outcome(first)?, outcome(second)?));
            }
            let all = [Outcome::N, Outcome::P, Outcome::L, Outcome::R];
            let header =
                ["h \\ g".to_owned()].into_iter().chain(all.map(|first| first.to_string()));
            let row = |second: Outcome| {
                Values(
                    [second.into()]
                        .into_iter()
                        .chain(all.map(|first| possible(first, second)))
                        .collect(),
                )
            };
            Ok(Table::headed(header, all.map(row).into()).into())
        }),
    },
    Builtin {
        signatures: &["is_join_identity(e)"],
        about: "Whether `e ▷ g` and `g ▷ e` have the outcome of g for every game g, under the current convention. The test is exact.",
        example: "is_join_identity({1, * | *}) #=> false
            is_join_identity({1, * | *}) under misere #=> true",
        body: Function(|call| {
            let game = call.tree(0)?;
            Ok(call.vm.games.is_join_identity(game, call.vm.convention, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["is_n_bar(e)"],
        about: "Whether e is in N̄: it is 0, or both players can move, every move has a reply, and every reply is in N̄. \
            Such a game is an identity for `▷` in both conventions, though not every identity is one.",
        example: "[is_n_bar({* | *}), is_n_bar(*)] #=> [true, false]",
        body: Function(|call| {
            let game = call.tree(0)?;
            Ok(call.vm.games.is_n_bar(game, &call.vm.budget)?.into())
        }),
    },
];

fn outcome(arg: &Arg) -> Result<Outcome> {
    match arg.value {
        Value::Outcome(outcome) => Ok(outcome),
        _ => Err(arg.expected("an outcome, `L`, `R`, `N` or `P`,")),
    }
}

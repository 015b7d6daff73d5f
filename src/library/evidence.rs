//! Simplest forms, and the evidence for comparisons.

use super::{bisimulation, quotients};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Grid, Mark, Object, Value, Values};
use crate::game::{Form, Outcome, Player, Reason, Step};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["canonical(g, steps:)"],
        about: "The simplest game that equals g under the current convention. With `steps: true`, a table of the simplifications of \
            each subposition, from the leaves up: the `game`, the `rule`, the `player` and the `option` that goes, the option `by` which \
            it is dominated or reversed, and the `result`.",
        example: "canonical(kayles(5)) #=> *4
            canonical(kayles(5)) under misere.impartial #=> {*, *2, *3, {*2, *3}}
            canonical({{| 1} |}, steps: true) under misere
            #=> game       rule        player  option  by  result
            #=> {{| 1} |}  reversible  L       {| 1}   1   1",
        body: Function(|call| {
            let (game, convention) = (call.vm.member_of(&call.args[0])?, call.vm.convention);
            if call.option("steps", Arg::boolean)? != Some(true) {
                return Ok(call.vm.games.canonical(game, convention, &call.vm.budget)?.into());
            }
            let steps = call.vm.games.canonical_steps(game, convention, &call.vm.budget)?;
            let header =
                ["game", "rule", "player", "option", "by", "result"].map(Into::into).into();
            Ok(Object::Table(Grid::new(header, steps.into_iter().map(row).collect())).into())
        }),
    },
    Builtin {
        signatures: &[
            "distinguish(g, h, refuting:)",
            "distinguish(Q, g, h, refuting:)",
            "distinguish(m, s, t, limit:)",
            "distinguish(m, s, other, t, limit:)",
        ],
        about: "A small game x of the current universe for which `g + x` and `h + x` have different outcomes, or `none` if g and h \
            are equal. With `refuting: \">=\"` or `\"<=\"`, the two outcomes also refute that comparison, and `none` means that it holds. \
            Given a quotient, x is one of its positions. Of states of machines, a shortest list of buttons after which their lights differ.",
        example: r#"distinguish({* | 1}, {* | 1, *}) under misere #=> {{0 | -1} |}
            distinguish({* | 1}, {* | 1, *}, refuting: ">=") under misere #=> none
            distinguish(quotient(0.123), 0.123(3), 0.123(8)) #=> 0.123(1)
            distinguish(machine(next: [[0, 1], [1, 2], [2, 2]], value: [0, 0, 1]), 0, 1) #=> [1]"#,
        body: Function(distinguish),
    },
    Builtin {
        signatures: &["adjoint(g)"],
        about: "The dicot whose options are the adjoints of the other player's options in g, or 0 where there are none. \
            In misère play `g + adjoint(g)` is a P-position.",
        example: "adjoint(1) #=> ↑
            outcome({1 | *2} + adjoint({1 | *2})) under misere #=> P",
        body: Function(|call| {
            let game = call.tree(0)?;
            Ok(as_built(call.vm.games.adjoint(game, &call.vm.budget)?))
        }),
    },
    Builtin {
        signatures: &["includes_options(g, h)"],
        about: "Whether Left has in g every option that she has in h, Right has in h every option that he has in g, and neither has a \
            move in just one of the two. This is Definition 8 of *Games at Dal 4*. It implies `g >= h` under every convention, but not conversely.",
        example: "includes_options({* | 1}, {* | 1, *}) #=> true
            [includes_options({| *}, 0), {| *} > 0] under misere #=> [false, true]",
        body: Function(|call| {
            let (g, h) = (call.tree(0)?, call.tree(1)?);
            Ok(call.vm.games.includes_options(g, h, &call.vm.budget)?.into())
        }),
    },
];

fn as_built(form: Form) -> Value {
    Value::Game(form.into(), Mark::AsBuilt)
}

fn row(step: Step) -> Values {
    let (rule, details) = match step.reason {
        Reason::Dominated { player, option, by } => ("dominated", Some((player, option, by))),
        Reason::Reversible { player, option, through } => {
            ("reversible", Some((player, option, through)))
        }
        Reason::EndReversible { player, option, through } => {
            ("end-reversible", Some((player, option, through)))
        }
        Reason::Zero => ("both end-reversible", None),
        Reason::Conway => ("Conway", None),
    };
    let player =
        details.map(|(player, ..)| if player == Player::Left { Outcome::L } else { Outcome::R });
    let [option, by] = [details.map(|details| details.1), details.map(|details| details.2)]
        .map(|form| form.map(as_built).into());
    Values(vec![
        as_built(step.before),
        rule.into(),
        player.into(),
        option,
        by,
        as_built(step.after),
    ])
}

fn distinguish(call: &mut Call<'_>) -> Result<Value> {
    let is_modulo = quotients::is_any(&call.args[0].value) && call.args.len() == 3;
    let (is_machine, refuting) = (call.args.len() > 2 && !is_modulo, call.named("refuting"));
    if let Some(stray) = if is_machine { refuting } else { call.named("limit") } {
        return Err(stray.error("`refuting` is for games, and `limit` is for machines."));
    } else if is_machine {
        return bisimulation::distinguish(call);
    }
    let reversed = call.option("refuting", |arg| match arg.text()?.as_str() {
        ">=" | "≥" => Ok(false),
        "<=" | "≤" => Ok(true),
        _ => Err(arg.error("The comparison to refute is \">=\" or \"<=\".")),
    })?;
    let mut pair = call.args[usize::from(is_modulo)..].to_vec();
    pair.rotate_left(usize::from(reversed == Some(true)));
    if is_modulo {
        return quotients::distinguish(call, [&pair[0], &pair[1]], reversed.is_none());
    }
    let (pair, vm) = ((call.vm.member_of(&pair[0])?, call.vm.member_of(&pair[1])?), &mut *call.vm);
    let found = vm.games.distinguish(pair, reversed.is_none(), vm.convention, &vm.budget)?;
    Ok(Value::from(found).marked(if vm.convention.is_misere() {
        Mark::AsBuilt
    } else {
        Mark::Clean
    }))
}

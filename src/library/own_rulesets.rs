//! `ruleset`, whose moves are the user's functions.

use super::read::games::{is_loopy, perhaps_loopy, ruleset_name};
use super::scripted::{Domain, Hooks, Scripted, Source, UpTo};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Special;
use crate::eval::{Arg, Builtin, Call, Role};
use crate::value::Value;

pub(super) const BUILTINS: &[Builtin] = &[Builtin {
    signatures: &[
        "ruleset(moves:, left:, right:, on:, symbols:, position:, components:, up_to:, value:, loopy:, name:)",
    ],
    about: "A ruleset of your own: impartial with `moves`, partizan with `left` and `right`. Each is a function from a position to \
        its moves, and a move is the list of the positions, or games, that it leaves. The functions see variables as they are when the \
        ruleset is made. A search lists only the moves that it needs, and a cycle that it meets is an error. \
        With `loopy: true` the positions are loopy games instead, and the declarations are not used. \
        `on` says that positions are `\"heaps\"`, `\"pairs\"`, `\"strings\"`, `\"grids\"` or `\"graphs\"`, and `symbols` what a string or a grid may hold. \
        `position` is a function from what a caller writes to a position. Three declarations are trusted, and save work: \
        `components` gives positions whose sum is the same game, `up_to` is `\"isomorphism\"` of graphs or `\"symmetry\"` of grids, \
        and `value` gives an equal game of normal play.",
    example: r#"let halving = ruleset(moves: n => [[a, n - a] for a in 1..floor(n / 2)])
        options(halving(4)) #=> [halving(1, 3), halving(2, 2)]
        outcome(halving(4)) under misere #=> P
        let arcs = ruleset(moves: g => [components(remove_vertices(g, e)) for e in edges(g)], up_to: "isomorphism")
        grundy(arcs(complete_graph(30))) #=> 1"#,
    body: Special(Role::Named, ruleset),
}];

fn domain(arg: &Arg) -> Result<Domain> {
    Ok(match arg.text()?.as_str() {
        "heaps" => Domain::Heaps,
        "pairs" => Domain::Pairs,
        "strings" => Domain::Strings,
        "grids" => Domain::Grids,
        "graphs" => Domain::Graphs,
        _ => {
            return Err(
                arg.error("This is \"heaps\", \"pairs\", \"strings\", \"grids\" or \"graphs\".")
            );
        }
    })
}

fn ruleset(call: &mut Call<'_>) -> Result<Value> {
    let [moves, left, right] =
        ["moves", "left", "right"].map(|key| call.option(key, Arg::function));
    let sides = match (moves?, left?, right?) {
        (Some(moves), None, None) => vec![moves],
        (None, Some(left), Some(right)) => vec![left, right],
        _ => {
            return Err(Diagnostic::new(
                "A ruleset needs either `moves:`, or both `left:` and `right:`.",
            )
            .hinting("Write `ruleset(moves: n => [[n - k] for k in 1..n])`."));
        }
    };
    let source = Source::Functions {
        is_impartial: sides.len() == 1,
        domain: call.option("on", domain)?,
        symbols: call.option("symbols", Arg::text)?.map(|symbols| symbols.to_string()),
    };
    let mut hooks =
        Hooks { sides, position: call.option("position", Arg::function)?, ..Hooks::default() };
    let mut up_to = None;
    if !is_loopy(call)? {
        hooks.components = call.option("components", Arg::function)?;
        hooks.value = call.option("value", Arg::function)?;
        up_to = call.option("up_to", UpTo::read)?;
    }
    let scripted = Scripted::new(call.vm, source, hooks, up_to)?;
    Ok(perhaps_loopy(call, ruleset_name(call, "(unnamed ruleset)")?, scripted)?.into())
}

//! The named values of normal play.

use crate::diagnostic::Result;
use crate::eval::Body::{Constant, Function};
use crate::eval::{Builtin, Call};
use crate::game::{Atom, Game};
use crate::value::Value;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["up"],
        about: "The game ↑, also typed `^`.",
        example: "up === {0 | *} #=> true",
        body: Constant(|games| Ok(games.atom(Atom::ups(1))?.into())),
    },
    Builtin {
        signatures: &["down"],
        about: "The game ↓.",
        example: "down === {* | 0} #=> true",
        body: Constant(|games| Ok(games.atom(Atom::ups(-1))?.into())),
    },
    Builtin {
        signatures: &["v"],
        about: "The game ↓.",
        example: "v + ^ #=> 0",
        body: Constant(|games| Ok(games.atom(Atom::ups(-1))?.into())),
    },
    Builtin {
        signatures: &["vv"],
        about: "The game ⇓, which is ↓ + ↓.",
        example: "vv === v + v #=> true",
        body: Constant(|games| {
            games
                .atom(Atom::ups(-1))
                .and_then(|down| games.sum(&[down, down]))
                .map(Value::from)
                .map_err(Into::into)
        }),
    },
    Builtin {
        signatures: &["tiny(g)"],
        about: "The game `{0 || 0 | -g}`.",
        example: "0 < tiny(2) and tiny(2) < ↑ #=> true",
        body: Function(|call| Ok(Value::Game(tiny(call)?, call.args[0].value.mark()))),
    },
    Builtin {
        signatures: &["miny(g)"],
        about: "The game `{g | 0 || 0}`, which is `-tiny(g)`.",
        example: "{2 | 0 || 0} #=> miny(2)",
        body: Function(|call| {
            let tiny = tiny(call)?;
            Ok(Value::Game(
                call.vm.games.negative(tiny, &call.vm.budget)?,
                call.args[0].value.mark(),
            ))
        }),
    },
];

fn tiny(call: &mut Call<'_>) -> Result<Game> {
    let game = call.game(0)?;
    let games = &mut call.vm.games;
    let negative = games.negative(game, &call.vm.budget)?;
    let threat = games.with_options(&[Game::ZERO], &[negative])?;
    Ok(games.with_options(&[Game::ZERO], &[threat])?)
}

//! The named values of normal play.

use crate::diagnostic::Result;
use crate::eval::Body::{Constant, Function};
use crate::eval::{Builtin, Call};
use crate::game::Atom;
use crate::game::loopy::Loopy;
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
        body: Function(|call| Ok(Value::loopy(tiny(call)?, call.args[0].value.mark()))),
    },
    Builtin {
        signatures: &["miny(g)"],
        about: "The game `{g | 0 || 0}`, which is `-tiny(g)`.",
        example: "{2 | 0 || 0} #=> miny(2)",
        body: Function(|call| {
            let tiny = tiny(call)?;
            Ok(Value::loopy(call.vm.loopy().negative(&tiny)?, call.args[0].value.mark()))
        }),
    },
];

fn tiny(call: &mut Call<'_>) -> Result<Loopy> {
    let game = call.vm.loopy_of(&call.args[0])?;
    let mut engine = call.vm.loopy();
    let negative = engine.negative(&game)?;
    let threat = engine.with_options(&[Loopy::ZERO], &[negative])?;
    Ok(engine.with_options(&[Loopy::ZERO], &[threat])?)
}

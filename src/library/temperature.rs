//! Temperature theory.

use super::read::games::{normal_game, normal_value, player};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::game::{Dyadic, Game, Player};
use crate::value::{Object, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["left_stop(g)"],
        about: "The number that is reached when Left starts, and both play well until the game is a number.",
        example: "left_stop({4 | 2 || -1}) #=> 2",
        body: Function(|call| stop(call, Player::Left)),
    },
    Builtin {
        signatures: &["right_stop(g)"],
        about: "The number that is reached when Right starts.",
        example: "right_stop(sum([±n for n in 1..24])) #=> -12",
        body: Function(|call| stop(call, Player::Right)),
    },
    Builtin {
        signatures: &["mean(g)"],
        about: "What each copy is worth in a sum of many.",
        example: "mean({4 | 2 || -1}) #=> 1",
        body: Function(|call| {
            let g = normal_game(call, 0)?;
            Ok(call.vm.games.mean(g, &call.vm.budget)?.to_ratio().into())
        }),
    },
    Builtin {
        signatures: &["temperature(g)"],
        about: "The tax on moves above which the game is its mean. That of the number m/2^k, in lowest terms, is -1/2^k.",
        example: "[temperature({4 | 2 || -1}), temperature(↑), temperature(3/4)] #=> [2, 0, -1/4]",
        body: Function(|call| {
            let g = normal_game(call, 0)?;
            Ok(call.vm.games.temperature(g, &call.vm.budget)?.to_ratio().into())
        }),
    },
    Builtin {
        signatures: &["thermograph(g, from:)"],
        about: "The stops of the game as the tax rises from 0, or `from: -1`. The fields `left` and `right` list the corners `[tax, stop]` \
            of each wall, up to the foot of the mast.",
        example: "thermograph({4 | 2 || -1}) #=> (left: [[0, 2], [1, 2], [2, 1]], right: [[0, -1], [2, 1]])",
        body: Function(|call| {
            let is_whole = call.option("from", |arg| match i8::try_from(arg.integer()?) {
                Ok(floor @ -1..=0) => Ok(floor < 0),
                _ => Err(arg.error("A thermograph starts from 0 or from -1.")),
            })?;
            let game = normal_game(call, 0)?;
            let vm = &mut *call.vm;
            let thermograph = if is_whole == Some(true) {
                let value = vm.games.normal_form(game, &vm.budget)?;
                vm.games.whole_thermograph(value, &vm.budget)?
            } else {
                vm.games.thermograph(game, &vm.budget)?
            };
            Ok(Object::Thermograph(thermograph).into())
        }),
    },
    Builtin {
        signatures: &["incentives(g)", "incentives(g, player)"],
        about: "The greatest of the gains that a move makes, for one player or for both.",
        example: "incentives({3 | 1}) #=> [{2 | 0}]
            incentives(↑, L) #=> [↓]",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            let only = call.args.get(1).map(player).transpose()?;
            let players = only.map_or(Player::BOTH.to_vec(), |only| vec![only]);
            let incentives = call.vm.games.incentives(g, &players, &call.vm.budget)?;
            Ok(call
                .vm
                .games
                .in_order(incentives.into_iter().map(Game::from).collect())
                .into_iter()
                .collect())
        }),
    },
    Builtin {
        signatures: &["cool(g, t)"],
        about: "The game with a tax of t on every move, until it freezes at its mean. The tax is at least -1.",
        example: "[cool({3 | -1}, t) for t in 1..3] #=> [{2 | 0}, 1*, 1]",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            let tax = tax(call, &call.args[1].clone())?;
            Ok(call.vm.games.cool(g, &tax, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["heat(g, t)"],
        about: "The game with a bonus of the game t on every move, down to the numbers.",
        example: "heat(*, 2) #=> ±2",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            let by = normal_value(call, 1)?;
            Ok(call.vm.games.heat(g, by, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["overheat(g, s, t)"],
        about: "Overheating from s to t: an integer n becomes n·s, and every other move earns t.",
        example: "overheat(1/2, 1*, 1) #=> {1 | *}",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            let unit = normal_value(call, 1)?;
            let bonus = normal_value(call, 2)?;
            Ok(call.vm.games.overheat(g, unit, &[bonus], &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["reduced_canonical(g)"],
        about: "The simplest game that differs from g by an infinitesimal.",
        example: "reduced_canonical({2*, 2 | ↑}) #=> {2 | 0}",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            Ok(call.vm.games.reduced(g, &call.vm.budget)?.into())
        }),
    },
];

fn stop(call: &mut Call<'_>, player: Player) -> Result<Value> {
    let game = normal_game(call, 0)?;
    Ok(call.vm.games.stops(game, &call.vm.budget)?[player as usize].to_ratio().into())
}

fn tax(call: &mut Call<'_>, arg: &Arg) -> Result<Dyadic> {
    let game = call.vm.game_of(arg)?;
    let value = call.vm.games.normal_form(game, &call.vm.budget)?;
    let number = call
        .vm
        .games
        .forms
        .as_atom(value)
        .filter(|atom| atom.is_number() && atom.number >= -&Dyadic::ONE);
    number
        .map(|atom| atom.number.clone())
        .ok_or_else(|| arg.error("A tax is a number, and at least -1."))
}

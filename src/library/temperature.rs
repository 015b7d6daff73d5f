//! Temperature theory.

use super::read::games::{normal_game, normal_value, player, require_normal_play};
use super::read::loopy::plain_value;
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::game::{Dyadic, Game, Games, Player, Thermograph};
use crate::value::{Object, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["left_stop(g, strong:)"],
        about: "The number that is reached when Left starts, and both play well until the game is a number. \
            A loopy game may also stop at `on`, `off`, or a number plus `over` or `under`, and `strong: true` leaves those last two out. \
            One that equals no stopper has a stop for each side.",
        example: "left_stop({4 | 2 || -1}) #=> 2
            [left_stop({1 + over | 0}), left_stop({1 + over | 0}, strong: true)] #=> [1 + over, 1]",
        body: Function(|call| stop(call, Player::Left)),
    },
    Builtin {
        signatures: &["right_stop(g, strong:)"],
        about: "The number that is reached when Right starts.",
        example: "right_stop(sum([±n for n in 1..24])) #=> -12",
        body: Function(|call| stop(call, Player::Right)),
    },
    Builtin {
        signatures: &["mean(g)"],
        about: "What each copy is worth in a sum of many.",
        example: "mean({4 | 2 || -1}) #=> 1",
        body: Function(|call| {
            let g = cooled_game(call)?;
            Ok(call.vm.games.mean(g, &call.vm.budget)?.to_ratio().into())
        }),
    },
    Builtin {
        signatures: &["temperature(g)"],
        about: "The tax on moves above which the game is its mean. That of the number m/2^k, in lowest terms, is -1/2^k.",
        example: "[temperature({4 | 2 || -1}), temperature(↑), temperature(3/4)] #=> [2, 0, -1/4]",
        body: Function(|call| {
            let g = cooled_game(call)?;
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
            let game = cooled_game(call)?;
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
    Builtin {
        signatures: &["freeze(g)"],
        about: "The game cooled by its own temperature: its mean, plus an infinitesimal.",
        example: "freeze({3 | -1}) #=> 1*",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            Ok(call.vm.games.freeze(g, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["dissociation(g)"],
        about: "Norton's thermal dissociation: the game is its `mean` plus its `particles`. Each of those is an infinitesimal `value`, heated \
            by its `temperature`, and the hottest is first.",
        example: "dissociation({3 | -1} + ↑) #=> (mean: 1, particles: [(temperature: 2, value: *), (temperature: 0, value: ↑)])",
        body: Function(dissociation),
    },
    Builtin {
        signatures: &["compound_thermograph(games)", "compound_thermograph(games, player)"],
        about: "What a player, who is Left unless named, is sure of in the sum of a list of games by playing Thermostrat. For Left, the right \
            wall is the sum of the right walls, and the width is the greatest of the widths.",
        example: "compound_thermograph([±2, ±1]) #=> (left: [[0, 1], [1, 1], [2, 0]], right: [[0, -3], [1, -1], [2, 0]])",
        body: Function(compound_thermograph),
    },
    Builtin {
        signatures: &["orthodox_options(g, player, tax:)"],
        about: "The options that reach the player's wall of the thermograph at a tax, which is the temperature of the game unless it is \
            given. A game that is colder than the tax has none.",
        example: "let g = {2, {9 | 1} | -2}
            [orthodox_options(g, L, tax: 0), orthodox_options(g, R)] #=> [[2], [-2]]",
        body: Function(|call| orthodox(call, Games::orthodox_options)),
    },
    Builtin {
        signatures: &["orthodox_line(g, player, tax:)"],
        about: "The positions that follow when the player starts, and each in turn takes the first of the `orthodox_options` at that one tax, \
            while there is one. At a tax of 0 it ends at the stop.",
        example: "orthodox_line({4 | 2 || -1}, L, tax: 0) #=> [{4 | 2}, 2]",
        body: Function(|call| orthodox(call, Games::orthodox_line)),
    },
];

/// The first argument, for a question about what cooling does to it.
fn cooled_game(call: &mut Call<'_>) -> Result<Game> {
    if call.args[0].value.is_loopy() {
        return Err(call.args[0]
            .error("A loopy game has no thermograph, temperature or mean: each wall is defined by those of the options, and round a cycle that defines nothing.")
            .hinting("`left_stop` and `right_stop` take loopy games. If the game equals a short one, `canonical` gives that."));
    }
    normal_game(call, 0)
}

fn dissociation(call: &mut Call<'_>) -> Result<Value> {
    let game = cooled_game(call)?;
    let vm = &mut *call.vm;
    let value = vm.games.normal_form(game, &vm.budget)?;
    let mean = vm.games.mean(value.into(), &vm.budget)?;
    let particles = vm.games.dissociation(value, &vm.budget)?.into_iter().map(|particle| {
        Value::record([
            ("temperature", particle.temperature.to_ratio().into()),
            ("value", particle.value.into()),
        ])
    });
    Ok(Value::record([("mean", mean.to_ratio().into()), ("particles", particles.collect())]))
}

fn compound_thermograph(call: &mut Call<'_>) -> Result<Value> {
    require_normal_play(call)?;
    let player = call.args.get(1).map_or(Ok(Player::Left), player)?;
    let mut parts = Vec::new();
    for arg in call.parts(&call.args[0].clone())? {
        let game = call.vm.game_of(&arg)?;
        parts.push(call.vm.games.thermograph(game, &call.vm.budget)?);
    }
    Ok(Object::Thermograph(Thermograph::compound(&parts, player)).into())
}

type Orthodox = fn(&mut Games, Game, Player, &Dyadic, &Budget) -> crate::Result<Vec<Game>>;

fn orthodox(call: &mut Call<'_>, find: Orthodox) -> Result<Value> {
    let game = cooled_game(call)?;
    let player = player(&call.args[1])?;
    let tax = match call.option("tax", |arg| Ok(arg.clone()))? {
        Some(arg) => Some(tax(call, &arg)?)
            .filter(|tax| tax.sign().is_ge())
            .ok_or_else(|| arg.error("This tax must be at least 0."))?,
        None => call.vm.games.temperature(game, &call.vm.budget)?.max(Dyadic::ZERO),
    };
    Ok(find(&mut call.vm.games, game, player, &tax, &call.vm.budget)?.into_iter().collect())
}

fn stop(call: &mut Call<'_>, player: Player) -> Result<Value> {
    let is_strong = call.option("strong", Arg::boolean)?.unwrap_or(false);
    if call.args[0].value.is_loopy() {
        let game = call.vm.loopy_in_normal_play(&call.args[0])?;
        let stop = call.vm.loopy().stop(&game, player, is_strong)?;
        return Ok(plain_value(call.vm, stop));
    }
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

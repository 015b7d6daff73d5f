//! Random things. Each is a function of its seed, which is the same on every machine and in every release.

use num_traits::{Signed, ToPrimitive};

use crate::diagnostic::Result;
use crate::dice::Dice;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::game::data::Grid;
use crate::game::data::graph::families;
use crate::game::{Convention, Game, Universe};
use crate::value::Value;

/// A random game draws its options from this many games of each earlier day.
const GAMES_A_DAY: usize = 4;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["random_choice(xs, seed, count:)"],
        about: "An entry of a list, a range or a string, or a list of `count` of them that are drawn independently. \
            A seed is a whole number, a string, or a list of those, such as `[trial, row]`.",
        example: "random_choice(1..6, seed: 1) == random_choice(1..6, seed: 1) #=> true
            len(set(random_choice(1..6, seed: 1, count: 100))) #=> 6",
        body: Function(random_choice),
    },
    Builtin {
        signatures: &["shuffle(xs, seed)"],
        about: "The entries in a random order.",
        example: "sort(shuffle(1..5, seed: 7)) #=> [1, 2, 3, 4, 5]",
        body: Function(|call| {
            let mut items = call.items(0)?;
            let mut dice = dice(&call.args[1])?;
            for last in (1..items.len()).rev() {
                items.swap(last, dice.below(last as u64 + 1) as usize);
            }
            Ok(Value::list(items))
        }),
    },
    Builtin {
        signatures: &["random_game(day, seed)"],
        about: "A game tree of the current universe that is born by that day. The trees are not all equally likely.",
        example: "birthday(random_game(4, seed: 1)) <= 4 #=> true
            is_dicot(random_game(4, seed: 1) under misere.dicot) #=> true",
        body: Function(random_game),
    },
    Builtin {
        signatures: &["random_graph(n, chance, seed)"],
        about: "A graph on the vertices from 0 to n - 1, in which each edge is there with that chance.",
        example: "random_graph(5, 1, seed: 3) == complete_graph(5) #=> true",
        body: Function(random_graph),
    },
    Builtin {
        signatures: &["random_grid(rows, columns, symbols, seed)"],
        about: "A grid in which each cell is drawn from the characters of a string. A symbol that is there twice is twice as likely.",
        example: r#"len(cells(random_grid(3, 4, "xo..", seed: 1))) #=> 12"#,
        body: Function(|call| {
            let given = &call.args[2];
            let symbols =
                given.text()?.chars().map(Grid::require_symbol).collect::<crate::Result<Vec<_>>>();
            let symbols = symbols.map_err(|error| given.blame(error))?;
            if symbols.is_empty() {
                return Err(given.has_no_entries());
            }
            let mut dice = dice(&call.args[3])?;
            let blank = Grid::filled(call.args[0].size()?, call.args[1].size()?, ())?;
            Ok(blank.map(|()| symbols[dice.below(symbols.len() as u64) as usize]).into())
        }),
    },
];

/// The dice start from the FNV-1a hash of the seed as it is written.
fn dice(seed: &Arg) -> Result<Dice> {
    let written =
        seed.position().map_err(|_| seed.expected("a seed, such as a whole number,"))?.to_string();
    let mixed = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    Ok(Dice::new(written.bytes().fold(0xCBF2_9CE4_8422_2325, mixed)))
}

fn random_choice(call: &mut Call<'_>) -> Result<Value> {
    let from = &call.args[0];
    let length = from.value.length().ok_or_else(|| from.expected("a list"))?;
    if length == 0 {
        return Err(from.has_no_entries());
    }
    let mut dice = dice(&call.args[1])?;
    let mut draw = || {
        // The longest range has 2^64 entries.
        let place = match u64::try_from(length) {
            Ok(length) => dice.below(length),
            Err(_) => dice.roll(),
        };
        call.vm.budget.tick()?;
        Ok(Value::from(from.value.entry(place.into())))
    };
    let Some(count) = call.option("count", Arg::size)? else { return draw() };
    call.vm.budget.allocate(count.saturating_mul(size_of::<Value>()))?;
    (0..count).map(|_| draw()).collect()
}

fn random_graph(call: &mut Call<'_>) -> Result<Value> {
    let order = call.args[0].size()?;
    let chance = call.args[1].ratio()?;
    let odds = chance.numer().to_u64().zip(chance.denom().to_u64());
    let Some((hits, throws)) =
        odds.filter(|(hits, throws)| hits <= throws && !chance.is_negative())
    else {
        return Err(call.args[1]
            .error("A chance is a fraction from 0 to 1, with a denominator below 2^64."));
    };
    let mut dice = dice(&call.args[2])?;
    Ok(families::joining(order, |_, _| dice.below(throws) < hits)?.into())
}

/// Up to three games, of which the later are the more likely.
fn some_of(earlier: &[Game], dice: &mut Dice) -> Vec<Game> {
    let count = [0, 1, 1, 1, 2, 2, 3][dice.below(7) as usize];
    let mut pick = |_| {
        let reach = if dice.below(3) == 0 { earlier.len() } else { earlier.len().min(GAMES_A_DAY) };
        earlier[earlier.len() - 1 - dice.below(reach as u64) as usize]
    };
    (0..count).map(&mut pick).collect()
}

fn random_game(call: &mut Call<'_>) -> Result<Value> {
    let days = call.args[0].size()?;
    let mut dice = dice(&call.args[1])?;
    let vm = &mut *call.vm;
    let universe =
        if let Convention::Misere(universe) = vm.convention { universe } else { Universe::All };
    let mut earlier = vec![Game::ZERO];
    for _ in 0..days {
        let mut born = Vec::new();
        while born.len() < GAMES_A_DAY {
            vm.budget.spend(16)?;
            let left = some_of(&earlier, &mut dice);
            let right = if universe == Universe::Impartial {
                left.clone()
            } else {
                some_of(&earlier, &mut dice)
            };
            let game = vm.games.with_options(&left, &right)?;
            if vm.games.belongs_to(game, universe, &vm.budget)? {
                born.push(game);
            }
        }
        earlier.append(&mut born);
    }
    Ok(Value::as_built(earlier[earlier.len() - 1]))
}

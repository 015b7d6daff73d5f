//! Positions taken apart, and the variants of games and rulesets.

use indexmap::IndexSet;
use num_traits::{One, ToPrimitive};

use super::read::boards::{has_diagonals, symbols};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Builtin, Call, Interpreter};
use crate::game::data::{Grid, WALL};
use crate::game::loopy::Loopy;
use crate::game::{Game, Player, Shape, Variant};
use crate::value::{Mark, Object, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["components(g)", "components(grid, symbols, diagonal:)"],
        about: "The summands of a game, with each position split as far as its rules allow. Of a graph, its connected components. \
            Of a grid, the regions of the cells that are not `#`, or that hold one of the `symbols`, each cut out as a grid of its own.",
        example: r##"components(kayles(3, 3) + *2) #=> [kayles(3), kayles(3), *2]
            components(graph([[1, 2], [5]])) #=> [graph([[1, 2]]), graph([[5]])]
            components(grid("..#.|.#..")) #=> [grid("..|.#"), grid("#.|..")]"##,
        body: Function(components),
    },
    Builtin {
        signatures: &["position(g)"],
        about: "The heap, grid, graph or other data of one position of a ruleset. Of a nim heap, its size.",
        example: r#"map(components(kayles(3, 5)), position) #=> [3, 5]
            position(domineering(1, 2)) #=> grid("..")"#,
        body: Function(position),
    },
    Builtin {
        signatures: &["followers(g)"],
        about: "The game and everything that moves lead to, by either player in any order, with the nearer first.",
        example: "followers(kayles(2)) #=> [kayles(2), kayles(1), 0]",
        body: Function(followers),
    },
    Builtin {
        signatures: &["impartial(g)"],
        about: "The variant of a game, or of a ruleset, in which either player may make the moves of both.",
        example: "impartial(domineering)(3, 4) === cram(3, 4) #=> true",
        body: Function(|call| variant(call, Variant::Impartial)),
    },
    Builtin {
        signatures: &["dicotic(g)"],
        about: "The variant of a game, or of a ruleset, in which play is over once either player has no move.",
        example: r#"canonical(dicotic(toads_and_frogs)("TT.F")) #=> ↓"#,
        body: Function(|call| variant(call, Variant::Dicotic)),
    },
    Builtin {
        signatures: &["twisted(g)"],
        about: "The variant of a game, or of a ruleset, in which the players exchange their roles after each move.",
        example: r#"canonical(twisted(toads_and_frogs)("T.T.F")) #=> {1/2 | *}"#,
        body: Function(|call| variant(call, Variant::Twisted)),
    },
];

fn variant(call: &mut Call<'_>, variant: Variant) -> Result<Value> {
    if let Some(Object::Rules(rules)) = call.args[0].value.object() {
        if rules.is_loopy() {
            return Err(call.args[0]
                .error("These rules are loopy, and variants are made only of short games."));
        }
        return Ok(variant.of_rules(rules.clone())?.into());
    }
    let game = call.tree(0)?;
    Ok(call.vm.games.variant(variant, game, &call.vm.budget)?.into())
}

fn components(call: &mut Call<'_>) -> Result<Value> {
    match call.args[0].value.object() {
        Some(Object::Grid(grid)) => components_of_grid(call, grid),
        _ if call.args.len() > 1 => Err(call.args[0].expected("a grid")),
        Some(Object::Graph(graph)) => {
            call.vm.budget.spend(graph.size() / 4)?;
            Ok(graph.components().collect())
        }
        _ => {
            let mut all = Vec::new();
            for term in call.vm.loopy_tree_of(&call.args[0])?.terms().iter() {
                if let Loopy::Short(game) = term.game {
                    let mut parts = Vec::new();
                    gather(call.vm, game, &mut parts)?;
                    all.extend(parts.into_iter().map(Value::as_built));
                    continue;
                }
                let count = term.count.to_usize().unwrap_or(usize::MAX);
                call.vm.budget.allocate(count.saturating_mul(size_of::<Value>()))?;
                all.extend(std::iter::repeat_n(
                    Value::loopy(term.game.clone(), Mark::AsBuilt),
                    count,
                ));
            }
            Ok(Value::list(all))
        }
    }
}

fn components_of_grid(call: &Call<'_>, grid: &Grid) -> Result<Value> {
    let wanted = symbols(call.args.get(1))?;
    let belongs =
        |symbol| wanted.as_ref().map_or(symbol != WALL, |wanted| wanted.contains(&symbol));
    let filler = if belongs('.') { WALL } else { '.' };
    let mut parts = Vec::new();
    for region in grid.regions(belongs, has_diagonals(call)?) {
        let part = grid.cut(&region, filler);
        call.vm.budget.spend(part.symbols().len())?;
        parts.push(part.into());
    }
    Ok(Value::list(parts))
}

/// Adds the summands of a game to a list. One that does not fall apart keeps the spelling that it had.
fn gather(vm: &mut Interpreter, game: Game, parts: &mut Vec<Game>) -> Result<()> {
    let terms = vm.games.terms(game);
    for term in vm.games.in_order(terms.iter().map(|(term, _)| *term).collect()) {
        let count = &terms[terms.partition_point(|(other, _)| *other < term)].1;
        let mut pieces = Vec::new();
        if let Shape::Negative(inner) = vm.games.shape(term) {
            vm.descend(|vm| gather(vm, inner, &mut pieces))?;
            for piece in &mut pieces {
                *piece = vm.games.negative(*piece, &vm.budget)?;
            }
        } else {
            pieces = pieces_of(vm, term)?;
        }
        let count = count.to_usize().unwrap_or(usize::MAX);
        vm.budget
            .allocate(count.saturating_mul(pieces.len()).saturating_mul(2 * size_of::<Value>()))?;
        parts.extend(pieces.repeat(count));
    }
    Ok(())
}

fn pieces_of(vm: &mut Interpreter, term: Game) -> Result<Vec<Game>> {
    // A heap with no move is still a heap: under another code it may have one.
    if vm.games.as_position(term).is_some_and(|(rules, _)| rules.take_and_break().is_some()) {
        return Ok(vec![term]);
    }
    let split = vm.games.components(term, &vm.budget)?;
    if matches!(&split[..], [(_, count)] if count.is_one()) {
        return Ok(vec![term]);
    }
    let mut pieces = Vec::new();
    for piece in vm.games.in_order(split.iter().map(|(piece, _)| *piece).collect()) {
        let count = &split[split.partition_point(|(other, _)| *other < piece)].1;
        pieces.extend(std::iter::repeat_n(piece, count.to_usize().unwrap_or(0)));
    }
    Ok(pieces)
}

fn position(call: &mut Call<'_>) -> Result<Value> {
    match call.args[0].value.as_loopy() {
        Some(Loopy::Position(placed)) => {
            return Ok((&placed.rules.describe(&placed.position)?).into());
        }
        Some(_) => return Err(call.args[0].error("This game is not one position of a ruleset.")),
        None => {}
    }
    let mut game = call.tree(0)?;
    let games = &call.vm.games;
    while let Shape::Variant(_, base) = games.shape(game) {
        game = base;
    }
    if let Some((rules, position)) = games.as_position(game) {
        return Ok((&rules.describe(position)?).into());
    }
    if let Some(size) = games.as_nimber(game) {
        return Ok(size.into());
    }
    let error = call.args[0].error("This game is not one position of a ruleset.");
    Err(match games.shape(game) {
        Shape::Sum(_) => error.hinting("It is a sum. Write `map(components(g), position)`."),
        Shape::Negative(_) => error.hinting("It is the negative of one. Write `position(-g)`."),
        _ => error,
    })
}

fn followers(call: &mut Call<'_>) -> Result<Value> {
    if call.args[0].value.is_loopy() {
        let game = call.vm.loopy_tree_of(&call.args[0])?;
        let found = call.vm.loopy().all_followers(&[game])?.states;
        return Ok(found.into_iter().map(|game| Value::loopy(game, Mark::AsBuilt)).collect());
    }
    let mut found = IndexSet::from([call.tree(0)?]);
    let Interpreter { games, budget, .. } = &mut *call.vm;
    let mut next = 0;
    while let Some(&game) = found.get_index(next) {
        for player in Player::BOTH {
            let options = games.options(game, player, budget)?;
            budget.spend(4 * options.len())?;
            found.extend(games.in_order(options.to_vec()));
        }
        next += 1;
    }
    Ok(found.into_iter().map(Value::as_built).collect())
}

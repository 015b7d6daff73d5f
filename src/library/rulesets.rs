//! The rulesets on heaps, and sliding coins.

use indexmap::IndexMap;

use super::read::games::{perhaps_loopy, ruleset_name};
use crate::diagnostic::Result;
use crate::eval::Body::{Constant, Function, Special};
use crate::eval::{Arg, Builtin, Call, Role};
use crate::game::rulesets::{Coins, PartizanSubtraction, Position, Rules, TakeAndBreak};
use crate::value::{Object, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["octal(code)"],
        about: "A take-and-break game. Bit k of digit n lets a player take n counters from a heap and leave the rest in k heaps. \
            Digits may be hexadecimal, and those in square brackets repeat for ever. A plain octal code needs no call: `0.123`.",
        example: r#"nim_values(octal("0.3F"), 6) #=> [0, 1, 2, 0, 1, 2, 3]
            octal("0.[3]") == nim #=> true"#,
        body: Function(|call| {
            let code = call.args[0].text().map_err(|error| {
                error.hinting("Put the code in quotes, or use it bare: `0.123(8)`.")
            })?;
            Rules::of_code(&code).map(Value::from).map_err(|error| call.args[0].blame(error))
        }),
    },
    Builtin {
        signatures: &["nim"],
        about: "Nim: take any number from one heap. `nim(n)` is the nimber `*n`.",
        example: "outcome(nim(1, 2, 3)) #=> P",
        body: Constant(|_| Ok(Rules::nim()?.into())),
    },
    Builtin {
        signatures: &["kayles"],
        about: "Kayles, 0.77: knock down one pin, or two neighbours.",
        example: "grundy(kayles(3, 4, 6)) #=> 1",
        body: Constant(|_| named("kayles", "0.77")),
    },
    Builtin {
        signatures: &["dawsons_kayles"],
        about: "Dawson's Kayles, 0.07: knock down two neighbouring pins.",
        example: "period(dawsons_kayles).period #=> 34",
        body: Constant(|_| named("dawsons_kayles", "0.07")),
    },
    Builtin {
        signatures: &["dawsons_chess"],
        about: "Dawson's Chess, 0.137.",
        example: "dawsons_chess(9) === dawsons_kayles(10) #=> true",
        body: Constant(|_| named("dawsons_chess", "0.137")),
    },
    Builtin {
        signatures: &["grundys_game"],
        about: "Grundy's game: split a heap into two unequal heaps.",
        example: "options(grundys_game(6)) #=> [grundys_game(1, 5), grundys_game(2, 4)]",
        body: Constant(|_| named("grundys_game", "4!.0")),
    },
    Builtin {
        signatures: &["subtraction(amounts, all_but:)", "subtraction(lefts, rights)"],
        about: "The game in which a move takes one of these amounts from a heap. With two lists, each player has their own. \
            With `all_but: true`, a move takes any amount but these.",
        example: "nim_values(subtraction([1, 2]), 5) #=> [0, 1, 2, 0, 1, 2]
            canonical(subtraction([1, 2], [1, 7])(2)) #=> ↑
            period(subtraction([2, 3], all_but: true)) #=> (period: 4, preperiod: 0, saltus: 2)",
        body: Function(subtraction),
    },
    Builtin {
        signatures: &["coins(graph, loopy:, name:)"],
        about: "Coins that slide along the edges of a directed graph, which may have cycles only with `loopy: true`. The graph is a dictionary from each vertex to \
            a list of its successors, a list of `[from, to]` edges, or a directed `graph`. A position names the vertex of each coin.",
        example: r#"let board = coins(["w": ["end", "z"], "z": ["y"], "y": ["x", "end"], "x": ["end"]])
            genus(board("w")) #=> 1^20
            winning_moves(board("x", "y")) #=> [board("x", "x")]"#,
        body: Special(Role::Named, coins),
    },
];

fn named(name: &str, code: &str) -> Result<Value> {
    Ok(Rules::new(name, code.parse::<TakeAndBreak>()?).into())
}

fn subtraction(call: &mut Call<'_>) -> Result<Value> {
    let mut sets = Vec::new();
    for list in call.args.clone() {
        let mut amounts: Vec<_> =
            call.parts(&list)?.iter().map(Arg::positive).collect::<Result<_>>()?;
        amounts.sort_unstable();
        amounts.dedup();
        sets.push(amounts);
    }
    if let Some(arg) = call.named("all_but")
        && arg.boolean()?
    {
        let [barred] = &sets[..] else {
            return Err(arg
                .error("This is for one list.")
                .hinting("Write `partizan_subtraction(lefts, rights, all_but: true)`."));
        };
        call.vm.budget.allocate(barred.last().map_or(0, |largest| largest.saturating_mul(32)))?;
        let name = format!("subtraction({barred:?}, all_but: true)");
        return Ok(Rules::new(name, TakeAndBreak::all_but(barred)).into());
    }
    let name = format!(
        "subtraction({})",
        sets.iter().map(|set| format!("{set:?}")).collect::<Vec<_>>().join(", ")
    );
    Ok(match &sets[..] {
        [left, right] if left != right => {
            Rules::new(name, PartizanSubtraction([left.clone(), right.clone()]))
        }
        _ => Rules::new(name, TakeAndBreak::subtraction(sets.swap_remove(0))),
    }
    .into())
}

/// Each vertex with its successors, from a dictionary of lists or from a list of edges.
fn graph(call: &mut Call<'_>, graph: &Arg) -> Result<IndexMap<Position, Vec<Position>>> {
    let mut edges = IndexMap::<Position, Vec<Position>>::new();
    if let Value::Dictionary(dictionary) = &graph.value {
        for (from, targets) in dictionary.iter() {
            if !targets.is_sequence() {
                return Err(graph.part(targets.clone()).expected("a list of successors"));
            }
            let targets = call
                .parts(&graph.part(targets.clone()))?
                .iter()
                .map(Arg::position)
                .collect::<Result<_>>()?;
            edges.insert(graph.part(from.value().clone()).position()?, targets);
        }
    } else if let Some(Object::Graph(given)) = graph.value.object() {
        if !given.is_directed() {
            return Err(graph
                .error("Coins slide on a graph with directions.")
                .hinting("Write `graph(edges, directed: true)`."));
        }
        for vertex in given.vertices() {
            let targets =
                given.neighbours(vertex).into_iter().map(|target| given.name(target).clone());
            edges.insert(given.name(vertex).clone(), targets.collect());
        }
    } else {
        for edge in call.parts(graph)? {
            let [from, to] = call.pair(&edge)?;
            edges.entry(from.position()?).or_default().push(to.position()?);
        }
    }
    Ok(edges)
}

fn coins(call: &mut Call<'_>) -> Result<Value> {
    let coins = Coins::new(graph(call, &call.args[0].clone())?);
    let vertices = coins.vertices();
    let rules = perhaps_loopy(call, ruleset_name(call, "(unnamed coins)")?, coins)?;
    if rules.is_loopy() {
        return Ok(rules.into());
    }
    for vertex in vertices {
        let game = call.vm.games.position(&rules, &[vertex])?;
        call.vm
            .games
            .require_ending(game, &call.vm.budget)
            .map_err(|error| call.args[0].blame(error))?;
    }
    Ok(rules.into())
}

//! Rulesets: the named ones, and the user's own.

use indexmap::IndexMap;

use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::{Constant, Function, Special};
use crate::eval::{Arg, Builtin, Call, Interpreter, Region, Role};
use crate::game::Player;
use crate::game::rulesets::{
    Acyclic, Coins, Moves, PartizanSubtraction, Position, Rules, TakeAndBreak,
};
use crate::stack::drop_nested;
use crate::value::Value;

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
        signatures: &["subtraction(amounts)", "subtraction(lefts, rights)"],
        about: "The game in which a move takes one of these amounts from a heap. With two lists, each player has their own.",
        example: "nim_values(subtraction([1, 2]), 5) #=> [0, 1, 2, 0, 1, 2]
            canonical(subtraction([1, 2], [1, 7])(2)) #=> ↑",
        body: Function(subtraction),
    },
    Builtin {
        signatures: &["coins(graph, name:)"],
        about: "Coins that slide along the edges of a directed graph with no cycle. The graph is a dictionary from each vertex to \
            a list of its successors, or a list of `[from, to]` edges. A position names the vertex of each coin.",
        example: r#"let board = coins(["w": ["end", "z"], "z": ["y"], "y": ["x", "end"], "x": ["end"]])
            genus(board("w")) #=> 1^20
            winning_moves(board("x", "y")) #=> [board("x", "x")]"#,
        body: Special(Role::Named, coins),
    },
    Builtin {
        signatures: &["ruleset(moves:, left:, right:, name:)"],
        about: "A ruleset of your own: impartial with `moves`, partizan with `left` and `right`. Each is a function from a position to \
            its moves, and a move is the list of components that it leaves. Positions are whole numbers, strings, or lists and records \
            of them. The functions see variables as they are when the ruleset is made. A cycle is an error.",
        example: "let halving = ruleset(moves: n => [[a, n - a] for a in 1..floor(n / 2)])
            options(halving(4)) #=> [halving(1, 3), halving(2, 2)]
            outcome(halving(4)) under misere #=> P",
        body: Special(Role::Named, ruleset),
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

fn name(call: &Call<'_>, usual: &str) -> Result<String> {
    Ok(call.option("name", Arg::text)?.map_or(usual.to_owned(), |name| name.to_string()))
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
    let rules = Acyclic::new(coins);
    for vertex in vertices {
        rules.explore(&vertex, &call.vm.budget).map_err(|error| call.args[0].blame(error))?;
    }
    Ok(Rules::new(name(call, "(unnamed coins)")?, rules).into())
}

/// Moves that come from the user's functions, which run in an interpreter of their own.
struct Scripted {
    vm: Interpreter,
    /// One function for both players, or one for each.
    functions: Vec<Arg>,
    /// A move is plain data, so no game that the functions make outlives its call.
    region: Region,
}

/// Its definitions may hold another ruleset, and that one's another.
impl Drop for Scripted {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.vm.globals));
        drop_nested(std::mem::take(&mut self.functions));
    }
}

impl Scripted {
    fn moves(&mut self, position: &Position, player: Player) -> Result<Vec<Vec<Position>>> {
        let function = &self.functions[player as usize % self.functions.len()];
        let listed = |vm: &mut Interpreter, value: &Value, what: &str| {
            if value.is_sequence() {
                return value.items(&vm.budget);
            }
            let message =
                format!("At {position}, this function gives {} as {what}.", vm.brief(value));
            let hint = "It must give a list of moves, each a list of the components that it leaves: `n => [[n - k] for k in 1..n]`.";
            Err(function.error(message).hinting(hint))
        };
        let given = self.vm.apply(function, [position.into()])?;
        let mut moves = Vec::new();
        for parts in listed(&mut self.vm, &given, "the list of moves")? {
            let parts = listed(&mut self.vm, &parts, "a move")?.into_iter();
            moves.push(parts.map(|part| function.part(part).position()).collect::<Result<_>>()?);
        }
        self.vm.end_turn(&mut self.region, &mut [])?;
        Ok(moves)
    }
}

impl Moves for Scripted {
    fn is_impartial(&self) -> bool {
        self.functions.len() == 1
    }

    fn list(
        &mut self,
        position: &Position,
        player: Player,
        budget: &Budget,
    ) -> crate::Result<Vec<Vec<Position>>> {
        self.vm.budget = budget.without_step_limit();
        Ok(self.moves(position, player)?)
    }
}

fn ruleset(call: &mut Call<'_>) -> Result<Value> {
    let [moves, left, right] =
        ["moves", "left", "right"].map(|key| call.option(key, Arg::function));
    let given = match (moves?, left?, right?) {
        (Some(moves), None, None) => vec![moves],
        (None, Some(left), Some(right)) => vec![left, right],
        _ => {
            return Err(Diagnostic::new(
                "A ruleset needs either `moves:`, or both `left:` and `right:`.",
            )
            .hinting("Write `ruleset(moves: n => [[n - k] for k in 1..n])`."));
        }
    };
    let originals: Vec<_> = given.iter().map(|function| function.value.clone()).collect();
    let (vm, copies) = call.vm.fork(&originals)?;
    let functions = given.iter().zip(copies.iter()).map(|(arg, copy)| arg.part(copy.clone()));
    let scripted = Scripted { region: vm.region(), functions: functions.collect(), vm };
    Ok(Rules::new(name(call, "(unnamed ruleset)")?, Acyclic::new(scripted)).into())
}

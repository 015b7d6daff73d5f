//! Loopy games: their equations, outcomes, sides and sums.

use super::read::games::{impartial_game, require_normal_play};
use super::read::loopy::{game_and_player, moves_leaving};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::{Constant, Function};
use crate::eval::{Arg, Builtin, Call, Interpreter};
use crate::game::Player;
use crate::game::loopy::Verdict::{Draw, Lose, Win};
use crate::game::loopy::{Class, Loopy, Side};
use crate::game::rulesets::{FoxAndGeese, Rules, Square};
use crate::value::Value;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["loopy(name = options, …)"],
        about: "The game that some equations define. The first name is the start, and the names mean nothing outside. Each may stand as an \
            option, or as the negative of one. Braces with no bar are impartial.",
        example: "loopy(a = {0 | b}, b = {0 | a}) #=> over
            outcome(loopy(a = {a, b}, b = {b})) #=> D",
        body: Function(|_| {
            Err(Diagnostic::new("`loopy` takes equations.")
                .hinting("Write `loopy(a = {0 | b}, b = {a | *})`."))
        }),
    },
    Builtin {
        signatures: &["result(g)", "result(g, player)"],
        about: "What best play gives a player who moves first, under the current convention: `\"win\"`, `\"lose\"` or `\"draw\"`. A partizan \
            game needs the player.",
        example: r#"[result(tis, L), result(tis, R)] #=> ["draw", "lose"]"#,
        body: Function(result),
    },
    Builtin {
        signatures: &["drawing_moves(g)", "drawing_moves(g, player)"],
        about: "The options after which best play goes on for ever. `winning_moves` gives those that win.",
        example: "drawing_moves({dud, -1 | 0}, L) #=> [dud]",
        body: Function(|call| moves_leaving(call, Draw)),
    },
    Builtin {
        signatures: &["D"],
        about: "The outcome in which play is drawn, whoever starts.",
        example: "outcome(dud) #=> D",
        body: Constant(|_| Ok(Class { left: Draw, right: Draw }.into())),
    },
    Builtin {
        signatures: &["N_hat"],
        about: "The outcome in which Left wins if she starts, and draws if Right does.",
        example: "outcome({0 | dud}) #=> N_hat",
        body: Constant(|_| Ok(Class { left: Win, right: Draw }.into())),
    },
    Builtin {
        signatures: &["P_hat"],
        about: "The outcome in which Left draws if she starts, and wins if Right does.",
        example: "outcome(tis) #=> P_hat",
        body: Constant(|_| Ok(Class { left: Draw, right: Lose }.into())),
    },
    Builtin {
        signatures: &["N_check"],
        about: "The outcome in which Right wins if he starts, and draws if Left does.",
        example: "outcome({dud | 0}) #=> N_check",
        body: Constant(|_| Ok(Class { left: Draw, right: Win }.into())),
    },
    Builtin {
        signatures: &["P_check"],
        about: "The outcome in which Right draws if he starts, and wins if Left does.",
        example: "outcome(tisn) #=> P_check",
        body: Constant(|_| Ok(Class { left: Lose, right: Draw }.into())),
    },
    Builtin {
        signatures: &["onside(g)"],
        about: "The canonical stopper that equals g when endless play is a win for Left. It is proved, or else is unknown, which is a limit \
            error.",
        example: "[onside(tis), onside(dud)] #=> [1, on]",
        body: Function(|call| side(call, Side::On)),
    },
    Builtin {
        signatures: &["offside(g)"],
        about: "The same as `onside`, when endless play is a win for Right.",
        example: "[offside(tis), offside(dud)] #=> [0, off]",
        body: Function(|call| side(call, Side::Off)),
    },
    Builtin {
        signatures: &["upsum(g, h)"],
        about: "The onside of the sum of two stoppers.",
        example: "upsum(over, under) #=> over",
        body: Function(|call| sum(call, Side::On)),
    },
    Builtin {
        signatures: &["downsum(g, h)"],
        about: "The offside of the sum of two stoppers.",
        example: "downsum(over, under) #=> under",
        body: Function(|call| sum(call, Side::Off)),
    },
    Builtin {
        signatures: &["variety(g)"],
        about: "The variety of a stable stopper: the common value of its `upsum_variety` and `downsum_variety` at its own degree. It is an \
            error where there is none.",
        example: "variety(upon) #=> -uponth
            variety(oof) #=> error: not idempotent",
        body: Function(variety),
    },
    Builtin {
        signatures: &["is_stable(g)"],
        about: "Whether the degree of a stopper is idempotent, and its two varieties at that degree are equal.",
        example: "[is_stable(over), is_stable(oof)] #=> [true, false]",
        body: Function(|call| {
            let game = call.vm.stopper_of(&call.args[0])?;
            let mut engine = call.vm.loopy();
            let degree = engine.degree(&game)?;
            Ok((engine.is_idempotent(&degree)? && engine.variety(&game, &degree)?.is_some()).into())
        }),
    },
    Builtin {
        signatures: &["upsum_variety(g, d)"],
        about: "For an idempotent d, `upsum(g, downsum(-g, -d))`.",
        example: "upsum_variety(over, over) #=> over",
        body: Function(|call| half_variety(call, Side::On)),
    },
    Builtin {
        signatures: &["downsum_variety(g, d)"],
        about: "For an idempotent d, `downsum(g, upsum(-g, d))`.",
        example: "downsum_variety(1, over) #=> over",
        body: Function(|call| half_variety(call, Side::Off)),
    },
    Builtin {
        signatures: &["is_idempotent(g)"],
        about: "Whether `g + g == g`.",
        example: "[is_idempotent(over), is_idempotent(upon)] #=> [true, false]",
        body: Function(|call| {
            let game = call.vm.loopy_in_normal_play(&call.args[0])?;
            Ok(call.vm.loopy().is_idempotent(&game)?.into())
        }),
    },
    Builtin {
        signatures: &["is_pseudonumber(g)"],
        about: "Whether the game equals a number, a number plus `over` or `under`, `on` or `off`.",
        example: "[is_pseudonumber(1 + over), is_pseudonumber(upon)] #=> [true, false]",
        body: Function(|call| {
            let game = call.vm.loopy_in_normal_play(&call.args[0])?;
            let mut engine = call.vm.loopy();
            let stop = engine.stop(&game, Player::Left, false)?;
            Ok((engine.equals_stopper(&game)? && engine.equals(&game, &stop)?).into())
        }),
    },
    Builtin {
        signatures: &["is_stopper(g)"],
        about: "Whether the graph of the game has no endless play in turns, from any position. For the value, take `canonical` first.",
        example: "[is_stopper(over), is_stopper(over + under)] #=> [true, false]",
        body: Function(|call| {
            let game = call.vm.loopy_tree_of(&call.args[0])?;
            Ok(call.vm.loopy().is_stopper(&game)?.into())
        }),
    },
    Builtin {
        signatures: &["is_plumtree(g)"],
        about: "Whether every cycle in the graph of the game is a single move.",
        example: "[is_plumtree(upon), is_plumtree(tis)] #=> [true, false]",
        body: Function(|call| {
            let game = call.vm.loopy_tree_of(&call.args[0])?;
            Ok(call.vm.loopy().is_plumtree(&game)?.into())
        }),
    },
    Builtin {
        signatures: &["is_loopfree(g)"],
        about: "Whether the graph of the game has no cycle.",
        example: "[is_loopfree(↑), is_loopfree(over)] #=> [true, false]",
        body: Function(|call| {
            let game = call.vm.loopy_of(&call.args[0])?;
            Ok((!call.vm.loopy().has_cycle(&game)?).into())
        }),
    },
    Builtin {
        signatures: &["smith(g)"],
        about: "Smith's value of an impartial game, loopy or short, in normal play. It is n if the game acts as `*n`. Otherwise it is written \
            `inf(…)`, with the finite values of the options, which are its field `exits`.",
        example: "smith(loopy(a = {b, 0}, b = {a})) #=> 1
            smith(loopy(a = {a, 0}) + *2) #=> inf(2)",
        body: Function(smith),
    },
    Builtin {
        signatures: &[
            "fox_and_geese(geese:, fox:, width:, range:)",
            "fox_and_geese(board, range:)",
        ],
        about: "Fox and Geese, which is loopy. Left's geese step diagonally down to row 1, and Right's fox along any diagonal, by up to \
            `range` squares. A square is `[row, column]`, counting from 1, and the `width` is 8 unless it is given. The board has no top, \
            so a fox that is level with the highest goose is `off`. A position prints as its board, with `x` for a goose and `o` for the \
            fox. With no position, this gives the ruleset. From Winning Ways, chapter 20.",
        example: r#"let g = fox_and_geese(geese: [[4, 2], [4, 4]], fox: [1, 1], width: 4)
            g #=> fox_and_geese(".x.x|....|....|o...")
            canonical(g) #=> over"#,
        body: Function(fox_and_geese),
    },
];

fn result(call: &mut Call<'_>) -> Result<Value> {
    let (game, player) = game_and_player(call)?;
    let is_misere = call.vm.convention.is_misere();
    let class = match game {
        Loopy::Short(game) => {
            let Interpreter { games, quotients, convention, budget, .. } = &mut *call.vm;
            games.outcome_with(game, *convention, quotients, budget)?.into()
        }
        _ => call.vm.loopy().class(&game, is_misere)?,
    };
    Ok(match class.of(player) {
        Win => "win",
        Lose => "lose",
        Draw => "draw",
    }
    .into())
}

fn side(call: &mut Call<'_>, side: Side) -> Result<Value> {
    let game = call.vm.loopy_in_normal_play(&call.args[0])?;
    Ok(call.vm.loopy().side(&game, side)?.into())
}

fn sum(call: &mut Call<'_>, side: Side) -> Result<Value> {
    let g = call.vm.stopper_of(&call.args[0])?;
    let h = call.vm.stopper_of(&call.args[1])?;
    Ok(call.vm.loopy().side_of_pair(&g, &h, side)?.into())
}

fn variety(call: &mut Call<'_>) -> Result<Value> {
    let arg = &call.args[0];
    let game = call.vm.stopper_of(arg)?;
    let mut engine = call.vm.loopy();
    let degree = engine.degree(&game)?;
    if !engine.is_idempotent(&degree)? {
        return Err(arg.error("This game has no variety, since its degree is not idempotent."));
    }
    engine.variety(&game, &degree)?.map(Value::from).ok_or_else(|| {
        arg.error("This game has no variety, since it is not stable: its upsum and downsum varieties differ.")
    })
}

fn half_variety(call: &mut Call<'_>, side: Side) -> Result<Value> {
    let game = call.vm.stopper_of(&call.args[0])?;
    let degree = call.vm.stopper_of(&call.args[1])?;
    let mut engine = call.vm.loopy();
    if !engine.is_idempotent(&degree)? {
        return Err(call.args[1].error("A variety is taken at an idempotent, and this is not one."));
    }
    Ok(engine.half_variety(&game, &degree, side)?.into())
}

fn smith(call: &mut Call<'_>) -> Result<Value> {
    require_normal_play(call)?;
    let arg = &call.args[0];
    if !arg.value.is_loopy() {
        let game = impartial_game(call.vm, arg)?;
        return Ok(call.vm.games.nim_value(game, &call.vm.budget)?.into());
    }
    let game = call.vm.loopy_of(arg)?;
    let mut engine = call.vm.loopy();
    if !engine.is_impartial(&game)? {
        return Err(arg.error(
            "This game is not impartial: somewhere in it the players have different moves.",
        ));
    }
    Ok(engine.smith(&game)?.into())
}

fn square(call: &mut Call<'_>, arg: &Arg) -> Result<Square> {
    let [row, column] = call.pair(arg)?;
    Ok(Square { row: row.positive()?, column: column.positive()? })
}

fn fox_and_geese(call: &mut Call<'_>) -> Result<Value> {
    let range = call.option("range", Arg::positive)?.unwrap_or(1);
    let name = if range == 1 {
        "fox_and_geese".to_owned()
    } else {
        format!("fox_and_geese(range: {range})")
    };
    let rules = Rules::new(name, FoxAndGeese { range });
    let position = match (call.args.first(), call.named("geese"), call.named("fox")) {
        (None, None, None) => return Ok(rules.into()),
        (Some(board), None, None) => board.position()?,
        (None, Some(geese), Some(fox)) => {
            let width = call.option("width", Arg::positive)?.unwrap_or(8);
            let geese = call.parts(&geese)?;
            let geese =
                geese.iter().map(|goose| square(call, goose)).collect::<Result<Vec<_>>>()?;
            FoxAndGeese::position(&geese, square(call, &fox)?, width)?
        }
        _ => {
            return Err(Diagnostic::new(
                "A position needs either a board, or both `geese:` and `fox:`.",
            )
            .hinting("Write `fox_and_geese(geese: [[3, 1], [3, 3]], fox: [1, 5])`."));
        }
    };
    let position = rules.admit(position, &call.vm.budget)?;
    Ok(call.vm.loopy().position(&rules, vec![position])?.into())
}

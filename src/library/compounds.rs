//! The other ways to add games.

use super::read::games::misere_game;
use super::read::loopy::game_and_player;
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Builtin, Call};
use crate::game::loopy::Loopy;
use crate::game::{Compound, EndingRule, Movement, Pace};
use crate::value::Value;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["conjunctive_sum(games…, end:)"],
        about: "The game in which a move is a move in every one of these games, or of a list. It is also typed `g ∧ h`. A player who has no \
            move in one of them has none at all. With `end: \"long\"`, such a player moves in the others. It depends on the trees.",
        example: r#"conjunctive_sum(*2, *3) #=> *2
            outcome(conjunctive_sum([nim(10^k) for k in 1..30], end: "long")) #=> N"#,
        body: Function(|call| compound(call, Movement::All)),
    },
    Builtin {
        signatures: &["selective_sum(games…, end:)"],
        about: "The game in which a move is a move in one or more of these games, or of a list. It is also typed `g ∨ h`. With `end: \
            \"short\"`, a player who has no move in one of them has none at all. It depends on the trees.",
        example: "selective_sum(*2, *3) #=> *5
            outcome(kayles(10^12, 10^12) ∨ dawsons_kayles(5)) #=> P",
        body: Function(|call| compound(call, Movement::Any)),
    },
    Builtin {
        signatures: &["disjunctive_sum(games…, end:)"],
        about: "The ordinary sum. With `end: \"short\"`, a player who has no move in one of the games has none at all.",
        example: r#"outcome(disjunctive_sum(*2, *2, end: "short")) #=> N"#,
        body: Function(|call| compound(call, Movement::One)),
    },
    Builtin {
        signatures: &["remoteness(g)", "remoteness(g, player)"],
        about: "How many moves the game lasts under the current convention, if the winner hurries and the loser delays. A partizan game needs \
            the player who starts. A loopy game that is drawn has `inf`.",
        example: "[remoteness(*5), remoteness(*2 + *2), remoteness(dud)] #=> [1, 4, inf]",
        body: Function(|call| length(call, Pace::Remoteness)),
    },
    Builtin {
        signatures: &["suspense(g)", "suspense(g, player)"],
        about: "How many moves a short game lasts under the current convention, if the winner delays and the loser hurries.",
        example: "[suspense(*5), suspense(*2 + *2)] #=> [1, 2]",
        body: Function(|call| length(call, Pace::Suspense)),
    },
    Builtin {
        signatures: &["foreclosed_value(g)"],
        about: "The nim value that counts in a disjunctive sum with the short ending rule, under the current convention. It is `none` for a \
            game that is over, and in normal play for one that can be ended at once.",
        example: "[foreclosed_value(kayles(n)) for n in 2..6] #=> [none, 1, 2, 3, 1]",
        body: Function(|call| {
            let game = misere_game(call.vm, &call.args[0])?;
            let is_misere = call.vm.convention.is_misere();
            Ok(call.vm.games.foreclosed_value(game, is_misere, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["ordinal_product(g, h)"],
        about: "The game h with each of Left's moves replaced by a copy of g, and each of Right's by a copy of `-g`, joined by ordinal sums. \
            It depends on the trees.",
        example: "[ordinal_product(*, 2), ordinal_product(2, 3)] #=> [0, 6]",
        body: Function(|call| {
            let g = call.tree(0)?;
            let h = call.tree(1)?;
            Ok(call.vm.games.ordinal_product(g, h, &call.vm.budget)?.into())
        }),
    },
];

fn compound(call: &mut Call<'_>, moves: Movement) -> Result<Value> {
    let end = call.option("end", |arg| match arg.text()?.as_str() {
        "long" => Ok(EndingRule::Long),
        "short" => Ok(EndingRule::Short),
        _ => Err(arg.error("The ending rule is \"long\" or \"short\".")),
    })?;
    let kind = end.map_or(Compound::usual(moves), |end| Compound { moves, end });
    let parts =
        call.spread(0)?.iter().map(|arg| call.vm.tree_of(arg)).collect::<Result<Vec<_>>>()?;
    Ok(call.vm.games.compound(kind, &parts)?.into())
}

fn length(call: &mut Call<'_>, pace: Pace) -> Result<Value> {
    call.vm.loopy_tree_of(&call.args[0])?;
    let (game, player) = game_and_player(call)?;
    let vm = &mut *call.vm;
    let convention = vm.convention;
    match game {
        Loopy::Short(game) => Ok(u128::from(vm.games.length_of_play(game, player, pace, convention, &vm.budget)?).into()),
        _ if pace == Pace::Suspense => {
            Err(call.args[0].error("A loopy game has no suspense: the winner may be able to delay for any number of moves."))
        }
        _ => {
            let length = vm.loopy().remoteness(&game, player, convention.is_misere())?;
            Ok(length.map_or(Value::INFINITY, |length| Value::int(length.into())))
        }
    }
}

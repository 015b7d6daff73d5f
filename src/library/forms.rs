//! What the canonical form of a short game shows: its parity, its companion, its signs and its sensible moves.

use super::read::games::{misere_form, normal_game, normal_value, player};
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::game::{Dyadic, Parity};
use crate::value::Value;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["is_even(g)"],
        about: "Whether every option of the canonical form is odd, as for an even integer. In misère play, whether the canonical form of an \
            impartial game is younger than that of `g + *`.",
        example: "[is_even(2), is_even(*), is_even(*2)] #=> [true, false, false]
            is_even(*2) under misere #=> true",
        body: Function(|call| has_parity(call, Parity::Even)),
    },
    Builtin {
        signatures: &["is_odd(g)"],
        about: "Whether the canonical form has options, and all of them are even. In misère play, whether an impartial game is not even.",
        example: "[is_odd(1), is_odd(*), is_odd(1/2)] #=> [true, true, false]",
        body: Function(|call| has_parity(call, Parity::Odd)),
    },
    Builtin {
        signatures: &["is_even_tempered(g)"],
        about: "Whether the game is a number, or every option of its canonical form is odd-tempered.",
        example: "[is_even_tempered(1/2), is_even_tempered(±1 + *)] #=> [true, true]",
        body: Function(|call| has_temper(call, Parity::Even)),
    },
    Builtin {
        signatures: &["is_odd_tempered(g)"],
        about: "Whether the game is no number, and every option of its canonical form is even-tempered.",
        example: "[is_odd_tempered(±1), is_odd_tempered(↑)] #=> [true, false]",
        body: Function(|call| has_temper(call, Parity::Odd)),
    },
    Builtin {
        signatures: &["is_tiny(g, number:)"],
        about: "Whether the game equals `tiny(h)` or `miny(h)`, for an h that is at least some positive number. With `number: true`, a number \
            may be added.",
        example: "[is_tiny(miny(2)), is_tiny(↑), is_tiny(1 + tiny(2), number: true)] #=> [true, false, true]",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            let allows_number = call.option("number", Arg::boolean)?.unwrap_or(false);
            let number = call.vm.games.number_beside_tiny(g, &call.vm.budget)?;
            Ok(number.is_some_and(|x| allows_number || x.is_zero()).into())
        }),
    },
    Builtin {
        signatures: &["is_atomic(g)"],
        about: "Whether the game has an `atomic_weight`.",
        example: "[is_atomic(⇑*), is_atomic(1)] #=> [true, false]",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            Ok(call.vm.games.atomic_weight(g, &call.vm.budget)?.is_some().into())
        }),
    },
    Builtin {
        signatures: &["stop_count(g)"],
        about: "How many lines of play in the canonical form end where they first reach a number.",
        example: "stop_count({4 | 2 || -1}) #=> 3",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            Ok(call.vm.games.stop_count(g, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["companion(g)"],
        about: "The image of the game under the symmetry of the lattice of games born by a day, which exchanges 0 and `*`.",
        example: "map([0, ↑, *2, {1 | 0}], companion) #=> [*, ↑*, *2, {1 | *}]",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            Ok(call.vm.games.companion(g, &call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["subordinate(g, base)"],
        about: "A game h for which `ordinal_sum(base, h) == g`. It is read off the canonical form of g and checked, and is an error if that \
            fails.",
        example: "subordinate(3/8, 1) #=> -3/2",
        body: Function(|call| {
            let g = normal_value(call, 0)?;
            let base = call.tree(1)?;
            let base = call.vm.games.form(base, &call.vm.budget)?;
            let branch = call.vm.games.subordinate(g, base, &call.vm.budget)?;
            branch.map(Value::from).ok_or_else(|| {
                call.args[0]
                    .error("The canonical form of this game is no ordinal sum with that base.")
            })
        }),
    },
    Builtin {
        signatures: &["sign_expansion(x)", "sign_expansion(signs)"],
        about: "The signs that lead from 0 to a number, as a string of `+` and `-`. They are its Hackenbush stalk. Given such a string, the \
            number.",
        example: r#"sign_expansion(3/8) #=> +--+
            sign_expansion("++-") #=> 3/2"#,
        body: Function(sign_expansion),
    },
    Builtin {
        signatures: &["sensible_options(g, player)"],
        about: "The player's options that are at least as good as some option of the canonical form.",
        example: "sensible_options({-1, 0, 2 | 1}, L) #=> [2]",
        body: Function(|call| {
            let game = normal_game(call, 0)?;
            let player = player(&call.args[1])?;
            Ok(call.vm.games.sensible_options(game, player, &call.vm.budget)?.into_iter().collect())
        }),
    },
    Builtin {
        signatures: &["sensible_lines(g, player)"],
        about: "For each of the player's options in the canonical form, a line of play in the game that reaches it. Each of the opponent's \
            moves in the line reverses the move before it.",
        example: "sensible_lines({1 | 0, 1/2}, R) #=> [[0]]
            sensible_lines({↑ | 1/4 + ↓}, L) #=> [[↑, *, 0]]",
        body: Function(|call| {
            let game = normal_game(call, 0)?;
            let player = player(&call.args[1])?;
            let lines = call.vm.games.sensible_lines(game, player, &call.vm.budget)?;
            Ok(lines.into_iter().map(Value::from_iter).collect())
        }),
    },
];

fn has_parity(call: &mut Call<'_>, parity: Parity) -> Result<Value> {
    if call.vm.convention.is_misere() {
        let g = misere_form(call, 0)?;
        let is_even = call.vm.games.is_even_in_misere(g, &call.vm.budget)?;
        return Ok((is_even == (parity == Parity::Even)).into());
    }
    let g = normal_value(call, 0)?;
    Ok((call.vm.games.parity(g, &call.vm.budget)? == parity).into())
}

fn has_temper(call: &mut Call<'_>, parity: Parity) -> Result<Value> {
    let g = normal_value(call, 0)?;
    Ok((call.vm.games.temper(g, &call.vm.budget)? == parity).into())
}

/// The steps are of 1 until the first change of sign, and then each is half the last.
struct Walk {
    number: Dyadic,
    step: Dyadic,
    first_is_up: Option<bool>,
}

impl Walk {
    const START: Walk = Walk { number: Dyadic::ZERO, step: Dyadic::ONE, first_is_up: None };

    fn take(&mut self, is_up: bool, budget: &Budget) -> Result<()> {
        budget.spend(1 + self.step.exponent() as usize / 64)?;
        if *self.first_is_up.get_or_insert(is_up) != is_up || self.step != Dyadic::ONE {
            self.step = self.step.half();
        }
        self.number = if is_up { &self.number + &self.step } else { &self.number - &self.step };
        Ok(())
    }
}

fn sign_expansion(call: &mut Call<'_>) -> Result<Value> {
    let arg = call.args[0].clone();
    let mut walk = Walk::START;
    if let Value::Text(signs) = &arg.value {
        for sign in signs.chars() {
            if !matches!(sign, '+' | '-' | '−') {
                return Err(arg.error(format!("A sign is `+` or `-`, and {sign:?} is neither.")));
            }
            walk.take(sign == '+', &call.vm.budget)?;
        }
        return Ok(walk.number.to_ratio().into());
    }
    let g = normal_value(call, 0)?;
    let number = call.vm.games.forms.as_atom(g).filter(|atom| atom.is_number());
    let number = &number.ok_or_else(|| arg.error("Only a number has a sign expansion."))?.number;
    call.vm.budget.allocate(number.birthday().try_into().unwrap_or(usize::MAX))?;
    let mut signs = String::new();
    while walk.number != *number {
        let is_up = walk.number < *number;
        walk.take(is_up, &call.vm.budget)?;
        signs.push(if is_up { '+' } else { '-' });
    }
    Ok(signs.into())
}

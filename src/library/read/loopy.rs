//! Loopy games, for the functions that take short ones too.

use super::games::{normal_value, player};
use crate::diagnostic::Result;
use crate::eval::{Call, Interpreter};
use crate::game::loopy::{Loopy, Verdict};
use crate::game::{Form, Player};
use crate::value::Value;

/// The player may be left out if the game is impartial.
pub(crate) fn game_and_player(call: &mut Call<'_>) -> Result<(Loopy, Player)> {
    let game = call.vm.loopy_of(&call.args[0])?;
    match call.args.get(1) {
        Some(arg) => Ok((game, player(arg)?)),
        None if call.vm.loopy().is_impartial(&game)? => Ok((game, Player::Left)),
        None => Err(call.args[0]
            .error("This game is partizan, so it matters who moves.")
            .hinting("Add the player: `(g, L)` or `(g, R)`.")),
    }
}

/// The options in which the opponent, moving first, has this verdict.
pub(crate) fn moves_leaving(call: &mut Call<'_>, verdict: Verdict) -> Result<Value> {
    let (game, player) = game_and_player(call)?;
    let is_misere = call.vm.convention.is_misere();
    let moves = call.vm.loopy().moves_leaving(verdict, &game, player, is_misere)?;
    Ok(moves.into_iter().map(|option| Value::loopy(option, call.args[0].value.mark())).collect())
}

/// The canonical form of the first argument, or `None` if that is a loopy game which equals no short one.
pub(crate) fn short_value(call: &mut Call<'_>) -> Result<Option<Form>> {
    if !call.args[0].value.is_loopy() {
        return normal_value(call, 0).map(Some);
    }
    let game = call.vm.loopy_in_normal_play(&call.args[0])?;
    Ok(match call.vm.loopy().canonical(&game)? {
        Loopy::Short(game) => game.as_form(),
        _ => None,
    })
}

/// A game that is in canonical form. One that is a number becomes a plain number.
pub(crate) fn plain_value(vm: &Interpreter, game: Loopy) -> Value {
    match game {
        Loopy::Short(short)
            if let Some(atom) = vm.games.as_atom(short).filter(|atom| atom.is_number()) =>
        {
            atom.number.to_ratio().into()
        }
        _ => game.into(),
    }
}

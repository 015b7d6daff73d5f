//! Players, and games of the sorts that a function may need.

use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Arg, Call, Interpreter};
use crate::game::{Form, Game, Outcome, Player};
use crate::value::Value;

pub(crate) fn player(arg: &Arg) -> Result<Player> {
    match arg.value {
        Value::Outcome(Outcome::L) => Ok(Player::Left),
        Value::Outcome(Outcome::R) => Ok(Player::Right),
        _ => Err(arg.error("A player is needed here: `L` or `R`.")),
    }
}

pub(crate) fn require_normal_play(call: &Call<'_>) -> Result<()> {
    let convention = call.vm.convention;
    if !convention.is_misere() {
        return Ok(());
    }
    Err(Diagnostic::new(format!(
        "This is a notion of normal play, but the convention is `{convention}`."
    ))
    .hinting("Add `under normal` to ask about the game's value in normal play."))
}

/// A game, for a function of normal play.
pub(crate) fn normal_game(call: &mut Call<'_>, place: usize) -> Result<Game> {
    require_normal_play(call)?;
    call.game(place)
}

/// The canonical form of such a game.
pub(crate) fn normal_value(call: &mut Call<'_>, place: usize) -> Result<Form> {
    let game = normal_game(call, place)?;
    Ok(call.vm.games.normal_form(game, &call.vm.budget)?)
}

/// A game that is built from impartial parts.
pub(crate) fn impartial_game(vm: &mut Interpreter, arg: &Arg) -> Result<Game> {
    let game = vm.game_of(arg)?;
    if vm.games.is_evidently_impartial(game, &vm.budget)? {
        return Ok(game);
    }
    if vm.is_impartial(game)? {
        return Ok(vm.games.form(game, &vm.budget)?.into());
    }
    let error =
        arg.error("This game is not impartial: somewhere in it the players have different moves.");
    Err(if arg.value.is_number() {
        error.hinting("A nim heap is written `*3` or `nim(n)`.")
    } else {
        error
    })
}

/// An impartial game whose very tree matters.
pub(crate) fn misere_game(vm: &mut Interpreter, arg: &Arg) -> Result<Game> {
    vm.tree_of(arg)?;
    impartial_game(vm, arg)
}

pub(crate) fn ruleset_name(call: &Call<'_>, usual: &str) -> Result<String> {
    Ok(call.option("name", Arg::text)?.map_or(usual.to_owned(), |name| name.to_string()))
}

//! Players, and games of the sorts that a function may need.

use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Arg, Call, Interpreter};
use crate::game::explore::Moves;
use crate::game::rulesets::{LoopyRules, Rules, Ruleset};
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
    if arg.value.is_loopy() {
        return Err(arg
            .error("This game is loopy, and the mex rule gives no value to a position that play can return to.")
            .hinting("`smith(g)` gives the value of an impartial loopy game in normal play."));
    }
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

/// The canonical form of such a game in misère play.
pub(crate) fn misere_form(call: &mut Call<'_>, place: usize) -> Result<Form> {
    let game = misere_game(call.vm, &call.args[place])?;
    Ok(call.vm.games.conway_form(game, &call.vm.budget)?)
}

/// The ruleset, as a loopy one if the call says so.
pub(crate) fn perhaps_loopy(
    call: &Call<'_>,
    name: String,
    ruleset: impl Ruleset + Moves + 'static,
) -> Result<Rules> {
    Ok(if is_loopy(call)? {
        Rules::new(name, LoopyRules(ruleset))
    } else {
        Rules::new(name, ruleset)
    })
}

pub(crate) fn is_loopy(call: &Call<'_>) -> Result<bool> {
    Ok(call.option("loopy", Arg::boolean)?.unwrap_or(false))
}

pub(crate) fn ruleset_name(call: &Call<'_>, usual: &str) -> Result<String> {
    Ok(call.option("name", Arg::text)?.map_or(usual.to_owned(), |name| name.to_string()))
}

//! Proving a guess for every sum at once.
//!
//! By induction on the position, the guess is right if for each player it calls a position won,
//! moving first, just when the player has no move, or has one to a position that it calls lost.

use super::items::Items;
use super::learn::{Guess, less_one, plus};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::Player;
use crate::quotient::source::{Sum, collect_like_terms};
use crate::quotient::stuck::{self, Kind};

/// Nothing if the guess is right. Otherwise some positions, on one of which it is wrong.
pub(super) fn suspects(items: &Items, guess: &Guess, budget: &Budget) -> Result<Vec<Sum>> {
    for player in Player::BOTH {
        let Some(position) = fault(items, guess, player, budget)? else { continue };
        let mut suspects = Vec::new();
        for (place, term) in position.iter().enumerate() {
            for option in items.options(term.0, player) {
                suspects.push(plus(&less_one(&position, place), option)?);
            }
        }
        suspects.push(position);
        return Ok(suspects);
    }
    Ok(Vec::new())
}

/// A position at which the rule fails for `player`.
fn fault(items: &Items, guess: &Guess, player: Player, budget: &Budget) -> Result<Option<Sum>> {
    let is_won = |x: u32| guess.outcomes[x as usize].is_won_moving_first(player);
    let targets: Vec<_> = guess
        .outcomes
        .iter()
        .map(|outcome| !outcome.is_won_moving_first(player.opponent()))
        .collect();
    let kind = |(item, &value): (u32, &u32)| {
        let options = items.options(item, player).iter().map(|sum| guess.value(sum));
        (Kind::new(value, options.collect()), u128::from(item) + 1)
    };
    let kinds: Vec<_> = (0..).zip(&guess.values).map(kind).collect();
    let closure = stuck::Guess { table: &guess.table, is_p: &targets, kinds: &kinds };
    let sum = |items: Vec<usize>| {
        collect_like_terms(items.into_iter().map(|item| (item as u32, 1)).collect())
    };

    let ends = closure.lightest(|kind| kind.options.is_empty(), budget)?;
    if let Some(&state) = ends.0.keys().filter(|state| !is_won(state.0)).min() {
        return sum(ends.position(state)).map(Some);
    }
    for (item, (kind, _)) in (0..).zip(&kinds) {
        let times = guess.table.row(kind.value);
        if let Some(context) =
            closure.wins(kind, budget)?.ones().find(|&context| !is_won(times[context]))
        {
            return plus(guess.sum(context as u32), &[(item, 1)]).map(Some);
        }
    }
    let (reached, found) = closure.stuck_among(is_won, true, budget)?;
    found.map(|state| sum(reached.position(state))).transpose()
}

//! The theory of the sequential join. The outcome of `G ▷ H` depends only on G and the outcome of H.

use indexmap::IndexSet;

use super::{Convention, Form, Game, Games, Outcome, Player};
use crate::budget::Budget;
use crate::error::Result;

/// The outcomes of `G ▷ H` that occur for some games with these outcomes.
///
/// All that matters of G is, for each player, the set of outcomes of H for which that player wins
/// moving first. There are at most 256 such types, so closing them under taking options is exact.
pub(crate) fn join_outcomes(
    first: Outcome,
    second: Outcome,
    convention: Convention,
) -> Vec<Outcome> {
    const EVERY: u8 = 15;
    let bit = |ending: Outcome| 1u8 << ending as u8;
    let won_by =
        |player| Outcome::ALL.into_iter().filter(|o| o.is_won_moving_first(player)).map(bit).sum();
    let mut types = IndexSet::<[u8; 2]>::from([Player::BOTH.map(won_by)]);
    let stuck = if convention.is_misere() { EVERY } else { 0 };
    loop {
        let known = types.len();
        // A set of options wins wherever one of them does.
        let [lefts, rights] = Player::BOTH.map(|player| {
            let mut unions = IndexSet::new();
            for wins in types.iter().map(|option| EVERY ^ option[player.opponent() as usize]) {
                unions.extend(
                    unions.iter().map(|union| union | wins).chain([wins]).collect::<Vec<u8>>(),
                );
            }
            unions
        });
        types.extend(lefts.iter().flat_map(|&left| rights.iter().map(move |&right| [left, right])));
        types.extend(lefts.iter().map(|&left| [left, stuck]));
        types.extend(rights.iter().map(|&right| [stuck, right]));
        if types.len() == known {
            break;
        }
    }
    let before = |wins: &[u8; 2], ending| {
        Outcome::from_first_moves(wins[0] & bit(ending) != 0, wins[1] & bit(ending) != 0)
    };
    let occurs = |outcome: &Outcome| {
        types.iter().any(|wins| {
            before(wins, convention.endgame()) == first && before(wins, second) == *outcome
        })
    };
    Outcome::ALL.into_iter().filter(occurs).collect()
}

impl Games {
    /// Whether joining `game` to any other, before it or after, keeps that game's outcome.
    pub(crate) fn is_join_identity(
        &mut self,
        game: Game,
        convention: Convention,
        budget: &Budget,
    ) -> Result<bool> {
        // The four games born by day 1 have the four outcomes.
        for test in self.forms_born_by(1, Convention::Normal, budget)? {
            let join = self.join(game, test)?;
            if self.outcome(join, convention, budget)? != self.outcome(test, convention, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the game is 0, or both players can move, every move has a reply, and every reply
    /// is again such a game.
    pub(crate) fn is_n_bar(&mut self, game: Game, budget: &Budget) -> Result<bool> {
        let (mut reached, mut next) = (IndexSet::from([self.form(game, budget)?]), 0);
        while let Some(&game) = reached.get_index(next) {
            for player in Player::BOTH.into_iter().filter(|_| game != Form::ZERO) {
                let options = self.forms.options(game, player, budget)?;
                if options.is_empty()
                    || options.iter().any(|&option| self.forms.is_end(option, player.opponent()))
                {
                    return Ok(false);
                }
                for option in options {
                    budget.tick()?;
                    reached.extend(self.forms.options(option, player.opponent(), budget)?);
                }
            }
            next += 1;
        }
        Ok(true)
    }
}

//! `G ≥ H` by the maintenance condition and the proviso on ends.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::{Form, Game, Games, Player, Universe};

impl Games {
    /// Whether `g ≥ h` in a partizan universe that holds them both.
    pub(in crate::game) fn misere_at_least(
        &mut self,
        g: Form,
        h: Form,
        universe: Universe,
        budget: &Budget,
    ) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        if let Some(&known) = self.memo.misere.at_least.get(&(g, h, universe)) {
            return Ok(known);
        }
        let at_least = budget.descend(|| -> Result<bool> {
            Ok(self.proviso(Player::Left, g, h, universe, budget)?
                && self.proviso(Player::Right, h, g, universe, budget)?
                && self.unanswered(Player::Left, g, h, universe, budget)?.is_none()
                && self.unanswered(Player::Right, h, g, universe, budget)?.is_none())
        })?;
        self.memo.misere.at_least.insert((g, h, universe), at_least);
        Ok(at_least)
    }

    /// The sufficient condition for `g ≥ h` that `g` gives Left every move of `h` and Right no
    /// more, and that neither player has an end in one game alone.
    pub(crate) fn includes_options(&mut self, g: Game, h: Game, budget: &Budget) -> Result<bool> {
        let (g, h) = (self.form(g, budget)?, self.form(h, budget)?);
        for player in Player::BOTH {
            let (more, fewer) = player.orient(g, h);
            let more = self.forms.options(more, player, budget)?;
            let fewer = self.forms.options(fewer, player, budget)?;
            if more.is_empty() != fewer.is_empty()
                || fewer.iter().any(|option| more.binary_search(option).is_err())
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `player` likes `g` at least as well as `h`.
    pub(super) fn prefers(
        &mut self,
        player: Player,
        g: Form,
        h: Form,
        universe: Universe,
        budget: &Budget,
    ) -> Result<bool> {
        let (greater, lesser) = player.orient(g, h);
        self.misere_at_least(greater, lesser, universe, budget)
    }

    /// If having no move in `worse` could win for `player`, then `better` must win as well.
    pub(super) fn proviso(
        &mut self,
        player: Player,
        better: Form,
        worse: Form,
        universe: Universe,
        budget: &Budget,
    ) -> Result<bool> {
        Ok(!self.forms.is_end(worse, player) || self.is_strong(better, player, universe, budget)?)
    }

    /// A move of `player` in `worse` that no move in `better` matches and no reply undoes.
    pub(super) fn unanswered(
        &mut self,
        player: Player,
        better: Form,
        worse: Form,
        universe: Universe,
        budget: &Budget,
    ) -> Result<Option<Form>> {
        self.forms.list(better, budget)?;
        self.forms.list(worse, budget)?;
        'answered: for place in self.forms.span(worse, player) {
            let option = self.forms.at(place);
            if self.forms.listed(better, player).binary_search(&option).is_ok() {
                continue;
            }
            budget.spend(self.forms.span(better, player).len())?;
            for place in self.forms.span(better, player) {
                if self.prefers(player, self.forms.at(place), option, universe, budget)? {
                    continue 'answered;
                }
            }
            if self.misere_reversal(better, option, player, universe, budget)?.is_none() {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    /// A reply to `player`'s `option` that is no better for `player` than `game`.
    /// One that leaves `player` a move is preferred.
    pub(super) fn misere_reversal(
        &mut self,
        game: Form,
        option: Form,
        player: Player,
        universe: Universe,
        budget: &Budget,
    ) -> Result<Option<Form>> {
        self.forms.list(option, budget)?;
        for ends in [false, true] {
            for place in self.forms.span(option, player.opponent()) {
                let reply = self.forms.at(place);
                if self.forms.is_end(reply, player) == ends
                    && self.prefers(player, game, reply, universe, budget)?
                {
                    return Ok(Some(reply));
                }
            }
        }
        Ok(None)
    }

    /// Whether `player`, moving first, wins `game` plus any game of the universe that gives
    /// `player` no move.
    pub(super) fn is_strong(
        &mut self,
        game: Form,
        player: Player,
        universe: Universe,
        budget: &Budget,
    ) -> Result<bool> {
        if self.forms.is_end(game, player) {
            return Ok(true);
        }
        Ok(match universe {
            Universe::All => false,
            Universe::Dicot | Universe::Impartial => {
                self.wins_beside_waiting(game, player, true, 0, budget)?
            }
            Universe::DeadEnding => {
                let birthday = self.forms.depth(game).ok_or_else(|| {
                    Error::too_large("This game is too deep to compare among dead-ending games.")
                })?;
                self.wins_beside_waiting(game, player, true, 0, budget)?
                    && self.wins_beside_waiting(game, player, true, birthday - 1, budget)?
            }
        })
    }

    /// Whether `player` wins `game` plus the end in which the opponent has `waits` moves and may
    /// give them all up at once.
    fn wins_beside_waiting(
        &mut self,
        game: Form,
        player: Player,
        to_move: bool,
        waits: u32,
        budget: &Budget,
    ) -> Result<bool> {
        let key = (game, player, to_move, waits);
        if let Some(&known) = self.memo.misere.waiting.get(&key) {
            return Ok(known);
        }
        let mover = if to_move { player } else { player.opponent() };
        let mut moves: Vec<_> =
            self.forms.options(game, mover, budget)?.into_iter().map(|g| (g, waits)).collect();
        if !to_move && waits > 0 {
            moves.extend([(game, 0), (game, waits - 1)]);
        }
        let mut mover_wins = moves.is_empty();
        for (game, waits) in moves {
            mover_wins = mover_wins
                || budget
                    .descend(|| self.wins_beside_waiting(game, player, !to_move, waits, budget))?
                    == to_move;
        }
        self.memo.misere.waiting.insert(key, mover_wins == to_move);
        Ok(mover_wins == to_move)
    }
}

//! Who wins a large board, by a search that stops at the first winning move.
//!
//! The search also gives values. Let C be the game that has just some of a board's options. If none
//! of the others is as good for its player as C, then adding them changes nothing (the gift horse
//! principle), and the board equals C. So only the options that fail this test need a value.

use std::sync::Arc;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{Catalogue, dominoes};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::forms::Options;
use crate::game::rulesets::{BoardGame, Lead};
use crate::game::{Atom, Dyadic, Form, Games, Player};
use crate::progress::Stage;

/// Large components: each is twice its number, plus one if it is negated.
type Parts = SmallVec<[u32; 4]>;

/// Some large components, and the value of all else.
#[derive(Clone)]
struct Sum {
    parts: Parts,
    rest: Form,
}

type Results = SmallVec<[(Form, bool); 2]>;

/// A move, after how much it gains for its player.
type Move = (i32, Sum);

#[derive(Default)]
struct Large {
    value: Option<Form>,
    leads: Option<[Lead; 2]>,
    moves: [Option<Arc<[Move]>>; 2],
}

pub(super) struct Search<G: BoardGame> {
    pub game: G,
    small: Catalogue<G>,
    large: IndexMap<G::Board, Large, FxBuildHasher>,
    /// For a player to move in some parts: the values beside which they won, or lost.
    results: FxHashMap<(Parts, Player), Results>,
}

impl<G: BoardGame> Search<G> {
    pub fn new(game: G) -> Self {
        Search {
            game,
            small: Catalogue::new(),
            large: IndexMap::default(),
            results: FxHashMap::default(),
        }
    }

    pub fn value_of_board(
        &mut self,
        board: &G::Board,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Form> {
        let limit = if self.game.has_simple_values() { self.game.small() } else { usize::MAX };
        let sum = self.split(board, limit, games, budget)?;
        self.value_of_sum(&sum, games, budget)
    }

    pub fn wins_board(
        &mut self,
        board: &G::Board,
        rest: Form,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<bool> {
        let sum = self.split(board, self.game.small(), games, budget)?;
        let sum = self.plus(&sum, false, &[], rest, games, budget)?;
        self.wins(sum, player, games, budget)
    }

    fn split(
        &mut self,
        board: &G::Board,
        limit: usize,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Sum> {
        let (Search { game, small, large, .. }, mut sum) =
            (self, Sum { parts: Parts::new(), rest: Form::ZERO });
        game.parts(board, &mut |part, is_negated| {
            if game.size(&part) > limit {
                let entry = large.entry(part);
                sum.parts.push(2 * entry.index() as u32 + u32::from(is_negated));
                let leads = match &entry {
                    Entry::Vacant(new) => game
                        .as_dominoes(new.key())
                        .map(dominoes::leads)
                        .or_else(|| game.leads(new.key())),
                    Entry::Occupied(_) => None,
                };
                entry.or_insert(Large { leads, ..Large::default() });
            } else {
                let value = small.value(game, part, games, budget)?;
                let add = if is_negated { Games::normal_difference } else { Games::normal_sum };
                sum.rest = add(games, sum.rest, value, budget)?;
            }
            Ok(())
        })?;
        Ok(sum)
    }

    /// How many more moves Left has than Right.
    fn lead(&self, board: &G::Board, budget: &Budget) -> Result<i32> {
        let left = self.game.count_moves(board, Player::Left, budget)?;
        let right = self.game.count_moves(board, Player::Right, budget)?;
        Ok(left as i32 - right as i32)
    }

    /// The moves in a large component, the most promising first.
    fn moves(
        &mut self,
        number: usize,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Arc<[Move]>> {
        let Some((board, large)) = self.large.get_index(number) else { return Ok(Arc::new([])) };
        if let Some(moves) = &large.moves[player as usize] {
            return Ok(moves.clone());
        }
        let (board, game, mut moves) = (board.clone(), self.game.clone(), Vec::<Move>::new());
        let before = self.lead(&board, budget)?;
        game.moves(&board, player, &mut |option| {
            budget.spend(game.size(&option))?;
            let (after, before) = player.orient(self.lead(&option, budget)?, before);
            moves.push((after - before, self.split(&option, game.small(), games, budget)?));
            Ok(())
        })?;
        moves.sort_by(|a, b| (b.0, &a.1.parts, a.1.rest).cmp(&(a.0, &b.1.parts, b.1.rest)));
        moves.dedup_by(|a, b| a.1.parts == b.1.parts && a.1.rest == b.1.rest);
        Ok(self.large[number].moves[player as usize].insert(moves.into()).clone())
    }

    /// `sum` or its negative, plus more parts and a value, with known parts turned into values.
    fn plus(
        &self,
        sum: &Sum,
        is_negated: bool,
        others: &[u32],
        rest: Form,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Sum> {
        let add =
            |is_negated| if is_negated { Games::normal_difference } else { Games::normal_sum };
        let mut total =
            Sum { parts: Parts::new(), rest: add(is_negated)(games, rest, sum.rest, budget)? };
        for part in
            sum.parts.iter().map(|part| part ^ u32::from(is_negated)).chain(others.iter().copied())
        {
            match (
                self.large[part as usize / 2].value,
                total.parts.iter().position(|&other| other == part ^ 1),
            ) {
                (Some(value), _) => {
                    total.rest = add(part & 1 != 0)(games, total.rest, value, budget)?
                }
                (None, Some(inverse)) => drop(total.parts.swap_remove(inverse)),
                (None, None) => total.parts.push(part),
            }
        }
        total.parts.sort_unstable();
        Ok(total)
    }

    /// Whether `player` wins moving first, if counting moves tells.
    fn count(
        &self,
        sum: &Sum,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let mut ours = 0;
        let mut theirs = 0;
        // What moving first adds, in the part where that is most.
        let mut initiative = i32::MIN;
        for &part in &sum.parts {
            let Some(leads) = self.large[part as usize / 2].leads else { return Ok(None) };
            let side = player as usize ^ (part & 1) as usize;
            ours += leads[side].second;
            theirs += leads[1 - side].second;
            initiative = initiative.max(leads[side].first - leads[side].second);
        }
        for (side, lead) in [(player.opponent(), theirs), (player, ours + initiative)] {
            let debt = if side == Player::Left { -lead } else { lead };
            let debt = games.forms.atom(Atom::number(Dyadic::integer(debt.into())))?;
            if games.is_as_good(side, sum.rest, debt, budget)? {
                return Ok(Some(side == player));
            }
        }
        Ok(None)
    }

    /// Whether some move wins by leaving only small parts. It is tried before any move is scored.
    fn wins_at_once(
        &mut self,
        sum: &Sum,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<bool> {
        let [part] = sum.parts[..] else { return Ok(false) };
        let is_negated = part & 1 != 0;
        let mover = if is_negated { player.opponent() } else { player };
        let Some((board, large)) = self.large.get_index(part as usize / 2) else {
            return Ok(false);
        };
        if !self.game.may_collapse() || large.moves[mover as usize].is_some() {
            return Ok(false);
        }
        let mut small = Vec::new();
        self.game.moves(board, mover, &mut |option| {
            if self.game.size(&option) <= self.game.small() {
                small.push(option);
            }
            budget.tick()
        })?;
        for option in small {
            let option = self.split(&option, usize::MAX, games, budget)?;
            let option = self.plus(&option, is_negated, &[], sum.rest, games, budget)?;
            if self.recall(&option, player.opponent(), games, budget)? == Some(false) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn recall(
        &self,
        sum: &Sum,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        if sum.parts.is_empty() {
            return Ok(Some(!games.is_as_good(player.opponent(), sum.rest, Form::ZERO, budget)?));
        }
        if let Some(wins) = self.count(sum, player, games, budget)? {
            return Ok(Some(wins));
        }
        for &(rest, won) in self.results.get(&(sum.parts.clone(), player)).into_iter().flatten() {
            if games.is_as_good(
                if won { player } else { player.opponent() },
                sum.rest,
                rest,
                budget,
            )? {
                return Ok(Some(won));
            }
        }
        Ok(None)
    }

    fn wins(
        &mut self,
        sum: Sum,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<bool> {
        if let Some(wins) = self.recall(&sum, player, games, budget)? {
            return Ok(wins);
        }
        let wins = budget.descend(|| -> Result<bool> {
            if self.wins_at_once(&sum, player, games, budget)? {
                return Ok(true);
            }
            let mut options = Vec::new();
            for (place, &part) in sum.parts.iter().enumerate() {
                let (mut others, is_negated) = (sum.parts.clone(), part & 1 != 0);
                others.remove(place);
                let mover = if is_negated { player.opponent() } else { player };
                for (gain, to) in self.moves(part as usize / 2, mover, games, budget)?.iter() {
                    budget.spend(4)?;
                    let option = self.plus(to, is_negated, &others, sum.rest, games, budget)?;
                    match self.recall(&option, player.opponent(), games, budget)? {
                        Some(false) => return Ok(true),
                        Some(true) => {}
                        None => options.push((-gain, option)),
                    }
                }
            }
            let urgency = if games.bounds(sum.rest, budget)?.is_hot() { 0 } else { i32::MAX };
            for rest in games.forms.options(sum.rest, player, budget)? {
                options.push((urgency, Sum { parts: sum.parts.clone(), rest }));
            }
            options.sort_by_key(|option| option.0);
            for (_, option) in options {
                if !self.wins(option, player.opponent(), games, budget)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })?;
        budget.report(|| Stage::new(format!("{} positions searched", self.results.len())));
        self.results.entry((sum.parts, player)).or_default().push((sum.rest, wins));
        Ok(wins)
    }

    fn value_of_sum(&mut self, sum: &Sum, games: &mut Games, budget: &Budget) -> Result<Form> {
        for number in sum.parts.iter().map(|&part| part as usize / 2) {
            if self.large[number].value.is_none() {
                self.large[number].value =
                    Some(budget.descend(|| self.value(number, games, budget))?);
            }
        }
        Ok(self.plus(sum, false, &[], Form::ZERO, games, budget)?.rest)
    }

    fn value(&mut self, number: usize, games: &mut Games, budget: &Budget) -> Result<Form> {
        let moves = [
            self.moves(number, Player::Left, games, budget)?,
            self.moves(number, Player::Right, games, budget)?,
        ];
        let mut sides = [Options::new(), Options::new()];
        for (side, moves) in sides.iter_mut().zip(&moves) {
            side.extend(
                moves
                    .first()
                    .map(|(_, best)| self.value_of_sum(best, games, budget))
                    .transpose()?,
            );
        }
        'again: loop {
            let candidate = games.simplify(sides.clone(), budget)?;
            let negative = games.normal_negative(candidate, budget)?;
            for rank in 1..moves[0].len().max(moves[1].len()) {
                for player in Player::BOTH {
                    let Some((_, option)) = moves[player as usize].get(rank) else { continue };
                    let difference = self.plus(option, false, &[], negative, games, budget)?;
                    if !self.wins(difference, player.opponent(), games, budget)? {
                        sides[player as usize].push(self.value_of_sum(option, games, budget)?);
                        continue 'again;
                    }
                }
            }
            return Ok(candidate);
        }
    }
}

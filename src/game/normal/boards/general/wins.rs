//! Who wins a sum of large components and values.

use smallvec::SmallVec;

use super::arithmetic::Arithmetic;
use super::knowledge::{Move, View};
use super::sum::{Part, Parts, Pieces, Sum, Turn};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::contest::{After, Contest, Flow, Solver};
use crate::game::normal::Difference;
use crate::game::normal::boards::{Rank, Ranks, dominoes};
use crate::game::rulesets::BoardGame;
use crate::game::{Form, Player};

/// Where counting can decide a board, so many of its best moves are tried before the others are split.
const BEST_FEW: usize = 4;

/// One thread's view of a search.
pub(super) struct Searcher<'a, 's, G: BoardGame> {
    pub game: &'a G,
    pub knowledge: View<'a, G::Board>,
    pub arithmetic: Arithmetic<'a, 's, G>,
    pub budget: &'a Budget,
}

#[derive(Clone)]
pub(super) struct Choice {
    /// Moves of lower rank are tried first.
    rank: i32,
    leaves: Sum,
}

impl<'a, G: BoardGame> Searcher<'a, '_, G> {
    pub fn split(&mut self, board: &G::Board) -> Result<Pieces> {
        let game = self.game;
        let leads = |component: &G::Board| match game.as_dominoes(component) {
            Some(board) => Some(dominoes::leads(board)),
            None => game.leads(component),
        };
        let mut pieces = Pieces { parts: Parts::new(), value: Form::ZERO };
        game.parts(board, &mut |component, is_negated| {
            if game.size(&component) > game.small() {
                pieces.parts.push(self.knowledge.part(component, leads)?.negated_if(is_negated));
            } else {
                let value = self.arithmetic.value(game, component)?;
                pieces.value = self.arithmetic.add(pieces.value, value, is_negated)?;
            }
            Ok(())
        })?;
        Ok(pieces)
    }

    /// How many more moves `player` has than the opponent.
    fn mobility(&self, board: &G::Board, player: Player) -> Result<i32> {
        let ours = self.game.count_moves(board, player, self.budget)?;
        let theirs = self.game.count_moves(board, player.opponent(), self.budget)?;
        Ok(ours as i32 - theirs as i32)
    }

    /// The moves in a part's component, whether or not the part is its negative.
    pub fn moves(&mut self, part: Part, player: Player) -> Result<&'a [Move]> {
        let game = self.game;
        let known = self.knowledge.component(part).moves(player);
        if let Some(moves) = known.get() {
            return Ok(moves);
        }
        let board = self.knowledge.board(part);
        let before = self.mobility(board, player)?;
        // A `Vec` that grew here would often wait for another thread's part of the allocator.
        let mut moves = SmallVec::<[Move; 32]>::new();
        game.moves(board, player, &mut |option| {
            self.budget.spend(game.size(&option))?;
            let gain = self.mobility(&option, player)? - before;
            moves.push(Move { gain, leaves: self.split(&option)? });
            Ok(())
        })?;
        moves.sort_unstable_by(|a, b| b.gain.cmp(&a.gain).then_with(|| a.leaves.cmp(&b.leaves)));
        moves.dedup_by(|a, b| a.leaves == b.leaves);
        Ok(known.get_or_init(|| moves.into_iter().collect()))
    }

    /// Some pieces or their negative, plus other parts, plus a rest. Parts whose values are known join the
    /// rest, and a part cancels its negative.
    pub fn combine(
        &mut self,
        pieces: &Pieces,
        is_negated: bool,
        others: &[Part],
        rest: Difference,
    ) -> Result<Sum> {
        let mut plus = self.arithmetic.add(rest.plus, pieces.value, is_negated)?;
        let mut parts = Parts::new();
        let new_parts = pieces.parts.iter().map(|part| part.negated_if(is_negated));
        for part in new_parts.chain(others.iter().copied()) {
            if let Some(&value) = self.knowledge.component(part).value.get() {
                plus = self.arithmetic.add(plus, value, part.is_negated())?;
            } else if let Some(place) =
                parts.iter().position(|&other| other == part.negated_if(true))
            {
                parts.swap_remove(place);
            } else {
                parts.push(part);
            }
        }
        parts.sort_unstable();
        Ok(Sum { parts, rest: Difference { plus, ..rest } })
    }

    pub fn sum_of(&mut self, board: &G::Board, rest: Difference) -> Result<Sum> {
        let pieces = self.split(board)?;
        self.combine(&pieces, false, &[], rest)
    }

    /// The ranks of some options of a board. They go by the large parts that each leaves.
    pub fn ranks(
        &mut self,
        board: &G::Board,
        options: &[G::Board],
        mover: Player,
    ) -> Result<Vec<Rank>> {
        let Sum { parts, rest } = self.sum_of(board, Difference::ZERO)?;
        let mut ranks = Ranks::new();
        for (place, &part) in parts.iter().enumerate() {
            let mut others = parts.clone();
            others.remove(place);
            for option in self.moves(part, part.role(mover))? {
                let leaves = self.combine(&option.leaves, part.is_negated(), &others, rest)?;
                ranks.add(leaves.parts, -option.gain);
            }
        }
        let mut found = Vec::new();
        for option in options {
            let leaves = self.sum_of(option, Difference::ZERO)?;
            let rank = ranks.get(&leaves.parts);
            let wins_at_once = self.verdict(&leaves, mover.opponent())? == Some(false);
            found.push(if wins_at_once { Rank { badness: i32::MIN, ..rank } } else { rank });
        }
        Ok(found)
    }

    /// Whether `mover` wins, if counting moves tells. The sum has some part.
    fn count(&mut self, sum: &Sum, mover: Player) -> Result<Option<bool>> {
        let mut ours = 0;
        let mut theirs = 0;
        // What moving first adds, in the part where that is most.
        let mut initiative = i32::MIN;
        for &part in &sum.parts {
            let Some(leads) = self.knowledge.component(part).leads else { return Ok(None) };
            let lead = leads[part.role(mover) as usize];
            ours += lead.second;
            theirs += leads[part.role(mover.opponent()) as usize].second;
            initiative = initiative.max(lead.first - lead.second);
        }
        if self.arithmetic.is_ahead(mover.opponent(), sum.rest, theirs)? {
            return Ok(Some(false));
        }
        Ok(self.arithmetic.is_ahead(mover, sum.rest, ours + initiative)?.then_some(true))
    }

    /// Whether `mover` wins, if that takes no search. Whoever won some parts beside one rest wins them beside
    /// any better one.
    fn verdict(&mut self, sum: &Sum, mover: Player) -> Result<Option<bool>> {
        let Difference { plus, minus } = sum.rest;
        if sum.parts.is_empty() {
            return Ok(Some(!self.arithmetic.is_as_good(mover.opponent(), plus, minus)?));
        }
        if let Some(wins) = self.count(sum, mover)? {
            return Ok(Some(wins));
        }
        let arithmetic = &mut self.arithmetic;
        self.knowledge.recall(&sum.parts, mover, |finding| {
            let winner = if finding.wins { mover } else { mover.opponent() };
            Ok(arithmetic.is_as_good(winner, plus, finding.rest.plus)?
                && arithmetic.is_as_good(winner, finding.rest.minus, minus)?)
        })
    }

    /// The options of a part's component that are likeliest to be decided with no search.
    fn quick_options(&self, part: Part, player: Player) -> Result<Vec<G::Board>> {
        let board = self.knowledge.board(part);
        if self.game.may_collapse() {
            self.small_options(board, player)
        } else if self.knowledge.component(part).leads.is_some() {
            self.best_options(board, player)
        } else {
            Ok(Vec::new())
        }
    }

    fn small_options(&self, board: &G::Board, player: Player) -> Result<Vec<G::Board>> {
        let mut small = Vec::new();
        self.game.moves(board, player, &mut |option| {
            if self.game.size(&option) <= self.game.small() {
                small.push(option);
            }
            self.budget.tick()
        })?;
        Ok(small)
    }

    /// The few options that leave `player` with the greatest mobility.
    fn best_options(&self, board: &G::Board, player: Player) -> Result<Vec<G::Board>> {
        let mut options = SmallVec::<[(i32, G::Board); 32]>::new();
        self.game.moves(board, player, &mut |option| {
            options.push((self.mobility(&option, player)?, option));
            self.budget.tick()
        })?;
        options.sort_by_key(|(mobility, _)| -mobility);
        Ok(options.into_iter().take(BEST_FEW).map(|(_, option)| option).collect())
    }

    /// Whether a choice is seen to win. If it is not seen to win or lose, it joins the others.
    #[inline(always)]
    fn judge(
        &mut self,
        choice: Option<Choice>,
        mover: Player,
        open: &mut Vec<Choice>,
    ) -> Result<bool> {
        let Some(choice) = choice else { return Ok(false) };
        self.budget.spend(4)?;
        let opponent_wins = self.verdict(&choice.leaves, mover.opponent())?;
        if opponent_wins.is_none() {
            open.push(choice);
        }
        Ok(opponent_wins == Some(false))
    }

    /// Whether one of the quick options wins. If so, the moves need not be listed and stored.
    fn wins_at_once(&mut self, turn: &Turn) -> Result<bool> {
        let [part] = turn.sum.parts[..] else { return Ok(false) };
        let player = part.role(turn.mover);
        if self.knowledge.component(part).moves(player).get().is_some() {
            return Ok(false);
        }
        for option in self.quick_options(part, player)? {
            let pieces = self.split(&option)?;
            let leaves = self.combine(&pieces, part.is_negated(), &[], turn.sum.rest)?;
            if self.verdict(&leaves, turn.mover.opponent())? == Some(false) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<G: BoardGame> Contest for Searcher<'_, '_, G> {
    type Node = Turn;
    type Question = Turn;
    type Move = Choice;

    const STEPS: usize = 1;

    fn question(&self, turn: &Turn) -> Turn {
        turn.clone()
    }

    fn recall(&mut self, turn: &Turn) -> Result<Option<bool>> {
        self.verdict(&turn.sum, turn.mover)
    }

    fn remember(&mut self, turn: Turn, wins: bool, cost: u8) {
        self.knowledge.remember(turn, wins, cost);
    }

    fn list(&mut self, turn: &Turn, choices: &mut Vec<Choice>) -> Result<bool> {
        if self.wins_at_once(turn)? {
            return Ok(true);
        }
        let Sum { parts, rest } = &turn.sum;
        let first = choices.len();
        // Each choice is judged one turn late, so that what is known of it has time to come from memory.
        let mut waiting = None;
        for (place, &part) in parts.iter().enumerate() {
            let mut others = parts.clone();
            others.remove(place);
            for option in self.moves(part, part.role(turn.mover))? {
                let leaves = self.combine(&option.leaves, part.is_negated(), &others, *rest)?;
                self.knowledge.expect(&leaves.parts, turn.mover.opponent());
                let earlier = waiting.replace(Choice { rank: -option.gain, leaves });
                if self.judge(earlier, turn.mover, choices)? {
                    return Ok(true);
                }
            }
        }
        if self.judge(waiting, turn.mover, choices)? {
            return Ok(true);
        }
        // A move in a hot value ranks with one that gains its swing, and a move in a cold one comes last.
        for reply in self.arithmetic.replies(*rest, turn.mover)? {
            let rank = reply.swing.map_or(i32::MAX, |swing| -swing);
            choices.push(Choice { rank, leaves: Sum { parts: parts.clone(), rest: reply.leaves } });
        }
        choices[first..].sort_by_key(|choice| choice.rank);
        Ok(false)
    }

    fn follow(_: &mut Solver<'_, Self>, turn: &Turn, choice: Choice) -> Flow<After<Turn>> {
        Ok(After::Open(Turn { sum: choice.leaves, mover: turn.mover.opponent() }))
    }
}

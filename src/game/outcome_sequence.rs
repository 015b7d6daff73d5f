//! The outcomes of single heaps in a partizan subtraction game, which are always periodic in the end.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::outcome::Ending;
use super::rulesets::Rules;
use super::{Convention, Games, Period, Player};
use crate::budget::Budget;
use crate::error::{Error, Result};

const MAX_HEAP: usize = 100_000_000;

pub(super) type Memo = FxHashMap<(Rules, Ending), Sequence>;

#[derive(Default)]
pub(super) struct Sequence {
    /// For each heap, a bit for each player who wins moving first.
    wins: Vec<u32>,
    period: Option<Period>,
}

impl Games {
    /// The sequence up to `last`, or until it is proved periodic.
    fn outcome_sequence(
        &mut self,
        rules: &Rules,
        ending: Ending,
        last: usize,
        budget: &Budget,
    ) -> Result<&Sequence> {
        let sequence = self.memo.outcome_sequences.entry((rules.clone(), ending)).or_default();
        let Some(game) = rules.partizan_subtraction() else { return Ok(sequence) };
        while sequence.period.is_none() && sequence.wins.len() <= last {
            let heap = sequence.wins.len();
            budget.spend(1 + (game.0[0].len() + game.0[1].len()) / 8)?;
            let can_move = game.0.each_ref().map(|takes| takes.iter().any(|&take| take <= heap));
            let wins = Player::BOTH.map(|player| match can_move {
                [false, false] => ending.over.is_won_moving_first(player),
                _ if !can_move[player as usize] => ending.misere,
                _ => game.0[player as usize].iter().any(|&take| {
                    take <= heap && sequence.wins[heap - take] >> player.opponent() as u8 & 1 == 0
                }),
            });
            sequence.wins.push(u32::from(wins[0]) | u32::from(wins[1]) << 1);
            if Period::is_worth_testing(heap + 1) {
                sequence.period = rules.period_rule().and_then(|rule| rule.find(&sequence.wins));
            }
        }
        Ok(sequence)
    }

    pub(super) fn wins_heap(
        &mut self,
        rules: &Rules,
        heap: &BigUint,
        player: Player,
        ending: Ending,
        budget: &Budget,
    ) -> Result<bool> {
        let small = heap.to_usize().filter(|&heap| heap <= MAX_HEAP);
        let sequence = self.outcome_sequence(rules, ending, small.unwrap_or(MAX_HEAP), budget)?;
        let heap = sequence.period.map(|period| period.fold(heap)).or(small).ok_or_else(|| {
            Error::too_large(format!(
                "This heap is too large: no period of the outcomes is proved up to heap {MAX_HEAP}."
            ))
        })?;
        Ok(sequence.wins[heap] >> player as u8 & 1 != 0)
    }

    /// The period of the outcomes if the heaps up to `bound` prove one, and otherwise the last heap tried.
    pub(crate) fn outcome_period(
        &mut self,
        rules: &Rules,
        convention: Convention,
        bound: Option<usize>,
        budget: &Budget,
    ) -> Result<std::result::Result<Period, usize>> {
        let last = bound.unwrap_or(MAX_HEAP);
        let wins = &self.outcome_sequence(rules, convention.into(), last, budget)?.wins;
        Ok(rules
            .period_rule()
            .and_then(|rule| rule.find(&wins[..wins.len().min(last + 1)]))
            .ok_or(last))
    }
}

//! Exploring on one thread, while the others find the values.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;

use super::explorer::Explorer;
use super::token::Token;
use super::waves::Waves;
use super::{evaluate, explore_in_batches};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::BoardGame;
use crate::game::{Form, Games};

/// The batches by which the explorer may be ahead.
const WAITING: usize = 64;
/// The steps for each token, beyond which the values are more work than the exploring.
const COSTLY: u64 = 8;
/// The tokens between two looks at that.
const TRIAL: usize = 1 << 10;

/// Evaluates a partizan game on this thread, or on all of them where that is quicker.
struct Evaluator<'a> {
    /// It is set while the explorer waits to hand on a batch, and once it has finished. Its core is then free.
    is_explorer_resting: &'a AtomicBool,
    /// Whether the latest values were more work than the exploring.
    is_costly: bool,
}

impl Evaluator<'_> {
    fn evaluate(
        &mut self,
        tokens: &[Token],
        values: &mut Vec<Form>,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<()> {
        let steps_before = budget.steps();
        let is_costly =
            |tokens: usize| budget.steps() - steps_before > COSTLY * (tokens + TRIAL) as u64;
        let mut may_be_wide = true;
        let mut done = 0;
        while done < tokens.len() {
            let rest = &tokens[done..];
            if self.is_costly || (may_be_wide && self.is_explorer_resting.load(Ordering::Relaxed)) {
                let waves = Waves::of(rest, values.len());
                if self.is_costly || waves.are_wide() {
                    waves.evaluate(values, games, budget)?;
                    // This thread's steps are those of its own share.
                    self.is_costly = is_costly(done + rest.len() / budget.racing_threads());
                    return Ok(());
                }
                may_be_wide = false;
            }
            let trial = Token::whole_components(rest, TRIAL);
            evaluate(trial, false, values, games, budget)?;
            done += trial.len();
            self.is_costly = is_costly(done);
        }
        Ok(())
    }
}

/// Gives a number to a component that has none, and adds the values of it and of all new ones below it.
pub(super) fn explore<G: BoardGame>(
    explorer: &mut Explorer<G>,
    game: &G,
    component: G::Board,
    values: &mut Vec<Form>,
    games: &mut Games,
    budget: &Budget,
) -> Result<u32> {
    let is_resting = &AtomicBool::new(false);
    std::thread::scope(|scope| {
        let (sender, receiver) = sync_channel::<Vec<Token>>(WAITING);
        let own_budget = budget.clone();
        let explore = move || {
            let send = |batch| {
                is_resting.store(true, Ordering::Relaxed);
                let sent = sender.send(batch);
                is_resting.store(false, Ordering::Relaxed);
                sent.map_err(|_| Error::too_large("The search has ended."))
            };
            let number = explore_in_batches(explorer, game, component, send, &own_budget);
            is_resting.store(true, Ordering::Relaxed);
            number
        };
        let helper = std::thread::Builder::new()
            .spawn_scoped(scope, explore)
            .map_err(|error| Error::too_large(format!("No thread can be started: {error}.")))?;
        let mut evaluator = Evaluator { is_explorer_resting: is_resting, is_costly: false };
        for mut batch in &receiver {
            if game.is_impartial() || budget.racing_threads() == 1 {
                evaluate(&batch, game.is_impartial(), values, games, budget)?;
                continue;
            }
            for waiting in receiver.try_iter().take(WAITING) {
                batch.extend(waiting);
            }
            evaluator.evaluate(&batch, values, games, budget)?;
        }
        helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

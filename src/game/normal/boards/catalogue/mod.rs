//! The values of all the components below a board.
//!
//! An explorer numbers the components and writes out their moves. That is read here, to compute their values.
//! The two share nothing else, so they can run side by side.

mod beside;
mod explorer;
mod numbers;
mod token;
mod waves;

use self::explorer::Explorer;
use self::token::Token;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::forms::Options;
use crate::game::impartial::mex;
use crate::game::rulesets::BoardGame;
use crate::game::{Form, Games};
use crate::progress::Stage;

/// The tokens that are handed on at once.
const BATCH: usize = 1 << 14;
/// The least board that is worth a second thread, unless its game counts it as small.
const LARGE: usize = 12;
/// The components that an attempt at a value may add, for each cell of the board. That is enough for a row that
/// splits into rows of a few kinds, as in Col. A search of such a row meets far more sums than there are rows.
const FEW: usize = 16;

/// The steps for each token that an attempt at a value may take. A row of Snort has as few components as one of Col,
/// but their values grow.
#[derive(Clone, Copy)]
pub(super) struct Stake(u64);

impl Stake {
    pub const FOR_OUTCOME: Stake = Stake(4);
    /// One value settles every comparison, where each takes a search or two of its own.
    pub const FOR_COMPARISON: Stake = Stake(32);
}

pub(super) struct Catalogue<G: BoardGame> {
    explorer: Explorer<G>,
    /// By the number of the component.
    values: Vec<Form>,
}

/// Adds the values of the components that `tokens` describe.
fn evaluate(
    tokens: &[Token],
    is_impartial: bool,
    values: &mut Vec<Form>,
    games: &mut Games,
    budget: &Budget,
) -> Result<()> {
    let mut sides = [Options::new(), Options::new()];
    let mut side = 0;
    let mut sum = Form::ZERO;
    budget.spend(tokens.len())?;
    budget.report(|| Stage::new(format!("{} positions valued", values.len())));
    for &token in tokens {
        if token != Token::END_OF_SIDE {
            let value = token.value(values, games, budget)?;
            sum = games.normal_sum(sum, value, budget)?;
            if token.ends_move() {
                sides[side].push(sum);
                sum = Form::ZERO;
            }
        } else if is_impartial {
            let value = mex(sides[0].drain(..).map(|option| {
                games.forms.as_nimber(option).expect("an impartial board is a nimber")
            }));
            values.push(games.forms.nimber(value)?);
        } else if side == 0 {
            side = 1;
        } else {
            values.push(games.simplify(&sides, budget)?);
            sides.iter_mut().for_each(Options::clear);
            side = 0;
        }
    }
    Ok(())
}

/// Hands on the tokens in long runs. Exploring and evaluating then each keep their own tables in the processor's cache.
fn explore_in_batches<G: BoardGame>(
    explorer: &mut Explorer<G>,
    game: &G,
    component: G::Board,
    mut hand_on: impl FnMut(Vec<Token>) -> Result<()>,
    budget: &Budget,
) -> Result<u32> {
    // The explorer's steps do not count, so that one thread and two stop at the same place.
    let budget = &budget.without_step_limit();
    let mut batch = Vec::new();
    let mut sink = |tokens: &[Token]| {
        batch.extend_from_slice(tokens);
        if batch.len() >= BATCH {
            hand_on(std::mem::replace(&mut batch, Vec::with_capacity(BATCH + BATCH / 8)))?;
        }
        Ok(())
    };
    let number = explorer.explore(game, component, &mut sink, budget)?;
    hand_on(batch)?;
    Ok(number)
}

impl<G: BoardGame> Catalogue<G> {
    pub fn new() -> Self {
        Catalogue { explorer: Explorer::new(), values: vec![Form::ZERO] }
    }

    pub fn value_of_board(
        &mut self,
        game: &G,
        board: &G::Board,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Form> {
        let mut total = Form::ZERO;
        game.normal_parts(board, &mut |component, is_negated| {
            let value = self.value(game, component, games, budget)?;
            let add = if is_negated { Games::normal_difference } else { Games::normal_sum };
            total = add(games, total, value, budget)?;
            Ok(())
        })?;
        Ok(total)
    }

    /// The value of a board, if it takes only a few more components, and their values are cheap.
    pub fn quick_value(
        &mut self,
        game: &G,
        board: &G::Board,
        Stake(per_token): Stake,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Option<Form>> {
        let Catalogue { explorer, values } = self;
        let size = game.size(board);
        let most = values.len().saturating_add(FEW.saturating_mul(size));
        // The cost of a search grows exponentially with the board, and so does what is worth staking to avoid it.
        let mut allowed = per_token << (size.clamp(48, 80) / 4 - 2);
        let mut has_left_off = false;
        let mut sink = |tokens: &[Token]| {
            allowed += per_token * tokens.len() as u64;
            let steps_before = budget.steps();
            let is_full = values.len() >= most;
            let add = || evaluate(tokens, game.is_impartial(), values, games, budget);
            if is_full || budget.within(allowed, add)?.is_none() {
                has_left_off = true;
                return Err(Error::too_large("The components are too many, or too costly."));
            }
            allowed = allowed.saturating_sub(budget.steps() - steps_before);
            Ok(())
        };
        let explored = game.normal_parts(board, &mut |part, _| {
            explorer.number(game, part, &mut sink, budget).map(drop)
        });
        if has_left_off {
            explorer.abandon();
            return Ok(None);
        }
        explored?;
        // The values of several parts may be cheap, and their sum costly.
        budget.within(allowed, || self.value_of_board(game, board, games, budget))
    }

    /// After an error, the catalogue must be dropped.
    pub fn value(
        &mut self,
        game: &G,
        component: G::Board,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Form> {
        let Catalogue { explorer, values } = self;
        if let Some(number) = explorer.known_number(&component) {
            return Ok(values[number as usize]);
        }
        let is_large = game.size(&component) >= LARGE.max(game.small() + 1);
        let number = if is_large && budget.has_helper() {
            beside::explore(explorer, game, component, values, games, budget)?
        } else {
            let evaluate =
                |tokens: Vec<Token>| evaluate(&tokens, game.is_impartial(), values, games, budget);
            explore_in_batches(explorer, game, component, evaluate, budget)?
        };
        Ok(values[number as usize])
    }
}

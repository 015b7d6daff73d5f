//! The values of all the components below a board.
//!
//! One half numbers the components, each after its options, and writes out their moves. The other
//! half reads that and computes values. They share nothing else, so they can run side by side.

use std::sync::mpsc::sync_channel;

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::forms::Options;
use crate::game::impartial::mex;
use crate::game::rulesets::BoardGame;
use crate::game::{Form, Games, Player};
use crate::progress::Stage;

/// A token is a component's number, shifted past these flags. Number 0 is no component.
const ENDS_MOVE: u32 = 1;
const NEGATED: u32 = 2;
const ENDS_SIDE: u32 = u32::MAX;
/// The tokens that are sent to the other thread at once.
const BATCH: usize = 1 << 14;
/// The least board that is worth a second thread, unless its game counts it as small.
const LARGE: usize = 12;

type Sink<'a> = &'a mut dyn FnMut(&[u32]) -> Result<()>;

struct Explorer<G: BoardGame> {
    numbers: FxHashMap<G::Board, u32>,
    /// The tokens of the components that are being explored.
    open: Vec<u32>,
    /// What their moves leave.
    leaves: Vec<Leaf<G::Board>>,
}

struct Leaf<B> {
    /// `None` for a move that leaves nothing, and for the end of a side.
    board: Option<B>,
    /// Its flags, and its number once that is found.
    token: u32,
    /// It is all that a move leaves, and has yet to be split.
    is_whole: bool,
}

fn flag(is_negated: bool) -> u32 {
    if is_negated { NEGATED } else { 0 }
}

pub(super) struct Catalogue<G: BoardGame> {
    explorer: Explorer<G>,
    values: Vec<Form>,
}

impl<G: BoardGame> Explorer<G> {
    fn list_leaves(&mut self, game: &G, component: &G::Board, budget: &Budget) -> Result<()> {
        let cost = 1 + game.size(component) / 16;
        let leaves = &mut self.leaves;
        for &player in &Player::BOTH[..if game.is_impartial() { 1 } else { 2 }] {
            game.moves(component, player, &mut |option| {
                let before = leaves.len();
                match game.as_one_part(&option) {
                    Some((whole, is_negated)) => leaves.push(Leaf {
                        board: Some(whole),
                        token: flag(is_negated),
                        is_whole: true,
                    }),
                    None => game.parts(&option, &mut |part, is_negated| {
                        leaves.push(Leaf {
                            board: Some(part),
                            token: flag(is_negated),
                            is_whole: false,
                        });
                        Ok(())
                    })?,
                }
                match leaves[before..].last_mut() {
                    Some(last) => last.token |= ENDS_MOVE,
                    None => leaves.push(Leaf { board: None, token: ENDS_MOVE, is_whole: false }),
                }
                budget.spend(cost)
            })?;
            leaves.push(Leaf { board: None, token: ENDS_SIDE, is_whole: false });
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, game: &G, part: G::Board, sink: Sink<'_>, budget: &Budget) -> Result<u32> {
        match self.numbers.get(&part) {
            Some(&number) => Ok(number),
            None => budget.descend(|| self.explore(game, part, sink, budget)),
        }
    }

    /// Writes out a whole move that is no known component.
    fn split(
        &mut self,
        game: &G,
        whole: &G::Board,
        negated: u32,
        sink: Sink<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let before = self.open.len();
        game.parts(whole, &mut |part, is_negated| {
            let number = self.number(game, part, sink, budget)?;
            self.open.push(number << 2 | (flag(is_negated) ^ negated));
            Ok(())
        })?;
        match self.open[before..].last_mut() {
            Some(last) => *last |= ENDS_MOVE,
            None => self.open.push(ENDS_MOVE),
        }
        Ok(())
    }

    fn explore(
        &mut self,
        game: &G,
        component: G::Board,
        sink: Sink<'_>,
        budget: &Budget,
    ) -> Result<u32> {
        let start = self.open.len();
        let first = self.leaves.len();
        self.list_leaves(game, &component, budget)?;
        // Most leaves are known. Looking them all up together lets the waits for memory overlap.
        for leaf in &mut self.leaves[first..] {
            if let Some(&number) = leaf.board.as_ref().and_then(|board| self.numbers.get(board)) {
                leaf.token |= number << 2;
                leaf.board = None;
            }
        }
        for place in first..self.leaves.len() {
            let Leaf { token, is_whole, .. } = self.leaves[place];
            match self.leaves[place].board.take() {
                None => self.open.push(token),
                Some(whole) if is_whole => {
                    self.split(game, &whole, token & NEGATED, sink, budget)?
                }
                Some(part) => {
                    let number = self.number(game, part, sink, budget)?;
                    self.open.push(number << 2 | token);
                }
            }
        }
        self.leaves.truncate(first);
        sink(&self.open[start..])?;
        self.open.truncate(start);
        let number = self.numbers.len() as u32 + 1;
        if number >= (ENDS_SIDE >> 2) {
            return Err(Error::too_large("There are more positions than one search can number."));
        }
        self.numbers.insert(component, number);
        Ok(number)
    }
}

/// Adds the values of the components that `tokens` describe.
fn evaluate(
    tokens: &[u32],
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
        if token != ENDS_SIDE {
            let value = values[token as usize >> 2];
            let value =
                if token & NEGATED == 0 { value } else { games.normal_negative(value, budget)? };
            sum = games.normal_sum(sum, value, budget)?;
            if token & ENDS_MOVE != 0 {
                sides[side].push(std::mem::replace(&mut sum, Form::ZERO));
            }
        } else if is_impartial {
            let value = mex(sides[0].drain(..).map(|option| {
                games.forms.as_nimber(option).expect("an impartial board is a nimber")
            }));
            values.push(games.forms.nimber(value)?);
        } else {
            side = 1 - side;
            if side == 0 {
                values.push(games.simplify(std::mem::take(&mut sides), budget)?);
            }
        }
    }
    Ok(())
}

impl<G: BoardGame> Catalogue<G> {
    pub fn new() -> Self {
        Catalogue {
            explorer: Explorer {
                numbers: FxHashMap::default(),
                open: Vec::new(),
                leaves: Vec::new(),
            },
            values: vec![Form::ZERO],
        }
    }

    pub fn value_of_board(
        &mut self,
        game: &G,
        board: &G::Board,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Form> {
        let mut total = Form::ZERO;
        game.parts(board, &mut |component, is_negated| {
            let value = self.value(game, component, games, budget)?;
            let add = if is_negated { Games::normal_difference } else { Games::normal_sum };
            total = add(games, total, value, budget)?;
            Ok(())
        })?;
        Ok(total)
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
        if let Some(&number) = explorer.numbers.get(&component) {
            return Ok(values[number as usize]);
        }
        // Only the second half's steps count, so that one thread and two stop at the same place.
        let unlimited = budget.without_step_limit();
        let mut evaluate =
            |tokens: &[u32]| evaluate(tokens, game.is_impartial(), values, games, budget);
        let is_large = game.size(&component) >= LARGE.max(game.small() + 1);
        let number = if is_large && budget.has_helper() {
            std::thread::scope(|scope| {
                let (sender, receiver) = sync_channel::<Vec<u32>>(64);
                let explore = move || {
                    let send = |batch| {
                        sender.send(batch).map_err(|_| Error::too_large("The search has ended."))
                    };
                    let mut batch = Vec::new();
                    let mut sink = |tokens: &[u32]| {
                        batch.extend_from_slice(tokens);
                        if batch.len() < BATCH { Ok(()) } else { send(std::mem::take(&mut batch)) }
                    };
                    let number = explorer.explore(game, component, &mut sink, &unlimited)?;
                    send(batch).map(|()| number)
                };
                let helper = std::thread::Builder::new().spawn_scoped(scope, explore);
                let helper = helper.map_err(|error| {
                    Error::too_large(format!("No thread can be started: {error}."))
                })?;
                receiver.into_iter().try_for_each(|batch| evaluate(&batch))?;
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })?
        } else {
            explorer.explore(game, component, &mut evaluate, &unlimited)?
        };
        Ok(values[number as usize])
    }
}

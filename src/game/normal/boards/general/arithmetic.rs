//! Sums and comparisons of values, for one of several threads.
//!
//! There is one store of games, behind a lock. A search asks it the same few things over and over, so each
//! thread keeps the answers that it has had, and seldom waits.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::game::normal::Difference;
use crate::game::normal::boards::Catalogue;
use crate::game::rulesets::BoardGame;
use crate::game::{Atom, Dyadic, Form, Games, Player};

pub(super) struct Store<'a, G: BoardGame> {
    pub games: &'a mut Games,
    pub catalogue: &'a mut Catalogue<G>,
}

/// The options of a difference for one player.
pub(super) struct Replies {
    /// Those in a term whose stops differ.
    pub hot: Vec<Difference>,
    pub cold: Vec<Difference>,
}

pub(super) struct Arithmetic<'a, 's, G: BoardGame> {
    store: &'a Mutex<Store<'s, G>>,
    budget: &'a Budget,
    values: FxHashMap<G::Board, Form>,
    sums: FxHashMap<(Form, Form, bool), Form>,
    at_most: FxHashMap<(Form, Form), bool>,
    leads: FxHashMap<(Difference, Player, i32), bool>,
    replies: FxHashMap<(Difference, Player), Replies>,
}

#[inline]
fn remembered<'m, 's, G: BoardGame, K: Eq + Hash, V>(
    answers: &'m mut FxHashMap<K, V>,
    key: K,
    store: &Mutex<Store<'s, G>>,
    find: impl FnOnce(&mut Store<'s, G>) -> Result<V>,
) -> Result<&'m V> {
    use std::collections::hash_map::Entry;
    Ok(match answers.entry(key) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => {
            new.insert(find(&mut store.lock().unwrap_or_else(PoisonError::into_inner))?)
        }
    })
}

impl<'a, 's, G: BoardGame> Arithmetic<'a, 's, G> {
    pub fn new(store: &'a Mutex<Store<'s, G>>, budget: &'a Budget) -> Self {
        Arithmetic {
            store,
            budget,
            values: FxHashMap::default(),
            sums: FxHashMap::default(),
            at_most: FxHashMap::default(),
            leads: FxHashMap::default(),
            replies: FxHashMap::default(),
        }
    }

    /// For work that is not asked for twice.
    pub fn with_games<T>(&self, work: impl FnOnce(&mut Games) -> T) -> T {
        work(self.store.lock().unwrap_or_else(PoisonError::into_inner).games)
    }

    /// The value of a small component.
    #[inline]
    pub fn value(&mut self, game: &G, component: G::Board) -> Result<Form> {
        let find = |store: &mut Store<'s, G>| {
            store.catalogue.value(game, component.clone(), store.games, self.budget)
        };
        remembered(&mut self.values, component.clone(), self.store, find).copied()
    }

    /// `g + h`, or else `g - h`.
    #[inline]
    pub fn add(&mut self, g: Form, h: Form, is_negated: bool) -> Result<Form> {
        if h == Form::ZERO {
            return Ok(g);
        }
        if g == Form::ZERO && !is_negated {
            return Ok(h);
        }
        let add = if is_negated { Games::normal_difference } else { Games::normal_sum };
        let find = |store: &mut Store<'s, G>| add(store.games, g, h, self.budget);
        remembered(&mut self.sums, (g, h, is_negated), self.store, find).copied()
    }

    /// Whether `player` likes `g` at least as well as `h`.
    #[inline]
    pub fn is_as_good(&mut self, player: Player, g: Form, h: Form) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        let (greater, lesser) = player.orient(g, h);
        let find =
            |store: &mut Store<'s, G>| store.games.normal_at_most(lesser, greater, self.budget);
        remembered(&mut self.at_most, (lesser, greater), self.store, find).copied()
    }

    /// Whether `player`, given so many spare moves, wins `rest` moving second.
    #[inline]
    pub fn is_ahead(&mut self, player: Player, rest: Difference, spare: i32) -> Result<bool> {
        let find = |store: &mut Store<'s, G>| {
            let debt = if player == Player::Left { -spare } else { spare };
            let debt = store.games.forms.atom(Atom::number(Dyadic::integer(debt.into())))?;
            let owed = store.games.normal_sum(rest.minus, debt, self.budget)?;
            store.games.is_as_good(player, rest.plus, owed, self.budget)
        };
        remembered(&mut self.leads, (rest, player, spare), self.store, find).copied()
    }

    pub fn replies(&mut self, rest: Difference, player: Player) -> Result<&Replies> {
        let budget = self.budget;
        let find = |store: &mut Store<'s, G>| {
            let games = &mut *store.games;
            let mut replies = Replies { hot: Vec::new(), cold: Vec::new() };
            let is_hot = games.bounds(rest.plus, budget)?.is_hot();
            let list = if is_hot { &mut replies.hot } else { &mut replies.cold };
            for plus in games.forms.options(rest.plus, player, budget)? {
                list.push(Difference { plus, ..rest });
            }
            let is_hot = games.bounds(rest.minus, budget)?.is_hot();
            let list = if is_hot { &mut replies.hot } else { &mut replies.cold };
            for minus in games.forms.options(rest.minus, player.opponent(), budget)? {
                list.push(games.difference(rest.plus, minus, budget)?);
            }
            Ok(replies)
        };
        remembered(&mut self.replies, (rest, player), self.store, find)
    }
}

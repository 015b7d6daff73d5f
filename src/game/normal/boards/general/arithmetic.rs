//! Sums and comparisons of values, for one of several threads.
//!
//! There is one store of games, behind a lock. A search asks it the same few things over and over, so each
//! thread keeps the answers that it has had, and seldom waits.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::game::normal::Difference;
use crate::game::normal::boards::Catalogue;
use crate::game::normal::bounds::{self, settle_roughly};
use crate::game::rulesets::BoardGame;
use crate::game::{Form, Games, Player};

/// How often a thread tries the lock before it sleeps.
const TRIES: usize = 256;

pub(super) struct Store<'a, G: BoardGame> {
    pub games: &'a mut Games,
    pub catalogue: &'a mut Catalogue<G>,
}

/// An option of a difference.
pub(super) struct Reply {
    /// The [swing](bounds::Bounds::swing) of the term that is played in.
    pub swing: Option<i32>,
    pub leaves: Difference,
}

pub(super) struct Arithmetic<'a, 's, G: BoardGame> {
    store: &'a Mutex<Store<'s, G>>,
    budget: &'a Budget,
    values: FxHashMap<G::Board, Form>,
    sums: FxHashMap<(Form, Form, bool), Form>,
    /// A value plus an integer.
    translates: FxHashMap<(Form, i32), Form>,
    bounds: bounds::Memo,
    /// The comparisons that the bounds do not settle.
    at_most: FxHashMap<(Form, Form), bool>,
    replies: FxHashMap<(Difference, Player), Vec<Reply>>,
}

/// The lock is held for less time than it takes to wake a thread, so it is tried for a while before sleeping.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..TRIES {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        for _ in 0..16 {
            std::hint::spin_loop();
        }
    }
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
        Entry::Vacant(new) => new.insert(find(&mut lock(store))?),
    })
}

impl<'a, 's, G: BoardGame> Arithmetic<'a, 's, G> {
    pub fn new(store: &'a Mutex<Store<'s, G>>, budget: &'a Budget) -> Self {
        Arithmetic {
            store,
            budget,
            values: FxHashMap::default(),
            sums: FxHashMap::default(),
            translates: FxHashMap::default(),
            bounds: bounds::Memo::default(),
            at_most: FxHashMap::default(),
            replies: FxHashMap::default(),
        }
    }

    /// For work that is not asked for twice.
    pub fn with_games<T>(&self, work: impl FnOnce(&mut Games) -> T) -> T {
        work(lock(self.store).games)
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

    /// Whether the first is at most the second, if their bounds tell. They are fetched from the store.
    #[cold]
    fn settle_new(&mut self, lesser: Form, greater: Form) -> Result<Option<bool>> {
        let mut store = lock(self.store);
        let low = store.games.bounds(lesser, self.budget)?;
        let high = store.games.bounds(greater, self.budget)?;
        drop(store);
        self.bounds.set(lesser, low);
        self.bounds.set(greater, high);
        Ok(settle_roughly(&low, &high))
    }

    /// Whether `player` likes `g` at least as well as `h`.
    #[inline(always)]
    pub fn is_as_good(&mut self, player: Player, g: Form, h: Form) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        let (greater, lesser) = player.orient(g, h);
        let settled = match (self.bounds.get(lesser), self.bounds.get(greater)) {
            (Some(low), Some(high)) => settle_roughly(low, high),
            _ => self.settle_new(lesser, greater)?,
        };
        match settled {
            Some(answer) => Ok(answer),
            None => self.is_at_most(lesser, greater),
        }
    }

    #[inline(never)]
    fn is_at_most(&mut self, lesser: Form, greater: Form) -> Result<bool> {
        let find =
            |store: &mut Store<'s, G>| store.games.normal_at_most(lesser, greater, self.budget);
        remembered(&mut self.at_most, (lesser, greater), self.store, find).copied()
    }

    /// Whether `player`, given so many spare moves, wins `rest` moving second.
    #[inline]
    pub fn is_ahead(&mut self, player: Player, rest: Difference, spare: i32) -> Result<bool> {
        let debt = if player == Player::Left { -spare } else { spare };
        let find = |store: &mut Store<'s, G>| store.games.owed(rest, player, spare, self.budget);
        let owed = *remembered(&mut self.translates, (rest.minus, debt), self.store, find)?;
        self.is_as_good(player, rest.plus, owed)
    }

    pub fn replies(&mut self, rest: Difference, player: Player) -> Result<&[Reply]> {
        let budget = self.budget;
        let find = |store: &mut Store<'s, G>| {
            let games = &mut *store.games;
            let mut replies = Vec::new();
            let swing = games.bounds(rest.plus, budget)?.swing();
            for plus in games.forms.options(rest.plus, player, budget)? {
                replies.push(Reply { swing, leaves: Difference { plus, ..rest } });
            }
            let swing = games.bounds(rest.minus, budget)?.swing();
            for minus in games.forms.options(rest.minus, player.opponent(), budget)? {
                replies.push(Reply { swing, leaves: games.difference(rest.plus, minus, budget)? });
            }
            Ok(replies)
        };
        remembered(&mut self.replies, (rest, player), self.store, find).map(Vec::as_slice)
    }
}

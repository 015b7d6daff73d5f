//! The one copy of values, which puts another handle in the place of each game.
//!
//! It sends `[1, *2]` to a worker with a store of its own, finds the games that a value keeps alive,
//! and renumbers them after a collection. Whatever holds no changed game is shared, and not copied.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Closure, Dictionary, List, Record, Value, Values};
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::game::Game;
use crate::game::loopy::{Loopy, Renaming};

pub(crate) struct Copier<'a> {
    new_handle: &'a mut dyn FnMut(Game) -> crate::Result<Game>,
    budget: &'a Budget,
    /// What became of each shared value, by its address, so that it stays shared.
    done: FxHashMap<usize, Option<Value>>,
    /// How many changes have been met so far.
    changes: usize,
    /// The slots of the globals that the functions met so far mention.
    pub globals: Vec<usize>,
}

/// The address of something that has more than one holder.
fn shared<T>(pointer: &Arc<T>) -> Option<usize> {
    (Arc::strong_count(pointer) > 1).then(|| Arc::as_ptr(pointer).addr())
}

impl<'a> Copier<'a> {
    /// Every original must outlive the copier.
    pub fn new(
        new_handle: &'a mut dyn FnMut(Game) -> crate::Result<Game>,
        budget: &'a Budget,
    ) -> Copier<'a> {
        Copier { new_handle, budget, done: FxHashMap::default(), changes: 0, globals: Vec::new() }
    }

    pub fn game(&mut self, game: Game) -> Result<Game> {
        let copy = (self.new_handle)(game)?;
        self.changes += usize::from(copy != game);
        Ok(copy)
    }

    pub fn loopy(&mut self, game: &Loopy) -> Result<Loopy> {
        let mut rename = |game| {
            let copy = (self.new_handle)(game)?;
            self.changes += usize::from(copy != game);
            Ok(copy)
        };
        Ok(Renaming::new(&mut rename, self.budget).game(game)?)
    }

    pub fn value(&mut self, value: &Value) -> Result<Value> {
        Ok(self.changed(value)?.unwrap_or_else(|| value.clone()))
    }

    pub fn values(&mut self, values: &[Value]) -> Result<Values> {
        values.iter().map(|value| self.value(value)).collect::<Result<_>>().map(Values)
    }

    /// `None` if the value serves as its own copy.
    fn changed(&mut self, value: &Value) -> Result<Option<Value>> {
        self.budget.tick()?;
        match value {
            Value::Game(game, mark) => {
                let copy = self.game(*game)?;
                Ok((copy != *game).then_some(Value::Game(copy, *mark)))
            }
            Value::List(list) => self.once(shared(list), |copier| copier.list(list)),
            Value::Dictionary(dictionary) => self.once(shared(dictionary), |copier| {
                Ok(copier.dictionary(dictionary)?.map(Value::from))
            }),
            Value::Record(record) => self.once(shared(record), |copier| {
                let values = copier.values(&record.values)?;
                Ok(Some(Record { names: record.names.clone(), values }.into()))
            }),
            Value::Closure(closure) => self.once(shared(closure), |copier| {
                copier.globals.extend(&closure.function.globals);
                let captured = copier.values(&closure.captured)?;
                let function = closure.function.clone();
                Ok(Some(Value::Closure(Arc::new(Closure { function, captured }))))
            }),
            Value::Object(object) => {
                self.once(shared(object), |copier| Ok(object.kind().copy(copier)?.map(Value::from)))
            }
            Value::Unset
            | Value::None
            | Value::Bool(_)
            | Value::Int(..)
            | Value::Big(..)
            | Value::Infinity(_)
            | Value::Outcome(_)
            | Value::Convention(_)
            | Value::Builtin(_)
            | Value::Text(_)
            | Value::Range(_) => Ok(None),
        }
    }

    /// Copies something unless that has been done, and keeps the copy only if a game in it changed.
    fn once(
        &mut self,
        address: Option<usize>,
        copy: impl FnOnce(&mut Self) -> Result<Option<Value>>,
    ) -> Result<Option<Value>> {
        if let Some(done) = address.and_then(|address| self.done.get(&address)) {
            self.changes += usize::from(done.is_some());
            return Ok(done.clone());
        }
        let before = self.changes;
        let copy = self.budget.descend(|| copy(self))?.filter(|_| self.changes > before);
        if let Some(address) = address {
            self.done.insert(address, copy.clone());
        }
        Ok(copy)
    }

    fn list(&mut self, list: &List) -> Result<Option<Value>> {
        let mut copy: Option<List> = None;
        for (place, item) in list.iter().enumerate() {
            if let Some(item) = self.changed(item)? {
                copy.get_or_insert_with(|| list.clone()).set(place, item);
            }
        }
        Ok(copy.map(Value::from))
    }

    /// `None` if it surely serves as its own copy.
    pub(super) fn dictionary(&mut self, dictionary: &Dictionary) -> Result<Option<Dictionary>> {
        // The hash of a key depends on the handles in it.
        if dictionary.iter().any(|(key, _)| key.holds_a_game()) {
            let entries =
                dictionary.iter().map(|(key, value)| Ok((key.copy(self)?, self.value(value)?)));
            return entries.collect::<Result<_>>().map(Some);
        }
        let mut copy: Option<Dictionary> = None;
        for (key, value) in dictionary.iter() {
            if let Some(value) = self.changed(value)? {
                copy.get_or_insert_with(|| dictionary.clone()).insert(key.clone(), value);
            }
        }
        Ok(copy)
    }
}

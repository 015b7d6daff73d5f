//! What each `memo fn` has answered.
//!
//! A function's result depends on its arguments, the convention, what it captured, the globals that it
//! can reach, and files. The first two are the key. What it captured never changes, and each closure
//! has its own table. A table watches the globals, and is emptied once one of them has changed. A call
//! that uses a file is not remembered.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use hashbrown::HashTable;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Interpreter;
use super::interpreter::{Flow, Jump, Stop};
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::error::Error;
use crate::game::Convention;
use crate::value::code::Node;
use crate::value::{Closure, Copier, Exact, Value, Values};

#[derive(Default)]
pub(super) struct Memos {
    /// By the address of the closure.
    tables: FxHashMap<usize, Table>,
    /// How many tables there were when those of dead closures were last dropped.
    living: usize,
}

struct Table {
    closure: Arc<Closure>,
    /// The globals that the answers may depend on, with the values that they had.
    watched: IndexMap<usize, Value, FxBuildHasher>,
    answers: HashTable<Answer>,
}

struct Answer {
    hash: u64,
    arguments: Values,
    convention: Convention,
    may_hold_games: bool,
    result: Value,
}

impl Table {
    fn is_current(&self, globals: &[Value]) -> bool {
        let is_unchanged = |(&slot, old): (&usize, &Value)| {
            globals.get(slot).is_some_and(|now| Exact::is_itself(old, now))
        };
        self.watched.iter().all(is_unchanged)
    }

    /// Also watches every global that the functions in these values can reach.
    fn watch(&mut self, values: &[Value], globals: &[Value], budget: &Budget) -> Result<()> {
        let mut same = Ok;
        let mut finder = Copier::new(&mut same, budget);
        finder.values(values)?;
        // Nothing is recorded until all are found, since the budget may stop the search.
        let mut found = FxHashMap::default();
        while let Some(slot) = finder.globals.pop() {
            if !self.watched.contains_key(&slot) && !found.contains_key(&slot) {
                found.insert(slot, finder.value(&globals[slot])?);
            }
        }
        self.watched.extend(found);
        Ok(())
    }
}

impl Memos {
    /// For when the handles of games are about to change their meaning.
    pub fn forget_games(&mut self) {
        self.tables.retain(|_, table| {
            table.answers.retain(|answer| !answer.may_hold_games);
            !table.watched.values().any(Value::is_game)
        });
    }

    /// The table of a closure, with nothing stale in it.
    fn table(
        &mut self,
        closure: &Arc<Closure>,
        globals: &[Value],
        budget: &Budget,
    ) -> Result<&mut Table> {
        let address = Arc::as_ptr(closure).addr();
        if !self.tables.get(&address).is_some_and(|table| table.is_current(globals)) {
            self.drop_the_dead();
            let mut table = Table {
                closure: closure.clone(),
                watched: IndexMap::default(),
                answers: HashTable::new(),
            };
            table.watch(&[Value::Closure(closure.clone())], globals, budget)?;
            self.tables.insert(address, table);
        }
        self.tables.get_mut(&address).ok_or_else(|| Error::internal("a memo has no table").into())
    }

    /// A function that is defined inside another is a new closure at each call of that one.
    fn drop_the_dead(&mut self) {
        if self.tables.len() > 2 * self.living {
            self.tables.retain(|_, table| Arc::strong_count(&table.closure) > 1);
            self.living = self.tables.len();
        }
    }
}

fn is_surely_free_of_games(value: &Value) -> bool {
    value.is_number()
        || matches!(value, Value::None | Value::Bool(_) | Value::Outcome(_) | Value::Text(_))
}

impl Interpreter {
    /// Runs the body of a `memo fn`, whose frame is ready, unless its answer is known.
    pub(super) fn remembering(&mut self, itself: usize, body: &Node) -> Flow {
        let Value::Closure(closure) = self.stack[self.base + itself].clone() else {
            return Err(Error::internal("a memo function cannot find itself").into());
        };
        let Interpreter { memos, globals, budget, stack, base, convention, .. } = self;
        let convention = *convention;
        let arguments = &stack[*base..*base + closure.function.parameters.len()];
        let mut exact = Exact::new(budget);
        let hash = exact.hash_all(arguments.iter())?;
        let holds_more = exact.may_hold_more;
        for answer in memos.table(&closure, globals, budget)?.answers.iter_hash(hash) {
            if answer.hash == hash
                && answer.convention == convention
                && exact.are_all_same(answer.arguments.iter(), arguments.iter())?
            {
                return Ok(answer.result.clone());
            }
        }

        let arguments = Values(arguments.to_vec());
        let uses_of_files = self.shared.uses_of_files.load(Ordering::Relaxed);
        let result = match self.eval(body) {
            Err(Stop(None)) if let Jump::Return(value) = &mut self.jump => std::mem::take(value),
            other => other?,
        };
        if self.shared.uses_of_files.load(Ordering::Relaxed) == uses_of_files {
            let table = self.memos.table(&closure, &self.globals, &self.budget)?;
            if holds_more {
                table.watch(&arguments, &self.globals, &self.budget)?;
            }
            if table.answers.len() == table.answers.capacity() {
                self.budget.allocate(2 * table.answers.allocation_size())?;
            }
            let may_hold_games = holds_more || !is_surely_free_of_games(&result);
            let answer =
                Answer { hash, arguments, convention, may_hold_games, result: result.clone() };
            table.answers.insert_unique(hash, answer, |answer| answer.hash);
        }
        Ok(result)
    }
}

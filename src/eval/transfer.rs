//! Copies values between interpreters, each of which has its own store of games.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::value::{Closure, Values};
use super::{
    Dictionary, InfiniteValue, Interpreter, Object, QuotientValue, Record, Subject, Value,
};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Game;
use crate::game::{Games, Import};

/// A ruleset's moves may use another ruleset, and so on, this many times.
const MAX_NESTING: usize = 16;

pub(crate) struct Transfer<'a> {
    games: Import<'a>,
    budget: &'a Budget,
    /// Copies by the address of their originals, so that what is shared stays shared.
    done: FxHashMap<usize, Value>,
    /// The globals that the functions copied so far mention.
    globals: Vec<usize>,
}

impl<'a> Transfer<'a> {
    pub fn new(from: &'a Games, to: &'a mut Games, budget: &'a Budget) -> Transfer<'a> {
        Transfer {
            games: Import::new(from, to, budget),
            budget,
            done: FxHashMap::default(),
            globals: Vec::new(),
        }
    }

    /// The original must outlive the transfer.
    pub fn value(&mut self, value: &Value) -> Result<Value> {
        let address = match value {
            Value::Game(game, mark) => return Ok(Value::Game(self.games.game(*game)?, *mark)),
            Value::List(items) => Arc::as_ptr(items).addr(),
            Value::Dictionary(dictionary) => Arc::as_ptr(dictionary).addr(),
            Value::Record(record) => Arc::as_ptr(record).addr(),
            Value::Closure(closure) => Arc::as_ptr(closure).addr(),
            Value::Object(object) => Arc::as_ptr(object).addr(),
            _ => return Ok(value.clone()),
        };
        if let Some(copy) = self.done.get(&address) {
            return Ok(copy.clone());
        }
        let copy = self.budget.descend(|| self.copy(value))?;
        self.done.insert(address, copy.clone());
        Ok(copy)
    }

    fn subject(&mut self, games: &[Game]) -> Result<Subject> {
        Ok(Subject::Games(
            games.iter().map(|&game| self.games.game(game)).collect::<crate::Result<_>>()?,
        ))
    }

    fn all(&mut self, values: &[Value]) -> Result<Vec<Value>> {
        values.iter().map(|value| self.value(value)).collect()
    }

    fn copy(&mut self, value: &Value) -> Result<Value> {
        Ok(match (value, value.object()) {
            (Value::List(items), _) => Value::list(self.all(items)?),
            (Value::Record(record), _) => {
                Record::new(record.names.clone(), self.all(&record.values)?).into()
            }
            (Value::Dictionary(dictionary), _) => {
                let entries =
                    dictionary.0.iter().map(|(key, value)| Ok((key.clone(), self.value(value)?)));
                Dictionary(entries.collect::<Result<_>>()?).into()
            }
            (Value::Closure(closure), _) => {
                self.globals.extend(&closure.function.globals);
                Value::Closure(Arc::new(Closure {
                    function: closure.function.clone(),
                    captured: Values(self.all(&closure.captured)?),
                }))
            }
            (
                _,
                Some(Object::Quotient(QuotientValue { quotient, subject: Subject::Games(games) })),
            ) => Object::Quotient(QuotientValue {
                quotient: quotient.clone(),
                subject: self.subject(games)?,
            })
            .into(),
            (
                _,
                Some(Object::Infinite(InfiniteValue { quotient, subject: Subject::Games(games) })),
            ) => Object::Infinite(InfiniteValue {
                quotient: quotient.clone(),
                subject: self.subject(games)?,
            })
            .into(),
            (_, Some(object)) => object
                .map_values(&mut |inner| self.value(inner))?
                .map_or_else(|| value.clone(), Value::from),
            _ => value.clone(),
        })
    }
}

impl Interpreter {
    /// A new interpreter with a copy of `value`, and of every global that its functions can reach.
    pub fn fork(&self, value: &Value) -> Result<(Interpreter, Value)> {
        if self.nesting >= MAX_NESTING {
            return Err(Diagnostic::too_large(
                "Rulesets or `parallel_map` are nested too deeply inside each other.",
            ));
        }
        let mut fork = Interpreter::new(self.host.clone());
        fork.shared = self.shared.clone();
        fork.names = self.names.clone();
        (fork.convention, fork.nesting, fork.budget) =
            (self.convention, self.nesting + 1, self.budget.without_step_limit());
        fork.globals.resize(self.globals.len(), Value::Unset);
        let mut transfer = Transfer::new(&self.games, &mut fork.games, &self.budget);
        let copy = transfer.value(value)?;
        let mut seen = FxHashSet::default();
        while let Some(slot) = transfer.globals.pop() {
            if seen.insert(slot) {
                fork.globals[slot] = transfer.value(&self.globals[slot])?;
            }
        }
        Ok((fork, copy))
    }
}

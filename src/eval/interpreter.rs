//! The state of a running script, and the way into and out of a statement.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use rustc_hash::FxHashMap;

use super::memo::Memos;
use super::{Arg, Outlet, Registry, Shared, Storage, World};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::error::Error;
use crate::game::{Checkpoint, Convention, Games};
use crate::quotient::Quotients;
use crate::render::{Printer, Scope};
use crate::value::code::{Node, Op, Place};
use crate::value::{Closure, Globals, Key, Value};

pub(crate) struct Interpreter {
    pub games: Games,
    pub quotients: Quotients,
    pub budget: Budget,
    pub convention: Convention,
    pub globals: Vec<Value>,
    pub names: Globals,
    pub registry: &'static Registry,
    pub outlet: Outlet,
    pub shared: Arc<Shared>,
    /// How many interpreters this one is running inside.
    pub(super) nesting: usize,
    pub(super) memos: Memos,
    /// The definitions of the catalogue that have been read, by their names.
    pub(super) written: FxHashMap<&'static str, Value>,
    /// The frames of the running functions. The present one starts at `base`.
    pub(super) stack: Vec<Value>,
    pub(super) base: usize,
    pub(super) calls: usize,
    /// Why evaluation stopped, when it was no error.
    pub(super) jump: Jump,
    /// A result or an error on its way to the caller; see `quick/`.
    pub(super) result: Value,
    pub(super) failure: Option<Diagnostic>,
    /// Empty lists of arguments, kept for their memory.
    pub(super) spare_arguments: Vec<Vec<Arg>>,
    pub(super) spare_closures: Vec<Arc<Closure>>,
}

/// A value, and the convention for writing it: that of the innermost `under` around the whole.
pub(crate) struct Shown {
    pub value: Value,
    pub convention: Convention,
}

pub(super) enum Jump {
    Break,
    Continue,
    Return(Value),
}

/// An error, or else the jump in `Interpreter::jump`. One word, so that results stay small.
pub(super) struct Stop(pub Option<Diagnostic>);

pub(super) type Flow<T = Value> = std::result::Result<T, Stop>;

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop(Some(error))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop(Some(error.into()))
    }
}

impl Stop {
    #[cold]
    pub fn at(self, node: &Node) -> Stop {
        Stop(self.0.map(|error| error.at(node.span)))
    }

    pub fn into_error(self) -> Diagnostic {
        self.0.unwrap_or_else(|| Error::internal("a jump has nowhere to go").into())
    }
}

impl Interpreter {
    pub fn new(registry: &'static Registry, world: Arc<dyn World>) -> Interpreter {
        Interpreter {
            games: Games::default(),
            quotients: Quotients::default(),
            budget: Budget::default(),
            convention: Convention::Normal,
            globals: Vec::new(),
            names: Globals::default(),
            registry,
            outlet: Outlet { world, captured: None },
            shared: Arc::default(),
            nesting: 0,
            memos: Memos::default(),
            written: FxHashMap::default(),
            stack: Vec::new(),
            base: 0,
            calls: 0,
            jump: Jump::Break,
            result: Value::Unset,
            failure: None,
            spare_arguments: Vec::new(),
            spare_closures: Vec::new(),
        }
    }

    pub fn printer(&mut self) -> Printer<'_> {
        Printer {
            games: &mut self.games,
            budget: &self.budget,
            convention: self.convention,
            scope: Scope {
                names: &self.names,
                values: &self.globals,
                builtins: &self.registry.names,
            },
            has_hidden_a_form: &self.shared.has_hidden_a_form,
        }
    }

    /// The beginning of the value's text, for messages.
    pub fn brief(&mut self, value: &Value) -> String {
        self.printer().brief(value)
    }

    /// Gives back the memory of a computation that failed. None of its games may be kept.
    pub fn forget_games_since(&mut self, checkpoint: Checkpoint) {
        self.games.roll_back(checkpoint);
        self.quotients.forget_games();
        self.memos.forget_games();
    }

    /// Returns to a checkpoint, with nothing remembered that could tell what was done since.
    pub fn start_afresh(&mut self, checkpoint: Checkpoint) {
        self.games.roll_back(checkpoint);
        self.quotients = Quotients::default();
        self.memos = Memos::default();
    }

    /// The files, for a built-in. No `memo fn` remembers a call that has come here.
    pub fn storage(&self) -> &dyn Storage {
        self.shared.uses_of_files.fetch_add(1, Ordering::Relaxed);
        self.outlet.world.storage()
    }

    /// The value of a top-level statement.
    pub fn run(&mut self, mut node: &Node) -> Result<Shown> {
        self.shared.has_hidden_a_form.store(false, Ordering::Relaxed);
        self.base = 0;
        self.calls = 0;
        if let Op::Frame(size, inner) = &node.op {
            self.stack.resize(*size, Value::Unset);
            node = inner;
        }
        let result = self.eval_for_writing(node).map_err(Stop::into_error);
        self.stack = Vec::new();
        self.spare_closures.clear();
        result
    }

    pub(super) fn eval_for_writing(&mut self, mut node: &Node) -> Flow<Shown> {
        let outer = self.convention;
        let mut walk = || loop {
            node = match &node.op {
                Op::Guard(inner) => &inner.0,
                Op::Under(pair) if pair[0].is_under() => {
                    self.convention = self.convention_of(&pair[1])?;
                    &pair[0]
                }
                Op::Under(pair) => {
                    let convention = self.convention_of(&pair[1])?;
                    return Ok(Shown { value: self.under(&pair[0], convention)?, convention });
                }
                _ => return Ok(Shown { value: self.eval(node)?, convention: self.convention }),
            };
        };
        let result = walk();
        self.convention = outer;
        result
    }

    pub(super) fn convention_of(&mut self, node: &Node) -> Flow<Convention> {
        Ok(self.eval(node)?.convention().map_err(|error| error.at(node.span))?)
    }

    pub(super) fn under(&mut self, node: &Node, convention: Convention) -> Flow {
        let outer = std::mem::replace(&mut self.convention, convention);
        let value = self.eval(node);
        self.convention = outer;
        let value = value?;
        if value.is_function() {
            let message = "`under` cannot apply to a function, which runs under the convention of its caller.";
            let hint = "Put `under` inside the function, or on the call: `f(g) under misere`.";
            return Err(Diagnostic::new(message).at(node.span).hinting(hint).into());
        }
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn place(&mut self, place: Place) -> &mut Value {
        match place {
            Place::Local(slot) => &mut self.stack[self.base + slot],
            Place::Global(slot) => &mut self.globals[slot],
        }
    }

    /// Empties a variable that is about to be overwritten, so that its value can be changed in place.
    #[inline(always)]
    pub(super) fn release(&mut self, variable: Option<Place>) {
        if let Some(place) = variable {
            *self.place(place) = Value::Unset;
        }
    }

    pub(super) fn arg(&mut self, node: &Node) -> Flow<Arg> {
        Ok(Arg { value: self.eval(node)?, span: node.span })
    }

    /// Takes one step of a recursion whose depth depends on the user.
    #[inline(always)]
    pub fn descend<T, E: From<Error>>(
        &mut self,
        work: impl FnOnce(&mut Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.budget.tick()?;
        if crate::stack::has_stack() {
            return work(self);
        }
        // The budget cannot be borrowed while the interpreter is, so a copy accounts for the stack.
        let budget = self.budget.clone();
        budget.descend(|| {
            let outer = std::mem::replace(&mut self.budget, budget.clone());
            let result = work(self);
            outer.absorb(&self.budget);
            self.budget = outer;
            result
        })
    }

    pub fn key(&mut self, arg: &Arg) -> Result<Key> {
        if let Value::Text(_) = arg.value {
            self.go_through(&arg.value)?;
        }
        Key::new(&arg.value, &mut self.games, &self.budget).map_err(|error| error.at(arg.span))
    }

    /// Counts the work of going through a string, a list or a range.
    pub(super) fn go_through(&self, value: &Value) -> Result<()> {
        Ok(self.budget.spend(match value {
            Value::Text(text) => text.len() / 64,
            _ => value.length().map_or(0, |length| length.min(1 << 20) as usize / 4),
        })?)
    }
}

//! Walks the resolved tree.

use std::sync::Arc;

use super::ir::{Node, Op, Pattern, Place};
use super::value::{Closure, Values};
use super::{Arg, Body, Builtin, Dictionary, Host, Key, Mark, Record, Registry, Shared, Value};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Result};
use crate::error::Error;
use crate::game::{Checkpoint, Convention, Games};
use crate::quotient::Quotients;

pub(crate) struct Interpreter {
    pub games: Games,
    pub quotients: Quotients,
    pub budget: Budget,
    pub convention: Convention,
    pub globals: Vec<Value>,
    pub names: super::Globals,
    pub host: Arc<dyn Host>,
    pub shared: Arc<Shared>,
    /// Where `print` goes instead of to the host.
    pub printed: Option<Vec<String>>,
    pub threads: usize,
    /// How many interpreters this one is running inside.
    pub nesting: usize,
    /// The frames of the running functions. The present one starts at `base`.
    pub(super) stack: Vec<Value>,
    pub(super) base: usize,
    pub(super) calls: usize,
    /// Why evaluation stopped, when it was no error.
    pub(super) jump: Jump,
    /// A result or an error on its way to the caller; see `quick.rs`.
    pub(super) held: Value,
    pub(super) failure: Option<Diagnostic>,
    /// Empty lists of arguments, kept for their memory.
    pub(super) spare: Vec<Vec<Arg>>,
    pub(super) spare_closures: Vec<Arc<Closure>>,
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
    pub fn new(host: Arc<dyn Host>) -> Interpreter {
        Interpreter {
            games: Games::default(),
            quotients: Quotients::default(),
            budget: Budget::default(),
            convention: Convention::Normal,
            globals: Vec::new(),
            names: super::Globals::default(),
            host,
            shared: Arc::default(),
            printed: None,
            threads: 1,
            nesting: 0,
            stack: Vec::new(),
            base: 0,
            calls: 0,
            jump: Jump::Break,
            held: Value::Unset,
            failure: None,
            spare: Vec::new(),
            spare_closures: Vec::new(),
        }
    }

    /// Gives back the memory of a computation that failed. None of its games may be kept.
    pub fn forget_games_since(&mut self, checkpoint: Checkpoint) {
        self.games.roll_back(checkpoint);
        self.quotients.forget_games();
    }

    pub fn print(&mut self, line: String) {
        match &mut self.printed {
            Some(lines) => lines.push(line),
            None => self.host.print(&line),
        }
    }

    /// A value, and the convention for writing it: that of the innermost `under` around the whole.
    pub(super) fn eval_for_writing(&mut self, mut node: &Node) -> Flow<(Value, Convention)> {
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
                    return Ok((self.under(&pair[0], convention)?, convention));
                }
                _ => return Ok((self.eval(node)?, self.convention)),
            };
        };
        let result = walk();
        self.convention = outer;
        result
    }

    /// The value of a top-level statement, and the convention under which to print it.
    pub fn run(&mut self, mut node: &Node) -> Result<(Value, Convention)> {
        let outer = self.convention;
        (self.base, self.calls) = (0, 0);
        if let Op::Frame(size, inner) = &node.op {
            self.stack.resize(*size, Value::Unset);
            node = inner;
        }
        let result = self.eval_for_writing(node).map_err(Stop::into_error);
        (self.stack, self.spare_closures) = Default::default();
        self.convention = outer;
        result
    }

    pub(super) fn convention_of(&mut self, node: &Node) -> Flow<Convention> {
        Ok(self.eval(node)?.convention().map_err(|error| error.at(node.span))?)
    }

    fn under(&mut self, node: &Node, convention: Convention) -> Flow {
        let outer = std::mem::replace(&mut self.convention, convention);
        let value = self.eval(node);
        self.convention = outer;
        match value? {
            value if value.is_function() => Err(Diagnostic::new("`under` cannot apply to a function, which runs under the convention of its caller.")
                .at(node.span)
                .hinting("Put `under` inside the function, or on the call: `f(g) under misere`.")
                .into()),
            value => Ok(value),
        }
    }

    #[inline(always)]
    pub(super) fn place(&mut self, place: Place) -> &mut Value {
        match place {
            Place::Local(slot) => &mut self.stack[self.base + slot],
            Place::Global(slot) => &mut self.globals[slot],
        }
    }

    pub(super) fn arg(&mut self, node: &Node) -> Flow<Arg> {
        Ok(Arg { value: self.eval(node)?, span: node.span })
    }

    fn builtin(&mut self, builtin: &'static Builtin) -> Result<Value> {
        match builtin.body {
            Body::Constant(make) => make(&mut self.games),
            Body::Function(_) => Ok(Value::Builtin(builtin)),
        }
    }

    #[inline(never)]
    pub(super) fn eval_rare(&mut self, node: &Node) -> Flow {
        Ok(match &node.op {
            Op::Global(_, name) if let Some(builtin) = Registry::get().find(name) => {
                self.builtin(builtin)?
            }
            Op::Local(_, name) | Op::Global(_, name) => {
                return Err(Diagnostic::new(format!("`{name}` has no value yet.")).into());
            }
            Op::Builtin(builtin) => self.builtin(builtin)?,
            Op::Literal(literal) => self.literal(literal)?,
            Op::Guard(inner) => self.descend(|vm| vm.eval(&inner.0))?,
            Op::Interpolate(parts) => {
                let mut text = super::Text::default();
                for part in parts {
                    let value = self.eval(part)?;
                    text.push(&*self.as_text(&value)?);
                    self.allocate(text.len())?;
                }
                text.into()
            }
            Op::List(items) => {
                let mut values = Vec::with_capacity(items.len());
                self.generate(items, &mut |arg| values.push(arg.value))?;
                Value::list(values)
            }
            Op::Dictionary(entries) => {
                let mut dictionary = Dictionary::default();
                for [key, value] in entries {
                    let plain = Key::new(&self.eval(key)?).map_err(|error| error.at(key.span))?;
                    if dictionary.0.insert(plain, self.eval(value)?).is_some() {
                        return Err(Diagnostic::new("This key is given twice.")
                            .at(key.span)
                            .into());
                    }
                }
                dictionary.into()
            }
            Op::Record(names, fields) => Record::new(
                names.clone(),
                fields.iter().map(|field| self.eval(field)).collect::<Flow<_>>()?,
            )
            .into(),
            Op::Game(sides) => {
                let left = self.options(&sides.0)?;
                let right = sides.1.as_ref().map(|items| self.options(items)).transpose()?;
                self.braces(&left, right.as_deref())?
            }
            Op::Unary(operator, inner) => {
                let inner = self.arg(inner)?;
                self.unary(*operator, &inner)?
            }
            Op::NormalOnly(_) if self.convention.is_misere() => {
                return Err(super::compare::literals_under_misere().into());
            }
            Op::NormalOnly(inner) => self.eval(inner)?,
            Op::ScaledFraction(inner) => self.eval(inner)?.marked(Mark::Arithmetic),
            Op::Under(pair) => {
                let convention = self.convention_of(&pair[1])?;
                self.under(&pair[0], convention)?
            }
            Op::Index(pair) => {
                let (container, index) = (self.arg(&pair[0])?, self.arg(&pair[1])?);
                self.index(&container, &index)?
            }
            Op::Field(inner, name) => {
                let value = self.eval(inner)?;
                self.field(&value, &name.text)?.ok_or_else(|| self.no_field(&value, name))?
            }
            Op::Closure(function, slots) => {
                let captured =
                    Values(slots.iter().map(|slot| self.stack[self.base + slot].clone()).collect());
                Value::Closure(Arc::new(Closure { function: function.clone(), captured }))
            }
            Op::For(parts) => {
                let (pattern, items, body) = &**parts;
                let items = self.arg(items)?;
                if let (Pattern::Bind(place), Value::Range(range)) = (pattern, &items.value) {
                    return self.count_through(*place, **range, body).map(|()| Value::None);
                }
                for item in items.entries()? {
                    self.bind(pattern, item)?;
                    if !self.turn(body)? {
                        break;
                    }
                }
                Value::None
            }
            Op::While(pair) => {
                while self.test(&pair[0])? && self.turn(&pair[1])? {}
                Value::None
            }
            Op::Unpack(parts) => {
                let value = self.eval(&parts.1)?;
                self.bind(&parts.0, value).map(|()| Value::None)?
            }
            Op::Assert(claim, message) => {
                self.assert(claim, message.as_deref()).map(|()| Value::None)?
            }
            Op::Return(_) | Op::Break | Op::Continue => {
                self.jump = match &node.op {
                    Op::Return(value) => Jump::Return(self.eval(value)?),
                    Op::Break => Jump::Break,
                    _ => Jump::Continue,
                };
                return Err(Stop(None));
            }
            Op::Frame(_, inner) => self.eval(inner)?,
            Op::Constant(_)
            | Op::Binary(..)
            | Op::Compare(..)
            | Op::And(_)
            | Op::Or(_)
            | Op::Call(_)
            | Op::If(..)
            | Op::Block(_)
            | Op::Set(..)
            | Op::Update(..) => self.eval(node)?,
        })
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
            self.budget = outer;
            result
        })
    }

    /// Counts the work of going through a string, or of making a key of a list or a range.
    pub fn go_through(&self, value: &Value) -> Result<()> {
        Ok(self.budget.spend(match value {
            Value::Text(text) => text.len() / 64,
            _ => value.length().map_or(0, |length| length.min(1 << 20) as usize / 4),
        })?)
    }

    /// Checks that there is room for something of about this many bytes, and counts the work.
    pub fn allocate(&self, bytes: usize) -> Result<()> {
        if bytes > 1 << 40 {
            return Err(Diagnostic::too_large("This would not fit in memory."));
        }
        if bytes > 1 << 16 {
            self.budget.reserve(bytes)?;
        }
        Ok(self.budget.spend(bytes / 256)?)
    }
}

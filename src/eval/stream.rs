//! Calls a function for a list that is read once and dropped, without making that list.
//!
//! A search asks `n => [[a, n - a] for a in 1..n - 1]` for millions of moves. Each bracket of such a body
//! becomes a call of [`Sink::open`] and one of [`Sink::close`], with the entries between them. Whatever
//! is not written out as a list is evaluated as usual, and handed over whole.

use std::sync::Arc;

use super::comprehension::Gatherer;
use super::interpreter::{Flow, Jump, Stop};
use super::{Arg, Interpreter};
use crate::diagnostic::{Result, Span};
use crate::syntax::ast::Operator;
use crate::value::code::{Callee, Node, Op};
use crate::value::{Closure, Value};

/// Lists inside so many others are made as usual.
const MAX_DEPTH: usize = 4;
/// So many calls are followed into, one inside another.
const MAX_CALLS: usize = 8;

pub(crate) trait Sink {
    fn open(&mut self);
    fn close(&mut self) -> Result<()>;
    fn number(&mut self, vm: &mut Interpreter, n: i64) -> Result<()>;
    fn value(&mut self, vm: &mut Interpreter, value: &Value) -> Result<()>;
    /// Takes a value that stays where it is, if that is simple. False if it has not.
    fn borrow(&mut self, value: &Value) -> bool;
    /// Forgets all that it has been given, since a `return` has left the list unfinished.
    fn restart(&mut self);
}

struct Stream<'a, S> {
    sink: &'a mut S,
    /// How many lists are open.
    depth: usize,
    calls: usize,
}

/// Whether the node is a list that is written out, or a sum of such.
#[inline(always)]
fn is_written_list(mut node: &Node) -> bool {
    while let Op::Binary(Operator::Add, pair) = &node.op
        && let Op::List(_) = pair[1].op
    {
        node = &pair[0];
    }
    matches!(node.op, Op::List(_))
}

impl<S: Sink> Gatherer for Stream<'_, S> {
    #[inline(always)]
    fn take(&mut self, vm: &mut Interpreter, entry: &Node) -> Flow<()> {
        if self.depth < MAX_DEPTH && is_written_list(entry) {
            return self.list(vm, entry);
        }
        if let Some(value) = vm.peek(entry)
            && self.sink.borrow(value)
        {
            return Ok(());
        }
        match vm.eval_number(entry)? {
            Some(n) => Ok(self.sink.number(vm, n)?),
            None => {
                let value = std::mem::take(&mut vm.result);
                Ok(self.sink.value(vm, &value)?)
            }
        }
    }

    fn held(&mut self) -> &mut [Value] {
        &mut []
    }
}

impl<S: Sink> Stream<'_, S> {
    #[inline(never)]
    fn list(&mut self, vm: &mut Interpreter, node: &Node) -> Flow<()> {
        self.sink.open();
        self.depth += 1;
        self.entries(vm, node).map_err(|stop| stop.at(node))?;
        self.depth -= 1;
        Ok(self.sink.close()?)
    }

    #[inline(always)]
    fn entries(&mut self, vm: &mut Interpreter, node: &Node) -> Flow<()> {
        match &node.op {
            Op::List(items) => {
                for item in items {
                    vm.comprehend(&item.value, &item.clauses, self)?;
                }
                Ok(())
            }
            Op::Binary(_, pair) => self.both(vm, pair),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn both(&mut self, vm: &mut Interpreter, [first, second]: &[Node; 2]) -> Flow<()> {
        self.entries(vm, first)?;
        self.entries(vm, second)
    }

    /// For a node whose value is that of the whole function.
    fn result(&mut self, vm: &mut Interpreter, node: &Node) -> Flow<()> {
        match &node.op {
            Op::Block(statements) if let Some((last, rest)) = statements.split_last() => {
                for statement in rest {
                    vm.eval(statement)?;
                }
                self.result(vm, last)
            }
            Op::If(branches, Some(otherwise)) => {
                for [condition, body] in branches {
                    if vm.test(condition)? {
                        return self.result(vm, body);
                    }
                }
                self.result(vm, otherwise)
            }
            Op::Call(site)
                if self.calls < MAX_CALLS
                    && site.named.is_empty()
                    && let Callee::Value(callee) = &site.callee
                    && let Some(Value::Closure(closure)) = vm.peek(callee)
                    && closure.function.parameters.len() == site.positional.len() =>
            {
                let closure = closure.clone();
                let base = vm.stack.len();
                for argument in &site.positional {
                    let value = vm.eval(argument)?;
                    vm.stack.push(value);
                }
                Ok(self.call(vm, &closure, base, node.span)?)
            }
            _ => self.take(vm, node),
        }
    }

    /// Runs a function whose arguments are on the stack from `base` on.
    fn call(
        &mut self,
        vm: &mut Interpreter,
        closure: &Arc<Closure>,
        base: usize,
        span: Span,
    ) -> Result<()> {
        let function = &*closure.function;
        let outer = std::mem::replace(&mut vm.base, base);
        vm.calls += 1;
        self.calls += 1;
        vm.prepare_frame(closure);
        let result = vm.descend(|vm| self.result(vm, &function.body));
        vm.calls -= 1;
        vm.base = outer;
        vm.stack.truncate(base);
        match (result, std::mem::replace(&mut vm.jump, Jump::Break)) {
            (Ok(()), _) => Ok(()),
            (Err(Stop(None)), Jump::Return(value)) => {
                self.sink.restart();
                self.sink.value(vm, &value)
            }
            (Err(stop), _) => Err(stop
                .into_error()
                .at(span)
                .called_from(function.name.as_deref().unwrap_or(""), span)),
        }
    }
}

impl Interpreter {
    /// Hands the result of a function to a sink.
    pub fn stream(&mut self, function: &Arg, argument: Value, sink: &mut impl Sink) -> Result<()> {
        match &function.value {
            Value::Closure(closure) if closure.function.parameters.len() == 1 => {
                self.stack.push(argument);
                Stream { sink, depth: 0, calls: 0 }.call(
                    self,
                    closure,
                    self.stack.len() - 1,
                    function.span,
                )
            }
            _ => {
                let result = self.apply(function, [argument])?;
                sink.value(self, &result)
            }
        }
    }
}

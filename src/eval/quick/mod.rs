//! The inner loop of the interpreter.
//!
//! Small integers, booleans and `none` are passed in two registers, with nothing to drop. Any other
//! result waits in the interpreter until its caller takes it.

/// The result of an evaluation, unless it stopped.
macro_rules! go {
    ($quick:expr) => {
        match $quick {
            Quick { tag: Tag::Stopped, .. } => return STOPPED,
            quick => quick,
        }
    };
}

mod shortcuts;

use std::sync::Arc;

use super::interpreter::{Flow, Jump, Stop};
use super::{Arg, Interpreter, Region, compare};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::ast::{Comparison, Operator, Unary};
use crate::value::code::{CallSite, Callee, Item, Node, Op, Place};
use crate::value::{Closure, List, Mark, Range, Value, number};

/// Deeper recursion than this is taken to have no end.
const MAX_CALLS: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Quick {
    tag: Tag,
    /// The integer, or 1 for true and 0 for false.
    number: i64,
}

impl Quick {
    #[inline(always)]
    const fn int(number: i64, mark: Mark) -> Quick {
        Quick { tag: Tag::Int(mark), number }
    }

    #[inline(always)]
    const fn bool(truth: bool) -> Quick {
        Quick { tag: Tag::Bool, number: truth as i64 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tag {
    Int(Mark),
    Bool,
    None,
    /// The value is in `Interpreter::result`.
    Other,
    /// The error, if it is no jump, is in `Interpreter::failure`.
    Stopped,
}

const NONE: Quick = Quick { tag: Tag::None, number: 0 };
const STOPPED: Quick = Quick { tag: Tag::Stopped, number: 0 };

impl Interpreter {
    #[inline(always)]
    pub(super) fn set_number(&mut self, place: Place, n: i64) {
        self.store(place, Quick::int(n, Mark::Clean));
    }

    /// The value, if it is a small whole number. Any other is left in `result`.
    #[inline(always)]
    pub(super) fn eval_number(&mut self, node: &Node) -> Flow<Option<i64>> {
        match self.quick(node) {
            Quick { tag: Tag::Int(_), number } => Ok(Some(number)),
            Quick { tag: Tag::Other, .. } => Ok(None),
            quick => {
                self.result = self.finish(quick)?;
                Ok(None)
            }
        }
    }

    #[inline]
    pub(super) fn eval(&mut self, node: &Node) -> Flow {
        let quick = self.quick(node);
        self.finish(quick)
    }

    #[inline]
    pub(super) fn test(&mut self, node: &Node) -> Flow<bool> {
        match self.condition(node) {
            Quick { tag: Tag::Bool, number } => Ok(number != 0),
            _ => Err(Stop(self.failure.take())),
        }
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, quick: Quick) -> Flow {
        if quick.tag == Tag::Stopped {
            Err(Stop(self.failure.take()))
        } else {
            Ok(self.take(quick))
        }
    }

    #[inline(always)]
    fn take(&mut self, quick: Quick) -> Value {
        match quick.tag {
            Tag::Int(mark) => Value::Int(quick.number, mark),
            Tag::Bool => Value::Bool(quick.number != 0),
            Tag::Other => std::mem::take(&mut self.result),
            Tag::None | Tag::Stopped => Value::None,
        }
    }

    #[inline(always)]
    fn pack(&mut self, result: Flow) -> Quick {
        let quick = match result {
            Ok(Value::Int(n, mark)) => Quick::int(n, mark),
            Ok(Value::Bool(truth)) => Quick::bool(truth),
            Ok(Value::None) => NONE,
            Ok(value) => {
                self.result = value;
                return Quick { tag: Tag::Other, number: 0 };
            }
            Err(stop) => return self.stop(stop),
        };
        std::mem::forget(result);
        quick
    }

    #[cold]
    #[inline(never)]
    fn stop(&mut self, stop: impl Into<Stop>) -> Quick {
        self.failure = stop.into().0;
        STOPPED
    }

    /// A variable or a constant, where it stands.
    #[inline(always)]
    pub(super) fn peek<'a>(&'a self, node: &'a Node) -> Option<&'a Value> {
        match &node.op {
            Op::Local(slot, _) => Some(&self.stack[self.base + slot]),
            Op::Global(slot, _) => Some(&self.globals[*slot]),
            Op::Constant(value) => Some(value),
            _ => None,
        }
    }

    #[inline(always)]
    fn quick(&mut self, node: &Node) -> Quick {
        match &node.op {
            Op::Local(slot, _) if let Value::Int(n, mark) = self.stack[self.base + slot] => {
                Quick::int(n, mark)
            }
            Op::Global(slot, _) if let Value::Int(n, mark) = self.globals[*slot] => {
                Quick::int(n, mark)
            }
            &Op::Constant(Value::Int(n, mark)) => Quick::int(n, mark),
            Op::Binary(operator, pair) => self.arithmetic(node, *operator, pair, None),
            Op::Bitwise(operation, site) => self.bitwise(node, site, *operation),
            _ => self.compound(node),
        }
    }

    fn compound(&mut self, mut node: &Node) -> Quick {
        loop {
            node = match &node.op {
                Op::Block(statements) => {
                    let Some((last, rest)) = statements.split_last() else { return NONE };
                    for statement in rest {
                        if go!(self.compound(statement)).tag == Tag::Other {
                            self.result = Value::Unset;
                        }
                    }
                    last
                }
                Op::If(branches, otherwise) => 'chosen: {
                    for [condition, body] in branches {
                        if go!(self.condition(condition)).number != 0 {
                            break 'chosen body;
                        }
                    }
                    let Some(body) = otherwise else { return NONE };
                    body
                }
                Op::Set(place, value) => {
                    let quick = self.quick(value);
                    return self.store(*place, quick);
                }
                Op::Update(place, value) => {
                    let quick = match &value.op {
                        Op::Binary(operator, pair) => {
                            self.arithmetic(value, *operator, pair, Some(*place))
                        }
                        Op::Call(site) => self.other_call(value, site, Some(*place)),
                        _ => self.quick(value),
                    };
                    return self.store(*place, quick);
                }
                Op::Local(slot, _) if let Value::Int(n, mark) = self.stack[self.base + slot] => {
                    return Quick::int(n, mark);
                }
                Op::Binary(operator, pair) => return self.arithmetic(node, *operator, pair, None),
                Op::Local(slot, _) if let list @ Value::List(_) = &self.stack[self.base + slot] => {
                    self.result = list.clone();
                    return Quick { tag: Tag::Other, number: 0 };
                }
                Op::Bitwise(operation, site) => return self.bitwise(node, site, *operation),
                Op::Unary(operator, inner) => return self.of_one(node, *operator, inner),
                Op::Compare(how, pair) => return self.comparison(node, *how, pair),
                Op::And(pair) => {
                    return if go!(self.condition(&pair[0])).number != 0 {
                        self.condition(&pair[1])
                    } else {
                        Quick::bool(false)
                    };
                }
                Op::Or(pair) => {
                    return if go!(self.condition(&pair[0])).number == 0 {
                        self.condition(&pair[1])
                    } else {
                        Quick::bool(true)
                    };
                }
                Op::Call(site) => return self.call(node, site),
                Op::Index(pair) => return self.entry(node, pair),
                Op::List(items) => return self.new_list(node, items),
                _ => return self.uncommon(node),
            };
        }
    }

    #[inline(never)]
    fn new_list(&mut self, node: &Node, items: &[Item]) -> Quick {
        let list = match items {
            [only] if only.clauses.is_empty() => {
                let only = go!(self.quick(&only.value));
                List::single(self.take(only))
            }
            [first, second] if first.clauses.is_empty() && second.clauses.is_empty() => {
                let first = go!(self.quick(&first.value));
                let first = self.take(first);
                let second = go!(self.quick(&second.value));
                List::pair(first, self.take(second))
            }
            _ => match self.list(items) {
                Ok(list) => list,
                Err(stop) => return self.stop(stop.at(node)),
            },
        };
        self.pack(Ok(list.into()))
    }

    #[inline(never)]
    fn uncommon(&mut self, node: &Node) -> Quick {
        let result = match self.peek(node) {
            None | Some(Value::Unset) => self.eval_uncommon(node).map_err(|stop| stop.at(node)),
            Some(value) => Ok(value.clone()),
        };
        self.pack(result)
    }

    #[inline(always)]
    fn store(&mut self, place: Place, quick: Quick) -> Quick {
        match (go!(quick).tag, self.place(place)) {
            (Tag::Int(mark), Value::Int(n, old_mark)) => (*n, *old_mark) = (quick.number, mark),
            _ => self.replace(place, quick),
        }
        NONE
    }

    #[inline(never)]
    fn replace(&mut self, place: Place, quick: Quick) {
        *self.place(place) = self.take(quick);
    }

    /// A boolean, or else stopped.
    #[inline(always)]
    fn condition(&mut self, node: &Node) -> Quick {
        match &node.op {
            Op::Compare(how, pair) => self.comparison(node, *how, pair),
            _ => match self.compound(node) {
                quick @ Quick { tag: Tag::Bool | Tag::Stopped, .. } => quick,
                other => self.not_boolean(node, other),
            },
        }
    }

    #[cold]
    #[inline(never)]
    fn not_boolean(&mut self, node: &Node, quick: Quick) -> Quick {
        let error = self.take(quick).truth().map_err(|error| error.at(node.span));
        self.stop(Stop(error.err()))
    }

    /// `release` is a variable that is about to be overwritten with the result.
    #[inline(never)]
    fn arithmetic(
        &mut self,
        node: &Node,
        operator: Operator,
        pair: &[Node; 2],
        release: Option<Place>,
    ) -> Quick {
        let a = go!(self.quick(&pair[0]));
        let mut b = None;
        if let Tag::Int(first_mark) = a.tag {
            let second = *b.insert(go!(self.quick(&pair[1])));
            if let Tag::Int(second_mark) = second.tag
                && let Some((n, mark)) =
                    number::small(operator, a.number, second.number, first_mark.max(second_mark))
            {
                return Quick::int(n, mark);
            }
        }
        self.in_general(node, pair, a, b, |vm, a, b| {
            vm.release(release);
            vm.binary(operator, a, b)
        })
    }

    #[inline(never)]
    fn of_one(&mut self, node: &Node, operator: Unary, inner: &Node) -> Quick {
        let operand = go!(self.quick(inner));
        match (operator, operand.tag) {
            (Unary::Not, Tag::Bool) => Quick::bool(operand.number == 0),
            (Unary::Negate, Tag::Int(mark)) if let Some(n) = operand.number.checked_neg() => {
                Quick::int(n, mark)
            }
            _ => {
                let operand = Arg { value: self.take(operand), span: inner.span };
                let result =
                    self.unary(operator, &operand).map_err(|error| error.at(node.span).into());
                self.pack(result)
            }
        }
    }

    #[inline(never)]
    fn comparison(&mut self, node: &Node, how: Comparison, pair: &[Node; 2]) -> Quick {
        let a = match &pair[0].op {
            Op::Local(slot, _) => match &self.stack[self.base + slot] {
                &Value::Int(n, mark) => Quick::int(n, mark),
                first if let Some(holds) = self.related_in_place(how, first, &pair[1]) => {
                    return Quick::bool(holds);
                }
                _ => go!(self.compound(&pair[0])),
            },
            _ => go!(self.quick(&pair[0])),
        };
        let mut b = None;
        if let Tag::Int(_) = a.tag {
            let second = *b.insert(go!(self.quick(&pair[1])));
            if let Tag::Int(_) = second.tag
                && let Some(holds) = compare::holds(how, Some(a.number.cmp(&second.number)))
            {
                return Quick::bool(holds);
            }
        }
        self.in_general(node, pair, a, b, |vm, a, b| {
            let plain = compare::plainly_related(how, &a.value, &b.value);
            plain.map_or_else(|| vm.relate(how, &a, &b), Ok).map(Value::Bool)
        })
    }

    /// Compares with a variable or a constant, if that is simple, and counts no new reference to it.
    #[inline(always)]
    fn related_in_place(&self, how: Comparison, first: &Value, second: &Node) -> Option<bool> {
        compare::plainly_related(how, first, self.peek(second)?)
    }

    /// Finishes an operation whose second operand may not have been evaluated yet.
    #[inline(never)]
    fn in_general(
        &mut self,
        node: &Node,
        pair: &[Node; 2],
        a: Quick,
        b: Option<Quick>,
        operate: impl FnOnce(&mut Self, Arg, Arg) -> crate::diagnostic::Result<Value>,
    ) -> Quick {
        let a = Arg { value: self.take(a), span: pair[0].span };
        let b = go!(b.unwrap_or_else(|| self.quick(&pair[1])));
        let b = Arg { value: self.take(b), span: pair[1].span };
        let result = operate(self, a, b).map_err(|error| error.at(node.span).into());
        self.pack(result)
    }

    /// Reads a list in place, so that it need not be counted as shared.
    #[inline(never)]
    fn entry(&mut self, node: &Node, pair: &[Node; 2]) -> Quick {
        if !matches!(self.peek(&pair[0]), Some(Value::List(_))) {
            return self.uncommon(node);
        }
        let index = go!(self.quick(&pair[1]));
        if let (Some(Value::List(items)), Tag::Int(_)) = (self.peek(&pair[0]), index.tag) {
            match items.get(usize::try_from(index.number).unwrap_or(usize::MAX)) {
                Some(&Value::Int(n, mark)) => return Quick::int(n, mark),
                Some(item) => return self.pack(Ok(item.clone())),
                None => {}
            }
        }
        let index = Arg { value: self.take(index), span: pair[1].span };
        let result = self.arg(&pair[0]).and_then(|list| Ok(self.index(&list, &index)?));
        self.pack(result)
    }

    #[inline(never)]
    fn call(&mut self, node: &Node, site: &CallSite) -> Quick {
        let callee = match &site.callee {
            _ if let Some(shortcut) = site.shortcut => return self.shortcut(node, site, shortcut),
            Callee::Value(callee) if site.checked.is_none() => callee,
            _ => return self.other_call(node, site, None),
        };
        // Counting a reference is atomic and slow, so one that an earlier call has done with is used again.
        let spare = self.spare_closures.pop();
        match (self.peek(callee), &site.positional[..]) {
            (Some(Value::Closure(closure)), arguments)
                if site.named.is_empty()
                    && arguments.len() == closure.function.parameters.len() =>
            {
                let closure = spare
                    .filter(|spare| Arc::ptr_eq(spare, closure))
                    .unwrap_or_else(|| closure.clone());
                let base = self.stack.len();
                for argument in arguments {
                    let quick = go!(self.quick(argument));
                    self.stack.push(const { Value::Int(0, Mark::Clean) });
                    self.store(Place::Local(self.stack.len() - 1 - self.base), quick);
                }
                let quick = self.enter(&closure, base, node.span);
                self.spare_closures.push(closure);
                quick
            }
            _ => self.other_call(node, site, None),
        }
    }

    #[inline(never)]
    fn other_call(&mut self, node: &Node, site: &CallSite, release: Option<Place>) -> Quick {
        let result = self.call_site(site, node.span, release).map_err(|stop| stop.at(node));
        self.pack(result)
    }

    /// Runs a function whose arguments are on the stack from `base` on.
    #[inline(always)]
    pub(super) fn enter(&mut self, closure: &Arc<Closure>, base: usize, span: Span) -> Quick {
        let function = &*closure.function;
        let outer = std::mem::replace(&mut self.base, base);
        self.calls += 1;
        if function.frame > function.parameters.len() {
            self.prepare_frame(closure);
        }
        let quick = match self.budget.tick() {
            Ok(()) if self.calls <= MAX_CALLS && crate::stack::has_stack() => {
                self.compound(&function.body)
            }
            Ok(()) => self.enter_deeply(&function.body, span),
            Err(error) => self.stop(error),
        };
        self.calls -= 1;
        self.base = outer;
        while self.stack.len() > base {
            match self.stack.last() {
                Some(Value::Int(..) | Value::Unset) => std::mem::forget(self.stack.pop()),
                _ => self.stack.truncate(base),
            }
        }
        if quick.tag == Tag::Stopped { self.leave(function.name.as_deref(), span) } else { quick }
    }

    #[cold]
    #[inline(never)]
    fn enter_deeply(&mut self, body: &Node, span: Span) -> Quick {
        if self.calls > MAX_CALLS {
            let error =
                Diagnostic::too_large(format!("The recursion has passed {MAX_CALLS} calls."));
            return self
                .stop(error.at(span).hinting("Check that it has a case in which it stops."));
        }
        let result = self.descend(|vm| vm.eval(body));
        self.pack(result)
    }

    /// The result of a function that was left by `return` or by an error.
    #[inline(never)]
    fn leave(&mut self, name: Option<&str>, span: Span) -> Quick {
        match (self.failure.take(), std::mem::replace(&mut self.jump, Jump::Break)) {
            (None, Jump::Return(value)) => self.pack(Ok(value)),
            (error, _) => {
                self.stop(Stop(error).into_error().at(span).called_from(name.unwrap_or(""), span))
            }
        }
    }

    /// One turn of a loop. False after `break`.
    #[inline(always)]
    pub(super) fn turn(&mut self, body: &Node, region: &mut Region) -> Flow<bool> {
        self.budget.tick()?;
        let height = self.stack.len();
        match self.compound(body).tag {
            Tag::Stopped if self.failure.is_some() || matches!(self.jump, Jump::Return(_)) => {
                return Err(Stop(self.failure.take()));
            }
            Tag::Stopped => {
                self.stack.truncate(height);
                if matches!(self.jump, Jump::Break) {
                    return Ok(false);
                }
            }
            Tag::Other => self.result = Value::Unset,
            _ => {}
        }
        self.end_turn(region, &mut [])?;
        Ok(true)
    }

    /// The commonest loop: one variable over a range.
    #[inline(never)]
    pub(super) fn count_through(&mut self, place: Place, range: Range, body: &Node) -> Flow<()> {
        let mut region = self.region();
        for n in range.numbers() {
            self.set_number(place, n);
            if !self.turn(body, &mut region)? {
                break;
            }
        }
        Ok(())
    }
}

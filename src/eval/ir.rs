//! The tree that is walked: the syntax tree with every name turned into a slot.

use std::sync::Arc;

use super::builtin::Native;
use super::{Builtin, Value};
use crate::diagnostic::Span;
use crate::stack::drop_nested;
use crate::syntax::ast::{Comparison, Literal, Name, Operator, Unary};

/// One top-level statement.
pub(crate) enum Step {
    /// An expression, whose value is printed.
    Show(Node),
    /// A statement, and the variable that it sets, if it sets just one.
    Run(Node, Option<Node>),
    Play(Node),
    Import(Vec<Step>),
}

pub(crate) struct Node {
    pub span: Span,
    pub(super) op: Op,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Local(usize),
    Global(usize),
}

#[repr(u8)]
pub(super) enum Op {
    Constant(Value),
    Local(usize, Arc<str>),
    /// A global that has no value yet falls back on the built-in of its name.
    Global(usize, Arc<str>),
    Builtin(&'static Builtin),
    Literal(Box<Literal>),
    /// Looks after the stack. One stands at every few levels of a deep tree.
    Guard(Guarded),
    Interpolate(Vec<Node>),
    List(Vec<Item>),
    Dictionary(Vec<[Node; 2]>),
    Record(Arc<[Arc<str>]>, Box<[Node]>),
    Game(Box<(Vec<Item>, Option<Vec<Item>>)>),
    Unary(Unary, Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    Compare(Comparison, Box<[Node; 2]>),
    /// A comparison of two number literals, which misère play refuses.
    NormalOnly(Box<Node>),
    /// `2 * 1/2`, which reads as two copies of a half but is computed as `(2 * 1)/2`.
    ScaledFraction(Box<Node>),
    And(Box<[Node; 2]>),
    Or(Box<[Node; 2]>),
    Under(Box<[Node; 2]>),
    Call(Box<CallSite>),
    Index(Box<[Node; 2]>),
    Field(Box<Node>, Box<Name>),
    /// A function, and the slots of this frame that it captures.
    Closure(Arc<Function>, Vec<usize>),
    If(Vec<[Node; 2]>, Option<Box<Node>>),
    For(Box<(Pattern, Node, Node)>),
    While(Box<[Node; 2]>),
    Block(Vec<Node>),
    Set(Place, Box<Node>),
    /// `x = x + …` or `x = put(x, …)`: the variable lets go of its value, which can then be reused.
    Update(Place, Box<Node>),
    Unpack(Box<(Pattern, Node)>),
    Assert(Box<Node>, Option<Box<Node>>),
    Return(Box<Node>),
    Break,
    Continue,
    /// A top-level statement that needs so many local slots.
    Frame(usize, Box<Node>),
}

impl Node {
    pub(super) fn unguarded(&mut self) -> &mut Node {
        let mut node = self;
        while let Op::Guard(ref mut inner) = node.op {
            node = &mut inner.0;
        }
        node
    }

    pub(super) fn is_under(&self) -> bool {
        let mut node = self;
        while let Op::Guard(inner) = &node.op {
            node = &inner.0;
        }
        matches!(node.op, Op::Under(_))
    }
}

pub(super) struct Guarded(pub Box<Node>);

impl Drop for Guarded {
    fn drop(&mut self) {
        drop_nested(std::mem::replace(&mut self.0.op, Op::Break));
    }
}

pub(super) struct Item {
    pub value: Node,
    pub clauses: Vec<Clause>,
}

pub(super) enum Clause {
    For(Pattern, Node),
    If(Node),
}

pub(super) enum Pattern {
    Bind(Place),
    List(Vec<Pattern>, Span),
}

pub(super) struct CallSite {
    pub callee: Callee,
    pub positional: Vec<Node>,
    pub named: Vec<(Name, Node)>,
    /// The body of a built-in whose arguments are known to be in order.
    pub checked: Option<Native>,
    pub is_len: bool,
}

pub(super) enum Callee {
    Value(Node),
    /// `x.f(…)`: the field `f` of `x`, or else the function `f`, if there is one.
    Method(Node, Name, Option<Node>),
}

/// A function's frame holds its parameters first, then everything else in no fixed order.
pub(crate) struct Function {
    pub name: Option<Arc<str>>,
    pub parameters: Vec<Arc<str>>,
    pub(super) frame: usize,
    /// Where each captured value goes.
    pub(super) captures: Vec<usize>,
    /// Where a function that was defined inside another finds itself.
    pub(super) itself: Option<usize>,
    /// Variables that the body assigns, each starting with the value of the outer one of its name.
    pub(super) copies: Vec<(usize, Node)>,
    /// The globals that the body mentions, in inner functions too.
    pub(super) globals: Vec<usize>,
    pub(super) body: Node,
}

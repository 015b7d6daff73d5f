//! The code that functions carry: the syntax tree, with every name turned into a slot.
//!
//! In `fn f(n) = n + k`, the body is an [`Op::Binary`] of local 0 and of the global that is named k.

use std::sync::Arc;

use super::number::Bitwise;
use super::{BuiltinName, Value};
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
    /// After `import … as m`: makes a record of the globals that have this prefix, and puts it in a slot.
    Module {
        prefix: String,
        slot: usize,
    },
}

pub(crate) struct Node {
    pub span: Span,
    pub op: Op,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Local(usize),
    Global(usize),
}

#[repr(u8)]
pub(crate) enum Op {
    Constant(Value),
    Local(usize, Arc<str>),
    /// A global that has no value yet falls back on the built-in of its name.
    Global(usize, Arc<str>),
    Builtin(&'static BuiltinName),
    Literal(Box<Literal>),
    /// Looks after the stack. One stands at every few levels of a deep tree.
    Guard(Guarded),
    Interpolate(Vec<Node>),
    List(Vec<Item>),
    Dictionary(Vec<[Node; 2]>),
    /// The dictionary of a list of pairs, as in `[k: v for …]`.
    Pairs(Box<Node>),
    Record(Arc<[Arc<str>]>, Box<[Node]>),
    Game(Box<Braces>),
    Equations(Box<Equations>),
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
    /// A call of a built-in on bits, with as many arguments as the operation takes.
    Bitwise(Bitwise, Box<CallSite>),
    Index(Box<[Node; 2]>),
    Field(Box<Node>, Box<Name>),
    /// A function, and the slots of this frame that it captures.
    Closure(Arc<Function>, Vec<usize>),
    If(Vec<[Node; 2]>, Option<Box<Node>>),
    For(Box<Loop>),
    While(Box<[Node; 2]>),
    Block(Vec<Node>),
    Set(Place, Box<Node>),
    /// `x = x + …` or `x = put(x, …)`: the variable lets go of its value, which can then be reused.
    Update(Place, Box<Node>),
    Change(Box<Change>),
    /// Gives a parameter its default value, if the caller gave none.
    Default(usize, Box<Node>),
    /// The body of a `memo fn`, and the slot in which that function finds itself.
    Memo(usize, Box<Node>),
    Unpack(Box<Pattern>, Box<Node>),
    Assert(Box<Node>, Option<Box<Node>>),
    Return(Box<Node>),
    Break,
    Continue,
    /// A top-level statement that needs so many local slots.
    Frame(usize, Box<Node>),
}

impl Node {
    pub fn unguarded(&mut self) -> &mut Node {
        let mut node = self;
        while let Op::Guard(ref mut inner) = node.op {
            node = &mut inner.0;
        }
        node
    }

    pub fn is_under(&self) -> bool {
        let mut node = self;
        while let Op::Guard(inner) = &node.op {
            node = &inner.0;
        }
        matches!(node.op, Op::Under(_))
    }
}

pub(crate) struct Guarded(pub Box<Node>);

impl Drop for Guarded {
    fn drop(&mut self) {
        drop_nested(std::mem::replace(&mut self.0.op, Op::Break));
    }
}

/// `{left | right}`. With no bar there is no `right`, and the game is impartial.
pub(crate) struct Braces {
    pub left: Vec<Item>,
    pub right: Option<Vec<Item>>,
}

/// `loopy(a = {0 | b}, b = {a | {a | *}})`, with a node for each pair of braces.
pub(crate) struct Equations {
    pub nodes: Vec<EquationNode>,
    /// The options that mention no name of the equations.
    pub items: Vec<Item>,
    pub start: Reference,
}

pub(crate) struct EquationNode {
    pub span: Span,
    pub left: Vec<Reference>,
    /// `None` if there is no bar.
    pub right: Option<Vec<Reference>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Reference {
    pub to: Referent,
    pub is_negated: bool,
}

/// By its place among the nodes, or among the items.
#[derive(Clone, Copy)]
pub(crate) enum Referent {
    Node(usize),
    Item(usize),
}

/// `x[i].f = value`, or with an operator, `x[i].f += value`.
pub(crate) struct Change {
    pub place: Place,
    /// The same variable, to be read.
    pub variable: Node,
    pub path: Vec<Selector>,
    pub operator: Option<Operator>,
    pub value: Node,
}

pub(crate) struct Selector {
    pub key: Node,
    /// It is `.f`, and not `["f"]`.
    pub is_field: bool,
}

pub(crate) struct Loop {
    pub pattern: Pattern,
    pub items: Node,
    pub body: Node,
}

/// An entry of a list or of a game, with the clauses of its comprehension.
pub(crate) struct Item {
    pub value: Node,
    pub clauses: Vec<Clause>,
}

pub(crate) enum Clause {
    For(Pattern, Node),
    If(Node),
}

pub(crate) enum Pattern {
    Bind(Place),
    List(Vec<Pattern>, Span),
}

pub(crate) struct CallSite {
    pub callee: Callee,
    pub positional: Vec<Node>,
    pub named: Vec<(Name, Node)>,
    /// The built-in that is called, if its arguments are known to be in order.
    pub checked: Option<&'static BuiltinName>,
    pub shortcut: Option<Shortcut>,
}

/// A built-in that the interpreter may be able to answer without calling it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shortcut {
    /// The length of a list needs no copy of it.
    Length,
    /// `floor(a / b)` needs no fraction.
    Floor,
    Bitwise(Bitwise),
}

pub(crate) enum Callee {
    Value(Node),
    /// `x.f(…)`: the field `f` of `x`, or else the function `f`, if there is one.
    Method(Node, Name, Option<Node>),
}

/// A function's frame holds its parameters first, then everything else in no fixed order.
pub(crate) struct Function {
    pub name: Option<Arc<str>>,
    pub parameters: Vec<Arc<str>>,
    /// How many of the parameters have no default. They come first.
    pub required: usize,
    pub frame: usize,
    /// Where each captured value goes.
    pub captures: Vec<usize>,
    /// Where a function that was defined inside another finds itself.
    pub itself: Option<usize>,
    /// Variables that the body assigns, each starting with the value of the outer one of its name.
    pub copies: Vec<(usize, Node)>,
    /// The globals that the body mentions, in inner functions too.
    pub globals: Vec<usize>,
    pub body: Node,
}

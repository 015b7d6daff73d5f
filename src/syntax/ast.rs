//! The syntax tree.

use std::sync::Arc;

use num_bigint::BigInt;

use crate::diagnostic::Span;
use crate::stack::drop_nested;
use crate::word::Word;

#[derive(Clone)]
pub(crate) struct Name {
    pub text: Arc<str>,
    pub span: Span,
}

/// A number, arrows and a star, written together: `1/2↓*`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Literal {
    pub numerator: BigInt,
    pub denominator: BigInt,
    pub ups: i64,
    pub star: u128,
    /// The name, such as `v` or `vv`, if that is how the arrows were spelt.
    pub letters: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    PlusMinus,
    Times,
    /// `2*3`, which the books read as 2 + *3.
    TightTimes,
    Copies,
    Divide,
    Remainder,
    Power,
    Range,
    Join,
    /// `S & T`.
    Sides,
    Conjunctive,
    Selective,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Confused,
    Identical,
    In,
    NotIn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    PlusMinus,
    Not,
}

pub(crate) struct Expr {
    pub span: Span,
    pub kind: Box<Kind>,
}

pub(crate) enum Kind {
    None,
    Bool(bool),
    Integer(BigInt),
    Code(Arc<str>),
    Literal(Literal),
    Text(Arc<str>),
    /// A string with `\(…)` in it.
    Interpolation(Vec<Expr>),
    Presentation(Arc<Presentation>),
    Name(Arc<str>),
    /// Parentheses, kept so that `(2 * 1)/2` is not mistaken for `2 * 1/2`.
    Group(Expr),
    List(Vec<Item>),
    Dictionary(Vec<(Expr, Expr)>),
    /// `[k: v for …]`, as the list of its pairs.
    Pairs(Expr),
    Record(Vec<(Name, Expr)>),
    /// Left's options, and Right's if there is a bar.
    Game(Vec<Item>, Option<Vec<Item>>),
    /// `loopy(a = {0 | b}, b = {a | *})`.
    Equations(Vec<(Name, Expr)>),
    Unary(Unary, Expr),
    Binary(Operator, Expr, Expr),
    Compare(Comparison, Expr, Expr),
    And(Expr, Expr),
    Or(Expr, Expr),
    Under(Expr, Expr),
    Call(Expr, Vec<Argument>),
    Index(Expr, Expr),
    Field(Expr, Name),
    Lambda(Definition),
    If(Vec<(Expr, Expr)>, Option<Expr>),
    For(Expr, Expr, Expr),
    While(Expr, Expr),
    Block(Vec<Expr>),

    // The statements. A pattern is a name or a list of patterns.
    Let(Expr, Expr),
    Assign(Expr, Expr),
    /// An assignment to a part of a variable, such as `x[i].f`, perhaps with the operator of a `+=`.
    Change(Expr, Option<Operator>, Expr),
    Function(Name, Definition),
    Assert(Expr, Option<Expr>),
    Return(Option<Expr>),
    Break,
    Continue,
    Import(Expr, Option<Name>),
    Play(Expr),
}

pub(crate) struct Definition {
    pub parameters: Vec<Parameter>,
    pub body: Expr,
    pub is_memo: bool,
}

pub(crate) struct Parameter {
    pub pattern: Expr,
    pub default: Option<Expr>,
}

/// An entry of a list or of a game's options; with clauses, a comprehension.
pub(crate) struct Item {
    pub value: Expr,
    pub clauses: Vec<Clause>,
}

pub(crate) enum Clause {
    For(Expr, Expr),
    If(Expr),
}

pub(crate) struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

impl Expr {
    pub fn new(start: usize, kind: Kind, end: usize) -> Expr {
        Expr { span: Span::new(start, end), kind: Box::new(kind) }
    }

    /// The `x` of `x[i].f`.
    pub fn root(&self) -> &Expr {
        let mut root = self;
        while let Kind::Index(inner, _) | Kind::Field(inner, _) = &*root.kind {
            root = inner;
        }
        root
    }

    /// The names that a pattern binds.
    pub fn bound_names(&self) -> Vec<Name> {
        let mut names = Vec::new();
        let mut pending = vec![self];
        while let Some(pattern) = pending.pop() {
            match &*pattern.kind {
                Kind::Name(text) => names.push(Name { text: text.clone(), span: pattern.span }),
                Kind::List(items) => pending.extend(items.iter().rev().map(|item| &item.value)),
                _ => {}
            }
        }
        names
    }
}

impl Kind {
    /// Whether later statements may depend on this one. Such a statement has no value.
    pub fn is_definition(&self) -> bool {
        matches!(
            self,
            Kind::Let(..)
                | Kind::Assign(..)
                | Kind::Change(..)
                | Kind::Function(..)
                | Kind::Import(..)
                | Kind::Play(_)
        )
    }
}

impl Drop for Expr {
    fn drop(&mut self) {
        drop_nested(std::mem::replace(&mut *self.kind, Kind::None));
    }
}

/// What words are made of.
#[derive(Debug)]
pub(crate) struct Alphabet {
    pub names: Vec<String>,
    pub commutative: bool,
    pub has_identity: bool,
}

/// `<a, b | a^2 = 1>`, with the relations as they were written.
#[derive(Debug)]
pub(crate) struct Presentation {
    pub alphabet: Alphabet,
    pub relations: Vec<[Word; 2]>,
}

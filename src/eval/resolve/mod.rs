//! Turns a syntax tree into the tree that is walked.

mod equations;
mod functions;
mod names;
mod under;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scopes::Frame;
use super::{Body, Builtin, Registry, Role};
use crate::Budget;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::game::rulesets::{Rules, TakeAndBreak};
use crate::monoid::Monoid;
use crate::syntax::ast::{self, Argument, Comparison, Expr, Kind, Name, Operator, Unary};
use crate::syntax::{Script, doubts};
use crate::value::code::{
    Braces, CallSite, Callee, Clause, Guarded, Item, Loop, Node, Op, Shortcut, Step,
};
use crate::value::{Globals, Text, Value, number};

/// Levels of a tree between two looks at the stack.
const GUARD_INTERVAL: usize = 24;

/// Where a script's globals go. The default is among the session's own.
#[derive(Clone, Default)]
pub(crate) struct Module {
    /// What stands before their names in the table of globals.
    pub prefix: String,
    /// What a user writes before them, such as `m.`.
    pub path: String,
}

pub(crate) struct Resolver<'a> {
    script: &'a Script,
    registry: &'static Registry,
    budget: &'a Budget,
    /// What has been doubted since these were last taken.
    pub warnings: Vec<Diagnostic>,
    /// The names that the script defines at its top level, and whether as a function.
    defined_later: FxHashMap<Arc<str>, bool>,
    /// The local functions that the open blocks have yet to define, each with the depth of its frame.
    later_functions: Vec<(Arc<str>, usize)>,
    /// The names of the equations that are being read, which no ordinary expression may mention.
    unknowns: FxHashSet<Arc<str>>,
    globals: Globals,
    module: Module,
    frames: Vec<Frame<'a>>,
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(
        script: &'a Script,
        registry: &'static Registry,
        budget: &'a Budget,
    ) -> Resolver<'a> {
        let mut defined_later = FxHashMap::default();
        let mut functions = Vec::new();
        for statement in &script.statements {
            match &*statement.kind {
                Kind::Function(name, ..) => functions.push((name.text.clone(), true)),
                Kind::Import(_, Some(name)) => {
                    defined_later.insert(name.text.clone(), false);
                }
                Kind::Let(target, _) | Kind::Assign(target, _) => {
                    defined_later
                        .extend(target.bound_names().into_iter().map(|name| (name.text, false)));
                }
                _ => {}
            }
        }
        defined_later.extend(functions);
        Resolver {
            script,
            registry,
            budget,
            warnings: Vec::new(),
            defined_later,
            later_functions: Vec::new(),
            unknowns: FxHashSet::default(),
            globals: Globals::default(),
            module: Module::default(),
            frames: Vec::new(),
            depth: 0,
        }
    }

    pub fn within(mut self, module: Module) -> Resolver<'a> {
        self.module = module;
        self
    }

    /// Resolves one top-level statement other than an import.
    pub fn step(&mut self, statement: &Expr, globals: &mut Globals) -> Result<Step> {
        std::mem::swap(&mut self.globals, globals);
        self.frames = vec![Frame {
            assigned: self.assigned_within(statement.span),
            known_globals: self.globals.0.len(),
            ..Frame::default()
        }];
        self.depth = 0;
        self.later_functions.clear();
        self.unknowns.clear();
        let doubted = &self.script.warnings;
        let place = |offset| {
            doubted
                .partition_point(|warning| warning.0.span.is_some_and(|span| span.start < offset))
        };
        // The warning about a comment begins where its statement ends.
        self.warnings =
            doubted[place(statement.span.start)..place(statement.span.end + 1)].to_vec();
        self.warnings.extend(doubts::shown_stars(statement));
        let step = self.top_level(statement);
        std::mem::swap(&mut self.globals, globals);
        step
    }

    fn top_level(&mut self, statement: &Expr) -> Result<Step> {
        let node = match &*statement.kind {
            Kind::Play(convention) => self.convention(convention)?,
            _ => self.node(statement)?,
        };
        let node = Node { span: node.span, op: Op::Frame(self.frames[0].size, Box::new(node)) };
        Ok(match &*statement.kind {
            Kind::Play(_) => Step::Play(node),
            Kind::Let(target, _) | Kind::Assign(target, _) => {
                Step::Run(node, Some(self.node(target)?))
            }
            Kind::Change(target, ..) => Step::Run(node, Some(self.node(target.root())?)),
            Kind::Function(..) | Kind::Assert(..) => Step::Run(node, None),
            _ => Step::Show(node),
        })
    }

    fn assigned_within(&self, span: Span) -> &'a [Name] {
        let place = |offset| self.script.assigned.partition_point(|name| name.span.start < offset);
        &self.script.assigned[place(span.start)..place(span.end)]
    }

    fn frame(&mut self) -> &mut Frame<'a> {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    fn in_block<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let visible = self.frame().in_blocks.len();
        self.frame().open_blocks += 1;
        let result = work(self)?;
        self.frame().open_blocks -= 1;
        self.frame().in_blocks.truncate(visible);
        Ok(result)
    }

    fn node(&mut self, expr: &Expr) -> Result<Node> {
        self.depth += 1;
        // A name is looked for in every frame.
        self.budget.spend(self.frames.len() / 4)?;
        self.warnings.extend(doubts::fraction_and_star(expr));
        let op = self.budget.descend(|| self.op(expr)).map_err(|error| error.at(expr.span))?;
        let mut node = Node { span: expr.span, op };
        if self.depth.is_multiple_of(GUARD_INTERVAL) {
            node = guarded(node);
        }
        self.depth -= 1;
        Ok(node)
    }

    fn boxed(&mut self, expr: &Expr) -> Result<Box<Node>> {
        self.node(expr).map(Box::new)
    }

    fn pair(&mut self, a: &Expr, b: &Expr) -> Result<Box<[Node; 2]>> {
        Ok(Box::new([self.node(a)?, self.node(b)?]))
    }

    fn pairs(&mut self, pairs: &[(Expr, Expr)]) -> Result<Vec<[Node; 2]>> {
        pairs.iter().map(|(a, b)| Ok([self.node(a)?, self.node(b)?])).collect()
    }

    fn op(&mut self, expr: &Expr) -> Result<Op> {
        let wrap = |op| Box::new(Node { span: expr.span, op });
        Ok(match &*expr.kind {
            Kind::None => Op::Constant(Value::None),
            Kind::Bool(value) => Op::Constant((*value).into()),
            Kind::Integer(n) => Op::Constant(n.clone().into()),
            Kind::Text(text) => Op::Constant(Text::typed(&**text).into()),
            Kind::Code(code) => {
                Op::Constant(Rules::new(code.clone(), code.parse::<TakeAndBreak>()?).into())
            }
            Kind::Presentation(presentation) => Op::Constant(monoid(presentation).into()),
            Kind::Literal(literal) => self.literal(literal, expr.span)?,
            Kind::Name(name) => self.name(name)?,
            Kind::Group(inner) => self.node(inner)?.op,
            Kind::Interpolation(parts) => {
                let mut parts: Vec<_> =
                    parts.iter().map(|part| self.node(part)).collect::<Result<_>>()?;
                parts.iter_mut().for_each(under::shown);
                Op::Interpolate(parts)
            }
            Kind::List(items) => Op::List(self.items(items)?),
            Kind::Dictionary(entries) => Op::Dictionary(self.pairs(entries)?),
            Kind::Pairs(pairs) => Op::Pairs(self.boxed(pairs)?),
            Kind::Record(fields) => Op::Record(
                fields.iter().map(|field| field.0.text.clone()).collect(),
                fields.iter().map(|field| self.node(&field.1)).collect::<Result<_>>()?,
            ),
            Kind::Game(left, right) => {
                let left = self.items(left)?;
                let right = right.as_ref().map(|right| self.items(right)).transpose()?;
                Op::Game(Box::new(Braces { left, right }))
            }
            Kind::Equations(equations) => Op::Equations(Box::new(self.equations(equations)?)),
            Kind::Unary(Unary::PlusMinus, inner) | Kind::Binary(Operator::PlusMinus, _, inner)
                if matches!(&*inner.kind, Kind::Literal(literal) if literal.ups != 0 && literal.numerator.bits() > 0) =>
            {
                return Err(Diagnostic::new(
                    "This `±` could belong to the whole game after it, or to its number alone.",
                )
                .hinting("Write `±(1↑)` for the first, or `±1 + ↑` for the second."));
            }
            Kind::Unary(operator, inner) => Op::Unary(*operator, self.boxed(inner)?),
            Kind::Binary(Operator::Divide, a, b)
                if matches!(*a.kind, Kind::Binary(Operator::Times, ..)) =>
            {
                Op::ScaledFraction(wrap(Op::Binary(Operator::Divide, self.pair(a, b)?)))
            }
            Kind::Binary(operator, a, b) => folded(*operator, self.pair(a, b)?),
            Kind::Compare(how, a, b)
                if *how != Comparison::Identical
                    && is_number_literal(a)
                    && is_number_literal(b) =>
            {
                Op::NormalOnly(wrap(Op::Compare(*how, self.pair(a, b)?)))
            }
            Kind::Compare(how, a, b) => Op::Compare(*how, self.pair(a, b)?),
            Kind::And(a, b) => Op::And(self.pair(a, b)?),
            Kind::Or(a, b) => Op::Or(self.pair(a, b)?),
            Kind::Under(inner, convention) => {
                Op::Under(Box::new([self.node(inner)?, self.convention(convention)?]))
            }
            Kind::Call(callee, arguments) => self.call(callee, arguments)?,
            // A variable's list is read in place, after its index. Not so if the index might change it.
            Kind::Index(a, b) if !self.assigned_within(b.span).is_empty() => {
                Op::Index(Box::new([guarded(self.node(a)?), self.node(b)?]))
            }
            Kind::Index(a, b) => Op::Index(self.pair(a, b)?),
            Kind::Field(inner, name) => Op::Field(self.boxed(inner)?, Box::new(name.clone())),
            Kind::Lambda(definition) => self.function(None, definition)?,
            Kind::If(branches, otherwise) => Op::If(
                self.pairs(branches)?
                    .into_iter()
                    .map(|[condition, body]| [condition, unblocked(body)])
                    .collect(),
                otherwise.as_ref().map(|e| self.node(e)).transpose()?.map(unblocked).map(Box::new),
            ),
            Kind::For(pattern, items, body) => {
                let items = self.node(items)?;
                Op::For(Box::new(self.in_block(|this| {
                    let pattern = this.pattern(pattern, true)?;
                    Ok(Loop { pattern, items, body: this.loop_body(body)? })
                })?))
            }
            Kind::While(condition, body) => {
                Op::While(Box::new([self.node(condition)?, self.loop_body(body)?]))
            }
            Kind::Block(statements) => Op::Block(self.in_block(|this| this.block(statements))?),
            Kind::Let(target, value) => self.assignment(target, value, true)?,
            Kind::Assign(target, value) => self.assignment(target, value, false)?,
            Kind::Change(target, operator, value) => self.change(target, *operator, value)?,
            Kind::Function(name, definition) => self.definition(name, definition, expr.span)?,
            Kind::Assert(claim, message) => {
                Op::Assert(self.boxed(claim)?, message.as_ref().map(|e| self.boxed(e)).transpose()?)
            }
            Kind::Return(_) if self.frames.len() == 1 => {
                return Err(Diagnostic::new("`return` belongs inside a function."));
            }
            Kind::Return(Some(value)) => Op::Return(self.boxed(value)?),
            Kind::Return(None) => Op::Return(wrap(Op::Constant(Value::None))),
            Kind::Break | Kind::Continue if self.frame().loops == 0 => {
                return Err(Diagnostic::new("`break` and `continue` belong inside a loop."));
            }
            Kind::Break => Op::Break,
            Kind::Continue => Op::Continue,
            Kind::Import(..) => {
                return Err(Diagnostic::new("`import` belongs at the top level of a script."));
            }
            Kind::Play(_) => {
                return Err(Diagnostic::new("`play` belongs at the top level of a script.")
                    .hinting(
                        "Write `… under misere` to change the convention for one expression.",
                    ));
            }
        })
    }

    fn block(&mut self, statements: &[Expr]) -> Result<Vec<Node>> {
        let name = |statement: &Expr| {
            if let Kind::Function(name, ..) = &*statement.kind {
                Some(name.text.clone())
            } else {
                None
            }
        };
        let depth = self.frames.len();
        self.later_functions
            .extend(statements.iter().rev().filter_map(name).map(|name| (name, depth)));
        let mut nodes = Vec::new();
        for statement in statements {
            if name(statement).is_some() {
                self.later_functions.pop();
            }
            nodes.push(self.node(statement)?);
        }
        Ok(nodes)
    }

    fn loop_body(&mut self, body: &Expr) -> Result<Node> {
        self.frame().loops += 1;
        let body = self.node(body)?;
        self.frame().loops -= 1;
        Ok(unblocked(body))
    }

    fn items(&mut self, items: &[ast::Item]) -> Result<Vec<Item>> {
        // In `[a, b for …]` the clauses could be meant for both.
        if let Some(item) = items
            .iter()
            .skip(1)
            .find(|item| !item.clauses.is_empty())
            .filter(|_| items[0].clauses.is_empty())
        {
            return Err(Diagnostic::new("A comprehension after a comma could be meant to repeat the entries before it too.")
                .at(item.value.span)
                .hinting("Put the comprehension first, or join two lists with `+`, or repeat a list: `[[a, b] for …]`."));
        }
        items.iter().map(|item| self.item(&item.value, &item.clauses)).collect()
    }

    fn item(&mut self, value: &Expr, written: &[ast::Clause]) -> Result<Item> {
        self.in_block(|this| {
            let mut clauses = Vec::new();
            for clause in written {
                clauses.push(match clause {
                    ast::Clause::If(condition) => Clause::If(this.node(condition)?),
                    ast::Clause::For(pattern, items) => {
                        let items = this.node(items)?;
                        Clause::For(this.pattern(pattern, true)?, items)
                    }
                });
            }
            Ok(Item { value: this.node(value)?, clauses })
        })
    }

    fn call(&mut self, callee: &Expr, arguments: &[Argument]) -> Result<Op> {
        let callee = match &*callee.kind {
            Kind::Field(receiver, name) => {
                let function =
                    self.variable(&name.text, true).map(|op| Node { span: name.span, op });
                Callee::Method(self.node(receiver)?, name.clone(), function)
            }
            Kind::Name(name) => {
                let op =
                    self.variable(name, true).ok_or_else(|| self.unknown(name).at(callee.span))?;
                Callee::Value(Node { span: callee.span, op })
            }
            _ => Callee::Value(self.node(callee)?),
        };
        let mut site = CallSite {
            callee,
            positional: Vec::new(),
            named: Vec::new(),
            checked: None,
            shortcut: None,
        };
        for Argument { name, value } in arguments {
            match name {
                None if !site.named.is_empty() => {
                    return Err(Diagnostic::new(
                        "An argument without a name cannot follow a named one.",
                    )
                    .at(value.span));
                }
                None => site.positional.push(self.node(value)?),
                Some(name) if site.named.iter().any(|earlier| earlier.0.text == name.text) => {
                    return Err(Diagnostic::new(format!(
                        "The argument `{}` is given twice.",
                        name.text
                    ))
                    .at(name.span));
                }
                Some(name) => site.named.push((name.clone(), self.node(value)?)),
            }
        }
        if let Callee::Value(Node { op: Op::Builtin(name), .. }) = site.callee
            && is_in_order(self.registry.entry(name), &site)
        {
            site.checked = Some(name);
            if let Some(Role::Shortcut(shortcut)) = self.role_of(&site) {
                site.shortcut = Some(shortcut);
            }
        }
        Ok(match site.shortcut {
            Some(Shortcut::Bitwise(operation))
                if site.positional.len() == operation.arguments() =>
            {
                Op::Bitwise(operation, Box::new(site))
            }
            _ => Op::Call(Box::new(site)),
        })
    }

    /// The role of the built-in that is called, if it has one.
    fn role_of(&self, site: &CallSite) -> Option<Role> {
        let (Callee::Value(function) | Callee::Method(_, _, Some(function))) = &site.callee else {
            return None;
        };
        let Op::Builtin(name) = function.op else { return None };
        self.registry.entry(name).role()
    }

    /// After `under` and `play`, the names of the conventions cannot be shadowed.
    fn convention(&mut self, expr: &Expr) -> Result<Node> {
        let registry = self.registry;
        let named = |expr: &Expr| {
            let Kind::Name(name) = &*expr.kind else { return None };
            let Body::Convention(convention) = registry.find(name)?.body else { return None };
            Some(Node { span: expr.span, op: Op::Constant(Value::Convention(convention)) })
        };
        if let Kind::Field(inner, name) = &*expr.kind
            && let Some(inner) = named(inner)
        {
            let op = Op::Field(Box::new(inner), Box::new(name.clone()));
            return Ok(Node { span: expr.span, op });
        }
        named(expr).map_or_else(|| self.node(expr), Ok)
    }
}

/// Whether the arguments can go to the built-in just as they come.
fn is_in_order(builtin: &Builtin, site: &CallSite) -> bool {
    let needs_conventions = builtin.writes() && site.positional.iter().any(Node::is_under);
    builtin.function().is_some()
        && site.named.is_empty()
        && !needs_conventions
        && builtin.accepts(site.positional.len())
}

fn monoid(ast::Presentation { alphabet, relations }: &ast::Presentation) -> Monoid {
    Monoid::with_implied_relations(alphabet.names.clone(), relations.clone(), alphabet.commutative)
        .with_semigroup(!alphabet.has_identity)
}

fn is_number_literal(mut expr: &Expr) -> bool {
    loop {
        expr = match &*expr.kind {
            Kind::Group(inner) | Kind::Unary(Unary::Negate, inner) => inner,
            Kind::Binary(Operator::Divide, top, bottom)
                if matches!(*bottom.kind, Kind::Integer(_)) =>
            {
                top
            }
            kind => return matches!(kind, Kind::Integer(_)),
        };
    }
}

/// The operation, done now if it is simple arithmetic on constants.
fn folded(operator: Operator, pair: Box<[Node; 2]>) -> Op {
    if let (&Op::Constant(Value::Int(x, first)), &Op::Constant(Value::Int(y, second))) =
        (&pair[0].op, &pair[1].op)
        && let Some((n, mark)) = number::small(operator, x, y, first.max(second))
    {
        return Op::Constant(Value::Int(n, mark));
    }
    Op::Binary(operator, pair)
}

/// The statement of a block that has only one.
fn unblocked(mut body: Node) -> Node {
    match &mut body.op {
        Op::Block(statements) if statements.len() == 1 => statements.remove(0),
        _ => body,
    }
}

fn guarded(node: Node) -> Node {
    Node { span: node.span, op: Op::Guard(Guarded(Box::new(node))) }
}

/// Moves a node out of a place that is about to be overwritten.
fn take(node: &mut Node) -> Node {
    Node { span: node.span, op: std::mem::replace(&mut node.op, Op::Break) }
}

//! Resolves functions: their parameters, their defaults, and what they capture.

use std::sync::Arc;

use super::Resolver;
use crate::diagnostic::{Result, Span};
use crate::eval::scopes::Frame;
use crate::syntax::ast::{Definition, Kind, Name, Parameter};
use crate::syntax::doubts;
use crate::value::code::{Function, Node, Op};

fn block(mut statements: Vec<Node>, last: Node) -> Node {
    if statements.is_empty() {
        return last;
    }
    let span = last.span;
    statements.push(last);
    Node { span, op: Op::Block(statements) }
}

impl Resolver<'_> {
    pub(super) fn definition(
        &mut self,
        name: &Name,
        definition: &Definition,
        span: Span,
    ) -> Result<Op> {
        if self.frames.len() == 1 && self.frame().open_blocks == 0 {
            self.global(&name.text);
        }
        let op = self.function(Some(&name.text), definition)?;
        Ok(Op::Set(self.place(&name.text, true), Box::new(Node { span, op })))
    }

    /// The statements that fill in the defaults and take the patterns apart.
    fn parameters(&mut self, parameters: &[Parameter]) -> Result<Vec<Node>> {
        let mut statements = Vec::new();
        for (slot, Parameter { pattern, default }) in parameters.iter().enumerate() {
            let span = pattern.span;
            if let Some(default) = default {
                statements.push(Node { span, op: Op::Default(slot, self.boxed(default)?) });
            }
            if let Kind::Name(name) = &*pattern.kind {
                self.frame().in_blocks.push((name.clone(), slot));
            } else {
                let whole = Node { span, op: Op::Local(slot, "_".into()) };
                let op = Op::Unpack(Box::new(self.pattern(pattern, true)?), Box::new(whole));
                statements.push(Node { span, op });
            }
        }
        Ok(statements)
    }

    pub(super) fn function(
        &mut self,
        name: Option<&Arc<str>>,
        definition: &Definition,
    ) -> Result<Op> {
        let Definition { parameters, body, is_memo } = definition;
        let is_local = self.frames.len() > 1 || self.frame().open_blocks > 0;
        let whole = parameters.first().map_or(body.span, |first| first.pattern.span.to(body.span));
        let assigned = self.assigned_within(whole);
        // An inner function must find the variables that this one only assigns further on.
        if self.frames.len() > 1 {
            for assignment in self.frame().assigned {
                if !(whole.start..whole.end).contains(&assignment.span.start) {
                    self.variable(&assignment.text, false);
                }
            }
        }
        self.frames.push(Frame { size: parameters.len(), assigned, ..Frame::default() });
        let mut itself = name.filter(|_| is_local).map(|name| self.frame().declare_lasting(name));
        let preamble = self.parameters(parameters)?;
        let mut body = block(preamble, self.node(body)?);
        if *is_memo {
            let slot = *itself.get_or_insert_with(|| self.frame().new_slot());
            body = Node { span: body.span, op: Op::Memo(slot, Box::new(body)) };
        }
        let frame = self.frames.pop().unwrap_or_default();
        // A variable that is assigned first and read afterwards may well be the function's own.
        for copy in &frame.changed {
            if copy.is_plainly_outer || !frame.read.contains(&copy.slot) {
                self.warnings.push(doubts::assignment_to_a_copy(&copy.name));
            }
        }
        self.frame().globals.extend(&frame.globals);
        let spelling =
            |parameter: &Parameter| self.script.source.slice(parameter.pattern.span).into();
        let function = Function {
            name: name.cloned(),
            parameters: parameters.iter().map(spelling).collect(),
            required: parameters.iter().filter(|parameter| parameter.default.is_none()).count(),
            frame: frame.size,
            captures: frame.captures.iter().map(|capture| capture.inner).collect(),
            itself,
            copies: frame.copies,
            globals: frame.globals.into_iter().collect(),
            body,
        };
        Ok(Op::Closure(
            Arc::new(function),
            frame.captures.iter().map(|capture| capture.outer).collect(),
        ))
    }
}

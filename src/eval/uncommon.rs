//! Every operation that the inner loop of `quick/` does not do itself.

use std::sync::Arc;

use super::interpreter::{Flow, Jump, Stop};
use super::{Body, Interpreter, compare};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::code::{Node, Op};
use crate::value::{BuiltinName, Closure, Dictionary, Mark, Record, Text, Value, Values};

impl Interpreter {
    #[inline(never)]
    pub(super) fn eval_uncommon(&mut self, node: &Node) -> Flow {
        Ok(match &node.op {
            Op::Global(_, name) if let Some(builtin) = self.registry.names.get(&**name) => {
                self.builtin(builtin)?
            }
            Op::Global(_, name) if self.nesting > 0 => {
                let hint = "A ruleset sees the variables as they were when it was made, so define this one before it.";
                return Err(Diagnostic::new(format!("`{name}` has no value yet."))
                    .hinting(hint)
                    .into());
            }
            Op::Local(_, name) | Op::Global(_, name) => {
                return Err(Diagnostic::new(format!("`{name}` has no value yet.")).into());
            }
            Op::Builtin(builtin) => self.builtin(builtin)?,
            Op::Literal(literal) => self.literal(literal)?,
            Op::Guard(inner) => self.descend(|vm| vm.eval(&inner.0))?,
            Op::Interpolate(parts) => self.interpolate(parts)?,
            Op::Dictionary(entries) => self.dictionary(entries)?,
            Op::Pairs(pairs) => self.pairs(pairs)?,
            Op::Record(names, fields) => {
                let values = fields.iter().map(|field| self.eval(field)).collect::<Flow<_>>()?;
                Record::new(names.clone(), values).into()
            }
            Op::Game(braces) => {
                let left = self.options(&braces.left)?;
                let right = braces.right.as_ref().map(|items| self.options(items)).transpose()?;
                self.braces(&left, right.as_deref())?
            }
            Op::Equations(equations) => self.solve_equations(equations)?,
            Op::NormalOnly(_) if self.convention.is_misere() => {
                return Err(compare::literals_under_misere().into());
            }
            Op::NormalOnly(inner) | Op::Frame(_, inner) => self.eval(inner)?,
            Op::ScaledFraction(inner) => self.eval(inner)?.marked(Mark::Arithmetic),
            Op::Under(pair) => {
                let convention = self.convention_of(&pair[1])?;
                self.under(&pair[0], convention)?
            }
            Op::Index(pair) => {
                let container = self.arg(&pair[0])?;
                let index = self.arg(&pair[1])?;
                self.index(&container, &index)?
            }
            Op::Field(inner, name) => {
                let value = self.eval(inner)?;
                self.require_field(&value, name)?
            }
            Op::Closure(function, slots) => {
                let captured = slots.iter().map(|slot| self.stack[self.base + slot].clone());
                let captured = Values(captured.collect());
                Value::Closure(Arc::new(Closure { function: function.clone(), captured }))
            }
            Op::For(each) => self.for_loop(each)?,
            Op::While(pair) => self.while_loop(&pair[0], &pair[1])?,
            Op::Change(change) => {
                self.change(change)?;
                Value::None
            }
            Op::Default(slot, default) => {
                if let Value::Unset = self.stack[self.base + slot] {
                    self.stack[self.base + slot] = self.eval(default)?;
                }
                Value::None
            }
            Op::Memo(itself, body) => self.remembering(*itself, body)?,
            Op::Unpack(pattern, value) => {
                let value = self.eval(value)?;
                self.bind(pattern, value)?;
                Value::None
            }
            Op::Assert(claim, message) => {
                self.assert(claim, message.as_deref())?;
                Value::None
            }
            Op::Return(value) => {
                let value = self.eval(value)?;
                return self.leap(Jump::Return(value));
            }
            Op::Break => return self.leap(Jump::Break),
            Op::Continue => return self.leap(Jump::Continue),
            Op::Constant(_)
            | Op::Binary(..)
            | Op::Compare(..)
            | Op::And(_)
            | Op::Or(_)
            | Op::Call(_)
            | Op::Bitwise(..)
            | Op::Unary(..)
            | Op::List(_)
            | Op::If(..)
            | Op::Block(_)
            | Op::Set(..)
            | Op::Update(..) => self.eval(node)?,
        })
    }

    fn leap(&mut self, jump: Jump) -> Flow {
        self.jump = jump;
        Err(Stop(None))
    }

    fn builtin(&mut self, name: &'static BuiltinName) -> Result<Value> {
        let builtin = self.registry.entry(name);
        match builtin.body {
            Body::Constant(make) | Body::Family(make, _) => make(&mut self.games),
            Body::Written(_) if !builtin.takes_arguments() => self.written(builtin),
            Body::Convention(convention) => Ok(Value::Convention(convention)),
            Body::Function(_) | Body::Special(..) | Body::Written(_) => Ok(Value::Builtin(name)),
        }
    }

    fn interpolate(&mut self, parts: &[Node]) -> Flow {
        let mut text = Text::default();
        for part in parts {
            let value = self.eval(part)?;
            self.append(&mut text, &value)?;
        }
        Ok(text.into())
    }

    /// Of two pairs with one key, the later counts.
    fn pairs(&mut self, pairs: &Node) -> Flow {
        let pairs = self.arg(pairs)?;
        let mut dictionary = Dictionary::default();
        for pair in pairs.entries()? {
            dictionary.insert(self.key(&pairs.part(pair.entry(0).into()))?, pair.entry(1).into());
        }
        Ok(dictionary.into())
    }

    fn dictionary(&mut self, entries: &[[Node; 2]]) -> Flow {
        let mut dictionary = Dictionary::default();
        for [key, value] in entries {
            let written = self.arg(key)?;
            let plain = self.key(&written)?;
            let value = self.eval(value)?;
            if dictionary.get(&plain).is_some() {
                return Err(Diagnostic::new("This key is given twice.").at(key.span).into());
            }
            dictionary.insert(plain, value);
        }
        Ok(dictionary.into())
    }
}

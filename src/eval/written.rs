//! The built-ins that are written in dal.
//!
//! A definition is read when it is first named. It sees the other built-ins, and none of the user's
//! variables. What it makes is known by the call that made it, such as `turning("1-3")`.

use std::sync::Arc;

use super::interpreter::Stop;
use super::{Arg, Builtin, Interpreter, Resolver};
use crate::budget::Budget;
use crate::diagnostic::{Result, Source, Span};
use crate::error::{Error, certain};
use crate::game::Convention;
use crate::syntax::ast::{Expr, Name};
use crate::syntax::{Script, parse};
use crate::value::code::{Node, Op, Step};
use crate::value::{Globals, Object, Value};

/// Parses text at which no diagnostic can point.
pub(crate) fn unseen(text: String, budget: &Budget) -> Result<Script> {
    parse(Arc::new(Source { name: String::new(), text, base: Span::UNSEEN }), budget)
}

/// Whether the text of an argument tells it from every other.
fn is_told_by_its_text(value: &Value) -> bool {
    match value.object() {
        Some(Object::Rules(rules)) => rules.is_known_by_name(),
        _ => value.is_number() || value.to_position().is_ok(),
    }
}

impl Interpreter {
    /// The value of an expression that can see no variable.
    pub fn run_sealed(&mut self, script: &Script, expression: &Expr) -> Result<Value> {
        let mut globals = Globals::default();
        let step =
            Resolver::new(script, self.registry, &self.budget).step(expression, &mut globals)?;
        let (Step::Show(Node { op: Op::Frame(size, node), .. }), true) =
            (step, globals.0.is_empty())
        else {
            return Err(Error::internal("sealed code is not one expression").into());
        };
        let outer = std::mem::replace(&mut self.base, self.stack.len());
        self.stack.resize(self.base + size, Value::Unset);
        self.calls += 1;
        let result = self.eval(&node).map_err(Stop::into_error);
        self.calls -= 1;
        self.stack.truncate(self.base);
        self.base = outer;
        result
    }

    /// Whatever the convention, a definition means what it does in normal play.
    fn in_normal_play<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.convention, Convention::Normal);
        let result = work(self);
        self.convention = outer;
        result
    }

    pub(super) fn written(&mut self, builtin: &Builtin) -> Result<Value> {
        let name = builtin.name();
        if let Some(value) = self.written.get(name) {
            return Ok(value.clone());
        }
        let definition = certain(builtin.definition(), "a built-in has no definition")?;
        let script = unseen(format!("do\n{definition}\n{name}\nend"), &self.budget)?;
        let mut value = self.in_normal_play(|vm| vm.run_sealed(&script, &script.statements[0]))?;
        if let Some(Object::Rules(rules)) = value.object() {
            value = rules.renamed(name, true).into();
        }
        self.written.insert(name, value.clone());
        Ok(value)
    }

    pub(super) fn call_written(
        &mut self,
        builtin: &Builtin,
        args: Vec<Arg>,
        named: Vec<(Name, Arg)>,
    ) -> Result<Value> {
        let labelled = named.iter().map(|(name, arg)| (format!("{}: ", name.text), arg));
        let mut spellings = Vec::new();
        let mut is_known_by_name = true;
        for (label, arg) in args.iter().map(|arg| (String::new(), arg)).chain(labelled) {
            is_known_by_name &= is_told_by_its_text(&arg.value);
            spellings.push(label + &self.printer().spell(&arg.value)?);
        }
        let span = Span::new(Span::UNSEEN, Span::UNSEEN);
        let function = Arg { value: self.written(builtin)?, span };
        let made = self.in_normal_play(|vm| vm.invoke(&function, args, named, span))?;
        let Some(Object::Rules(rules)) = made.object() else { return Ok(made) };
        Ok(rules
            .renamed(format!("{}({})", builtin.name(), spellings.join(", ")), is_known_by_name)
            .into())
    }
}

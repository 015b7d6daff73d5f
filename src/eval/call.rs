//! Calls: of the user's functions, of built-ins, and of the values that can be called.

use std::sync::Arc;

use super::builtin::Writing;
use super::interpreter::{Flow, Stop};
use super::ir::{CallSite, Callee, Function, Place};
use super::value::Closure;
use super::{Arg, Body, Call, Element, Interpreter, Object, Registry, Value};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::game::Convention;
use crate::game::rulesets::Rules;
use crate::syntax::ast::Name;

impl Interpreter {
    /// `release` is a variable that is about to be overwritten with the result.
    pub(super) fn call_site(
        &mut self,
        site: &CallSite,
        span: Span,
        release: Option<Place>,
    ) -> Flow {
        let Callee::Value(callee) = &site.callee else {
            return self.call_method(site, span, release);
        };
        let Some(body) = site.checked else {
            let callee = self.arg(callee)?;
            return self.call_with(callee, None, site, span, release);
        };
        let mut args = self.spare.pop().unwrap_or_default();
        for argument in &site.positional {
            let arg = self.arg(argument)?;
            if let Value::Text(_) = arg.value {
                self.go_through(&arg.value)?;
            }
            args.push(arg);
        }
        release.into_iter().for_each(|place| *self.place(place) = Value::Unset);
        let mut call = Call::new(self, args);
        let mut result = body(&mut call);
        if let (Err(_), Some(Arg { value: Value::Convention(convention), .. })) =
            (&result, call.args.last())
        {
            result = result.map_err(|error| advise_under(error, Some(*convention)));
        }
        call.args.clear();
        call.vm.spare.push(call.args);
        Ok(result?)
    }

    #[inline(never)]
    fn call_method(&mut self, site: &CallSite, span: Span, release: Option<Place>) -> Flow {
        let Callee::Method(receiver, name, function) = &site.callee else {
            return self.call_site(site, span, release);
        };
        let (value, convention) = self.eval_for_writing(receiver)?;
        let receiver = Arg { value, span: receiver.span };
        match (self.field(&receiver.value, &name.text)?, function) {
            (Some(value), _) => {
                self.call_with(Arg { value, span: name.span }, None, site, span, None)
            }
            (None, Some(function)) => {
                let function = self.arg(function)?;
                self.call_with(function, Some((receiver, convention)), site, span, release)
            }
            (None, None) => {
                let message = format!(
                    "There is no function `{0}`, and this value has no field `{0}`.",
                    name.text
                );
                Err(Diagnostic::new(message)
                    .at(name.span)
                    .suggesting(&name.text, Registry::get().names())
                    .into())
            }
        }
    }

    #[inline(never)]
    fn call_with(
        &mut self,
        callee: Arg,
        receiver: Option<(Arg, Convention)>,
        site: &CallSite,
        span: Span,
        release: Option<Place>,
    ) -> Flow {
        if let Value::Builtin(builtin) = callee.value
            && let Some(writing) = builtin.writing()
        {
            return self.call_writer(&callee, writing, receiver, site, span);
        }
        let mut positional: Vec<_> = receiver.map(|receiver| receiver.0).into_iter().collect();
        for argument in &site.positional {
            positional.push(self.arg(argument)?);
        }
        let named = self.named_args(site)?;
        if let Some(place) = release {
            *self.place(place) = Value::Unset;
        }
        Ok(self.invoke(&callee, positional, named, span)?)
    }

    fn named_args(&mut self, site: &CallSite) -> Flow<Vec<(Name, Arg)>> {
        site.named.iter().map(|(name, value)| Ok((name.clone(), self.arg(value)?))).collect()
    }

    /// Calls `print`, `save` or the like, by whatever name it was reached.
    fn call_writer(
        &mut self,
        callee: &Arg,
        writing: Writing,
        receiver: Option<(Arg, Convention)>,
        site: &CallSite,
        span: Span,
    ) -> Flow {
        let mut given = Vec::from_iter(receiver);
        for node in &site.positional {
            let (value, convention) = self.eval_for_writing(node)?;
            given.push((Arg { value, span: node.span }, convention));
        }
        let named = self.named_args(site)?;
        let outer = self.convention;
        let write = || {
            let mut args = Vec::new();
            for (place, (mut arg, convention)) in given.into_iter().enumerate() {
                match writing {
                    Writing::Each if convention != outer => {
                        self.convention = convention;
                        arg.value = Value::Text(self.as_text(&arg.value)?);
                        self.convention = outer;
                    }
                    Writing::ToFile(written) if place == written => self.convention = convention,
                    _ => {}
                }
                args.push(arg);
            }
            self.invoke(callee, args, named, span)
        };
        let result = write();
        self.convention = outer;
        Ok(result?)
    }

    /// Calls a function that was itself an argument.
    pub fn apply<const N: usize>(
        &mut self,
        function: &Arg,
        arguments: [Value; N],
    ) -> Result<Value> {
        if let Value::Closure(closure) = &function.value
            && closure.function.parameters.len() == N
        {
            self.stack.extend(arguments);
            return self.run_closure(closure, self.stack.len() - N, function.span);
        }
        self.apply_all(function, arguments.into_iter())
    }

    /// Like `apply`, for any number of arguments.
    pub fn apply_all(
        &mut self,
        function: &Arg,
        arguments: impl Iterator<Item = Value>,
    ) -> Result<Value> {
        let arguments = arguments.map(|value| function.part(value)).collect();
        self.descend(|vm| vm.invoke(function, arguments, Vec::new(), function.span))
            .map_err(|error| error.at(function.span))
    }

    fn invoke(
        &mut self,
        callee: &Arg,
        mut args: Vec<Arg>,
        mut named: Vec<(Name, Arg)>,
        span: Span,
    ) -> Result<Value> {
        match &callee.value {
            Value::Closure(closure) => {
                let base = self.stack.len();
                self.stack.extend(arrange(&closure.function, args, named)?);
                self.run_closure(closure, base, span)
            }
            Value::Builtin(builtin) if let Body::Function(body) = builtin.body => {
                let convention = args.last().and_then(|last| match last.value {
                    Value::Convention(convention) => Some(convention),
                    _ => None,
                });
                let advise = |error| advise_under(error, convention);
                builtin.arrange(&mut args, &mut named).map_err(advise)?;
                let mut strings = args.iter().filter(|arg| matches!(arg.value, Value::Text(_)));
                strings.try_for_each(|arg| self.go_through(&arg.value))?;
                Call::new(self, args).run(body, named).map_err(advise)
            }
            value
                if let (Some(Object::Rules(rules)), true) = (value.object(), !named.is_empty()) =>
            {
                if let Some(arg) = args.first() {
                    return Err(arg
                        .error("Either every part of a position has a name, or none does.")
                        .hinting("A graph is written `(edges: [[1, 2]], left: [1])`."));
                }
                let (names, values): (Vec<_>, _) =
                    named.into_iter().map(|(name, arg)| (name.text, arg.value)).unzip();
                self.position(
                    rules,
                    &[Arg { value: super::Record::new(names.into(), values).into(), span }],
                )
            }
            _ if let Some((name, _)) =
                named.first().filter(|_| callee.value.object().is_some()) =>
            {
                Err(Diagnostic::new("Only functions take named arguments.").at(name.span))
            }
            value if let Some(Object::Rules(rules)) = value.object() => self.position(rules, &args),
            value if let Some(monoid) = self.monoid_of(value)? => {
                let [word] = &args[..] else {
                    return Err(Diagnostic::new("A monoid is called with one word.")
                        .hinting("Write `Q(\"a^2 b\")`."));
                };
                let parsed = crate::syntax::parse_word(&word.text()?, &monoid, &self.budget)
                    .map_err(|error| error.at(word.span))?;
                Ok(Element { word: monoid.normal_form(&parsed, &self.budget)?, monoid }.into())
            }
            value => {
                let error =
                    callee.error(format!("This is {}, which cannot be called.", value.kind()));
                Err(match value {
                    Value::List(_) | Value::Range(_) | Value::Dictionary(_) => {
                        error.hinting("An index goes in square brackets.")
                    }
                    _ => error.hinting(
                        "A product needs `*`. A variable may be hiding the function of this name.",
                    ),
                })
            }
        }
    }

    /// The sum of the positions of a ruleset that the arguments name.
    fn position(&mut self, rules: &Rules, args: &[Arg]) -> Result<Value> {
        if let [a, b] = args
            && rules.takes_pairs()
            && a.value.is_number()
            && b.value.is_number()
        {
            let pair = [a.natural()?, b.natural()?].into_iter().collect();
            return self.position(rules, &[a.part(pair)]);
        }
        let mut parts = Vec::with_capacity(args.len());
        for arg in args {
            let spread = matches!(arg.value, Value::Range(_))
                || (arg.value.is_sequence() && rules.take_and_break().is_some());
            for value in if spread { self.collect(&arg.value)? } else { vec![arg.value.clone()] } {
                let admitted = value.to_position().and_then(|position| Ok(rules.admit(position)?));
                parts.push(admitted.map_err(|error| error.at(arg.span))?);
            }
        }
        parts.iter().try_for_each(|part| rules.vet(part, &self.budget))?;
        let game = self.games.position(rules, &parts)?;
        // `nim(3)` is `*3`, but `nim(3, 4, 5)` stays a position, so that its moves can be read.
        Ok(match self.games.nim_heap(game)? {
            Some(heap) => self.games.nim(heap)?.into(),
            None => game.into(),
        })
    }

    fn run_closure(&mut self, closure: &Arc<Closure>, base: usize, span: Span) -> Result<Value> {
        let result = self.enter(closure, base, span);
        self.finish(result).map_err(Stop::into_error)
    }

    pub(super) fn prepare_frame(&mut self, closure: &Arc<Closure>) {
        let (function, base) = (&*closure.function, self.base);
        self.stack.resize(base + function.frame, Value::Unset);
        for (slot, value) in function.captures.iter().zip(closure.captured.iter()) {
            self.stack[base + slot] = value.clone();
        }
        if let Some(slot) = function.itself {
            self.stack[base + slot] = Value::Closure(closure.clone());
        }
        for (slot, outer) in &function.copies {
            self.stack[base + slot] = self.eval(outer).unwrap_or_default();
        }
    }
}

fn arrange(
    function: &Function,
    positional: Vec<Arg>,
    named: Vec<(Name, Arg)>,
) -> Result<Vec<Value>> {
    let name =
        function.name.as_ref().map_or("This function".to_owned(), |name| format!("`{name}`"));
    let usage = format!("Its parameters are ({}).", function.parameters.join(", "));
    let (wanted, given) = (function.parameters.len(), positional.len() + named.len());
    if wanted != given {
        let plural = if wanted == 1 { "" } else { "s" };
        return Err(Diagnostic::new(format!(
            "{name} takes {wanted} argument{plural}, but is given {given}."
        ))
        .hinting(usage));
    }
    let mut values: Vec<_> = positional.into_iter().map(|arg| arg.value).collect();
    values.resize(wanted, Value::Unset);
    for (key, arg) in named {
        match function.parameters.iter().position(|parameter| *parameter == key.text) {
            Some(place) if matches!(values[place], Value::Unset) => values[place] = arg.value,
            Some(_) => {
                return Err(Diagnostic::new(format!(
                    "The argument `{}` is given twice.",
                    key.text
                ))
                .at(key.span));
            }
            None => {
                return Err(Diagnostic::new(format!("{name} has no parameter `{}`.", key.text))
                    .at(key.span)
                    .hinting(usage));
            }
        }
    }
    Ok(values)
}

/// The error of a built-in, with advice if its last argument was a convention.
#[cold]
fn advise_under(error: Diagnostic, last: Option<Convention>) -> Diagnostic {
    match last {
        Some(convention) => error
            .hinting(format!("A convention follows the call: `outcome(g) under {convention}`.")),
        None => error,
    }
}

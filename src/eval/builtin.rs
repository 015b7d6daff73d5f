//! One entry for each built-in, from which help, argument checking and the reference all follow.

use std::cell::Cell;
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use rustc_hash::FxBuildHasher;

use super::access::Entries;
use super::{Interpreter, Key, Object, Text, Value, number};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::game::rulesets::{Position, Rules};
use crate::game::{Game, Games};
use crate::syntax::ast::Name;

pub(crate) struct Builtin {
    /// The ways to call it, such as `f(a, b…, key:)`: `…` repeats, and `:` marks an optional named argument.
    pub signatures: &'static [&'static str],
    pub about: &'static str,
    /// Statements with `#=>` results, which the tests run.
    pub example: &'static str,
    pub body: Body,
}

pub(crate) type Native = fn(&mut Call<'_>) -> Result<Value>;

pub(crate) enum Body {
    Function(Native),
    Constant(fn(&mut Games) -> Result<Value>),
}

/// How a function turns its arguments into text. An `under` on such an argument governs that too.
#[derive(Clone, Copy)]
pub(super) enum Writing {
    /// Each argument is spelt by itself.
    Each,
    /// The argument in this place goes to a file.
    ToFile(usize),
}

impl Builtin {
    pub(super) fn writing(&self) -> Option<Writing> {
        match self.name() {
            "print" | "str" => Some(Writing::Each),
            "save" => Some(Writing::ToFile(0)),
            "append_csv" => Some(Writing::ToFile(1)),
            _ => None,
        }
    }

    pub fn name(&self) -> &'static str {
        self.signatures[0].split('(').next().unwrap_or_default()
    }

    fn parameters(&self) -> impl Iterator<Item = impl Iterator<Item = &'static str> + Clone> {
        let inside = |signature: &'static str| {
            signature.split_once('(').map_or("", |parts| parts.1.trim_end_matches(')'))
        };
        self.signatures.iter().map(move |signature| {
            inside(signature).split(", ").filter(|parameter| !parameter.is_empty())
        })
    }

    /// The names of its optional arguments.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.parameters().flatten().filter_map(|parameter| parameter.strip_suffix(':'))
    }

    /// Whether some signature has room for exactly `count` arguments without names.
    pub(super) fn accepts(&self, count: usize) -> bool {
        self.signatures.iter().any(|signature| {
            let (mut commas, mut named, mut repeats) = (0, 0, false);
            for byte in signature.bytes() {
                commas += usize::from(byte == b',');
                named += usize::from(byte == b':');
                repeats |= !byte.is_ascii();
            }
            let listed = commas + usize::from(!signature.ends_with("()")) - named;
            count == listed || (repeats && count + 1 >= listed)
        })
    }

    fn usage(&self) -> String {
        format!("Call it as `{}`.", self.signatures.join("` or `"))
    }

    /// Checks the arguments, and moves those that name a parameter into its place.
    pub(super) fn arrange(
        &self,
        positional: &mut Vec<Arg>,
        named: &mut Vec<(Name, Arg)>,
    ) -> Result<()> {
        while let Some(place) = named.iter().position(|(name, _)| {
            self.parameters()
                .any(|mut parameters| parameters.nth(positional.len()) == Some(&name.text))
        }) {
            positional.push(named.remove(place).1);
        }
        for (name, _) in named.iter() {
            if !self.keys().any(|key| *key == *name.text) {
                let message =
                    format!("`{}` takes no further argument named `{}`.", self.name(), name.text);
                return Err(Diagnostic::new(message)
                    .at(name.span)
                    .hinting(self.usage())
                    .suggesting(&name.text, self.keys()));
            }
        }
        if self.accepts(positional.len()) {
            return Ok(());
        }
        let count = positional.len();
        let message = format!(
            "`{}` cannot be called with {count} argument{}.",
            self.name(),
            if count == 1 { "" } else { "s" }
        );
        Err(Diagnostic::new(message).hinting(self.usage()))
    }
}

/// Every built-in, by name.
pub(crate) struct Registry(IndexMap<&'static str, &'static Builtin, FxBuildHasher>);

impl Registry {
    pub fn get() -> &'static Registry {
        static ALL: LazyLock<Registry> = LazyLock::new(|| {
            let builtins =
                crate::library::TOPICS.iter().flat_map(|topic| topic.1.iter().copied().flatten());
            Registry(builtins.map(|builtin| (builtin.name(), builtin)).collect())
        });
        &ALL
    }

    pub fn find(&self, name: &str) -> Option<&'static Builtin> {
        self.0.get(name).copied()
    }

    pub fn names<'a>(&self) -> impl Iterator<Item = &'a str> {
        self.0.values().map(|builtin| -> &'a str { builtin.name() })
    }
}

/// An argument, and where it was written.
#[derive(Clone)]
pub(crate) struct Arg {
    pub value: Value,
    pub span: Span,
}

impl Arg {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.span)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        self.value.expected(what).at(self.span)
    }

    /// An engine's error, pointing here if this argument is at fault and not merely hard.
    pub fn blame(&self, error: crate::Error) -> Diagnostic {
        let error = Diagnostic::from(error);
        if error.kind() == crate::ErrorKind::Invalid { error.at(self.span) } else { error }
    }

    /// This argument, narrowed to one entry of its list for the sake of messages.
    pub fn entry(&self, place: usize) -> Arg {
        Arg {
            value: self.value.clone(),
            span: Span { entry: self.span.entry.or(u32::try_from(place).ok()), ..self.span },
        }
    }

    /// A part of this argument, such as an entry of its list.
    pub fn part(&self, value: Value) -> Arg {
        Arg { value, span: self.span }
    }

    pub fn ratio(&self) -> Result<BigRational> {
        number::as_ratio(&self.value)
            .map(|ratio| ratio.into_owned())
            .ok_or_else(|| self.expected("a finite number"))
    }

    pub fn integer(&self) -> Result<BigInt> {
        number::as_integer(&self.value).ok_or_else(|| self.expected("a whole number"))
    }

    pub fn natural(&self) -> Result<BigUint> {
        let natural = number::as_integer(&self.value).and_then(|n| n.try_into().ok());
        natural.ok_or_else(|| self.expected("a whole number, 0 or more,"))
    }

    /// A count or an index.
    pub fn size(&self) -> Result<usize> {
        let small = u32::try_from(self.natural()?).map(|size| size as usize);
        small.map_err(|_| {
            Diagnostic::too_large("This number is too large: it must be below 2^32.").at(self.span)
        })
    }

    pub fn positive(&self) -> Result<usize> {
        self.size().and_then(|size| {
            if size > 0 { Ok(size) } else { Err(self.error("This must be at least 1.")) }
        })
    }

    pub fn boolean(&self) -> Result<bool> {
        self.value.truth().map_err(|error| error.at(self.span))
    }

    pub fn text(&self) -> Result<Arc<Text>> {
        match &self.value {
            Value::Text(text) => Ok(text.clone()),
            _ => Err(self.expected("a string")),
        }
    }

    pub fn rules(&self) -> Result<Rules> {
        match self.value.object() {
            Some(Object::Rules(rules)) => Ok(rules.clone()),
            _ => Err(self.expected("a ruleset, such as `0.123` or `kayles`,")),
        }
    }

    pub fn impartial_rules(&self) -> Result<Rules> {
        let rules = self.rules()?;
        if rules.is_impartial() {
            Ok(rules)
        } else {
            Err(self.error("This ruleset is partizan, but an impartial one is needed here."))
        }
    }

    pub fn entries(&self) -> Result<Entries> {
        self.value.iterate().map_err(|error| error.at(self.span))
    }

    pub fn key(&self) -> Result<Key> {
        Key::new(&self.value).map_err(|error| error.at(self.span))
    }

    pub fn position(&self) -> Result<Position> {
        self.value.to_position().map_err(|error| error.at(self.span))
    }

    pub fn function(&self) -> Result<Arg> {
        match self.value.is_function() || self.value.object().is_some() {
            true => Ok(self.clone()),
            false => Err(self.expected("a function, such as `x => x + 1`,")),
        }
    }
}

/// A call of a built-in, whose arguments have been counted.
pub(crate) struct Call<'a> {
    pub vm: &'a mut Interpreter,
    pub args: Vec<Arg>,
    named: Vec<Named>,
}

struct Named {
    name: Name,
    arg: Arg,
    was_read: Cell<bool>,
}

impl Named {
    fn read(&self) -> Arg {
        self.was_read.set(true);
        self.arg.clone()
    }
}

impl<'a> Call<'a> {
    #[inline]
    pub(super) fn new(vm: &'a mut Interpreter, args: Vec<Arg>) -> Call<'a> {
        Call { vm, args, named: Vec::new() }
    }

    /// Runs a built-in, and warns of each named argument that it had no use for.
    pub(super) fn run(mut self, body: Native, named: Vec<(Name, Arg)>) -> Result<Value> {
        let unread = |(name, arg)| Named { name, arg, was_read: Cell::new(false) };
        self.named.extend(named.into_iter().map(unread));
        let result = body(&mut self)?;
        for Named { name, arg, was_read } in &self.named {
            if !was_read.get() && !matches!(arg.value, Value::None) {
                let message = format!("`{}:` has no effect in this call.", name.text);
                self.vm.warn(Diagnostic::new(message).at(name.span).hinting("Leave it out."))?;
            }
        }
        Ok(result)
    }

    pub fn named(&self, key: &str) -> Option<Arg> {
        self.named.iter().find(|named| *named.name.text == *key).map(Named::read)
    }

    pub fn all_named(&self) -> impl Iterator<Item = (Arc<str>, Arg)> {
        self.named.iter().map(|named| (named.name.text.clone(), named.read()))
    }

    /// A named argument, converted, unless it is absent or `none`.
    pub fn option<T>(
        &self,
        key: &str,
        convert: impl FnOnce(&Arg) -> Result<T>,
    ) -> Result<Option<T>> {
        self.named(key)
            .filter(|arg| !matches!(arg.value, Value::None))
            .as_ref()
            .map(convert)
            .transpose()
    }

    /// The argument as a game, under the present convention.
    pub fn game(&mut self, place: usize) -> Result<Game> {
        self.vm.game(&self.args[place].value).map_err(|error| error.at(self.args[place].span))
    }

    /// The argument as a game whose very tree matters.
    pub fn tree(&mut self, place: usize) -> Result<Game> {
        self.vm.tree(&self.args[place].value).map_err(|error| error.at(self.args[place].span))
    }

    /// The entries of an argument that can be looped over.
    pub fn items(&mut self, place: usize) -> Result<Vec<Value>> {
        self.vm.collect(&self.args[place].value).map_err(|error| error.at(self.args[place].span))
    }

    pub fn parts(&mut self, arg: &Arg) -> Result<Vec<Arg>> {
        let items = self.vm.collect(&arg.value).map_err(|error| error.at(arg.span))?;
        Ok(items
            .into_iter()
            .enumerate()
            .map(|(place, value)| Arg { value, ..arg.entry(place) })
            .collect())
    }

    pub fn pair(&mut self, arg: &Arg) -> Result<[Arg; 2]> {
        let parts = if arg.value.is_sequence() { self.parts(arg)? } else { Vec::new() };
        parts.try_into().map_err(|_| {
            arg.error(format!(
                "A pair `[a, b]` is needed here, and {} is not one.",
                self.vm.brief(&arg.value)
            ))
        })
    }

    /// The arguments from `first` on, or the entries of the only one if that is a list.
    pub fn spread(&mut self, first: usize) -> Result<Vec<Arg>> {
        match &self.args[first..] {
            [only] if only.value.is_sequence() => self.parts(&only.clone()),
            all => Ok(all.to_vec()),
        }
    }
}

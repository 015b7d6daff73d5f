//! The arguments of a built-in, and the readers of their plainest kinds.
//!
//! `call.args[1].size()?` reads a count, or gives an error that points at that argument.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

use super::Interpreter;
use super::builtin::Native;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::game::Game;
use crate::game::data::graph::Vertex;
use crate::game::data::{Cell, Graph, Grid};
use crate::game::rulesets::{Position, Rules};
use crate::syntax::ast::Name;
use crate::value::{Entries, Object, Text, Value, number};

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

    pub fn has_no_entries(&self) -> Diagnostic {
        self.error("This has no entries.")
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
        if let Value::Int(n, _) = self.value
            && let Ok(size) = u32::try_from(n)
        {
            return Ok(size as usize);
        }
        let small = u32::try_from(self.natural()?).map(|size| size as usize);
        small.map_err(|_| {
            Diagnostic::too_large("This number is too large: it must be below 2^32.").at(self.span)
        })
    }

    pub fn positive(&self) -> Result<usize> {
        match self.size()? {
            0 => Err(self.error("This must be at least 1.")),
            size => Ok(size),
        }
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

    pub fn position(&self) -> Result<Position> {
        self.value.to_position().map_err(|error| error.at(self.span))
    }

    pub fn grid(&self) -> Result<&Arc<Grid>> {
        match self.value.object() {
            Some(Object::Grid(grid)) => Ok(grid),
            _ => Err(self.expected("a grid, such as `grid(\"x.|.o\")`,")),
        }
    }

    /// `[row, column]`, which need not be on any grid.
    pub fn cell(&self) -> Result<Cell> {
        if let Value::List(list) = &self.value
            && let Some(&[Value::Int(row, _), Value::Int(column, _)]) = list.as_slice()
        {
            let within = |n: i64| n.clamp(isize::MIN as i64, isize::MAX as i64) as isize;
            return Ok(Cell::new(within(row), within(column)));
        }
        Err(self.error("A cell is needed here: `[row, column]`, counting from 0."))
    }

    pub fn cell_of(&self, grid: &Grid) -> Result<Cell> {
        let cell = self.cell()?;
        if grid.get(cell).is_none() {
            let Cell { row, column } = cell;
            let size = format!("{} by {}", grid.rows(), grid.columns());
            return Err(self
                .error(format!("The cell [{row}, {column}] is not on the grid, which is {size}."))
                .hinting("Rows and columns count from 0. `get(g, cell)` reads a cell off the grid as \"#\"."));
        }
        Ok(cell)
    }

    /// A string of one character.
    pub fn letter(&self) -> Result<char> {
        self.text()?.parse().map_err(|_| self.error("A string of one character is needed here."))
    }

    pub fn graph(&self) -> Result<&Arc<Graph>> {
        match self.value.object() {
            Some(Object::Graph(graph)) => Ok(graph),
            _ => Err(self.expected("a graph, such as `graph([[0, 1]])`,")),
        }
    }

    pub fn vertex_of(&self, graph: &Graph) -> Result<Vertex> {
        let name = self.position()?;
        graph.find(&name).ok_or_else(|| self.error(format!("The graph has no vertex {name}.")))
    }

    pub fn function(&self) -> Result<Arg> {
        if self.value.is_function() || self.value.object().is_some() {
            return Ok(self.clone());
        }
        Err(self.expected("a function, such as `x => x + 1`,"))
    }

    /// The entries of an argument that can be looped over.
    pub fn items(&self, budget: &crate::Budget) -> Result<Vec<Value>> {
        self.value.items(budget).map_err(|error| error.at(self.span))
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
    was_read: std::cell::Cell<bool>,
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
        let unread = |(name, arg)| Named { name, arg, was_read: false.into() };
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
        match self.named(key) {
            None | Some(Arg { value: Value::None, .. }) => Ok(None),
            Some(arg) => convert(&arg).map(Some),
        }
    }

    /// The argument as a game, under the present convention.
    pub fn game(&mut self, place: usize) -> Result<Game> {
        self.vm.game_of(&self.args[place])
    }

    /// The argument as a game whose very tree matters.
    pub fn tree(&mut self, place: usize) -> Result<Game> {
        self.vm.tree_of(&self.args[place])
    }

    /// The entries of an argument that can be looped over.
    pub fn items(&mut self, place: usize) -> Result<Vec<Value>> {
        self.args[place].items(&self.vm.budget)
    }

    pub fn parts(&mut self, arg: &Arg) -> Result<Vec<Arg>> {
        let items = arg.items(&self.vm.budget)?;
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

//! Changed copies: `put(xs, i, x)`, and the assignments that are short for it, such as `d[k].f += 1`.
//!
//! A value that nothing else holds is changed where it is, which nobody can tell from a copy.

use std::sync::Arc;

use super::interpreter::Flow;
use super::{Arg, Interpreter, place_within};
use crate::diagnostic::Result;
use crate::game::data::{Graph, Grid};
use crate::render::ascii;
use crate::syntax::ast::Operator;
use crate::value::code::Change;
use crate::value::{Object, Text, Value};

struct Step {
    key: Arg,
    is_field: bool,
}

impl Interpreter {
    /// The container, with one entry changed or added.
    pub fn put(&mut self, container: Arg, key: &Arg, entry: Arg) -> Result<Value> {
        // If the container is shared, a few dozen of its entries are copied.
        self.budget.spend(16)?;
        match container.value {
            Value::List(_) | Value::Range(_) => {
                let mut list = container.value.into_list(&self.budget)?;
                let place = place_within(key, list.len() as u128)? as usize;
                Arc::make_mut(&mut list).set(place, entry.value);
                Ok(Value::List(list))
            }
            Value::Dictionary(mut dictionary) => {
                Arc::make_mut(&mut dictionary).insert(self.key(key)?, entry.value);
                Ok(Value::Dictionary(dictionary))
            }
            Value::Record(mut record) => {
                Arc::make_mut(&mut record).set(&key.text()?, entry.value);
                Ok(Value::Record(record))
            }
            Value::Text(text) => {
                let place = place_within(key, text.characters() as u128)? as usize;
                let mut changed = text.slice(0..place);
                changed.push(&Text::typed(entry.letter()?), ascii::string);
                changed.push(&text.slice(place + 1..text.characters()), ascii::string);
                Ok(changed.into())
            }
            _ if let Some(Object::Grid(grid)) = container.value.object() => {
                self.budget.spend(grid.symbols().len() / 64)?;
                let symbol =
                    Grid::require_symbol(entry.letter()?).map_err(|error| entry.blame(error))?;
                let mut grid = Grid::clone(grid);
                grid.set(key.cell_of(&grid)?, symbol);
                Ok(grid.into())
            }
            _ if let Some(Object::Graph(graph)) = container.value.object() => {
                self.budget.spend(graph.order() / 8)?;
                let label =
                    if let Value::None = entry.value { None } else { Some(entry.position()?) };
                let mut graph = Graph::clone(graph);
                graph
                    .set_label(key.vertex_of(&graph)?, label)
                    .map_err(|error| entry.blame(error))?;
                Ok(graph.into())
            }
            _ => {
                Err(container
                    .expected("a list, a dictionary, a record, a string, a grid or a graph"))
            }
        }
    }

    pub(super) fn change(&mut self, change: &Change) -> Flow<()> {
        let mut path = Vec::with_capacity(change.path.len());
        for selector in &change.path {
            path.push(Step { key: self.arg(&selector.key)?, is_field: selector.is_field });
        }
        let entry = self.arg(&change.value)?;
        let whole = self.arg(&change.variable)?;
        self.release(Some(change.place));
        *self.place(change.place) = self.changed(whole, &path, change.operator, entry)?;
        Ok(())
    }

    fn changed(
        &mut self,
        mut whole: Arg,
        path: &[Step],
        operator: Option<Operator>,
        mut entry: Arg,
    ) -> Result<Value> {
        let Some((Step { key, is_field }, rest)) = path.split_first() else {
            let Some(operator) = operator else { return Ok(entry.value) };
            return self.binary(operator, whole, entry);
        };
        if *is_field && !matches!(whole.value, Value::Record(_)) {
            return Err(whole.expected("a record, to have a field changed,"));
        }
        if operator.is_some() || !rest.is_empty() {
            let part = Arg { value: self.index(&whole, key)?, span: whole.span.to(key.span) };
            // The whole lets go of the part, so that the part too can be changed where it is.
            if matches!(whole.value, Value::List(_) | Value::Dictionary(_) | Value::Record(_)) {
                let container = Arg { value: std::mem::take(&mut whole.value), span: whole.span };
                whole.value = self.put(container, key, key.part(Value::None))?;
            }
            entry = Arg { span: entry.span, value: self.changed(part, rest, operator, entry)? };
        }
        self.put(whole, key, entry)
    }
}

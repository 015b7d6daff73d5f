//! The entries of lists and of games, with their `for` and `if` clauses.

use super::interpreter::Flow;
use super::{Arg, Interpreter, Region};
use crate::value::code::{Clause, Item, Node, Pattern};
use crate::value::{List, Value};

/// Where the entries go.
pub(super) trait Gatherer {
    fn take(&mut self, vm: &mut Interpreter, entry: &Node) -> Flow<()>;

    /// The values that it holds, which a collection must keep.
    fn held(&mut self) -> &mut [Value];
}

impl Gatherer for Vec<Value> {
    #[inline(always)]
    fn take(&mut self, vm: &mut Interpreter, entry: &Node) -> Flow<()> {
        self.push(vm.eval(entry)?);
        Ok(())
    }

    fn held(&mut self) -> &mut [Value] {
        self
    }
}

/// One `for` clause, while it runs.
struct Turns<'a, G> {
    entry: &'a Node,
    /// The clauses after it.
    rest: &'a [Clause],
    gatherer: &'a mut G,
    /// How many values the gatherer held before the first turn.
    earlier: usize,
    region: Region,
}

impl Interpreter {
    pub(super) fn list(&mut self, items: &[Item]) -> Flow<List> {
        let is_plain = items.iter().all(|item| item.clauses.is_empty());
        let mut values = Vec::with_capacity(if is_plain { items.len() } else { 8 });
        for item in items {
            self.comprehend(&item.value, &item.clauses, &mut values)?;
        }
        Ok(List::from(values))
    }

    /// The options on one side of a game, each with the place where it was written.
    pub(super) fn options(&mut self, items: &[Item]) -> Flow<Vec<Arg>> {
        let mut options = Vec::new();
        let mut values = Vec::new();
        for item in items {
            if item.clauses.is_empty() {
                options.push(self.arg(&item.value)?);
                continue;
            }
            self.comprehend(&item.value, &item.clauses, &mut values)?;
            options.extend(values.drain(..).map(|value| Arg { value, span: item.value.span }));
        }
        Ok(options)
    }

    #[inline(always)]
    pub(super) fn comprehend(
        &mut self,
        entry: &Node,
        mut clauses: &[Clause],
        gatherer: &mut impl Gatherer,
    ) -> Flow<()> {
        while let Some(clause) = clauses.split_off_first() {
            match clause {
                Clause::If(condition) if self.test(condition)? => {}
                Clause::If(_) => return Ok(()),
                Clause::For(pattern, items) => {
                    return self
                        .descend(|vm| vm.for_clause(pattern, items, entry, clauses, gatherer));
                }
            }
        }
        gatherer.take(self, entry)
    }

    #[inline(never)]
    fn for_clause<G: Gatherer>(
        &mut self,
        pattern: &Pattern,
        items: &Node,
        entry: &Node,
        rest: &[Clause],
        gatherer: &mut G,
    ) -> Flow<()> {
        let items = self.arg(items)?;
        let mut turns =
            Turns { entry, rest, earlier: gatherer.held().len(), gatherer, region: self.region() };
        match (pattern, &items.value) {
            (&Pattern::Bind(place), Value::Range(range)) => {
                for n in range.numbers() {
                    self.set_number(place, n);
                    self.clause_turn(&mut turns)?;
                }
            }
            (&Pattern::Bind(place), Value::List(list)) if let Some(entries) = list.as_slice() => {
                for item in entries {
                    *self.place(place) = item.clone();
                    self.clause_turn(&mut turns)?;
                }
            }
            _ => {
                for item in items.entries()? {
                    self.bind(pattern, item)?;
                    self.clause_turn(&mut turns)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn clause_turn(&mut self, turns: &mut Turns<'_, impl Gatherer>) -> Flow<()> {
        self.budget.tick()?;
        self.comprehend(turns.entry, turns.rest, turns.gatherer)?;
        Ok(self.end_turn(&mut turns.region, &mut turns.gatherer.held()[turns.earlier..])?)
    }
}

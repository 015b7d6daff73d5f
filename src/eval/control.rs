//! Comprehensions, patterns and assertions.

use super::interpreter::Flow;
use super::ir::{Clause, Item, Node, Op, Pattern};
use super::{Arg, Interpreter, Value};
use crate::diagnostic::{Diagnostic, Result};

impl Interpreter {
    #[inline]
    pub(super) fn bind(&mut self, pattern: &Pattern, value: Value) -> Result<()> {
        match pattern {
            Pattern::Bind(place) => *self.place(*place) = value,
            Pattern::List(_, span) if !value.is_sequence() => {
                return Err(value.expected("a list to take apart").at(*span));
            }
            Pattern::List(parts, span) => {
                let length = value.length().unwrap_or(0);
                if length != parts.len() as u128 {
                    let message = format!(
                        "This pattern has {} parts, but the list has {length}.",
                        parts.len()
                    );
                    return Err(Diagnostic::new(message).at(*span));
                }
                parts
                    .iter()
                    .zip(value.iterate()?)
                    .try_for_each(|(part, item)| self.bind(part, item))?;
            }
        }
        Ok(())
    }

    pub(super) fn options(&mut self, items: &[Item]) -> Flow<Vec<Arg>> {
        let mut options = Vec::new();
        self.generate(items, &mut |arg| options.push(arg))?;
        Ok(options)
    }

    pub(super) fn generate(&mut self, items: &[Item], take: &mut dyn FnMut(Arg)) -> Flow<()> {
        items.iter().try_for_each(|item| self.comprehend(&item.value, &item.clauses, take))
    }

    fn comprehend(
        &mut self,
        value: &Node,
        clauses: &[Clause],
        take: &mut dyn FnMut(Arg),
    ) -> Flow<()> {
        match clauses {
            [] => self.arg(value).map(take),
            [Clause::If(condition), ..] if !self.test(condition)? => Ok(()),
            [Clause::If(_)] => self.comprehend(value, &[], take),
            [Clause::If(_), rest @ ..] => self.descend(|vm| vm.comprehend(value, rest, take)),
            [Clause::For(pattern, items), rest @ ..] => self.descend(|vm| {
                for item in vm.eval(items)?.iterate().map_err(|error| error.at(items.span))? {
                    vm.budget.tick()?;
                    vm.bind(pattern, item)?;
                    vm.comprehend(value, rest, take)?;
                }
                Ok(())
            }),
        }
    }

    pub(super) fn assert(&mut self, claim: &Node, message: Option<&Node>) -> Flow<()> {
        let (inner, convention) = match &claim.op {
            Op::Under(pair) => (&pair[0], self.convention_of(&pair[1])?),
            _ => (claim, self.convention),
        };
        let outer = std::mem::replace(&mut self.convention, convention);
        let failure = self.refute(inner);
        self.convention = outer;
        let Some(mut error) = failure? else { return Ok(()) };
        if let Some(message) = message {
            let message = self.eval(message)?;
            error.0.message = format!("This assertion failed: {}", self.show(&message)?);
        }
        Err(error.at(claim.span).into())
    }

    /// The failure of a claim, showing both sides if it is a comparison.
    fn refute(&mut self, claim: &Node) -> Flow<Option<Diagnostic>> {
        let failure = || Diagnostic::new("This assertion failed.");
        let Op::Compare(how, pair) = &claim.op else {
            return Ok((!self.test(claim)?).then(failure));
        };
        let (a, b) = (self.arg(&pair[0])?, self.arg(&pair[1])?);
        if self.relate(*how, &a, &b).map_err(|error| error.at(claim.span))? {
            return Ok(None);
        }
        let sides = format!(
            "The left side is {}, and the right side is {}.",
            self.brief(&a.value),
            self.brief(&b.value)
        );
        Ok(Some(failure().hinting(sides)))
    }
}

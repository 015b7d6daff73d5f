//! Loops, patterns and assertions.

use super::Interpreter;
use super::interpreter::Flow;
use crate::diagnostic::{Diagnostic, Result};
use crate::value::Value;
use crate::value::code::{Loop, Node, Op, Pattern};

impl Interpreter {
    pub(super) fn for_loop(&mut self, Loop { pattern, items, body }: &Loop) -> Flow {
        let items = self.arg(items)?;
        if let (Pattern::Bind(place), Value::Range(range)) = (pattern, &items.value) {
            self.count_through(*place, **range, body)?;
            return Ok(Value::None);
        }
        let mut region = self.region();
        for item in items.entries()? {
            self.bind(pattern, item)?;
            if !self.turn(body, &mut region)? {
                break;
            }
        }
        Ok(Value::None)
    }

    #[inline(never)]
    pub(super) fn while_loop(&mut self, condition: &Node, body: &Node) -> Flow {
        let mut region = self.region();
        while self.test(condition)? && self.turn(body, &mut region)? {}
        Ok(Value::None)
    }

    #[inline]
    pub(super) fn bind(&mut self, pattern: &Pattern, value: Value) -> Result<()> {
        match pattern {
            Pattern::Bind(place) => *self.place(*place) = value,
            Pattern::List(parts, _)
                if let Value::List(list) = &value
                    && let Some(items) = list.as_slice()
                    && items.len() == parts.len() =>
            {
                for (part, item) in parts.iter().zip(items) {
                    self.bind(part, item.clone())?;
                }
            }
            Pattern::List(_, span) if !value.is_sequence() => {
                return Err(value.expected("a list to take apart").at(*span));
            }
            Pattern::List(parts, span) => {
                let wanted = parts.len();
                let length = value.length().unwrap_or(0);
                if length != wanted as u128 {
                    let message =
                        format!("This pattern has {wanted} parts, but the list has {length}.");
                    return Err(Diagnostic::new(message).at(*span));
                }
                for (part, item) in parts.iter().zip(value.iterate()?) {
                    self.bind(part, item)?;
                }
            }
        }
        Ok(())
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
            error.0.message = format!("This assertion failed: {}", self.printer().show(&message)?);
        }
        Err(error.at(claim.span).into())
    }

    /// The failure of a claim, showing both sides if it is a comparison.
    fn refute(&mut self, claim: &Node) -> Flow<Option<Diagnostic>> {
        let failure = || Diagnostic::new("This assertion failed.");
        let Op::Compare(how, pair) = &claim.op else {
            return Ok((!self.test(claim)?).then(failure));
        };
        let a = self.arg(&pair[0])?;
        let b = self.arg(&pair[1])?;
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

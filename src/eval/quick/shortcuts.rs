//! The built-ins that the inner loop answers itself, when their arguments are of the usual kind.

use super::{Quick, STOPPED, Tag};
use crate::eval::{Arg, Interpreter};
use crate::syntax::ast::Operator;
use crate::value::code::{CallSite, Node, Op, Shortcut};
use crate::value::number::Bitwise;
use crate::value::{Mark, Value};

impl Interpreter {
    #[inline(always)]
    pub(super) fn shortcut(&mut self, node: &Node, site: &CallSite, shortcut: Shortcut) -> Quick {
        match (shortcut, &site.positional[..]) {
            (Shortcut::Length, [list]) if let Some(Value::List(items)) = self.peek(list) => {
                Quick::int(items.len() as i64, Mark::Clean)
            }
            (Shortcut::Floor, [fraction])
                if let Op::Binary(Operator::Divide, pair) = &fraction.op =>
            {
                self.whole_quotient(node, site, pair)
            }
            _ => self.other_call(node, site, None),
        }
    }

    #[inline(never)]
    pub(super) fn bitwise(&mut self, node: &Node, site: &CallSite, operation: Bitwise) -> Quick {
        let a = go!(self.quick(&site.positional[0]));
        let mut b = None;
        if let Tag::Int(_) = a.tag {
            let second = match site.positional.get(1) {
                Some(second) => *b.insert(go!(self.quick(second))),
                None => a,
            };
            if let Tag::Int(_) = second.tag
                && let Some(n) = operation.small(a.number, second.number)
            {
                return Quick::int(n, Mark::Clean);
            }
        }
        self.after_all(node, site, a, b)
    }

    fn whole_quotient(&mut self, node: &Node, site: &CallSite, pair: &[Node; 2]) -> Quick {
        let a = go!(self.quick(&pair[0]));
        let mut b = None;
        if let Tag::Int(_) = a.tag
            && let Quick { tag: Tag::Int(_), number: divisor @ 1.. } =
                *b.insert(go!(self.quick(&pair[1])))
        {
            return Quick::int(a.number.div_euclid(divisor), Mark::Clean);
        }
        let fraction = self.in_general(&site.positional[0], pair, a, b, |vm, a, b| {
            vm.binary(Operator::Divide, a, b)
        });
        self.after_all(node, site, go!(fraction), None)
    }

    /// Calls the built-in after all. A second argument may not have been evaluated yet.
    #[inline(never)]
    fn after_all(&mut self, node: &Node, site: &CallSite, a: Quick, b: Option<Quick>) -> Quick {
        let mut args = vec![Arg { value: self.take(a), span: site.positional[0].span }];
        if let Some(second) = site.positional.get(1) {
            let b = go!(b.unwrap_or_else(|| self.quick(second)));
            args.push(Arg { value: self.take(b), span: second.span });
        }
        let result = site.checked.map_or(Ok(Value::None), |name| self.call_checked(name, args));
        self.pack(result.map_err(|error| error.at(node.span).into()))
    }
}

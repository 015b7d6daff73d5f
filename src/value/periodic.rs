//! Reads from a function's text whether it respects residues, so that a finite check proves all.

use super::code::{Node, Op};
use super::{Closure, Value};
use crate::syntax::ast::{Operator, Unary};

impl Closure {
    /// Whether it is a polynomial in its parameters, with whole coefficients.
    pub fn is_polynomial(&self) -> bool {
        self.polynomial(&self.function.body)
    }

    /// An m such that, on whole numbers, the result depends only on the arguments modulo m.
    pub fn modulus(&self) -> Option<u64> {
        self.period(&self.function.body)
    }

    fn polynomial(&self, node: &Node) -> bool {
        match &node.op {
            Op::Constant(value) => matches!(value, Value::Int(..)),
            Op::Local(slot, _) => *slot < self.function.parameters.len(),
            Op::Unary(Unary::Negate, inner) => self.polynomial(inner),
            Op::Binary(Operator::Add | Operator::Subtract | Operator::Times, pair) => {
                pair.iter().all(|part| self.polynomial(part))
            }
            Op::Binary(Operator::Power, pair) => {
                self.polynomial(&pair[0]) && matches!(pair[1].op, Op::Constant(Value::Int(0.., _)))
            }
            Op::Block(statements) => matches!(&statements[..], [only] if self.polynomial(only)),
            _ => false,
        }
    }

    fn period(&self, node: &Node) -> Option<u64> {
        let common = |parts: &mut dyn Iterator<Item = &Node>| {
            parts.map(|part| self.period(part)).try_fold(1, |all: u64, next| {
                (all / num_integer::gcd(all, next?)).checked_mul(next?)
            })
        };
        match &node.op {
            Op::Constant(_) => Some(1),
            Op::Binary(Operator::Remainder, pair)
                if let Op::Constant(Value::Int(modulus @ 1.., _)) = pair[1].op
                    && self.polynomial(&pair[0]) =>
            {
                Some(modulus as u64)
            }
            Op::Binary(_, pair) | Op::Compare(_, pair) | Op::And(pair) | Op::Or(pair) => {
                common(&mut pair.iter())
            }
            Op::Unary(_, inner) => self.period(inner),
            Op::List(items) if items.iter().all(|item| item.clauses.is_empty()) => {
                common(&mut items.iter().map(|item| &item.value))
            }
            Op::Block(statements) => common(&mut statements.iter()),
            _ => None,
        }
    }
}

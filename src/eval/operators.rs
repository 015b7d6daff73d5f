//! What each operator does to each kind of value.

use std::sync::Arc;

use super::{Arg, Element, Interpreter, Object, Pair, Value, number};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Game;
use crate::monoid::Monoid;
use crate::quotient::Kind;
use crate::syntax::ast::{Operator, Unary};

fn is_game_or_number(value: &Value) -> bool {
    matches!(value, Value::Game(..)) || value.is_number()
}

impl Interpreter {
    pub(super) fn unary(&mut self, operator: Unary, operand: &Arg) -> Result<Value> {
        match (operator, &operand.value) {
            (Unary::Not, _) => Ok((!operand.boolean()?).into()),
            (Unary::Negate, value) if value.is_number() => Ok(number::negate(value)),
            (Unary::Negate, &Value::Game(game, mark)) => {
                Ok(Value::Game(self.games.negative(game, &self.budget)?, mark))
            }
            (Unary::Negate, _) => Err(operand.expected("a number or a game")),
            (Unary::PlusMinus, value) => {
                let game = self.game_of(operand)?;
                Ok(Value::Game(self.switch(game)?, value.mark()))
            }
        }
    }

    fn switch(&mut self, game: Game) -> Result<Game> {
        let negative = self.games.negative(game, &self.budget)?;
        Ok(self.games.with_options(&[game], &[negative])?)
    }

    pub fn binary(&mut self, operator: Operator, a: Arg, b: Arg) -> Result<Value> {
        use Operator::{
            Add, Copies, Divide, Join, PlusMinus, Power, Range, Subtract, TightTimes, Times,
        };
        let mark = a.value.mark().max(b.value.mark());
        let playable = is_game_or_number(&a.value) && is_game_or_number(&b.value);
        match (operator, &a.value, &b.value) {
            (Range, ..) => {
                let end = |arg: &Arg| {
                    i64::try_from(arg.integer()?).map_err(|_| Diagnostic::too_large("The ends of a range must be within ±2^63.").at(arg.span))
                };
                Ok(Value::Range(Arc::new((end(&a)?, end(&b)?))))
            }
            (Join, ..) => {
                let (first, second) = (self.tree_of(&a)?, self.tree_of(&b)?);
                Ok(self.games.join(first, second)?.into())
            }
            (Copies, x, y) if x.is_number() && is_game_or_number(y) => self.copies(&a, &b),
            (Times | TightTimes, x, Value::Game(..)) if x.is_number() => self.copies(&a, &b),
            (Times | TightTimes | Copies, Value::Game(..), _) => Err(a
                .error("A game cannot be multiplied by anything.")
                .hinting("The count goes first: `3 * g` is three copies of g. For a sum with a nim heap, write `g + *3`.")),
            (Divide, Value::Game(..), _) => {
                Err(a.error("A game cannot be divided.").hinting("For copies of a fraction, write `3·(1/2)`."))
            }
            (_, x, y) if x.is_number() && y.is_number() && operator != PlusMinus => {
                let result = number::arithmetic(operator, x, y)?;
                for value in [x, &result] {
                    if let Value::Big(ratio, _) = value {
                        self.budget.spend(ratio.numer().bits().max(ratio.denom().bits()) as usize / 64)?;
                    }
                }
                Ok(result)
            }
            (Add | Subtract | PlusMinus, ..) if playable => {
                let (g, h) = (self.game_of(&a)?, self.game_of(&b)?);
                let h = match operator {
                    Subtract => self.games.negative(h, &self.budget)?,
                    PlusMinus => self.switch(h)?,
                    _ => h,
                };
                self.budget.spend(self.games.terms(g).len())?;
                Ok(Value::Game(self.games.sum(&[g, h])?, mark))
            }
            (Add, Value::Text(_), Value::Text(_)) => self.concatenate(a.value, &b.value),
            (Add, x, y) if x.is_sequence() && y.is_sequence() => self.concatenate(a.value, &b.value),
            (_, x, y) => match (operator, x.object(), y.object()) {
                (Add, Some(Object::Genus(x)), Some(Object::Genus(y))) => Ok(x.plus(y)?.into()),
                (Times | Copies, Some(Object::Element(x)), Some(Object::Element(y))) => {
                    x.require_monoid(&y.monoid).map_err(|error| error.at(b.span))?;
                    Ok(Element { monoid: x.monoid.clone(), word: x.monoid.product(&x.word, &y.word, &self.budget)? }.into())
                }
                (Power, Some(Object::Element(x)), _) => self.power_of(x, &b),
                (Times | Copies, Some(Object::Pair(x)), Some(Object::Pair(y))) => {
                    Element::require_same(&x.monoid, &y.monoid).map_err(|error| error.at(b.span))?;
                    let kind = x.kind.times(&y.kind, &x.monoid.listing(&self.budget)?.table);
                    Ok(Object::Pair(Pair { kind, monoid: x.monoid.clone() }).into())
                }
                (Power, Some(Object::Pair(x)), _) => {
                    let (table, exponent, mut kind) = (&x.monoid.listing(&self.budget)?.table, b.natural()?, Kind::empty());
                    for bit in (0..exponent.bits()).rev() {
                        self.budget.spend(8 + kind.options.len())?;
                        kind = kind.times(&kind, table);
                        kind = if exponent.bit(bit) { kind.times(&x.kind, table) } else { kind };
                    }
                    Ok(Object::Pair(Pair { kind, monoid: x.monoid.clone() }).into())
                }
                _ => Err(mismatch(operator, &a, &b)),
            },
        }
    }

    fn power_of(&self, x: &Element, exponent: &Arg) -> Result<Value> {
        let is_negative = exponent.integer().is_ok_and(|n| n.sign() == num_bigint::Sign::Minus);
        let (base, count) = match x.word.inverse(x.monoid.names()) {
            Ok(inverse) if is_negative => (inverse, exponent.integer()?.into_parts().1),
            _ => (x.word.clone(), exponent.natural()?),
        };
        if x.monoid.is_semigroup() && count.bits() == 0 {
            return Err(exponent.error("A semigroup has no identity, so this must be at least 1."));
        }
        let word = x.monoid.power(&base, &count, &self.budget)?;
        Ok(Element { monoid: x.monoid.clone(), word }.into())
    }

    fn copies(&mut self, count: &Arg, of: &Arg) -> Result<Value> {
        let (sign, copies) = count
            .integer()
            .map_err(|error| error.hinting("A game is multiplied only by a count of copies."))?
            .into_parts();
        if count.value.mark() == super::Mark::Star {
            self.game_of(count)?;
        }
        let mut game = self.game_of(of)?;
        if sign == num_bigint::Sign::Minus {
            game = self.games.negative(game, &self.budget)?;
        }
        for (_, count) in self.games.terms(game).iter() {
            number::fraction((count * &copies).into(), 1.into())?;
        }
        Ok(Value::Game(self.games.combination([(game, copies)])?, of.value.mark()))
    }

    /// Adds to `first` in place, if nothing else holds it.
    fn concatenate(&mut self, first: Value, second: &Value) -> Result<Value> {
        match (first, second) {
            (Value::Text(mut text), Value::Text(more)) => {
                self.allocate(
                    more.len() + if Arc::strong_count(&text) > 1 { text.len() } else { 0 },
                )?;
                Arc::make_mut(&mut text).push(more);
                Ok(Value::Text(text))
            }
            (Value::List(mut items), _) if Arc::strong_count(&items) == 1 => {
                Arc::make_mut(&mut items).0.extend(self.collect(second)?);
                Ok(Value::List(items))
            }
            (first, _) => {
                let mut items = self.collect(&first)?;
                items.extend(self.collect(second)?);
                Ok(Value::list(items))
            }
        }
    }
}

impl Element {
    pub fn require_monoid(&self, monoid: &Monoid) -> Result<()> {
        Element::require_same(&self.monoid, monoid)
    }

    pub fn require_same(a: &Monoid, b: &Monoid) -> Result<()> {
        match std::ptr::eq(a, b) || (a.is_same_as(b) && a.agrees_with(b)) {
            true => Ok(()),
            false => Err(Diagnostic::new("These are elements of two different monoids.")
                .hinting("`M(str(x))` reads the word of x in the monoid M.")),
        }
    }
}

fn mismatch(operator: Operator, a: &Arg, b: &Arg) -> Diagnostic {
    let (x, y) = (a.value.kind(), b.value.kind());
    let error = Diagnostic::new(match operator {
        Operator::Add | Operator::PlusMinus => format!("It is not possible to add {y} to {x}."),
        Operator::Subtract => format!("It is not possible to subtract {y} from {x}."),
        Operator::Divide | Operator::Remainder => {
            format!("It is not possible to divide {x} by {y}.")
        }
        Operator::Power => format!("It is not possible to raise {x} to the power of {y}."),
        _ => format!("It is not possible to multiply {x} by {y}."),
    });
    let either = |test: fn(&Value) -> bool| test(&a.value) || test(&b.value);
    match [a, b].into_iter().find_map(|arg| Some((arg.value.code_hint()?, arg.span))) {
        Some((hint, span)) => error.at(span).hinting(hint),
        None if either(|value| matches!(value, Value::Text(_))) => {
            error.hinting("To put a value in a string, write \"n is \\(n)\".")
        }
        None if either(Value::is_sequence) => {
            error.hinting("`xs + [x]` adds an entry, and `map(xs, f)` works on each.")
        }
        None => error,
    }
}

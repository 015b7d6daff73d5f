//! What each operator does to each kind of value.

use std::sync::Arc;

use super::{Arg, Interpreter};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Compound, Game, Movement};
use crate::quotient::Kind;
use crate::render::ascii;
use crate::syntax::ast::{Operator, Unary};
use crate::value::{Element, List, Mark, Object, Pair, Text, Value, number};

/// Joining a list or a string to one of more than this many bytes shares it, and takes no memory yet.
const SHARED_BYTES: usize = 512;

fn is_game_or_number(value: &Value) -> bool {
    value.is_game() || value.is_number() || value.is_loopy()
}

fn end_of_range(arg: &Arg) -> Result<i64> {
    if let Value::Int(n, _) = arg.value {
        return Ok(n);
    }
    let too_far =
        || Diagnostic::too_large("The ends of a range must be within ±2^63.").at(arg.span);
    i64::try_from(arg.integer()?).map_err(|_| too_far())
}

impl Interpreter {
    pub(super) fn unary(&mut self, operator: Unary, operand: &Arg) -> Result<Value> {
        match (operator, &operand.value) {
            (Unary::Not, _) => Ok((!operand.boolean()?).into()),
            (Unary::Negate, value) if value.is_number() => Ok(number::negate(value)),
            (Unary::Negate, &Value::Game(game, mark)) => {
                Ok(Value::Game(self.games.negative(game, &self.budget)?, mark))
            }
            (Unary::Negate, value) if let Some(game) = value.as_loopy() => {
                Ok(Value::loopy(self.loopy().negative(game)?, value.mark()))
            }
            (Unary::PlusMinus, value) if let Some(game) = value.as_loopy() => {
                Ok(Value::loopy(self.loopy_switch(game.clone())?, value.mark()))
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
        use Operator::{Add, Copies, Divide, Join, PlusMinus, Range, Subtract, TightTimes, Times};
        match (operator, &a.value, &b.value) {
            (Range, ..) => Ok(Value::range(end_of_range(&a)?, end_of_range(&b)?)),
            (Join, ..) => {
                let first = self.tree_of(&a)?;
                let second = self.tree_of(&b)?;
                Ok(self.games.join(first, second)?.into())
            }
            (Operator::Sides | Operator::Conjunctive | Operator::Selective, Value::Bool(_), _) => {
                Err(a.expected("a game").hinting("Write `and` or `or` between two conditions."))
            }
            (Operator::Sides, ..) => self.with_sides(&a, &b),
            (Operator::Conjunctive | Operator::Selective, ..) => {
                let moves =
                    if operator == Operator::Conjunctive { Movement::All } else { Movement::Any };
                let parts = [self.tree_of(&a)?, self.tree_of(&b)?];
                Ok(self.games.compound(Compound::usual(moves), &parts)?.into())
            }
            (Times | TightTimes, x, y) if x.is_number() && y.is_loopy() => self.copies(&a, &b),
            (Copies, x, y) if x.is_number() && is_game_or_number(y) => self.copies(&a, &b),
            (Times | TightTimes, x, Value::Game(..)) if x.is_number() => self.copies(&a, &b),
            (Times | TightTimes | Copies, Value::Game(..), _) => {
                let hint = "The count goes first: `3 * g` is three copies of g. For a sum with a nim heap, write `g + *3`.";
                Err(a.error("A game cannot be multiplied by anything.").hinting(hint))
            }
            (Divide, Value::Game(..), _) => {
                let hint = "For copies of a fraction, write `3·(1/2)`.";
                Err(a.error("A game cannot be divided.").hinting(hint))
            }
            (_, x, y) if x.is_number() && y.is_number() && operator != PlusMinus => {
                self.of_numbers(operator, x, y)
            }
            (Add | Subtract | PlusMinus, x, y) if is_game_or_number(x) && is_game_or_number(y) => {
                self.of_games(operator, &a, &b)
            }
            (Add, x, y) if x.is_sequence() && y.is_sequence() => self.concatenate(a.value, b.value),
            (Add, Value::Text(_), Value::Text(_))
                if let Value::Text(mut text) = a.value.clone() =>
            {
                // With the argument gone, the string may be changed in place.
                drop(a);
                self.append(Arc::make_mut(&mut text), &b.value)?;
                Ok(Value::Text(text))
            }
            _ => self.of_objects(operator, &a, &b),
        }
    }

    fn of_numbers(&self, operator: Operator, x: &Value, y: &Value) -> Result<Value> {
        let result = number::arithmetic(operator, x, y)?;
        for value in [x, &result] {
            if let Value::Big(ratio, _) = value {
                self.budget.spend(ratio.numer().bits().max(ratio.denom().bits()) as usize / 64)?;
            }
        }
        Ok(result)
    }

    fn of_games(&mut self, operator: Operator, a: &Arg, b: &Arg) -> Result<Value> {
        if a.value.is_loopy() || b.value.is_loopy() {
            return self.loopy_sum(operator, a, b);
        }
        let g = self.game_of(a)?;
        let h = self.game_of(b)?;
        let h = match operator {
            Operator::Subtract => self.games.negative(h, &self.budget)?,
            Operator::PlusMinus => self.switch(h)?,
            _ => h,
        };
        // Adding a term to a sum copies no more than this many others.
        self.budget.spend(16)?;
        Ok(Value::Game(self.games.sum(&[g, h])?, a.value.mark().max(b.value.mark())))
    }

    fn of_objects(&self, operator: Operator, a: &Arg, b: &Arg) -> Result<Value> {
        use Operator::{Add, Copies, Power, Times};
        match (operator, a.value.object(), b.value.object()) {
            (Add, Some(Object::Genus(x)), Some(Object::Genus(y))) => Ok(x.plus(y)?.into()),
            (Times | Copies, Some(Object::Element(x)), Some(Object::Element(y))) => {
                x.require_monoid(&y.monoid).map_err(|error| error.at(b.span))?;
                let word = x.monoid.product(&x.word, &y.word, &self.budget)?;
                Ok(Element { monoid: x.monoid.clone(), word }.into())
            }
            (Times | Copies, Some(Object::Pair(x)), Some(Object::Pair(y))) => {
                Element::require_same(&x.monoid, &y.monoid).map_err(|error| error.at(b.span))?;
                let kind = x.kind.times(&y.kind, &x.monoid.listing(&self.budget)?.table);
                Ok(Pair { kind, monoid: x.monoid.clone() }.into())
            }
            (Power, Some(Object::Element(x)), _) => self.power_of(x, b),
            (Power, Some(Object::Pair(x)), _) => self.power_of_pair(x, b),
            _ => Err(mismatch(operator, a, b)),
        }
    }

    fn power_of_pair(&self, x: &Pair, exponent: &Arg) -> Result<Value> {
        let table = &x.monoid.listing(&self.budget)?.table;
        let exponent = exponent.natural()?;
        let mut kind = Kind::empty();
        for bit in (0..exponent.bits()).rev() {
            self.budget.spend(8 + kind.options.len())?;
            kind = kind.times(&kind, table);
            if exponent.bit(bit) {
                kind = kind.times(&x.kind, table);
            }
        }
        Ok(Pair { kind, monoid: x.monoid.clone() }.into())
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
        if count.value.mark() == Mark::Star {
            self.game_of(count)?;
        }
        if of.value.is_loopy() {
            return self.loopy_copies(num_bigint::BigInt::from_biguint(sign, copies), of);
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

    /// However much of it is shared, a list or a string must fit in memory when it is laid flat.
    fn require_room(&self, first_bytes: usize, second_bytes: usize) -> Result<()> {
        let shorter = first_bytes.min(second_bytes);
        let bytes =
            if shorter > SHARED_BYTES { first_bytes.saturating_add(second_bytes) } else { shorter };
        Ok(self.budget.allocate(bytes)?)
    }

    fn concatenate(&self, first: Value, second: Value) -> Result<Value> {
        let first = first.into_list(&self.budget)?;
        let second = second.into_list(&self.budget)?;
        self.require_room(first.len() * size_of::<Value>(), second.len() * size_of::<Value>())?;
        Ok(Value::List(List::joined(first, &second)))
    }

    /// Adds to a string what `print` would show of a value.
    pub fn append(&mut self, text: &mut Text, value: &Value) -> Result<()> {
        let more = self.printer().string(value)?;
        self.require_room(text.len(), more.len())?;
        text.push(&more, ascii::string);
        Ok(())
    }
}

fn mismatch(operator: Operator, a: &Arg, b: &Arg) -> Diagnostic {
    let x = a.value.kind();
    let y = b.value.kind();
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
        None if either(|value| matches!(value.object(), Some(Object::Set(_)))) => {
            error.hinting("Sets are combined by `union`, `intersection` and `difference`.")
        }
        None if either(Value::is_sequence) => {
            error.hinting("`xs + [x]` adds an entry, and `map(xs, f)` works on each.")
        }
        None => error,
    }
}

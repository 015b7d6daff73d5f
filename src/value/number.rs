//! Exact arithmetic, and the marks that it leaves on numbers.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Mark, Value};
use crate::diagnostic::{Diagnostic, Result};
use crate::syntax::ast::Operator;

/// One operation cannot be interrupted, so numbers stay where each takes well under a second.
const MAX_BITS: u64 = 1 << 22;
/// Fractions are held to less, because reducing one takes quadratic time.
const MAX_FRACTION_BITS: u64 = 1 << 17;

pub(super) fn from_ratio(ratio: BigRational) -> Value {
    match ratio.numer().to_i64().filter(|_| ratio.is_integer()) {
        Some(n) => Value::int(n),
        None => Value::Big(Arc::new(ratio), Mark::Clean),
    }
}

pub(crate) fn as_ratio(value: &Value) -> Option<Cow<'_, BigRational>> {
    match value {
        Value::Int(n, _) => Some(Cow::Owned(BigRational::from_integer((*n).into()))),
        Value::Big(ratio, _) => Some(Cow::Borrowed(ratio)),
        _ => None,
    }
}

pub(crate) fn as_integer(value: &Value) -> Option<BigInt> {
    as_ratio(value).filter(|ratio| ratio.is_integer()).map(|ratio| ratio.numer().clone())
}

/// Both must be numbers.
pub(crate) fn compare(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| match value {
        Value::Infinity(negative) => 1 - 2 * i8::from(*negative),
        _ => 0,
    };
    match (as_ratio(a), as_ratio(b)) {
        (Some(a), Some(b)) => (a.numer() * b.denom()).cmp(&(b.numer() * a.denom())),
        _ => rank(a).cmp(&rank(b)),
    }
}

pub(crate) fn negate(value: &Value) -> Value {
    if let &Value::Int(n, mark) = value
        && let Some(negative) = n.checked_neg()
    {
        return Value::Int(negative, mark);
    }
    match (value, as_ratio(value)) {
        (Value::Infinity(negative), _) => Value::Infinity(!negative),
        (_, ratio) => {
            ratio.map_or(Value::None, |ratio| Value::from(-ratio.into_owned())).marked(value.mark())
        }
    }
}

/// The common case, when it is simple.
#[inline(always)]
pub(crate) fn small(operator: Operator, a: i64, b: i64, mark: Mark) -> Option<(i64, Mark)> {
    let changed =
        |opposed: bool| if opposed && a != 0 && b != 0 { mark.max(Mark::Arithmetic) } else { mark };
    Some(match operator {
        Operator::Add => (a.checked_add(b)?, changed((a < 0) != (b < 0))),
        Operator::Subtract => (a.checked_sub(b)?, changed((a < 0) == (b < 0))),
        Operator::Times => (a.checked_mul(b)?, mark),
        Operator::Remainder if b > 0 => (a.rem_euclid(b), mark),
        Operator::Divide if b > 0 && a % b == 0 => (a / b, mark),
        Operator::Power => (a.checked_pow(u32::try_from(b).ok()?)?, mark),
        _ => return None,
    })
}

/// The built-ins that the interpreter works out itself, when their arguments are small whole numbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bitwise {
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Not,
    Count,
    Length,
}

impl Bitwise {
    pub fn arguments(self) -> usize {
        if matches!(self, Bitwise::Not | Bitwise::Count | Bitwise::Length) { 1 } else { 2 }
    }

    /// `None` if the built-in itself must answer. An operation on one number ignores `b`.
    #[inline(always)]
    pub fn small(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Bitwise::And => Some(a & b),
            Bitwise::Or => Some(a | b),
            Bitwise::Xor if a >= 0 && b >= 0 => Some(a ^ b),
            Bitwise::ShiftLeft if (0..63).contains(&b) => a.checked_mul(1 << b),
            Bitwise::ShiftRight if b >= 0 => Some(a >> b.min(63)),
            Bitwise::Not => Some(!a),
            Bitwise::Count if a >= 0 => Some(a.count_ones().into()),
            Bitwise::Length if a >= 0 => Some((64 - a.leading_zeros()).into()),
            _ => None,
        }
    }
}

/// Refuses a whole number of so many bits, if that is too many.
pub(crate) fn require_bits(bits: u64) -> Result<()> {
    require_size(bits, MAX_BITS)
}

fn require_size(bits: u64, limit: u64) -> Result<()> {
    if bits <= limit {
        return Ok(());
    }
    let what = if limit == MAX_BITS { "A whole number" } else { "A fraction" };
    Err(Diagnostic::too_large(format!(
        "This number is too large. {what} may have about {} digits.",
        limit * 3 / 10
    )))
}

pub(crate) fn fraction(numerator: BigInt, denominator: BigInt) -> Result<BigRational> {
    if denominator.is_zero() {
        return Err(Diagnostic::new("This divides by zero."));
    }
    if denominator.is_one() {
        require_size(numerator.bits(), MAX_BITS)?;
        return Ok(BigRational::from_integer(numerator));
    }
    let (quotient, remainder) = numerator.div_rem(&denominator);
    if remainder.is_zero() {
        return Ok(BigRational::from_integer(quotient));
    }
    require_size(numerator.bits().max(denominator.bits()), MAX_FRACTION_BITS)?;
    Ok(BigRational::new(numerator, denominator))
}

/// `operator` is arithmetical, and both values are numbers.
pub(crate) fn arithmetic(operator: Operator, a: &Value, b: &Value) -> Result<Value> {
    let mut mark = a.mark().max(b.mark());
    let (Some(x), Some(y)) = (as_ratio(a), as_ratio(b)) else { return infinite(operator, a, b) };
    let y = if operator == Operator::Subtract { Cow::Owned(-y.into_owned()) } else { y };
    let whole = x.is_integer() && y.is_integer();
    let (result, keeps_tree) = match operator {
        Operator::Add | Operator::Subtract => (
            fraction(x.numer() * y.denom() + y.numer() * x.denom(), x.denom() * y.denom())?,
            x.is_zero() || y.is_zero() || (whole && x.is_negative() == y.is_negative()),
        ),
        Operator::Divide => (fraction(x.numer() * y.denom(), x.denom() * y.numer())?, true),
        Operator::Remainder if y.is_zero() => return Err(Diagnostic::new("This divides by zero.")),
        Operator::Remainder => {
            let remainder = (x.numer() * y.denom()).mod_floor(&(y.numer() * x.denom()));
            (fraction(remainder, x.denom() * y.denom())?, true)
        }
        Operator::Power => (power(&x, &y)?, true),
        _ => {
            let is_unit = |factor: &BigRational| factor.is_integer() && factor.numer().bits() <= 1;
            (
                fraction(x.numer() * y.numer(), x.denom() * y.denom())?,
                whole || is_unit(&x) || is_unit(&y),
            )
        }
    };
    if operator == Operator::TightTimes {
        mark = Mark::Star;
    }
    Ok(Value::from(result).marked(if keeps_tree { mark } else { mark.max(Mark::Arithmetic) }))
}

fn power(base: &BigRational, exponent: &BigRational) -> Result<BigRational> {
    if !exponent.is_integer() {
        return Err(Diagnostic::new(
            "An exponent must be a whole number, since all numbers are exact.",
        ));
    }
    let mut top = base.numer().clone();
    let mut bottom = base.denom().clone();
    if exponent.is_negative() {
        (top, bottom) = fraction(bottom, top)?.into();
    }
    let times = exponent.numer().magnitude();
    let bits = top.bits().max(bottom.bits()) - 1;
    // The powers of 0, 1 and -1 depend only on whether the exponent is 0, odd or even.
    let times = match times.to_u32() {
        Some(times) => times,
        None if bits == 0 => 2 + u32::from(times.is_odd()),
        None => u32::MAX,
    };
    require_size(
        bits * u64::from(times),
        if bottom.is_one() { MAX_BITS } else { MAX_FRACTION_BITS },
    )?;
    Ok(BigRational::new_raw(top.pow(times), bottom.pow(times)))
}

fn infinite(operator: Operator, a: &Value, b: &Value) -> Result<Value> {
    let sign = |value: &Value| compare(value, &Value::int(0));
    let by_signs = Value::Infinity(sign(a) != sign(b));
    let nonzero = sign(a).is_ne() && sign(b).is_ne();
    match (operator, a, b) {
        (Operator::Subtract, ..) => infinite(Operator::Add, a, &negate(b)),
        (Operator::Add, Value::Infinity(x), Value::Infinity(y)) if x != y => Err(undefined()),
        (Operator::Add, Value::Infinity(sign), _) | (Operator::Add, _, Value::Infinity(sign)) => {
            Ok(Value::Infinity(*sign))
        }
        (Operator::Times | Operator::TightTimes, ..) if nonzero => Ok(by_signs),
        (Operator::Divide, Value::Infinity(_), Value::Int(..) | Value::Big(..)) if nonzero => {
            Ok(by_signs)
        }
        (Operator::Divide, Value::Int(..) | Value::Big(..), _) => Ok(Value::int(0)),
        _ => Err(undefined()),
    }
}

fn undefined() -> Diagnostic {
    Diagnostic::new("This arithmetic with `inf` has no value.")
}

//! Exact numbers.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::{Constant, Function, Special};
use crate::eval::{Arg, Builtin, Call, Role};
use crate::game::impartial::mex;
use crate::value::code::Shortcut;
use crate::value::number::Bitwise;
use crate::value::{Value, number};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["inf"],
        about: "Infinity, which is greater than every number.",
        example: "10^100 < inf #=> true",
        body: Constant(|_| Ok(Value::INFINITY)),
    },
    Builtin {
        signatures: &["int(x)"],
        about: "The whole number that a string spells, that a game equals in normal play, or that a fraction is once its \
            fractional part is dropped. `true` is 1.",
        example: r#"[int("42"), int(-7/2), int({2 |})] #=> [42, -3, 3]"#,
        body: Function(|call| match call.args[0].value {
            Value::Bool(truth) => Ok(usize::from(truth).into()),
            Value::Text(_) | Value::Game(..) => {
                let ratio = Some(to_ratio(call)?).filter(BigRational::is_integer);
                ratio.map(Value::from).ok_or_else(|| {
                    call.args[0]
                        .error("This is not a whole number.")
                        .hinting("`number(x)` allows fractions.")
                })
            }
            _ => Ok(call.args[0].ratio()?.to_integer().into()),
        }),
    },
    Builtin {
        signatures: &["number(x)"],
        about: "The number that a string spells, or that a game equals in normal play.",
        example: r#"number("3/4") + number({0 | 1}) #=> 5/4"#,
        body: Function(|call| Ok(to_ratio(call)?.into())),
    },
    Builtin {
        signatures: &["abs(x)"],
        about: "The absolute value.",
        example: "abs(-3/4) #=> 3/4",
        body: Function(|call| match &call.args[0].value {
            &Value::Int(n, mark) if let Some(size) = n.checked_abs() => Ok(Value::Int(size, mark)),
            Value::Infinity(_) => Ok(Value::INFINITY),
            value => Ok(Value::from(call.args[0].ratio()?.abs()).marked(value.mark())),
        }),
    },
    Builtin {
        signatures: &["floor(x)"],
        about: "The greatest whole number that is at most x. `floor(a / b)` is whole-number division.",
        example: "floor(-7/2) #=> -4",
        body: Special(Role::Shortcut(Shortcut::Floor), |call| match call.args[0].value {
            Value::Int(n, _) => Ok(Value::int(n)),
            _ => call.args[0].ratio().map(|x| x.numer().div_floor(x.denom()).into()),
        }),
    },
    Builtin {
        signatures: &["ceil(x)"],
        about: "The least whole number that is at least x.",
        example: "ceil(7/2) #=> 4",
        body: Function(|call| {
            call.args[0].ratio().map(|x| Integer::div_ceil(x.numer(), x.denom()).into())
        }),
    },
    Builtin {
        signatures: &["numerator(x)"],
        about: "The numerator, in lowest terms.",
        example: "numerator(6/8) #=> 3",
        body: Function(|call| Ok(call.args[0].ratio()?.numer().clone().into())),
    },
    Builtin {
        signatures: &["denominator(x)"],
        about: "The denominator, in lowest terms.",
        example: "denominator(6/8) #=> 4",
        body: Function(|call| Ok(call.args[0].ratio()?.denom().clone().into())),
    },
    Builtin {
        signatures: &["isqrt(n)"],
        about: "The greatest whole number whose square is at most n.",
        example: "[floor((n + isqrt(5 * n^2)) / 2) for n in 1..5] #=> [1, 3, 4, 6, 8]",
        body: Function(|call| {
            let n = call.args[0].natural()?;
            call.vm.budget.spend(n.bits() as usize)?;
            Ok(n.sqrt().into())
        }),
    },
    Builtin {
        signatures: &["decimal(x)", "decimal(x, places)"],
        about: "A number as a string in decimal, rounded to so many places, or to 6. A half rounds away from 0.",
        example: "decimal(2/3, 3) #=> 0.667",
        body: Function(decimal),
    },
    Builtin {
        signatures: &["gcd(numbers…)"],
        about: "The greatest common divisor of whole numbers, or of a list of them.",
        example: "gcd(12, 18) #=> 6",
        body: Function(|call| {
            let all = call.spread(0)?;
            Ok(all.iter().try_fold(BigInt::zero(), |a, b| gcd(call, a, b.integer()?))?.into())
        }),
    },
    Builtin {
        signatures: &["lcm(numbers…)"],
        about: "The least common multiple of whole numbers, or of a list of them.",
        example: "lcm(4, 6) #=> 12",
        body: Function(|call| {
            let mut multiple = BigInt::one();
            for arg in call.spread(0)? {
                let divisor = gcd(call, multiple.clone(), arg.integer()?)?.max(BigInt::one());
                multiple =
                    number::fraction(multiple / divisor * arg.integer()?.abs(), BigInt::one())?
                        .to_integer();
            }
            Ok(multiple.into())
        }),
    },
    Builtin {
        signatures: &["xor(numbers…)"],
        about: "The nim sum of natural numbers, or of a list of them.",
        example: "xor(3, 4, 6) #=> 1",
        body: Special(Role::Shortcut(Shortcut::Bitwise(Bitwise::Xor)), |call| {
            call.spread(0)?
                .iter()
                .try_fold(BigUint::ZERO, |sum, arg| Ok(sum ^ arg.natural()?))
                .map(Value::from)
        }),
    },
    Builtin {
        signatures: &["mex(numbers…)"],
        about: "The least natural number that is not among these, or in this list.",
        example: "mex([0, 1, 3]) #=> 2",
        body: Function(|call| {
            let small = |arg: &Arg| match arg.value {
                Value::Int(n @ 0.., _) => Ok(n as u128),
                _ => Ok(arg.natural()?.to_u128().unwrap_or(u128::MAX)),
            };
            Ok(mex(call.spread(0)?.iter().map(small).collect::<Result<Vec<_>>>()?.into_iter())
                .into())
        }),
    },
];

fn decimal(call: &mut Call<'_>) -> Result<Value> {
    let x = to_ratio(call)?;
    let places = call.args.get(1).map_or(Ok(6), Arg::size)?;
    number::require_bits(4 * places as u64)?;
    let doubled = x.numer().abs() * BigInt::from(10).pow(places as u32) * 2;
    let rounded: BigInt = (doubled + x.denom()) / (x.denom() * 2);
    let digits = rounded.to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, rest) = digits.split_at(digits.len() - places);
    let sign = if x.is_negative() && !rounded.is_zero() { "-" } else { "" };
    let point = if places > 0 { "." } else { "" };
    Ok(format!("{sign}{whole}{point}{rest}").into())
}

/// Euclid's algorithm, which unlike the binary one can be interrupted between its steps.
fn gcd(call: &Call<'_>, mut a: BigInt, mut b: BigInt) -> Result<BigInt> {
    while !b.is_zero() {
        call.vm.budget.spend(1 + b.bits() as usize / 64)?;
        a %= &b;
        std::mem::swap(&mut a, &mut b);
    }
    Ok(a.abs())
}

fn to_ratio(call: &mut Call<'_>) -> Result<BigRational> {
    let arg = call.args[0].clone();
    match &arg.value {
        Value::Text(text) => {
            if text.len() > 1 << 20 {
                return Err(Diagnostic::too_large("This string is too long to read as a number.")
                    .at(arg.span));
            }
            let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
            let read = |digits: &str| digits.trim().replace('−', "-").parse::<BigInt>().ok();
            let (Some(top), Some(bottom)) = (read(top), read(bottom)) else {
                return Err(arg.error(format!(
                    "The string {} does not spell a number.",
                    call.vm.brief(&arg.value)
                )));
            };
            number::fraction(top, bottom)
        }
        &Value::Game(game, _) => {
            let value = call.vm.games.normal_form(game, &call.vm.budget)?;
            let number = call.vm.games.forms.as_atom(value).filter(|atom| atom.is_number());
            number
                .map(|atom| atom.number.to_ratio())
                .ok_or_else(|| arg.error("This game is not equal to a number."))
        }
        _ => arg.ratio(),
    }
}

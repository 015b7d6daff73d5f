//! Whole numbers as sets of bits. A negative number has infinitely many, as in two's complement.

use num_bigint::BigInt;
use num_traits::Zero;

use crate::diagnostic::Result;
use crate::eval::Body::{Function, Special};
use crate::eval::{Body, Builtin, Call, Role};
use crate::value::Value;
use crate::value::code::Shortcut;
use crate::value::number::{self, Bitwise};

const fn bitwise(operation: Bitwise, body: fn(&mut Call<'_>) -> Result<Value>) -> Body {
    Special(Role::Shortcut(Shortcut::Bitwise(operation)), body)
}

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["bit_and(numbers…)"],
        about: "The bits that all these whole numbers have, or all those of a list. `xor` is the third such operation.",
        example: "bit_and(12, 10) #=> 8",
        body: bitwise(Bitwise::And, |call| combine(call, (-1).into(), |a, b| a & b)),
    },
    Builtin {
        signatures: &["bit_or(numbers…)"],
        about: "The bits that any of these whole numbers has, or any of a list.",
        example: "bit_or(12, 10) #=> 14",
        body: bitwise(Bitwise::Or, |call| combine(call, BigInt::ZERO, |a, b| a | b)),
    },
    Builtin {
        signatures: &["bit_not(n)"],
        about: "The number that has just the bits which n lacks. It is -1 - n.",
        example: "bit_and(15, bit_not(6)) #=> 9",
        body: bitwise(Bitwise::Not, |call| Ok((!call.args[0].integer()?).into())),
    },
    Builtin {
        signatures: &["shift_left(n, places)"],
        about: "n times 2^places.",
        example: "shift_left(3, 4) #=> 48",
        body: bitwise(Bitwise::ShiftLeft, |call| {
            let n = call.args[0].integer()?;
            let places = call.args[1].size()?;
            number::require_bits(if n.is_zero() { 0 } else { n.bits() + places as u64 })?;
            call.vm.budget.spend(places / 64)?;
            Ok((n << places).into())
        }),
    },
    Builtin {
        signatures: &["shift_right(n, places)"],
        about: "n divided by 2^places, and rounded down.",
        example: "shift_right(50, 4) #=> 3",
        body: bitwise(Bitwise::ShiftRight, |call| {
            Ok((call.args[0].integer()? >> call.args[1].size()?).into())
        }),
    },
    Builtin {
        signatures: &["bit_count(n)"],
        about: "How many bits a natural number has set.",
        example: "bit_count(13) #=> 3",
        body: bitwise(Bitwise::Count, |call| {
            Ok(u128::from(call.args[0].natural()?.count_ones()).into())
        }),
    },
    Builtin {
        signatures: &["bit_length(n)"],
        about: "How many digits a natural number has in binary.",
        example: "bit_length(13) #=> 4",
        body: bitwise(
            Bitwise::Length,
            |call| Ok(u128::from(call.args[0].natural()?.bits()).into()),
        ),
    },
    Builtin {
        signatures: &["bits(n)"],
        about: "The places of the bits that a natural number has set, from the lowest, which is 0.",
        example: "bits(13) #=> [0, 2, 3]",
        body: Function(bits),
    },
];

fn combine(
    call: &mut Call<'_>,
    start: BigInt,
    operation: fn(BigInt, BigInt) -> BigInt,
) -> Result<Value> {
    let mut result = start;
    for arg in call.spread(0)? {
        result = operation(result, arg.integer()?);
        call.vm.budget.spend(1 + result.bits() as usize / 256)?;
    }
    Ok(result.into())
}

fn bits(call: &mut Call<'_>) -> Result<Value> {
    let words = match call.args[0].value {
        Value::Int(n @ 0.., _) => &[n.cast_unsigned()][..],
        _ => &call.args[0].natural()?.to_u64_digits(),
    };
    let count: usize = words.iter().map(|word| word.count_ones() as usize).sum();
    call.vm.budget.allocate(count * size_of::<Value>())?;
    let mut places = Vec::with_capacity(count);
    for (lowest, &word) in (0..).step_by(64).zip(words) {
        let mut rest = word;
        while rest != 0 {
            places.push(Value::int(lowest + i64::from(rest.trailing_zeros())));
            rest &= rest - 1;
        }
    }
    Ok(Value::list(places))
}

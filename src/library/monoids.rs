//! Monoids and their elements. A quotient is a monoid too.

use std::sync::Arc;

use super::quotients;
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Builtin, Call, Element, Object, Value};
use crate::monoid::{Monoid, Word};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["order(M)"],
        about: "The number of elements, or `inf`.",
        example: "order(<a, b | a^2 = 1, b^3 = b>) #=> 6
            order(<a, b | ab = 1>) #=> inf",
        body: Function(|call| match quotients::of(&call.args[0].value) {
            Some(value) => Ok(value.quotient.order().into()),
            None => Ok(monoid(call, 0)?
                .order(&call.vm.budget)?
                .map_or(Value::Infinity(false), Value::from)),
        }),
    },
    Builtin {
        signatures: &["elements(M)"],
        about: "Every element of a finite monoid, as its normal form.",
        example: "elements(quotient(*2)) #=> [1, a, b, ab, b^2, ab^2]",
        body: Function(|call| {
            let monoid = monoid(call, 0)?;
            Ok(monoid
                .listing(&call.vm.budget)?
                .words
                .iter()
                .map(|word| element(&monoid, word.clone()))
                .collect())
        }),
    },
    Builtin {
        signatures: &["generators(M)"],
        about: "The generators, as elements.",
        example: "generators(quotient(0.123)) #=> [a, b, c, d]",
        body: Function(|call| {
            let monoid = monoid(call, 0)?;
            (0..monoid.names().len())
                .map(|letter| {
                    Ok(element(
                        &monoid,
                        monoid.normal_form(&Word::letter(letter), &call.vm.budget)?,
                    ))
                })
                .collect()
        }),
    },
    Builtin {
        signatures: &["rules(M)"],
        about: "The reduced confluent rewriting system, as pairs of words.",
        example: r#"rules(<a | a^5 = a, a^3 = a>) #=> [["a^3", "a"]]"#,
        body: Function(|call| {
            let monoid = monoid(call, 0)?;
            Ok(monoid
                .rules(&call.vm.budget)?
                .iter()
                .map(|rule| rule.iter().map(|side| side.spell(monoid.names())).collect::<Value>())
                .collect())
        }),
    },
    Builtin {
        signatures: &["presentation(Q)"],
        about: "A quotient's monoid alone, as generators and relations.",
        example: "presentation(quotient(*2)) #=> <a, b | a^2 = 1, b^3 = b>",
        body: Function(|call| Ok(Object::Monoid(monoid(call, 0)?).into())),
    },
];

pub(super) fn monoid(call: &Call<'_>, place: usize) -> Result<Arc<Monoid>> {
    let arg = &call.args[place];
    call.vm.monoid_of(&arg.value)?.ok_or_else(|| arg.expected("a monoid or a quotient"))
}

pub(super) fn element(monoid: &Arc<Monoid>, word: Word) -> Value {
    Element { monoid: monoid.clone(), word }.into()
}

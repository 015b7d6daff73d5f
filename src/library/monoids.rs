//! Presentations: rewriting, order, and new monoids from old. A quotient is a monoid too.

use super::read::monoids::{View, monoid, monoid_or_semigroup, raw_word, words};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::monoid::{Effort, Method, Monoid, Word, is_implied};
use crate::value::{Object, Pair, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["order(M, method:, effort:)"],
        about: "The number of elements, or `inf`. For a noncommutative presentation it may be unknown, which is a limit error; \
            `effort` multiplies the work allowed, and `method` is \"knuth_bendix\" or \"todd_coxeter\", which otherwise take turns.",
        example: "order(<a, b | a^2 = 1, b^3 = b>) #=> 6
            order(noncommutative <a, b | a^2 = b^3 = (ab)^5 = 1>) #=> 60
            order(group <a, b | a^2, b^3, (ab)^4>) #=> 24
            order(semigroup <a | a^3 = a>) #=> 2
            order(noncommutative <a, b | bab = ba>) #=> inf",
        body: Function(order),
    },
    Builtin {
        signatures: &["elements(M)"],
        about: "Every element of a finite monoid, as its normal form; or every pair of a transition algebra.",
        example: "elements(quotient(*2)) #=> [1, a, b, ab, b^2, ab^2]",
        body: Function(|call| {
            if let Some(Object::Transitions(algebra)) = call.args[0].value.object() {
                return Ok(Pair::list(&algebra.base, &algebra.pairs));
            }
            let view = View::of(call, 0)?;
            view.listed(call.vm, view.places(call.vm)?)
        }),
    },
    Builtin {
        signatures: &["generators(M)"],
        about: "The generators, as elements.",
        example: "generators(quotient(0.123)) #=> [a, b, c, d]",
        body: Function(|call| {
            let view = View::of(call, 0)?;
            (0..view.monoid.names().len())
                .filter(|&letter| !is_implied(&view.monoid.names()[letter]))
                .map(|letter| {
                    view.element(
                        call.vm,
                        &view.monoid.normal_form(&Word::letter(letter), &call.vm.budget)?,
                    )
                })
                .collect()
        }),
    },
    Builtin {
        signatures: &["presentation(M)"],
        about: "A quotient, a group or a closed list of elements as a bare monoid, with generators and relations.",
        example: "presentation(quotient(*2)) #=> <a, b | a^2 = 1, b^3 = b>",
        body: Function(|call| Ok(monoid_or_semigroup(call, 0)?.with_p_set(None).into())),
    },
    Builtin {
        signatures: &["rules(M)"],
        about: "The reduced confluent rewriting system, as pairs of words.",
        example: r#"rules(<a | a^5 = a, a^3 = a>) #=> [["a^3", "a"]]"#,
        body: Function(|call| {
            let monoid = monoid_or_semigroup(call, 0)?;
            Ok(monoid
                .rules(&call.vm.budget)?
                .iter()
                .map(|rule| rule.iter().map(|side| side.spell(monoid.names())).collect::<Value>())
                .collect())
        }),
    },
    Builtin {
        signatures: &["complete(M)"],
        about: "The presentation whose relations are `rules(M)`.",
        example: "complete(noncommutative <a, b | aa = bb = abab = 1>) #=> noncommutative <a, b | a^2 = 1, ba = ab, b^2 = 1>",
        body: Function(|call| {
            let monoid = monoid_or_semigroup(call, 0)?;
            Ok(Monoid::new(
                monoid.names().to_vec(),
                monoid.rules(&call.vm.budget)?,
                monoid.is_commutative(),
            )
            .with_semigroup(monoid.is_semigroup())
            .into())
        }),
    },
    Builtin {
        signatures: &["is_confluent(M)"],
        about: "Whether the relations as written, read from left to right, rewrite every word to just one normal form.",
        example: "is_confluent(<a, b | a^2 = 1, b^3 = b>) #=> true
            is_confluent(<a | a = a^2>) #=> error: for ever
            is_confluent(<a, b | a^2 = 1, ab = 1>) #=> false",
        body: Function(|call| {
            Ok(monoid_or_semigroup(call, 0)?.is_confluent(&call.vm.budget)?.into())
        }),
    },
    Builtin {
        signatures: &["rewrite(M, word)"],
        about: "The steps from a word to its normal form: each has the `rule`, how many `times` it is used, and the `word` that results.",
        example: r#"table(rewrite(<a, b | a^2 = 1, b^3 = b>, "a^3 b^5"))
            #=> rule     times  word
            #=> a^2 → 1  1      ab^5
            #=> b^3 → b  2      ab"#,
        body: Function(|call| {
            let monoid = monoid_or_semigroup(call, 0)?;
            let spell = |word: &Word| word.spell(monoid.names());
            let steps = monoid
                .steps(&raw_word(call.vm, &monoid, &call.args[1])?, &call.vm.budget)?
                .into_iter()
                .map(|step| {
                    let rule = format!("{} → {}", spell(&step.rule[0]), spell(&step.rule[1]));
                    Value::record([
                        ("rule", rule.into()),
                        ("times", u128::from(step.times).into()),
                        ("word", spell(&step.result).into()),
                    ])
                });
            Ok(steps.collect())
        }),
    },
    Builtin {
        signatures: &["words_equal(M, u, w)"],
        about: "The word problem. Unlike `M(u) == M(w)`, it can often answer when there is no finite confluent system.",
        example: r#"words_equal(noncommutative <a, b | bab = ba>, "ba^3b", "ba^3") #=> true
            words_equal(noncommutative <a, b | bab = ba>, "ab", "ba") #=> false"#,
        body: Function(|call| {
            let monoid = monoid_or_semigroup(call, 0)?;
            Ok(monoid
                .equates(
                    &raw_word(call.vm, &monoid, &call.args[1])?,
                    &raw_word(call.vm, &monoid, &call.args[2])?,
                    &call.vm.budget,
                )?
                .into())
        }),
    },
    Builtin {
        signatures: &["direct_product(M, others…)"],
        about: "The direct product. A generator is renamed if an earlier factor has one of its name.",
        example: "direct_product(<a | a^2 = 1>, <a | a^3 = a>) #=> <a, b | a^2 = 1, b^3 = b>",
        body: Function(|call| {
            let first = monoid(call, 0)?.with_p_set(None);
            (1..call.args.len())
                .try_fold(
                    first,
                    |product, place| Ok(product.direct_product(&*monoid(call, place)?)),
                )
                .map(Value::from)
        }),
    },
    Builtin {
        signatures: &["identify(M, pairs)"],
        about: "The quotient of a monoid by the smallest congruence that holds these pairs of words or elements.",
        example: r#"order(identify(<a | a^12 = 1>, [["a^2", "a^10"]])) #=> 4"#,
        body: Function(|call| {
            let monoid = monoid_or_semigroup(call, 0)?;
            let mut pairs = Vec::new();
            for pair in call.parts(&call.args[1].clone())? {
                let [a, b] = call.pair(&pair)?;
                pairs.push([raw_word(call.vm, &monoid, &a)?, raw_word(call.vm, &monoid, &b)?]);
            }
            Ok(monoid.identifying(pairs).into())
        }),
    },
    Builtin {
        signatures: &["commutative_image(M)"],
        about: "The same presentation, with its generators made to commute.",
        example: "order(commutative_image(noncommutative <a, b | aa = bb = 1, aba = bab>)) #=> 2",
        body: Function(|call| Ok(monoid_or_semigroup(call, 0)?.commutative_image().into())),
    },
    Builtin {
        signatures: &["with_p_set(M, words)"],
        about: "The monoid with a P-set, which `isomorphic`, `outcome`, `reduce`, `machine` and `verify` then use.",
        example: r#"isomorphic(with_p_set(<x, y | x^2 = 1, y^3 = y>, ["x", "y^2"]), quotient(*2)) #=> true"#,
        body: Function(|call| {
            let monoid = monoid(call, 0)?;
            Ok(monoid.with_p_set(Some(words(call, &monoid, &call.args[1].clone())?)).into())
        }),
    },
];

fn order(call: &mut Call<'_>) -> Result<Value> {
    let method = call.option("method", |arg| match arg.text()?.as_str() {
        "knuth_bendix" => Ok(Method::KnuthBendix),
        "todd_coxeter" => Ok(Method::ToddCoxeter),
        _ => Err(arg.error("The methods are \"knuth_bendix\" and \"todd_coxeter\".")),
    })?;
    let effort = Effort { method, factor: call.option("effort", Arg::positive)?.unwrap_or(1) };
    let order = match call.args[0].value.object() {
        Some(Object::Quotient(value)) => value.answers().order().map(Into::into),
        Some(Object::Transitions(algebra)) => Some(algebra.pairs.len().into()),
        Some(Object::Group(group)) => group.order(),
        _ => {
            let monoid = monoid_or_semigroup(call, 0)?;
            let order = monoid.order_with(effort, &call.vm.budget)?;
            order.map(|order| order - u32::from(monoid.is_semigroup()))
        }
    };
    Ok(order.map_or(Value::INFINITY, Value::from))
}

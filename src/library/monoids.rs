//! Presentations: rewriting, order, and new monoids from old. A quotient is a monoid too.

use std::sync::Arc;

use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Element, Interpreter, Object, Value};
use crate::monoid::{Effort, Method, Monoid, Word, is_implied};
use crate::syntax::parse_word;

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
                return Ok(super::transitions::pairs(&algebra.base, &algebra.pairs));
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
            let (monoid, mut pairs) = (monoid_or_semigroup(call, 0)?, Vec::new());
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

/// An argument as an abstract monoid, and the way back from that to the user's own elements.
pub(super) struct View {
    pub monoid: Arc<Monoid>,
    origin: Origin,
}

enum Origin {
    Itself,
    /// Elements of a larger monoid: that, their identity, and the words of the generators.
    Within(Arc<Monoid>, Word, Vec<Word>),
    Algebra(Value),
}

impl View {
    pub fn of(call: &Call<'_>, place: usize) -> Result<View> {
        let arg = &call.args[place];
        let expected = || arg.expected("a monoid, a quotient or a list of elements");
        let Value::List(items) = &arg.value else {
            let origin = if let Some(Object::Transitions(_)) = arg.value.object() {
                Origin::Algebra(arg.value.clone())
            } else {
                Origin::Itself
            };
            return Ok(View {
                monoid: call.vm.monoid_of(&arg.value)?.ok_or_else(expected)?,
                origin,
            });
        };
        let Some(Object::Element(first)) = items.first().and_then(Value::object) else {
            return Err(expected());
        };
        let words: Vec<_> = items
            .iter()
            .map(|item| word(call.vm, &first.monoid, &arg.part(item.clone())))
            .collect::<Result<_>>()?;
        let (monoid, identity, generators) =
            first.monoid.submonoid(&words, &call.vm.budget).map_err(|error| arg.blame(error))?;
        Ok(View {
            monoid: Arc::new(monoid),
            origin: Origin::Within(first.monoid.clone(), identity, generators),
        })
    }

    /// The user's element for a normal form.
    pub fn element(&self, vm: &Interpreter, word: &Word) -> Result<Value> {
        vm.budget.spend(4)?;
        Ok(match &self.origin {
            Origin::Within(whole, identity, generators) => {
                let times = |x: Word, &(letter, run): &(usize, u64)| {
                    whole.product(
                        &x,
                        &whole.power(&generators[letter], &run.into(), &vm.budget)?,
                        &vm.budget,
                    )
                };
                Element {
                    monoid: whole.clone(),
                    word: word.runs().iter().try_fold(identity.clone(), times)?,
                }
                .into()
            }
            Origin::Algebra(value) if let Some(Object::Transitions(algebra)) = value.object() => {
                super::transitions::pair(
                    &algebra.base,
                    &algebra.pairs[self.monoid.listing(&vm.budget)?.find(word) as usize],
                )
            }
            _ => Element { monoid: self.monoid.clone(), word: word.clone() }.into(),
        })
    }

    /// The places in the listing of all the elements. A semigroup lacks the identity, at place 0.
    pub fn places(&self, vm: &Interpreter) -> Result<std::ops::Range<u32>> {
        let order = self.monoid.listing(&vm.budget)?.table.order();
        Ok(u32::from(self.monoid.is_semigroup())..order as u32)
    }

    pub fn holds(&self, word: &Word) -> bool {
        !self.monoid.is_semigroup() || !word.runs().is_empty()
    }

    /// The user's elements for some places in the listing.
    pub fn listed(&self, vm: &Interpreter, places: impl IntoIterator<Item = u32>) -> Result<Value> {
        let listing = self.monoid.listing(&vm.budget)?;
        places.into_iter().map(|x| self.element(vm, &listing.word(x))).collect()
    }
}

pub(super) fn monoid_or_semigroup(call: &Call<'_>, place: usize) -> Result<Arc<Monoid>> {
    View::of(call, place).map(|view| view.monoid)
}

pub(super) fn monoid(call: &Call<'_>, place: usize) -> Result<Arc<Monoid>> {
    let monoid = monoid_or_semigroup(call, place)?;
    if monoid.is_semigroup() {
        return Err(call.args[place].error("A monoid is needed here, but this is a semigroup.").hinting(
            "If it has an identity, `elements(S)` is a monoid. `noncommutative <…>` adds a new one.",
        ));
    }
    Ok(monoid)
}

/// A string, an element or `1`, as a word that has not been rewritten.
fn raw_word(vm: &Interpreter, monoid: &Monoid, arg: &Arg) -> Result<Word> {
    match (&arg.value, arg.value.object()) {
        (Value::Text(text), _) => parse_word(text, monoid, &vm.budget).map_err(|mut error| {
            error.0.message = format!("In the word {:?}: {error}", text.as_str());
            error.at(arg.span)
        }),
        (Value::Int(1, _), _) if !monoid.is_semigroup() => Ok(Word::default()),
        (_, Some(Object::Element(x))) => {
            x.require_monoid(monoid).map(|()| x.word.clone()).map_err(|error| error.at(arg.span))
        }
        _ => Err(arg.expected("a word in quotes, or an element,")),
    }
}

pub(super) fn word(vm: &Interpreter, monoid: &Monoid, arg: &Arg) -> Result<Word> {
    Ok(monoid.normal_form(&raw_word(vm, monoid, arg)?, &vm.budget)?)
}

pub(super) fn words(call: &mut Call<'_>, monoid: &Monoid, list: &Arg) -> Result<Vec<Word>> {
    if !list.value.is_sequence() {
        return Err(list.expected("a list of words"));
    }
    call.parts(list)?.iter().map(|part| word(call.vm, monoid, part)).collect()
}

fn order(call: &mut Call<'_>) -> Result<Value> {
    let method = call.option("method", |arg| match arg.text()?.as_str() {
        "knuth_bendix" => Ok(Method::KnuthBendix),
        "todd_coxeter" => Ok(Method::ToddCoxeter),
        _ => Err(arg.error("The methods are \"knuth_bendix\" and \"todd_coxeter\".")),
    })?;
    let effort = Effort { method, factor: call.option("effort", Arg::positive)?.unwrap_or(1) };
    let order = match call.args[0].value.object() {
        Some(Object::Quotient(value)) => Some(value.quotient.order().into()),
        Some(Object::Infinite(_)) => None,
        Some(Object::Transitions(algebra)) => Some(algebra.pairs.len().into()),
        Some(Object::Group(group)) => group.order(),
        _ => {
            let monoid = monoid_or_semigroup(call, 0)?;
            let order = monoid.order_with(effort, &call.vm.budget)?;
            order.map(|order| order - u32::from(monoid.is_semigroup()))
        }
    };
    Ok(order.map_or(Value::Infinity(false), Value::from))
}

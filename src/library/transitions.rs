//! Transition algebras, and the generalized mex rule.

use std::sync::Arc;

use super::read::games::misere_game;
use super::read::monoids::{word, words};
use super::read::quotients::{as_quotient, finite_impartial, finite_misere, position, quotient};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Interpreter};
use crate::game::Player;
use crate::monoid::{Monoid, Word};
use crate::quotient::{self, Kind, Objection, Operand, Quotient, TransitionAlgebra};
use crate::value::{Element, Object, Pair, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["transition(x, options)", "transition(Q, position)"],
        about: "The pair (x, E) of an element and a list of elements or words, or that of a position: its Φ, and the Φ of its options. \
            Pairs multiply by (x, E)(y, F) = (xy, yE ∪ xF). The fields are `value` and `options`.",
        example: r#"let Q = quotient(*2)
            transition(Q, *2) #=> (b, {1, a})
            transition(Q.a, ["1"]) * transition(Q, *2) #=> (ab, {1, a, b})"#,
        body: Function(transition),
    },
    Builtin {
        signatures: &["transition_algebra(Q)", "transition_algebra(pairs)"],
        about: "The monoid of the pairs of all the positions of a quotient, or of all the products of some pairs. \
            `order`, `elements`, `generators`, `isomorphic` and `in` work on it.",
        example: "[order(transition_algebra(quotient(g))) for g in [*2, {*2}]] #=> [12, 15]",
        body: Function(|call| {
            let (base, kinds) = generating_pairs(call)?;
            Ok(Object::Transitions(TransitionAlgebra::new(base, kinds, &call.vm.budget)?).into())
        }),
    },
    Builtin {
        signatures: &["move_pairs(Q, translates:)", "move_pairs(pairs, translates:)"],
        about: "The `[from, to]` elements of each move in one heap or game. With `translates: true`, also all their multiples, \
            which are the moves in every sum.",
        example: "move_pairs(quotient(*2)) #=> [[a, 1], [b, 1], [b, a]]
            len(move_pairs(quotient({0, {*2}}), translates: true)) #=> 64",
        body: Function(move_pairs),
    },
    Builtin {
        signatures: &["mex_rule(Q, g)", "mex_rule(Q, options)"],
        about: "The generalized mex rule, for a new game whose options the quotient covers; they may be listed as games, elements or words. \
            The `value` is its Φ, or `none` if it enlarges the quotient. `objections` has a witness against each other `candidate` x: \
            under `condition` 1, an option y and a z with both xz and yz in P; under 2, an n and a pair (z, E) such that x^(n+1)·z is N \
            and has no move to P.",
        example: "let Q = quotient(0.123, heap: 7)
            mex_rule(Q, 0.123(6)).value #=> b^2
            mex_rule(Q, 0.123(8)).value #=> none
            mex_rule(Q, 0.123(8)).objections[2] #=> (candidate: b, condition: 2, witness: (n: 0, pair: (a, {1})))",
        body: Function(mex_rule),
    },
];

fn kind_of(vm: &Interpreter, monoid: &Monoid, value: &Word, options: &[Word]) -> Result<Kind> {
    let listing = monoid.listing(&vm.budget)?;
    Ok(Kind::new(listing.find(value), options.iter().map(|option| listing.find(option)).collect()))
}

fn pair_in(
    vm: &Interpreter,
    quotient: &Quotient,
    x: quotient::Element,
    options: &[quotient::Element],
) -> Result<Value> {
    let presented = quotient.presented(&vm.budget)?;
    let options: Vec<_> = options
        .iter()
        .map(|&option| presented.word(option, &vm.budget))
        .collect::<crate::Result<_>>()?;
    let kind = kind_of(vm, &presented.monoid, &presented.word(x, &vm.budget)?, &options)?;
    Ok(Pair { monoid: presented.monoid.clone(), kind }.into())
}

fn element_of_position(vm: &mut Interpreter, of: &Arg, arg: &Arg) -> Result<quotient::Element> {
    let game = position(vm, quotient(of)?, arg)?;
    Ok(finite_impartial(of)?.element_of(&mut vm.games, &Operand::Game(game), &vm.budget)?)
}

/// The elements, in the quotient `of`, of the options of a game or of the entries of a list.
fn option_values(call: &mut Call<'_>, of: &Arg, given: &Arg) -> Result<Vec<quotient::Element>> {
    let options = if given.value.is_sequence() {
        call.parts(given)?
    } else {
        let game = misere_game(call.vm, given)?;
        let options = call.vm.games.options(game, Player::Left, &call.vm.budget)?;
        options.iter().map(|&option| given.part(option.into())).collect()
    };
    let mut elements = Vec::new();
    for option in &options {
        if matches!(option.value, Value::Game(..) | Value::Int(0, _)) {
            elements.push(element_of_position(call.vm, of, option)?);
        } else {
            let presented = finite_impartial(of)?.presented(&call.vm.budget)?;
            let word = word(call.vm, &presented.monoid, option)?;
            elements.push(presented.element(&word, &call.vm.budget)?);
        }
    }
    Ok(elements)
}

fn transition(call: &mut Call<'_>) -> Result<Value> {
    let first = call.args[0].clone();
    let second = call.args[1].clone();
    if let Some(Object::Element(x)) = first.value.object() {
        if !x.monoid.is_commutative() {
            return Err(first.error("Pairs are made of elements of a commutative monoid."));
        }
        let options = words(call, &x.monoid, &second)?;
        let kind = kind_of(call.vm, &x.monoid, &x.word, &options)?;
        return Ok(Pair { monoid: x.monoid.clone(), kind }.into());
    }
    as_quotient(&first.value).ok_or_else(|| first.expected("a quotient or an element"))?;
    let quotient = finite_impartial(&first)?;
    let x = element_of_position(call.vm, &first, &second)?;
    let options = option_values(call, &first, &second)?;
    pair_in(call.vm, quotient, x, &options)
}

fn generating_pairs(call: &mut Call<'_>) -> Result<(Arc<Monoid>, Vec<Kind>)> {
    let arg = call.args[0].clone();
    match arg.value.object() {
        Some(Object::Transitions(algebra)) => {
            return Ok((algebra.base.clone(), algebra.generators.clone()));
        }
        Some(Object::Quotient(_)) => {
            let quotient = finite_impartial(&arg)?;
            let monoid = quotient.presented(&call.vm.budget)?.monoid.clone();
            let pairs = quotient.pairs(&call.vm.budget)?;
            let kinds = pairs
                .iter()
                .map(|(x, options)| kind_of(call.vm, &monoid, x, options))
                .collect::<Result<_>>()?;
            return Ok((monoid, kinds));
        }
        _ => {}
    }
    let expected = || {
        arg.expected("a quotient, or a list of pairs,")
            .hinting("Write `transition_algebra(quotient(*2))`.")
    };
    let mut base = None;
    let mut kinds = Vec::new();
    for part in call.parts(&arg).map_err(|_| expected())? {
        let Some(Object::Pair(pair)) = part.value.object() else { return Err(expected()) };
        Element::require_same(base.get_or_insert_with(|| pair.monoid.clone()), &pair.monoid)
            .map_err(|error| error.at(arg.span))?;
        kinds.push(pair.kind.clone());
    }
    Ok((base.ok_or_else(expected)?, kinds))
}

fn move_pairs(call: &mut Call<'_>) -> Result<Value> {
    let (monoid, kinds) = generating_pairs(call)?;
    let listing = monoid.listing(&call.vm.budget)?;
    let translates = call.option("translates", Arg::boolean)?.unwrap_or(false);
    let moves = Kind::moves(&kinds, &listing.table, translates, &call.vm.budget)?;
    call.vm.budget.allocate(moves.len() * 400)?;
    Ok(moves
        .into_iter()
        .map(|pair| {
            pair.into_iter()
                .map(|x| Element { monoid: monoid.clone(), word: listing.word(x) })
                .collect::<Value>()
        })
        .collect())
}

fn mex_rule(call: &mut Call<'_>) -> Result<Value> {
    let first = call.args[0].clone();
    let second = call.args[1].clone();
    let quotient = finite_misere(&first)?;
    let options = option_values(call, &first, &second)?;
    let vm = &*call.vm;
    let presented = quotient.presented(&vm.budget)?;
    let element = |x| -> Result<Value> {
        Ok(Element { monoid: presented.monoid.clone(), word: presented.word(x, &vm.budget)? }
            .into())
    };
    if options.is_empty() {
        return Ok(Value::record([
            ("value", element(quotient::Element(0))?),
            ("objections", Value::list(Vec::new())),
        ]));
    }
    let verdicts = quotient.mex_rule(&options, &vm.budget)?;
    let mut fitting = None;
    let mut objections = Vec::new();
    for x in quotient.presented(&vm.budget)?.elements() {
        let (condition, witness) = match &verdicts[x.0 as usize] {
            None => {
                fitting = Some(element(x)?);
                continue;
            }
            Some(Objection::Option { option, context }) => {
                (1, Value::record([("y", element(*option)?), ("z", element(*context)?)]))
            }
            Some(Objection::Pair { copies, value: z, options }) => (
                2,
                Value::record([
                    ("n", (*copies).into()),
                    ("pair", pair_in(vm, quotient, *z, options)?),
                ]),
            ),
        };
        objections.push(Value::record([
            ("candidate", element(x)?),
            ("condition", Value::int(condition)),
            ("witness", witness),
        ]));
    }
    Ok(Value::record([("value", fitting.into()), ("objections", Value::list(objections))]))
}

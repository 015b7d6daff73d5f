//! Sorting, extremes and repeats, for values that may be only partly ordered.

use std::cmp::Ordering;

use super::interner::Interner;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Interpreter};
use crate::value::{Object, Value, are_games};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["sort(xs, by:)"],
        about: "The entries in increasing order, or in that of `by` of each. Equal ones keep their order; confused ones are refused.",
        example: "sort([1/2, 1/3, ↑]) #=> error: no game
            sort([1/2, 0, ↑]) #=> [0, ↑, 1/2]
            sort([3, 1, 2], by: n => -n) #=> [3, 2, 1]",
        body: Function(|call| {
            let items = call.items(0)?;
            let keys = keys(call, &items)?;
            Ok(sorted(call.vm, &keys)?.into_iter().map(|place| items[place].clone()).collect())
        }),
    },
    Builtin {
        signatures: &["min(values…, by:)"],
        about: "The least of the arguments, or of a list. Confused values are refused.",
        example: "min([3, 1/2]) #=> 1/2",
        body: Function(|call| extreme(call, Ordering::Less)),
    },
    Builtin {
        signatures: &["max(values…, by:)"],
        about: "The greatest of the arguments, or of a list. Confused values are refused.",
        example: "max(↑, ⇑, 0) #=> ⇑
            max(0, *) #=> error: confused",
        body: Function(|call| extreme(call, Ordering::Greater)),
    },
    Builtin {
        signatures: &["unique(xs, by:)"],
        about: "The first of each set of entries that are `==`, or whose values under `by` are.",
        example: "unique([0, * + *, *]) #=> [0, *]
            len(unique([0, * + *, *], by: form)) #=> 3",
        body: Function(unique),
    },
];

/// What the items are compared by. If any is a game, the numbers among them become games too.
fn keys(call: &mut Call<'_>, items: &[Value]) -> Result<Vec<Value>> {
    let mut keys = match call.option("by", Arg::function)? {
        Some(function) => call.vm.map(Value::list(items.to_vec()).iterate()?, &function)?,
        None => items.to_vec(),
    };
    if keys.iter().any(|key| key.is_game() || key.is_loopy()) {
        for key in keys.iter_mut().filter(|key| key.is_number()) {
            *key = call.vm.game(key)?.into();
        }
    }
    Ok(keys)
}

fn order(vm: &mut Interpreter, a: &Value, b: &Value) -> Result<Ordering> {
    vm.budget.tick()?;
    vm.order(a, b)?.ok_or_else(|| {
        Diagnostic::new(format!(
            "{} is confused with {}, so they have no order.",
            vm.brief(a),
            vm.brief(b)
        ))
        .hinting("Compare them by something else, as in `by: birthday`.")
    })
}

/// The places of the keys, in order. A merge compares every two neighbours of its result, so
/// success shows that the keys form a chain.
fn sorted(vm: &mut Interpreter, keys: &[Value]) -> Result<Vec<usize>> {
    let mut places: Vec<usize> = (0..keys.len()).collect();
    let mut width = 1;
    while width < places.len() {
        let mut merged = Vec::with_capacity(places.len());
        for runs in places.chunks(2 * width) {
            let (mut first, mut second) = runs.split_at(width.min(runs.len()));
            while let ([a, ..], [b, ..]) = (first, second) {
                let from =
                    if order(vm, &keys[*a], &keys[*b])?.is_le() { &mut first } else { &mut second };
                merged.extend(from.split_off_first());
            }
            merged.extend(first.iter().chain(second));
        }
        (places, width) = (merged, 2 * width);
    }
    Ok(places)
}

fn extreme(call: &mut Call<'_>, wanted: Ordering) -> Result<Value> {
    let items = match &call.args[..] {
        [Arg { value: a @ Value::Int(x, _), .. }, Arg { value: b @ Value::Int(y, _), .. }]
            if call.named("by").is_none() =>
        {
            return Ok(if y.cmp(x) == wanted { b } else { a }.clone());
        }
        [] => return Err(Diagnostic::new("There is nothing to choose from.")),
        [only] if only.value.length().is_some() => call.items(0)?,
        all => all.iter().map(|arg| arg.value.clone()).collect(),
    };
    let keys = keys(call, &items)?;
    if !keys.iter().all(Value::is_number) {
        sorted(call.vm, &keys)?;
    }
    let mut best = 0;
    for place in 1..keys.len() {
        if order(call.vm, &keys[place], &keys[best])? == wanted {
            best = place;
        }
    }
    items.get(best).cloned().ok_or_else(|| call.args[0].has_no_entries())
}

/// A string can be `==` to a genus or an uptimal, and then no hash can stand in for `==`.
fn mixes_text_with_notation(vm: &Interpreter, values: &[Value]) -> Result<bool> {
    let mut pending = Vec::from_iter(values);
    let mut has_text = false;
    let mut has_notation = false;
    while let Some(value) = pending.pop() {
        vm.budget.tick()?;
        match value {
            Value::Text(_) => has_text = true,
            Value::List(items) => pending.extend(items.iter()),
            Value::Record(record) => pending.extend(record.values.iter()),
            Value::Dictionary(dictionary) => pending.extend(dictionary.values()),
            _ => {
                has_notation |=
                    matches!(value.object(), Some(Object::Genus(_) | Object::Uptimal(_)))
            }
        }
    }
    Ok(has_text && has_notation)
}

fn unique(call: &mut Call<'_>) -> Result<Value> {
    let items = call.items(0)?;
    let keys = keys(call, &items)?;
    let vm = &mut *call.vm;
    if mixes_text_with_notation(vm, &keys)? {
        let mut kept = Vec::<(&Value, Value)>::new();
        'items: for (key, item) in keys.iter().zip(items) {
            for (earlier, _) in &kept {
                vm.budget.tick()?;
                if vm.equal(earlier, key)? {
                    continue 'items;
                }
            }
            kept.push((key, item));
        }
        return Ok(kept.into_iter().map(|pair| pair.1).collect());
    }
    let sample = keys.iter().find(|key| !matches!(key, Value::None));
    let mut seen = Interner::by_value();
    let mut kept = Vec::new();
    for (item, key) in items.into_iter().zip(&keys) {
        // This refuses values of different kinds, as `==` does.
        if let Some(sample) = sample.filter(|sample| !are_games(sample, key)) {
            vm.equal(sample, key)?;
        }
        if seen.number(vm, key)? as usize == kept.len() {
            kept.push(item);
        }
    }
    Ok(Value::list(kept))
}

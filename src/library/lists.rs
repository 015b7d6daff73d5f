//! Lists, ranges, dictionaries and records.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Dictionary, Interpreter, Key, Mark, Object, Record, Value};
use crate::syntax::ast::Operator;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["len(xs)"],
        about: "The number of entries in a list, range, dictionary or table, or of characters in a string.",
        example: "len(3..7) #=> 5",
        body: Function(|call| match call.args[0].value.object() {
            Some(Object::Word(word)) if word.cycle.is_empty() => Ok(word.prefix.len().into()),
            Some(Object::Word(_)) => Ok(Value::Infinity(false)),
            _ => call.args[0]
                .value
                .length()
                .map(Value::from)
                .ok_or_else(|| call.args[0].expected("a list")),
        }),
    },
    Builtin {
        signatures: &["list(xs)"],
        about: "The entries of a range, the characters of a string, the keys of a dictionary or the rows of a table, as a list.",
        example: "list(1..3) #=> [1, 2, 3]",
        body: Function(|call| call.items(0).map(Value::list)),
    },
    Builtin {
        signatures: &["map(xs, f)"],
        about: "The list of `f(x)` for each entry.",
        example: "map(1..3, k => k / 2) #=> [1/2, 1, 3/2]",
        body: Function(|call| {
            let function = call.args[1].function()?;
            call.args[0].entries()?.map(|item| call.vm.apply(&function, [item])).collect()
        }),
    },
    Builtin {
        signatures: &["filter(xs, test)"],
        about: "The entries that pass the test.",
        example: "filter(0..12, n => outcome(0.07(n)) == P) #=> [0, 1, 5, 9]",
        body: Function(|call| {
            call.args[0]
                .entries()?
                .filter_map(|item| passes(call, &item).map(|kept| kept.then_some(item)).transpose())
                .collect()
        }),
    },
    Builtin {
        signatures: &["find(xs, test)"],
        about: "The first entry that passes the test, or `none`.",
        example: "find(1..100, n => grundy(kayles(n)) == 8) #=> 27",
        body: Function(|call| first_with(call, true).map(Value::from)),
    },
    Builtin {
        signatures: &["all(xs)", "all(xs, test)"],
        about: "Whether every entry is true, or passes the test.",
        example: "all(1..9, n => outcome(kayles(n)) == N) #=> true",
        body: Function(|call| Ok(first_with(call, false)?.is_none().into())),
    },
    Builtin {
        signatures: &["any(xs)", "any(xs, test)"],
        about: "Whether some entry is true, or passes the test.",
        example: "any([false, true]) #=> true",
        body: Function(|call| Ok(first_with(call, true)?.is_some().into())),
    },
    Builtin {
        signatures: &["count(xs)", "count(xs, test)"],
        about: "How many entries are true, or pass the test.",
        example: "count(born_by(2), g => g > 0) #=> 6",
        body: Function(|call| {
            call.args[0]
                .entries()?
                .try_fold(0, |n, item| Ok(n + usize::from(passes(call, &item)?)))
                .map(Value::from)
        }),
    },
    Builtin {
        signatures: &["sum(xs)", "sum(xs, f)"],
        about: "The sum of the entries, or of `f` of each; 0 if there are none. If any is a game, they are all added as games.",
        example: "sum(1..100) #=> 5050
            sum([*, *2, *4]) #=> *7",
        body: Function(sum),
    },
    Builtin {
        signatures: &["fold(xs, start, f)"],
        about: "Begins with `start`, and replaces the running value r by `f(r, x)` for each entry.",
        example: "fold(1..5, 1, (r, x) => r * x) #=> 120",
        body: Function(|call| {
            let function = call.args[2].function()?;
            call.args[0].entries()?.try_fold(call.args[1].value.clone(), |running, item| {
                call.vm.apply(&function, [running, item])
            })
        }),
    },
    Builtin {
        signatures: &["first(xs)"],
        about: "The first entry.",
        example: "first([4, 5]) #=> 4",
        body: Function(|call| call.args[0].entries()?.next().ok_or_else(|| empty(&call.args[0]))),
    },
    Builtin {
        signatures: &["last(xs)"],
        about: "The last entry.",
        example: "last([4, 5]) #=> 5",
        body: Function(|call| {
            let last = match &call.args[0].value {
                Value::List(items) => items.last().cloned(),
                Value::Range(range) => (range.0 <= range.1).then_some(Value::int(range.1)),
                _ => call.args[0].entries()?.last(),
            };
            last.ok_or_else(|| empty(&call.args[0]))
        }),
    },
    Builtin {
        signatures: &["reverse(xs)"],
        about: "A list or a string, backwards.",
        example: "reverse(1..3) #=> [3, 2, 1]",
        body: Function(|call| match &call.args[0].value {
            Value::Text(text) => Ok(text.derived(text.chars().rev().collect::<String>()).into()),
            _ => Ok(call.items(0)?.into_iter().rev().collect()),
        }),
    },
    Builtin {
        signatures: &["index_of(xs, x)"],
        about: "The place of the first entry that equals x, or `none`. In a string, the place at which the string x first occurs.",
        example: r#"index_of([0, *, *2], *3 + *) #=> 2
            index_of("oxox", "xo") #=> 1"#,
        body: Function(|call| {
            if let (Value::Text(text), Value::Text(part)) =
                (&call.args[0].value, &call.args[1].value)
            {
                return Ok(text
                    .find(part.as_str())
                    .map(|start| text[..start].chars().count())
                    .into());
            }
            for (place, item) in call.args[0].entries()?.enumerate() {
                call.vm.budget.tick()?;
                if call.vm.equal(&item, &call.args[1].value)? {
                    return Ok(place.into());
                }
            }
            Ok(Value::None)
        }),
    },
    Builtin {
        signatures: &["enumerate(xs)"],
        about: "Each entry as `[place, entry]`, counting from 0.",
        example: "enumerate([L, R]) #=> [[0, L], [1, R]]",
        body: Function(|call| {
            Ok(call
                .items(0)?
                .into_iter()
                .enumerate()
                .map(|(place, item)| Value::list(vec![place.into(), item]))
                .collect())
        }),
    },
    Builtin {
        signatures: &["zip(xs, ys)"],
        about: "Pairs the entries of two lists of one length.",
        example: "zip([1, 2], [N, P]) #=> [[1, N], [2, P]]",
        body: Function(|call| match (call.items(0)?, call.items(1)?) {
            (xs, ys) if xs.len() == ys.len() => {
                Ok(xs.into_iter().zip(ys).map(|(x, y)| Value::list(vec![x, y])).collect())
            }
            (xs, ys) => Err(call.args[1].error(format!(
                "This has {} entries, but the first list has {}.",
                ys.len(),
                xs.len()
            ))),
        }),
    },
    Builtin {
        signatures: &["flatten(lists)"],
        about: "Joins a list of lists into one.",
        example: "flatten([[1], [2, 3]]) #=> [1, 2, 3]",
        body: Function(|call| {
            let mut all = Vec::new();
            for part in call.parts(&call.args[0].clone())? {
                all.extend(call.vm.collect(&part.value).map_err(|error| error.at(part.span))?);
            }
            Ok(Value::list(all))
        }),
    },
    Builtin {
        signatures: &["repeat(x, n)"],
        about: "A string or a list, n times over.",
        example: r#"repeat("xo", 3) #=> xoxoxo
            repeat([0], 3) #=> [0, 0, 0]"#,
        body: Function(|call| {
            let times = call.args[1].size()?;
            if let Value::Text(text) = &call.args[0].value {
                return call
                    .vm
                    .allocate(text.len().saturating_mul(times))
                    .map(|()| text.derived(text.repeat(times)).into());
            }
            let items = call.items(0)?;
            call.vm
                .allocate(items.len().saturating_mul(times).saturating_mul(size_of::<Value>()))?;
            let copies = items.iter().cycle().take(items.len() * times);
            copies.map(|item| Ok(call.vm.budget.tick().map(|()| item.clone())?)).collect()
        }),
    },
    Builtin {
        signatures: &["subsets(xs)"],
        about: "Every sublist.",
        example: "subsets([1, 2]) #=> [[], [1], [2], [1, 2]]",
        body: Function(|call| {
            let items = call.items(0)?;
            call.vm.allocate((64 + 8 * items.len().min(41)) << items.len().min(41))?;
            let subset = |bits: usize| {
                call.vm.budget.spend(items.len())?;
                Ok(items
                    .iter()
                    .enumerate()
                    .filter(|item| bits >> item.0 & 1 == 1)
                    .map(|item| item.1.clone())
                    .collect::<Value>())
            };
            (0..1 << items.len()).map(subset).collect()
        }),
    },
    Builtin {
        signatures: &["put(container, key, value)"],
        about: "A list, dictionary or record with one entry changed or added. `d = put(d, k, x)` copies nothing.",
        example: r#"put([1, 2], 0, 9) #=> [9, 2]
            put([:], "a", 1) #=> ["a": 1]"#,
        body: Function(put),
    },
    Builtin {
        signatures: &["get(dictionary, key)", "get(dictionary, key, default)"],
        about: "The value at a key, or the default, or `none`.",
        example: r#"get(["a": 1], "b", 0) #=> 0"#,
        body: Function(|call| {
            let Value::Dictionary(dictionary) = &call.args[0].value else {
                return Err(call.args[0].expected("a dictionary"));
            };
            let found = dictionary
                .0
                .get(&call.args[1].key()?)
                .or(call.args.get(2).map(|default| &default.value));
            Ok(found.cloned().into())
        }),
    },
    Builtin {
        signatures: &["dict(pairs)"],
        about: "The dictionary of some `[key, value]` pairs. Of two with one key, the later counts.",
        example: "dict([[n, n^2] for n in 1..2]) #=> [1: 1, 2: 4]",
        body: Function(|call| {
            let mut dictionary = Dictionary::default();
            for pair in call.parts(&call.args[0].clone())? {
                let [key, value] = call.pair(&pair)?;
                dictionary.0.insert(key.key()?, value.value);
            }
            Ok(dictionary.into())
        }),
    },
    Builtin {
        signatures: &["keys(container)"],
        about: "The keys of a dictionary, in the order that they came, or the names of a record's fields.",
        example: r#"keys((x: 1, y: 2)) #=> ["x", "y"]"#,
        body: Function(|call| match &call.args[0].value {
            Value::Dictionary(_) => call.items(0).map(Value::list),
            Value::Record(record) => Ok(record.names.iter().map(|name| &**name).collect()),
            _ => Err(call.args[0].expected("a dictionary or a record")),
        }),
    },
    Builtin {
        signatures: &["values(container)"],
        about: "The values of a dictionary or a record.",
        example: "values((x: 1, y: 2)) #=> [1, 2]",
        body: Function(|call| match &call.args[0].value {
            Value::Dictionary(dictionary) => Ok(dictionary.0.values().cloned().collect()),
            Value::Record(record) => Ok(Value::list(record.values.to_vec())),
            _ => Err(call.args[0].expected("a dictionary or a record")),
        }),
    },
    Builtin {
        signatures: &["group_by(xs, f)"],
        about: "A dictionary from each value of `f` to the entries that have it.",
        example: "group_by(0..3, n => outcome(nim(n))) #=> [P: [0], N: [1, 2, 3]]",
        body: Function(|call| {
            let (function, mut groups) =
                (call.args[1].function()?, indexmap::IndexMap::<Key, Vec<Value>>::new());
            for item in call.args[0].entries()? {
                groups
                    .entry(function.part(call.vm.apply(&function, [item.clone()])?).key()?)
                    .or_default()
                    .push(item);
            }
            Ok(Dictionary(
                groups.into_iter().map(|(key, group)| (key, Value::list(group))).collect(),
            )
            .into())
        }),
    },
];

pub(super) fn empty(list: &Arg) -> Diagnostic {
    list.error("This has no entries.")
}

/// Applies the test in the second argument, if there is one.
fn passes(call: &mut Call<'_>, item: &Value) -> Result<bool> {
    match call.args.get(1) {
        Some(test) => test.part(call.vm.apply(&test.function()?, [item.clone()])?).boolean(),
        None => call.args[0].part(item.clone()).boolean(),
    }
}

fn first_with(call: &mut Call<'_>, verdict: bool) -> Result<Option<Value>> {
    for item in call.args[0].entries()? {
        if passes(call, &item)? == verdict {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

fn sum(call: &mut Call<'_>) -> Result<Value> {
    let list = call.args[0].clone();
    let items = match call.args.get(1).map(Arg::function).transpose()? {
        Some(function) => {
            list.entries()?.map(|item| call.vm.apply(&function, [item])).collect::<Result<_>>()?
        }
        None => list.value.clone(),
    };
    if let Value::List(items) = &items
        && items.iter().any(|item| matches!(item, Value::Game(..)))
    {
        let games: Vec<_> = items
            .iter()
            .map(|item| call.vm.game_of(&list.part(item.clone())))
            .collect::<Result<_>>()?;
        return Ok(Value::Game(
            call.vm.games.sum(&games)?,
            items.iter().map(Value::mark).max().unwrap_or(Mark::Clean),
        ));
    }
    let mut entries = list.part(items).entries()?;
    let first = entries.next().unwrap_or(Value::int(0));
    entries.try_fold(first, |total, item| {
        call.vm.budget.tick()?;
        call.vm.binary(Operator::Add, list.part(total), list.part(item))
    })
}

fn put(call: &mut Call<'_>) -> Result<Value> {
    let value = std::mem::take(&mut call.args[2].value);
    let container = match std::mem::take(&mut call.args[0].value) {
        range @ Value::Range(_) => Value::list(call.vm.collect(&range)?),
        other => other,
    };
    let key = &call.args[1];
    let copying = |shared: usize, length: usize| {
        call.vm.allocate(if shared > 1 { length * size_of::<Value>() } else { 0 })
    };
    Ok(match container {
        Value::List(mut items) => {
            let place = Interpreter::place_within(key, items.len() as u128)? as usize;
            copying(Arc::strong_count(&items), items.len())?;
            Arc::make_mut(&mut items).0[place] = value;
            Value::List(items)
        }
        Value::Dictionary(mut dictionary) => {
            copying(Arc::strong_count(&dictionary), 3 * dictionary.0.len())?;
            Arc::make_mut(&mut dictionary).0.insert(key.key()?, value);
            Value::Dictionary(dictionary)
        }
        Value::Record(record) => {
            let (name, mut names, mut values) =
                (key.text()?, record.names.to_vec(), record.values.to_vec());
            match names.iter().position(|field| **field == **name) {
                Some(place) => values[place] = value,
                None => {
                    names.push(name.as_str().into());
                    values.push(value);
                }
            }
            Record::new(names.into(), values).into()
        }
        other => return Err(call.args[0].part(other).expected("a list, a dictionary or a record")),
    })
}

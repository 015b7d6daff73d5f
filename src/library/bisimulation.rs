//! Comparing the states of machines, and words that may be infinite.

use super::interner::Interner;
use super::read::machines::{listed_machine, machine};
use super::read::states::{Runner, compare_states};
use crate::coinduction::{Comparison, Flaw, Machine, Observable, check_relation};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Interpreter, slice};
use crate::value::{Lasso, Object, Value, Values};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["bisimilar(m, s, t, limit:)", "bisimilar(m, s, other, t, limit:)"],
        about: "Whether two states, of one machine or of two, show the same lights whatever is pressed. It works on the fly and up to \
            equivalence, so it may finish on a machine too big to list. Past `limit` pairs of states the answer is unknown.",
        example: "let clock = machine(next: (s, b) => (s + 1) % 12, value: s => s % 3, buttons: 1)
            [bisimilar(clock, 0, 3), bisimilar(clock, 0, 4)] #=> [true, false]",
        body: Function(|call| Ok(matches!(compare_states(call)?.0, Comparison::Bisimilar(_)).into())),
    },
    Builtin {
        signatures: &["bisimulation(m, steps:)", "bisimulation(m, s, t, limit:)", "bisimulation(m, s, other, t, limit:)"],
        about: "The largest bisimulation, as its classes; with `steps: true`, the chain A₀ ⊇ A₁ ⊇ … that falls to it. Given two states, \
            the evidence that they are bisimilar: pairs whose equivalence closure is a bisimulation, or `none`.",
        example: "let m = machine(next: [[1], [2], [3], [0]], value: [0, 1, 0, 1])
            bisimulation(m) #=> [[0, 2], [1, 3]]
            bisimulation(m, steps: true) #=> [[[0, 1, 2, 3]], [[0, 2], [1, 3]]]
            bisimulation(m, 0, 2) #=> [[0, 2], [1, 3]]",
        body: Function(|call| match call.args.len() {
            1 => largest(call),
            _ => Ok(match compare_states(call)? {
                (Comparison::Bisimilar(pairs), states) => pairs.into_iter().map(|pair| states.pair(pair)).collect(),
                _ => Value::None,
            }),
        }),
    },
    Builtin {
        signatures: &["check_bisimulation(m, pairs, closure:)"],
        about: "Checks a relation that you propose, or with `closure: true` its equivalence closure. \
            The result has `ok`, a pair as `counterexample`, and the `reason`.",
        example: "let m = machine(next: [[1], [2], [3], [0]], value: [0, 1, 0, 1])
            check_bisimulation(m, [[0, 2], [1, 3]]).reason #=> Button 0 leads from [1, 3] to [2, 0], which is not in the relation.
            check_bisimulation(m, [[0, 2], [1, 3]], closure: true).ok #=> true",
        body: Function(check),
    },
    Builtin {
        signatures: &["press(m, state, buttons)"],
        about: "The state that a list of buttons leads to.",
        example: "press(machine(next: (s, b) => s + b, value: s => s > 9, buttons: [1, 5]), 0, [5, 5, 1]) #=> 11",
        body: Function(|call| {
            let args = call.args.clone();
            let pressed = call.parts(&call.args[2].clone())?;
            let mut runner = Runner::new(call.vm, &[&args[0]])?;
            let mut state = runner.state(0, &args[1])?;
            let mut buttons = Interner::default();
            let numbers = buttons.numbers(runner.vm, &machine(&args[0])?.buttons)?;
            for button in pressed {
                let number = buttons.number(runner.vm, &button.value)?;
                let place = numbers.iter().position(|&known| known == number);
                let place = place.ok_or_else(|| button.error(format!("The machine has no button {}.", runner.vm.brief(&button.value))))?;
                state = runner.next(state, place)?;
            }
            Ok(runner.states.value(state))
        }),
    },
    Builtin {
        signatures: &["light(m, state)"],
        about: "The value that a state shows.",
        example: "light(machine(quotient(*)), quotient(*).a) #=> P",
        body: Function(|call| {
            let args = call.args.clone();
            let mut runner = Runner::new(call.vm, &[&args[0]])?;
            let state = runner.state(0, &args[1])?;
            let light = runner.light(state)?;
            Ok(runner.lights.value(light))
        }),
    },
    Builtin {
        signatures: &["word(prefix)", "word(prefix, cycle)"],
        about: "A finite word, or an infinite one whose cycle repeats for ever, from lists or strings. It is kept as its minimal machine, \
            so `==` is bisimilarity. `w[n]` is a letter, `w[i..j]` a list of them, and `len(w)` may be `inf`.",
        example: r#"word([1], [2, 1, 2, 1]) #=> word([], [1, 2])
            word("a", "ba") == word("", "ab") #=> true
            word([0], [1, 2])[10^18] #=> 2"#,
        body: Function(|call| {
            let prefix = call.items(0)?;
            let cycle = if call.args.len() > 1 { call.items(1)? } else { Vec::new() };
            lasso(call.vm, prefix, cycle)
        }),
    },
    Builtin {
        signatures: &["tail(w)", "tail(w, n)"],
        about: "A word or a list, without its first letter or its first n.",
        example: "tail(word([0], [1, 2]), 2) #=> word([], [2, 1])",
        body: Function(|call| {
            let count = call.args.get(1).map_or(Ok(1), Arg::size)?;
            let Some(Object::Word(word)) = call.args[0].value.object() else { return tail_of_list(call, count) };
            let mut cycle = word.cycle.to_vec();
            cycle.rotate_left(count.saturating_sub(word.prefix.len()).checked_rem(word.cycle.len()).unwrap_or(0));
            lasso(call.vm, word.prefix.iter().skip(count).cloned().collect(), cycle)
        }),
    },
    Builtin {
        signatures: &["prepend(letters, w)"],
        about: "A word with some more letters in front.",
        example: "prepend([2], word([], [1, 2])) #=> word([], [2, 1])",
        body: Function(|call| {
            let letters = call.items(0)?;
            let Some(Object::Word(word)) = call.args[1].value.object() else { return Err(call.args[1].expected("a word")) };
            lasso(call.vm, [&letters[..], &word.prefix].concat(), word.cycle.to_vec())
        }),
    },
    Builtin {
        signatures: &["fold_tree(tree, leaf, node)"],
        about: "Recursion over a labelled tree, which is a label or a list of trees. `leaf` is applied to each label, \
            and `node` to the results of the subtrees, one argument for each.",
        example: "fold_tree([[1, 2], [3, [4, 5]]], x => 0, (a, b) => 1 + max(a, b)) #=> 3",
        body: Function(|call| fold_tree(call.vm, &call.args[0].value, &call.args[1].function()?, &call.args[2].function()?)),
    },
];

fn fold_tree(vm: &mut Interpreter, tree: &Value, leaf: &Arg, node: &Arg) -> Result<Value> {
    let Value::List(subtrees) = tree else { return vm.apply(leaf, [tree.clone()]) };
    let results: Vec<_> = subtrees
        .iter()
        .map(|subtree| vm.descend(|vm| fold_tree(vm, subtree, leaf, node)))
        .collect::<Result<_>>()?;
    vm.apply_all(node, results.into_iter())
}

/// Merges the bisimilar places of a word. Equal games with different trees are different letters.
fn lasso(vm: &mut Interpreter, mut prefix: Vec<Value>, cycle: Vec<Value>) -> Result<Value> {
    let mut start = prefix.len();
    if !cycle.is_empty() {
        prefix.extend(cycle);
        let next = (1..prefix.len()).chain([start]).map(|place| place as u32).collect();
        let machine = Machine::from_rows(1, next, Interner::default().numbers(vm, &prefix)?);
        let minimal = machine.merged(&machine.classes(&vm.budget)?).0;
        prefix.truncate(minimal.states());
        start = minimal.row(minimal.states() as u32 - 1)[0] as usize;
    }
    Ok(Object::Word(Lasso { cycle: Values(prefix.split_off(start)), prefix: Values(prefix) })
        .into())
}

fn largest(call: &mut Call<'_>) -> Result<Value> {
    let listed = listed_machine(&call.args[0])?;
    let machine = listed.with_equal_lights(call.vm)?;
    let partition = |classes: &Vec<u32>| {
        call.vm.budget.spend(classes.len())?;
        let mut members = vec![Vec::new(); classes.iter().max().map_or(0, |&top| top as usize + 1)];
        for (state, &class) in (0..).zip(classes) {
            members[class as usize].push(listed.state(state));
        }
        Ok(members.into_iter().map(Value::list).collect::<Value>())
    };
    match call.option("steps", Arg::boolean)? {
        Some(true) => machine.approximations(&call.vm.budget)?.iter().map(partition).collect(),
        _ => partition(&machine.classes(&call.vm.budget)?),
    }
}

fn check(call: &mut Call<'_>) -> Result<Value> {
    let args = call.args.clone();
    let budget = call.vm.budget.clone();
    let closed = call.option("closure", Arg::boolean)?.unwrap_or(false);
    let given: Vec<_> =
        call.parts(&args[1])?.iter().map(|pair| call.pair(pair)).collect::<Result<_>>()?;
    let mut runner = Runner::new(call.vm, &[&args[0]])?;
    let pairs: Vec<_> = given
        .iter()
        .map(|[s, t]| Ok([runner.state(0, s)?, runner.state(0, t)?]))
        .collect::<Result<_>>()?;
    let flaw = check_relation(&mut runner, &pairs, closed, &budget)?;
    let Runner { vm, states, .. } = runner;
    let (pair, reason) = match flaw {
        None => (
            None,
            "Related states show the same light, and every button keeps them related.".to_owned(),
        ),
        Some(Flaw::Lights(pair)) => (
            Some(pair),
            format!("The states {} show different lights.", vm.brief(&states.pair(pair))),
        ),
        Some(Flaw::Escape(pair, button, next)) => {
            let [button, from, to] =
                [machine(&args[0])?.buttons[button].clone(), states.pair(pair), states.pair(next)]
                    .map(|value| vm.brief(&value));
            (
                Some(pair),
                format!("Button {button} leads from {from} to {to}, which is not in the relation."),
            )
        }
    };
    Ok(Value::record([
        ("ok", pair.is_none().into()),
        ("counterexample", pair.map(|pair| states.pair(pair)).into()),
        ("reason", reason.into()),
    ]))
}

fn tail_of_list(call: &Call<'_>, count: usize) -> Result<Value> {
    let list = &call.args[0];
    let length = list.value.length().ok_or_else(|| list.expected("a list"))?;
    slice(&list.value, length.min(count as u128)..length, &call.vm.budget)
}

//! State machines: making them, running them and minimising them.

use std::sync::Arc;

use super::interner::Interner;
use super::read::machines::{listed_machine, machine};
use super::read::monoids::{monoid, p_set};
use crate::coinduction::Machine;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call};
use crate::game::Outcome;
use crate::monoid::Word;
use crate::quotient::as_machine;
use crate::value::{Element, MachineValue, Object, Value, Values, Workings};

const MAX_STATES: usize = 20_000_000;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["machine(next:, value:, buttons:, states:)", "machine(Q, p_set:)"],
        about: "A state machine. From tables, `next[state][button]` is a state and `value[state]` its light, all counted from 0. \
            From functions, `next(state, button)` and `value(state)` are called only as they are needed, and `buttons` is a list or a \
            count; given some `states`, it lists all that they lead to. Of a quotient, the states are its elements, the buttons its \
            generators and the lights their outcomes.",
        example: "let m = machine(next: [[1, 0], [1, 1]], value: [0, 1])
            press(m, 0, [1, 0]) #=> 1
            states(machine(next: (s, b) => s * b % 5, value: s => s == 1, buttons: [2], states: [1])) #=> [1, 2, 4, 3]",
        body: Function(|call| {
            let (buttons, workings) = match (call.args.len(), call.named("next"), call.named("value")) {
                (1, None, None) => of_monoid(call)?,
                (0, Some(next), Some(value)) if next.value.is_function() => of_functions(call, &next, &value.function()?)?,
                (0, Some(next), Some(value)) => of_tables(call, &next, &value)?,
                _ => return Err(Diagnostic::new("A machine needs both `next:` and `value:`, or else a quotient.")),
            };
            Ok(Object::Machine(MachineValue { buttons: Values(buttons), workings }).into())
        }),
    },
    Builtin {
        signatures: &["states(m)"],
        about: "The list of the states.",
        example: "states(machine(quotient(*))) #=> [1, a]",
        body: Function(|call| {
            let listed = listed_machine(&call.args[0])?;
            Ok((0..listed.machine.states() as u32).map(|state| listed.state(state)).collect())
        }),
    },
    Builtin {
        signatures: &["minimize(m)"],
        about: "The machine with one state for each class of bisimilar states, in order of their first members.",
        example: "minimize(machine(next: [[1], [2], [3], [0]], value: [0, 1, 0, 1])) #=> machine(next: [[1], [0]], value: [0, 1])",
        body: Function(minimize),
    },
];

fn buttons(call: &mut Call<'_>) -> Result<Option<Vec<Value>>> {
    match call.named("buttons") {
        Some(count) if count.value.is_number() => {
            Value::range(0, count.size()? as i64 - 1).items(&call.vm.budget).map(Some)
        }
        Some(list) => Ok(Some(call.parts(&list)?.into_iter().map(|button| button.value).collect())),
        None => Ok(None),
    }
}

/// A table in which each state keeps its own light, just as it was given.
fn tabulated(
    buttons: usize,
    next: Vec<u32>,
    lights: Vec<Value>,
    states: Option<Vec<Value>>,
) -> Workings {
    Workings::Table {
        machine: Arc::new(Machine::from_rows(buttons, next, (0..lights.len() as u32).collect())),
        lights: Values(lights),
        states: states.map(Values),
    }
}

fn minimize(call: &mut Call<'_>) -> Result<Value> {
    let listed = listed_machine(&call.args[0])?;
    let classes = listed.with_equal_lights(call.vm)?.classes(&call.vm.budget)?;
    let (minimal, firsts) = listed.machine.merged(&classes);
    let shown =
        minimal.lights().iter().map(|&light| listed.lights[light as usize].clone()).collect();
    let workings = Workings::Table {
        machine: Arc::new(minimal.with_lights((0..minimal.states() as u32).collect())),
        lights: Values(shown),
        states: listed
            .names
            .map(|_| Values(firsts.into_iter().map(|state| listed.state(state)).collect())),
    };
    let buttons = machine(&call.args[0])?.buttons.clone();
    Ok(Object::Machine(MachineValue { buttons, workings }).into())
}

fn of_tables(call: &mut Call<'_>, next: &Arg, value: &Arg) -> Result<(Vec<Value>, Workings)> {
    let count = next.value.length().unwrap_or(0) as usize;
    let mut cells = Vec::new();
    let mut width = None;
    for (state, row) in next.entries()?.enumerate() {
        let at = |message: String| next.entry(state).error(message);
        let length = row.length().filter(|_| row.is_sequence()).ok_or_else(|| {
            at(format!("Row {state} of the table is {}, and must be a list of states.", row.kind()))
        })?;
        if *width.get_or_insert(length) != length {
            return Err(at(format!(
                "Row {state} of the table has length {length}, but row 0 has length {}.",
                width.unwrap_or(0)
            )));
        }
        for cell in row.iterate()? {
            call.vm.budget.tick()?;
            match cell {
                Value::Int(to, _) if (0..count as i64).contains(&to) => cells.push(to as u32),
                _ => {
                    let cell = call.vm.brief(&cell);
                    return Err(next.entry(state).error(format!(
                        "Row {state} leads to {cell}, but the states are 0 to {}.",
                        count - 1
                    )));
                }
            }
        }
    }
    let shown = value.items(&call.vm.budget)?;
    if shown.len() != count {
        return Err(value.error(format!(
            "There are {} values, but the table has {count} states.",
            shown.len()
        )));
    }
    let width = width.unwrap_or(0) as usize;
    let names = buttons(call)?.unwrap_or_else(|| (0..width).map(Value::from).collect());
    let states = call.named("states").map(|states| states.items(&call.vm.budget)).transpose()?;
    for (key, given, wanted) in
        [("buttons", Some(&names), width), ("states", states.as_ref(), count)]
    {
        if let (Some(given), Some(arg)) = (given, call.named(key))
            && (given.len() != wanted
                || Interner::default().numbers(call.vm, given)?.into_iter().ne(0..wanted as u32))
        {
            return Err(arg.error(format!(
                "The table has {wanted} {key}, and each needs a name of its own."
            )));
        }
    }
    Ok((names, tabulated(width, cells, shown, states)))
}

fn of_functions(call: &mut Call<'_>, next: &Arg, value: &Arg) -> Result<(Vec<Value>, Workings)> {
    let buttons = buttons(call)?.ok_or_else(|| {
        Diagnostic::new("A machine from functions needs its buttons.")
            .hinting("Add `buttons: 2`, or a list of them.")
    })?;
    let Some(start) = call.named("states") else {
        return Ok((
            buttons,
            Workings::Lazy(Values(vec![next.value.clone(), value.value.clone()])),
        ));
    };
    let vm = &mut *call.vm;
    let mut states = Interner::default();
    start.entries()?.try_for_each(|state| states.number(vm, &state).map(drop))?;
    let mut cells = Vec::new();
    let mut shown = Vec::new();
    while let Some(state) = states.values.get(shown.len()).cloned() {
        if shown.len() > MAX_STATES {
            return Err(Diagnostic::too_large(format!(
                "The machine has more than {MAX_STATES} states."
            ))
            .hinting("Without `states:`, it can still be compared."));
        }
        for button in &buttons {
            cells.push(
                vm.apply(next, [state.clone(), button.clone()])
                    .and_then(|to| states.number(vm, &to))?,
            );
        }
        shown.push(vm.apply(value, [state])?);
    }
    let workings = tabulated(buttons.len(), cells, shown, Some(states.values));
    Ok((buttons, workings))
}

fn of_monoid(call: &mut Call<'_>) -> Result<(Vec<Value>, Workings)> {
    let monoid = monoid(call, 0)?;
    let marked = if monoid.is_partizan() && call.named("p_set").is_none() {
        (*monoid).clone()
    } else {
        monoid.with_p_set(Some(p_set(call, &monoid)?))
    };
    let outcomes = marked.outcomes(&call.vm.budget)?.unwrap_or_default();
    let listing = monoid.listing(&call.vm.budget)?;
    let element = |x| Value::from(Element { monoid: monoid.clone(), word: listing.word(x) });
    let buttons = (0..monoid.names().len())
        .map(|letter| element(listing.find(&Word::letter(letter))))
        .collect();
    Ok((
        buttons,
        Workings::Table {
            machine: Arc::new(as_machine(
                &listing.table,
                outcomes.iter().map(|&outcome| outcome as u32),
            )),
            lights: Values(Outcome::ALL.map(Value::from).into()),
            states: Some(Values((0..listing.table.order() as u32).map(element).collect())),
        },
    ))
}

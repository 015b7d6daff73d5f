//! Printing, help, and recovering from failure.

use std::sync::Arc;
use std::time::Duration;

use num_traits::{Signed, ToPrimitive};

use super::help;
use crate::ErrorKind;
use crate::diagnostic::{Diagnostic, Result};
use crate::error::Reached;
use crate::eval::Body::{Function, Special};
use crate::eval::{Arg, Builtin, Call, Interpreter, Role};
use crate::value::{Text, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["print(values…)"],
        about: "Writes the values on one line, with spaces between them.",
        example: r#"print("the sum is", *2 + *3) #=> the sum is *"#,
        body: Special(Role::WritesEach, print),
    },
    Builtin {
        signatures: &["str(value)"],
        about: "The text that `print` would write.",
        example: r#"str(genus(*2)) + "!" #=> 2^20!"#,
        body: Special(Role::WritesEach, |call| {
            Ok(Value::Text(call.vm.printer().string(&call.args[0].value)?))
        }),
    },
    Builtin {
        signatures: &["kind(value)"],
        about: "What sort of value this is: one of the strings `none`, `boolean`, `number`, `outcome`, `convention`, `game`, `loopy game`, `function`, \
            `string`, `list`, `range`, `dictionary`, `record`, `set`, `grid`, `graph`, `ruleset`, `genus`, `smith value`, `uptimal`, `thermograph`, `monoid`, `group`, `element`, \
            `quotient`, `infinite`, `pair`, `transition`, `machine`, `word`, `table`, `picture`, `formula`, `order`, `match`, `tombstone` and `salmagundy`.",
        example: r#"map([1, *, "a", 0.07], kind) #=> ["number", "game", "string", "ruleset"]"#,
        body: Function(|call| Ok(call.args[0].value.kind_name().word.into())),
    },
    Builtin {
        signatures: &["help()", "help(topic)"],
        about: "Explains a built-in. Given a string it searches names, CGSuite's names, topics, descriptions and everyday words, or gives a rule of Salmagundy, as for \"R9\"; given nothing it lists every name.",
        example: r#"help("no such thing") #=> error: Nothing"#,
        body: Function(help),
    },
    Builtin {
        signatures: &["attempt(f, seconds:, steps:)"],
        about: "Calls `f()` and survives its failure. The result has `ok`, the `value`, the `error` as a string, and `limit`, \
            which is true if the work was only too much. A limit in `steps`, of which a second holds some tens of millions, \
            stops a script at the same place on every machine. With it, the result also has `reached`: of a quotient that was not finished, the last `heap` solved, \
            the `order` there, how many elements there are `at_least`, and whether it is proved `infinite`. \
            Heaps are proved in batches, so `reached` is `none` if the limit falls in the first. Ctrl-C, `--timeout`, `--max-memory`, a denied warning and a fault in dal itself are never caught.",
        example: "attempt(() => 6 / 3).value #=> 2
            attempt(() => 1 / 0).error #=> This divides by zero.
            attempt(() => born_by(9), seconds: 10).limit #=> true
            attempt(() => quotient(0.07), steps: 10^6).reached.heap >= 10 #=> true",
        body: Function(attempt),
    },
    Builtin {
        signatures: &["fail(message)"],
        about: "Stops with an error.",
        example: r#"fail("no such heap") #=> error: no such heap"#,
        body: Function(|call| Err(Diagnostic::new(call.vm.printer().show(&call.args[0].value)?))),
    },
];

fn print(call: &mut Call<'_>) -> Result<Value> {
    let mut line = Text::default();
    for (place, arg) in call.args.iter().enumerate() {
        if place > 0 {
            call.vm.append(&mut line, &" ".into())?;
        }
        call.vm.append(&mut line, &arg.value)?;
    }
    call.vm.outlet.print(Arc::new(line))?;
    Ok(Value::None)
}

fn help(call: &mut Call<'_>) -> Result<Value> {
    let text = match call.args.first() {
        Some(arg) => help_on(call.vm, arg)?,
        None => help::overview(call.vm.registry),
    };
    call.vm.outlet.print(Arc::new(text.into()))?;
    Ok(Value::None)
}

/// A string is sought in the help. Any other value is sought by its name, and then by its kind.
fn help_on(vm: &mut Interpreter, arg: &Arg) -> Result<String> {
    let registry = vm.registry;
    let (name, query) = match &arg.value {
        Value::Builtin(name) => return Ok(help::entry(registry.entry(name))),
        Value::Closure(_) => return vm.printer().spell(&arg.value),
        Value::Text(text) => (text.to_string(), text.as_str()),
        value => (vm.brief(value), value.kind_name().word),
    };
    if let Some(builtin) = registry.find(name.trim()).or_else(|| registry.translate(name.trim())) {
        return Ok(help::entry(builtin));
    }
    help::rule(name.trim()).or_else(|| help::search(registry, query)).ok_or_else(|| {
        arg.error(format!("Nothing in the help matches {query:?}."))
            .hinting("`help()` lists every name.")
            .suggesting(query, registry.all_names())
    })
}

fn duration(arg: &Arg) -> Result<Duration> {
    let seconds = match arg.value {
        Value::Infinity(false) => return Ok(Duration::MAX),
        _ => arg.ratio()?,
    };
    if !seconds.is_positive() {
        return Err(arg.error("The time allowed must be more than 0."));
    }
    Ok(seconds
        .to_f64()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .unwrap_or(Duration::MAX))
}

/// `None` for no limit.
fn steps(arg: &Arg) -> Result<Option<u64>> {
    if let Value::Infinity(false) = arg.value {
        return Ok(None);
    }
    Ok(Some(arg.natural()?.to_u64().unwrap_or(u64::MAX)))
}

fn reached(reached: Reached) -> Value {
    Value::record([
        ("heap", reached.heap.into()),
        ("order", reached.order.into()),
        ("at_least", reached.at_least.or(reached.order).into()),
        ("infinite", reached.is_proved_infinite.into()),
    ])
}

fn attempt(call: &mut Call<'_>) -> Result<Value> {
    let function = call.args[0].function()?;
    if matches!(&function.value, Value::Closure(closure) if closure.function.required > 0) {
        return Err(function
            .error("`attempt` calls a function of no arguments.")
            .hinting("Write `attempt(() => f(x))`."));
    }
    let allowed = call.option("seconds", duration)?.unwrap_or(Duration::MAX);
    let steps = call.option("steps", steps)?.flatten();
    let vm = &mut *call.vm;
    let mut inner = vm.budget.clone().with_timeout(allowed);
    if let Some(steps) = steps {
        inner = inner.with_step_limit(steps);
    }
    let checkpoint = vm.games.checkpoint();
    let outer = std::mem::replace(&mut vm.budget, inner);
    let result = vm.apply(&function, []);
    outer.absorb(&vm.budget);
    vm.budget = outer;
    let (value, error) = match result {
        Ok(value) => (value, None),
        Err(error) if vm.budget.ends_the_run(error.kind()) => return Err(error),
        Err(error) if error.0.is_denied_warning => return Err(error),
        Err(error) => (Value::None, Some(error)),
    };
    let is_limit = error.as_ref().is_some_and(|error| error.kind() != ErrorKind::Invalid);
    if is_limit {
        vm.forget_games_since(checkpoint);
    }
    let progress = error.as_ref().and_then(|error| error.0.reached).map(reached);
    let mut fields = vec![
        ("ok", error.is_none().into()),
        ("value", value),
        ("error", error.map(|error| error.to_string()).into()),
        ("limit", is_limit.into()),
    ];
    // Without `steps:`, the record has just the four fields that scripts may count on.
    if call.named("steps").is_some() {
        fields.push(("reached", progress.into()));
    }
    Ok(Value::record(fields))
}

//! Printing, help, and recovering from failure.

use std::time::Duration;

use num_traits::{Signed, ToPrimitive};

use crate::ErrorKind;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Object, Registry, Value};
use crate::render::reference;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["print(values…)"],
        about: "Writes the values on one line, with spaces between them.",
        example: r#"print("the sum is", *2 + *3) #=> the sum is *"#,
        body: Function(|call| {
            let parts: Vec<_> = call
                .args
                .iter()
                .map(|arg| call.vm.for_output(&arg.value))
                .collect::<Result<_>>()?;
            call.vm.print(parts.join(" "));
            Ok(Value::None)
        }),
    },
    Builtin {
        signatures: &["str(value)"],
        about: "The text that `print` would write.",
        example: r#"str(genus(*2)) + "!" #=> 2^20!"#,
        body: Function(|call| Ok(Value::Text(call.vm.as_text(&call.args[0].value)?))),
    },
    Builtin {
        signatures: &["kind(value)"],
        about: "What sort of value this is: one of the strings `none`, `boolean`, `number`, `outcome`, `convention`, `game`, `function`, \
            `string`, `list`, `range`, `dictionary`, `record`, `ruleset`, `genus`, `uptimal`, `thermograph`, `monoid`, `group`, `element`, \
            `quotient`, `infinite`, `pair`, `transition`, `machine`, `word`, `table`, `picture` and `salmagundy`.",
        example: r#"map([1, *, "a", 0.07], kind) #=> ["number", "game", "string", "ruleset"]"#,
        body: Function(|call| Ok(kind(&call.args[0].value).into())),
    },
    Builtin {
        signatures: &["help()", "help(topic)"],
        about: "Explains a built-in. Given a string it searches names, CGSuite's names, topics and descriptions; given nothing it lists every name.",
        example: r#"help("no such thing") #=> error: Nothing"#,
        body: Function(help),
    },
    Builtin {
        signatures: &["attempt(f, seconds:)"],
        about: "Calls `f()` and survives its failure. The result has `ok`, the `value`, the `error` as a string, and `limit`, \
            which is true if the work was only too much. Ctrl-C, `--timeout`, `--max-memory`, a denied warning and a fault in dal itself are never caught.",
        example: "attempt(() => 6 / 3).value #=> 2
            attempt(() => 1 / 0).error #=> This divides by zero.
            attempt(() => born_by(9), seconds: 10).limit #=> true",
        body: Function(attempt),
    },
    Builtin {
        signatures: &["fail(message)"],
        about: "Stops with an error.",
        example: r#"fail("no such heap") #=> error: no such heap"#,
        body: Function(|call| Err(Diagnostic::new(call.vm.show(&call.args[0].value)?))),
    },
];

/// Scripts test for these words, so they never change.
fn kind(value: &Value) -> &'static str {
    match value {
        Value::Unset | Value::None => "none",
        Value::Bool(_) => "boolean",
        Value::Int(..) | Value::Big(..) | Value::Infinity(_) => "number",
        Value::Outcome(_) => "outcome",
        Value::Convention(_) => "convention",
        Value::Game(..) => "game",
        Value::Builtin(_) | Value::Closure(_) => "function",
        Value::Text(_) => "string",
        Value::List(_) => "list",
        Value::Range(_) => "range",
        Value::Dictionary(_) => "dictionary",
        Value::Record(_) => "record",
        Value::Object(object) => match **object {
            Object::Rules(_) => "ruleset",
            Object::Genus(_) => "genus",
            Object::Uptimal(_) => "uptimal",
            Object::Thermograph(_) => "thermograph",
            Object::Monoid(_) => "monoid",
            Object::Group(_) => "group",
            Object::Element(_) => "element",
            Object::Quotient(_) => "quotient",
            Object::Infinite(_) => "infinite",
            Object::Pair(_) => "pair",
            Object::Transitions(_) => "transition",
            Object::Machine(_) => "machine",
            Object::Word(_) => "word",
            Object::Table(_) => "table",
            Object::Picture(_) => "picture",
            Object::Quests(_) => "salmagundy",
        },
    }
}

fn help(call: &mut Call<'_>) -> Result<Value> {
    let text = match call.args.first().map(|arg| (arg, &arg.value)) {
        None => reference::overview(),
        Some((_, Value::Builtin(builtin))) => reference::entry(builtin),
        Some((_, closure @ Value::Closure(_))) => call.vm.spell(closure)?,
        Some((arg, value)) => {
            let written =
                if let Value::Text(text) = value { text.to_string() } else { call.vm.brief(value) };
            let query = match value {
                Value::Text(_) => &written,
                _ => kind(value),
            };
            let named = Registry::get()
                .find(written.trim())
                .or_else(|| reference::translate(written.trim()))
                .map(reference::entry);
            named.or_else(|| reference::search(query)).ok_or_else(|| {
                let error = arg.error(format!("Nothing in the help matches {query:?}."));
                error
                    .hinting("`help()` lists every name.")
                    .suggesting(query, Registry::get().names())
            })?
        }
    };
    call.vm.print(text);
    Ok(Value::None)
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

fn attempt(call: &mut Call<'_>) -> Result<Value> {
    let function = call.args[0].function()?;
    if matches!(&function.value, Value::Closure(closure) if !closure.function.parameters.is_empty())
    {
        return Err(function
            .error("`attempt` calls a function of no arguments.")
            .hinting("Write `attempt(() => f(x))`."));
    }
    let allowed = call.option("seconds", duration)?.unwrap_or(Duration::MAX);
    let vm = &mut *call.vm;
    let (inner, checkpoint) = (vm.budget.clone().with_timeout(allowed), vm.games.checkpoint());
    let outer = std::mem::replace(&mut vm.budget, inner);
    let result = vm.apply(&function, []);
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
    Ok(Value::record([
        ("ok", error.is_none().into()),
        ("value", value),
        ("error", error.map(|error| error.to_string()).into()),
        ("limit", is_limit.into()),
    ]))
}

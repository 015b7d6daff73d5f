//! Quotients before the checker.

use super::files::{failure, read_text};
use super::quotients::keep;
use crate::checker::format::File;
use crate::checker::{self, TRUSTED};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Builtin, Call, Interpreter, Object, Value};
use crate::quotient::{Confirmed, open};
use crate::{Error, ErrorKind};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["check(Q)", "check(path)"],
        about: "Puts a quotient, or a file that `save` wrote, before the checker, which shares no code with any solver. \
            The result has `ok`, the statements that were `checked`, and what is still `trusted`. A false file has the \
            `reason` why it is refused. If dal's own quotient is refused, that is a fault in dal, and stops the run.",
        example: "check(quotient(0.123)).ok #=> true
            check(quotient(0.123)).checked[2] #=> Φ has period 5 from heap 5 on.",
        body: Function(check),
    },
    Builtin {
        signatures: &["load(path)"],
        about: "A quotient that `save` wrote as JSON. Its proof is checked again, and a file that fails is refused with the cause.",
        example: r#"save(quotient(0.123), "q.json")
            order(load("q.json")) #=> 20"#,
        body: Function(load),
    },
];

/// The file of a value that is a quotient, once the checker has passed it.
pub(super) fn confirmed(vm: &mut Interpreter, value: &Value) -> Result<Option<Confirmed>> {
    let games = &mut vm.games;
    Ok(match value.object() {
        Some(Object::Quotient(value)) => {
            Some(value.quotient.confirmed(&value.subject, games, &vm.budget)?)
        }
        Some(Object::Infinite(value)) => {
            let quotient = &value.quotient;
            Some(quotient.heaps.confirmed(&quotient.proof, &value.subject, games, &vm.budget)?)
        }
        _ => None,
    })
}

fn verdict(checked: Vec<String>, trusted: Vec<&str>, refusal: Option<Error>) -> Value {
    Value::record([
        ("ok", refusal.is_none().into()),
        ("checked", checked.into_iter().collect()),
        ("trusted", trusted.into_iter().collect()),
        ("reason", refusal.map(|error| format!("The proof is refused: {error}.")).into()),
    ])
}

fn check(call: &mut Call<'_>) -> Result<Value> {
    let given = &call.args[0];
    let mut trusted = vec![TRUSTED];
    if let Value::Text(_) = given.value {
        let text = read_text(call.vm, given)?;
        return match File::from_json(&text).and_then(|file| checker::check(&file, &call.vm.budget))
        {
            Ok(report) => Ok(verdict(report.proved, trusted, None)),
            Err(error) if error.kind() == ErrorKind::Invalid => {
                Ok(verdict(Vec::new(), trusted, Some(error)))
            }
            Err(error) => Err(error.into()),
        };
    }
    let Some(Confirmed { file, report }) = confirmed(call.vm, &given.value)? else {
        return Err(given.expected("a quotient, or the name of its file,"));
    };
    if !file.games.is_empty() {
        trusted.push("That the games which the proof lists have the same trees as yours.");
    }
    trusted.push("The presentation, and the words that name elements.");
    trusted.push("The code that looks up a position in the proof, for `outcome`, `phi`, `winning_moves` and `distinguish`.");
    Ok(verdict(report.proved, trusted, None))
}

fn load(call: &mut Call<'_>) -> Result<Value> {
    let path = &call.args[0];
    let vm = &mut *call.vm;
    let text = read_text(vm, path)?;
    match File::from_json(&text).and_then(|file| open(&file, &mut vm.games, &vm.budget)) {
        Ok((solved, subject)) => Ok(keep(vm, solved, subject)),
        Err(error) if error.kind() == ErrorKind::Invalid => {
            Err(failure(path, "loaded", error.to_string().trim_end_matches('.')))
        }
        Err(error) => Err(error.into()),
    }
}

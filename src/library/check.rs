//! Quotients before the checker.

use super::read::files::{failure, read_text};
use super::read::quotients::{as_quotient, keep};
use crate::checker::format::File;
use crate::checker::{self, TRUSTED};
use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Builtin, Call};
use crate::quotient::{Confirmed, open};
use crate::value::Value;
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
    let value = as_quotient(&given.value)
        .ok_or_else(|| given.expected("a quotient, or the name of its file,"))?;
    let Confirmed { file, report } =
        value.answers().confirmed(&value.subject, &mut call.vm.games, &call.vm.budget)?;
    if !file.games.is_empty() {
        trusted.push("That the games which the proof lists have the same trees as yours.");
    }
    if file.lead.is_none() && file.sizes.is_none() && file.linear.is_none() {
        trusted.push("The presentation, and the words that name elements.");
    }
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

//! Games from text, such as a cell of a saved table. The text is data: it can run no code.

use super::cgsuite;
use crate::ErrorKind;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Arg, Body, Call, Interpreter, Registry, unseen};
use crate::syntax::ast::{Expr, Item, Kind};
use crate::value::Value;

/// The functions that the text of a game can hold.
const CONSTRUCTORS: [&str; 16] = [
    "game",
    "conjunctive_sum",
    "selective_sum",
    "disjunctive_sum",
    "fox_and_geese",
    "tiny",
    "miny",
    "up_nth",
    "octal",
    "subtraction",
    "impartial",
    "dicotic",
    "twisted",
    "grid",
    "graph",
    "set",
];

pub(crate) fn read_game(call: &mut Call<'_>, arg: &Arg) -> Result<Value> {
    let text = arg.text()?;
    let is_cgsuite = |notation: &Arg| match notation.text()?.as_str() {
        "dal" => Ok(false),
        "cgsuite" => Ok(true),
        _ => Err(notation
            .error("The notations are \"dal\" and \"cgsuite\".")
            .hinting("`conway(text)` reads Conway's notation for misère games.")),
    };
    let read = if call.option("notation", is_cgsuite)? == Some(true) {
        cgsuite::read(&text, &mut call.vm.games, &call.vm.budget)
            .map(Value::from)
            .map_err(Diagnostic::from)
    } else {
        evaluate(call.vm, &text)
    };
    read.map_err(|mut error| {
        if error.kind() == ErrorKind::Invalid {
            error.0.message = format!("The text {} is no game. {error}", call.vm.brief(&arg.value));
        }
        error.0.span = Some(arg.span);
        error.0.unfinished = false;
        error
    })
}

fn evaluate(vm: &mut Interpreter, text: &str) -> Result<Value> {
    let script = unseen(text.trim().to_owned(), &vm.budget)?;
    if let Some(doubt) = script.warnings.first() {
        return Err(doubt.clone());
    }
    let ([expression], []) = (&script.statements[..], &script.comments[..]) else {
        return Err(Diagnostic::new("It must be one expression, with no comment."));
    };
    require_notation(expression, vm.registry)?;
    let value = vm.descend(|vm| vm.run_sealed(&script, expression))?;
    let game = value.to_loopy(&mut vm.games, vm.convention)?;
    Ok(Value::loopy(game, value.mark()))
}

fn require_notation(whole: &Expr, registry: &Registry) -> Result<()> {
    let is_plain = |item: &Item| item.clauses.is_empty();
    let mut pending = vec![whole];
    while let Some(part) = pending.pop() {
        match &*part.kind {
            Kind::Bool(_) | Kind::Integer(_) | Kind::Code(_) | Kind::Literal(_) | Kind::Text(_) => {
            }
            Kind::Name(name) => {
                let is_function = registry.find(name).is_some_and(|builtin| {
                    matches!(builtin.body, Body::Function(_) | Body::Special(..))
                });
                if is_function && !CONSTRUCTORS.contains(&&**name) {
                    return Err(Diagnostic::new(format!(
                        "It calls for `{name}`, which is no part of how games are written."
                    )));
                }
            }
            Kind::Group(inner) | Kind::Unary(_, inner) => pending.push(inner),
            Kind::Binary(_, a, b) => pending.extend([a, b]),
            Kind::List(items) if items.iter().all(is_plain) => {
                pending.extend(items.iter().map(|item| &item.value))
            }
            Kind::Game(left, right) if left.iter().chain(right.iter().flatten()).all(is_plain) => {
                pending.extend(left.iter().chain(right.iter().flatten()).map(|item| &item.value));
            }
            Kind::Record(fields) | Kind::Equations(fields) => {
                pending.extend(fields.iter().map(|(_, value)| value))
            }
            Kind::Dictionary(entries) => {
                pending.extend(entries.iter().flat_map(|(key, value)| [key, value]))
            }
            Kind::Call(callee, arguments) => {
                pending.push(callee);
                pending.extend(arguments.iter().map(|argument| &argument.value));
            }
            _ => return Err(Diagnostic::new("It holds code, and not only notation.")),
        }
    }
    Ok(())
}

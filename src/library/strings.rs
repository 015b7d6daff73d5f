//! Strings.

use crate::diagnostic::Result;
use crate::eval::Body::Function;
use crate::eval::{Builtin, Call};
use crate::game::Game;
use crate::value::{Text, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["join(xs)", "join(xs, separator)"],
        about: "The entries as one string, with the separator between them. Games with no separator are joined in sequence, by `▷`.",
        example: r#"join([1, *2], ", ") #=> 1, *2
            join([*, *, *]) === * ▷ * ▷ * #=> true"#,
        body: Function(join),
    },
    Builtin {
        signatures: &["split(text)", "split(text, separator)"],
        about: "The parts of a string between separators, or between runs of spaces.",
        example: r#"split("2/8", "/") #=> ["2", "8"]"#,
        body: Function(|call| {
            let text = call.args[0].text()?;
            call.vm.budget.allocate(text.len().saturating_mul(32))?;
            Ok(match call.args.get(1).map(|separator| separator.text()).transpose()? {
                None => text.split_whitespace().map(|part| text.derived(part)).collect(),
                Some(separator) if separator.is_empty() => Value::list(call.items(0)?),
                Some(separator) => {
                    text.split(separator.as_str()).map(|part| text.derived(part)).collect()
                }
            })
        }),
    },
    Builtin {
        signatures: &["replace(text, old, new)"],
        about: "The string with every `old` replaced by `new`.",
        example: r#"replace("xoxo", "o", ".") #=> x.x."#,
        body: Function(|call| {
            let text = call.args[0].text()?;
            let old = call.args[1].text()?;
            let new = call.args[2].text()?;
            call.vm.budget.allocate(
                text.matches(old.as_str())
                    .count()
                    .saturating_mul(new.len())
                    .saturating_add(text.len()),
            )?;
            let source = if text.is_ascii() { &new } else { &text };
            Ok(source.derived(text.replace(old.as_str(), &new)).into())
        }),
    },
    Builtin {
        signatures: &["trim(text)"],
        about: "The string without spaces at either end.",
        example: r#"trim(" 0.07 ") == "0.07" #=> true"#,
        body: Function(|call| changed(call, |text| text.trim().to_owned())),
    },
    Builtin {
        signatures: &["lower(text)"],
        about: "The string in small letters.",
        example: r#"lower("XO") #=> xo"#,
        body: Function(|call| changed(call, str::to_lowercase)),
    },
    Builtin {
        signatures: &["upper(text)"],
        about: "The string in capitals.",
        example: r#"upper("xo") #=> XO"#,
        body: Function(|call| changed(call, str::to_uppercase)),
    },
];

fn changed(call: &Call<'_>, change: fn(&str) -> String) -> Result<Value> {
    let text = call.args[0].text()?;
    Ok(text.derived(change(&text)).into())
}

fn join(call: &mut Call<'_>) -> Result<Value> {
    let parts = call.parts(&call.args[0].clone())?;
    let separator = match call.args.get(1) {
        Some(separator) => Value::Text(separator.text()?),
        None if parts.iter().any(|part| matches!(part.value, Value::Game(..))) => {
            let mut rest = Game::ZERO;
            for part in parts.iter().rev() {
                let first = call.vm.tree_of(part)?;
                rest = call.vm.games.join(first, rest)?;
            }
            return Ok(rest.into());
        }
        None if let Some(part) =
            parts.iter().find(|part| !matches!(part.value, Value::Text(_))) =>
        {
            return Err(part.error("With no separator, the entries must be strings or games.").hinting(
                "`join(xs, \"\")` makes a string, and `join(map(xs, game))` joins numbers as games.",
            ));
        }
        None => "".into(),
    };
    let mut text = Text::default();
    for (place, part) in parts.iter().enumerate() {
        if place > 0 {
            call.vm.append(&mut text, &separator)?;
        }
        call.vm.append(&mut text, &part.value)?;
        call.vm.budget.tick()?;
    }
    Ok(text.into())
}

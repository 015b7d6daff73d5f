//! Reading and writing files. A relative path is taken from the folder in which dal was started.

use std::path::Path;

use super::read::files::{extension, make_room_for, new_file, read_plain_text, trouble};
use super::read::quotients::as_quotient;
use super::read::tables::table;
use crate::diagnostic::Result;
use crate::eval::Body::{Function, Special};
use crate::eval::{Arg, Builtin, Call, Interpreter, Role};
use crate::render::{latex, markdown, quest};
use crate::value::{Object, Picture, Text, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["save(value, path, plain:)"],
        about: "Writes a value to a file, in the format that the extension names: `.csv`, `.tsv` or `.md` for a table or a list of records; \
            `.svg` for its `picture`; `.dot` for a game, graph, monoid or machine; `.tex`; `.json`, which for a quotient holds its proof; \
            `.dal` for a game of Salmagundy; or `.txt`. The file is replaced in one step. \
            With `plain: true`, a `.csv` or `.tsv` file is for programs: it has no byte-order mark, and `1/2` has no apostrophe.",
        example: r#"save([(heap: 1, value: *)], "heaps.csv")
            read_csv("heaps.csv") #=> [(heap: "1", value: "*")]"#,
        body: Special(Role::WritesFile(0), save),
    },
    Builtin {
        signatures: &["write_text(text, path)"],
        about: "Writes a string to a file, exactly as it is. Of a list of strings, each is a line. The file is replaced in one step.",
        example: r#"write_text(["\(n) \(grundy(kayles(n)))" for n in 0..2], "b.txt")
            read_lines("b.txt") #=> ["0 0", "1 1", "2 2"]"#,
        body: Function(write_text),
    },
    Builtin {
        signatures: &["read_text(path)"],
        about: "The text of a file. Every line ending becomes `\\n`.",
        example: r#"write_text("xo", "row.txt")
            canonical(clobber(read_text("row.txt"))) #=> *"#,
        body: Function(|call| Ok(Text::typed(read_plain_text(call.vm, &call.args[0])?).into())),
    },
    Builtin {
        signatures: &["read_lines(path)"],
        about: "The lines of a file, without their endings.",
        example: r#"write_text("1 1\n2 3\n", "b.txt")
            [int(split(line)[1]) for line in read_lines("b.txt")] #=> [1, 3]"#,
        body: Function(|call| {
            let text = read_plain_text(call.vm, &call.args[0])?;
            call.vm.budget.allocate(text.lines().count().saturating_mul(128))?;
            Ok(text.lines().map(Text::typed).collect())
        }),
    },
    Builtin {
        signatures: &["picture(value)"],
        about: "A picture, for `dal doc` or `save`: of a board or a graph, or else of a game's tree; of a thermograph; of a list of whole numbers, \
            such as nim values; of a table of outcomes; of a monoid's structure; of a machine; or of the complexes of Salmagundy.",
        example: "kind(picture(thermograph(±1))) #=> picture",
        body: Function(|call| {
            let arg = &call.args[0];
            let svg = call.vm.printer().svg(&arg.value).map_err(|error| error.at(arg.span))?;
            Ok(Object::Picture(Picture { svg }).into())
        }),
    },
];

fn save(call: &mut Call<'_>) -> Result<Value> {
    let path = call.args[1].text()?;
    let text = contents(call, &call.args[0].clone(), &path)?;
    write(call, &text)
}

fn write_text(call: &mut Call<'_>) -> Result<Value> {
    let given = call.args[0].clone();
    if !given.value.is_sequence() {
        return write(call, &given.text()?);
    }
    let mut text = String::new();
    for line in call.parts(&given)? {
        let line = line.text()?;
        call.vm.budget.allocate(line.len())?;
        text += &line;
        text.push('\n');
    }
    write(call, &text)
}

/// To the path in the second argument.
fn write(call: &Call<'_>, text: &str) -> Result<Value> {
    let path = &call.args[1];
    let written = call.vm.storage().write(Path::new(path.text()?.as_str()), text.as_bytes());
    written.map_err(|error| trouble(path, "written", &error))?;
    Ok(Value::None)
}

/// What a file of this name is to hold.
fn contents(call: &mut Call<'_>, arg: &Arg, path: &str) -> Result<String> {
    let value = &arg.value;
    Ok(match extension(path).as_str() {
        "csv" | "tsv" => {
            let table = table(call, arg)?;
            let cells = call.vm.printer().cells(&table)?;
            new_file(call, &cells, path)?
        }
        "md" => {
            let table = table(call, arg)?;
            let cells = call.vm.printer().cells(&table)?;
            make_room_for(call.vm, &cells)?;
            markdown::table(&cells)
        }
        "dal" => match value.object() {
            Some(Object::Quests(game)) => quest::script(&game.state),
            _ => return Err(arg.expected("a game of Salmagundy")),
        },
        "json" if let Some(quotient) = as_quotient(value) => {
            let Interpreter { games, budget, .. } = &mut *call.vm;
            quotient.answers().confirmed(&quotient.subject, games, budget)?.file.to_json()? + "\n"
        }
        "json" => call.vm.printer().json(value)? + "\n",
        "svg" => call.vm.printer().svg(value).map_err(|error| error.at(arg.span))?,
        "dot" | "gv" => call.vm.printer().dot(value).map_err(|error| error.at(arg.span))?,
        "tex" => {
            let is_rows =
                matches!(value, Value::List(rows) if matches!(rows.get(0), Some(Value::Record(_))));
            let value = if is_rows { table(call, arg)?.into() } else { value.clone() };
            let markup = call.vm.printer().typeset(&value)?;
            latex::text(&markup, &call.vm.budget)? + "\n"
        }
        "txt" => call.vm.printer().show(value)? + "\n",
        _ => {
            return Err(call.args[1]
                .error("The extension of this name is no format that dal writes.")
                .hinting("Use .csv, .tsv, .md, .svg, .dot, .tex, .json, .dal or .txt."));
        }
    })
}

//! Reading and writing files. A relative path is taken from the folder in which dal was started.

use std::path::Path;

use super::read::files::{extension, make_room_for, new_file, trouble};
use super::read::quotients::as_quotient;
use super::read::tables::table;
use crate::diagnostic::Result;
use crate::eval::Body::{Function, Special};
use crate::eval::{Arg, Builtin, Call, Interpreter, Role};
use crate::render::{latex, markdown, quest};
use crate::value::{Object, Picture, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["save(value, path, plain:)"],
        about: "Writes a value to a file, in the format that the extension names: `.csv`, `.tsv` or `.md` for a table or a list of records; \
            `.svg` for its `picture`; `.dot` for a game, monoid or machine; `.tex`; `.json`, which for a quotient holds its proof; \
            `.dal` for a game of Salmagundy; or `.txt`. The file is replaced in one step. \
            With `plain: true`, a `.csv` or `.tsv` file is for programs: it has no byte-order mark, and `1/2` has no apostrophe.",
        example: r#"save([(heap: 1, value: *)], "heaps.csv")
            read_csv("heaps.csv") #=> [(heap: "1", value: "*")]"#,
        body: Special(Role::WritesFile(0), save),
    },
    Builtin {
        signatures: &["picture(value)"],
        about: "A picture, for `dal doc` or `save`: of a board, or else of a game's tree; of a thermograph; of a list of whole numbers, \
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
    let written = call.vm.outlet.world.storage().write(Path::new(path.as_str()), text.as_bytes());
    written.map_err(|error| trouble(&call.args[1], "written", &error))?;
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

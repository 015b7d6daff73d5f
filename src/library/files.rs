//! Reading and writing files. A relative path is taken from the folder in which dal was started.

use std::io;
use std::path::Path;

use super::tables::from_rows;
use crate::diagnostic::{Diagnostic, Result};
use crate::encoding::decode;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Interpreter, Object, Value, limit_behind, why};
use crate::render::table::markdown;

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["save(value, path, plain:)"],
        about: "Writes a value to a file, in the format that the extension names: `.csv`, `.tsv` or `.md` for a table or a list of records; \
            `.svg` for its `picture`; `.dot` for a game, monoid or machine; `.tex`; `.json`, which for a quotient holds its proof; \
            `.dal` for a game of Salmagundy; or `.txt`. The file is replaced in one step. \
            With `plain: true`, a `.csv` or `.tsv` file is for programs: it has no byte-order mark, and `1/2` has no apostrophe.",
        example: r#"save([(heap: 1, value: *)], "heaps.csv")
            read_csv("heaps.csv") #=> [(heap: "1", value: "*")]"#,
        body: Function(save),
    },
    Builtin {
        signatures: &["picture(value)"],
        about: "A picture, for `dal doc` or `save`: of a board, or else of a game's tree; of a thermograph; of a list of whole numbers, \
            such as nim values; of a table of outcomes; of a monoid's structure; of a machine; or of the complexes of Salmagundy.",
        example: "kind(picture(thermograph(±1))) #=> picture",
        body: Function(|call| {
            Ok(Object::Picture(
                call.vm.svg(&call.args[0].value).map_err(|error| error.at(call.args[0].span))?,
            )
            .into())
        }),
    },
];

pub(super) fn failure(path: &Arg, verb: &str, why: impl std::fmt::Display) -> Diagnostic {
    path.error(format!("The file {} cannot be {verb}: {why}.", path.text().unwrap_or_default()))
}

/// The diagnostic for a failure of the file system, or for a limit that was reached on the way.
pub(super) fn trouble(path: &Arg, verb: &str, error: &io::Error) -> Diagnostic {
    limit_behind(error).unwrap_or_else(|| failure(path, verb, why(error)))
}

pub(super) fn extension(path: &str) -> String {
    Path::new(path)
        .extension()
        .map_or(String::new(), |extension| extension.to_string_lossy().to_lowercase())
}

fn save(call: &mut Call<'_>) -> Result<Value> {
    let (value, path) = (call.args[0].clone(), call.args[1].text()?);
    let bytes = match extension(&path).as_str() {
        "csv" | "tsv" => {
            let table = from_rows(call, &value)?;
            let cells = call.vm.cells(&table)?;
            super::sheets::new_file(call, &cells, &path)?.into_bytes()
        }
        "dal" => {
            crate::render::quest::script(&super::salmagundy::require(&value)?.state).into_bytes()
        }
        "json" if let Some(confirmed) = super::check::confirmed(call.vm, &value.value)? => {
            (confirmed.file.to_json()? + "\n").into_bytes()
        }
        "json" => (call.vm.json(&value.value)? + "\n").into_bytes(),
        "md" => {
            let table = from_rows(call, &value)?;
            let cells = call.vm.cells(&table)?;
            call.vm.make_room_for(&cells)?;
            markdown(&cells).into_bytes()
        }
        "svg" => call.vm.svg(&value.value).map_err(|error| error.at(value.span))?.into_bytes(),
        "dot" | "gv" => {
            call.vm.dot(&value.value).map_err(|error| error.at(value.span))?.into_bytes()
        }
        "tex" => {
            let is_rows = matches!(&value.value, Value::List(rows) if matches!(rows.first(), Some(Value::Record(_))));
            let value =
                if is_rows { Object::Table(from_rows(call, &value)?).into() } else { value.value };
            call.vm.latex(&value)?.into_bytes()
        }
        "txt" => (call.vm.show(&value.value)? + "\n").into_bytes(),
        _ => {
            return Err(call.args[1]
                .error("The extension of this name is no format that dal writes.")
                .hinting("Use .csv, .tsv, .md, .svg, .dot, .tex, .json, .dal or .txt."));
        }
    };
    call.vm
        .host
        .write(Path::new(path.as_str()), &bytes)
        .map_err(|error| trouble(&call.args[1], "written", &error))?;
    Ok(Value::None)
}

pub(super) fn read_text(vm: &Interpreter, path: &Arg) -> Result<String> {
    let bytes = vm.host.read(Path::new(path.text()?.as_str()), &vm.budget);
    let bytes = bytes.map_err(|error| trouble(path, "read", &error))?;
    Ok(decode(&bytes).map_err(|why| failure(path, "read", why))?.0)
}

//! Reading and writing files. A relative path is taken from the folder in which dal was started.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::tables::from_rows;
use crate::diagnostic::{Diagnostic, Result};
use crate::encoding::decode;
use crate::eval::Body::Function;
use crate::eval::{Arg, Builtin, Call, Interpreter, Object, Record, Value, why};
use crate::render::table::{csv, markdown, unguarded};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["save(value, path)"],
        about: "Writes a value to a file, in the format that the extension names: `.csv`, `.tsv` or `.md` for a table or a list of records; \
            `.svg` for its `picture`; `.dot` for a game, monoid or machine; `.tex`; `.json`, which for a quotient holds its proof; \
            `.dal` for a game of Salmagundy; or `.txt`. The file is replaced in one step.",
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
    Builtin {
        signatures: &["read_csv(path, default:)"],
        about: "The rows of a file with a header, as records of strings. Commas, semicolons or tabs may part the cells. \
            If there is no such file, the `default` is given.",
        example: r#"read_csv("not yet.csv", default: []) #=> []"#,
        body: Function(read_csv),
    },
    Builtin {
        signatures: &["append_csv(path, rows)"],
        about: "Adds a record, or a list of them, to a file, with a header if the file is new. Several threads or processes may share \
            the file. A last row that was cut short by a crash is dropped.",
        example: r#"append_csv("orders.csv", (code: 0.123, order: 20))
            int(read_csv("orders.csv")[0].order) #=> 20"#,
        body: Function(append_csv),
    },
];

pub(super) fn failure(path: &Arg, verb: &str, why: impl std::fmt::Display) -> Diagnostic {
    path.error(format!("The file {} cannot be {verb}: {why}.", path.text().unwrap_or_default()))
}

fn extension(path: &str) -> String {
    Path::new(path)
        .extension()
        .map_or(String::new(), |extension| extension.to_string_lossy().to_lowercase())
}

fn save(call: &mut Call<'_>) -> Result<Value> {
    let (value, path) = (call.args[0].clone(), call.args[1].text()?);
    let bytes = match extension(&path).as_str() {
        kind @ ("csv" | "tsv") => {
            let table = from_rows(call, &value)?;
            csv(&call.vm.cells(&table)?, if kind == "csv" { b',' } else { b'\t' })?
        }
        "dal" => {
            crate::render::quest::script(&super::salmagundy::require(&value)?.state).into_bytes()
        }
        "json" if let Some(confirmed) = super::check::confirmed(call.vm, &value.value)? => {
            (confirmed.file.to_json()? + "\n").into_bytes()
        }
        "json" => (call.vm.json(&value.value)? + "\n").into_bytes(),
        "md" => from_rows(call, &value)
            .and_then(|table| Ok(markdown(&call.vm.cells(&table)?)))?
            .into_bytes(),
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
        .write(Path::new(&*path), &bytes)
        .map_err(|error| failure(&call.args[1], "written", why(&error)))?;
    Ok(Value::None)
}

pub(super) fn read_text(vm: &Interpreter, path: &Arg) -> Result<String> {
    let bytes = vm.host.read(Path::new(&*path.text()?));
    let bytes = bytes.map_err(|error| failure(path, "read", why(&error)))?;
    Ok(decode(&bytes).map_err(|why| failure(path, "read", why))?.0)
}

/// A file of rows, as far as it is whole.
struct Sheet {
    delimiter: u8,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    /// Where a last row begins that has too few cells and no line ending.
    torn: Option<usize>,
}

fn parse(text: &str) -> std::result::Result<Sheet, String> {
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or("");
    let unquoted: String = first_line.split('"').step_by(2).collect();
    let delimiter = [b'\t', b',', b';']
        .into_iter()
        .find(|&mark| unquoted.contains(char::from(mark)))
        .unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut sheet = Sheet { delimiter, header: Vec::new(), rows: Vec::new(), torn: None };
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let cells: Vec<_> = record.iter().map(|cell| unguarded(cell).to_owned()).collect();
        let (start, line) = record
            .position()
            .map_or((0, 0), |position| (position.byte() as usize, position.line()));
        let is_last = reader.position().byte() as usize == text.len();
        let is_open = is_last
            && text[start..].matches('"').count() % 2 == 1
            && text[start..]
                .rsplit(char::from(delimiter))
                .any(|cell| cell.trim_start().starts_with('"'));
        if is_open && text[start..].trim_start().contains('\n') {
            return Err(format!("a quotation mark on line {line} is never closed"));
        }
        let is_unended = is_last && !text.ends_with(['\n', '\r']);
        match cells.len() {
            _ if sheet.header.is_empty() => {
                sheet.header = cells.iter().map(|name| name.trim().to_owned()).collect()
            }
            count if count == sheet.header.len() && !is_open => sheet.rows.push(cells),
            _ if cells.iter().all(|cell| cell.trim().is_empty()) => {}
            count if count <= sheet.header.len() && is_unended => {
                sheet.torn = Some(start + usize::from(text[start..].starts_with('\n')))
            }
            count => {
                return Err(format!(
                    "line {line} has {count} cells, but the header has {}",
                    sheet.header.len()
                ));
            }
        }
    }
    let mut names = rustc_hash::FxHashSet::default();
    match sheet.header.iter().find(|name| !name.is_empty() && !names.insert(*name)) {
        Some(name) => Err(format!("two columns are named {name}")),
        None => Ok(sheet),
    }
}

fn read_csv(call: &mut Call<'_>) -> Result<Value> {
    let path = &call.args[0];
    let bytes = match (call.vm.host.read(Path::new(&*path.text()?)), call.named("default")) {
        (Err(error), Some(default)) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(default.value);
        }
        (bytes, _) => bytes.map_err(|error| failure(path, "read", why(&error)))?,
    };
    call.vm.allocate(bytes.len().saturating_mul(16))?;
    let sheet = decode(&bytes)
        .and_then(|(text, _)| parse(&text))
        .map_err(|why| failure(path, "read", why))?;
    if sheet.torn.is_some() {
        call.vm
            .host
            .warn(&format!("The last row of {} is cut short, and is left out.", path.text()?));
    }
    let names: Arc<[Arc<str>]> = sheet.header.iter().map(|name| name.as_str().into()).collect();
    Ok(sheet
        .rows
        .into_iter()
        .map(|row| Record::new(names.clone(), row.into_iter().map(Value::from).collect()))
        .collect())
}

fn append_csv(call: &mut Call<'_>) -> Result<Value> {
    let (path, given) = (call.args[0].clone(), call.args[1].clone());
    let rows = match &given.value {
        Value::List(items)
            if items.iter().all(|item| item.is_sequence() || matches!(item, Value::Record(_))) =>
        {
            given.value.clone()
        }
        Value::Record(_) | Value::List(_) => Value::list(vec![given.value.clone()]),
        _ => given.value.clone(),
    };
    let has_names = !given.part(rows.clone()).entries()?.any(|row| row.is_sequence());
    let table = from_rows(call, &given.part(rows))?;
    let cells = call.vm.cells(&table)?;
    let usual = if extension(&path.text()?) == "tsv" { b'\t' } else { b',' };
    let extend = |old: &[u8]| {
        let (text, encoding) = decode(old).map_err(|why| failure(&path, "extended", why))?;
        let sheet = parse(&text).map_err(|why| failure(&path, "extended", why))?;
        if sheet.header.is_empty() {
            return Ok((0, csv(&cells[usize::from(!has_names)..], usual)?));
        }
        let column = |(place, name): (usize, &String)| {
            if has_names { cells[0].iter().position(|ours| ours == name) } else { Some(place) }
        };
        let columns: Option<Vec<_>> = sheet.header.iter().enumerate().map(column).collect();
        let Some(columns) = columns.filter(|columns| columns.len() == cells[0].len()) else {
            return Err(given.error(format!(
                "These rows do not fit the file, whose columns are {}.",
                sheet.header.join(", ")
            )));
        };
        let rows: Vec<Vec<_>> = cells[1..]
            .iter()
            .map(|row| columns.iter().map(|&column| row[column].clone()).collect())
            .collect();
        let kept = &text[..sheet.torn.unwrap_or(text.len())];
        let opening = if kept.ends_with(['\n', '\r']) { "" } else { "\n" };
        let added = encoding.encode_more(&format!(
            "{opening}{}",
            String::from_utf8_lossy(&csv(&rows, sheet.delimiter)?)
        ));
        Ok((old.len() - encoding.encode_more(&text[kept.len()..]).len(), added))
    };
    let mut refusal = Ok(Value::None);
    if cells.len() > 1 {
        let mut change = |old: &[u8]| {
            extend(old).map_err(|error| refusal = Err(error)).unwrap_or((old.len(), Vec::new()))
        };
        call.vm
            .host
            .append(Path::new(&*path.text()?), &mut change)
            .map_err(|error| failure(&path, "written", why(&error)))?;
    }
    refusal
}

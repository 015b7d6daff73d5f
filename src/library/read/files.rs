//! Paths, the text of files, and the arguments that say how a table is to be written.

use std::io;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Result};
use crate::encoding::{BYTE_ORDER_MARK, decode};
use crate::eval::{Arg, Call, Interpreter, limit_behind, why};
use crate::sheet::{self, Layout};

pub(crate) fn failure(path: &Arg, verb: &str, why: impl std::fmt::Display) -> Diagnostic {
    path.error(format!("The file {} cannot be {verb}: {why}.", path.text().unwrap_or_default()))
}

/// The diagnostic for a failure of the file system, or for a limit that was reached on the way.
pub(crate) fn trouble(path: &Arg, verb: &str, error: &io::Error) -> Diagnostic {
    limit_behind(error).unwrap_or_else(|| failure(path, verb, why(error)))
}

pub(crate) fn extension(path: &str) -> String {
    Path::new(path)
        .extension()
        .map_or(String::new(), |extension| extension.to_string_lossy().to_lowercase())
}

pub(crate) fn read_text(vm: &Interpreter, path: &Arg) -> Result<String> {
    let bytes = vm.storage().read(Path::new(path.text()?.as_str()), &vm.budget);
    let bytes = bytes.map_err(|error| trouble(path, "read", &error))?;
    Ok(decode(&bytes).map_err(|why| failure(path, "read", why))?.0)
}

/// The text of a file, with every line ending as `\n`.
pub(crate) fn read_plain_text(vm: &Interpreter, path: &Arg) -> Result<String> {
    Ok(read_text(vm, path)?.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn separator(given: &Arg) -> Result<u8> {
    match given.text()?.as_bytes() {
        [mark] if !b"\"\n\r".contains(mark) => Ok(*mark),
        _ => Err(given.error("A separator is one ASCII character, such as \";\" or \"\\t\".")),
    }
}

pub(crate) fn is_plain(call: &Call<'_>) -> Result<bool> {
    Ok(call.option("plain", Arg::boolean)?.unwrap_or(false))
}

/// The text of a new file. A spreadsheet needs the byte-order mark to know that it is UTF-8.
pub(crate) fn new_file(call: &Call<'_>, cells: &[Vec<String>], path: &str) -> Result<String> {
    let usual = if extension(path) == "tsv" { b'\t' } else { b',' };
    let layout = Layout::plain(call.option("separator", separator)?.unwrap_or(usual));
    let is_plain = is_plain(call)?;
    make_room_for(call.vm, cells)?;
    let mut text = sheet::write(cells, &layout, !is_plain)?;
    if !is_plain && !text.is_ascii() {
        text.insert(0, BYTE_ORDER_MARK);
    }
    Ok(text)
}

/// Checks that there is memory to write these cells out, with escapes, in a text that grows.
pub(crate) fn make_room_for(vm: &Interpreter, cells: &[Vec<String>]) -> Result<()> {
    let length: usize = cells.iter().flatten().map(|cell| cell.len() + 3).sum();
    Ok(vm.budget.allocate(length.saturating_mul(3))?)
}

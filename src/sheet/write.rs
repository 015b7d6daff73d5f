//! Writes rows, so that they read back cell for cell.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::Layout;
use super::guard::guarded;
use crate::error::{Error, Result};

/// Whether a row would be read another way without quotation marks around its cells.
fn could_mislead(row: &[String], is_header: bool, layout: &Layout) -> bool {
    let has_separator = row.iter().any(|cell| cell.contains([',', ';', '\t']));
    let has_spaces = row.iter().any(|cell| cell.trim() != cell);
    let is_empty = row.iter().all(|cell| cell.trim().is_empty());
    is_empty
        || (has_separator && (is_header || row.len() == 1))
        || (has_spaces && (is_header || layout.is_padded))
}

/// The text of some rows. If the layout has no columns yet, the first row is the header.
pub(crate) fn write(
    rows: &[Vec<String>],
    layout: &Layout,
    guards_fractions: bool,
) -> Result<String> {
    let failed = |error: csv::Error| Error::internal(format!("a table was not written ({error})"));
    let is_header = |place: usize| place == 0 && layout.columns.is_empty();
    let quotes_all =
        rows.iter().enumerate().any(|(place, row)| could_mislead(row, is_header(place), layout));
    let terminator = match layout.newline.as_bytes() {
        [byte] => Terminator::Any(*byte),
        _ => Terminator::CRLF,
    };
    let mut bytes = Vec::new();
    let mut writer = WriterBuilder::new()
        .delimiter(layout.separator)
        .terminator(terminator)
        .quote_style(if quotes_all { QuoteStyle::Always } else { QuoteStyle::Necessary })
        .from_writer(&mut bytes);
    for row in rows {
        let cells = row.iter().map(|cell| guarded(cell, layout.separator, guards_fractions));
        writer.write_record(cells).map_err(failed)?;
    }
    drop(writer);
    String::from_utf8(bytes).map_err(|_| Error::internal("a table was not written as text"))
}

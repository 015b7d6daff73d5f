//! Cuts a text into lines of cells, at one separator.

use csv_core::{ReadFieldResult, ReaderBuilder};

pub(super) struct Cell {
    pub text: String,
    pub is_quoted: bool,
}

/// One row of the file. A blank line has no cells.
pub(super) struct Line {
    /// Where it begins, counting from 1.
    pub number: usize,
    pub cells: Vec<Cell>,
    /// Its last cell opens a quotation that the file never closes.
    pub is_open: bool,
    /// Some cell goes on after its closing quotation mark.
    pub is_misquoted: bool,
}

impl Cell {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

impl Line {
    /// The number of cells that hold something.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_blank()).count()
    }

    /// The number of cells as far as the last that holds something.
    pub fn reach(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1)
    }
}

fn line_endings(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

/// The lines of a text. In a padded one, spaces may come before a cell's opening quotation mark.
pub(super) fn lines(text: &str, separator: u8, is_padded: bool) -> impl Iterator<Item = Line> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut rest = text;
    let mut number = 1;
    let mut buffer = [0; 1024];
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let start = rest;
        let mut line = Line { number, cells: Vec::new(), is_open: false, is_misquoted: false };
        let mut is_ended = rest.starts_with(['\n', '\r']);
        while !is_ended {
            if is_padded && rest.trim_start_matches(' ').starts_with('"') {
                rest = rest.trim_start_matches(' ');
            }
            let mut bytes = Vec::new();
            let mut length = 0;
            loop {
                let (result, used, made) =
                    reader.read_field(&rest.as_bytes()[length..], &mut buffer);
                bytes.extend_from_slice(&buffer[..made]);
                length += used;
                match result {
                    ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
                    ReadFieldResult::Field { record_end } => is_ended = record_end,
                    ReadFieldResult::End => is_ended = true,
                }
                break;
            }
            let (written, after) = rest.split_at(length);
            let mut text = String::from_utf8_lossy(&bytes).into_owned();
            let is_quoted = written.starts_with('"');
            if is_quoted {
                // Inside a quotation the marks come in pairs, so the first odd one closes it.
                let undoubled = written[1..].replace("\"\"", "");
                match undoubled.split_once('"') {
                    None => line.is_open = true,
                    Some((_, stray)) => {
                        let stray = stray.trim_end_matches([char::from(separator), '\n', '\r']);
                        line.is_misquoted |= !stray.trim().is_empty();
                        if is_padded && stray.trim().is_empty() {
                            text.truncate(text.len().saturating_sub(stray.len()));
                        }
                    }
                }
            }
            line.cells.push(Cell { text, is_quoted });
            rest = after;
        }
        if line.cells.is_empty() {
            rest = &rest[1..];
        }
        if start[..start.len() - rest.len()].ends_with('\r') {
            rest = rest.strip_prefix('\n').unwrap_or(rest);
        }
        number += line_endings(&start[..start.len() - rest.len()]);
        Some(line)
    })
}

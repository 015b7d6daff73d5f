//! Finds what parts the cells of a file, and which line is its header.

use super::lines::{Line, lines};
use super::{Header, Remark, Wishes};

/// In the order in which they are preferred.
const SEPARATORS: [u8; 3] = [b'\t', b',', b';'];
/// The separator is judged by this many lines.
const SAMPLE: usize = 1000;
const SAY_SEPARATOR: &str =
    "Say which parts the cells, with `separator: \";\"` or `separator: \",\"`.";

/// One way to read a file.
pub(super) struct Reading {
    pub separator: u8,
    pub is_padded: bool,
    /// The number of the first line of the table.
    pub first_line: usize,
    /// Whether some title comes before that.
    pub has_title: bool,
    /// The number of cells in that line.
    width: usize,
    /// The number of later lines that do not suit it.
    misfits: usize,
}

pub(super) fn is_number(text: &str) -> bool {
    let is_numeral = |c: char| c.is_ascii_digit() || ".,/-".contains(c);
    let text = text.trim();
    text.chars().all(is_numeral) && text.contains(|c: char| c.is_ascii_digit())
}

/// The separator that a first line such as `sep=;` declares.
fn declared(text: &str) -> Option<u8> {
    let first = text.split(['\n', '\r']).next()?.trim_matches('"');
    match first.as_bytes() {
        [name @ .., b'=', mark] if name.eq_ignore_ascii_case(b"sep") => Some(*mark),
        _ => None,
    }
}

/// The place of the header. A title is one cell, or is narrower than the header and set off from it.
fn find_header(sample: &[Line]) -> Option<usize> {
    let first = sample.iter().position(|line| line.filled() > 0)?;
    let mut title_reach = 0;
    let mut is_set_off = false;
    for (place, line) in sample.iter().enumerate().skip(first) {
        if line.filled() == 0 {
            is_set_off = true;
            continue;
        }
        let is_wider = line.reach() > title_reach.max(1) && (title_reach <= 1 || is_set_off);
        let has_numbers = line.cells.iter().any(|cell| is_number(&cell.text));
        let has_rows = sample[place + 1..].iter().any(|row| row.filled() > 0);
        if place > first && is_wider && !has_numbers && has_rows {
            return Some(place);
        }
        if line.reach() > 1 && (has_numbers || place > first + 5) {
            break;
        }
        title_reach = title_reach.max(line.reach());
        is_set_off = false;
    }
    Some(first)
}

fn reading(text: &str, separator: u8, wishes: &Wishes) -> Reading {
    let above = match wishes.header {
        Some(Header::Line(number)) => number - 1,
        _ => usize::from(declared(text).is_some()),
    };
    let sample = |is_padded| -> Vec<Line> {
        let table = lines(text, separator, is_padded).skip_while(|line| line.number <= above);
        table.take(SAMPLE).collect()
    };
    let header_in = |sample: &[Line]| match wishes.header {
        None => find_header(sample),
        Some(_) => sample.iter().position(|line| line.filled() > 0),
    };
    let mut table = sample(false);
    let is_padded = header_in(&table).is_some_and(|place| {
        let later_cells = table[place].cells.get(1..table[place].reach()).unwrap_or_default();
        let is_spaced = |cell: &super::lines::Cell| !cell.is_quoted && cell.text.starts_with(' ');
        !later_cells.is_empty() && later_cells.iter().all(is_spaced)
    });
    if is_padded {
        table = sample(true);
    }
    let Some(place) = header_in(&table) else {
        let first_line = usize::MAX;
        return Reading {
            separator,
            is_padded,
            first_line,
            has_title: false,
            width: 0,
            misfits: 0,
        };
    };
    let header = &table[place];
    let width = header.cells.len();
    let is_misfit = |line: &&Line| {
        let is_ragged = line.reach() > width || line.cells.len() < header.reach();
        line.is_misquoted || (line.filled() > 0 && is_ragged)
    };
    Reading {
        separator,
        is_padded,
        first_line: header.number,
        has_title: table[..place].iter().any(|line| line.filled() > 0),
        width,
        misfits: table[place..].iter().filter(is_misfit).count(),
    }
}

/// Whether every comma could be part of a number or of a phrase, and so no separator.
fn commas_could_be_text(text: &str) -> bool {
    text.match_indices(',').all(|(place, _)| {
        let is_digit = |c: char| c.is_ascii_digit();
        let after = &text[place + 1..];
        after.starts_with(' ') || (text[..place].ends_with(is_digit) && after.starts_with(is_digit))
    })
}

/// The reading that suits the file best. A doubt about it goes to `doubts`.
pub(super) fn choose(
    text: &str,
    wishes: &Wishes,
    doubts: &mut Vec<Remark>,
) -> Result<Reading, Remark> {
    if let Some(separator) = wishes.separator.or(declared(text)) {
        return Ok(reading(text, separator, wishes));
    }
    let all = SEPARATORS.map(|separator| reading(text, separator, wishes));
    let mut readings: Vec<_> = all.into_iter().filter(|reading| reading.width > 1).collect();
    readings.sort_by_key(|reading| (reading.misfits, reading.has_title));
    if let [best, next, ..] = &readings[..]
        && best.separator == b','
        && (best.misfits, best.has_title) == (next.misfits, next.has_title)
    {
        let fact = "both commas and semicolons part its lines evenly".to_owned();
        let remark = Remark { fact, advice: SAY_SEPARATOR };
        if commas_could_be_text(text) {
            return Err(remark);
        }
        doubts.push(remark);
    }
    Ok(readings.into_iter().next().unwrap_or_else(|| reading(text, b',', wishes)))
}

//! Reads the header and the rows of a table, and notes whatever could be meant another way.

use rustc_hash::FxHashSet;

use super::guard::unguarded;
use super::lines::{Line, lines};
use super::separator::{choose, is_number};
use super::{Header, Layout, Remark, Sheet, Wishes};
use crate::encoding::{BYTE_ORDER_MARK, newline_of};

const SAY_HEADER: &str = "Give the line of the header, as in `header: 1`. \
    If there is none, name the columns, as in `header: [\"heap\", \"value\"]`.";
const SAY_EMPTY_ROWS: &str =
    "Say `empty_rows: true` to keep such rows, or `false` to leave them out.";
const SAY_QUOTES: &str = "A cell that holds the separator, a line ending or a quotation mark \
    goes in quotation marks, with its own marks doubled.";

pub(crate) fn read(text: &str, wishes: &Wishes) -> Result<Sheet, Remark> {
    let mut doubts = Vec::new();
    let reading = choose(text, wishes, &mut doubts)?;
    let all = lines(text, reading.separator, reading.is_padded);
    let mut table: Vec<Line> = all.skip_while(|line| line.number < reading.first_line).collect();
    let mut layout = Layout::plain(reading.separator);
    layout.newline = newline_of(text);
    layout.is_padded = reading.is_padded;
    if table.is_empty() {
        return Ok(Sheet { layout, rows: Vec::new(), cut_line: None, doubts });
    }
    let names = match &wishes.header {
        Some(Header::Names(names)) => names.clone(),
        Some(Header::Line(_)) => names_in(&table.remove(0), &layout)?,
        None => {
            let header = table.remove(0);
            let names = names_in(&header, &layout)?;
            doubts.extend(doubt_about_header(&header, reading.has_title, &table)?);
            names
        }
    };
    let width = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let cut_line = take_cut_line(&mut table, width, text)?;
    doubts.extend(settle_empty_rows(&mut table, names.len(), wishes));
    for line in &table {
        let is_short = line.cells.len() < width && line.filled() > 0;
        if is_short || line.reach() > names.len() {
            return Err(misfit(line, names.len()));
        }
    }
    let is_filled =
        |line: &Line, place: usize| line.cells.get(place).is_some_and(|c| !c.is_blank());
    for (place, name) in names.into_iter().enumerate() {
        let is_margin = name.is_empty() && !table.iter().any(|line| is_filled(line, place));
        layout.columns.push((!is_margin).then_some(name));
    }
    let rows: Vec<_> = table.iter().map(|line| row(line, &layout)).collect();
    let names = layout.names();
    // Where two files were joined, the second may bring its byte-order mark.
    let is_header = |row: &Vec<String>| {
        row.iter().map(|cell| cell.trim_start_matches(BYTE_ORDER_MARK)).eq(names.iter().copied())
    };
    if let Some(line) = table.iter().find(|line| line.is_misquoted) {
        let fact =
            format!("a cell on line {} goes on after its closing quotation mark", line.number);
        doubts.push(Remark { fact, advice: SAY_QUOTES });
    }
    if let Some(place) = rows.iter().position(|row| names.len() > 1 && is_header(row))
        && wishes.header.is_none()
    {
        let fact = format!("line {} repeats the header, but is read as a row", table[place].number);
        doubts.push(Remark { fact, advice: "Remove that line, or say `header: 1` to keep it." });
    }
    Ok(Sheet { layout, rows, cut_line, doubts })
}

fn misfit(line: &Line, width: usize) -> Remark {
    let count = line.cells.len();
    let plural = if count == 1 { "" } else { "s" };
    let fact = format!("line {} has {count} cell{plural}, but the header has {width}", line.number);
    Remark { fact, advice: SAY_QUOTES }
}

fn never_closed(line: &Line) -> Remark {
    let fact = format!("a quotation mark on line {} is never closed", line.number);
    Remark { fact, advice: SAY_QUOTES }
}

fn names_in(header: &Line, layout: &Layout) -> Result<Vec<String>, Remark> {
    if header.is_open {
        return Err(never_closed(header));
    }
    let name = |text: &str| unguarded(text, layout.separator).trim().to_owned();
    let names: Vec<_> = header.cells.iter().map(|cell| name(&cell.text)).collect();
    let mut seen = FxHashSet::default();
    match names.iter().find(|name| !name.is_empty() && !seen.insert(*name)) {
        Some(name) => {
            Err(Remark { fact: format!("two columns are named {name}"), advice: SAY_HEADER })
        }
        None => Ok(names),
    }
}

fn doubt_about_header(
    header: &Line,
    has_title: bool,
    rows: &[Line],
) -> Result<Option<Remark>, Remark> {
    let number = header.number;
    let first = &header.cells[0];
    let words: Vec<_> = first.text.split_whitespace().collect();
    // A table of lists is saved with the header 0, 1, 2, …
    let counts_up =
        header.cells.iter().zip(0..).all(|(cell, place)| cell.text == place.to_string());
    if header.cells.len() == 1 && words.len() > 1 && words.iter().all(|word| is_number(word)) {
        let fact = format!("line {number} is numbers with spaces between them, and no header");
        let advice =
            "Say `separator: \" \"`, and name the columns, as in `header: [\"a\", \"b\"]`.";
        return Err(Remark { fact, advice });
    }
    if has_title {
        let fact = format!("line {number} is taken as the header, and what is above it as a title");
        return Ok(Some(Remark { fact, advice: SAY_HEADER }));
    }
    if is_number(&first.text) && !counts_up {
        let fact = format!("line {number} is taken as the header, though it begins with a number");
        return Ok(Some(Remark { fact, advice: SAY_HEADER }));
    }
    if first.text.starts_with('#') && words.len() > 1 && !first.is_quoted {
        let fact = format!("line {number} is taken as the header, though it looks like a comment");
        return Ok(Some(Remark { fact, advice: SAY_HEADER }));
    }
    // One column, in which every line has the same number of some other mark.
    let is_parted_by = |mark: &str| {
        let count = first.text.matches(mark).count();
        let mut cells = rows.iter().flat_map(|line| &line.cells).peekable();
        count > 0
            && cells.peek().is_some()
            && cells.all(|cell| cell.text.matches(mark).count() == count)
    };
    if header.cells.len() == 1
        && !first.is_quoted
        && let Some(mark) = ["|", " "].into_iter().find(|mark| is_parted_by(mark))
    {
        let fact = format!("it is read as one column, though \"{mark}\" parts its lines evenly");
        let advice = "Say what parts the cells, as in `separator: \"|\"` or `separator: \",\"`.";
        return Ok(Some(Remark { fact, advice }));
    }
    Ok(None)
}

/// Takes off a last row that stops short with no line ending, as a crash would leave it.
fn take_cut_line(table: &mut Vec<Line>, width: usize, text: &str) -> Result<Option<usize>, Remark> {
    let Some(last) = table.last() else { return Ok(None) };
    let is_ended = text.ends_with(['\n', '\r']);
    let spans_lines = last.cells.last().is_some_and(|cell| cell.text.contains(['\n', '\r']));
    if last.is_open && spans_lines {
        return Err(never_closed(last));
    }
    let is_short = last.cells.len() < width && last.filled() > 0;
    if !is_ended && (is_short || last.is_open) {
        return Ok(table.pop().map(|line| line.number));
    }
    Ok(None)
}

/// Leaves out the lines that hold nothing, unless they are rows.
///
/// An empty row that is meant has its cells in quotation marks. But in a table of one column, a
/// spreadsheet writes an empty cell as a blank line.
fn settle_empty_rows(table: &mut Vec<Line>, width: usize, wishes: &Wishes) -> Option<Remark> {
    while table.last().is_some_and(|line| line.cells.is_empty()) {
        table.pop();
    }
    let is_empty = |line: &Line| line.filled() == 0 && !line.cells.iter().any(|c| c.is_quoted);
    let is_double_spaced = table.len() > 2 && table.iter().step_by(2).all(|l| l.cells.is_empty());
    let could_be_row = |line: &Line| match line.cells.len() {
        0 => width == 1 && !is_double_spaced,
        count => count == width,
    };
    let doubtful = table.iter().find(|line| is_empty(line) && could_be_row(line));
    let doubtful = doubtful.map(|line| line.number);
    let keeps = wishes.keeps_empty_rows.unwrap_or(width == 1);
    table.retain(|line| !is_empty(line) || (keeps && could_be_row(line)));
    let number = doubtful.filter(|_| wishes.keeps_empty_rows.is_none())?;
    let fate = if keeps { "read as an empty cell" } else { "left out" };
    let fact = format!("line {number} holds nothing, and any such line is {fate}");
    Some(Remark { fact, advice: SAY_EMPTY_ROWS })
}

fn row(line: &Line, layout: &Layout) -> Vec<String> {
    let mut row = Vec::new();
    for (place, _) in layout.columns.iter().enumerate().filter(|column| column.1.is_some()) {
        let text = match line.cells.get(place) {
            None => "",
            Some(cell) if layout.is_padded && !cell.is_quoted => cell.text.trim(),
            Some(cell) => &cell.text,
        };
        row.push(unguarded(text, layout.separator));
    }
    row
}

//! Tables: aligned text, and Markdown.

use std::collections::BTreeSet;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::diagnostic::Result;
use crate::eval::{Grid, Interpreter, Value};

/// Lines in which each column is as wide as its widest cell.
pub(crate) fn align(rows: &[Vec<String>]) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The rows of which [`align`] makes just this text, if it has several rows and columns.
pub(super) fn columns(text: &str) -> Option<Vec<Vec<String>>> {
    // Each character, with the width of those before it.
    let placed = |line| {
        str::chars(line).scan(0, |width, c| {
            Some((std::mem::replace(width, *width + c.width().unwrap_or(0)), c))
        })
    };
    let inked: BTreeSet<_> = text
        .contains('\n')
        .then_some(text)?
        .lines()
        .flat_map(placed)
        .filter(|pair| pair.1 != ' ')
        .map(|pair| pair.0)
        .collect();
    let starts: Vec<_> = inked
        .iter()
        .zip(inked.iter().skip(1))
        .filter(|pair| *pair.1 > pair.0 + 2)
        .map(|pair| *pair.1)
        .collect();
    let row = |line| {
        let mut cells = vec![String::new(); starts.len() + 1];
        placed(line)
            .for_each(|(place, c)| cells[starts.partition_point(|&start| start <= place)].push(c));
        cells.iter().map(|cell| cell.trim_end().to_owned()).collect()
    };
    let fits = inked.last()?.saturating_mul(text.lines().count()) <= 16 * text.len();
    (fits && !starts.is_empty())
        .then(|| text.lines().map(row).collect::<Vec<_>>())
        .filter(|rows| align(rows) == text)
}

/// A table in Markdown, from its header and its rows.
pub(crate) fn markdown(rows: &[Vec<String>]) -> String {
    let escaped = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => format!("\\{c}"),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    };
    let line = |row: &Vec<String>| {
        format!(
            "| {} |\n",
            row.iter()
                .map(|cell| cell.chars().map(escaped).collect::<String>())
                .collect::<Vec<_>>()
                .join(" | ")
        )
    };
    let rule = rows.first().map(|header| vec!["---".to_owned(); header.len()]);
    rows.iter().take(1).chain(&rule).chain(rows.iter().skip(1)).map(line).collect()
}

impl Interpreter {
    /// The header and then the rows. `none` is an empty cell.
    pub fn cells(&mut self, table: &Grid) -> Result<Vec<Vec<String>>> {
        let mut rows = vec![table.header.iter().map(|name| name.to_string()).collect()];
        for row in &table.rows {
            let cell = |value: &Value| match value {
                Value::None => Ok(String::new()),
                Value::Text(text) => self.allocate(text.len()).map(|()| text.to_string()),
                _ => self.spell(value),
            };
            rows.push(row.iter().map(cell).collect::<Result<_>>()?);
        }
        Ok(rows)
    }

    /// Checks that there is memory to write these cells out, with escapes, in a text that grows.
    pub fn make_room_for(&self, cells: &[Vec<String>]) -> Result<()> {
        let length: usize = cells.iter().flatten().map(|cell| cell.len() + 3).sum();
        self.allocate(length.saturating_mul(3))
    }

    pub(super) fn show_table(&mut self, table: &Grid) -> Result<String> {
        let mut rows = self.cells(table)?;
        rows.iter_mut()
            .flatten()
            .filter(|cell| cell.contains('\n'))
            .for_each(|cell| *cell = cell.replace('\n', "\\n"));
        let widest =
            |column: usize| rows.iter().map(|row| row[column].len() + 2).max().unwrap_or(0);
        self.allocate(
            (0..table.header.len()).map(widest).sum::<usize>().saturating_mul(rows.len()),
        )?;
        Ok(align(&rows))
    }
}

//! Keeps a spreadsheet from running a cell as a formula, or from making a date of it.
//!
//! `=1+1` is written `'=1+1`. A spreadsheet that expects another separator cuts `x;=1+1` in two,
//! so each piece of a cell is guarded: `x;'=1+1`. Reading takes the apostrophes off again.

/// Whether a spreadsheet would take the text for a formula. A negative number is none.
fn is_formula(piece: &str) -> bool {
    let bare = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '\'' || c == '"');
    let is_number = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/');
    piece.trim_start_matches('\'').starts_with(['\t', '\r'])
        || bare.starts_with(['=', '+', '@'])
        || bare.strip_prefix('-').is_some_and(|rest| !is_number(rest))
}

fn is_fraction(cell: &str) -> bool {
    let is_whole = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let parts = cell.trim_start_matches('\'').split_once('/');
    parts.is_some_and(|(above, below)| is_whole(above) && is_whole(below))
}

/// Rewrites each piece of a cell that a spreadsheet might run.
fn map_formulas(cell: &str, separator: u8, change: impl Fn(&str) -> String) -> String {
    let is_cut = |c: char| matches!(c, ';' | '\t' | '\n' | '\r') || (c == ',' && separator == b';');
    let mut changed = String::with_capacity(cell.len());
    let mut follows_comma = false;
    for piece in cell.split_inclusive(is_cut) {
        // The `-2]` of `[1, -2]` is harmless, and common.
        let is_entry = follows_comma && piece.starts_with(" -");
        if is_formula(piece) && !is_entry {
            changed += &change(piece);
        } else {
            changed += piece;
        }
        follows_comma = piece.ends_with(',');
    }
    changed
}

pub(super) fn guarded(cell: &str, separator: u8, guards_fractions: bool) -> String {
    // A fraction that has an apostrophe of its own needs another, to be read back as it was.
    if is_fraction(cell) && (guards_fractions || cell.starts_with('\'')) {
        return format!("'{cell}");
    }
    map_formulas(cell, separator, |piece| format!("'{piece}"))
}

pub(super) fn unguarded(cell: &str, separator: u8) -> String {
    let without_guard = |piece: &str| piece.strip_prefix('\'').unwrap_or(piece).to_owned();
    if is_fraction(cell) {
        return without_guard(cell);
    }
    map_formulas(cell, separator, without_guard)
}

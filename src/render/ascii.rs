//! Text in ASCII alone. A game or a quoted string keeps a spelling that reads back.

use super::table::{align, columns};

/// In the order in which they are replaced.
const SPELLINGS: &[(&str, &str)] = &[
    ("·(", " * game("),
    ("·", " * "),
    ("↑", "^"),
    ("↓", "v"),
    ("⇑", "^^"),
    ("⇓", "vv"),
    ("±", "+-"),
    ("▷", ">->"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("‖", "<>"),
    ("⟨", "<"),
    ("⟩", ">"),
    ("×", "x"),
    ("→", "->"),
    ("…", "..."),
    ("Φ", "Phi"),
    ("isère", "isere"),
    ("Rédei", "Redei"),
    ("–", "-"),
    ("−", "-"),
    ("²", "^2"),
    ("³", "^3"),
    ("ₙ", "n"),
];

pub(crate) fn text(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let (mut ascii, mut rest) = (String::new(), text);
    while let Some(start) = rest.find('"') {
        let end = string_length(&rest[start..]).map_or(start + 1, |length| start + length);
        respell(&rest[..start], &mut ascii);
        rest[start..end].chars().for_each(|c| push_escaped(c, &mut ascii));
        rest = &rest[end..];
    }
    respell(rest, &mut ascii);
    ascii
}

/// Like [`text`], but lines that stood in columns still do.
pub(crate) fn laid_out(lines: &str) -> String {
    match (!lines.is_ascii()).then(|| columns(lines)).flatten() {
        Some(mut rows) => {
            rows.iter_mut().flatten().for_each(|cell| *cell = text(cell));
            align(&rows)
        }
        None => text(lines),
    }
}

/// The length of the quoted string at the start, if it closes on its line.
fn string_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices().skip(1).take_while(|&(_, c)| c != '\n');
    loop {
        match characters.next()? {
            (place, '"') => return Some(place + 1),
            (_, '\\') => _ = characters.next(),
            _ => {}
        }
    }
}

fn push_escaped(c: char, ascii: &mut String) {
    if c.is_ascii() { ascii.push(c) } else { ascii.extend(c.escape_unicode()) }
}

fn respell(text: &str, ascii: &mut String) {
    for c in SPELLINGS
        .iter()
        .fold(text.to_owned(), |text, (sign, plain)| text.replace(sign, plain))
        .chars()
    {
        match c {
            '₀'..='₉' => *ascii += &(u32::from(c) - u32::from('₀')).to_string(),
            '\u{304}' if ascii.ends_with(|digit: char| digit.is_ascii_digit()) => {
                ascii.insert_str(ascii.len() - 1, "(-");
                ascii.push(')');
            }
            _ => push_escaped(c, ascii),
        }
    }
}

/// The same JSON, with escapes.
pub(crate) fn json(json: &str) -> String {
    json.encode_utf16()
        .map(|unit| {
            u8::try_from(unit)
                .ok()
                .filter(u8::is_ascii)
                .map_or_else(|| format!("\\u{unit:04x}"), |byte| char::from(byte).into())
        })
        .collect()
}

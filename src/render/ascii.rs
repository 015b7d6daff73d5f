//! Text in ASCII alone. A game keeps a spelling that reads back.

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
    ("è", "e"),
    ("é", "e"),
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
    let mut ascii = String::new();
    for c in SPELLINGS
        .iter()
        .fold(text.to_owned(), |text, (sign, plain)| text.replace(sign, plain))
        .chars()
    {
        match c {
            '\0'..='\x7f' => ascii.push(c),
            '₀'..='₉' => ascii += &(u32::from(c) - u32::from('₀')).to_string(),
            '\u{304}' if ascii.ends_with(|digit: char| digit.is_ascii_digit()) => {
                ascii.insert_str(ascii.len() - 1, "(-");
                ascii.push(')');
            }
            _ => ascii += &format!("\\u{{{:x}}}", u32::from(c)),
        }
    }
    ascii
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

//! Strings, which remember how to be written in ASCII.
//!
//! Under `--ascii`, `str(↑)` prints as `^`, because dal wrote that arrow. But `"↑"` prints as
//! `\u{2191}`, because what the user typed is only escaped.

use std::ops::{Deref, Range};

use super::letters::Letters;

#[derive(Clone)]
pub(crate) struct Text {
    letters: Letters,
    /// The user typed some character of it that is not ASCII.
    is_typed: bool,
    /// Its spelling in ASCII, if that does not follow from the letters and from who wrote them.
    ascii: Option<Box<Letters>>,
}

impl Text {
    /// A string from a script, a file or the command line.
    pub fn typed(string: impl Into<String>) -> Text {
        let string = string.into();
        Text { is_typed: !string.is_ascii(), letters: string.into(), ascii: None }
    }

    /// The text of a value, with its spelling in ASCII.
    pub fn spelt(string: String, ascii: String) -> Text {
        Text { letters: string.into(), is_typed: false, ascii: Some(Box::new(ascii.into())) }
    }

    /// A string that was cut or otherwise made from this one.
    pub fn derived(&self, string: impl Into<String>) -> Text {
        if self.is_typed { Text::typed(string) } else { Text::from(string.into()) }
    }

    pub fn as_str(&self) -> &str {
        self.letters.as_str()
    }

    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    pub fn known_ascii(&self) -> Option<&str> {
        self.ascii.as_deref().map(Letters::as_str)
    }

    /// The number of bytes.
    pub fn len(&self) -> usize {
        self.letters.bytes()
    }

    pub fn characters(&self) -> usize {
        self.letters.characters()
    }

    pub fn is_ascii(&self) -> bool {
        self.len() == self.characters()
    }

    /// The characters at these places, which must be in the string.
    pub fn slice(&self, places: Range<usize>) -> Text {
        let letters = self.letters.slice(places);
        let is_typed = self.is_typed && letters.bytes() != letters.characters();
        Text { letters, is_typed, ascii: None }
    }

    /// Adds to the end. Where two writers meet, `spell` gives the ASCII of each one's part.
    pub fn push(&mut self, more: &Text, spell: fn(&Text) -> String) {
        let is_mixed = self.is_typed != more.is_typed && !self.is_ascii() && !more.is_ascii();
        if is_mixed || self.ascii.is_some() || more.ascii.is_some() {
            let mut ascii = self.ascii.take().unwrap_or_else(|| self.ascii_letters(spell));
            ascii.push(&more.ascii.clone().unwrap_or_else(|| more.ascii_letters(spell)));
            self.ascii = Some(ascii);
        }
        self.is_typed |= more.is_typed;
        self.letters.push(&more.letters);
    }

    fn ascii_letters(&self, spell: fn(&Text) -> String) -> Box<Letters> {
        Box::new(if self.is_ascii() { self.letters.clone() } else { spell(self).into() })
    }
}

impl Default for Text {
    fn default() -> Text {
        Text::from(String::new())
    }
}

/// Words that dal wrote.
impl From<String> for Text {
    fn from(string: String) -> Text {
        Text { letters: string.into(), is_typed: false, ascii: None }
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Text {
        Text::from(string.to_owned())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.as_str().fmt(f)
    }
}

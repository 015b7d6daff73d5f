//! Strings, which remember what the user wrote in them.
//!
//! In ASCII output a sign that dal wrote has a spelling, so that `↑` becomes `^`. What the user
//! wrote is only escaped.

use std::ops::{Deref, Range};

#[derive(Clone, Default)]
pub(crate) struct Text {
    string: String,
    /// The stretches that the user wrote and that are not plain ASCII, in order.
    typed: Vec<Range<usize>>,
}

impl Text {
    /// A string from a script, a file or the command line.
    pub fn typed(string: impl Into<String>) -> Text {
        let string = string.into();
        let mut typed = Vec::new();
        if !string.is_ascii() {
            typed.push(0..string.len());
        }
        Text { string, typed }
    }

    pub fn is_typed(&self) -> bool {
        !self.typed.is_empty()
    }

    /// A string that was cut or otherwise made from this one.
    pub fn derived(&self, string: impl Into<String>) -> Text {
        if self.is_typed() { Text::typed(string) } else { Text::from(string.into()) }
    }

    pub fn push(&mut self, more: &Text) {
        let offset = self.string.len();
        self.typed.extend(more.typed.iter().map(|part| part.start + offset..part.end + offset));
        self.string.push_str(more);
    }

    /// The string, with escapes for whatever the user wrote that is not ASCII.
    pub fn escaped(&self) -> String {
        let mut escaped = String::new();
        let mut done = 0;
        for part in &self.typed {
            escaped += &self.string[done..part.start];
            for c in self.string[part.clone()].chars() {
                if c.is_ascii() { escaped.push(c) } else { escaped.extend(c.escape_unicode()) }
            }
            done = part.end;
        }
        escaped + &self.string[done..]
    }
}

impl From<String> for Text {
    fn from(string: String) -> Text {
        Text { string, typed: Vec::new() }
    }
}

impl Deref for Text {
    type Target = String;

    fn deref(&self) -> &String {
        &self.string
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.string.fmt(f)
    }
}

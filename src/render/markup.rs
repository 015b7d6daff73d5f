//! Text whose parts say what they are, and not how they look.

use std::sync::Arc;

use crate::value::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Digits, brackets and signs, each of which is spelt by itself: `{1/2 | ↑*}`.
    Notation,
    /// dal's own words.
    Prose,
    /// Of a function, a field, a ruleset or a keyword.
    Name,
    /// A generator of a monoid.
    Variable,
    /// The contents of a string, without its quotation marks.
    Quoted,
    /// What is raised, without the `^`.
    Exponent,
    /// Digits that are lowered.
    Subscript,
    /// A digit of an uptimal that is negative.
    Overbar,
    /// The bars between Left's options and Right's.
    Bars,
    /// A bracket of a presentation.
    Angle,
    /// The `·(` of `2·(1/2)`, which is two copies of a game and not a product of numbers.
    CopiesOf,
    Infinity,
}

/// A run of pieces, each with its role.
#[derive(Clone, Default)]
pub(crate) struct Line {
    contents: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy)]
struct Piece {
    role: Role,
    /// Where it ends in the contents.
    end: usize,
}

impl Line {
    pub fn of(role: Role, content: &str) -> Line {
        let mut line = Line::default();
        line.push(role, content);
        line
    }

    pub fn push(&mut self, role: Role, content: &str) {
        self.contents.push_str(content);
        let end = self.contents.len();
        match self.pieces.last_mut() {
            Some(last) if last.role == role && role == Role::Notation => last.end = end,
            _ => self.pieces.push(Piece { role, end }),
        }
    }

    pub fn notation(&mut self, signs: &str) {
        self.push(Role::Notation, signs);
    }

    pub fn prose(&mut self, words: &str) {
        self.push(Role::Prose, words);
    }

    pub fn append(&mut self, other: &Line) {
        for (role, content) in other.pieces() {
            self.push(role, content);
        }
    }

    /// Adds the parts, with commas between them.
    pub fn list(&mut self, parts: &[Line]) {
        for (place, part) in parts.iter().enumerate() {
            if place > 0 {
                self.notation(", ");
            }
            self.append(part);
        }
    }

    /// The bytes of its contents. No spelling of it is shorter.
    pub fn len(&self) -> usize {
        self.contents.len()
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Role, &str)> {
        let mut start = 0;
        self.pieces.iter().map(move |piece| {
            let content = &self.contents[start..piece.end];
            start = piece.end;
            (piece.role, content)
        })
    }
}

pub(crate) enum Markup {
    Line(Line),
    /// A string of the language, shown as its own text.
    String(Arc<Text>),
    /// One under another.
    Lines(Vec<Markup>),
    Columns {
        header: Option<Vec<Markup>>,
        rows: Vec<Vec<Markup>>,
    },
}

impl Markup {
    pub(super) fn prose(words: &str) -> Markup {
        Markup::Line(Line::of(Role::Prose, words))
    }
}

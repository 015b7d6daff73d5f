//! The kinds of token in a text, for colouring it.

use std::ops::Range;

use crate::Budget;
use crate::diagnostic::Sources;
use crate::library::registry;
use crate::syntax::KEYWORDS;
use crate::syntax::lexer::{Lexed, Raw, lex};

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// Spaces, operators and the user's own names.
    Plain,
    /// `let`, `under` and the like.
    Keyword,
    /// The name of a built-in.
    Builtin,
    /// A number, an octal code or an arrow.
    Number,
    /// A string, or a part of one.
    Text,
    /// From a `#` to the end of its line.
    Comment,
    /// A bracket that opens.
    Opening,
    /// A bracket that closes.
    Closing,
}

/// A stretch of text of one class.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// In bytes.
    pub range: Range<usize>,
    /// What it is.
    pub class: Class,
}

fn class(token: &Raw, word: &str) -> Class {
    match token {
        Raw::Name if KEYWORDS.contains(&word) || word == "play" => Class::Keyword,
        Raw::Name if registry().find(word).is_some() => Class::Builtin,
        Raw::Digits | Raw::Code | Raw::Fraction | Raw::Raised => Class::Number,
        Raw::Sign('↑' | '↓' | '⇑' | '⇓') => Class::Number,
        Raw::Quote | Raw::Text(_) | Raw::Unquote | Raw::Insert | Raw::EndInsert => Class::Text,
        Raw::Sign('(' | '[' | '{' | '⟨') => Class::Opening,
        Raw::Sign(')' | ']' | '}' | '⟩') => Class::Closing,
        _ => Class::Plain,
    }
}

/// Pieces that cover a text, in order. It may be unfinished or wrong, but its lines must end in `\n`.
///
/// ```
/// use dal::session::{Class, highlight};
///
/// let classes: Vec<Class> = highlight("outcome(↑").iter().map(|piece| piece.class).collect();
/// assert_eq!(classes, [Class::Builtin, Class::Opening, Class::Number]);
/// ```
pub fn highlight(text: &str) -> Vec<Piece> {
    let source = Sources::default().add("", text);
    let mut lexed = Lexed::default();
    if source.text == text {
        // The tokens before an error are still worth their colours.
        lex(&source, &mut lexed, &Budget::default()).unwrap_or_default();
    }
    let mut tokens = Vec::new();
    for (token, span) in &lexed.tokens {
        tokens.push(Piece { range: source.range(*span), class: class(token, source.slice(*span)) });
    }
    for &span in &lexed.comments {
        tokens.push(Piece { range: source.range(span), class: Class::Comment });
    }
    tokens.sort_by_key(|token| [token.range.start, token.range.end]);

    let mut pieces = Vec::new();
    let mut done = 0;
    for token in tokens {
        pieces.push(Piece { range: done..token.range.start, class: Class::Plain });
        done = token.range.end;
        pieces.push(token);
    }
    pieces.push(Piece { range: done..text.len(), class: Class::Plain });
    pieces.retain(|piece| !piece.range.is_empty());
    pieces
}

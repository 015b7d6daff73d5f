//! The kinds of token in a text, for colouring it. The text may be unfinished or wrong.

use std::ops::Range;

use crate::diagnostic::Sources;
use crate::eval::Registry;
use crate::syntax::KEYWORDS;
use crate::syntax::lexer::{Lexed, Raw, lex};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Class {
    Plain,
    Keyword,
    Builtin,
    Number,
    Text,
    Comment,
    Opening,
    Closing,
}

/// Pieces that cover the text, in order. Its lines must end in `\n`.
pub(crate) fn pieces(text: &str) -> Vec<(Range<usize>, Class)> {
    let (source, mut lexed) = (Sources::default().add("", text), Lexed::default());
    lex(&source, &mut lexed, &crate::Budget::default()).unwrap_or_default();
    let class = |token: &Raw, word: &str| match token {
        Raw::Name if KEYWORDS.contains(&word) || word == "play" => Class::Keyword,
        Raw::Name if Registry::get().find(word).is_some() => Class::Builtin,
        Raw::Digits
        | Raw::Code
        | Raw::Fraction
        | Raw::Raised
        | Raw::Sign('↑' | '↓' | '⇑' | '⇓') => Class::Number,
        Raw::Quote | Raw::Text(_) | Raw::Unquote | Raw::Insert | Raw::EndInsert => Class::Text,
        Raw::Sign('(' | '[' | '{' | '⟨') => Class::Opening,
        Raw::Sign(')' | ']' | '}' | '⟩') => Class::Closing,
        _ => Class::Plain,
    };
    let tokens = lexed
        .tokens
        .iter()
        .map(|(token, span)| (source.range(*span), class(token, source.slice(*span))));
    let mut marked: Vec<_> = tokens
        .chain(lexed.comments.iter().map(|&span| (source.range(span), Class::Comment)))
        .filter(|_| source.text == text)
        .collect();
    marked.sort_by_key(|piece| (piece.0.start, piece.0.end));
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (range, class) in marked.into_iter().chain([(text.len()..text.len(), Class::Plain)]) {
        pieces.extend(
            [(done..range.start, Class::Plain), (range.clone(), class)]
                .into_iter()
                .filter(|piece| !piece.0.is_empty()),
        );
        done = range.end;
    }
    pieces
}

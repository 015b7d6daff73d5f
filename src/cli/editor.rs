//! Completion, colours and signature hints for the line that is being typed.

use std::borrow::Cow;

use dal::session::{Assistant, Class, Piece, highlight, to_ascii};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::repl::COMMANDS;

/// A longer line is pasted data, and is not worth reading again at every key.
const MAX_LINE: usize = 4000;

pub(super) struct LineHelper {
    pub assistant: Assistant,
    pub is_ascii: bool,
}

/// Shown after the cursor, and never inserted.
pub(super) struct Signature(String);

impl Hint for Signature {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Completer for LineHelper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        place: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..place];
        if let Some(word) = before.strip_prefix(':')
            && word.chars().all(char::is_alphabetic)
        {
            let mut names: Vec<_> = COMMANDS
                .iter()
                .map(|command| command.name)
                .filter(|name| name.starts_with(word))
                .collect();
            names.sort_unstable();
            let pair = |name: &str| Pair { display: name.to_owned(), replacement: name.to_owned() };
            return Ok((1, names.into_iter().map(pair).collect()));
        }
        let completions = self.assistant.complete(line, place);
        let is_symbol = before[completions.start..].starts_with('\\');
        let is_in_string = before.matches('"').count() % 2 == 1;
        if !is_symbol
            && (is_in_string || before.starts_with(":load ") || before.starts_with(":save "))
        {
            return FilenameCompleter::new().complete_path(line, place);
        }
        let candidates = completions.candidates.into_iter();
        let pairs =
            candidates.map(|found| Pair { display: found.label, replacement: found.replacement });
        Ok((completions.start, pairs.collect()))
    }
}

impl Hinter for LineHelper {
    type Hint = Signature;

    fn hint(&self, line: &str, place: usize, _: &Context<'_>) -> Option<Signature> {
        if place < line.len() || place >= MAX_LINE {
            return None;
        }
        let signature = self.assistant.signature(line, place)?;
        let signature = if self.is_ascii { to_ascii(&signature) } else { signature };
        Some(Signature(format!("    # {signature}")))
    }
}

/// Where the two brackets begin, of the pair that the cursor touches.
fn brackets_at(pieces: &[Piece], cursor: usize) -> Option<[usize; 2]> {
    let mut open = Vec::new();
    let mut touched = None;
    for Piece { range, class, .. } in pieces {
        if *class == Class::Opening {
            open.push(range.start);
        } else if *class == Class::Closing
            && let Some(opening) = open.pop()
            && [opening, range.start, range.end].contains(&cursor)
        {
            touched = Some([opening, range.start]);
        }
    }
    touched
}

impl Highlighter for LineHelper {
    fn highlight<'l>(&self, line: &'l str, place: usize) -> Cow<'l, str> {
        if line.len() > MAX_LINE {
            return line.into();
        }
        let pieces = highlight(line);
        let brackets = brackets_at(&pieces, place);
        let paint = |piece: &Piece| {
            let text = &line[piece.range.clone()];
            let colour = match piece.class {
                _ if brackets.is_some_and(|pair| pair.contains(&piece.range.start)) => "1;4",
                Class::Keyword => "35",
                Class::Builtin => "34",
                Class::Number => "36",
                Class::Text => "32",
                Class::Comment => "2",
                _ => return text.to_owned(),
            };
            format!("\x1b[{colour}m{text}\x1b[0m")
        };
        pieces.iter().map(paint).collect::<String>().into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        format!("\x1b[2m{hint}\x1b[0m").into()
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        true
    }
}

impl Validator for LineHelper {}

impl Helper for LineHelper {}

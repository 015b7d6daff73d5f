//! Completion, colours and signature hints for the line that is being typed.

use std::borrow::Cow;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::repl::COMMANDS;
use crate::eval::{Builtin, Registry};
use crate::render::highlight::{Class, pieces};
use crate::syntax::KEYWORDS;

const SYMBOLS: [(&str, &str); 17] = [
    ("join", "▷"),
    ("up", "↑"),
    ("down", "↓"),
    ("Up", "⇑"),
    ("Down", "⇓"),
    ("pm", "±"),
    ("cdot", "·"),
    ("le", "≤"),
    ("ge", "≥"),
    ("ne", "≠"),
    ("fuzzy", "‖"),
    ("langle", "⟨"),
    ("rangle", "⟩"),
    ("bar", "\u{304}"),
    ("uparrow", "↑"),
    ("downarrow", "↓"),
    ("triangleright", "▷"),
];
const UNIVERSES: [&str; 3] = ["impartial", "dicot", "dead_ending"];
/// A longer line is pasted data, and is not worth reading again at every key.
const MAX_LINE: usize = 4000;

#[derive(Default)]
pub(super) struct Assistant {
    /// The user's own names, with the signatures of those that are functions.
    pub defined: Vec<(String, Option<String>)>,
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

fn word_start(text: &str) -> usize {
    text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()
}

/// The name before the innermost bracket that is still open and follows a name.
fn callee(before: &str) -> Option<&str> {
    let mut open = Vec::new();
    for (range, class) in pieces(before) {
        match class {
            Class::Opening => open.push(
                Some(&before[word_start(&before[..range.start])..range.start])
                    .filter(|_| &before[range] == "("),
            ),
            Class::Closing => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().flatten().rfind(|name| !name.is_empty())
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        place: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (before, start) = (&line[..place], word_start(&line[..place]));
        let (word, lead) = (&before[start..], &before[..start]);
        let pair = |display: String, replacement: &str| Pair {
            display,
            replacement: replacement.to_owned(),
        };
        if lead.ends_with('\\') {
            let is_whole = SYMBOLS.iter().any(|symbol| symbol.0 == word);
            let fitting = SYMBOLS.iter().filter(|symbol| {
                if is_whole { symbol.0 == word } else { symbol.0.starts_with(word) }
            });
            return Ok((
                start - 1,
                fitting.map(|(name, sign)| pair(format!("\\{name}"), sign)).collect(),
            ));
        } else if before.matches('"').count() % 2 == 1
            || before.starts_with(":load ")
            || before.starts_with(":save ")
        {
            return FilenameCompleter::new().complete_path(line, place);
        }
        let mut names: Vec<&str> = match lead {
            ":" => COMMANDS.iter().map(|command| command.0).collect(),
            _ if lead.ends_with("misere.") => UNIVERSES.into(),
            _ => Registry::get()
                .names()
                .chain(KEYWORDS)
                .chain(self.defined.iter().map(|name| &*name.0))
                .collect(),
        };
        names.retain(|name| {
            name.starts_with(word) && (!word.is_empty() || lead.ends_with([':', '.']))
        });
        // Inside a call, its own named arguments come first.
        let keys = callee(before)
            .and_then(|name| Registry::get().find(name))
            .into_iter()
            .flat_map(Builtin::keys);
        let keys: Vec<_> = keys
            .filter(|key| key.starts_with(word) && lead.trim_end().ends_with([',', '(']))
            .map(|key| format!("{key}: "))
            .collect();
        names.retain(|name| !keys.iter().any(|key| key.strip_suffix(": ") == Some(name)));
        names.extend(keys.iter().map(String::as_str));
        names.sort_unstable();
        names.dedup();
        Ok((start, names.into_iter().map(|name| pair(name.to_owned(), name)).collect()))
    }
}

impl Hinter for Assistant {
    type Hint = Signature;

    fn hint(&self, line: &str, place: usize, _: &Context<'_>) -> Option<Signature> {
        let name = callee(line.get(..place).filter(|_| place == line.len() && place < MAX_LINE)?)?;
        let signature = match self.defined.iter().find(|defined| defined.0 == name) {
            Some(defined) => defined.1.clone()?,
            None => Registry::get().find(name)?.signatures.join(" or "),
        };
        Some(Signature(format!(
            "    # {}",
            if self.is_ascii { crate::render::ascii::text(&signature) } else { signature }
        )))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, place: usize) -> Cow<'l, str> {
        if line.len() > MAX_LINE {
            return line.into();
        }
        let (pieces, mut open, mut matched) = (pieces(line), Vec::new(), None);
        for (range, class) in &pieces {
            open.extend((*class == Class::Opening).then_some(range));
            if let Some(opening) = open.pop_if(|_| *class == Class::Closing)
                && [range.start, range.end, opening.start].contains(&place)
            {
                matched = Some([opening.start, range.start]);
            }
        }
        let painted = pieces.iter().map(|(range, class)| {
            let colour = match class {
                _ if matched.is_some_and(|pair| pair.contains(&range.start)) => "1;4",
                Class::Keyword => "35",
                Class::Builtin => "34",
                Class::Number => "36",
                Class::Text => "32",
                Class::Comment => "2",
                _ => return line[range.clone()].to_owned(),
            };
            format!("\x1b[{colour}m{}\x1b[0m", &line[range.clone()])
        });
        painted.collect::<String>().into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        format!("\x1b[2m{hint}\x1b[0m").into()
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        true
    }
}

impl Validator for Assistant {}

impl Helper for Assistant {}

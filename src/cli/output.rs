//! Values go to standard output, and everything else to standard error.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use super::Status;
use super::arguments::Arguments;
use super::progress::aside;
use crate::Session;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Interpreter, Value};
use crate::render::ascii;
use crate::render::diagnostic::{Style, draw, draw_warning};
use crate::session::Files;

/// On a terminal, a value is cut to this many lines, each of this many characters.
const SHOWN_LINES: usize = 100;
const SHOWN_CHARACTERS: usize = 2000;

/// How output is made ASCII, if it must be.
static SPELLING: OnceLock<fn(&str) -> String> = OnceLock::new();

pub(super) struct Output {
    pub json: bool,
    abbreviates: bool,
    pub style: Style,
}

fn abbreviated(text: String) -> String {
    let cut = |line: &str| match line.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!(
            "{} … {}",
            &line[..end],
            &line[line.ceil_char_boundary(end.max(line.len() - 40))..]
        ),
        None => line.to_owned(),
    };
    if text.lines().count() <= SHOWN_LINES
        && text.lines().all(|line| line.chars().count() <= SHOWN_CHARACTERS)
    {
        return text;
    }
    let shown: Vec<_> = text.lines().take(SHOWN_LINES).map(cut).collect();
    format!(
        "{}\n(Abbreviated from {} characters. `print` or `save` gives the whole.)",
        shown.join("\n"),
        text.chars().count()
    )
}

/// Writes a line of output. Once nobody is reading, the run ends quietly.
pub(super) fn say(line: &str) {
    let line = SPELLING.get().map_or(line.into(), |spell| Cow::Owned(spell(line)));
    match aside(|| writeln!(io::stdout().lock(), "{line}")) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            std::process::exit(Status::Success as i32)
        }
        Err(error) => {
            complain(&format!(
                "Error: The output cannot be written: {}.\n",
                crate::eval::why(&error)
            ));
            std::process::exit(Status::WrongCall as i32);
        }
    }
}

pub(super) fn complain(text: &str) {
    let text = SPELLING.get().map_or(text.into(), |_| Cow::Owned(ascii::text(text)));
    aside(|| io::stderr().write_all(text.as_bytes())).unwrap_or_default();
}

impl Output {
    pub fn new(arguments: &Arguments) -> Output {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let colour = io::stderr().is_terminal()
            && !is_set("NO_COLOR")
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        if arguments.ascii {
            SPELLING.get_or_init(|| if arguments.json { ascii::json } else { ascii::laid_out });
        }
        Output {
            json: arguments.json,
            abbreviates: io::stdout().is_terminal(),
            style: Style { colour, ascii: arguments.ascii },
        }
    }

    pub fn host(&self) -> Files {
        let style = self.style;
        Files {
            print: if self.json {
                |line| say(&serde_json::Value::from(line).to_string())
            } else {
                say
            },
            warn: Box::new(move |warning, sources| {
                complain(&draw_warning(warning, sources, style))
            }),
        }
    }

    pub fn value(&self, vm: &mut Interpreter, value: &Value) -> Result<()> {
        if !matches!(value, Value::None) {
            say(&match (self.json, self.abbreviates) {
                (true, _) => vm.json(value)?,
                (_, true) => abbreviated(vm.for_output(value)?),
                _ => vm.for_output(value)?,
            });
        }
        Ok(())
    }

    pub fn diagnostic(&self, session: &Session, diagnostic: &Diagnostic) -> Status {
        complain(&draw(diagnostic, session.sources(), self.style));
        diagnostic.kind().into()
    }
}

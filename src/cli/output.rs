//! Values go to standard output, and everything else to standard error.

use std::io::{self, IsTerminal, Write};

use super::Status;
use super::arguments::Arguments;
use crate::Session;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Interpreter, Value};
use crate::render::diagnostic::{Style, draw};
use crate::session::Files;

pub(super) struct Output {
    json: bool,
    style: Style,
}

/// Writes a line of output. Once nobody is reading, the run ends quietly.
pub(super) fn say(line: &str) {
    match writeln!(io::stdout().lock(), "{line}") {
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
    io::stderr().write_all(text.as_bytes()).unwrap_or_default();
}

impl Output {
    pub fn new(arguments: &Arguments) -> Output {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let colour = io::stderr().is_terminal()
            && !is_set("NO_COLOR")
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        Output { json: arguments.json, style: Style { colour, ascii: false } }
    }

    pub fn host(&self) -> Files {
        Files {
            print: if self.json {
                |line| say(&serde_json::Value::from(line).to_string())
            } else {
                say
            },
            warn: |line| complain(&format!("{line}\n")),
        }
    }

    pub fn value(&self, vm: &mut Interpreter, value: &Value) -> Result<()> {
        if !matches!(value, Value::None) {
            say(&if self.json { vm.json(value)? } else { vm.show(value)? });
        }
        Ok(())
    }

    pub fn diagnostic(&self, session: &Session, diagnostic: &Diagnostic) -> Status {
        complain(&draw(diagnostic, &session.sources, self.style));
        diagnostic.kind().into()
    }
}

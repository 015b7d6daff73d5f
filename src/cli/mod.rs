//! The command line: the only code that touches a terminal.

mod arguments;
mod claims;
mod editor;
mod limits;
mod memory;
mod output;
mod progress;
mod proofs;
mod repl;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use self::limits::Limits;
use self::output::{Output, complain, say};
use crate::diagnostic::surviving_faults;
use crate::encoding::{Encoding, decode};
use crate::eval::{limit_behind, read_all, why};
use crate::stack::on_own_stack;
use crate::{ErrorKind, Session};

/// How a run ended, as its exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    Failure = 1,
    WrongCall = 2,
    Limit = 3,
    Fault = 4,
    Interrupted = 130,
}

impl From<ErrorKind> for Status {
    fn from(kind: ErrorKind) -> Status {
        match kind {
            ErrorKind::Invalid => Status::Failure,
            ErrorKind::Interrupted => Status::Interrupted,
            ErrorKind::Internal => Status::Fault,
            ErrorKind::TooLarge | ErrorKind::Time | ErrorKind::Memory => Status::Limit,
        }
    }
}

/// What every command shares.
struct Shell {
    limits: Limits,
    output: Output,
    denies_warnings: bool,
}

/// Runs the program. `memory_in_use` reports the bytes that are allocated.
pub fn main(memory_in_use: fn() -> usize) -> ExitCode {
    let arguments = Arguments::parse();
    let shell = Shell {
        limits: Limits::new(&arguments, memory_in_use),
        output: Output::new(&arguments),
        denies_warnings: arguments.deny_warnings,
    };
    let status = on_own_stack(|| surviving_faults(|| Ok(dispatch(&shell, arguments))))
        .unwrap_or_else(|fault| Err(shell.output.diagnostic(&Session::new(), &fault)));
    ExitCode::from(status.err().unwrap_or(Status::Success) as u8)
}

fn dispatch(shell: &Shell, arguments: Arguments) -> Result<(), Status> {
    match (arguments.command, arguments.eval, arguments.script.split_first()) {
        (Some(_), Some(_), _) => Err(wrong_call("-e cannot be used with a command.")),
        (Some(Command::Run { file, args }), ..) => shell.run_file(&file, &args),
        (Some(Command::Test { paths, update }), ..) => claims::test(shell, &paths, update),
        (Some(Command::Doc { file, output }), ..) => {
            claims::document(shell, &file, output.as_deref())
        }
        (Some(Command::Check { files }), ..) => proofs::check(shell, &files),
        (Some(Command::Reference), ..) => {
            say(crate::render::reference::markdown().trim_end());
            Ok(())
        }
        (Some(Command::Completions { shell }), ..) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dal", &mut script);
            say(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
        (None, Some(code), _) => shell.run("-e", &code, None, &arguments.script),
        (None, None, Some((file, args))) => shell.run_file(Path::new(file), args),
        (None, None, None) if io::stdin().is_terminal() => repl::run(shell),
        (None, None, None) => shell.run_file(Path::new("-"), &[]),
    }
}

fn wrong_call(message: &str) -> Status {
    complain(&format!("Error: {message}\n"));
    Status::WrongCall
}

fn name_of(path: &Path) -> String {
    if path == "-" { "stdin".to_owned() } else { path.display().to_string() }
}

impl Shell {
    /// Reads a script; `-` is standard input.
    fn read(&self, path: &Path) -> Result<(String, Encoding), Status> {
        let budget = self.limits.budget();
        let bytes = if path == "-" {
            read_all(io::stdin(), &budget)
        } else {
            std::fs::File::open(path).and_then(|file| read_all(file, &budget))
        };
        let unreadable = |why| wrong_call(&format!("{} cannot be read: {why}.", name_of(path)));
        match bytes {
            Ok(bytes) => decode(&bytes).map_err(unreadable),
            Err(error) => Err(match limit_behind(&error) {
                Some(limit) => self.output.diagnostic(&Session::new(), &limit),
                None => unreadable(why(&error)),
            }),
        }
    }

    fn session(&self, args: &[String]) -> Session {
        let mut session = Session::on(Arc::new(self.output.host()), args);
        session.vm.threads = self.limits.threads;
        session.vm.shared.warnings_are_errors.store(self.denies_warnings, Ordering::Relaxed);
        session.set_budget(self.limits.budget());
        let is_ascii = self.output.style.ascii && !self.output.json;
        session.vm.shared.is_ascii.store(is_ascii, Ordering::Relaxed);
        session
    }

    fn run_file(&self, path: &Path, args: &[String]) -> Result<(), Status> {
        self.run(&name_of(path), &self.read(path)?.0, Some(path), args)
    }

    fn run(
        &self,
        name: &str,
        text: &str,
        path: Option<&Path>,
        args: &[String],
    ) -> Result<(), Status> {
        self.limits.watch();
        let mut session = self.session(args);
        let result = progress::watching(&self.limits.progress, || {
            session.run(name, text, path, &mut |vm, value| self.output.value(vm, &value))
        });
        let status = result.map_err(|error| self.output.diagnostic(&session, &error));
        // The system frees the memory sooner than the destructors would.
        std::mem::forget(session);
        status
    }
}

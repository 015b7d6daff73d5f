//! The interactive loop.

use std::path::{Path, PathBuf};
use std::time::Instant;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Editor};

use super::claims::write;
use super::editor::Assistant;
use super::progress::watching;
use super::{Shell, Status, complain, say, wrong_call};
use crate::diagnostic::Sources;
use crate::eval::Value;
use crate::game::Convention;
use crate::game::rulesets::write_quoted;
use crate::render::highlight::pieces;
use crate::render::table::align;
use crate::syntax::ast::{Expr, Kind};
use crate::syntax::parse;
use crate::{Budget, Session};

const HISTORY_LINES: usize = 10_000;

fn history_file() -> Option<PathBuf> {
    // The XDG Base Directory Specification has a relative path ignored.
    let variable =
        |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = variable("XDG_STATE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(variable("HOME")?.join(".local/state")))?;
    std::fs::create_dir_all(folder.join("dal")).ok().map(|()| folder.join("dal/history"))
}

/// The file that is meant by a path as Tab completes it: `my\ file.dal`, `"my file.dal"`, `~/a.dal`.
fn typed_path(typed: &str) -> PathBuf {
    let bare = typed.trim_matches('"');
    if Path::new(bare).exists() {
        return bare.into();
    }
    let is_quoted = typed.starts_with('\'');
    let escape = if cfg!(windows) || is_quoted { None } else { Some('\\') };
    let bare = if is_quoted { bare.trim_matches('\'') } else { bare };
    let path = PathBuf::from(&*rustyline::completion::unescape(bare, escape));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(within), Some(home)) => home.join(within),
        _ => path,
    }
}

fn is_unfinished(text: &str) -> bool {
    !text.starts_with(':')
        && parse(Sources::default().add("", text), &Budget::default())
            .is_err_and(|error| error.0.unfinished)
}

/// Each command, what follows it, and what it does.
pub(super) const COMMANDS: [(&str, &str, &str); 7] = [
    ("load", "FILE", "runs a script in this session"),
    ("save", "FILE", "writes the inputs that succeeded, as a script"),
    ("defs", "", "lists your definitions"),
    ("time", "CODE", "runs CODE, and says how long it took"),
    ("reset", "", "forgets everything"),
    ("help", "[WORDS]", "lists these commands, or searches the functions"),
    ("quit", "", "leaves, as Ctrl-D does"),
];

struct Repl<'a> {
    shell: &'a Shell,
    session: Session,
    /// The inputs that succeeded, as the statements of a script.
    script: Vec<String>,
    /// The place there of the input whose value is `_`, if it has yet to be bound.
    last_value: Option<usize>,
    inputs: usize,
}

impl<'a> Repl<'a> {
    fn new(shell: &'a Shell) -> Repl<'a> {
        Repl { shell, session: shell.session(&[]), script: Vec::new(), last_value: None, inputs: 0 }
    }

    fn evaluate(&mut self, text: &str, path: Option<&Path>) {
        let (shell, session, mut last) = (self.shell, &mut self.session, None);
        self.inputs += 1;
        shell.limits.forget_interrupt();
        session.set_budget(shell.limits.budget());
        let name = path.map_or(format!("input {}", self.inputs), |path| path.display().to_string());
        let result = watching(&shell.limits.progress, || {
            session.run(&name, text, path, &mut |vm, value| {
                shell.output.value(vm, &value)?;
                last = Some(value).filter(|value| !matches!(value, Value::None)).or(last.take());
                Ok(())
            })
        });
        if let Err(error) = result {
            shell.output.diagnostic(session, &error);
            return;
        }
        // A script has no `_`, so the input that it stands for becomes its definition.
        if pieces(text).into_iter().any(|piece| &text[piece.0] == "_")
            && let Some(place) = self.last_value.take()
        {
            self.script[place] = binding_last_value(&self.script[place]);
        }
        if let Some(value) = last {
            self.session.define("_", value);
            self.last_value = Some(self.script.len());
        }
        self.script.push(text.trim_end().to_owned());
    }

    fn command(&mut self, name: &str, rest: &str) {
        let path = &typed_path(rest);
        match (name, rest.is_empty()) {
            ("load", false) => {
                self.shell.limits.forget_interrupt();
                self.shell
                    .read(path)
                    .into_iter()
                    .for_each(|(text, _)| self.evaluate(&text, Some(path)))
            }
            ("save", false) => {
                let script = format!("# A dal session, in format 1.\n{}\n", self.script.join("\n"));
                write(self.shell, path, script.as_bytes()).unwrap_or_default();
            }
            ("defs", true) => {
                self.shell.limits.forget_interrupt();
                self.session.set_budget(self.shell.limits.budget());
                self.session.definitions().into_iter().for_each(|(name, value)| {
                    say(&format!("{name} = {}", self.session.vm.brief(&value)))
                });
            }
            ("time", false) => {
                let started = Instant::now();
                self.evaluate(rest, None);
                complain(&format!("{:.3} s\n", started.elapsed().as_secs_f64()));
            }
            ("reset", true) => *self = Repl::new(self.shell),
            ("help", false) => {
                let mut quoted = String::new();
                write_quoted(&mut quoted, rest).unwrap_or_default();
                self.evaluate(&format!("help({quoted})"), None);
            }
            _ => {
                say(&align(&COMMANDS.map(|(name, follows, does)| {
                    vec![format!(":{name} {follows}"), does.to_owned()]
                })));
                say(
                    "_ is the last value. Tab completes names, arguments, files, and symbols such as \\join.",
                );
            }
        }
    }

    fn names(&self) -> Vec<(String, Option<String>)> {
        let signature = |name: &str, value: &Value| match value {
            Value::Closure(closure) => {
                Some(format!("{name}({})", closure.function.parameters.join(", ")))
            }
            _ => None,
        };
        self.session
            .definitions()
            .into_iter()
            .map(|(name, value)| (name.clone(), signature(&name, &value)))
            .collect()
    }
}

/// The statements, with the last expression among them kept as `_` and then shown.
fn binding_last_value(text: &str) -> String {
    let Ok(script) = parse(Sources::default().add("", text), &Budget::default()) else {
        return text.to_owned();
    };
    let has_value = |statement: &&Expr| {
        !statement.kind.is_definition() && !matches!(*statement.kind, Kind::Assert(..))
    };
    let (Some(last), text) = (script.statements.iter().rfind(has_value), &script.source.text)
    else {
        return text.to_owned();
    };
    let range = script.source.range(last.span);
    format!("{}_ = {}; _{}", &text[..range.start], &text[range.clone()], &text[range.end..])
}

pub(super) fn run(shell: &Shell) -> Result<(), Status> {
    let failed =
        |error: ReadlineError| wrong_call(&format!("The terminal cannot be read: {error}."));
    let config = rustyline::Config::builder()
        .max_history_size(HISTORY_LINES)
        .map_err(failed)?
        .completion_type(CompletionType::List)
        .color_mode(if shell.output.style.colour {
            ColorMode::Enabled
        } else {
            ColorMode::Disabled
        });
    let mut editor =
        Editor::<Assistant, FileHistory>::with_config(config.build()).map_err(failed)?;
    let history = history_file();
    history.iter().for_each(|file| editor.load_history(file).unwrap_or_default());
    shell.limits.catch_interrupts();
    let (mut repl, mut input) = (Repl::new(shell), String::new());
    say(&format!(
        "dal {}. Type help() for the functions, :help for the commands, and Ctrl-D to leave.",
        env!("CARGO_PKG_VERSION")
    ));
    loop {
        let prompt = match repl.session.vm.convention {
            _ if !input.is_empty() => "...> ".to_owned(),
            Convention::Normal => "dal> ".to_owned(),
            convention => format!("{convention}> "),
        };
        editor.set_helper(Some(Assistant {
            defined: repl.names(),
            is_ascii: shell.output.style.ascii,
        }));
        match editor.readline(&prompt) {
            Ok(line) if input.is_empty() && matches!(line.trim(), "quit" | "exit" | ":quit") => {
                return Ok(());
            }
            Ok(line) => input += &line,
            Err(ReadlineError::Interrupted) => input.clear(),
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(failed(error)),
        }
        if is_unfinished(input.strip_prefix(":time ").unwrap_or(&input)) {
            input.push('\n');
            continue;
        }
        let text = std::mem::take(&mut input);
        if text.trim().is_empty() {
            continue;
        }
        editor.add_history_entry(&text).map_err(failed)?;
        history.iter().for_each(|file| editor.append_history(file).unwrap_or_default());
        match text
            .trim()
            .strip_prefix(':')
            .map(|command| command.split_once(' ').unwrap_or((command, "")))
        {
            Some((name, rest)) => repl.command(name, rest.trim()),
            None => repl.evaluate(&text, None),
        }
    }
}

//! The interactive loop.

use std::path::PathBuf;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::{Shell, Status, say, wrong_call};
use crate::diagnostic::Sources;
use crate::game::Convention;
use crate::syntax::parse;

const HISTORY_LINES: usize = 10_000;

fn history_file() -> Option<PathBuf> {
    let variable =
        |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let folder = variable("XDG_STATE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(variable("HOME")?.join(".local/state")))?;
    std::fs::create_dir_all(folder.join("dal")).ok().map(|()| folder.join("dal/history"))
}

fn is_unfinished(text: &str) -> bool {
    parse(Sources::default().add("", text)).is_err_and(|error| error.0.unfinished)
}

pub(super) fn run(shell: &Shell) -> Result<(), Status> {
    let failed =
        |error: ReadlineError| wrong_call(&format!("The terminal cannot be read: {error}."));
    let config =
        rustyline::Config::builder().max_history_size(HISTORY_LINES).map_err(failed)?.build();
    let mut editor = DefaultEditor::with_config(config).map_err(failed)?;
    let history = history_file();
    history.iter().for_each(|file| editor.load_history(file).unwrap_or_default());
    shell.limits.catch_interrupts();
    let (mut session, mut input, mut inputs) = (shell.session(&[]), String::new(), 0);
    say(&format!(
        "dal {}. Type help() for the functions, and Ctrl-D to leave.",
        env!("CARGO_PKG_VERSION")
    ));
    loop {
        let prompt = match session.vm.convention {
            _ if !input.is_empty() => "...> ".to_owned(),
            Convention::Normal => "dal> ".to_owned(),
            convention => format!("{convention}> "),
        };
        match editor.readline(&prompt) {
            Ok(line) if input.is_empty() && matches!(line.trim(), "quit" | "exit") => return Ok(()),
            Ok(line) => input += &line,
            Err(ReadlineError::Interrupted) => input.clear(),
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(failed(error)),
        }
        if is_unfinished(&input) {
            input.push('\n');
            continue;
        }
        let text = std::mem::take(&mut input);
        if text.trim().is_empty() {
            continue;
        }
        editor.add_history_entry(&text).map_err(failed)?;
        history.iter().for_each(|file| editor.append_history(file).unwrap_or_default());
        inputs += 1;
        shell.limits.forget_interrupt();
        session.set_budget(shell.limits.budget());
        if let Err(error) =
            session.run(&format!("input {inputs}"), &text, None, &mut |vm, value| {
                shell.output.value(vm, &value)
            })
        {
            shell.output.diagnostic(&session, &error);
        }
    }
}

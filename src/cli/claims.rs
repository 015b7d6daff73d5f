//! `dal test` and `dal doc`, which both hold a script to its own claims.

use std::path::{Path, PathBuf};

use super::{Shell, Status, complain, name_of, say, wrong_call};
use crate::diagnostic::Diagnostic;
use crate::encoding::{Encoding, newline_of};
use crate::eval::Host;
use crate::render::diagnostic::location;
use crate::render::document;
use crate::session::transcript::Transcript;
use crate::{Budget, ErrorKind, Session};

/// One script, run to its end.
struct Checked {
    session: Session,
    transcript: Transcript,
    encoding: Encoding,
    newline: &'static str,
}

impl Checked {
    fn run(shell: &Shell, path: &Path, budget: &Budget) -> Result<Checked, Status> {
        let (text, encoding) = shell.read(path)?;
        let mut session = shell.session(&[]);
        session.set_budget(budget.clone());
        // Claims are compared with values as they are, however the report is spelt.
        session.vm.shared.is_ascii.store(false, std::sync::atomic::Ordering::Relaxed);
        let transcript = super::progress::watching(&shell.limits.progress, || {
            session.transcript(&name_of(path), &text, Some(path))
        })
        .map_err(|error| shell.output.diagnostic(&session, &error))?;
        Ok(Checked { session, transcript, encoding, newline: newline_of(&text) })
    }

    fn passed(&self) -> usize {
        let entries = self
            .transcript
            .entries
            .iter()
            .filter(|entry| entry.is_assertion || !entry.claims.is_empty());
        entries.filter(|entry| entry.holds(&self.transcript.source)).count()
    }

    /// Reports each failure, and gives the status that it calls for.
    fn failures(&self, shell: &Shell) -> Vec<Status> {
        let (source, mut statuses) = (&self.transcript.source, Vec::new());
        for entry in self.transcript.entries.iter().filter(|entry| !entry.holds(source)) {
            statuses.push(match &entry.error {
                Some(error) if entry.expected_error(source).is_none() || entry.was_stopped => {
                    shell.output.diagnostic(&self.session, error)
                }
                _ => {
                    let indented = |text: String| text.replace('\n', "\n            ");
                    complain(&format!(
                        "{}: {}\n  expected: {}\n     found: {}\n",
                        location(self.session.sources(), entry.span),
                        source.slice(entry.span).lines().next().unwrap_or_default(),
                        indented(entry.expected(source)),
                        indented(entry.found()),
                    ));
                    Status::Failure
                }
            });
        }
        for &stray in &self.transcript.strays {
            let error = Diagnostic::new(
                "This `#=>` does not directly follow a top-level statement, so it checks nothing.",
            );
            statuses.push(shell.output.diagnostic(
                &self.session,
                &error.at(stray).hinting(
                    "Inside a loop or a function, use `assert`. A remark goes after the result.",
                ),
            ));
        }
        if self.transcript.skipped > 0 {
            complain(&format!(
                "{}: the {} after that did not run.\n",
                source.name,
                counted(self.transcript.skipped, "statement")
            ));
        }
        statuses
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn write(shell: &Shell, path: &Path, bytes: &[u8]) -> Result<(), Status> {
    let written = shell.output.host().write(path, bytes);
    written.map_err(|error| {
        wrong_call(&format!("{} cannot be written: {}.", path.display(), crate::eval::why(&error)))
    })
}

/// Adds the scripts in a folder and below it, in order of name. Links to folders are not followed.
fn find_scripts(folder: &Path, scripts: &mut Vec<PathBuf>) -> Result<(), Status> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.map_err(|error| {
        wrong_call(&format!("{} cannot be read: {}.", folder.display(), crate::eval::why(&error)))
    })?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in
        entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            find_scripts(&entry.path(), scripts)?;
        } else if entry
            .path()
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("dal"))
        {
            scripts.push(entry.path());
        }
    }
    Ok(())
}

pub(super) fn test(shell: &Shell, paths: &[PathBuf], update: bool) -> Result<(), Status> {
    let mut scripts = Vec::new();
    for path in paths {
        if path.is_dir() { find_scripts(path, &mut scripts)? } else { scripts.push(path.clone()) }
    }
    if scripts.is_empty() {
        return Err(wrong_call("There is no .dal script there to test."));
    }
    shell.limits.watch();
    let (budget, mut passed, mut failures) = (shell.limits.budget(), 0, Vec::new());
    for path in &scripts {
        let check = || {
            let checked = Checked::run(shell, path, &budget)?;
            let was_stopped = checked.transcript.entries.iter().any(|entry| entry.was_stopped);
            match Some(checked.transcript.updated())
                .filter(|text| update && !was_stopped && *text != checked.transcript.source.text)
            {
                None => Ok(checked),
                Some(text) => {
                    let text = text.replace('\n', checked.newline);
                    write(shell, path, &checked.encoding.encode(&text))?;
                    say(&format!("updated {}", path.display()));
                    Checked::run(shell, path, &budget)
                }
            }
        };
        let (good, bad) = check().map_or_else(
            |status| (0, vec![status]),
            |checked| (checked.passed(), checked.failures(shell)),
        );
        say(&match bad.len() {
            0 => format!("ok      {}: {}", path.display(), counted(good, "check")),
            count => format!("FAILED  {}: {good} passed, {count} failed", path.display()),
        });
        passed += good;
        failures.extend(bad);
        if failures.contains(&Status::Interrupted)
            || (failures.contains(&Status::Limit) && budget.ends_the_run(ErrorKind::Time))
        {
            break;
        }
    }
    say(&format!(
        "{} passed, {} failed, in {}",
        counted(passed, "check"),
        failures.len(),
        counted(scripts.len(), "file")
    ));
    failures.into_iter().max().map_or(Ok(()), Err)
}

pub(super) fn document(shell: &Shell, path: &Path, output: Option<&Path>) -> Result<(), Status> {
    let extension = output
        .map(|output| output.extension().unwrap_or_default().to_string_lossy().to_lowercase());
    let render = match extension.as_deref() {
        Some("html" | "htm") => document::html,
        Some("md" | "markdown") | None => document::markdown,
        Some(_) => return Err(wrong_call("The name of a document must end in .html or .md.")),
    };
    if output
        .and_then(|output| output.canonicalize().ok())
        .is_some_and(|output| path.canonicalize().is_ok_and(|path| path == output))
    {
        return Err(wrong_call("The document would overwrite its own script."));
    }
    shell.limits.watch();
    let checked = Checked::run(shell, path, &shell.limits.budget())?;
    checked.failures(shell).into_iter().max().map_or(Ok(()), Err)?;
    let text = render(&checked.transcript);
    match output {
        Some(output) => write(shell, output, text.as_bytes())?,
        None => say(text.trim_end()),
    }
    Ok(())
}

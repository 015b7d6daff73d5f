//! `dal check`, which holds saved quotients to the rules and says what they prove.

use std::path::{Path, PathBuf};

use dal::session::{Verdict, check_proof};
use dal::{Budget, ErrorKind};
use serde_json::json;

use super::{Shell, Status, name_of};

pub(super) fn check(shell: &Shell, paths: &[PathBuf]) -> Result<(), Status> {
    shell.limits.watch(shell.terminal);
    let budget = shell.limits.budget();
    let mut worst = Status::Success;
    let mut trusted = Vec::new();
    for path in paths {
        match check_file(shell, path, &budget) {
            Ok(verdict) => trusted = verdict.trusted,
            Err(status) => worst = worst.max(status),
        }
        if worst == Status::Interrupted {
            break;
        }
    }
    if !trusted.is_empty() && !shell.terminal.json {
        shell.terminal.say(&format!("Still trusted: {}", trusted.join(" ")));
    }
    if worst == Status::Success { Ok(()) } else { Err(worst) }
}

fn check_file(shell: &Shell, path: &Path, budget: &Budget) -> Result<Verdict, Status> {
    let terminal = shell.terminal;
    let name = name_of(path);
    let result = check_proof(shell.read(path)?.text(), budget);
    match &result {
        Ok(Verdict { checked, trusted, .. }) if terminal.json => {
            terminal.say(
                &json!({"file": name, "ok": true, "checked": checked, "trusted": trusted})
                    .to_string(),
            );
        }
        Ok(verdict) => {
            terminal.say(&format!("{name} is a true proof.\n  {}", verdict.checked.join("\n  ")))
        }
        Err(error) if error.kind() != ErrorKind::Invalid => {
            terminal.complain(&format!("{name} is neither confirmed nor refused. {error}\n"));
        }
        Err(error) if terminal.json => {
            terminal
                .say(&json!({"file": name, "ok": false, "reason": error.to_string()}).to_string());
        }
        Err(error) => terminal.say(&format!("{name} is REFUSED, and proves nothing: {error}.")),
    }
    result.map_err(|error| error.kind().into())
}

//! `dal check`, which holds saved quotients to the rules and says what they prove.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Shell, Status, complain, name_of, say};
use crate::checker::format::File;
use crate::checker::{self, TRUSTED};
use crate::{Budget, ErrorKind};

pub(super) fn check(shell: &Shell, paths: &[PathBuf]) -> Result<(), Status> {
    shell.limits.watch();
    let budget = shell.limits.budget();
    let mut worst = Status::Success;
    let mut any_is_true = false;
    for path in paths {
        match check_file(shell, path, &budget) {
            Ok(()) => any_is_true = true,
            Err(status) => worst = worst.max(status),
        }
        if worst == Status::Interrupted {
            break;
        }
    }
    if any_is_true && !shell.output.json {
        say(&format!("Still trusted: {TRUSTED}"));
    }
    if worst == Status::Success { Ok(()) } else { Err(worst) }
}

fn check_file(shell: &Shell, path: &Path, budget: &Budget) -> Result<(), Status> {
    let name = name_of(path);
    let (text, _) = shell.read(path)?;
    match File::from_json(&text).and_then(|file| checker::check(&file, budget)) {
        Ok(report) if shell.output.json => {
            let verdict =
                json!({"file": name, "ok": true, "checked": report.proved, "trusted": [TRUSTED]});
            say(&verdict.to_string());
            Ok(())
        }
        Ok(report) => {
            say(&format!("{name} is a true proof.\n  {}", report.proved.join("\n  ")));
            Ok(())
        }
        Err(error) if error.kind() == ErrorKind::Invalid => {
            if shell.output.json {
                say(&json!({"file": name, "ok": false, "reason": error.to_string()}).to_string());
            } else {
                say(&format!("{name} is REFUSED, and proves nothing: {error}."));
            }
            Err(Status::Failure)
        }
        Err(error) => {
            complain(&format!("{name} is neither confirmed nor refused. {error}\n"));
            Err(error.kind().into())
        }
    }
}

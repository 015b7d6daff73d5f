//! A session at a prompt, which remembers its last value and the inputs that succeeded.

use super::{Input, LAST, Output, Session, highlight};
use crate::Budget;
use crate::diagnostic::{Diagnostic, Sources};
use crate::syntax::ast::{Expr, Kind};
use crate::syntax::parse;
use crate::value::Value;

#[derive(Default)]
pub(super) struct History {
    inputs: Vec<String>,
    /// The place of the input whose value is `_`, until some later input uses that.
    last_value: Option<usize>,
}

impl History {
    fn add(&mut self, text: &str, has_value: bool) {
        // A script has no `_`, so the input that it stands for becomes its definition.
        if highlight(text).into_iter().any(|piece| text[piece.range] == *LAST)
            && let Some(place) = self.last_value.take()
        {
            self.inputs[place] = binding_last_value(&self.inputs[place]);
        }
        if has_value {
            self.last_value = Some(self.inputs.len());
        }
        self.inputs.push(text.trim_end().to_owned());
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
    let Some(last) = script.statements.iter().rfind(has_value) else { return text.to_owned() };
    let text = &script.source.text;
    let range = script.source.range(last.span);
    format!("{}_ = {}; _{}", &text[..range.start], &text[range.clone()], &text[range.end..])
}

impl Session {
    /// Like [`run`](Self::run), for a REPL or a notebook. The last value that is shown becomes `_`,
    /// and an input that succeeds goes into the [`script`](Self::script).
    ///
    /// ```
    /// use dal::session::Input;
    ///
    /// let mut session = dal::Session::new();
    /// for text in ["*2 + *3", "oops", "let g = _ + *"] {
    ///     session.enter(&Input::new("input", text)).unwrap_or_default();
    /// }
    /// assert!(session.script().ends_with("_ = *2 + *3; _\nlet g = _ + *\n"));
    /// ```
    pub fn enter(&mut self, input: &Input<'_>) -> Result<(), Diagnostic> {
        let host = self.host.clone();
        // The value waits in a variable with no name, where a collection will find its games.
        let (waiting, _) = self.vm.names.0.insert_full("".into());
        self.define("", Value::Unset);
        self.run_into(input, &mut |vm, value| {
            vm.globals[waiting] = value.clone();
            host.output(&mut Output::of_value(vm.printer(), value))
        })?;
        let last = std::mem::take(&mut self.vm.globals[waiting]);
        let has_value = !matches!(last, Value::Unset);
        if has_value {
            self.define(LAST, last);
        }
        self.history.add(input.text, has_value);
        self.end_input()
    }

    /// The inputs that were [`enter`](Self::enter)ed and succeeded, as a script that does the same.
    pub fn script(&self) -> String {
        format!("# A dal session, in format 1.\n{}\n", self.history.inputs.join("\n"))
    }
}

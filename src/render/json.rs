//! Values as JSON. Whole numbers of any size are numbers; whatever JSON lacks is its dal text.

use serde_json::Value as Json;

use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Interpreter, Object, Value};

impl Interpreter {
    /// One line of JSON.
    pub fn json(&mut self, value: &Value) -> Result<String> {
        let mut out = String::new();
        self.write_json(value, &mut out).map(|()| out)
    }

    fn write_json(&mut self, value: &Value, out: &mut String) -> Result<()> {
        let text = match (value, value.object()) {
            (Value::None | Value::Unset, _) => "null".to_owned(),
            (Value::Bool(_) | Value::Int(..), _) => self.spell(value)?,
            (Value::Big(ratio, _), _) if ratio.is_integer() => self.spell(value)?,
            (Value::List(_) | Value::Range(_), _) | (_, Some(Object::Table(_))) => {
                return self.json_entries(
                    ['[', ']'],
                    value.iterate()?.map(|item| (None, item)),
                    out,
                );
            }
            (Value::Record(record), _) => {
                return self.json_entries(
                    ['{', '}'],
                    record.fields().map(|(name, item)| (Some(name.to_string()), item.clone())),
                    out,
                );
            }
            (Value::Dictionary(dictionary), _) => {
                // Among keys of other kinds a string keeps its quotes, so that 1 and "1" stay apart.
                let all_text = dictionary.0.keys().all(|key| matches!(key.value(), Value::Text(_)));
                let name = |key: &crate::eval::Key| {
                    if all_text { self.show(key.value()) } else { self.spell(key.value()) }
                };
                let names: Vec<_> = dictionary.0.keys().map(name).collect::<Result<_>>()?;
                return self.json_entries(
                    ['{', '}'],
                    names.into_iter().map(Some).zip(dictionary.0.values().cloned()),
                    out,
                );
            }
            (_, Some(Object::Quotient(quotient))) => self.quotient_json(quotient)?.to_string(),
            (_, Some(object @ Object::Thermograph(_))) => {
                return self.json_entries(
                    ['{', '}'],
                    object.fields().into_iter().map(|(name, part)| (Some(name.to_owned()), part)),
                    out,
                );
            }
            (_, Some(Object::Quests(game))) => {
                return self.write_json(&super::quest::summary(&game.state)?, out);
            }
            (_, Some(Object::Infinite(quotient))) => {
                return self
                    .infinite_summary(quotient)
                    .and_then(|summary| self.write_json(&summary, out));
            }
            (_, Some(Object::Machine(machine))) => {
                return self.json_entries(
                    ['{', '}'],
                    machine.parts().into_iter().map(|(name, part)| (Some(name.to_owned()), part)),
                    out,
                );
            }
            _ => Json::from(self.show(value)?).to_string(),
        };
        *out += &text;
        self.allocate(text.len())
    }

    fn json_entries(
        &mut self,
        ends: [char; 2],
        entries: impl Iterator<Item = (Option<String>, Value)>,
        out: &mut String,
    ) -> Result<()> {
        out.push(ends[0]);
        let mut names = rustc_hash::FxHashSet::default();
        for (place, (name, value)) in entries.enumerate() {
            if let Some(name) = name.as_ref().filter(|&name| !names.insert(name.clone())) {
                return Err(Diagnostic::new(format!(
                    "JSON cannot hold two columns or keys that are both named {name}."
                )));
            }
            *out += if place > 0 { "," } else { "" };
            *out += &name.map_or(String::new(), |name| format!("{}:", Json::from(name)));
            self.descend(|vm| vm.write_json(&value, out))?;
        }
        out.push(ends[1]);
        Ok(())
    }
}

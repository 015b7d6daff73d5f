//! Values as JSON. Whole numbers of any size are numbers; whatever JSON lacks is its dal text.

use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::{Printer, Structure};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::Value;

impl Printer<'_> {
    /// One line of JSON.
    pub fn json(&mut self, value: &Value) -> Result<String> {
        let mut out = String::new();
        self.write_json(value, &mut out)?;
        Ok(out)
    }

    fn write_json(&mut self, value: &Value, out: &mut String) -> Result<()> {
        let text = match self.structure(value)? {
            Structure::None => "null".to_owned(),
            Structure::Bool(_) | Structure::Whole => self.spell(value)?,
            Structure::Fraction | Structure::String | Structure::Notation => {
                Json::from(self.show(value)?).to_string()
            }
            Structure::List(entries) => {
                out.push('[');
                for (place, entry) in entries.enumerate() {
                    *out += if place > 0 { "," } else { "" };
                    self.budget.descend(|| self.write_json(&entry, out))?;
                }
                "]".to_owned()
            }
            Structure::Record(record) => {
                let members = record.fields().map(|(name, value)| (name.to_string(), value));
                return self.write_object(members.collect(), out);
            }
            Structure::Dictionary(dictionary) => {
                // Among keys of other kinds a string keeps its quotes, so that 1 and "1" stay apart.
                let are_strings =
                    dictionary.iter().all(|(key, _)| matches!(key.value(), Value::Text(_)));
                let name_of = if are_strings { Self::show } else { Self::spell_key };
                let mut members = Vec::new();
                for (key, value) in dictionary.iter() {
                    members.push((name_of(self, key.value())?, value));
                }
                return self.write_object(members, out);
            }
        };
        *out += &text;
        Ok(self.budget.allocate(text.len())?)
    }

    fn write_object(&mut self, members: Vec<(String, &Value)>, out: &mut String) -> Result<()> {
        out.push('{');
        let mut names = FxHashSet::default();
        for (place, (name, value)) in members.iter().enumerate() {
            if !names.insert(name) {
                return Err(Diagnostic::new(format!(
                    "JSON cannot hold two columns or keys that are both named {name}."
                )));
            }
            *out += if place > 0 { "," } else { "" };
            *out += &format!("{}:", Json::from(name.as_str()));
            self.budget.descend(|| self.write_json(value, out))?;
        }
        out.push('}');
        Ok(())
    }
}

//! The name by which a ruleset is written.

use crate::eval::{Globals, Object, Registry, Value};
use crate::game::rulesets::Rules;

pub(super) struct RulesetNames<'a> {
    pub names: &'a Globals,
    pub values: &'a [Value],
    /// The rulesets that the text has already called by their own names.
    pub met: &'a mut Vec<Rules>,
}

impl RulesetNames<'_> {
    /// Its own name, unless that would be read as some other ruleset.
    pub fn of(&mut self, rules: &Rules) -> String {
        let name = rules.name();
        let is_taken = match self.met.iter().find(|other| other.name() == name) {
            Some(first) => !first.is_same_as(rules),
            None if self.means_another(rules) => true,
            None => {
                self.met.push(rules.clone());
                false
            }
        };
        if is_taken && !name.starts_with('(') {
            format!("(another {name})")
        } else {
            name.to_owned()
        }
    }

    fn means_another(&self, rules: &Rules) -> bool {
        let Some(slot) = self.names.0.get_index_of(rules.name()) else {
            return !rules.is_known_by_name() && Registry::get().find(rules.name()).is_some();
        };
        let defined = self.values.get(slot).and_then(Value::object);
        matches!(defined, Some(Object::Rules(other)) if !other.is_same_as(rules))
    }
}

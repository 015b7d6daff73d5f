//! The name by which a ruleset is written.
//!
//! If `r` has been defined again, a position of the old one prints as `(another r)(4)`, which plainly
//! does not read back. `r(4)` would be read as a position of the new one.

use crate::game::rulesets::Rules;
use crate::value::{BuiltinNames, Globals, Object, Value};

/// What each name would mean, if it were typed now.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub names: &'a Globals,
    pub values: &'a [Value],
    pub builtins: &'a BuiltinNames,
}

impl<'a> Scope<'a> {
    /// `met` has the rulesets that the text has already called by their own names.
    pub(super) fn name_of(&self, rules: &Rules, met: &mut Vec<Rules>) -> String {
        let name = rules.name();
        let is_taken = match met.iter().find(|other| other.name() == name) {
            Some(first) => !first.is_same_as(rules),
            None if self.means_another(rules) => true,
            None => {
                met.push(rules.clone());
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
        // The name of a module's ruleset is a path, such as `m.r`.
        let mut path = rules.name().split('.');
        let Some(slot) = path.next().and_then(|first| self.names.0.get_index_of(first)) else {
            let builtin = self.builtins.get(rules.name());
            return !rules.is_known_by_name() && builtin.is_some_and(|builtin| builtin.is_original);
        };
        let field = |value: Option<&'a Value>, name| match value? {
            Value::Record(record) => record.get(name),
            _ => None,
        };
        let defined = path.fold(self.values.get(slot), field).and_then(Value::object);
        matches!(defined, Some(Object::Rules(other)) if !other.is_same_as(rules))
    }
}

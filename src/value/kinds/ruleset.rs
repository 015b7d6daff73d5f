//! Rulesets, such as `kayles` and `0.123`.

use crate::diagnostic::Result;
use crate::game::rulesets::Rules;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Hashing, KindName, Object};

impl Kind for Rules {
    fn name(&self) -> KindName {
        KindName::new("ruleset", "a ruleset")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Rules(other) = other else { return Ok(None) };
        if self.is_same_as(other) {
            return Ok(Some(true));
        }
        // Two codes differ at some heap. Of other rules, no search can show that they agree.
        let are_codes = self.take_and_break().is_some() && other.take_and_break().is_some();
        Ok(are_codes.then_some(false))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(0)
    }

    fn copy(&self, _: &mut Copier<'_>) -> Result<Option<Object>> {
        Ok(None)
    }
}

//! Games of Salmagundy.

use crate::diagnostic::Result;
use crate::quest::{Automaton, Salmagundy};
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Hashing, KindName, Object, Value};

#[derive(Clone)]
pub(crate) struct Match {
    pub state: Salmagundy,
    /// The side that the machine plays, if any.
    pub opponent: Option<Opponent>,
}

#[derive(Clone)]
pub(crate) enum Opponent {
    Dido,
    /// His name or function, and his settings.
    Mephisto(Value, Automaton),
}

impl Kind for Match {
    fn name(&self) -> KindName {
        KindName::new("salmagundy", "a game of Salmagundy")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Quests(other) = other else { return Ok(None) };
        Ok(Some(self.state.is_same_as(&other.state)))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(0)
    }

    fn copy(&self, copier: &mut Copier<'_>) -> Result<Option<Object>> {
        let Some(Opponent::Mephisto(who, settings)) = &self.opponent else { return Ok(None) };
        let opponent = Some(Opponent::Mephisto(copier.value(who)?, *settings));
        Ok(Some(Object::Quests(Match { state: self.state.clone(), opponent })))
    }
}

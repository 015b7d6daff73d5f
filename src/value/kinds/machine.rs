//! State machines, such as `machine(next: [[1], [0]], value: [0, 1])`.

use std::sync::Arc;

use crate::coinduction::Machine;
use crate::diagnostic::Result;
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Field, Hashing, KindName, Object, Value, Values};

pub(crate) struct MachineValue {
    pub buttons: Values,
    pub workings: Workings,
}

pub(crate) enum Workings {
    /// A table, what each of its lights shows, and the names of its states unless they are their numbers.
    Table { machine: Arc<Machine>, lights: Values, states: Option<Values> },
    /// The functions for the next state and for the light.
    Lazy(Values),
}

/// What each state shows.
fn shown<'a>(machine: &'a Machine, lights: &'a [Value]) -> impl Iterator<Item = &'a Value> {
    machine.lights().iter().map(|&light| &lights[light as usize])
}

impl MachineValue {
    /// The named arguments that make this machine.
    pub fn arguments(&self) -> Vec<Field> {
        let buttons = ("buttons", Value::list(self.buttons.to_vec()));
        match &self.workings {
            Workings::Lazy(functions) => {
                vec![("next", functions[0].clone()), ("value", functions[1].clone()), buttons]
            }
            Workings::Table { machine, lights, states } => {
                let row = |state| {
                    machine.row(state).iter().map(|&to| Value::int(to.into())).collect::<Value>()
                };
                let mut arguments = vec![
                    ("next", (0..machine.states() as u32).map(row).collect()),
                    ("value", shown(machine, lights).cloned().collect()),
                ];
                if let Some(names) = states {
                    arguments.push(("states", Value::list(names.to_vec())));
                }
                if !self.has_numbered_buttons() {
                    arguments.push(buttons);
                }
                arguments
            }
        }
    }

    fn has_numbered_buttons(&self) -> bool {
        let mut numbered = (0..).zip(self.buttons.iter());
        numbered.all(|(place, button)| matches!(button, Value::Int(n, _) if *n == place))
    }
}

impl Kind for MachineValue {
    fn name(&self) -> KindName {
        KindName::new("machine", "a machine")
    }

    fn equals(&self, other: &Object, equality: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Machine(other) = other else { return Ok(None) };
        let Workings::Table { machine: ours, lights: our_lights, .. } = &self.workings else {
            return Ok(None);
        };
        let Workings::Table { machine: theirs, lights: their_lights, .. } = &other.workings else {
            return Ok(None);
        };
        let has_same_moves = ours.states() == theirs.states()
            && (0..ours.states() as u32).all(|state| ours.row(state) == theirs.row(state));
        let pairs = shown(ours, our_lights).zip(shown(theirs, their_lights));
        Ok(Some(has_same_moves && equality.all(pairs)?))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(0)
    }

    fn copy(&self, copier: &mut Copier<'_>) -> Result<Option<Object>> {
        let buttons = copier.values(&self.buttons)?;
        let workings = match &self.workings {
            Workings::Lazy(functions) => Workings::Lazy(copier.values(functions)?),
            Workings::Table { machine, lights, states } => Workings::Table {
                machine: machine.clone(),
                lights: copier.values(lights)?,
                states: states.as_ref().map(|names| copier.values(names)).transpose()?,
            },
        };
        Ok(Some(Object::Machine(MachineValue { buttons, workings })))
    }
}

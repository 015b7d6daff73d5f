//! Machines, and those whose states are listed.

use crate::coinduction::Machine;
use crate::diagnostic::Result;
use crate::eval::{Arg, Interpreter};
use crate::library::interner::Interner;
use crate::value::{MachineValue, Object, Value, Values, Workings};

pub(crate) fn machine(arg: &Arg) -> Result<&MachineValue> {
    match arg.value.object() {
        Some(Object::Machine(machine)) => Ok(machine),
        _ => Err(arg.expected("a machine")),
    }
}

pub(crate) fn listed_machine(arg: &Arg) -> Result<Listed<'_>> {
    match &machine(arg)?.workings {
        Workings::Table { machine, lights, states } => {
            Ok(Listed { machine, lights, names: states.as_ref() })
        }
        Workings::Lazy(_) => Err(arg
            .error("This machine comes from functions, and its states are not listed.")
            .hinting("Make it with `states: [start]`.")),
    }
}

pub(crate) struct Listed<'a> {
    pub machine: &'a Machine,
    /// What each light shows.
    pub lights: &'a Values,
    /// The names of the states, unless they are their numbers.
    pub names: Option<&'a Values>,
}

impl Listed<'_> {
    pub fn state(&self, state: u32) -> Value {
        self.names.map_or(Value::int(state.into()), |names| names[state as usize].clone())
    }

    /// The machine with one number for all the lights that are equal under the present convention.
    pub fn with_equal_lights(&self, vm: &mut Interpreter) -> Result<Machine> {
        let numbers = Interner::by_value().numbers(vm, self.lights)?;
        let lights = self.machine.lights().iter().map(|&light| numbers[light as usize]);
        Ok(self.machine.with_lights(lights.collect()))
    }
}

//! States of machines, numbered as they are met, for the engine to run.

use super::machines::machine;
use crate::coinduction::{Comparison, Observable, compare};
use crate::diagnostic::Result;
use crate::eval::{Arg, Call, Interpreter};
use crate::library::interner::Interner;
use crate::value::{MachineValue, Value, Workings};

const PAIRS: usize = 3_000_000;

/// The states of one machine or two. The number of a state is even in the first and odd in the second.
pub(crate) struct States {
    /// For each machine, the names that have been met, unless its states are plain numbers.
    names: Vec<Option<Interner>>,
}

impl States {
    pub fn value(&self, state: u32) -> Value {
        self.names[state as usize % 2]
            .as_ref()
            .map_or(Value::int((state / 2).into()), |names| names.value(state / 2))
    }

    pub fn pair(&self, pair: [u32; 2]) -> Value {
        pair.into_iter().map(|state| self.value(state)).collect()
    }
}

pub(crate) struct Runner<'a> {
    pub vm: &'a mut Interpreter,
    machines: Vec<(&'a Arg, &'a MachineValue)>,
    pub states: States,
    pub lights: Interner,
}

impl<'a> Runner<'a> {
    pub fn new(vm: &'a mut Interpreter, args: &[&'a Arg]) -> Result<Runner<'a>> {
        let mut machines = Vec::<(&Arg, &MachineValue)>::new();
        let mut names = Vec::new();
        for &arg in args {
            let machine = machine(arg)?;
            let mut known = Interner::default();
            if let Some(first) = machines.first() {
                let mut buttons = Interner::default();
                if buttons.numbers(vm, &first.1.buttons)?
                    != buttons.numbers(vm, &machine.buttons)?
                {
                    return Err(arg
                        .error("The two machines must have the same buttons, in the same order."));
                }
            }
            names.push(match &machine.workings {
                Workings::Table { states: None, .. } => None,
                Workings::Table { states: Some(states), .. } => {
                    known.numbers(vm, states).map(|_| Some(known))?
                }
                Workings::Lazy(_) => Some(known),
            });
            machines.push((arg, machine));
        }
        Ok(Runner { vm, machines, states: States { names }, lights: Interner::by_value() })
    }

    pub fn state(&mut self, side: usize, arg: &Arg) -> Result<u32> {
        let number = match (&mut self.states.names[side], &arg.value) {
            (Some(names), value) => names.number(self.vm, value)?,
            (None, &Value::Int(number, _)) => u32::try_from(number).unwrap_or(u32::MAX),
            (None, _) => u32::MAX,
        };
        match &self.machines[side].1.workings {
            Workings::Table { machine, .. } if number as usize >= machine.states() => Err(arg
                .error(format!("The machine has no state {}.", self.vm.brief(&arg.value)))
                .hinting("`states(m)` lists them.")),
            _ => Ok(2 * number + side as u32),
        }
    }
}

impl Observable for Runner<'_> {
    fn buttons(&self) -> usize {
        self.machines[0].1.buttons.len()
    }

    fn next(&mut self, state: u32, button: usize) -> crate::Result<u32> {
        let (arg, value) = self.machines[state as usize % 2];
        match &value.workings {
            Workings::Table { machine, .. } => Ok(2 * machine.row(state / 2)[button] + state % 2),
            Workings::Lazy(functions) => {
                let next = self.vm.apply(
                    &arg.part(functions[0].clone()),
                    [self.states.value(state), value.buttons[button].clone()],
                )?;
                Ok(self.state(state as usize % 2, &arg.part(next))?)
            }
        }
    }

    fn light(&mut self, state: u32) -> crate::Result<u32> {
        let (arg, value) = self.machines[state as usize % 2];
        let light = match &value.workings {
            Workings::Table { machine, lights, .. } => {
                lights[machine.lights()[state as usize / 2] as usize].clone()
            }
            Workings::Lazy(functions) => {
                self.vm.apply(&arg.part(functions[1].clone()), [self.states.value(state)])?
            }
        };
        Ok(self.lights.number(self.vm, &light)?)
    }
}

pub(crate) fn compare_states(call: &mut Call<'_>) -> Result<(Comparison, States)> {
    let args = call.args.clone();
    let limit = call.option("limit", Arg::size)?.unwrap_or(PAIRS);
    let budget = call.vm.budget.clone();
    let side = args.len() - 3;
    let mut runner = Runner::new(call.vm, &[&args[0], &args[2]][..=side])?;
    let start = [runner.state(0, &args[1])?, runner.state(side, &args[2 + side])?];
    Ok((compare(&mut runner, start, limit, &budget)?, runner.states))
}

//! Numbers the values that are met, so that equal ones get one number.

use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::eval::{Interpreter, Key, Value};
use crate::game::Game;

#[derive(PartialEq, Eq, Hash)]
enum Name {
    Plain(Key),
    Canonical(Game),
}

#[derive(Default)]
pub(super) struct Interner {
    /// The first value that got each number.
    pub values: Vec<Value>,
    named: FxHashMap<Name, u32>,
    /// The values that can only be told apart by `==`.
    others: Vec<u32>,
}

impl Interner {
    pub fn number(&mut self, vm: &mut Interpreter, value: &Value) -> Result<u32> {
        vm.budget.tick()?;
        let name = match value {
            Value::Game(..) => {
                let game = vm.game(value)?;
                vm.require_universe(game)?;
                let canonical = vm.games.canonical(game, vm.convention, &vm.budget)?;
                Some(match vm.games.as_atom(canonical).filter(|atom| atom.is_number()) {
                    Some(atom) => Name::Plain(Key::new(&atom.number.to_ratio().into())?),
                    None => Name::Canonical(canonical),
                })
            }
            _ => Key::new(value).ok().map(Name::Plain),
        };
        let fresh = self.values.len() as u32;
        if let Some(&known) = name.as_ref().and_then(|name| self.named.get(name)) {
            return Ok(known);
        }
        // A list that holds a game may equal a plain one, which holds a number in its place.
        let is_container =
            value.is_sequence() || matches!(value, Value::Record(_) | Value::Dictionary(_));
        let rivals = if name.is_none() {
            (0..fresh).collect()
        } else if is_container {
            self.others.clone()
        } else {
            Vec::new()
        };
        for rival in
            rivals.into_iter().filter(|&rival| self.values[rival as usize].kind() == value.kind())
        {
            if vm.descend(|vm| vm.equal(&self.values[rival as usize], value))? {
                return Ok(rival);
            }
        }
        match name {
            Some(name) => self.named.extend([(name, fresh)]),
            None => self.others.push(fresh),
        }
        self.values.push(value.clone());
        Ok(fresh)
    }

    pub fn numbers(&mut self, vm: &mut Interpreter, values: &[Value]) -> Result<Vec<u32>> {
        values.iter().map(|value| self.number(vm, value)).collect()
    }

    pub fn value(&self, number: u32) -> Value {
        self.values[number as usize].clone()
    }

    pub fn list(&self, numbers: &[u32]) -> Value {
        numbers.iter().map(|&number| self.value(number)).collect()
    }
}

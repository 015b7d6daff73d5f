//! Numbers the values that are met, so that equal ones get one number.
//!
//! A function can read the tree of a game, so states, and members of inductive sets, are one only if their trees are.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::diagnostic::Result;
use crate::eval::{Interpreter, Key, Record, Value};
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
    /// The values that hold trees, with plain data in their place.
    plain: FxHashMap<u32, Value>,
    merges_equal_games: bool,
}

/// The value with plain data in the place of each tree.
fn with_plain_trees(vm: &mut Interpreter, value: &Value) -> Result<Value> {
    let mut all = |values: &mut dyn Iterator<Item = &Value>| {
        values.map(|value| vm.descend(|vm| with_plain_trees(vm, value))).collect::<Result<Vec<_>>>()
    };
    Ok(match value {
        Value::List(items) => Value::list(all(&mut items.iter())?),
        Value::Record(record) => {
            Record::new(record.names.clone(), all(&mut record.values.iter())?).into()
        }
        Value::Dictionary(entries) => {
            let pair = |(key, value): (&Key, _)| {
                (FxBuildHasher.hash_one(key), Value::from_iter([key.value().clone(), value]))
            };
            let mut pairs: Vec<_> =
                entries.0.keys().zip(all(&mut entries.0.values())?).map(pair).collect();
            pairs.sort_by_key(|pair| pair.0);
            Value::record([("the entries", pairs.into_iter().map(|pair| pair.1).collect())])
        }
        Value::Game(game, _) => {
            let form = vm.games.form(*game, &vm.budget)?;
            match vm.games.forms.as_atom(form).filter(|atom| atom.is_number()) {
                Some(atom) => atom.number.to_ratio().into(),
                None => Value::record([("the tree", format!("{form:?}").into())]),
            }
        }
        Value::Object(object) => object
            .map_values(&mut |inner| vm.descend(|vm| with_plain_trees(vm, inner)))?
            .map_or_else(|| value.clone(), Value::from),
        _ => value.clone(),
    })
}

impl Interner {
    /// For values such as lights and letters, which are only ever compared.
    pub fn by_value() -> Interner {
        Interner { merges_equal_games: true, ..Interner::default() }
    }

    pub fn number(&mut self, vm: &mut Interpreter, value: &Value) -> Result<u32> {
        vm.budget.tick()?;
        // What `==` compares in the place of the value, if that is something else.
        let mut plain = None;
        let name = match value {
            _ if let Ok(key) = Key::new(value) => Some(Name::Plain(key)),
            _ if !self.merges_equal_games => {
                Key::new(plain.insert(with_plain_trees(vm, value)?)).ok().map(Name::Plain)
            }
            Value::Game(..) => {
                let game = vm.game(value)?;
                vm.require_universe(game)?;
                let canonical = vm.games.canonical(game, vm.convention, &vm.budget)?;
                Some(match vm.games.as_atom(canonical).filter(|atom| atom.is_number()) {
                    Some(atom) => Name::Plain(Key::new(&atom.number.to_ratio().into())?),
                    None => Name::Canonical(canonical),
                })
            }
            _ => None,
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
        for rival in rivals {
            let other = &self.values[rival as usize];
            if (other.kind() == value.kind() || (other.is_sequence() && value.is_sequence()))
                && vm.descend(|vm| {
                    vm.equal(
                        self.plain.get(&rival).unwrap_or(other),
                        plain.as_ref().unwrap_or(value),
                    )
                })?
            {
                return Ok(rival);
            }
        }
        match name {
            Some(name) => self.named.extend([(name, fresh)]),
            None => self.others.push(fresh),
        }
        self.plain.extend(plain.map(|plain| (fresh, plain)));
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

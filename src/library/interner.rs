//! Numbers the values that are met, so that equal ones get one number.
//!
//! Whether `* + *` and `0` are one value depends on the use. A function can read the tree of a game,
//! so states, and members of inductive sets, are one only if their trees are. Lights and letters are
//! only ever compared, so they are one if they are `==`.

use hashbrown::HashTable;

use super::read::loopy::plain_value;
use crate::diagnostic::Result;
use crate::eval::Interpreter;
use crate::game::{Convention, Game};
use crate::value::{Equality, Hashing, Value, number};

#[derive(Clone, Copy, Default)]
enum Sameness {
    #[default]
    Tree,
    Value,
}

#[derive(Default)]
pub(super) struct Interner {
    /// The first value that got each number.
    pub values: Vec<Value>,
    known: HashTable<Known>,
    sameness: Sameness,
}

struct Known {
    hash: u64,
    number: u32,
}

fn as_number(vm: &Interpreter, game: Game) -> Option<Value> {
    let atom = vm.games.as_atom(game).filter(|atom| atom.is_number())?;
    Some(atom.number.to_ratio().into())
}

/// The one number or game that stands for all those which are the same as this one.
fn representative(vm: &mut Interpreter, sameness: Sameness, value: &Value) -> Result<Value> {
    if let (Some(game), Sameness::Value) = (value.as_loopy(), sameness) {
        vm.require_loopy_values()?;
        let simplest = vm.loopy().canonical(game)?;
        return Ok(plain_value(vm, simplest));
    }
    let &Value::Game(game, _) = value else { return Ok(value.clone()) };
    let simplest = match sameness {
        Sameness::Tree => vm.games.form(game, &vm.budget)?.into(),
        Sameness::Value => {
            let game = vm.member(value)?;
            let simplest = vm.games.canonical(game, vm.convention, &vm.budget)?;
            number_equal_to(vm, simplest)?.unwrap_or(simplest)
        }
    };
    Ok(as_number(vm, simplest).unwrap_or(simplest.into()))
}

/// The number whose simplest form in misère play is this game. It can only be its normal value.
fn number_equal_to(vm: &mut Interpreter, simplest: Game) -> Result<Option<Game>> {
    let Convention::Misere(universe) = vm.convention else { return Ok(None) };
    let number = vm.games.canonical(simplest, Convention::Normal, &vm.budget)?;
    let is_equal = as_number(vm, number).is_some()
        && vm.games.belongs_to(number, universe, &vm.budget)?
        && vm.games.canonical(number, vm.convention, &vm.budget)? == simplest;
    Ok(is_equal.then_some(number))
}

impl Interner {
    pub fn by_value() -> Interner {
        Interner { sameness: Sameness::Value, ..Interner::default() }
    }

    pub fn number(&mut self, vm: &mut Interpreter, value: &Value) -> Result<u32> {
        vm.budget.tick()?;
        // The budget cannot be borrowed while the interpreter is. A value with no parts needs none.
        let has_parts = !(value.is_number()
            || value.is_game()
            || matches!(value, Value::Text(_) | Value::Bool(_) | Value::Outcome(_)));
        let budget = has_parts.then(|| vm.budget.clone());
        let budget = budget.as_ref();
        let sameness = self.sameness;
        let mut stand_in = |value: &Value| representative(vm, sameness, value);
        let hash = Hashing { budget, representative: &mut stand_in }.hash(value)?;

        let mut games = |a: &Value, b: &Value| {
            Ok(match [representative(vm, sameness, a)?, representative(vm, sameness, b)?] {
                [Value::Game(g, _), Value::Game(h, _)] => g == h,
                [ref x, ref y] if let (Some(g), Some(h)) = (x.as_loopy(), y.as_loopy()) => {
                    match sameness {
                        Sameness::Tree => vm.loopy().identical(g, h)?,
                        Sameness::Value => vm.loopy().equals(g, h)?,
                    }
                }
                [x, y] => x.is_number() && y.is_number() && number::compare(&x, &y).is_eq(),
            })
        };
        let mut equality = Equality { budget, games: &mut games, is_strict: false };
        for known in self.known.iter_hash(hash) {
            if known.hash == hash && equality.equal(&self.values[known.number as usize], value)? {
                return Ok(known.number);
            }
        }
        let number = self.values.len() as u32;
        self.known.insert_unique(hash, Known { hash, number }, |known| known.hash);
        self.values.push(value.clone());
        Ok(number)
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

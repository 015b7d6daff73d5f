//! The values that a loop can go through: lists, ranges, strings, sets, dictionaries and tables.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Dictionary, List, Object, Text, Value};
use crate::budget::Budget;
use crate::diagnostic::Result;

/// The whole numbers from `first` to `last`, with both ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Range {
    pub first: i64,
    pub last: i64,
}

impl Range {
    pub fn numbers(self) -> RangeInclusive<i64> {
        self.first..=self.last
    }

    pub fn len(self) -> u128 {
        (i128::from(self.last) - i128::from(self.first) + 1).max(0) as u128
    }
}

/// The entries of a value that have yet to be taken.
pub(crate) enum Entries {
    Range(RangeInclusive<i64>),
    List { list: Arc<List>, next: usize },
    Characters { text: Arc<Text>, next_byte: usize },
    Keys { dictionary: Arc<Dictionary>, next: usize },
    Rows { table: Arc<Object>, next: usize },
}

impl Iterator for Entries {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        let advance = |next: &mut usize| std::mem::replace(next, *next + 1);
        match self {
            Entries::Range(numbers) => numbers.next().map(Value::int),
            Entries::List { list, next } => list.get(advance(next)).cloned(),
            Entries::Keys { dictionary, next } => {
                dictionary.entry(advance(next)).map(|(key, _)| key.value().clone())
            }
            Entries::Characters { text, next_byte } => {
                let character = text[*next_byte..].chars().next()?;
                *next_byte += character.len_utf8();
                Some(if character.is_ascii() {
                    Value::letter(character)
                } else {
                    text.derived(character).into()
                })
            }
            Entries::Rows { table, next } => {
                let Object::Table(table) = &**table else { return None };
                table.record(advance(next))
            }
        }
    }
}

impl Value {
    pub fn iterate(&self) -> Result<Entries> {
        Ok(match self {
            Value::Range(range) => Entries::Range(range.numbers()),
            Value::List(list) => Entries::List { list: list.clone(), next: 0 },
            Value::Text(text) => Entries::Characters { text: text.clone(), next_byte: 0 },
            Value::Dictionary(dictionary) => {
                Entries::Keys { dictionary: dictionary.clone(), next: 0 }
            }
            _ if let Some(Object::Set(set)) = self.object() => {
                Entries::Keys { dictionary: set.0.clone(), next: 0 }
            }
            Value::Object(table) if matches!(**table, Object::Table(_)) => {
                Entries::Rows { table: table.clone(), next: 0 }
            }
            _ if self.is_number() => {
                return Err(self.expected("a list").hinting("The numbers from 1 to n are `1..n`."));
            }
            _ if let Some(Object::Grid(_) | Object::Graph(_)) = self.object() => {
                return Err(self
                    .expected("a list")
                    .hinting("Ask for `cells(grid)`, `vertices(graph)` or `edges(graph)`."));
            }
            _ => return Err(self.expected("a list")),
        })
    }

    /// How many entries there are to loop over.
    pub fn length(&self) -> Option<u128> {
        let length = match self {
            Value::Range(range) => return Some(range.len()),
            Value::List(list) => list.len(),
            Value::Text(text) => text.characters(),
            Value::Dictionary(dictionary) => dictionary.len(),
            _ if let Some(Object::Table(table)) = self.object() => table.rows.len(),
            _ if let Some(Object::Set(set)) = self.object() => set.len(),
            _ => return None,
        };
        Some(length as u128)
    }

    /// The entry at a place, without going through those before it.
    pub fn entry(&self, place: u128) -> Option<Value> {
        if place >= self.length()? {
            return None;
        }
        let index = place as usize;
        match self.iterate().ok()? {
            Entries::Range(numbers) => {
                Some(Value::int(numbers.start().checked_add_unsigned(place as u64)?))
            }
            Entries::List { list, .. } => list.get(index).cloned(),
            Entries::Characters { text, .. } => Some(text.slice(index..index + 1).into()),
            Entries::Keys { dictionary, .. } => Entries::Keys { dictionary, next: index }.next(),
            Entries::Rows { table, .. } => Entries::Rows { table, next: index }.next(),
        }
    }

    pub fn items(&self, budget: &Budget) -> Result<Vec<Value>> {
        let entries = self.iterate()?;
        let length = usize::try_from(self.length().unwrap_or(0)).unwrap_or(usize::MAX);
        budget.allocate(length.saturating_mul(size_of::<Value>()))?;
        let mut items = Vec::with_capacity(length);
        for entry in entries {
            budget.tick()?;
            items.push(entry);
        }
        Ok(items)
    }

    /// The entries as a list. A list is shared, and not copied.
    pub fn into_list(self, budget: &Budget) -> Result<Arc<List>> {
        match self {
            Value::List(list) => Ok(list),
            other => Ok(Arc::new(List::from(other.items(budget)?))),
        }
    }
}

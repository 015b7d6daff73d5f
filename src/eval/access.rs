//! Looking inside values: loops, indices and fields.

use std::sync::Arc;

use super::value::Values;
use super::{Arg, Dictionary, Element, Interpreter, Key, Object, Record, Registry, Value};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Convention, Universe};
use crate::monoid::Word;
use crate::syntax::ast::Name;

const UNIVERSES: [(&str, Universe); 3] = [
    ("impartial", Universe::Impartial),
    ("dicot", Universe::Dicot),
    ("dead_ending", Universe::DeadEnding),
];

/// The entries of a value, and the place of the next.
pub(crate) enum Entries {
    Range(std::ops::RangeInclusive<i64>),
    List(Arc<Values>, usize),
    Characters(Arc<super::Text>, usize),
    Keys(Arc<Dictionary>, usize),
    Rows(Arc<Object>, usize),
}

impl Iterator for Entries {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        let advance = |place: &mut usize| std::mem::replace(place, *place + 1);
        match self {
            Entries::Range(range) => range.next().map(Value::int),
            Entries::List(items, place) => items.get(advance(place)).cloned(),
            Entries::Keys(dictionary, place) => {
                dictionary.0.get_index(advance(place)).map(|entry| entry.0.value().clone())
            }
            Entries::Characters(text, place) => {
                let next = text[*place..].chars().next()?;
                *place += next.len_utf8();
                Some(text.derived(next).into())
            }
            Entries::Rows(table, place) => {
                let Object::Table(table) = &**table else { return None };
                Some(
                    Record::new(table.header.clone(), table.rows.get(advance(place))?.to_vec())
                        .into(),
                )
            }
        }
    }
}

impl Value {
    pub fn iterate(&self) -> Result<Entries> {
        Ok(match self {
            Value::Range(range) => Entries::Range(range.0..=range.1),
            Value::List(items) => Entries::List(items.clone(), 0),
            Value::Text(text) => Entries::Characters(text.clone(), 0),
            Value::Dictionary(dictionary) => Entries::Keys(dictionary.clone(), 0),
            Value::Object(object) if matches!(**object, Object::Table(_)) => {
                Entries::Rows(object.clone(), 0)
            }
            _ if self.is_number() => {
                return Err(self.expected("a list").hinting("The numbers from 1 to n are `1..n`."));
            }
            _ => return Err(self.expected("a list")),
        })
    }

    /// How many entries there are to loop over.
    pub fn length(&self) -> Option<u128> {
        Some(match self {
            Value::Range(range) => {
                return Some((i128::from(range.1) - i128::from(range.0) + 1).max(0) as u128);
            }
            Value::List(items) => items.len(),
            Value::Text(text) => text.chars().count(),
            Value::Dictionary(dictionary) => dictionary.0.len(),
            _ if let Some(Object::Table(table)) = self.object() => table.rows.len(),
            _ => return None,
        } as u128)
    }
}

impl Interpreter {
    pub fn collect(&self, value: &Value) -> Result<Vec<Value>> {
        let entries = value.iterate()?;
        let length = usize::try_from(value.length().unwrap_or(0)).unwrap_or(usize::MAX);
        self.allocate(length.saturating_mul(size_of::<Value>()))?;
        let mut items = Vec::with_capacity(length);
        for entry in entries {
            self.budget.tick()?;
            items.push(entry);
        }
        Ok(items)
    }

    /// Checks an index.
    pub fn place_within(index: &Arg, length: u128) -> Result<u128> {
        let Value::Int(place, _) = index.value else {
            return Err(index.expected("a whole number, counting from 0,"));
        };
        u128::try_from(place).ok().filter(|&place| place < length).ok_or_else(|| {
            let count =
                if length == u128::MAX { "infinitely many".to_owned() } else { length.to_string() };
            let error = index
                .error(format!("The index {place} is out of range: there are {count} entries."));
            error.hinting("Indices count from 0, and the last entry is `last(xs)`.")
        })
    }

    pub(super) fn index(&mut self, container: &Arg, index: &Arg) -> Result<Value> {
        let value = &container.value;
        self.go_through(if matches!(value, Value::Text(_)) { value } else { &index.value })?;
        match (value, &index.value) {
            (Value::Dictionary(dictionary), key) => {
                let found = dictionary.0.get(&Key::new(key).map_err(|error| error.at(index.span))?);
                found.cloned().ok_or_else(|| {
                    let error =
                        index.error(format!("The dictionary has no key {}.", self.brief(key)));
                    error.hinting("Test with `key in d`, or give a default: `get(d, key, 0)`.")
                })
            }
            (_, places) if let Some(Object::Word(word)) = value.object() => {
                let letter = |place: Value| {
                    let length =
                        if word.cycle.is_empty() { word.prefix.len() as u128 } else { u128::MAX };
                    Self::place_within(&index.part(place), length)
                        .map(|place| Value::from(word.letter(place).cloned()))
                };
                if places.is_sequence() {
                    self.collect(places)?.into_iter().map(letter).collect()
                } else {
                    letter(places.clone())
                }
            }
            (Value::Record(_), _) => {
                let name = Name { text: index.text()?.as_str().into(), span: index.span };
                self.field(value, &name.text)?.ok_or_else(|| self.no_field(value, &name))
            }
            (_, Value::Range(range)) => {
                let length = value.length().ok_or_else(|| container.expected("a list"))?;
                let end = |end| {
                    Self::place_within(&index.part(Value::int(end)), length)
                        .map(|place| place as usize)
                };
                let (first, count) = if range.0 > range.1 {
                    (0, 0)
                } else {
                    (end(range.0)?, end(range.1)? - end(range.0)? + 1)
                };
                Ok(match value {
                    Value::Text(text) => text
                        .derived(text.chars().skip(first).take(count).collect::<String>())
                        .into(),
                    Value::Range(whole) if count > 0 => {
                        Value::Range(Arc::new((whole.0 + range.0, whole.0 + range.1)))
                    }
                    Value::List(items) => Value::list(
                        self.allocate(16 * count).map(|()| items[first..][..count].to_vec())?,
                    ),
                    _ => value.iterate()?.skip(first).take(count).collect(),
                })
            }
            _ => {
                let place = Self::place_within(
                    index,
                    value.length().ok_or_else(|| container.expected("a list"))?,
                )? as usize;
                Ok(match value.iterate()? {
                    Entries::List(items, _) => items[place].clone(),
                    Entries::Range(range) => Value::int(range.start() + place as i64),
                    Entries::Characters(text, _) => {
                        text.chars().nth(place).map(String::from).into()
                    }
                    Entries::Rows(table, _) => Entries::Rows(table, place).next().into(),
                    mut other => other.nth(place).into(),
                })
            }
        }
    }

    pub(super) fn field(&mut self, value: &Value, name: &str) -> Result<Option<Value>> {
        Ok(match value {
            Value::Record(record) => record.get(name).cloned(),
            Value::Convention(Convention::Misere(Universe::All)) => UNIVERSES
                .iter()
                .find(|universe| universe.0 == name)
                .map(|universe| Value::Convention(Convention::Misere(universe.1))),
            _ => match value.object() {
                Some(object)
                    if let fields = object.fields()
                        && !fields.is_empty() =>
                {
                    fields.into_iter().find(|field| field.0 == name).map(|field| field.1)
                }
                Some(Object::Pair(pair)) => {
                    let listing = pair.monoid.listing(&self.budget)?;
                    let element = |&x: &u32| {
                        Value::from(Element { monoid: pair.monoid.clone(), word: listing.word(x) })
                    };
                    match name {
                        "value" => Some(element(&pair.kind.value)),
                        "options" => Some(pair.kind.options.iter().map(element).collect()),
                        _ => None,
                    }
                }
                Some(Object::Transitions(_)) => None,
                // A quotient's generators have short names, and its presentation may take a while.
                Some(Object::Quotient(_) | Object::Infinite(_))
                    if name.chars().skip(1).any(char::is_alphabetic) =>
                {
                    None
                }
                _ => {
                    let Some(monoid) = self.monoid_of(value)? else { return Ok(None) };
                    let Some(generator) =
                        monoid.names().iter().position(|generator| generator == name)
                    else {
                        return Ok(None);
                    };
                    Some(
                        Element {
                            word: monoid.normal_form(&Word::letter(generator), &self.budget)?,
                            monoid,
                        }
                        .into(),
                    )
                }
            },
        })
    }

    pub(super) fn no_field(&self, value: &Value, name: &Name) -> Diagnostic {
        let fields: Vec<String> = match (value, value.object()) {
            (Value::Record(record), _) => {
                record.names.iter().map(|name| name.to_string()).collect()
            }
            (Value::Convention(Convention::Misere(Universe::All)), _) => {
                UNIVERSES.map(|universe| universe.0.to_owned()).into()
            }
            (_, Some(object))
                if let fields = object.fields()
                    && !fields.is_empty() =>
            {
                fields.iter().map(|field| field.0.to_owned()).collect()
            }
            (_, Some(Object::Pair(_))) => ["value", "options"].map(String::from).into(),
            (_, Some(Object::Transitions(_) | Object::Infinite(_))) => Vec::new(),
            _ => self
                .monoid_of(value)
                .ok()
                .flatten()
                .map_or(Vec::new(), |monoid| monoid.names().to_vec()),
        };
        let text = &name.text;
        let error =
            Diagnostic::new(format!("This is {}, and it has no field `{text}`.", value.kind()))
                .at(name.span);
        match Registry::get().find(text) {
            None if let Some(ours) =
                crate::render::reference::translate(text).filter(|_| fields.is_empty()) =>
            {
                error.hinting(format!("In dal that is `{}`.", ours.signatures[0]))
            }
            Some(builtin)
                if builtin.signatures[0].contains('(') && !matches!(value, Value::Record(_)) =>
            {
                error.hinting(format!("To call the function, write `.{text}()`."))
            }
            _ if fields.is_empty() => error,
            _ => error
                .hinting(format!("Its fields are {}.", fields.join(", ")))
                .suggesting(text, fields.iter().map(String::as_str)),
        }
    }
}

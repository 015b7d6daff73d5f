//! Between values and the positions of rulesets, which are plain data that belongs to no store.

use super::key::Extent;
use super::{Key, List, Object, Record, Set, Value};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Outcome;
use crate::game::explore::Packer;
use crate::game::rulesets::Position;

impl Value {
    #[inline]
    pub fn to_position(&self) -> Result<Position> {
        match self {
            Value::Int(n, _) => Ok(Position::Int(*n)),
            _ => position(self, 0, &mut Extent::default()),
        }
    }

    /// Packs the value as its position would be packed, without making that.
    pub fn pack(&self, packer: &mut Packer) -> Result<()> {
        pack(self, packer, 0, &mut Extent::default())
    }

    /// The same, if it is a list of two small whole numbers. False if it is not.
    #[inline]
    pub fn pack_as_cell(&self, packer: &mut Packer) -> bool {
        let Value::List(list) = self else { return false };
        let Some(&[Value::Int(row, _), Value::Int(column, _)]) = list.as_slice() else {
            return false;
        };
        packer.begin_list();
        packer.number(row);
        packer.number(column);
        packer.end_list();
        true
    }
}

fn position(value: &Value, depth: usize, extent: &mut Extent) -> Result<Position> {
    extent.count(depth)?;
    let mut inner = |value: &Value| position(value, depth + 1, extent);
    Ok(match value {
        Value::Int(n, _) => Position::Int(*n),
        Value::Big(n, _) if n.is_integer() => Position::integer(n.numer().clone()),
        Value::Bool(truth) => Position::Bool(*truth),
        Value::None => Position::Word(None),
        Value::Outcome(outcome) => Position::outcome(*outcome),
        Value::Text(text) => Position::Text(text.as_str().into()),
        Value::List(list) => Position::List(list.iter().map(inner).collect::<Result<_>>()?),
        Value::Range(range) => {
            Position::List(range.numbers().map(|n| inner(&Value::int(n))).collect::<Result<_>>()?)
        }
        Value::Record(record) => {
            let mut fields = Vec::new();
            for (name, value) in record.fields() {
                fields.push((name.clone(), inner(value)?));
            }
            fields.sort();
            Position::Record(fields.into())
        }
        _ => match value.object() {
            Some(Object::Grid(grid)) => Position::Grid(grid.clone()),
            Some(Object::Graph(graph)) => Position::Graph(graph.clone()),
            Some(Object::Set(set)) => {
                Position::set(set.members().map(Key::value).map(inner).collect::<Result<_>>()?)
            }
            _ => {
                let what =
                    if value.is_number() { "a number that is not whole" } else { value.kind() };
                let hint = "It is a whole number, a string, a boolean, an outcome, `none`, a grid or a graph, or a list, record or set of those.";
                return Err(Diagnostic::new(format!(
                    "A position is plain data, and cannot hold {what}."
                ))
                .hinting(hint));
            }
        },
    })
}

fn pack(value: &Value, packer: &mut Packer, depth: usize, extent: &mut Extent) -> Result<()> {
    extent.count(depth)?;
    match value {
        _ if value.pack_as_cell(packer) => {}
        Value::Text(text) => packer.text(text),
        Value::List(list) => {
            packer.begin_list();
            for item in list.iter() {
                match item {
                    Value::Int(n, _) => {
                        extent.count(depth + 1)?;
                        packer.number(*n);
                    }
                    _ => pack(item, packer, depth + 1, extent)?,
                }
            }
            packer.end_list();
        }
        _ if let Some(Object::Set(set)) = value.object() => {
            let start = packer.begin_set();
            for member in set.members() {
                pack(member.value(), packer, depth + 1, extent)?;
            }
            packer.end_set(start);
        }
        _ => packer.position(&position(value, depth, extent)?),
    }
    Ok(())
}

impl From<&Position> for Value {
    fn from(position: &Position) -> Value {
        match position {
            Position::Int(n) => Value::int(*n),
            Position::Big(n) => (**n).clone().into(),
            Position::Bool(truth) => (*truth).into(),
            Position::Word(place) => place.map(|place| Outcome::ALL[usize::from(place)]).into(),
            Position::Text(text) => (**text).into(),
            Position::List(items) if let [first, second] = &**items => {
                List::pair(first.into(), second.into()).into()
            }
            Position::List(items) => items.iter().collect(),
            Position::Record(fields) => {
                let names = fields.iter().map(|(name, _)| name.clone()).collect();
                Record::new(names, fields.iter().map(|(_, part)| part.into()).collect()).into()
            }
            Position::Set(members) => {
                members.iter().flat_map(|member| Key::plain(member.into())).collect::<Set>().into()
            }
            Position::Grid(grid) => Object::Grid(grid.clone()).into(),
            Position::Graph(graph) => Object::Graph(graph.clone()).into(),
        }
    }
}

//! Positions as bytes, so that a million of them are small and quick to compare.
//!
//! `[[0, 1], "x"]` is `LIST LIST 0 1 END TEXT x END END`. Equal positions have equal bytes.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::game::data::Grid;
use crate::game::rulesets::Position;

/// A number below this is its own byte. Any other follows it, in eight bytes.
const NUMBER: u8 = 0xF0;
const FALSE: u8 = 0xF1;
const TRUE: u8 = 0xF2;
const TEXT: u8 = 0xF3;
const GRID: u8 = 0xF4;
const LIST: u8 = 0xF5;
const SET: u8 = 0xF6;
const RECORD: u8 = 0xF7;
/// A graph, a huge number or an outcome is kept whole. Its place among those follows, in eight bytes.
const WHOLE: u8 = 0xF8;
/// No text in UTF-8 holds this byte.
const END: u8 = 0xFF;

#[derive(Default)]
pub(crate) struct Packer {
    pub(super) bytes: Vec<u8>,
    pub(super) wholes: IndexSet<Position, FxBuildHasher>,
}

impl Packer {
    /// Where the next byte goes.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn number(&mut self, n: i64) {
        match u8::try_from(n) {
            Ok(byte @ ..NUMBER) => self.bytes.push(byte),
            _ => self.tagged(NUMBER, n.cast_unsigned()),
        }
    }

    fn tagged(&mut self, tag: u8, word: u64) {
        self.bytes.push(tag);
        self.bytes.extend(word.to_le_bytes());
    }

    pub fn text(&mut self, text: &str) {
        self.spelt(TEXT, text);
    }

    fn spelt(&mut self, tag: u8, text: &str) {
        self.bytes.push(tag);
        self.bytes.extend(text.as_bytes());
        self.bytes.push(END);
    }

    #[inline]
    pub fn begin_list(&mut self) {
        self.bytes.push(LIST);
    }

    #[inline]
    pub fn end_list(&mut self) {
        self.bytes.push(END);
    }

    /// Gives the place that [`end_set`](Self::end_set) needs.
    pub fn begin_set(&mut self) -> usize {
        self.bytes.push(SET);
        self.len()
    }

    /// Puts the members in the order of their bytes.
    pub fn end_set(&mut self, start: usize) {
        let mut members: SmallVec<[&[u8]; 32]> = items(&self.bytes[start..]).collect();
        let sorted = (!members.is_sorted()).then(|| {
            members.sort_unstable();
            members.concat()
        });
        drop(members);
        if let Some(sorted) = sorted {
            self.bytes[start..].copy_from_slice(&sorted);
        }
        self.bytes.push(END);
    }

    pub fn position(&mut self, position: &Position) {
        match position {
            Position::Int(n) => self.number(*n),
            Position::Bool(truth) => self.bytes.push(if *truth { TRUE } else { FALSE }),
            Position::Text(text) => self.text(text),
            Position::Grid(grid) => self.spelt(GRID, &grid.to_string()),
            Position::List(items) => {
                self.begin_list();
                items.iter().for_each(|item| self.position(item));
                self.end_list();
            }
            Position::Set(members) => {
                let start = self.begin_set();
                members.iter().for_each(|member| self.position(member));
                self.end_set(start);
            }
            Position::Record(fields) => {
                self.bytes.push(RECORD);
                for (name, value) in fields.iter() {
                    self.text(name);
                    self.position(value);
                }
                self.bytes.push(END);
            }
            Position::Big(_) | Position::Graph(_) | Position::Word(_) => {
                let known = self.wholes.get_index_of(position);
                let place = known.unwrap_or_else(|| self.wholes.insert_full(position.clone()).0);
                self.tagged(WHOLE, place as u64);
            }
        }
    }

    /// `None` if these are not the bytes of a position.
    pub(super) fn unpack(&self, bytes: &[u8]) -> Option<Position> {
        let word = || Some(u64::from_le_bytes(bytes[1..].try_into().ok()?));
        let text = || std::str::from_utf8(inside(bytes)).ok();
        let parts = || items(inside(bytes)).map(|item| self.unpack(item));
        Some(match bytes[0] {
            NUMBER => Position::Int(word()?.cast_signed()),
            FALSE | TRUE => Position::Bool(bytes[0] == TRUE),
            TEXT => Position::Text(text()?.into()),
            GRID => Position::Grid(Arc::new(Grid::parse(text()?).ok()?)),
            LIST if let &[_, row @ ..NUMBER, column @ ..NUMBER, _] = bytes => {
                Position::List([row, column].map(|n| Position::Int(n.into())).into())
            }
            LIST => {
                Position::List(parts().collect::<Option<SmallVec<[_; 4]>>>()?.drain(..).collect())
            }
            SET => Position::set(parts().collect::<Option<_>>()?),
            RECORD => {
                let mut parts = parts();
                let mut fields = Vec::new();
                while let Some(Position::Text(name)) = parts.next().flatten() {
                    fields.push((name, parts.next()??));
                }
                Position::Record(fields.into())
            }
            WHOLE => self.wholes.get_index(word()? as usize)?.clone(),
            byte => Position::Int(byte.into()),
        })
    }
}

/// What lies between a tag and its end.
fn inside(bytes: &[u8]) -> &[u8] {
    &bytes[1..bytes.len() - 1]
}

/// Whether the bytes stand for a number or a graph, and so have no entries.
pub(super) fn is_atom(bytes: &[u8]) -> bool {
    bytes[0] <= TRUE || bytes[0] == WHOLE
}

/// The entries of a list, a set or a record. Anything else has none.
pub(super) fn entries(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    items(if matches!(bytes[0], LIST | SET | RECORD) { inside(bytes) } else { &[] })
}

/// Cuts a run of positions apart.
fn items(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let mut length = 0;
        let mut depth = 0;
        loop {
            match *bytes.get(length)? {
                NUMBER | WHOLE => length += 8,
                TEXT | GRID => length += bytes[length..].iter().position(|&byte| byte == END)?,
                LIST | SET | RECORD => depth += 1,
                END => depth -= 1,
                _ => {}
            }
            length += 1;
            if depth == 0 {
                return bytes.split_off(..length);
            }
        }
    })
}

//! Lists, whose versions share their entries.
//!
//! After `ys = xs + [1]` both lists are alive, and `ys` must not cost a copy of `xs`. So a long list
//! becomes a persistent tree the first time that a second version of it is made. Until then it is a
//! plain array, which is quicker to fill and to read.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use imbl::Vector;
use smallvec::SmallVec;

use super::Value;
use crate::stack::drop_nested;

/// Up to this length, copying a list costs about as much as changing a tree.
const MAX_SHORT: usize = 128;

/// Values inside another. Dropping them cannot overflow the stack, however deep they nest.
#[derive(Clone, Default)]
pub(crate) struct Values(pub Vec<Value>);

impl Deref for Values {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl Drop for Values {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.0));
    }
}

#[derive(Clone)]
pub(crate) enum List {
    Short(Short),
    Long(Box<Long>),
}

/// Most lists are cells and moves, of one entry or two. Those take no second allocation.
#[derive(Clone)]
pub(crate) struct Short(SmallVec<[Value; 2]>);

impl Deref for Short {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl Drop for Short {
    #[inline]
    fn drop(&mut self) {
        if !self.0.iter().all(|item| matches!(item, Value::Int(..))) {
            drop_nested(std::mem::take(&mut self.0));
        }
    }
}

/// The entries are in the array, or in the tree, or in both.
pub(crate) struct Long {
    array: Values,
    tree: OnceLock<Vector<Value>>,
}

impl Long {
    fn tree(&self) -> &Vector<Value> {
        self.tree.get_or_init(|| self.array.iter().cloned().collect())
    }
}

impl Clone for Long {
    fn clone(&self) -> Long {
        Long { array: Values::default(), tree: self.tree().clone().into() }
    }
}

impl Drop for Long {
    fn drop(&mut self) {
        drop_nested(self.tree.take());
    }
}

/// The one place where the entries of a list that is being changed are kept.
enum Entries<'a> {
    Short(&'a mut SmallVec<[Value; 2]>),
    Array(&'a mut Vec<Value>),
    Tree(&'a mut Vector<Value>),
}

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> List {
        if items.len() <= MAX_SHORT {
            return List::Short(Short(SmallVec::from_vec(items)));
        }
        List::Long(Box::new(Long { array: Values(items), tree: OnceLock::new() }))
    }
}

impl From<Vector<Value>> for List {
    fn from(tree: Vector<Value>) -> List {
        List::Long(Box::new(Long { array: Values::default(), tree: tree.into() }))
    }
}

impl List {
    #[inline]
    pub fn single(only: Value) -> List {
        List::Short(Short(SmallVec::from_buf_and_len([only, Value::Unset], 1)))
    }

    #[inline]
    pub fn pair(first: Value, second: Value) -> List {
        List::Short(Short(SmallVec::from_buf([first, second])))
    }

    /// The entries, if they lie side by side.
    #[inline]
    pub fn as_slice(&self) -> Option<&[Value]> {
        match self {
            List::Short(items) => Some(items),
            List::Long(long) if long.array.is_empty() => None,
            List::Long(long) => Some(&long.array),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            List::Short(items) => items.len(),
            List::Long(long) if long.array.is_empty() => long.tree().len(),
            List::Long(long) => long.array.len(),
        }
    }

    #[inline]
    pub fn get(&self, place: usize) -> Option<&Value> {
        match self {
            List::Short(items) => items.get(place),
            List::Long(long) if long.array.is_empty() => long.tree().get(place),
            List::Long(long) => long.array.get(place),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Value> {
        (0..self.len()).filter_map(|place| self.get(place))
    }

    fn entries(&mut self) -> Entries<'_> {
        match self {
            List::Short(items) => Entries::Short(&mut items.0),
            List::Long(long) => match long.tree.get_mut() {
                Some(tree) => {
                    long.array = Values::default();
                    Entries::Tree(tree)
                }
                None => Entries::Array(&mut long.array.0),
            },
        }
    }

    /// The place must be in the list.
    pub fn set(&mut self, place: usize, value: Value) {
        match self.entries() {
            Entries::Short(items) => items[place] = value,
            Entries::Array(items) => items[place] = value,
            Entries::Tree(tree) => tree[place] = value,
        }
    }

    fn extend(&mut self, more: &List) {
        match self.entries() {
            Entries::Short(items) => items.extend(more.iter().cloned()),
            Entries::Array(items) => items.extend(more.iter().cloned()),
            Entries::Tree(tree) => tree.extend(more.iter().cloned()),
        }
        if let List::Short(items) = self
            && items.len() > MAX_SHORT
        {
            *self = List::from(std::mem::take(&mut items.0).into_vec());
        }
    }

    /// The places must be in the list.
    pub fn slice(&self, places: Range<usize>) -> List {
        match self {
            List::Long(long) if places.len() > MAX_SHORT => {
                let mut tree = long.tree().skip(places.start);
                tree.truncate(places.len());
                List::from(tree)
            }
            _ => List::from(Vec::from_iter(places.filter_map(|place| self.get(place)).cloned())),
        }
    }

    /// One list and then another. The first is changed in place if nothing else holds it.
    pub fn joined(mut first: Arc<List>, second: &List) -> Arc<List> {
        let List::Long(second) = second else {
            Arc::make_mut(&mut first).extend(second);
            return first;
        };
        let mut tree = second.tree().clone();
        match &*first {
            List::Short(items) => {
                for item in items.iter().rev() {
                    tree.push_front(item.clone());
                }
            }
            List::Long(long) => {
                let rest = std::mem::replace(&mut tree, long.tree().clone());
                tree.append(rest);
            }
        }
        Arc::new(List::from(tree))
    }
}

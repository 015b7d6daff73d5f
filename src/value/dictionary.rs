//! Dictionaries, which keep their keys in the order that they came, and whose versions share them.
//!
//! While a dictionary has one holder, `put` changes its hash table in place. Once two versions share
//! a large table, it stays as it is, and each keeps its own changes in a persistent map.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Key, Value};
use crate::stack::drop_nested;

/// A shared table of up to this many entries is simply copied.
const MAX_COPIED: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Dictionary {
    table: Option<Arc<Table>>,
    changes: Option<Box<Changes>>,
}

type Table = IndexMap<Key, Value, FxBuildHasher>;

#[derive(Clone, Default)]
struct Changes {
    values: imbl::GenericHashMap<Key, Value, FxBuildHasher, imbl::shared_ptr::DefaultSharedPtr>,
    new_keys: imbl::Vector<Key>,
}

impl Dictionary {
    fn table_len(&self) -> usize {
        self.table.as_ref().map_or(0, |table| table.len())
    }

    pub fn len(&self) -> usize {
        self.table_len() + self.changes.as_ref().map_or(0, |changes| changes.new_keys.len())
    }

    pub fn get(&self, key: &Key) -> Option<&Value> {
        let changed = self.changes.as_ref().and_then(|changes| changes.values.get(key));
        changed.or_else(|| self.table.as_ref()?.get(key))
    }

    /// The entry that came at this place in the order.
    pub fn entry(&self, place: usize) -> Option<(&Key, &Value)> {
        let table = self.table.as_ref()?;
        let Some(changes) = &self.changes else { return table.get_index(place) };
        let key = match table.get_index(place) {
            Some((key, _)) => key,
            None => changes.new_keys.get(place - table.len())?,
        };
        Some((key, self.get(key)?))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Value)> {
        (0..).map_while(|place| self.entry(place))
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.iter().map(|(_, value)| value)
    }

    pub fn insert(&mut self, key: Key, value: Value) {
        let table = self.table.get_or_insert_default();
        let is_shared = Arc::strong_count(table) > 1 && table.len() > MAX_COPIED;
        if self.changes.is_none() && !is_shared {
            Arc::make_mut(table).insert(key, value);
            return;
        }
        let changes = self.changes.get_or_insert_default();
        let is_new = changes.values.insert(key.clone(), value).is_none();
        if is_new && !table.contains_key(&key) {
            changes.new_keys.push_back(key);
        }
    }
}

impl FromIterator<(Key, Value)> for Dictionary {
    fn from_iter<I: IntoIterator<Item = (Key, Value)>>(entries: I) -> Dictionary {
        Dictionary { table: Some(Arc::new(entries.into_iter().collect())), changes: None }
    }
}

impl Drop for Dictionary {
    fn drop(&mut self) {
        drop_nested(self.table.take());
        drop_nested(self.changes.take());
    }
}

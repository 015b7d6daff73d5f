//! Sets, such as `set([2, 1])`. They keep their members in the order that they came.

use std::sync::Arc;

use crate::diagnostic::Result;
use crate::value::equality::digest;
use crate::value::object::Kind;
use crate::value::{Copier, Dictionary, Equality, Hashing, Key, KindName, Object, Value};

/// The members are the keys of a dictionary.
#[derive(Clone, Default)]
pub(crate) struct Set(pub(in crate::value) Arc<Dictionary>);

impl Set {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, key: &Key) -> bool {
        self.0.get(key).is_some()
    }

    pub fn members(&self) -> impl Iterator<Item = &Key> {
        self.0.iter().map(|(key, _)| key)
    }

    pub fn insert(&mut self, key: Key) {
        if !self.contains(&key) {
            Arc::make_mut(&mut self.0).insert(key, Value::None);
        }
    }

    pub fn filtered(&self, keeps: impl Fn(&Key) -> bool) -> Set {
        let mut kept = Vec::with_capacity(self.len());
        kept.extend(self.members().filter(|key| keeps(key)).cloned());
        kept.into_iter().collect()
    }

    pub fn is_subset(&self, other: &Set) -> bool {
        self.len() <= other.len() && self.members().all(|key| other.contains(key))
    }
}

impl FromIterator<Key> for Set {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Set {
        Set(Arc::new(keys.into_iter().map(|key| (key, Value::None)).collect()))
    }
}

impl Kind for Set {
    fn name(&self) -> KindName {
        KindName::new("set", "a set")
    }

    fn equals(&self, other: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        let Object::Set(other) = other else { return Ok(None) };
        Ok(Some(self.len() == other.len() && self.is_subset(other)))
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        let hashes = self.members().map(digest).map(|hash| hash.wrapping_mul(hash | 1));
        Ok(hashes.fold(0, u64::wrapping_add))
    }

    fn copy(&self, copier: &mut Copier<'_>) -> Result<Option<Object>> {
        let copy = copier.dictionary(&self.0)?;
        Ok(copy.map(|members| Object::Set(Set(Arc::new(members)))))
    }
}

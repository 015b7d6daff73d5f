//! Records, such as `(heap: 3, value: *2)`. The rows of one table share their names.

use std::sync::Arc;

use super::{Value, Values};

#[derive(Clone)]
pub(crate) struct Record {
    pub names: Arc<[Arc<str>]>,
    pub values: Values,
}

impl Record {
    pub fn new(names: Arc<[Arc<str>]>, values: Vec<Value>) -> Record {
        Record { names, values: Values(values) }
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|field| **field == *name)
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.place(name).map(|place| &self.values[place])
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Arc<str>, &Value)> {
        self.names.iter().zip(self.values.iter())
    }

    /// Changes a field, or adds it at the end.
    pub fn set(&mut self, name: &str, value: Value) {
        if let Some(place) = self.place(name) {
            self.values.0[place] = value;
        } else {
            self.names = self.names.iter().cloned().chain([name.into()]).collect();
            self.values.0.push(value);
        }
    }
}

//! Functions as values, and the names that they can see.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::Values;
use super::code::Function;

/// A function of the user's, with the locals that it copied when it was made.
pub(crate) struct Closure {
    pub function: Arc<Function>,
    pub captured: Values,
}

/// A built-in, by its name and its place in the registry.
pub(crate) struct BuiltinName {
    pub text: &'static str,
    pub place: usize,
    /// Whether the first release had it. Any other name gives way to all that a script defines.
    pub is_original: bool,
}

pub(crate) type BuiltinNames = IndexMap<&'static str, BuiltinName, FxBuildHasher>;

/// The names of a session's globals, by slot. Those of a module begin with a prefix that nobody can type.
#[derive(Clone, Default)]
pub(crate) struct Globals(pub IndexSet<Arc<str>, FxBuildHasher>);

impl Globals {
    /// The prefix of the module whose text begins at this offset.
    pub fn prefix(offset: usize) -> String {
        format!("{offset}/")
    }

    /// The slots and the names of one module's globals or, with no prefix, of the session's own.
    pub fn within<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        let all = self.0.iter().enumerate();
        all.filter_map(move |(slot, name)| Some((slot, name.strip_prefix(prefix)?)))
            .filter(|(_, name)| !name.contains('/'))
    }
}

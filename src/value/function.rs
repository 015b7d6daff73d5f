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
}

pub(crate) type BuiltinNames = IndexMap<&'static str, BuiltinName, FxBuildHasher>;

/// The names of a session's globals, by slot.
#[derive(Clone, Default)]
pub(crate) struct Globals(pub IndexSet<Arc<str>, FxBuildHasher>);

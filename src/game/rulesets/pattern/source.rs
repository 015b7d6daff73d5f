//! The patterns of a built-in game. They are compiled when they are first needed.

use std::sync::OnceLock;

use super::{Patterns, Written};

pub(crate) struct Source {
    left: &'static [&'static str],
    right: &'static [&'static str],
    is_symmetric: bool,
    compiled: OnceLock<Option<Patterns>>,
}

impl Source {
    pub const fn new(left: &'static [&str], right: &'static [&str], is_symmetric: bool) -> Source {
        Source { left, right, is_symmetric, compiled: OnceLock::new() }
    }

    pub fn patterns(&self) -> Option<&Patterns> {
        let read = |side: &[&str]| -> Option<Vec<_>> {
            side.iter().map(|text| Written::parse(text).ok()).collect()
        };
        let compile =
            || Patterns::new([&read(self.left)?, &read(self.right)?], self.is_symmetric, "").ok();
        self.compiled.get_or_init(compile).as_ref()
    }
}

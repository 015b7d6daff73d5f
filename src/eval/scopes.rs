//! Which variable a name means.
//!
//! `let` makes a variable for the rest of its block. A bare assignment makes one for the whole
//! function, or a global at the top level. Functions copy the locals that they use when they are
//! made, and look up globals when they run.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::syntax::ast::Name;
use crate::value::code::Node;

/// The variables of one function, or of one top-level statement.
#[derive(Default)]
pub(super) struct Frame<'a> {
    pub size: usize,
    /// The variables of the open blocks, innermost last.
    pub in_blocks: Vec<(Arc<str>, usize)>,
    pub open_blocks: usize,
    /// The variables that last for the whole function.
    pub lasting: FxHashMap<Arc<str>, usize>,
    /// The bare assignments anywhere inside.
    pub assigned: &'a [Name],
    pub captures: Vec<Capture>,
    pub copies: Vec<(usize, Node)>,
    pub globals: IndexSet<usize, FxBuildHasher>,
    pub loops: usize,
    /// How many globals there were before the statement.
    pub known_globals: usize,
    /// The slots that have been read so far.
    pub read: FxHashSet<usize>,
    pub changed: Vec<ChangedCopy>,
}

/// The slot of a captured variable in the enclosing frame, and in this one.
pub(super) struct Capture {
    pub outer: usize,
    pub inner: usize,
}

/// The first assignment to a function's copy of a variable from outside it.
pub(super) struct ChangedCopy {
    pub name: Name,
    pub slot: usize,
    /// The outer value was read before, or is a global that is defined above.
    pub is_plainly_outer: bool,
}

impl Frame<'_> {
    pub fn new_slot(&mut self) -> usize {
        self.size += 1;
        self.size - 1
    }

    pub fn declare(&mut self, name: &Arc<str>) -> usize {
        let slot = self.new_slot();
        self.in_blocks.push((name.clone(), slot));
        slot
    }

    pub fn declare_lasting(&mut self, name: &Arc<str>) -> usize {
        let slot = self.new_slot();
        self.lasting.insert(name.clone(), slot);
        slot
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let in_block = self.in_blocks.iter().rev().find(|variable| *variable.0 == *name);
        in_block.map(|variable| variable.1).or_else(|| self.lasting.get(name).copied())
    }

    pub fn assigns(&self, name: &str) -> bool {
        self.assigned.iter().any(|assigned| *assigned.text == *name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.in_blocks
            .iter()
            .map(|variable| &*variable.0)
            .chain(self.lasting.keys().map(|name| &**name))
    }
}

/// The slot, in the last frame, of a local of that frame or of an enclosing one.
pub(super) fn find_local(frames: &mut [Frame<'_>], name: &Arc<str>) -> Option<usize> {
    let (owner, mut slot) = frames
        .iter()
        .enumerate()
        .rev()
        .find_map(|(place, frame)| Some((place, frame.find(name)?)))?;
    for frame in &mut frames[owner + 1..] {
        let inner = frame.declare_lasting(name);
        frame.captures.push(Capture { outer: slot, inner });
        slot = inner;
    }
    Some(slot)
}

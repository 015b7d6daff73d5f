//! What an interpreter shares with the workers that it starts.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Interpreter, Stamp};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::encoding::Encoding;
use crate::sheet::Layout;

#[derive(Default)]
pub(crate) struct Shared {
    pub warnings_are_errors: AtomicBool,
    /// A simplest form of misère play has been printed as another tree, and nobody has been told.
    pub has_hidden_a_form: AtomicBool,
    /// How often a file has been read or written.
    pub(super) uses_of_files: AtomicUsize,
    /// The place and the words of each warning so far.
    warned: Mutex<FxHashSet<(Option<usize>, String)>>,
    /// The files to which rows have been added, so that they need not be read for each row.
    pub extended: Mutex<FxHashMap<PathBuf, Extended>>,
}

/// A file of rows, as it was last left.
#[derive(Clone)]
pub(crate) struct Extended {
    pub stamp: Stamp,
    pub layout: Layout,
    pub encoding: Encoding,
}

impl Interpreter {
    /// Tells the user of something that may not be what they meant, once for each place.
    pub fn warn(&self, mut warning: Diagnostic) -> Result<()> {
        if self.shared.warnings_are_errors.load(Ordering::Relaxed) {
            warning.0.is_denied_warning = true;
            return Err(warning);
        }
        let place = warning.0.span.map(|span| span.start);
        let mut warned = self.shared.warned.lock().unwrap_or_else(PoisonError::into_inner);
        if warned.insert((place, warning.to_string())) {
            self.outlet.world.warn(warning);
        }
        Ok(())
    }

    /// Warns if the statement has printed a simplest form of misère play as some other tree.
    pub fn warn_of_hidden_forms(&self, statement: Span) -> Result<()> {
        if !self.shared.has_hidden_a_form.swap(false, Ordering::Relaxed) {
            return Ok(());
        }
        let message = "A simplest form of misère play is written here by its value in normal play, which is another game.";
        let hint = "Put `under misere` on the whole of what is shown or saved, or write `form(g)` for the tree. `canonical(g)` gives the normal value outright.";
        self.warn(Diagnostic::new(message).at(statement).hinting(hint))
    }
}

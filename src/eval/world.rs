//! The seam between an interpreter and the world.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::diagnostic::{Diagnostic, Result};
use crate::value::Text;
use crate::{Budget, Error};

/// No file that dal reads is anywhere near this long, but a device may never end.
const MAX_FILE: usize = 1 << 30;
const CHUNK: usize = 1 << 16;

/// The one way out of an interpreter: to its output, and to files.
pub(crate) trait World: Send + Sync {
    fn print(&self, line: Arc<Text>) -> Result<()>;
    /// A remark that is no part of the output.
    fn warn(&self, warning: Diagnostic);
    fn storage(&self) -> &dyn Storage;
}

/// Where `print` goes.
pub(crate) struct Outlet {
    pub world: Arc<dyn World>,
    /// While this is present, lines are kept here and the world does not see them.
    pub captured: Option<Vec<Arc<Text>>>,
}

impl Outlet {
    pub fn print(&mut self, line: Arc<Text>) -> Result<()> {
        let Some(lines) = &mut self.captured else { return self.world.print(line) };
        lines.push(line);
        Ok(())
    }
}

pub(crate) trait Storage: Send + Sync {
    fn read(&self, path: &Path, budget: &Budget) -> io::Result<Vec<u8>>;
    /// Reads a file to which rows may be being added, without any part of an unfinished addition.
    fn read_rows(&self, path: &Path, budget: &Budget) -> io::Result<Vec<u8>>;
    /// One name for a file, however it was reached.
    fn identify(&self, path: &Path) -> io::Result<PathBuf>;
    /// Replaces the file in one step.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Opens a file to add to it, making it if need be.
    fn open_log(&self, path: &Path, budget: &Budget) -> io::Result<Box<dyn Log + '_>>;
}

/// A file that nobody else adds to while this is held.
pub(crate) trait Log {
    fn stamp(&self) -> io::Result<Stamp>;
    fn read(&mut self, budget: &Budget) -> io::Result<Vec<u8>>;
    /// Adds all of the bytes, or none.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;
}

/// What changes when a file does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp {
    pub length: u64,
    pub modified: Option<SystemTime>,
}

/// Reads to the end, within the budget.
pub(crate) fn read_all(mut source: impl Read, budget: &Budget) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while source.by_ref().take(CHUNK as u64).read_to_end(&mut bytes)? > 0 {
        if bytes.len() > MAX_FILE {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        // The list may double, and its text takes as much again.
        budget.reserve(2 * bytes.len()).map_err(io::Error::other)?;
    }
    Ok(bytes)
}

/// The limit that stopped the reading of a file, if one did.
pub(crate) fn limit_behind(error: &io::Error) -> Option<Diagnostic> {
    let limit = error.get_ref()?.downcast_ref::<Error>()?;
    Some(Diagnostic::of_kind(limit.kind(), limit.to_string()))
}

/// The reason for a failure, to end a sentence.
pub(crate) fn why(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::Unsupported => "there are no files here".to_owned(),
        kind => kind.to_string(),
    }
}

//! The seam between a session and the world.

use std::io;
use std::path::{Path, PathBuf};

/// From a file's bytes: how many of them to keep, and what to add.
pub(crate) type Change<'a> = &'a mut dyn FnMut(&[u8]) -> (usize, Vec<u8>);

/// The one way out of a session: to its output, and to files.
pub(crate) trait Host: Send + Sync {
    fn print(&self, line: &str);
    /// A remark that is no part of the output.
    fn warn(&self, line: &str);
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// One name for a file, however it was reached.
    fn identify(&self, path: &Path) -> io::Result<PathBuf>;
    /// Replaces the file in one step.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Holds the file locked while `change` says how much of it to keep and what to add.
    fn append(&self, path: &Path, change: Change<'_>) -> io::Result<()>;
}

/// The reason for a failure, to end a sentence.
pub(crate) fn why(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        kind => kind.to_string(),
    }
}

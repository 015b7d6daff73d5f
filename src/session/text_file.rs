//! The files that a front end reads and writes for itself, such as scripts and documents.

use std::io::{self, Read};
use std::path::Path;

use super::disk::Disk;
use crate::Budget;
use crate::diagnostic::Diagnostic;
use crate::encoding::{Encoding, decode, newline_of};
use crate::eval::{Storage, limit_behind, read_all, why};

/// A file of text as people save it: in UTF-8 or UTF-16, with any line ending.
pub struct TextFile {
    text: String,
    encoding: Encoding,
}

impl TextFile {
    /// Reads a file on disk.
    pub fn open(path: &Path, budget: &Budget) -> Result<TextFile, Diagnostic> {
        TextFile::decoded(&path.display().to_string(), Disk.read(path, budget))
    }

    /// Reads a stream to its end. An error calls it by this name.
    pub fn read(name: &str, stream: impl Read, budget: &Budget) -> Result<TextFile, Diagnostic> {
        TextFile::decoded(name, read_all(stream, budget))
    }

    fn decoded(name: &str, bytes: io::Result<Vec<u8>>) -> Result<TextFile, Diagnostic> {
        let unreadable = |why| Diagnostic::new(format!("{name} cannot be read: {why}."));
        let bytes = bytes
            .map_err(|error| limit_behind(&error).unwrap_or_else(|| unreadable(why(&error))))?;
        let (text, encoding) = decode(&bytes).map_err(unreadable)?;
        Ok(TextFile { text, encoding })
    }

    /// Its text, with its own line endings.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of another text, whose lines end in `\n`, saved as this one was.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(&text.replace('\n', newline_of(&self.text)))
    }
}

/// Replaces a file on disk in one step, as `save` does.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let unwritten = |error| format!("{} cannot be written: {}.", path.display(), why(&error));
    Disk.write(path, bytes).map_err(|error| Diagnostic::new(unwritten(error)))
}

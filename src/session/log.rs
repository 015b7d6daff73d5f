//! Adds to a file so that a full disk or a kill never leaves part of a row.
//!
//! A write that fails is taken back at once. A kill can stop a write only between two blocks of
//! the file, so a write that crosses from one block to the next is first copied to a note beside
//! the file. If the note is still there later, and the file ends with a part of just those bytes,
//! then that part is dal's own: readers leave it out, and the next writer takes it back.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::disk::target_of;
use crate::Budget;
use crate::eval::{Log, Stamp, read_all};

/// No system writes a file in smaller pieces than this.
const BLOCK: u64 = 4096;
/// A note is this, the length of the file before the write, a newline, and the bytes of the write.
const NOTE_HEADING: &str = "dal append 1 ";
/// A reader waits this many milliseconds for a lock, which some other program may be holding.
const READER_PATIENCE: usize = 2000;

pub(super) struct LogFile {
    file: File,
    note: PathBuf,
}

fn note_beside(path: &Path) -> io::Result<PathBuf> {
    let path = target_of(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(path.with_file_name(format!(".{name}.adding")))
}

/// How many of a file's bytes remain without the unfinished write of which a note tells.
fn finished_length(bytes: &[u8], note: &[u8]) -> Option<usize> {
    let note = note.strip_prefix(NOTE_HEADING.as_bytes())?;
    let newline = note.iter().position(|&byte| byte == b'\n')?;
    let start: usize = str::from_utf8(&note[..newline]).ok()?.parse().ok()?;
    let meant = &note[newline + 1..];
    let written = bytes.get(start..)?;
    (written.len() < meant.len() && meant.starts_with(written)).then_some(start)
}

/// Tries for a lock once a millisecond. Where the file system has no locks, it does without.
fn wait_for(
    lock: impl Fn() -> Result<(), TryLockError>,
    tries: usize,
    budget: &Budget,
) -> io::Result<()> {
    for _ in 0..tries {
        match lock() {
            Ok(()) => break,
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::Unsupported => break,
            Err(TryLockError::Error(error)) => return Err(error),
        }
        budget.reserve(0).map_err(io::Error::other)?;
    }
    Ok(())
}

pub(super) fn read_whole_rows(path: &Path, budget: &Budget) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    // Nobody adds to a file that cannot be locked. A limit is met again in the reading.
    wait_for(|| file.try_lock_shared(), READER_PATIENCE, budget).unwrap_or_default();
    let mut bytes = read_all(&file, budget)?;
    if let Ok(note) = fs::read(note_beside(path)?)
        && let Some(length) = finished_length(&bytes, &note)
    {
        bytes.truncate(length);
    }
    Ok(bytes)
}

impl LogFile {
    pub fn open(path: &Path, budget: &Budget) -> io::Result<LogFile> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        wait_for(|| file.try_lock(), usize::MAX, budget)?;
        let mut log = LogFile { file, note: note_beside(path)? };
        if let Ok(note) = fs::read(&log.note)
            && (note.is_empty() || note.starts_with(NOTE_HEADING.as_bytes()))
        {
            if let Some(length) = finished_length(&log.read(budget)?, &note) {
                log.file.set_len(length as u64)?;
            }
            fs::remove_file(&log.note)?;
        }
        Ok(log)
    }

    /// Writes the note, and says whether it did. A folder may be closed though its file is open.
    fn leave_note(&self, start: u64, bytes: &[u8]) -> io::Result<bool> {
        let Ok(mut note) = File::create_new(&self.note) else { return Ok(false) };
        let heading = format!("{NOTE_HEADING}{start}\n");
        if let Err(error) = note.write_all(&[heading.as_bytes(), bytes].concat()) {
            fs::remove_file(&self.note)?;
            return Err(error);
        }
        Ok(true)
    }
}

impl Log for LogFile {
    fn stamp(&self) -> io::Result<Stamp> {
        let facts = self.file.metadata()?;
        Ok(Stamp { length: facts.len(), modified: facts.modified().ok() })
    }

    fn read(&mut self, budget: &Budget) -> io::Result<Vec<u8>> {
        self.file.rewind()?;
        read_all(&self.file, budget)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let start = self.file.seek(SeekFrom::End(0))?;
        let crosses_blocks = start % BLOCK + bytes.len() as u64 > BLOCK;
        let has_note = crosses_blocks && self.leave_note(start, bytes)?;
        let written = self.file.write_all(bytes);
        if written.is_err() {
            self.file.set_len(start)?;
        }
        if has_note {
            fs::remove_file(&self.note)?;
        }
        written
    }
}

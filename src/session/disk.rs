//! The files on disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::log::{LogFile, read_whole_rows};
use crate::Budget;
use crate::eval::{Log, Storage, read_all};

/// Linux follows no more links than this.
const MAX_LINKS: usize = 40;

pub(super) struct Disk;

/// Where a chain of links ends, whether or not a file is there yet.
pub(super) fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(link);
    }
    Err(io::ErrorKind::TooManyLinks.into())
}

impl Storage for Disk {
    fn read(&self, path: &Path, budget: &Budget) -> io::Result<Vec<u8>> {
        read_all(File::open(path)?, budget)
    }

    fn read_rows(&self, path: &Path, budget: &Budget) -> io::Result<Vec<u8>> {
        read_whole_rows(path, budget)
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if let Ok(old) = fs::metadata(path) {
            if !old.is_file() {
                return fs::write(path, bytes);
            }
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
        }
        // On Linux the draft has no name until it is whole, so a crash leaves nothing behind.
        let mut draft = AtomicWriteFile::open(target_of(path)?)?;
        draft.write_all(bytes)?;
        draft.commit()
    }

    fn open_log(&self, path: &Path, budget: &Budget) -> io::Result<Box<dyn Log + '_>> {
        Ok(Box::new(LogFile::open(path, budget)?))
    }
}

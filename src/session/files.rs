//! A host on the real file system.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::eval::Host;

/// No file that dal reads is anywhere near this long, but a device may never end.
const MAX_FILE: u64 = 1 << 30;

pub(crate) struct Files {
    pub print: fn(&str),
    pub warn: fn(&str),
}

impl Files {
    pub fn read_all(source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source.take(MAX_FILE + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(bytes)
        }
    }
}

impl Host for Files {
    fn print(&self, line: &str) {
        (self.print)(line);
    }

    fn warn(&self, line: &str) {
        (self.warn)(line);
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Files::read_all(File::open(path)?)
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // A link is followed, and not replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&path).ok();
        match &existing {
            Some(old) if !old.is_file() => return fs::write(path, bytes),
            Some(old) if old.permissions().readonly() => {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            _ => {}
        }
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new()
            .prefix(".dal")
            .make_in(folder, |path| File::create_new(path))?;
        draft.write_all(bytes)?;
        if let Some(old) = existing {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    }

    fn append(
        &self,
        path: &Path,
        change: &mut dyn FnMut(&[u8]) -> (usize, Vec<u8>),
    ) -> io::Result<()> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.lock().or_else(|error| {
            if error.kind() == io::ErrorKind::Unsupported { Ok(()) } else { Err(error) }
        })?;
        let (kept, added) = change(&Files::read_all(&file)?);
        file.set_len(kept as u64)?;
        file.seek(SeekFrom::End(0))?;
        file.write_all(&added)
    }
}

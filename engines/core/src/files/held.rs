//! A file that one process at a time keeps up to date.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::unfinished::Unfinished;
use crate::Error;

/// The right to rewrite a file. Each version is locked before it takes the place of the last, so
/// the lock needs no file of its own, and ends with the process.
#[derive(Debug)]
pub struct Held {
    path: PathBuf,
    version: Handle,
}

impl Held {
    /// Holds a file that is there; or gives none, if another process does. Read it only afterwards.
    pub fn take(path: &Path) -> Result<Option<Self>, Error> {
        let take = || {
            // NFS locks only what is open for writing.
            let writable = File::options().read(true).write(true).open(path);
            let file = writable.or_else(|_| File::open(path))?;
            if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                return Ok(None);
            }
            let held = Self { path: path.to_owned(), version: Handle::from_file(file)? };
            Ok(held.is_in_place().then_some(held))
        };
        take().map_err(|cause| Error::io("open", path, &cause))
    }

    /// Makes a file where there is none, and holds it.
    pub fn create(path: &Path, text: &str) -> Result<Self, Error> {
        Ok(Self { path: path.to_owned(), version: write(path, text, Unfinished::create)? })
    }

    /// Replaces the file, whole or not at all.
    pub fn rewrite(&mut self, text: &str) -> Result<(), Error> {
        self.version = write(&self.path, text, Unfinished::replace)?;
        Ok(())
    }

    /// Whether nobody has moved, removed or replaced the file.
    pub fn is_in_place(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|found| found == self.version)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn write(
    path: &Path,
    text: &str,
    finish: fn(&mut Unfinished) -> io::Result<()>,
) -> Result<Handle, Error> {
    let write = || {
        let mut file = Unfinished::begin(path)?;
        file.write_all(text.as_bytes())?;
        finish(&mut file)?;
        Handle::from_file(file.into_file()?)
    };
    write().map_err(|cause| Error::io("write", path, &cause))
}

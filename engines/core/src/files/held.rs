//! A file that one process at a time keeps up to date.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::unfinished::Unfinished;
use crate::Error;
use system::{Claim, Version};

/// The right to rewrite a file. It ends with the process.
#[derive(Debug)]
pub struct Held {
    path: PathBuf,
    version: Version,
    _claim: Claim,
}

impl Held {
    /// Holds a file that is there; or gives none, if another process does. Read it only afterwards.
    pub fn take(path: &Path) -> Result<Option<Self>, Error> {
        let take = || {
            let Some(_claim) = Claim::on(path) else { return Ok(None) };
            // NFS locks only what is open for writing.
            let writable = File::options().read(true).write(true).open(path);
            let file = writable.or_else(|_| File::open(path))?;
            if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                return Ok(None);
            }
            let held = Self { path: path.to_owned(), version: Version::held(file, path)?, _claim };
            Ok(held.is_in_place().then_some(held))
        };
        take().map_err(|cause| Error::io("open", path, &cause))
    }

    /// Makes a file where there is none, and holds it.
    pub fn create(path: &Path, text: &str) -> Result<Self, Error> {
        let taken = || Error::io("write", path, &io::ErrorKind::AlreadyExists.into());
        let _claim = Claim::on(path).ok_or_else(taken)?;
        Ok(Self { path: path.to_owned(), version: write(path, text, Unfinished::create)?, _claim })
    }

    /// Replaces the file, whole or not at all.
    pub fn rewrite(&mut self, text: &str) -> Result<(), Error> {
        self.version = write(&self.path, text, Unfinished::replace)?;
        Ok(())
    }

    /// Whether nobody has moved, removed or replaced the file.
    pub fn is_in_place(&self) -> bool {
        Version::at(&self.path).is_ok_and(|found| found == self.version)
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
) -> Result<Version, Error> {
    let write = || {
        let mut file = Unfinished::begin(path)?;
        file.write_all(text.as_bytes())?;
        finish(&mut file)?;
        Version::held(file.into_file()?, path)
    };
    write().map_err(|cause| Error::io("write", path, &cause))
}

/// Each version is locked before it takes the place of the last, so no other file is needed.
#[cfg(not(windows))]
mod system {
    use same_file::Handle;

    use super::{File, Path, io};

    #[derive(Debug)]
    pub struct Claim;

    impl Claim {
        pub fn on(_path: &Path) -> Option<Self> {
            Some(Self)
        }
    }

    #[derive(Debug, PartialEq)]
    pub struct Version(Handle);

    impl Version {
        pub fn held(locked: File, _path: &Path) -> io::Result<Self> {
            Handle::from_file(locked).map(Self)
        }

        pub fn at(path: &Path) -> io::Result<Self> {
            Handle::from_path(path).map(Self)
        }
    }
}

/// An open file cannot be replaced here, nor a locked one read. So it stays closed, and a file
/// beside it is held, which the system deletes when its holder ends.
#[cfg(windows)]
mod system {
    use std::os::windows::fs::OpenOptionsExt;
    use std::time::SystemTime;

    use super::{File, Path, io};

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;

    #[derive(Debug)]
    pub struct Claim {
        /// None in a folder that cannot be written.
        _file: Option<File>,
    }

    impl Claim {
        pub fn on(path: &Path) -> Option<Self> {
            let name = format!(".{}.held", path.file_name().unwrap_or_default().display());
            let mut alone = File::options();
            alone.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
            match alone.open(path.with_file_name(name)) {
                Err(cause) if cause.raw_os_error() == Some(SHARING_VIOLATION) => None,
                opened => Some(Self { _file: opened.ok() }),
            }
        }
    }

    #[derive(Debug, PartialEq)]
    pub struct Version(SystemTime, u64);

    impl Version {
        pub fn held(locked: File, path: &Path) -> io::Result<Self> {
            drop(locked);
            Self::at(path)
        }

        pub fn at(path: &Path) -> io::Result<Self> {
            let found = path.metadata()?;
            Ok(Self(found.modified()?, found.len()))
        }
    }
}

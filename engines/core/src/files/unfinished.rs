//! A file that gets its name only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// More links in a row are taken for a loop.
const MOST_LINKS: usize = 40;

/// It is locked for as long as it is open, which tells it from what a killed run has left.
pub(super) struct Unfinished {
    /// Where it will be, past any links.
    path: PathBuf,
    out: BufWriter<File>,
    place: Place,
}

enum Place {
    /// In no folder, so that not even a kill leaves anything behind.
    Nameless,
    /// Under a hidden name, on a file system that has no nameless files.
    Hidden(TempPath),
    /// At its path: it is finished, or a device or a pipe, which can only be written in place.
    Final,
}

impl Unfinished {
    pub fn begin(path: &Path) -> io::Result<Self> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            let out = BufWriter::new(File::create(path)?);
            return Ok(Self { path: path.to_owned(), out, place: Place::Final });
        }
        let path = past_links(path);
        let (file, place) = match nameless::create(folder_of(&path)) {
            Some(file) => (file, Place::Nameless),
            None => {
                remove_unfinished(&path);
                let create = |name: &Path| File::create_new(name);
                let (file, name) = hidden_beside(&path, create)?;
                (file, Place::Hidden(name))
            }
        };
        // Some file systems keep no locks, and some no permissions.
        let _ = file.try_lock();
        let _ = path.metadata().and_then(|old| file.set_permissions(old.permissions()));
        Ok(Self { path, out: BufWriter::new(file), place })
    }

    /// The file with all that was written so far, unless it is at its path already.
    pub fn hidden_file(&mut self) -> io::Result<Option<&mut File>> {
        self.out.flush()?;
        Ok((!matches!(self.place, Place::Final)).then(|| self.out.get_mut()))
    }

    /// Finishes it at its path, in place of whatever is there.
    pub fn replace(&mut self) -> io::Result<()> {
        match self.create() {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created,
        }
        let name = match std::mem::replace(&mut self.place, Place::Final) {
            Place::Hidden(name) => name,
            _ => hidden_beside(&self.path, |name| nameless::link(self.out.get_ref(), name))?.1,
        };
        Ok(name.persist(&self.path)?)
    }

    /// Finishes it at its path, or fails with [`io::ErrorKind::AlreadyExists`].
    pub fn create(&mut self) -> io::Result<()> {
        self.create_at(&self.path.clone())
    }

    /// The same for another name in its folder.
    pub fn create_at(&mut self, path: &Path) -> io::Result<()> {
        self.hidden_file()?.map_or(Ok(()), |file| file.sync_all())?;
        let (created, place_after_failure) = match std::mem::replace(&mut self.place, Place::Final)
        {
            Place::Final => return Ok(()),
            Place::Nameless => (nameless::link(self.out.get_ref(), path), Place::Nameless),
            Place::Hidden(name) => match name.persist_noclobber(path) {
                Ok(()) => return Ok(()),
                Err(failure) => (Err(failure.error), Place::Hidden(failure.path)),
            },
        };
        created.inspect_err(|_| self.place = place_after_failure)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file, still locked.
    pub fn into_file(self) -> io::Result<File> {
        Ok(self.out.into_inner()?)
    }
}

impl Write for Unfinished {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Removes what killed writers of `path` left behind.
pub(crate) fn remove_unfinished(path: &Path) {
    let prefix = hidden_prefix(path);
    let is_in_use = |name: &Path| {
        let lock = File::open(name).map(|file| file.try_lock_shared());
        matches!(lock, Ok(Err(fs::TryLockError::WouldBlock)))
    };
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) && !is_in_use(&entry.path()) {
            // One that stays only takes up room.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A link stays a link, even one that leads to no file yet.
fn past_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

fn hidden_beside<T>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let folder = folder_of(path);
    if !folder.exists() {
        let cause = format!("the folder {} does not exist; create it first", folder.display());
        return Err(io::Error::new(io::ErrorKind::NotFound, cause));
    }
    let made = Builder::new().prefix(&hidden_prefix(path)).make_in(folder, make);
    // The hidden name would only confuse the reader of an error.
    Ok(made.map_err(|cause| io::Error::from(cause.kind()))?.into_parts())
}

fn hidden_prefix(path: &Path) -> String {
    format!(".{}.unfinished-", path.file_name().unwrap_or_default().display())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, PathBuf, io};

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?.into();
        in_proc(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, in_proc(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

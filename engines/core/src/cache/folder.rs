//! Tables in a folder, a file each.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use memmap2::Mmap;

use super::header::{self, Header};
use super::{Cache, Check, Event, Fault, Place, Recipe, Spec, TableBytes, build, events};
use crate::files::{create_folder, remove_unfinished, write_atomically};
use crate::{Error, Signals};

impl Cache {
    /// The cache in `folder`, which is made when the first table is saved.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self::of(Place::Folder(Some(folder.into())))
    }

    /// The cache in `$PLYWOOD_CACHE`, or else in the platform's cache folder.
    pub fn from_environment() -> Self {
        let chosen = std::env::var_os("PLYWOOD_CACHE").filter(|folder| !folder.is_empty());
        let platform = || etcetera::base_strategy::choose_native_strategy().ok();
        let usual = || Some(platform()?.cache_dir().join("plywood"));
        Self::of(Place::Folder(chosen.map(PathBuf::from).or_else(usual)))
    }

    /// Its folder, unless it is in memory, or there is no home to have one in.
    pub fn folder(&self) -> Option<&Path> {
        match &self.place {
            Place::Folder(folder) => folder.as_deref(),
            Place::Memory(_) => None,
        }
    }

    /// Where a table is kept.
    pub fn path(&self, spec: &Spec) -> Result<PathBuf, Error> {
        let homeless = || Error::Failed("there is no home folder to keep tables in".to_owned());
        Ok(self.folder().ok_or_else(homeless)?.join(format!("{}.table", spec.name)))
    }

    /// Removes a table's file, and tells whether it was there.
    pub fn delete(&self, spec: &Spec) -> Result<bool, Error> {
        let path = self.path(spec)?;
        remove_unfinished(&path);
        match fs::remove_file(&path) {
            Ok(()) => Ok(true),
            Err(cause) if is_absent(&cause) => Ok(false),
            Err(cause) => Err(Error::io("delete", &path, &cause)),
        }
    }

    pub(super) fn open_file(&self, spec: &Spec, check: Check) -> Result<TableBytes, Fault> {
        let map = map(&self.path(spec).map_err(|_| Fault::Missing)?, check).map_err(|cause| {
            if is_absent(&cause) { Fault::Missing } else { Fault::Damaged(cause.to_string()) }
        })?;
        header::contents(&map, spec, check)?;
        Ok(TableBytes::mapped(map, size_of::<Header>()))
    }

    /// Builds a table unless another process has just done so. Also tells whether it is on disk.
    pub(super) fn build_file(
        &self,
        recipe: &dyn Recipe,
        signals: &Signals,
    ) -> Result<(TableBytes, Result<(), Error>), Error> {
        let spec = recipe.spec();
        let path = self.path(&spec).and_then(with_folder);
        let _turn = path.as_ref().ok().and_then(|path| BuildLock::wait(path, &spec, signals));
        match self.open_file(&spec, Check::Contents) {
            Ok(table) => return Ok((table, Ok(()))),
            Err(Fault::Missing) => {}
            Err(fault) => {
                events::warn(format_args!("table {} is {fault}; building it again", spec.name));
            }
        }
        let built = build(recipe, signals, self.scratch(&spec))?;
        let saved = path.and_then(|path| write(&path, &spec, &built));
        Ok((built, saved))
    }
}

fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn with_folder(path: PathBuf) -> Result<PathBuf, Error> {
    path.parent().map(create_folder).transpose().map(|_| path.clone())
}

#[allow(unsafe_code)]
fn map(path: &Path, check: Check) -> io::Result<Mmap> {
    // SAFETY: a mapped file must not change. Tables are never written in place: a new one is
    // renamed over the old, whose contents live on for as long as they are mapped.
    let map = unsafe { Mmap::map(&File::open(path)?) }?;
    // Huge pages spare most misses in the TLB, but a single lookup should read a single page.
    // Without the advice the table is only slower.
    #[cfg(target_os = "linux")]
    let _ = map.advise(match check {
        Check::Contents => memmap2::Advice::HugePage,
        Check::Header => memmap2::Advice::Random,
    });
    #[cfg(not(target_os = "linux"))]
    let _ = check;
    Ok(map)
}

fn write(path: &Path, spec: &Spec, contents: &[u8]) -> Result<(), Error> {
    let header = Header::new(spec, contents.len(), crc32fast::hash(contents));
    write_atomically(path, |out| {
        out.write_all(bytemuck::bytes_of(&header))?;
        out.write_all(contents)
    })
}

/// Spares two processes the same work. Safety does not rest on it, as writes are atomic.
struct BuildLock {
    path: PathBuf,
    _file: File,
}

impl BuildLock {
    fn wait(table: &Path, spec: &Spec, signals: &Signals) -> Option<Self> {
        let path = table.with_extension("lock");
        let file = File::create(&path).ok()?;
        let mut outcome = file.try_lock();
        while matches!(outcome, Err(TryLockError::WouldBlock)) && !signals.is_stopped() {
            events::send(Event::Waiting { table: &spec.name });
            std::thread::sleep(Duration::from_millis(50));
            outcome = file.try_lock();
        }
        events::send(Event::Finished { table: &spec.name });
        outcome.ok()?;
        remove_unfinished(table);
        Some(Self { path, _file: file })
    }
}

impl Drop for BuildLock {
    fn drop(&mut self) {
        let _: io::Result<()> = fs::remove_file(&self.path);
    }
}

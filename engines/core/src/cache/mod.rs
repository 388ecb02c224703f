//! Tables that take time to build: built on first use, kept on disk, and mapped into memory.
//!
//! A game describes a table with a [`Recipe`], and [`Cache::load`] does the rest.

mod events;
mod file;
mod recipe;

use std::fs::{self, File, TryLockError};
use std::io;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use memmap2::Mmap;

pub use events::{Event, observe, warn};
pub use file::{Check, Fault};
pub use recipe::{Recipe, Spec, Work};

use crate::files::{create_folder, remove_unfinished};
use crate::memory::huge_pages;
use crate::{Error, Signals};

/// The bytes of a table. They start on a multiple of 64.
#[derive(Debug)]
pub struct Table {
    map: Mmap,
    start: usize,
}

impl Table {
    /// Has the disk start on the bytes in `range`, without waiting for them.
    pub fn foresee(&self, range: Range<usize>) {
        #[cfg(unix)]
        let _ =
            self.map.advise_range(memmap2::Advice::WillNeed, self.start + range.start, range.len());
        #[cfg(not(unix))]
        let _ = range;
    }
}

impl Deref for Table {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map[self.start..]
    }
}

/// A folder of tables.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    /// The cache in `folder`, which is made when the first table is saved.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()) }
    }

    /// The cache in `$PLYWOOD_CACHE`, or else in the platform's cache folder.
    pub fn from_environment() -> Self {
        let chosen = std::env::var_os("PLYWOOD_CACHE").filter(|folder| !folder.is_empty());
        let usual = || {
            Some(
                etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("plywood"),
            )
        };
        Self { folder: chosen.map(PathBuf::from).or_else(usual) }
    }

    /// Its folder, unless there is no home to have one in.
    pub fn folder(&self) -> Option<&std::path::Path> {
        self.folder.as_deref()
    }

    /// Where a table is kept.
    pub fn path(&self, spec: &Spec) -> Result<PathBuf, Error> {
        let homeless = || Error::Failed("there is no home folder to keep tables in".to_owned());
        Ok(self.folder.as_ref().ok_or_else(homeless)?.join(format!("{}.table", spec.name)))
    }

    /// The table, if it is there and passes `check`. Nothing is built.
    pub fn open(&self, spec: &Spec, check: Check) -> Result<Table, Fault> {
        file::open(&self.path(spec).map_err(|_| Fault::Missing)?, spec, check)
    }

    /// The table, built first if it is missing, stale or damaged.
    /// If it cannot be saved, that is a warning, and it lives in memory.
    pub fn load(&self, recipe: &dyn Recipe, signals: &Signals) -> Result<Table, Error> {
        let (table, saved) = self.obtain(recipe, signals)?;
        if let Err(cause) = saved {
            events::warn(format_args!(
                "{cause}; working from memory. Set PLYWOOD_CACHE to a folder that can be written"
            ));
        }
        Ok(table)
    }

    /// Like [`load`](Self::load), but a table that cannot be saved is an error.
    pub fn build(&self, recipe: &dyn Recipe, signals: &Signals) -> Result<(), Error> {
        self.obtain(recipe, signals)?.1
    }

    /// Runs [`Recipe::verify`] on a table, on rayon's current pool.
    pub fn verify(
        recipe: &dyn Recipe,
        table: &Table,
        one_in: u64,
        signals: &Signals,
    ) -> Result<(), Error> {
        let spec = recipe.spec();
        let verified = recipe.verify(table, one_in.max(1), &Work::new(&spec, signals));
        events::send(Event::Finished { table: &spec.name });
        verified
    }

    /// Removes a table, and tells whether it was there.
    pub fn delete(&self, spec: &Spec) -> Result<bool, Error> {
        let path = self.path(spec)?;
        remove_unfinished(&path);
        match fs::remove_file(&path) {
            Ok(()) => Ok(true),
            Err(cause) if file::is_absent(&cause) => Ok(false),
            Err(cause) => Err(Error::io("delete", &path, &cause)),
        }
    }

    /// The table, and whether it is on disk.
    fn obtain(
        &self,
        recipe: &dyn Recipe,
        signals: &Signals,
    ) -> Result<(Table, Result<(), Error>), Error> {
        let spec = recipe.spec();
        if let Ok(table) = self.open(&spec, Check::Contents) {
            return Ok((table, Ok(())));
        }
        let path = self.path(&spec).and_then(with_folder);
        let _turn = path.as_ref().ok().and_then(|path| BuildLock::wait(path, &spec, signals));
        match self.open(&spec, Check::Contents) {
            Ok(table) => return Ok((table, Ok(()))),
            Err(Fault::Missing) => {}
            Err(fault) => {
                events::warn(format_args!("table {} is {fault}; building it again", spec.name));
            }
        }
        let built = build_in_memory(recipe, &spec, signals)?;
        let saved = path.and_then(|path| file::write(&path, &spec, &built));
        Ok((built, saved))
    }
}

fn with_folder(path: PathBuf) -> Result<PathBuf, Error> {
    if let Some(folder) = path.parent() {
        create_folder(folder)?;
    }
    Ok(path)
}

fn build_in_memory(recipe: &dyn Recipe, spec: &Spec, signals: &Signals) -> Result<Table, Error> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::Failed(format!("cannot build table {}: {cause}", spec.name))
    };
    let mut map = huge_pages(spec.bytes).map_err(|cause| failed(&cause))?;
    // The caller may be a rayon job that holds a lock on this table, with the rest of its pool
    // waiting for it. So the build gets a thread and a pool of its own, as large as the global one.
    let fill = || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
        let pool = pool.build().map_err(|cause| failed(&cause))?;
        pool.install(|| recipe.fill(&mut map, &Work::new(spec, signals)))
    };
    let filled = std::thread::scope(|scope| scope.spawn(fill).join());
    events::send(Event::Finished { table: &spec.name });
    filled.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok(Table { map: map.make_read_only().map_err(|cause| failed(&cause))?, start: 0 })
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

#[cfg(test)]
mod tests;

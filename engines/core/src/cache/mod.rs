//! Tables that take time to build: built on first use, and then kept on disk or in memory.
//!
//! A game describes a table with a [`Recipe`], and [`Cache::load`] does the rest.

mod bytes;
mod events;
#[cfg(feature = "os")]
mod folder;
mod header;
mod recipe;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use bytes::TableBytes;
pub use events::{Event, observe, warn};
pub use header::{Check, Fault};
pub use recipe::{Recipe, Spec, Work};

use crate::memory::{self, Pages};
use crate::{Error, InputError, Signals};

/// Where tables are kept.
#[derive(Clone, Debug)]
pub struct Cache {
    place: Place,
    /// The bytes that a build should keep within.
    memory: usize,
}

#[derive(Clone, Debug)]
enum Place {
    /// There is none for a user without a home.
    #[cfg(feature = "os")]
    Folder(Option<std::path::PathBuf>),
    Memory(Arc<Shelf>),
}

/// Tables by their names.
type Shelf = Mutex<HashMap<String, TableBytes>>;

/// With the feature `os`, the folder that the command line uses. Without it, one in memory that the
/// whole program shares.
impl Default for Cache {
    fn default() -> Self {
        #[cfg(feature = "os")]
        let usual = Self::from_environment;
        #[cfg(not(feature = "os"))]
        let usual = || {
            static SHARED: std::sync::LazyLock<Cache> = std::sync::LazyLock::new(Cache::in_memory);
            SHARED.clone()
        };
        usual()
    }
}

impl Cache {
    fn of(place: Place) -> Self {
        Self { place, memory: usize::MAX }
    }

    /// The same cache, in which a build that wants more than so many bytes of memory
    /// [works in files](Work::zeroed) if it can.
    #[must_use]
    pub fn within(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Whether this table would be built in files.
    pub fn is_short_for(&self, spec: &Spec) -> bool {
        spec.memory > self.memory && spec.least_memory.is_some()
    }

    #[cfg(feature = "os")]
    fn scratch(&self, spec: &Spec) -> Option<&Path> {
        self.folder().filter(|_| self.is_short_for(spec))
    }

    /// A cache that touches no file. Its tables last for as long as a clone of it does.
    pub fn in_memory() -> Self {
        Self::of(Place::Memory(Arc::default()))
    }

    /// A cache in memory that starts with these tables, each given as the bytes of its file.
    pub fn of_files<'a>(files: impl IntoIterator<Item = (Spec, &'a [u8])>) -> Result<Self, Error> {
        let copy = |(spec, file): (Spec, _)| {
            let refuse = |fault| InputError::new(format!("table {} is {fault}", spec.name));
            let contents = header::contents(file, &spec, Check::Contents).map_err(refuse)?;
            Ok((spec.name, TableBytes::built(copy_of(contents)?)))
        };
        let tables = files.into_iter().map(copy).collect::<Result<_, Error>>()?;
        Ok(Self::of(Place::Memory(Arc::new(Mutex::new(tables)))))
    }

    /// The table, if it is there and passes `check`. Nothing is built.
    pub fn open(&self, spec: &Spec, check: Check) -> Result<TableBytes, Fault> {
        match (&self.place, check) {
            #[cfg(feature = "os")]
            (Place::Folder(_), check) => self.open_file(spec, check),
            (Place::Memory(shelf), _) => {
                locked(shelf).get(&spec.name).cloned().ok_or(Fault::Missing)
            }
        }
    }

    /// The table, built first if it is missing, stale or damaged.
    /// If it cannot be saved, that is a warning, and it lives in memory.
    pub fn load(&self, recipe: &dyn Recipe, signals: &Signals) -> Result<TableBytes, Error> {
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
        table: &TableBytes,
        one_in: u64,
        signals: &Signals,
    ) -> Result<(), Error> {
        let spec = recipe.spec();
        let verified = recipe.verify(table, one_in.max(1), &Work::new(&spec, signals, None));
        events::send(Event::Finished { table: &spec.name });
        verified
    }

    /// The table, and whether it is kept.
    fn obtain(
        &self,
        recipe: &dyn Recipe,
        signals: &Signals,
    ) -> Result<(TableBytes, Result<(), Error>), Error> {
        let spec = recipe.spec();
        match (self.open(&spec, Check::Contents), &self.place) {
            (Ok(table), _) => Ok((table, Ok(()))),
            #[cfg(feature = "os")]
            (Err(_), Place::Folder(_)) => self.build_file(recipe, signals),
            (Err(_), Place::Memory(shelf)) => {
                let built = build(recipe, signals, None)?;
                Ok((locked(shelf).entry(spec.name).or_insert(built).clone(), Ok(())))
            }
        }
    }
}

fn locked(shelf: &Shelf) -> MutexGuard<'_, HashMap<String, TableBytes>> {
    shelf.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cannot_build(spec: &Spec, cause: impl std::fmt::Display) -> Error {
    Error::Failed(format!("cannot build table {}: {cause}", spec.name))
}

fn copy_of(contents: &[u8]) -> Result<Pages, Error> {
    let mut pages = memory::zeroed(contents.len())?;
    pages.copy_from_slice(contents);
    Ok(pages)
}

fn build(
    recipe: &dyn Recipe,
    signals: &Signals,
    scratch: Option<&Path>,
) -> Result<TableBytes, Error> {
    let spec = recipe.spec();
    let work = Work::new(&spec, signals, scratch);
    let fill = || {
        let mut pages = work.zeroed(spec.bytes).map_err(|cause| cannot_build(&spec, cause))?;
        recipe.fill(&mut pages, &work)?;
        let Some(packed) = recipe.pack(&pages).filter(|packed| spec.is_packed(packed.len())) else {
            return Ok(pages);
        };
        drop(pages);
        copy_of(&packed)
    };
    // The caller may be a rayon job that holds a lock on this table, with the rest of its pool
    // waiting for it. So the build gets a thread and a pool of its own, as large as the global one.
    let filled = if cfg!(target_family = "wasm") {
        Ok(fill())
    } else {
        let fill_apart = || {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
            pool.build().map_err(|cause| cannot_build(&spec, cause))?.install(fill)
        };
        std::thread::scope(|scope| scope.spawn(fill_apart).join())
    };
    events::send(Event::Finished { table: &spec.name });
    filled.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(TableBytes::built)
}

#[cfg(all(test, feature = "os"))]
mod tests;

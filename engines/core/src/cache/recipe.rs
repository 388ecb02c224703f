//! What a game says about a table.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::events::{self, Event};
use crate::memory::{self, Pages};
use crate::{Error, Signals};

/// How to make one table.
pub trait Recipe: Send + Sync {
    /// Its name, version and size.
    fn spec(&self) -> Spec;

    /// Fills [`Spec::bytes`] zeroed bytes, which start on a multiple of 64. It may use rayon.
    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error>;

    /// What [`fill`](Self::fill) has made, in fewer bytes. It is kept in that form, which readers
    /// know by its length. The spec must give [`packed_bytes`](Spec::packed_bytes).
    fn pack(&self, _filled: &[u8]) -> Option<Vec<u8>> {
        None
    }

    /// The names of the tables that must be there before it is built or verified.
    fn needs(&self) -> Vec<String> {
        Vec::new()
    }

    /// Checks one in `one_in` of its entries by other means than those that built it.
    fn verify(&self, _bytes: &[u8], _one_in: u64, _work: &Work<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Named figures about its contents.
    fn facts(&self, _bytes: &[u8]) -> Vec<(&'static str, u64)> {
        Vec::new()
    }
}

/// What is known of a table before it is built.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spec {
    /// Its name, and that of its file. It starts with the game's name.
    pub name: String,
    /// What it is for, in a few words.
    pub purpose: String,
    /// Raised whenever the meaning of its bytes changes.
    pub version: u32,
    /// A version that is no longer built, but still opens. Readers know it by its length.
    pub earlier: Option<Box<Spec>>,
    /// Its size.
    pub bytes: usize,
    /// If it may be [packed](Recipe::pack), a generous guess at its size then.
    pub packed_bytes: Option<usize>,
    /// Whether `plywood tables build` leaves it out unless it is named.
    pub on_request: bool,
    /// The name of the set of tables that it belongs to, which solve a game together.
    pub family: Option<String>,
    /// The bytes of memory that building it takes.
    pub memory: usize,
    /// The bytes of memory that it still takes with [its large arrays](Work::zeroed) in files, if
    /// it can be built that way.
    pub least_memory: Option<usize>,
    /// About how long one core takes to build it; 0 if that is not known.
    pub core_seconds: f64,
}

impl Spec {
    /// A table that `plywood tables build` includes.
    pub fn new(name: impl Into<String>, purpose: &str, version: u32, bytes: usize) -> Self {
        Self {
            name: name.into(),
            purpose: purpose.to_owned(),
            version,
            earlier: None,
            bytes,
            packed_bytes: None,
            on_request: false,
            family: None,
            memory: bytes,
            least_memory: None,
            core_seconds: 0.0,
        }
    }

    /// Whether contents of this length are a packed form of the table.
    pub(super) fn is_packed(&self, length: usize) -> bool {
        self.packed_bytes.is_some() && length < self.bytes
    }
}

/// Where a build tells of its progress, and learns that it should stop.
#[derive(Debug)]
pub struct Work<'a> {
    spec: &'a Spec,
    signals: &'a Signals,
    /// The folder for large arrays, if memory is short.
    scratch: Option<&'a Path>,
    billionths: AtomicU64,
}

impl<'a> Work<'a> {
    pub(super) fn new(spec: &'a Spec, signals: &'a Signals, scratch: Option<&'a Path>) -> Self {
        Self { spec, signals, scratch, billionths: AtomicU64::new(0) }
    }

    /// A large array of zeros. Where [memory is short](super::Cache::within), it lies in a nameless
    /// file, of which the system keeps at hand what there is room for.
    pub fn zeroed(&self, bytes: usize) -> Result<Pages, Error> {
        match self.scratch {
            #[cfg(feature = "os")]
            Some(folder) => Pages::in_file(folder, bytes)
                .map_err(|cause| Error::io("write a scratch file in", folder, &cause)),
            _ => memory::zeroed(bytes),
        }
    }

    /// Counts another `share` of the whole as done. It fails once the build should stop.
    pub fn advance(&self, share: f64) -> Result<(), Error> {
        let table = &self.spec.name;
        if self.signals.is_stopped() {
            return Err(Error::Interrupted(format!("interrupted while working on table {table}")));
        }
        let step = (share * 1e9) as u64;
        let before = self.billionths.fetch_add(step, Relaxed);
        // Millions of small steps would keep the observer busy.
        if before == 0 || before / 100_000 != (before + step) / 100_000 {
            events::send(Event::Building { table, done: ((before + step) as f64 / 1e9).min(1.0) });
        }
        Ok(())
    }
}

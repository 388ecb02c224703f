//! What building some tables takes.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use indicatif::{HumanBytes, HumanDuration};
use plywood::words::counted;
use plywood_core::Error;
use plywood_core::cache::{Cache, Check, Spec};

/// The most work that is thrown away without being named.
const LARGE_CORE_SECONDS: f64 = 120.0;

/// The cache under `--memory`.
pub fn within(cache: Cache, memory_mib: Option<usize>) -> Cache {
    cache.within(memory_mib.map_or(usize::MAX, |mib| mib.saturating_mul(1 << 20)))
}

pub struct Cost<'a>(pub Vec<&'a Spec>);

impl<'a> Cost<'a> {
    /// The cost of those of `specs` that are not in the cache.
    pub fn of_missing(specs: impl IntoIterator<Item = &'a Spec>, cache: &Cache) -> Self {
        Self(specs.into_iter().filter(|spec| cache.open(spec, Check::Header).is_err()).collect())
    }

    pub fn core_seconds(&self) -> f64 {
        self.0.iter().map(|spec| spec.core_seconds).sum()
    }

    pub fn is_small(&self) -> bool {
        plywood::tables::are_small(self.0.iter().copied())
    }

    pub fn is_large(&self) -> bool {
        self.core_seconds() > LARGE_CORE_SECONDS
    }

    fn disk(&self) -> u64 {
        self.0.iter().map(|spec| spec.packed_bytes.unwrap_or(spec.bytes) as u64).sum()
    }

    /// Refuses, before any work is done, what would not fit in `memory_mib` or on the disk.
    pub fn check(&self, memory_mib: Option<usize>, cache: &Cache) -> Result<(), Error> {
        let least = |spec: &Spec| spec.least_memory.unwrap_or(spec.memory);
        let Some(largest) = self.0.iter().max_by_key(|spec| least(spec)) else { return Ok(()) };
        let needed_mib = least(largest).div_ceil(1 << 20);
        if let Some(limit) = memory_mib.filter(|&limit| limit < needed_mib) {
            return Err(Error::Failed(format!(
                "table {} needs {needed_mib} MiB of memory, and --memory allows {limit}; \
                 allow more, or name a smaller table",
                largest.name
            )));
        }
        let limited = within(cache.clone(), memory_mib);
        let spilt = self.0.iter().filter(|spec| limited.is_short_for(spec));
        let disk =
            self.disk() + spilt.map(|spec| (spec.memory - least(spec)) as u64).max().unwrap_or(0);
        let path = cache.path(largest)?;
        let room = |folder: &Path| fs4::available_space(folder).ok();
        match path.ancestors().find_map(room).filter(|&free| free < disk) {
            Some(free) => Err(Error::Failed(format!(
                "the tables need {} of disk, and {} has only {} free; set PLYWOOD_CACHE to another folder",
                HumanBytes(disk),
                path.parent().unwrap_or(&path).display(),
                HumanBytes(free)
            ))),
            None => Ok(()),
        }
    }
}

/// `28 tables: up to 5.28 GiB of disk, 2.79 GiB of memory and about 5 minutes on 2 threads`
impl fmt::Display for Cost<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threads = rayon::current_num_threads();
        let memory = self.0.iter().map(|spec| spec.memory as u64).max().unwrap_or(0);
        write!(
            f,
            "{}: up to {} of disk, {} of memory and about {} on {}",
            counted(self.0.len(), "table"),
            HumanBytes(self.disk()),
            HumanBytes(memory),
            HumanDuration(Duration::from_secs_f64(self.core_seconds() / threads as f64)),
            counted(threads, "thread")
        )
    }
}

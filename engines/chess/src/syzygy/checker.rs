//! Checks large files beside the search, one at a time, and each only once.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock, Weak};
use std::time::UNIX_EPOCH;

use plywood_core::cache::Cache;

use super::file::TableFile;

pub struct Checker {
    receipts: Receipts,
    /// To a thread that starts with the first file, and ends with the checker.
    queue: OnceLock<Sender<Weak<TableFile>>>,
}

impl Checker {
    pub fn new(cache: &Cache) -> Self {
        let receipts = Receipts(cache.folder().map(|folder| folder.join("syzygy-checked")));
        Self { receipts, queue: OnceLock::new() }
    }

    pub fn receipts(&self) -> &Receipts {
        &self.receipts
    }

    /// Has `file` loaded in the background. False if there is no thread for that.
    pub fn queue(&self, file: &Arc<TableFile>) -> bool {
        let start = || {
            let ((queue, files), receipts) = (mpsc::channel(), self.receipts.clone());
            let work = move || {
                let wanted = files.into_iter().filter_map(|file: Weak<TableFile>| file.upgrade());
                wanted.for_each(|file| file.load(&receipts));
            };
            // If it does not start, nothing can be sent to it.
            let _ = std::thread::Builder::new().spawn(work);
            queue
        };
        self.queue.get_or_init(start).send(Arc::downgrade(file)).is_ok()
    }
}

/// A folder with an empty file for each table that has passed. Any change to a table voids its receipt.
#[derive(Clone)]
pub struct Receipts(Option<PathBuf>);

impl Receipts {
    pub fn has(&self, table: &Path) -> bool {
        self.path(table).is_some_and(|receipt| receipt.exists())
    }

    /// Whether `table` has a receipt, or else passes `check` and so gets one.
    pub fn check_once(&self, table: &Path, check: impl FnOnce() -> bool) -> bool {
        let receipt = self.path(table);
        if receipt.as_ref().is_some_and(|receipt| receipt.exists()) {
            return true;
        }
        let passes = check();
        if let (true, Some(folder), Some(receipt)) = (passes, &self.0, receipt) {
            // Without it, the next run only checks again.
            let _ = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(receipt, ""));
        }
        passes
    }

    fn path(&self, table: &Path) -> Option<PathBuf> {
        let facts = table.metadata().ok()?;
        let written = facts.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
        let name = format!("{}-{}-{written}", table.file_name()?.display(), facts.len());
        // A copy may keep the time of writing, but not these.
        #[cfg(unix)]
        let name = {
            use std::os::unix::fs::MetadataExt;
            format!("{name}-{}-{}.{}", facts.ino(), facts.ctime(), facts.ctime_nsec())
        };
        Some(self.0.as_ref()?.join(name))
    }
}

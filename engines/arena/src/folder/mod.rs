//! The folder in which a tournament is kept.
//!
//! `tournament.json` says which tournament it is, and `games.jsonl` holds its games. The usual
//! record and the report are made from those two, and are made again whenever a run ends.

mod journal;
mod manifest;
mod record;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use plywood_core::files::create_folder;
use plywood_core::{Error, InputError};

pub use journal::{Entry, Journal};
pub use manifest::Manifest;
pub use record::RecordFile;

pub const MANIFEST: &str = "tournament.json";
const JOURNAL: &str = "games.jsonl";
pub const REPORT: &str = "report.html";
const LOCK: &str = ".lock";

/// A folder that no other run can use while this lives.
pub struct Folder {
    path: PathBuf,
    /// The day on which the tournament began.
    pub date: String,
    /// Whether it says which solved tables its bots have played from.
    pub records_tables: bool,
    stored: Manifest,
    _lock: File,
}

impl Folder {
    /// Makes or takes over the folder of this tournament. One that is refused is left as it was.
    pub fn claim(path: &Path, manifest: &Manifest, record: Option<&str>) -> Result<Self, Error> {
        if path.exists() && !path.is_dir() {
            return Err(InputError::new(format!("{} is not a folder", path.display())).into());
        }
        // Looking first keeps even the lock out of a folder that is not ours.
        stored_manifest(path, manifest, record)?;
        create_folder(path)?;
        let lock = lock(path)?;
        let stored = match stored_manifest(path, manifest, record)? {
            Some(stored) => stored,
            None => manifest.dated_today().write(&path.join(MANIFEST))?,
        };
        let (date, records_tables) = (stored.date(), stored.records_tables());
        Ok(Self { path: path.to_owned(), date, records_tables, stored, _lock: lock })
    }

    /// Adds the hashes that the stored manifest lacks, so that the next change is seen, and the test
    /// that is now run.
    pub fn complete_manifest(&self, manifest: &Manifest, warn: &dyn Fn(&str)) -> Result<(), Error> {
        if let Some(change) = self.stored.other_test_in(manifest) {
            warn(&format!("the test has changed, and counts the stored games anew: {change}"));
        }
        let completed = self.stored.completed_by(manifest);
        completed.map(|completed| completed.write(&self.path.join(MANIFEST))).transpose().map(drop)
    }

    pub fn journal_path(&self) -> PathBuf {
        Self::journal_in(&self.path)
    }

    pub fn journal_in(folder: &Path) -> PathBuf {
        folder.join(JOURNAL)
    }

    pub fn report_path(&self) -> PathBuf {
        self.path.join(REPORT)
    }

    pub fn record_path(&self, extension: &str) -> PathBuf {
        self.journal_path().with_extension(extension)
    }
}

/// Moves someone's own file out of the way of ours: `games.pgn` to `games.kept-1.pgn`.
pub fn set_aside(path: &Path, warn: &dyn Fn(&str)) -> Result<(), Error> {
    let extension = path.extension().unwrap_or_default().display();
    let kept = |number| path.with_extension(format!("kept-{number}.{extension}"));
    let free = (1..).map(kept).find(|kept| kept.symlink_metadata().is_err());
    if let Some(kept) = free.filter(|_| path.exists()) {
        std::fs::rename(path, &kept).map_err(|cause| Error::io("rename", path, &cause))?;
        let (path, kept) = (path.display(), kept.display());
        warn(&format!("{path} is not as the tournament left it, and is kept as {kept}"));
    }
    Ok(())
}

/// This tournament's manifest in the folder, if it has begun. Anything else in its way is an error.
fn stored_manifest(
    folder: &Path,
    manifest: &Manifest,
    record: Option<&str>,
) -> Result<Option<Manifest>, InputError> {
    let refuse = |cause| InputError::new(format!("{cause}; give another --out"));
    if folder.join(MANIFEST).exists() {
        return manifest.recognise(&folder.join(MANIFEST)).map(Some).map_err(refuse);
    }
    let record = record.map(|extension| Path::new(JOURNAL).with_extension(extension));
    let mut names = [JOURNAL, REPORT].map(PathBuf::from).into_iter().chain(record);
    match names.find(|name| folder.join(name).exists()) {
        Some(name) => Err(refuse(InputError::new(format!(
            "{} holds a {} that is not from this tournament",
            folder.display(),
            name.display()
        )))),
        None => Ok(None),
    }
}

/// Windows lets no handle that appends do this.
fn truncate(path: &Path, length: u64) -> std::io::Result<()> {
    File::options().write(true).open(path)?.set_len(length)
}

/// The system lifts the lock when its holder dies, so none is ever stale.
fn lock(folder: &Path) -> Result<File, Error> {
    let path = folder.join(LOCK);
    let file = File::options().create(true).append(true).read(true).open(&path);
    let file = file.map_err(|cause| Error::io("write in", folder, &cause))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(InputError::new(format!("{} is in use by another run", folder.display())).into())
        }
        Err(TryLockError::Error(cause)) => Err(Error::io("lock", &path, &cause)),
    }
}

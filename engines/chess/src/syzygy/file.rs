//! One file, from its name to a table that has passed its check.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Once, OnceLock};
use std::time::Duration;

use memmap2::Mmap;
use plywood_core::InputError;

use super::checker::{Checker, Receipts};
use super::material::Material;
use super::table::{Bytes, Decoder};
use super::{Kind, Miss, checksum};

/// A file up to this size is read and checked on the spot, in a few milliseconds.
const SMALL_BYTES: u64 = 4 << 20;

pub struct TableFile {
    path: PathBuf,
    material: Material,
    kind: Kind,
    is_large: bool,
    queued: Once,
    /// The table, or what is wrong with it.
    loaded: OnceLock<Result<Decoder, String>>,
    /// Whether a lookup has found it unchecked, and whether one has found it damaged.
    missed: [AtomicBool; 2],
}

/// Why a search did without a file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    Unchecked(String),
    Damaged(String),
}

impl TableFile {
    /// Looks only at the length and at the first and last bytes.
    pub fn new(path: &Path, material: Material, kind: Kind) -> Result<Self, InputError> {
        let size =
            whole_size(path, kind).map_err(|cause| InputError::new(unreadable(path, &cause)))?;
        let cut = || InputError::new(damaged(path, "it is cut short or no Syzygy table"));
        Ok(Self {
            path: path.to_owned(),
            material,
            kind,
            is_large: size.ok_or_else(cut)? > SMALL_BYTES,
            queued: Once::new(),
            loaded: OnceLock::new(),
            missed: Default::default(),
        })
    }

    pub fn key(&self) -> (Material, Kind) {
        (self.material.unsided(), self.kind)
    }

    /// What `read` finds in the table, which is none only in a damaged one. The check of a large
    /// file runs on the checker's thread, and is waited for as long as `waits` says.
    pub fn look_up<T>(
        self: &Arc<Self>,
        checker: &Checker,
        waits: &dyn Fn() -> bool,
        read: impl FnOnce(&Decoder) -> Option<T>,
    ) -> Result<T, Miss> {
        self.queued.call_once(|| {
            if !self.is_large || checker.receipts().has(&self.path) || !checker.queue(self) {
                self.load(checker.receipts());
            }
        });
        while self.loaded.get().is_none() && waits() {
            std::thread::sleep(Duration::from_millis(1));
        }
        let found = match self.loaded.get() {
            Some(loaded) => loaded.as_ref().ok().and_then(read).ok_or(Miss::Damaged),
            None => Err(Miss::Unchecked),
        };
        found.inspect_err(|&miss| self.note(miss))
    }

    /// Reads and checks the file, however long that takes.
    pub fn load(&self, receipts: &Receipts) {
        self.loaded.get_or_init(|| {
            let bytes = self.read().map_err(|cause| unreadable(&self.path, &cause))?;
            let check = || checksum::matches((*bytes).as_ref());
            if !(if self.is_large { receipts.check_once(&self.path, check) } else { check() }) {
                return Err(damaged(&self.path, "its checksum does not match"));
            }
            Decoder::parse(bytes, self.material, self.kind)
                .ok_or_else(|| damaged(&self.path, "it is not the table that its name says"))
        });
    }

    #[allow(unsafe_code)]
    fn read(&self) -> io::Result<Bytes> {
        if !self.is_large {
            return Ok(Box::new(fs::read(&self.path)?));
        }
        // SAFETY: a mapped file must not change. Tables are written once and then only read, and
        // every read of the map is checked against its bounds.
        Ok(Box::new(unsafe { Mmap::map(&File::open(&self.path)?) }?))
    }

    fn note(&self, miss: Miss) {
        let flag = &self.missed[usize::from(miss == Miss::Damaged)];
        // Threads that only read share the cache line.
        if !flag.load(Relaxed) {
            flag.store(true, Relaxed);
        }
    }

    pub fn forget_misses(&self) {
        self.missed.iter().for_each(|flag| flag.store(false, Relaxed));
    }

    /// Why a lookup has failed, if one has.
    pub fn trouble(&self) -> Option<Trouble> {
        let [was_unchecked, was_damaged] = self.missed.each_ref().map(|flag| flag.load(Relaxed));
        match self.loaded.get() {
            Some(Err(cause)) if was_unchecked || was_damaged => {
                Some(Trouble::Damaged(cause.clone()))
            }
            _ if was_damaged => {
                Some(Trouble::Damaged(damaged(&self.path, "it contradicts itself")))
            }
            _ => was_unchecked.then(|| {
                Trouble::Unchecked(format!(
                    "{} was left out while it was being checked; a search by depth waits for that, \
                     and it is needed only once",
                    self.path.display()
                ))
            }),
        }
    }
}

/// The size, if it is that of blocks of 64 bytes and a checksum of 16, and if both ends look right.
/// An unfinished download may have its full length, and end in zeros.
fn whole_size(path: &Path, kind: Kind) -> io::Result<Option<u64>> {
    // Opening a pipe would wait for ever.
    let size = path.metadata()?.len();
    if size < 64 || size % 64 != 16 {
        return Ok(None);
    }
    let (mut file, mut mark, mut checksum) = (File::open(path)?, [0; 4], [0; 16]);
    file.read_exact(&mut mark)?;
    file.seek(SeekFrom::End(-16))?;
    file.read_exact(&mut checksum)?;
    Ok((mark == kind.mark() && checksum != [0; 16]).then_some(size))
}

fn unreadable(path: &Path, cause: &io::Error) -> String {
    format!("cannot read {}: {cause}", path.display())
}

fn damaged(path: &Path, cause: impl Display) -> String {
    format!("{} is damaged: {cause}; fetch it again", path.display())
}

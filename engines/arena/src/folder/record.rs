//! The file of the usual record, which is rewritten only while it holds what we wrote.
//!
//! People save their reviews over it. So a stamp beside it has its length and checksum.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use plywood_core::Error;
use plywood_core::files::write_atomically;

use super::{Folder, set_aside};

const STAMP: &str = ".record";

pub struct RecordFile<'a> {
    path: PathBuf,
    stamp_path: PathBuf,
    /// Of what we have written.
    digest: Digest,
    warn: &'a (dyn Fn(&str) + Sync),
}

/// The length and the CRC-32 of all that is written to it.
#[derive(Clone, Default)]
struct Digest {
    length: u64,
    hasher: crc32fast::Hasher,
}

impl Digest {
    /// Always of one length, so that the stamp can be written in place.
    fn stamp(&self) -> String {
        format!("{:020} {:08x}\n", self.length, self.hasher.clone().finalize())
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.length += bytes.len() as u64;
        self.hasher.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> RecordFile<'a> {
    /// Takes the file over if its stamp fits, or if it is what `fill` writes. Any other is set aside.
    pub fn open(
        folder: &Folder,
        extension: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        warn: &'a (dyn Fn(&str) + Sync),
    ) -> Result<Self, Error> {
        let (path, stamp_path) = (folder.record_path(extension), folder.path.join(STAMP));
        let mut file = Self { path, stamp_path, digest: Digest::default(), warn };
        file.digest = file.found()?;
        let (stamp, mut fresh) = (file.digest.stamp(), Digest::default());
        let is_ours = file.digest.length == 0
            || fs::read_to_string(&file.stamp_path).is_ok_and(|stored| stored == stamp)
            || fill(&mut fresh).is_ok() && fresh.stamp() == stamp;
        if !is_ours {
            file.start_afresh()?;
        }
        Ok(file)
    }

    /// Adds text, whole or not at all.
    pub fn append(&mut self, text: &str) -> Result<(), Error> {
        if self.path.metadata().map_or(0, |found| found.len()) != self.digest.length {
            self.start_afresh()?;
        }
        let append = |mut file: File| {
            let written = file.write_all(text.as_bytes());
            written.inspect_err(|_| _ = file.set_len(self.digest.length))
        };
        let file = File::options().create(true).append(true).open(&self.path);
        let written = file.and_then(append).and_then(|()| self.digest.write_all(text.as_bytes()));
        written.map_err(|cause| Error::io("write", &self.path, &cause))?;
        self.write_stamp()
    }

    pub fn replace(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        if self.found()?.stamp() != self.digest.stamp() {
            self.start_afresh()?;
        }
        write_atomically(&self.path, |out| fill(out))?;
        self.digest = self.found()?;
        self.write_stamp()
    }

    fn found(&self) -> Result<Digest, Error> {
        let mut digest = Digest::default();
        match File::open(&self.path).and_then(|mut file| io::copy(&mut file, &mut digest)) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(Error::io("read", &self.path, &cause))
            }
            _ => Ok(digest),
        }
    }

    fn start_afresh(&mut self) -> Result<(), Error> {
        self.digest = Digest::default();
        set_aside(&self.path, self.warn)
    }

    fn write_stamp(&self) -> Result<(), Error> {
        let file = File::options().create(true).write(true).truncate(false).open(&self.stamp_path);
        let written = file.and_then(|mut file| file.write_all(self.digest.stamp().as_bytes()));
        written.map_err(|cause| Error::io("write", &self.stamp_path, &cause))
    }
}

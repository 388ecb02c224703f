//! The file of the usual record, which is rewritten only while it holds what we wrote.
//!
//! People save their reviews over it. So a stamp beside it has its length and checksum. It also
//! says which games those are, so that a record which is complete need not be made again.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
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
    /// What its writer calls the games that it holds. It is 0 for none, and 1 if they are not known.
    contents: u64,
    /// The record and the stamp, once they are open.
    handles: [Option<File>; 2],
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

/// The checksum of a record without its spaces and the lengths of its mates. The first release left
/// no stamp, and counted those in moves.
#[derive(Default)]
struct Gist {
    hasher: crc32fast::Hasher,
    is_in_mate: bool,
    last: u8,
}

impl Gist {
    fn of(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Option<u32> {
        let mut gist = Self::default();
        fill(&mut gist).ok().map(|()| gist.hasher.finalize())
    }
}

impl Write for Gist {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = bytes.to_vec();
        kept.retain(|&byte| {
            let is_length = self.is_in_mate && byte.is_ascii_digit();
            self.is_in_mate = is_length || matches!((self.last, byte), (b'+' | b'-', b'M'));
            self.last = byte;
            !is_length && !byte.is_ascii_whitespace()
        });
        self.hasher.update(&kept);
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
        let mut file = Self {
            path,
            stamp_path,
            digest: Digest::default(),
            contents: 0,
            handles: [None, None],
            warn,
        };
        file.digest = file.found()?;
        let stamp = file.digest.stamp();
        let copy = |out: &mut dyn Write| io::copy(&mut File::open(&file.path)?, out).map(drop);
        let stored = fs::read_to_string(&file.stamp_path).unwrap_or_default();
        match stored.strip_prefix(&stamp) {
            _ if file.digest.length == 0 => {}
            Some(rest) => file.contents = u64::from_str_radix(rest.trim(), 16).unwrap_or(1),
            None if Gist::of(fill).is_some_and(|gist| Gist::of(copy) == Some(gist)) => {
                file.contents = 1
            }
            None => file.start_afresh()?,
        }
        Ok(file)
    }

    /// Adds text, whole or not at all. `grow` gives the new contents from the old.
    pub fn append(&mut self, text: &str, grow: impl FnOnce(u64) -> u64) -> Result<(), Error> {
        if self.path.metadata().map_or(0, |found| found.len()) != self.digest.length {
            self.start_afresh()?;
        }
        let open = || File::options().create(true).append(true).open(&self.path);
        let written = self.handles[0].take().map_or_else(open, Ok).and_then(|mut file| {
            file.write_all(text.as_bytes())
                .inspect_err(|_| _ = super::truncate(&self.path, self.digest.length))?;
            self.digest.write_all(text.as_bytes()).map(|()| file)
        });
        self.handles[0] = Some(written.map_err(|cause| Error::io("write", &self.path, &cause))?);
        self.contents = grow(self.contents);
        self.write_stamp()
    }

    /// Has `fill` write the file anew, unless it holds these contents already.
    pub fn make_hold(
        &mut self,
        contents: u64,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        if self.found()?.stamp() != self.digest.stamp() {
            self.start_afresh()?;
        }
        if contents == self.contents && self.path.exists() {
            return Ok(());
        }
        self.handles[0] = None;
        write_atomically(&self.path, |out| fill(out))?;
        (self.digest, self.contents) = (self.found()?, contents);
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
        (self.digest, self.contents, self.handles[0]) = (Digest::default(), 0, None);
        set_aside(&self.path, self.warn)
    }

    fn write_stamp(&mut self) -> Result<(), Error> {
        let stamp = format!("{}{:016x}\n", self.digest.stamp(), self.contents);
        let open =
            || File::options().create(true).write(true).truncate(false).open(&self.stamp_path);
        let written = (self.handles[1].take().map_or_else(open, Ok)).and_then(|mut file| {
            file.rewind().and(file.write_all(stamp.as_bytes())).map(|()| file)
        });
        self.handles[1] =
            Some(written.map_err(|cause| Error::io("write", &self.stamp_path, &cause))?);
        Ok(())
    }
}

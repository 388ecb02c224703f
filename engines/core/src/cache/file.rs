//! A table on disk: a header of 64 bytes, then the contents.

use std::fs::File;
use std::io;
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use memmap2::Mmap;

use super::{Spec, Table};
use crate::Error;
use crate::files::write_atomically;

const MAGIC: [u8; 8] = *b"PLYWOODT";

/// The version of the header. In the machine's byte order, it also tells a foreign file.
const FORMAT: u32 = 1;

/// How closely a table is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Its name, version and length.
    Header,
    /// Also its checksum, which reads it all.
    Contents,
}

/// Why a table cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It has not been built.
    #[error("missing")]
    Missing,
    /// Another version of the program built it.
    #[error("stale")]
    Stale,
    /// It is cut, corrupt or unreadable.
    #[error("damaged ({0})")]
    Damaged(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    format: u32,
    version: u32,
    bytes: u64,
    name_checksum: u32,
    checksum: u32,
    reserved: [u8; 32],
}

impl Header {
    fn new(spec: &Spec, checksum: u32) -> Self {
        Self {
            magic: MAGIC,
            format: FORMAT,
            version: spec.version,
            bytes: spec.bytes as u64,
            name_checksum: crc32fast::hash(spec.name.as_bytes()),
            checksum,
            reserved: [0; 32],
        }
    }
}

pub(super) fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

pub(super) fn open(path: &Path, spec: &Spec, check: Check) -> Result<Table, Fault> {
    let damaged = |cause: &str| Fault::Damaged(cause.to_owned());
    let map = map(path, check).map_err(|cause| {
        if is_absent(&cause) { Fault::Missing } else { damaged(&cause.to_string()) }
    })?;
    let start = size_of::<Header>();
    let (header, contents) = map.split_at_checked(start).ok_or_else(|| damaged("cut short"))?;
    let header: Header = bytemuck::pod_read_unaligned(header);
    if header.magic == MAGIC && (header.format, header.version) != (FORMAT, spec.version) {
        Err(Fault::Stale)
    } else if header != Header::new(spec, header.checksum) {
        Err(damaged("wrong header"))
    } else if contents.len() != spec.bytes {
        Err(damaged(if contents.len() < spec.bytes { "cut short" } else { "too long" }))
    } else if check == Check::Contents && crc32fast::hash(contents) != header.checksum {
        Err(damaged("wrong checksum"))
    } else {
        Ok(Table { map, start })
    }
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

pub(super) fn write(path: &Path, spec: &Spec, contents: &[u8]) -> Result<(), Error> {
    let header = Header::new(spec, crc32fast::hash(contents));
    write_atomically(path, |out| {
        out.write_all(bytemuck::bytes_of(&header))?;
        out.write_all(contents)
    })
}

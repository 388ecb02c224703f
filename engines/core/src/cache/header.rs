//! A table's file: a header of 64 bytes, then the contents.

use bytemuck::{Pod, Zeroable};

use super::Spec;

const MAGIC: [u8; 8] = *b"PLYWOODT";

/// The version of the header. In the machine's byte order, it also tells a foreign file.
const PLAIN: u32 = 1;
/// That of packed contents, whose length only the header knows.
const PACKED: u32 = 2;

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
pub(super) struct Header {
    magic: [u8; 8],
    format: u32,
    version: u32,
    bytes: u64,
    name_checksum: u32,
    checksum: u32,
    reserved: [u8; 32],
}

impl Header {
    pub fn new(spec: &Spec, length: usize, checksum: u32) -> Self {
        Self {
            magic: MAGIC,
            format: if spec.is_packed(length) { PACKED } else { PLAIN },
            version: spec.version,
            bytes: length as u64,
            name_checksum: crc32fast::hash(spec.name.as_bytes()),
            checksum,
            reserved: [0; 32],
        }
    }
}

/// The contents of a table's file, if that passes `check`.
pub(super) fn contents<'a>(file: &'a [u8], spec: &Spec, check: Check) -> Result<&'a [u8], Fault> {
    let damaged = |cause: &str| Fault::Damaged(cause.to_owned());
    let parts = file.split_at_checked(size_of::<Header>());
    let (header, contents) = parts.ok_or_else(|| damaged("cut short"))?;
    let header: Header = bytemuck::pod_read_unaligned(header);
    let spec = spec.earlier.as_deref().filter(|it| it.version == header.version).unwrap_or(spec);
    let length = usize::try_from(header.bytes).ok().filter(|&length| spec.is_packed(length));
    let (length, is_known) =
        (length.unwrap_or(spec.bytes), [PLAIN, PACKED].contains(&header.format));
    if header.magic == MAGIC && !(is_known && header.version == spec.version) {
        Err(Fault::Stale)
    } else if header != Header::new(spec, length, header.checksum) {
        Err(damaged("wrong header"))
    } else if contents.len() != length {
        Err(damaged(if contents.len() < length { "cut short" } else { "too long" }))
    } else if check == Check::Contents && crc32fast::hash(contents) != header.checksum {
        Err(damaged("wrong checksum"))
    } else {
        Ok(contents)
    }
}

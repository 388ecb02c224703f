//! A file of labelled positions: `PLYWPART`, a CRC-32 of the file's name and its records, and the
//! records. Earlier versions wrote the records alone.

use std::io::ErrorKind;
use std::path::Path;

use bytemuck::Pod;

use plywood_core::files::write_atomically;
use plywood_core::{Error, InputError};

const MARK: &[u8] = b"PLYWPART";

/// Writes `records` to `path`.
pub fn save<T: Pod>(path: &Path, records: &[T]) -> Result<(), Error> {
    let bytes = bytemuck::cast_slice(records);
    write_atomically(path, |out| {
        [MARK, &checksum(path, bytes), bytes].iter().try_for_each(|piece| out.write_all(piece))
    })
}

/// The records at `path`, or none if there is no such file. They must pass `is_sound`, which is
/// all that guards a file without a checksum.
pub fn load<T: Pod>(
    path: &Path,
    is_sound: impl FnOnce(&[T]) -> bool,
) -> Result<Option<Vec<T>>, InputError> {
    let refuse = |cause: &str| InputError::new(cause).at(path.display());
    let file = match std::fs::read(path) {
        Ok(file) => file,
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(cause) => return Err(refuse(&format!("it cannot be read: {cause}"))),
    };
    let bytes = match file.strip_prefix(MARK).and_then(<[u8]>::split_first_chunk) {
        Some((sum, bytes)) if *sum == checksum(path, bytes) => bytes,
        Some(_) => return Err(refuse("it is damaged: its checksum does not match")),
        None => &file,
    };
    match bytemuck::try_cast_slice(bytes) {
        Ok(records) if is_sound(records) => Ok(Some(records.to_vec())),
        _ => Err(refuse("it is damaged: these are not the positions of a whole part")),
    }
}

/// With the name in it, one part cannot stand in for another.
fn checksum(path: &Path, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(path.file_name().unwrap_or_default().as_encoded_bytes());
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn any_flipped_bit_any_cut_and_another_name_are_found() {
        let folder = tempfile::tempdir().unwrap();
        let [path, other] = ["1", "2"].map(|name| folder.path().join(name));
        let records = [[1_u8; 7], [2; 7], [3; 7]];
        let load = |path| load::<[u8; 7]>(path, |records| records.len() > 1);
        assert_eq!(load(&path), Ok(None));
        save(&path, &records).unwrap();
        assert_eq!(load(&path), Ok(Some(records.to_vec())));
        fs::copy(&path, &other).unwrap();
        assert!(load(&other).is_err());
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 4;
            for damaged in [&flipped, &whole[..at]] {
                fs::write(&path, damaged).unwrap();
                assert!(load(&path).is_err(), "{at}");
            }
        }
        fs::write(&path, records.as_flattened()).unwrap();
        assert_eq!(load(&path), Ok(Some(records.to_vec())));
    }
}

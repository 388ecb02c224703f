//! Writing files so that no mistyped name, second writer, crash or full disk loses one.
//!
//! A path that a user names is an [`Output`]. [`write_atomically`] is for the files of a folder that
//! is already known to be the writer's own.

mod held;
mod output;
mod seal;
mod unfinished;

use std::io::{self, Read, Write};
use std::path::Path;

pub use held::Held;
pub use output::{Draft, Output};
pub(crate) use unfinished::remove_unfinished;

use crate::{Error, ErrorKind, InputError};
use unfinished::Unfinished;

/// Puts what `fill` writes at `path`, whole or not at all, in place of whatever is there.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Result<(), Error> {
    let write = || {
        let mut file = Unfinished::begin(path)?;
        fill(&mut file)?;
        file.replace()
    };
    write().map_err(|cause| Error::io("write", path, &cause))
}

/// Reads a file of weights whole, and decodes it. An error names the file.
pub fn read_weights<T>(
    path: &Path,
    decode: impl FnOnce(&[u8]) -> Result<T, InputError>,
) -> Result<T, InputError> {
    /// Keeps a wrong path, such as a device, from filling the memory.
    const MOST_BYTES: u64 = 1 << 30;
    let mut bytes = Vec::new();
    let read =
        std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    read.map_err(|cause| {
        InputError::of(
            ErrorKind::UnreadableFile,
            format!("cannot read {}: {cause}", path.display()),
        )
    })?;
    decode(&bytes).map_err(|error| error.at(path.display()))
}

/// Makes a folder and those above it, unless it is there.
pub fn create_folder(path: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(path).map_err(|cause| Error::io("create", path, &cause))
}

/// Refuses an `output` that is the same file as `input`, by whatever path.
pub fn refuse_to_replace(input: &Path, output: &Path) -> Result<(), InputError> {
    let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(read), Ok(written)) if read == written && read.is_file() => Err(InputError::new(
            format!("{} is also the input; write to another file", output.display()),
        )),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests;

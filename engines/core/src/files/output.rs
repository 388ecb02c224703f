//! The guard of every path that a user names for writing.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::seal;
use super::unfinished::{Unfinished, remove_unfinished};
use crate::{Error, InputError};

/// A path that may be written. Unless it is forced, it replaces nothing but a picture or a page
/// that is still as Plywood wrote it.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    force: bool,
}

impl Output {
    /// Refuses, before the work starts, a path that could not be written after it.
    pub fn claim(path: &Path, force: bool) -> Result<Self, Error> {
        let (output, shown) = (Self { path: path.to_owned(), force }, path.display());
        if path.is_dir() {
            return Err(InputError::new(format!("{shown} is a folder; name a file")).into());
        } else if path.is_file() && !output.may_replace() {
            return Err(InputError::new(format!(
                "{shown} exists already; choose another name, or give --force to replace it"
            ))
            .into());
        }
        // To open a pipe and close it again would end its reader's input.
        if path.is_file() || !path.exists() {
            remove_unfinished(output.begin()?.file.path());
        }
        Ok(output)
    }

    /// The path as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts what `fill` writes at the path, whole or not at all.
    pub fn write(
        &self,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut draft = self.begin()?;
        fill(&mut draft.file).map_err(|cause| self.failure(&cause))?;
        draft.finish()
    }

    /// For what is written bit by bit. A draft that is dropped leaves nothing behind.
    pub fn begin(&self) -> Result<Draft<'_>, Error> {
        let file = Unfinished::begin(&self.path).map_err(|cause| self.failure(&cause))?;
        Ok(Draft { output: self, file })
    }

    fn may_replace(&self) -> bool {
        self.force || self.path.is_file() && seal::is_own(&self.path)
    }

    fn failure(&self, cause: &io::Error) -> Error {
        Error::io("write", &self.path, cause)
    }
}

/// What has been written for an [`Output`] so far.
pub struct Draft<'a> {
    output: &'a Output,
    file: Unfinished,
}

impl Draft<'_> {
    /// Adds to the end.
    pub fn append(&mut self, text: &str) -> Result<(), Error> {
        self.file.write_all(text.as_bytes()).map_err(|cause| self.output.failure(&cause))
    }

    /// Puts it at its path. If a file that must stay has come there meanwhile, that is an error,
    /// which tells where the draft is kept instead.
    pub fn finish(mut self) -> Result<(), Error> {
        let kept = self.put("new", self.output.may_replace());
        let Some(kept) = kept.map_err(|cause| self.output.failure(&cause))? else { return Ok(()) };
        Err(InputError::new(format!(
            "{} appeared or changed during the work, and only --force replaces it; the result is in {}",
            self.output.path.display(),
            kept.display()
        ))
        .into())
    }

    /// Keeps work that was cut short, and tells where: at its path, or else beside the file there.
    pub fn finish_in_part(mut self) -> Result<PathBuf, Error> {
        let kept = self.put("partial", false).map_err(|cause| self.output.failure(&cause))?;
        Ok(kept.unwrap_or_else(|| self.output.path.clone()))
    }

    /// Returns the name that it took, if that is not its own: `a.LABEL-1.pgn` for `a.pgn`.
    fn put(&mut self, label: &str, may_replace: bool) -> io::Result<Option<PathBuf>> {
        self.file.hidden_file()?.map_or(Ok(()), seal::add)?;
        let mut placed = if may_replace { self.file.replace() } else { self.file.create() };
        let (mut name, mut number) = (None, 0);
        while placed.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::AlreadyExists) {
            number += 1;
            let mut other = self.file.path().with_extension(format!("{label}-{number}"));
            if let Some(extension) = self.file.path().extension() {
                other.as_mut_os_string().extend([".".as_ref(), extension]);
            }
            placed = self.file.create_at(name.insert(other));
        }
        placed.map(|()| name)
    }
}

//! The two ways to fail: bad input, and everything else.

use std::fmt::Display;
use std::io;
use std::path::Path;

/// Something that the user typed or loaded is wrong. The message names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    message: String,
}

impl InputError {
    /// An error with this cause.
    pub fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string() }
    }

    /// Puts a place, such as `line 3`, in front of the message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self::new(format_args!("{place}: {self}"))
    }
}

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is at fault.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The input was fine, but the job could not finish: a full disk, too little memory.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    /// A failure to do `action` (a verb, such as `write`) to the file or folder at `path`.
    pub fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        Self::Failed(format!("cannot {action} {}: {cause}", path.display()))
    }
}

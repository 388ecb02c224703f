//! The two ways to fail, bad input and everything else, and the kinds of each.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::picture::Cell;

/// What went wrong, for a program to match on. In JSON: `"illegal_move"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// No game has this name.
    UnknownGame,
    /// The game has no such variant.
    UnknownVariant,
    /// The game has no such rule switch.
    UnknownRule,
    /// The engine has no such option.
    UnknownOption,
    /// A text is no position of the game.
    BadPosition,
    /// A text is not written like a move.
    UnreadableMove,
    /// A move cannot be played.
    IllegalMove,
    /// A text fits several legal moves.
    AmbiguousMove,
    /// A recorded game is broken.
    BadRecord,
    /// A depth, a time, a size or a count is out of range.
    Limit,
    /// The game, or this position of it, does not offer what was asked for.
    Unsupported,
    /// A file that was named as an input cannot be read.
    UnreadableFile,
    /// Any other fault of the input.
    BadInput,
    /// The system failed in work on a file or a folder.
    File,
    /// A stop signal came before there was an answer.
    Interrupted,
    /// The input was fine, but the job could not finish for another reason.
    Failed,
}

impl ErrorKind {
    /// Whether the input is at fault, so that the same question would fail again.
    pub const fn is_bad_input(self) -> bool {
        !matches!(self, Self::File | Self::Interrupted | Self::Failed)
    }
}

/// Something that the user typed or loaded is wrong. The message names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    kind: ErrorKind,
    line: Option<usize>,
    message: String,
    cells: Vec<Cell>,
}

impl InputError {
    /// An error with this cause, of the kind [`ErrorKind::BadInput`].
    pub fn new(cause: impl Display) -> Self {
        Self::of(ErrorKind::BadInput, cause)
    }

    /// An error of this kind, with this cause.
    pub fn of(kind: ErrorKind, cause: impl Display) -> Self {
        Self { kind, line: None, message: cause.to_string(), cells: Vec::new() }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same error as one of another kind, for a caller that knows what was being read.
    #[must_use]
    pub fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Puts a place, such as a file or a flag, in front of the message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self { line: None, message: format!("{place}: {self}"), ..self }
    }

    /// Adds the places on a picture that are at fault.
    #[must_use]
    pub fn marking(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.cells.extend(cells);
        self
    }

    /// The places on a picture that are at fault, as far as they are known.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Puts more words, such as a fix, after the message.
    #[must_use]
    pub fn adding(self, words: impl Display) -> Self {
        Self { message: format!("{}; {words}", self.message), ..self }
    }

    /// Puts the number of a ply, from 1, in front of the message.
    #[must_use]
    pub fn at_ply(self, ply: usize) -> Self {
        self.at(format_args!("ply {ply}"))
    }

    /// Puts the number of a line in front of the message.
    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), message: self.to_string(), ..self }
    }

    /// The line in front of the message, if there is one, and the error without it.
    pub fn split_line(self) -> (Option<usize>, Self) {
        (self.line, Self { line: None, ..self })
    }
}

impl Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(out, "line {line}: "))?;
        out.write_str(&self.message)
    }
}

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is at fault.
    #[error(transparent)]
    Input(#[from] InputError),
    /// See [`ErrorKind::File`].
    #[error("{0}")]
    File(String),
    /// See [`ErrorKind::Interrupted`].
    #[error("{0}")]
    Interrupted(String),
    /// The input was fine, but the job could not finish, as with too little memory.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    /// A failure to do `action` (a verb, such as `write`) to the file or folder at `path`.
    pub fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        Self::File(format!("cannot {action} {}: {cause}", path.display()))
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Input(error) => error.kind(),
            Self::File(_) => ErrorKind::File,
            Self::Interrupted(_) => ErrorKind::Interrupted,
            Self::Failed(_) => ErrorKind::Failed,
        }
    }
}

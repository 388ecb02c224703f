//! Exit codes.

use plywood::{Error, ErrorKind, InputError};

/// How a command ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// A check failed, or the run could not finish.
    Failed = 1,
    BadInput = 2,
    /// A closed pipe ended the run before it could know. This is the shell's code for that.
    CutOff = 141,
}

impl Exit {
    pub fn of_kind(kind: ErrorKind) -> Self {
        if kind.is_bad_input() { Self::BadInput } else { Self::Failed }
    }

    pub fn of_error(error: &anyhow::Error) -> Self {
        let kind = error.downcast_ref().map(InputError::kind);
        kind.or(error.downcast_ref().map(Error::kind)).map_or(Self::Failed, Self::of_kind)
    }
}

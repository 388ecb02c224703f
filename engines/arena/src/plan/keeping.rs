//! How much of the games is kept in the record and the report.

use std::ops::RangeInclusive;
use std::str::FromStr;

use plywood_core::InputError;
use plywood_core::text::quoted;

/// Something about a move's search that is stored only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// The positions visited.
    Nodes,
    /// Those of a second.
    Speed,
    /// The deepest ply that was reached.
    SelectiveDepth,
    /// The time on the mover's clock afterwards.
    TimeLeft,
    /// The line that the mover expects.
    Line,
}

impl FromStr for Detail {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "nodes" => Ok(Self::Nodes),
            "nps" => Ok(Self::Speed),
            "seldepth" => Ok(Self::SelectiveDepth),
            "timeleft" => Ok(Self::TimeLeft),
            "pv" => Ok(Self::Line),
            _ => Err(InputError::new(format!(
                "there is no detail {}; the details are: nodes, nps, seldepth, timeleft, pv",
                quoted(text)
            ))),
        }
    }
}

/// The games that a report replays, by their numbers from 1: `all`, `17` or `9001-9500`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replays(pub(crate) RangeInclusive<u64>);

impl FromStr for Replays {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            _ if text == "all" => Ok(Self(1..=u64::MAX)),
            (Ok(first @ 1..), Ok(last)) if first <= last => Ok(Self(first..=last)),
            _ => Err(InputError::new("write all, a game's number from 1, or FIRST-LAST")),
        }
    }
}

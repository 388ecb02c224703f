//! When a search must end.

use std::time::Duration;

use crate::InputError;
use crate::text::quoted;

/// The deepest that any search or perft goes, in plies.
pub const MAX_DEPTH: u32 = 200;

/// A search ends at the first limit that it meets. With none, it runs until it is stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Plies to look ahead.
    pub depth: Option<u32>,
    /// Positions to visit, over all threads.
    pub nodes: Option<u64>,
    /// Time for this move.
    pub time: Option<Duration>,
    /// The mover's clock, from which the search picks its own time.
    pub clock: Option<Clock>,
    /// Look only for a forced win in at most this many of the mover's moves, and prove the shortest.
    pub mate: Option<u32>,
}

impl Limits {
    /// A limit of depth alone.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A limit of nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A limit of time alone.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// Whether nothing but a stop signal ends the search.
    pub fn is_unbounded(&self) -> bool {
        *self == Self::default()
    }
}

/// A player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is added, this one included.
    pub moves_to_go: Option<u32>,
    /// The time that each move loses outside the search.
    pub overhead: Duration,
}

impl Clock {
    /// The allowance for [`overhead`](Self::overhead) unless a user gives another.
    pub const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

    /// A clock for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None, overhead: Self::DEFAULT_OVERHEAD }
    }
}

/// Reads `500ms`, `2s`, `1.5m` or `1h`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, InputError> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let lower = text.trim().to_ascii_lowercase();
    let number = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match &lower[number.len()..] {
        "ms" => Some(0.001),
        "" | "s" | "sec" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let seconds = number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| number * unit);
    match seconds {
        Some(seconds) if (0.0..=YEAR).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds.abs()))
        }
        _ => Err(InputError::new(format!(
            "{} is not a duration of up to a year; write it like 500ms, 2s or 1m",
            quoted(text)
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_have_units() {
        for (text, millis) in
            [("500ms", 500), ("2s", 2000), ("1m", 60_000), ("0.25", 250), (" 3 S ", 3000)]
        {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "s", "-1", "nan", "inf", "1e30", "2 days", "1,5s"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}

//! How long a bot may think.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use plywood_core::text::quoted;
use plywood_core::{InputError, parse_duration};

/// Protocols count in milliseconds.
const SHORTEST: Duration = Duration::from_millis(1);

/// A bot's limits. It moves at the first that it meets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allowance {
    /// Plies to look ahead.
    pub depth: Option<u32>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Time for each move.
    pub time: Option<Duration>,
    /// A clock for the game.
    pub clock: Option<TimeControl>,
}

impl Allowance {
    /// The time for each move of a bot that was given no limit at all.
    pub const DEFAULT_TIME: Duration = Duration::from_millis(100);

    pub(super) fn is_timed(&self) -> bool {
        self.time.is_some() || self.clock.is_some()
    }

    pub(super) fn check(&self) -> Result<(), InputError> {
        if self.time.is_some() && self.clock.is_some() {
            return Err(InputError::new("give a time for each move or a clock, not both"));
        }
        if self.time.is_some_and(|time| time < SHORTEST) {
            return Err(InputError::new("the time for a move must be 1ms or more"));
        }
        Ok(())
    }

    /// About a quarter of the effort.
    pub(crate) fn quartered(&self) -> Self {
        let quarter = |time: Duration| (time / 4).max(SHORTEST.min(time));
        let clock = |clock: TimeControl| TimeControl {
            base: quarter(clock.base),
            increment: quarter(clock.increment),
            ..clock
        };
        Self {
            depth: self
                .depth
                .map(|depth| if depth > 4 { depth - 2 } else { depth - u32::from(depth > 1) }),
            nodes: self.nodes.map(|nodes| nodes.div_ceil(4)),
            time: self.time.map(quarter),
            clock: self.clock.map(clock),
        }
    }

    /// Takes each missing limit from `common`. A time and a clock replace each other.
    pub(super) fn filled_from(&self, common: &Self) -> Self {
        let Self { time, clock, .. } = *if self.is_timed() { self } else { common };
        let (depth, nodes) = (self.depth.or(common.depth), self.nodes.or(common.nodes));
        let filled = Self { depth, nodes, time, clock };
        if filled == Self::default() {
            Self { time: Some(Self::DEFAULT_TIME), ..filled }
        } else {
            filled
        }
    }
}

/// As in a bot's description: `depth=6,tc=10+0.1`.
impl fmt::Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = [
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.time.map(|time| format!("time={}s", seconds(time))),
            self.clock.map(|clock| format!("tc={clock}")),
        ];
        f.write_str(&limits.into_iter().flatten().collect::<Vec<_>>().join(","))
    }
}

/// The rules of a clock, written `[MOVES/]TIME[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The moves after which `base` is added again.
    pub(crate) moves: Option<NonZero<u32>>,
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
}

impl FromStr for TimeControl {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::read(text).ok_or_else(|| {
            InputError::new(format!(
                "{} is not a time control; write it in seconds, like 10+0.1, 40/60 or 1:30+1",
                quoted(text)
            ))
        })
    }
}

impl TimeControl {
    fn read(text: &str) -> Option<Self> {
        let (moves, times) = match text.split_once('/') {
            Some((moves, times)) => (Some(moves.trim().parse().ok()?), times),
            None => (None, text),
        };
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let minutes = Duration::from_secs(60) * minutes.trim().parse::<u16>().ok()?.into();
        let (base, increment) =
            (minutes + parse_duration(seconds).ok()?, parse_duration(increment).ok()?);
        (base + increment >= SHORTEST).then_some(Self { moves, base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.base))?;
        if !self.increment.is_zero() {
            write!(f, "+{}", seconds(self.increment))?;
        }
        Ok(())
    }
}

/// `as_secs_f64` adds two parts, and so would give 1.14 s as 1.1400000000000001.
fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_read_as_people_write_them() {
        for (text, meant) in [
            ("10+0.1", "10+0.1"),
            ("40/60", "40/60"),
            (" 40 / 1:30 + 500ms ", "40/90+0.5"),
            ("2m+0", "120"),
            ("0+1.14", "0+1.14"),
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), meant);
        }
        for text in ["", "0", "0/60", "10+", "+1", "-1+1", "10+0,1", "40/60/20", "fast", "1+1+1"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_bots_own_limits_come_first() {
        let common = Allowance { nodes: Some(9), clock: "5".parse().ok(), ..Allowance::default() };
        let own = Allowance { time: Some(Duration::from_secs(2)), ..Allowance::default() };
        assert_eq!(own.filled_from(&common).to_string(), "nodes=9,time=2s");
        assert_eq!(Allowance::default().filled_from(&common), common);
        let unlimited = Allowance::default();
        assert_eq!(unlimited.filled_from(&unlimited).to_string(), "time=0.1s");
    }
}

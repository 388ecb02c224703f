//! The `go` command of UCI and UGI.

use std::time::Duration;

use plywood_core::text::quoted;
use plywood_core::{Clock, InputError, Limits, MAX_DEPTH};

use super::Manner;

const NUMBERED: [&str; 6] = ["movestogo", "depth", "nodes", "mate", "movetime", "perft"];
const PLAIN: [&str; 3] = ["searchmoves", "ponder", "infinite"];

/// The time for a `go` whose only limits could not be used. Its sender expects a move.
pub const FALLBACK_TIME: Duration = Duration::from_millis(100);

pub struct Go<M> {
    pub limits: Limits,
    pub only: Vec<M>,
    pub ponder: bool,
    /// The answer must wait for `stop`.
    pub infinite: bool,
    pub perft: Option<u32>,
}

impl<M> Default for Go<M> {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            only: Vec::new(),
            ponder: false,
            infinite: false,
            perft: None,
        }
    }
}

impl<M> Go<M> {
    pub fn manner(&self) -> Manner {
        let (has_limits, is_perft) = (!self.limits.is_unbounded(), self.perft.is_some());
        Manner { ponder: self.ponder, infinite: self.infinite, has_limits, is_perft }
    }

    /// Reads the arguments. What is wrong with them goes to `complaints`, and the rest counts.
    ///
    /// `seats` has what stands before `time` and `inc` for each seat, and `side` is the mover's.
    pub fn read(
        arguments: &str,
        (seats, side): (&[String], &str),
        read_move: impl Fn(&str) -> Result<M, InputError>,
        overhead: Duration,
        complaints: &mut Vec<String>,
    ) -> Self {
        let (mut go, mut clock, mut has_time, mut has_other_time) =
            (Self::default(), Clock::new(Duration::ZERO, Duration::ZERO), false, false);
        let is_clock = |word: &str| {
            let seat = word.strip_suffix("time").or(word.strip_suffix("inc"));
            seats.iter().any(|known| Some(known.as_str()) == seat)
        };
        let is_argument =
            |word: &&str| !NUMBERED.contains(word) && !PLAIN.contains(word) && !is_clock(word);
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "searchmoves" => {
                    while let Some(text) = words.next_if(is_argument) {
                        match read_move(text) {
                            Ok(mv) => go.only.push(mv),
                            Err(error) => complaints.push(format!("searchmoves: {error}")),
                        }
                    }
                }
                _ if is_argument(&word) => {
                    complaints.push(format!("go has no argument {}", quoted(word)))
                }
                _ => {
                    let text = words.next_if(is_argument).unwrap_or_default();
                    let Ok(number) = text.parse::<i128>() else {
                        complaints
                            .push(format!("{word} needs a whole number, not {}", quoted(text)));
                        continue;
                    };
                    // Some programs send a clock below zero when a player is late.
                    let number = u64::try_from(number.max(0)).unwrap_or(u64::MAX);
                    let (millis, plies) =
                        (Duration::from_millis(number), number.min(MAX_DEPTH.into()) as u32);
                    match word.strip_prefix(side).unwrap_or(word) {
                        "time" => (clock.remaining, has_time) = (millis, true),
                        "inc" => clock.increment = millis,
                        "movestogo" => clock.moves_to_go = (number > 0).then_some(plies),
                        "depth" => go.limits.depth = Some(plies),
                        "nodes" => go.limits.nodes = Some(number),
                        "mate" => go.limits.mate = Some(plies.max(1)),
                        "movetime" => go.limits.time = Some(millis),
                        "perft" => go.perft = Some(plies),
                        other => has_other_time |= other.ends_with("time"),
                    }
                }
            }
        }
        clock.overhead = overhead;
        go.limits.clock = has_time.then_some(clock);
        if go.limits.is_unbounded()
            && !go.infinite
            && go.perft.is_none()
            && (has_other_time || !complaints.is_empty())
        {
            complaints.push(format!(
                "go has no usable limit for the side to move, so it takes {FALLBACK_TIME:?}"
            ));
            go.limits.time = Some(FALLBACK_TIME);
        }
        go.infinite |= go.limits.is_unbounded() && !go.ponder && go.perft.is_none();
        go
    }
}

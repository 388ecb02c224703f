//! The `go` command.

use std::time::Duration;

use plywood_chess::{Move, Position};
use plywood_core::text::quoted;
use plywood_core::{Clock, Limits, MAX_DEPTH, Notation, Position as _, Seat, Turn};

const NUMBERED: [&str; 10] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft"];
const PLAIN: [&str; 3] = ["searchmoves", "ponder", "infinite"];

/// The time for a `go` whose only limits could not be used. Its sender expects a move.
const FALLBACK_TIME: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub only: Vec<Move>,
    pub ponder: bool,
    /// The answer must wait for `stop`.
    pub infinite: bool,
    pub perft: Option<u32>,
}

impl Go {
    /// Reads the arguments. What is wrong with them goes to `complaints`, and the rest counts.
    pub fn read(
        arguments: &str,
        position: &Position,
        overhead: Duration,
        complaints: &mut Vec<String>,
    ) -> Self {
        let side = if position.turn() == Turn::Player(Seat(0)) { "w" } else { "b" };
        let (mut go, mut clock, mut has_time, mut has_other_time) =
            (Self::default(), Clock::new(Duration::ZERO, Duration::ZERO), false, false);
        let is_argument = |word: &&str| !NUMBERED.contains(word) && !PLAIN.contains(word);
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "searchmoves" => {
                    while let Some(text) = words.next_if(is_argument) {
                        match position.read_move_or_explain(text) {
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

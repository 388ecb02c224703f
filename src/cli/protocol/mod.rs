//! The engine's side of UCI, UGI and Hub: what the three have in common.
//!
//! One thread reads the input and another searches. Both report to the session, which therefore
//! never waits on either, and can answer `stop` and `isready` at any time.

pub mod desk;
pub mod go;
mod session;

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::mpsc::{self, Sender};

use plywood_arena::outside::engine::{Dialect, Message};
use plywood_core::text::{printable, quoted};
use plywood_core::{InputError, Report, Signals};

use crate::cli::input;
use session::Session;

pub const NO_POSITION: &str = "there is no valid position; send one";

/// An engine, as one protocol commands it.
pub trait Speaker {
    const DIALECT: Dialect;
    /// The command that sets a position.
    const POSITION: &str;
    /// Its commands, beside that and those that every dialect has.
    const OWN_COMMANDS: &[&str];

    /// Carries out a command, while no search runs. A `go` gives the search to start.
    fn execute(&mut self, command: &str, arguments: &str) -> anyhow::Result<Option<Job>>;
}

/// A search. Its work ends with the line that gives its answer.
pub struct Job {
    pub manner: Manner,
    pub work: Work,
}

type Work = Box<dyn FnOnce(&Signals) -> String + Send>;

/// What a search waits for.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub ponder: bool,
    /// The answer must wait for `stop`.
    pub infinite: bool,
    pub has_limits: bool,
    pub is_perft: bool,
}

enum Event {
    Line(String),
    /// A line that is too long to be a command.
    Overlong,
    EndOfInput,
    /// The search has ended, and this is its last line.
    Finished(String),
}

/// Talks on standard input and output, until `quit` or the end of the input.
pub fn serve(speaker: impl Speaker) -> anyhow::Result<()> {
    let (events, inbox) = mpsc::channel();
    let mut session = Session::new(speaker, events.clone())?;
    std::thread::Builder::new().spawn(move || {
        // Input that cannot be read has ended.
        let _ = read_lines(&events);
        let _ = events.send(Event::EndOfInput);
    })?;
    while !session.is_over() {
        session.handle(inbox.recv()?)?;
    }
    Ok(())
}

fn read_lines(events: &Sender<Event>) -> anyhow::Result<()> {
    while let Some(line) = input::line()? {
        let text = line.text.trim_start_matches('\u{FEFF}').trim();
        events.send(if line.is_overlong {
            Event::Overlong
        } else {
            Event::Line(text.to_owned())
        })?;
    }
    Ok(())
}

pub fn say(line: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{line}\n").as_bytes())
}

/// Says a line during a search, which nobody needs any more if that fails.
pub fn say_or_stop(line: impl Display, signals: &Signals) {
    if say(line).is_err() {
        signals.stop();
    }
}

/// The line that tells the user something. It is only one, so that no text can pass for a command.
pub fn remark(dialect: Dialect, text: impl Display) -> String {
    let text = printable(&text.to_string());
    match (dialect, text.strip_prefix("error: ")) {
        (Dialect::Hub, Some(error)) => format!("error {}", Message::pair("message", error)),
        (Dialect::Hub, None) => format!("info {}", Message::pair("message", &text)),
        _ => format!("info string {text}"),
    }
}

/// The `id` lines of UCI and UGI.
pub fn identity() -> String {
    format!("id name Plywood {}\nid author the Plywood authors", env!("CARGO_PKG_VERSION"))
}

/// The `info` of UCI and UGI on the line of a `rank`.
pub fn info<M>(report: &Report<M>, rank: usize, score: &str, pv: &[String]) -> String {
    let Report { depth, selective_depth, nodes, elapsed, hash_permille, .. } = *report;
    let (speed, millis) = (nodes as f64 / elapsed.as_secs_f64().max(1e-6), elapsed.as_millis());
    format!(
        "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} nodes {nodes} \
         nps {speed:.0} hashfull {hash_permille} time {millis} pv {}",
        pv.join(" ")
    )
}

/// The last line of a search in UCI and UGI.
pub fn best_move(pv: &[String]) -> String {
    match pv {
        [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
        [best] => format!("bestmove {best}"),
        [] => "bestmove 0000".to_owned(),
    }
}

/// The declaration of an option that takes a number.
pub fn spin<T: Display>(
    dialect: Dialect,
    name: &str,
    default: T,
    range: &RangeInclusive<T>,
) -> String {
    let (least, most) = (range.start(), range.end());
    match dialect {
        Dialect::Hub => {
            format!("param name={name} value={default} type=int min={least} max={most}")
        }
        _ => format!("option name {name} type spin default {default} min {least} max {most}"),
    }
}

/// The value for such an option.
pub fn number(name: &str, value: &str, range: RangeInclusive<usize>) -> Result<usize, InputError> {
    value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most, value) = (range.start(), range.end(), quoted(value));
        InputError::new(format!("option {name} takes a number from {least} to {most}, not {value}"))
    })
}

/// Reads the arguments of `setoption`: `name NAME [value VALUE]`.
pub fn name_and_value(arguments: &str) -> Result<(&str, &str), InputError> {
    let Some(("", rest)) = split_at_word(arguments, "name") else {
        return Err(InputError::new("expected `setoption name NAME value VALUE`"));
    };
    Ok(split_at_word(rest, "value").unwrap_or((rest, "")))
}

/// Reads the arguments of `position`: the text after `fen` or else none for `startpos`, and the moves.
pub fn start_and_moves(arguments: &str) -> Result<(Option<&str>, &str), InputError> {
    let (start, moves) = split_at_word(arguments, "moves").unwrap_or((arguments, ""));
    match split_at_word(start, "fen") {
        Some(("", fen)) => Ok((Some(fen), moves)),
        _ if start == "startpos" => Ok((None, moves)),
        _ => Err(InputError::new(
            "expected `position startpos` or `position fen FEN`, and then `moves ...`",
        )),
    }
}

/// Splits `text` around the first whole `word`.
pub fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let is_edge = |c: Option<char>| c.is_none_or(char::is_whitespace);
    let mut splits =
        text.match_indices(word).map(|(at, _)| (&text[..at], &text[at + word.len()..]));
    let (before, after) = splits.find(|(before, after)| {
        is_edge(before.chars().next_back()) && is_edge(after.chars().next())
    })?;
    Some((before.trim(), after.trim()))
}

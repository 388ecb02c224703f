//! The engine's side of the Universal Chess Interface.
//!
//! One thread reads the input and another searches. Both report to the session, which therefore
//! never waits on either, and can answer `stop` and `isready` at any time.

mod go;
mod options;
mod position;
mod searcher;
mod session;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};

use plywood_core::text::printable;

use crate::input;
use session::Session;

enum Event {
    Line(String),
    /// A line that is too long to be a command.
    Overlong,
    EndOfInput,
    /// The search has ended, and this is its last line.
    Finished(String),
}

/// Talks UCI on standard input and output, until `quit` or the end of the input.
pub fn serve() -> anyhow::Result<()> {
    let (events, inbox) = mpsc::channel();
    let mut session = Session::new(events.clone())?;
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

fn say(line: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{line}\n").as_bytes())
}

/// Tells the user something. It stays on one line, so that no text can pass for a command.
fn remark(text: impl Display) -> io::Result<()> {
    say(format_args!("info string {}", printable(&text.to_string())))
}

/// Splits `text` around the first whole `word`.
fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let is_edge = |c: Option<char>| c.is_none_or(char::is_whitespace);
    let mut splits =
        text.match_indices(word).map(|(at, _)| (&text[..at], &text[at + word.len()..]));
    let (before, after) = splits.find(|(before, after)| {
        is_edge(before.chars().next_back()) && is_edge(after.chars().next())
    })?;
    Some((before.trim(), after.trim()))
}

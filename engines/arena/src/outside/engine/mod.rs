//! A client for engines that speak UCI, UGI or Hub.

mod answer;
mod dialect;
mod hub;
mod options;

use plywood_core::text::{printable, quoted};
use plywood_core::{Error, InputError};

use super::paths::takes_path;
use super::{Fault, Launch, Patience, Process, cannot_start};

pub use answer::{Answer, HUB_WIN, plies_to_mate};
pub(crate) use dialect::Go;
pub use dialect::{Dialect, Words};
pub use hub::Message;
pub(crate) use options::Declared;

/// A running engine. It is ended when this is dropped.
pub struct Engine {
    pub(crate) process: Process,
    pub(crate) dialect: Dialect,
    declared: Vec<Declared>,
    switched_on: &'static [&'static str],
    /// Whether it has answered all that it was asked, and so would hear a `quit`.
    idle: bool,
}

impl Engine {
    /// Starts a program with its arguments, and waits until it says that it speaks UCI.
    pub fn start(command: &str, patience: Patience<'_>) -> Result<Self, Error> {
        let mut engine = Self::spawn(&Launch { command, ..Launch::default() }, Dialect::Uci)?;
        match engine.greet(patience) {
            Ok(_) => Ok(engine),
            Err(Fault::Interrupted) => Err(Error::Failed("interrupted".to_owned())),
            Err(fault) => Err(cannot_start(command, format!("asked for uci, it {fault}")).into()),
        }
    }

    /// Gets ready for a game in which these options, and no others of their kind, are on.
    pub fn new_game(
        &mut self,
        switches: &'static [&'static str],
        patience: Patience<'_>,
    ) -> Result<(), Fault> {
        self.announce_game(switches)?;
        self.await_pong(patience)
    }

    /// The same, but it leaves the [wait](Self::await_pong) to the caller.
    pub(crate) fn announce_game(&mut self, switches: &'static [&'static str]) -> Result<(), Fault> {
        let (before, dialect) = (std::mem::replace(&mut self.switched_on, switches), self.dialect);
        let off = before.iter().filter(|name| !switches.contains(name)).map(|name| (name, "false"));
        let on = switches.iter().filter(|name| !before.contains(name)).map(|name| (name, "true"));
        let settings: String =
            off.chain(on).map(|(name, to)| dialect.set_option(name, to)).collect();
        self.tell(&format!("{settings}{}\n{}\n", dialect.words().new_game, dialect.words().ping))
    }

    /// Whether the engine has said that it has this option.
    pub fn has_option(&self, name: &str) -> bool {
        self.option(name).is_some()
    }

    /// The leaves under each move, by `go perft`, after `moves` from `start`.
    ///
    /// There is no list if the engine searches instead, or says that it does not know the command.
    pub fn divide(
        &mut self,
        start: &str,
        moves: &[String],
        depth: u32,
        patience: Patience<'_>,
    ) -> Result<Option<Vec<(String, u64)>>, Fault> {
        // What the engine said after its last total, such as its time, must not pass for this one.
        self.await_ready("", patience)?;
        let mut counts = Vec::new();
        self.exchange(&format!("{}go perft {depth}\n", position(start, moves)), patience, |line| {
            let line = line.to_ascii_lowercase();
            let words: Vec<_> =
                line.split([' ', '\t', ':', '-']).filter(|w| !w.is_empty()).collect();
            let is_total =
                matches!(words[..], ["nodes" | "total", ..]) || line.parse::<u64>().is_ok();
            match words[..] {
                _ if is_total => return Some(Some(std::mem::take(&mut counts))),
                ["bestmove" | "unknown", ..] | ["info", "depth", ..] => return Some(None),
                [mv, leaves] if mv.contains(|c: char| c.is_ascii_digit()) => {
                    counts.extend(leaves.parse().map(|leaves| (mv.to_owned(), leaves)));
                }
                _ => {}
            }
            None
        })
    }

    pub(crate) fn spawn(launch: &Launch<'_>, dialect: Dialect) -> Result<Self, InputError> {
        let process = Process::start(launch, &[])?;
        Ok(Self { process, dialect, declared: Vec::new(), switched_on: &[], idle: false })
    }

    /// Learns its options, and returns all that it has said.
    pub(crate) fn greet(&mut self, patience: Patience<'_>) -> Result<Vec<String>, Fault> {
        let (dialect, words, mut said) = (self.dialect, self.dialect.words(), Vec::new());
        self.exchange(&format!("{}\n", words.hello), patience, |line| {
            said.push(line.to_owned());
            (dialect.command(line).0 == words.welcome).then_some(())
        })?;
        let options =
            said.iter().map(|line| dialect.command(line)).filter(|it| it.0 == words.option);
        self.declared = options.filter_map(|(_, text)| Declared::read(dialect, text)).collect();
        Ok(said)
    }

    /// Refuses an option that the engine does not have, or a value that it has said it does not take.
    pub(crate) fn check_option(&self, name: &str, value: &str) -> Result<(), InputError> {
        let unknown = || {
            let names: Vec<_> = self.declared.iter().map(Declared::name).collect();
            let known = if names.is_empty() { "none".into() } else { printable(&names.join(", ")) };
            InputError::new(format!("it has no option {}; it has: {known}", quoted(name)))
        };
        self.option(name).ok_or_else(unknown)?.check(value)
    }

    /// Whether the option takes text, and this is neither its default nor a word for nothing.
    pub(crate) fn is_own_text(&self, name: &str, value: &str) -> bool {
        self.option(name).is_some_and(|option| option.is_own_text(value))
    }

    /// An engine that answers with an error has refused them.
    pub(crate) fn set_options(
        &mut self,
        options: &[(String, String)],
        patience: Patience<'_>,
    ) -> Result<(), Fault> {
        let (dialect, words) = (self.dialect, self.dialect.words());
        let command = |(name, value): &(String, String)| match self.option(name) {
            Some(option) => option.command(dialect, value),
            None => dialect.set_option(name, value),
        };
        // A Hub engine loads what it needs only once it has all of them.
        let (ask, answer) =
            if dialect == Dialect::Hub { ("init", "ready") } else { (words.ping, words.pong) };
        let request = options.iter().map(command).collect::<String>() + ask + "\n";
        let mut complaint = None;
        self.exchange(&request, patience, |line| {
            if is_complaint(line, options) {
                complaint.get_or_insert_with(|| quoted(line));
            }
            (dialect.command(line).0 == answer).then_some(())
        })?;
        complaint.map_or(Ok(()), |said| Err(Fault::Refused(format!("its options: {said}"))))
    }

    /// Searches after `moves` from `start`. `limits` is what follows `go`.
    pub fn search(
        &mut self,
        start: &str,
        moves: &[String],
        limits: &str,
        patience: Patience<'_>,
    ) -> Result<Answer, Fault> {
        self.answer(&format!("{}go {limits}\n", position(start, moves)), patience)
    }

    /// Sends lines that start a search or end one, and waits for its move.
    pub(crate) fn answer(
        &mut self,
        request: &str,
        patience: Patience<'_>,
    ) -> Result<Answer, Fault> {
        let mut answer = Answer::default();
        self.add_to_answer(&mut answer, request, patience).map(|()| answer)
    }

    /// The same for a search of which some may be known, or must be known after a fault.
    pub(crate) fn add_to_answer(
        &mut self,
        answer: &mut Answer,
        request: &str,
        patience: Patience<'_>,
    ) -> Result<(), Fault> {
        let dialect = self.dialect;
        self.exchange(request, patience, |line| answer.read(dialect, line))
    }

    /// The lines that search a position. UGI has an engine confirm the position first, so that is sent now.
    pub(crate) fn prepare(
        &mut self,
        position: &str,
        go: &str,
        patience: Patience<'_>,
    ) -> Result<String, Fault> {
        match self.dialect {
            Dialect::Ugi => self.await_ready(position, patience).map(|()| go.to_owned()),
            _ => Ok([position, go].concat()),
        }
    }

    /// Sends lines whose answer is read later.
    pub(crate) fn tell(&mut self, lines: &str) -> Result<(), Fault> {
        self.idle = false;
        self.process.ask(lines)
    }

    pub(crate) fn option(&self, name: &str) -> Option<&Declared> {
        self.declared.iter().find(|option| option.is_named(name))
    }

    /// Sends `lines`, and waits until it has dealt with them.
    pub(crate) fn await_ready(&mut self, lines: &str, patience: Patience<'_>) -> Result<(), Fault> {
        self.tell(&format!("{lines}{}\n", self.dialect.words().ping))?;
        self.await_pong(patience)
    }

    pub(crate) fn await_pong(&mut self, patience: Patience<'_>) -> Result<(), Fault> {
        let dialect = self.dialect;
        self.listen(patience, |line| {
            (dialect.command(line).0 == dialect.words().pong).then_some(())
        })
    }

    /// Sends `request`, and shows `read` each line until it has the answer.
    pub(crate) fn exchange<T>(
        &mut self,
        request: &str,
        patience: Patience<'_>,
        read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        self.tell(request)?;
        self.listen(patience, read)
    }

    fn listen<T>(
        &mut self,
        patience: Patience<'_>,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        loop {
            if let Some(answer) = read(&self.process.read_line(patience)?) {
                self.idle = true;
                return Ok(answer);
            }
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if self.idle {
            self.process.dismiss("quit\n");
        }
    }
}

/// Whether a line is an error, or tells of a failure with a file that an option names.
fn is_complaint(line: &str, options: &[(String, String)]) -> bool {
    const FAILURES: [&str; 6] = ["error", "fail", "cannot", "unable", "invalid", " not "];
    let said = line.trim_start_matches("info string").trim_start().to_ascii_lowercase();
    let is_named = |(name, value): &(String, String)| {
        takes_path(name) && value.len() > 1 && line.contains(value)
    };
    said.starts_with("error")
        || options.iter().any(is_named) && FAILURES.iter().any(|word| said.contains(word))
}

fn position(start: &str, moves: &[String]) -> String {
    Dialect::Uci.position(&format!("position fen {start}"), &moves.join(" "))
}

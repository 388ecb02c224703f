//! A client for engines that speak the Universal Chess Interface.

mod options;

use std::fmt::Write;

use plywood_core::text::{printable, quoted};
use plywood_core::{Error, InputError, Score};

use super::paths::takes_path;
use super::process::Process;
use super::{Fault, Patience, Program, cannot_start};
use options::Declared;

/// A running engine. It is ended when this is dropped.
pub struct Engine {
    process: Process,
    declared: Vec<Declared>,
    switched_on: &'static [&'static str],
    /// Whether it has answered all that it was asked, and so would hear a `quit`.
    idle: bool,
}

/// The move that ends a search, and the engine's last word on its best line.
#[derive(Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The move, as the engine wrote it.
    pub best: String,
    /// Its score.
    pub score: Option<Score>,
    /// The depth of that score.
    pub depth: Option<u32>,
    /// The nodes that it has searched.
    pub nodes: Option<u64>,
}

impl Engine {
    /// Starts a program with its arguments, and waits until it says that it speaks UCI.
    pub fn start(command: &str, patience: Patience<'_>) -> Result<Self, Error> {
        let mut engine = Self::spawn(command)?;
        match engine.greet(patience) {
            Ok(()) => Ok(engine),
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
        let before = std::mem::replace(&mut self.switched_on, switches);
        let off = before.iter().filter(|name| !switches.contains(name)).map(|name| (name, "false"));
        let on = switches.iter().filter(|name| !before.contains(name)).map(|name| (name, "true"));
        let settings: String = off.chain(on).map(|(name, to)| options::command(name, to)).collect();
        self.await_ready(&format!("{settings}ucinewgame\n"), patience)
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

    pub(crate) fn spawn(command: &str) -> Result<Self, InputError> {
        let program = Program::find(command)?;
        let process = Process::start(&program).map_err(|cause| cannot_start(command, cause))?;
        Ok(Self { process, declared: Vec::new(), switched_on: &[], idle: false })
    }

    pub(crate) fn greet(&mut self, patience: Patience<'_>) -> Result<(), Fault> {
        self.process.ask("uci\n")?;
        while !self.idle {
            let line = self.process.read_line(patience)?;
            self.declared.extend(Declared::read(&line));
            self.idle = line == "uciok";
        }
        Ok(())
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
        let command = |(name, value): &(String, String)| match self.option(name) {
            Some(option) => option.command(value),
            None => options::command(name, value),
        };
        let request = options.iter().map(command).collect::<String>() + "isready\n";
        let mut complaint = None;
        self.exchange(&request, patience, |line| {
            if is_complaint(line, options) {
                complaint.get_or_insert_with(|| quoted(line));
            }
            (line == "readyok").then_some(())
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
        let mut answer = Answer::default();
        let request = format!("{}go {limits}\n", position(start, moves));
        self.exchange(&request, patience, |line| answer.read(line))?;
        Ok(answer)
    }

    fn option(&self, name: &str) -> Option<&Declared> {
        self.declared.iter().find(|option| option.is_named(name))
    }

    fn await_ready(&mut self, lines: &str, patience: Patience<'_>) -> Result<(), Fault> {
        let is_ready = |line: &str| (line == "readyok").then_some(());
        self.exchange(&format!("{lines}isready\n"), patience, is_ready)
    }

    /// Sends `request`, and shows `read` each line until it has the answer.
    fn exchange<T>(
        &mut self,
        request: &str,
        patience: Patience<'_>,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        self.idle = false;
        self.process.ask(request)?;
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
    let mut line = format!("position fen {start}{}", if moves.is_empty() { "" } else { " moves" });
    for mv in moves {
        // Writing to a string cannot fail.
        let _ = write!(line, " {mv}");
    }
    line + "\n"
}

impl Answer {
    /// Takes in a line of a search's output. There is something at the last.
    fn read(&mut self, line: &str) -> Option<()> {
        let mut words = line.split_ascii_whitespace();
        match words.next()? {
            "info" => self.read_info(words),
            "bestmove" => {
                words.next().unwrap_or_default().clone_into(&mut self.best);
                return Some(());
            }
            _ => {}
        }
        None
    }

    fn read_info<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) {
        let (mut score, mut depth) = (None, None);
        while let Some(word) = words.next() {
            let mut number = || words.next()?.parse::<i32>().ok();
            match word {
                "string" => break,
                "nodes" => self.nodes = words.next().and_then(|nodes| nodes.parse().ok()),
                "multipv" if number() > Some(1) => return,
                "depth" => depth = number().and_then(|depth| depth.try_into().ok()),
                "cp" => score = number().map(Score::Cp),
                "mate" => score = number().map(Score::Mate),
                _ => {}
            }
        }
        if score.is_some() {
            (self.score, self.depth) = (score, depth.or(self.depth));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_score_of_the_best_line_counts() {
        let mut answer = Answer::default();
        for line in [
            "a banner",
            "info depth 6 score cp 20 pv d2d4",
            "info  depth 7\tseldepth 9 multipv 1 score mate -3 upperbound pv e2e4",
            "info depth 7 multipv 2 score cp -80 pv a2a3",
            "info depth 8 currmove e2e4 nodes 5000000000",
            "info string depth 30 score cp 999 bestmove a2a4",
        ] {
            assert_eq!(answer.read(line), None, "{line}");
        }
        assert_eq!(answer.read("bestmove e2e4 ponder e7e5"), Some(()));
        let best = "e2e4".to_owned();
        assert_eq!(
            answer,
            Answer {
                best,
                score: Some(Score::Mate(-3)),
                depth: Some(7),
                nodes: Some(5_000_000_000)
            }
        );
    }
}

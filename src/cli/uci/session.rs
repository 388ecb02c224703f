//! The state of one conversation, and what each command does to it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use plywood_chess::{Chess, Position};
use plywood_core::text::{MAX_LINE_BYTES, quoted};
use plywood_core::{Error, Game, History, Notation, Signals};

use super::go::Go;
use super::options::{Change, Options};
use super::searcher::{Job, Searcher};
use super::{Event, position, remark, say, split_at_word};

const COMMANDS: [&str; 12] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
];

const NO_POSITION: &str = "there is no valid position; send one with `position`";

/// A search whose last line has not been sent yet.
struct Running {
    signals: Arc<Signals>,
    infinite: bool,
    has_limits: bool,
    is_perft: bool,
    /// Its last line, while that must wait for `stop` or `ponderhit`.
    held: Option<String>,
}

impl Running {
    /// Whether it goes on until the other side says something.
    fn is_open_ended(&self) -> bool {
        self.infinite || self.signals.is_pondering()
    }

    fn ponder_hit(&mut self) {
        self.signals.set_pondering(false);
        self.infinite |= !self.has_limits;
    }
}

pub struct Session {
    options: Options,
    /// None after a bad `position`, so that no other position is searched in its place.
    history: Option<History<Position>>,
    searcher: Searcher,
    running: Option<Running>,
    /// Commands that came during a search, with their arguments. A script sends all of its at once.
    waiting: VecDeque<(&'static str, String)>,
    /// For each option, why its last value was refused. Every search tells of it again.
    refusals: BTreeMap<String, String>,
    input_ended: bool,
}

impl Session {
    pub fn new(events: Sender<Event>) -> anyhow::Result<Self> {
        let (options, chess) = (Options::default(), Chess::default());
        let searcher = Searcher::start(chess.engine(&options.engine)?, events)?;
        let history = Some(History::new(chess.start()));
        Ok(Self {
            options,
            history,
            searcher,
            running: None,
            waiting: VecDeque::new(),
            refusals: BTreeMap::new(),
            input_ended: false,
        })
    }

    pub fn is_over(&self) -> bool {
        self.input_ended && self.running.is_none()
    }

    pub fn handle(&mut self, event: Event) -> anyhow::Result<()> {
        match event {
            Event::Line(_) | Event::Overlong if self.input_ended => {}
            Event::Line(line) => self.receive(&line)?,
            Event::Overlong => {
                remark(format_args!("a line of more than {MAX_LINE_BYTES} bytes was skipped"))?;
                // It may have been a position, so the old one no longer counts.
                self.waiting.push_back(("position", String::new()));
            }
            Event::EndOfInput => self.input_ended = true,
            Event::Finished(last_line) => {
                if let Some(running) = &mut self.running {
                    running.held = Some(last_line);
                }
            }
        }
        self.advance()
    }

    /// Takes a line in. As the protocol asks, unknown words before a command are passed over.
    fn receive(&mut self, line: &str) -> anyhow::Result<()> {
        if line.is_empty() {
            return Ok(());
        }
        let command = line
            .split_whitespace()
            .find_map(|word| COMMANDS.into_iter().find(|&command| command == word));
        let Some((command, (skipped, arguments))) =
            command.and_then(|command| Some((command, split_at_word(line, command)?)))
        else {
            return Ok(remark(format_args!("unknown command {}", quoted(line)))?);
        };
        if !skipped.is_empty() {
            remark(format_args!("skipped {} before {command}", quoted(skipped)))?;
        }
        match (command, &self.running) {
            // Once a search is stopped, `readyok` must follow its `bestmove`, and mean what it says.
            ("isready", Some(running)) if !running.signals.is_stopped() => say("readyok")?,
            ("stop", Some(running)) => {
                running.signals.stop();
                // It also ends a search that is still waiting to start.
                self.waiting.push_back((command, String::new()));
            }
            // A partial count is worth nothing, and scripts send `go perft` and `quit` together.
            ("quit", running) => {
                if let Some(running) = running.as_ref().filter(|running| !running.is_perft) {
                    running.signals.stop();
                }
                self.waiting.retain(|(command, arguments)| {
                    *command != "go" || arguments.starts_with("perft")
                });
                self.input_ended = true;
            }
            _ => self.waiting.push_back((command, arguments.to_owned())),
        }
        Ok(())
    }

    /// Sends a last line that may go out, and runs the waiting commands while no search does.
    fn advance(&mut self) -> anyhow::Result<()> {
        loop {
            self.steer()?;
            if let Some(running) = &mut self.running {
                let may_answer = running.signals.is_stopped() || !running.is_open_ended();
                let Some(last_line) = running.held.take_if(|_| may_answer) else { return Ok(()) };
                say(last_line)?;
                self.running = None;
            }
            let Some((command, arguments)) = self.waiting.pop_front() else { return Ok(()) };
            self.execute(command, &arguments)?;
        }
    }

    /// Acts on the waiting commands that are meant for the running search: those before the next `go`.
    fn steer(&mut self) -> std::io::Result<()> {
        let Some(running) = &mut self.running else { return Ok(()) };
        let mut index = 0;
        while let Some(&(command, _)) =
            self.waiting.get(index).filter(|(command, _)| *command != "go")
        {
            match command {
                "stop" => running.signals.stop(),
                "ponderhit" => running.ponder_hit(),
                "isready" if !running.signals.is_stopped() => say("readyok")?,
                _ => {
                    index += 1;
                    continue;
                }
            }
            self.waiting.remove(index);
        }
        let next_go_waits = index < self.waiting.len();
        // Nothing else would ever end it, and what waits behind it would never run.
        if running.is_open_ended() && (next_go_waits || self.input_ended) {
            running.signals.stop();
        }
        Ok(())
    }

    fn execute(&mut self, command: &str, arguments: &str) -> anyhow::Result<()> {
        match command {
            "uci" => {
                let (version, options) =
                    (env!("CARGO_PKG_VERSION"), Options::declarations().join("\n"));
                say(format_args!(
                    "id name Plywood {version}\nid author the Plywood authors\n{options}\nuciok"
                ))?;
            }
            "isready" => say("readyok")?,
            "ucinewgame" => self.searcher.engine().reset(0),
            "setoption" => self.set_option(arguments)?,
            "position" => self.set_position(arguments)?,
            "go" => self.go(arguments)?,
            "d" => match self.history.as_ref().map(History::position) {
                Some(position) => say(format_args!(
                    "{}Fen: {}",
                    crate::board::draw(&position.picture(), Default::default()),
                    position.write_position()
                ))?,
                None => remark(NO_POSITION)?,
            },
            _ => {}
        }
        Ok(())
    }

    fn set_option(&mut self, arguments: &str) -> std::io::Result<()> {
        let mut warnings = Vec::new();
        let changed = self.change_option(arguments, &mut warnings);
        let option = split_at_word(arguments, "value").map_or(arguments, |(name, _)| name);
        self.refusals.remove(&option.to_lowercase());
        if let Err(error) = changed {
            warnings.push(format!("error: {error}"));
            let reminder = format!("searching without `setoption {option}`: {error}");
            self.refusals.insert(option.to_lowercase(), reminder);
        }
        warnings.into_iter().try_for_each(remark)
    }

    fn change_option(&mut self, arguments: &str, warnings: &mut Vec<String>) -> Result<(), Error> {
        match self.options.read_change(arguments)? {
            Change::ClearHash => self.searcher.engine().reset(0),
            Change::Options { options, reloads } => {
                if reloads || options.engine != self.options.engine {
                    *self.searcher.engine() = Chess::tolerant_engine(&options.engine, warnings)?;
                }
                self.options = options;
            }
        }
        Ok(())
    }

    fn set_position(&mut self, arguments: &str) -> std::io::Result<()> {
        let (chess, mut warnings) =
            (if self.options.chess960 { Chess::CHESS960 } else { Chess::default() }, Vec::new());
        let read = position::read(arguments, chess, &mut warnings);
        warnings.extend(read.as_ref().err().map(|error| format!("error: {error}")));
        self.history = read.ok();
        warnings.into_iter().try_for_each(remark)
    }

    fn go(&mut self, arguments: &str) -> anyhow::Result<()> {
        let Some(history) = self.history.clone() else {
            remark(NO_POSITION)?;
            return Ok(say("bestmove 0000")?);
        };
        let (overhead, mut complaints) =
            (Duration::from_millis(self.options.overhead_millis as u64), Vec::new());
        let go = Go::read(arguments, history.position(), overhead, &mut complaints);
        self.refusals.values().chain(&complaints).try_for_each(remark)?;
        let signals = Arc::new(Signals::new());
        signals.set_pondering(go.ponder);
        let (infinite, has_limits, is_perft) =
            (go.infinite, !go.limits.is_unbounded(), go.perft.is_some());
        self.running = Some(Running {
            signals: Arc::clone(&signals),
            infinite,
            has_limits,
            is_perft,
            held: None,
        });
        self.searcher.submit(Job {
            history,
            go,
            lines: self.options.lines,
            shows_chances: self.options.shows_chances,
            threads: self.options.engine.threads,
            signals,
        })
    }
}

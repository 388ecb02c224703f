//! The engine's side of the Universal Chess Interface.

mod options;
mod position;
mod search;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use plywood_arena::outside::engine::Dialect;
use plywood_chess::{Chess, Position};
use plywood_core::{Error, Game, History, Notation, Search};

use crate::cli::batch::lock;
use crate::cli::protocol::go::Go;
use crate::cli::protocol::{self, Job, NO_POSITION, Speaker, identity, say, split_at_word};
use options::{Change, Options};
use search::Task;

pub struct Uci {
    options: Options,
    /// None after a bad `position`, so that no other position is searched in its place.
    history: Option<History<Position>>,
    engine: Arc<Mutex<Box<dyn Search<Position>>>>,
    /// That of the book's and the limited engine's choices in this game.
    seed: u64,
    /// For each option, why its last value was refused. Every search tells of it again.
    refusals: BTreeMap<String, String>,
}

fn remark(text: impl Display) -> std::io::Result<()> {
    say(protocol::remark(Dialect::Uci, text))
}

impl Speaker for Uci {
    const DIALECT: Dialect = Dialect::Uci;
    const POSITION: &str = "position";
    const OWN_COMMANDS: &[&str] = &["debug", "setoption", "register", "d"];

    fn execute(&mut self, command: &str, arguments: &str) -> anyhow::Result<Option<Job>> {
        match command {
            "uci" => {
                say(format_args!("{}\n{}\nuciok", identity(), Options::declarations().join("\n")))?
            }
            "ucinewgame" => self.begin_game(),
            "setoption" => self.set_option(arguments)?,
            "position" => self.set_position(arguments)?,
            "go" => return self.go(arguments),
            "d" => match self.history.as_ref().map(History::position) {
                Some(position) => say(format_args!(
                    "{}Fen: {}",
                    crate::cli::board::draw(&position.picture(), Default::default()),
                    position.write_position()
                ))?,
                None => remark(NO_POSITION)?,
            },
            _ => {}
        }
        Ok(None)
    }
}

impl Uci {
    pub fn new(seed: u64) -> Result<Self, Error> {
        let (options, chess) = (Options::default(), Chess::default());
        let engine = Arc::new(Mutex::new(chess.engine(&options.engine())?));
        Ok(Self {
            options,
            history: Some(History::new(chess.start())),
            engine,
            seed,
            refusals: BTreeMap::new(),
        })
    }

    fn begin_game(&mut self) {
        self.seed = self.seed.wrapping_add(1);
        lock(&self.engine).reset(self.seed);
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
            Change::ClearHash => self.begin_game(),
            Change::Options { options, reloads } => {
                if reloads || options.engine() != self.options.engine() {
                    let mut wanted = options.engine();
                    wanted.seed = self.seed;
                    *lock(&self.engine) = Chess::tolerant_engine(&wanted, warnings)?;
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

    fn go(&mut self, arguments: &str) -> anyhow::Result<Option<Job>> {
        let Some(history) = self.history.clone() else {
            remark(NO_POSITION)?;
            say("bestmove 0000")?;
            return Ok(None);
        };
        let Options { lines, shows_chances, overhead_millis, .. } = self.options;
        let (overhead, mut complaints) =
            (Duration::from_millis(overhead_millis as u64), Vec::new());
        let (root, seats) =
            (history.position(), [0, 1].map(|seat| Dialect::Uci.clock_prefix(seat)));
        let (side, read_move) =
            (&seats[root.mover() as usize], |text: &str| root.read_move_or_explain(text));
        let go = Go::read(arguments, (&seats, side), read_move, overhead, &mut complaints);
        self.refusals.values().chain(&complaints).try_for_each(remark)?;
        let (manner, threads, engine) =
            (go.manner(), self.options.engine().threads, Arc::clone(&self.engine));
        let work = move |signals: &_| {
            Task { history, go, lines, shows_chances, threads, signals }.run(lock(&engine).as_mut())
        };
        Ok(Some(Job { manner, work: Box::new(work) }))
    }
}

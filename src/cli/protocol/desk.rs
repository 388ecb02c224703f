//! Any game's engine with its options and its position, as UGI and Hub offer it.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use plywood_arena::outside::engine::Dialect;
use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::random::{Generator, generator};
use plywood_core::text::quoted;
use plywood_core::{
    Clock, EngineOptions, Error, InputError, MAX_THREADS, Report, Request, Signals, Turn,
};
use plywood_view::{AnyEngine, AnyGame, AnyState};

use super::go::Go;
use super::{Job, NO_POSITION, number, remark, say, say_or_stop, spin};
use crate::cli::batch::lock;

pub const HASH: RangeInclusive<usize> = 1..=MAX_HASH_MIB;
pub const THREADS: RangeInclusive<usize> = 1..=MAX_THREADS;
pub const LINES: RangeInclusive<usize> = 1..=256;
pub const OVERHEAD_MILLIS: RangeInclusive<usize> = 0..=10_000;
const LEVELS: RangeInclusive<usize> = 1..=10;

/// How a protocol tells of a search, given each line's moves in its own words.
pub struct Teller {
    pub info: fn(&Report<String>) -> Vec<String>,
    pub last_line: fn(&[String]) -> String,
}

pub struct Desk {
    dialect: Dialect,
    pub game: Arc<AnyGame>,
    options: EngineOptions,
    engine: Arc<Mutex<AnyEngine>>,
    /// None after a bad position, so that no other is searched in its place.
    pub state: Option<AnyState>,
    lines: usize,
    pub overhead: Duration,
    pub may_ponder: bool,
    dice: Generator,
}

impl Desk {
    pub fn new(dialect: Dialect, game: AnyGame, options: EngineOptions) -> Result<Self, Error> {
        Ok(Self {
            dialect,
            engine: Arc::new(Mutex::new(game.engine(&options)?)),
            state: Some(game.start()),
            game: Arc::new(game),
            lines: 1,
            overhead: Clock::DEFAULT_OVERHEAD,
            may_ponder: false,
            dice: generator(options.seed, 0),
            options,
        })
    }

    /// Goes on with the same options under other rules.
    pub fn change_game(&mut self, game: AnyGame) -> Result<(), Error> {
        *self = Self {
            overhead: self.overhead,
            ..Self::new(self.dialect, game, self.options.clone())?
        };
        Ok(())
    }

    /// A line for each option. Hub's names are in lower case, and it shows only one line.
    pub fn declarations(&self) -> Vec<String> {
        let (dialect, options) = (self.dialect, &self.options);
        let level = options.parse("level").ok().flatten().unwrap_or(*LEVELS.end());
        let usual = [
            ("Hash", "hash", options.hash_mib, HASH),
            ("Threads", "threads", options.threads, THREADS),
            ("Level", "level", level, LEVELS),
            ("Move Overhead", "move-overhead", self.overhead.as_millis() as usize, OVERHEAD_MILLIS),
        ];
        let usual = usual.map(|(name, in_hub, value, range)| {
            spin(dialect, if dialect == Dialect::Hub { in_hub } else { name }, value, &range)
        });
        let lines = (dialect != Dialect::Hub).then(|| spin(dialect, "MultiPV", self.lines, &LINES));
        let constants = self.game.constants().iter().map(|constant| {
            spin(
                dialect,
                constant.name,
                constant.value_in(options).unwrap_or(constant.value),
                &constant.range,
            )
        });
        usual.into_iter().chain(lines).chain(constants).collect()
    }

    /// Any option that is not one of the protocol's goes to the engine. A bad one changes nothing.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let mut options = self.options.clone();
        match name.to_ascii_lowercase().as_str() {
            "hash" => options.hash_mib = number(name, value, HASH)?,
            "threads" => options.threads = number(name, value, THREADS)?,
            "multipv" => self.lines = number(name, value, LINES)?,
            "move overhead" | "move-overhead" => {
                self.overhead = Duration::from_millis(number(name, value, OVERHEAD_MILLIS)? as u64);
            }
            "ponder" => self.may_ponder = value.eq_ignore_ascii_case("true"),
            _ => {
                options.named.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
                options.named.push((name.to_owned(), value.to_owned()));
            }
        }
        if options != self.options {
            (*lock(&self.engine), self.options) = (self.game.engine(&options)?, options);
        }
        Ok(())
    }

    pub fn new_game(&mut self) {
        lock(&self.engine).reset(self.options.seed);
    }

    /// Takes a position in the game's notation or else the start, and moves in the protocol's.
    pub fn set_position(
        &mut self,
        given: Result<(Option<&str>, &str), InputError>,
    ) -> std::io::Result<()> {
        let mut warnings = Vec::new();
        let read = given.and_then(|(start, moves)| {
            let start =
                start.map(|text| self.game.read_position(text, &mut warnings)).transpose()?;
            self.after(start.unwrap_or_else(|| self.game.start()), moves)
        });
        self.take(read, warnings)
    }

    /// Goes on from the position that it has.
    pub fn add_moves(&mut self, moves: &str) -> std::io::Result<()> {
        let state = self.state.take().ok_or(InputError::new(NO_POSITION));
        self.take(state.and_then(|state| self.after(state, moves)), Vec::new())
    }

    fn after(&self, mut state: AnyState, moves: &str) -> Result<AnyState, InputError> {
        for (ply, word) in (1..).zip(moves.split_whitespace()) {
            let illegal =
                || InputError::new(format!("{} is no legal move", quoted(word))).at_ply(ply);
            self.dialect.play(&self.game, &mut state, word).ok_or_else(illegal)?;
        }
        Ok(state)
    }

    fn take(
        &mut self,
        read: Result<AnyState, InputError>,
        mut warnings: Vec<String>,
    ) -> std::io::Result<()> {
        warnings.extend(read.as_ref().err().map(|error| format!("error: {error}")));
        self.state = read.ok();
        warnings.into_iter().try_for_each(|text| say(remark(self.dialect, text)))
    }

    /// The search of the position. Where chance is to move, it rolls.
    pub fn search(&mut self, go: Go<String>, teller: &'static Teller) -> Job {
        let (dialect, lines, state) = (self.dialect, self.lines, self.state.clone());
        let (game, engine, manner) =
            (Arc::clone(&self.game), Arc::clone(&self.engine), go.manner());
        let is_chance = |state: &&AnyState| state.turn() == Turn::Chance;
        let roll = state.as_ref().filter(is_chance).and_then(|it| it.random_move(&mut self.dice));
        let search = move |signals: &Signals| {
            let state = state.ok_or(InputError::new(NO_POSITION))?;
            if let Some(roll) = roll {
                return Ok(vec![dialect.write_move(&game, &state, &roll)]);
            }
            let tell = |report: &Report<String>| {
                let report = report.map_lines(|moves| spell(dialect, &game, &state, moves));
                (teller.info)(&report).iter().for_each(|line| say_or_stop(line, signals));
                report
            };
            let mut request = Request::new(go.limits, signals);
            (request.lines, request.only) = (lines, go.only);
            let report =
                tell(&lock(&engine).search(&state, &request, Some(&mut |it| drop(tell(it))))?);
            report.warnings.iter().for_each(|text| say_or_stop(remark(dialect, text), signals));
            Ok::<_, InputError>(
                report.lines.into_iter().next().map(|line| line.pv).unwrap_or_default(),
            )
        };
        let work = move |signals: &Signals| {
            let complain =
                |error| say_or_stop(remark(dialect, format_args!("error: {error}")), signals);
            (teller.last_line)(&search(signals).map_err(complain).unwrap_or_default())
        };
        Job { manner, work: Box::new(work) }
    }
}

fn spell(dialect: Dialect, game: &AnyGame, state: &AnyState, moves: &[String]) -> Vec<String> {
    let mut state = state.clone();
    let word = |mv: &String| {
        let word = dialect.write_move(game, &state, mv);
        state.play(mv).ok().map(|()| word)
    };
    moves.iter().map_while(word).collect()
}

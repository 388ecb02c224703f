//! An outside UCI engine as a player.

use std::time::Duration;

use plywood_core::text::quoted;
use plywood_core::{Clock, InputError};
use plywood_view::{AnyGame, AnyState};

use super::{Choice, Player, Situation};
use crate::halt::Halt;
use crate::outside::paths::{locate, takes_path};
use crate::outside::uci::Engine;
use crate::outside::{Fault, Patience, Program, cannot_start};
use crate::plan::{Allowance, Bot};

pub struct UciPlayer {
    engine: Engine,
    bot: Bot,
    timeout: Option<Duration>,
    is_set_up: bool,
}

impl UciPlayer {
    /// A player whose engine has not been spoken to yet.
    pub fn new(engine: Engine, bot: &Bot, timeout: Option<Duration>) -> Self {
        Self { engine, bot: bot.clone(), timeout, is_set_up: false }
    }

    /// The bot's options, after those that make a match fair: engines' own defaults differ.
    fn options(&self) -> Vec<(String, String)> {
        let (bot, has) = (&self.bot, |name| self.engine.has_option(name));
        let usual = [
            ("Threads", (bot.threads() > 1 || has("Threads")).then(|| bot.threads().to_string())),
            ("Hash", bot.hash_mib.map(|mib| mib.to_string())),
            ("OwnBook", has("OwnBook").then(|| "false".to_owned())),
            ("Ponder", has("Ponder").then(|| "false".to_owned())),
        ];
        let usual = usual.into_iter().filter(|&(name, _)| bot.option(name).is_none());
        let usual = usual.filter_map(|(name, value)| Some((name.to_owned(), value?)));
        usual.chain(bot.options.iter().cloned()).collect()
    }

    /// Whether its options name files. Engines pass over one that is missing, and play without it.
    fn check_files(&self) -> Result<bool, InputError> {
        let program = Program::find(&self.bot.command)?;
        let mut names_files = false;
        for (name, value) in &self.bot.options {
            if takes_path(name) && self.engine.is_own_text(name, value) {
                names_files = true;
                locate(value, Some(&program)).map_err(|missing| {
                    let (name, missing) = (quoted(name), missing.display());
                    InputError::new(format!(
                        "its option {name} names {missing}, which is not there"
                    ))
                })?;
            }
        }
        Ok(names_files)
    }
}

impl Player for UciPlayer {
    fn check_ready(
        &mut self,
        game: &AnyGame,
        switches: &[&str],
        halt: &Halt<'_>,
        _warn: &dyn Fn(&str),
    ) -> Result<(), InputError> {
        if self.bot.allowance.depth == Some(0) {
            return Err(InputError::new("a UCI engine needs a depth of 1 or more"));
        }
        let patience = Patience::new(self.timeout.unwrap_or(Patience::USUAL), halt);
        let command = &self.bot.command;
        let refuse = |asked, fault| cannot_start(command, format!("asked for {asked}, it {fault}"));
        self.engine.greet(patience).map_err(|fault| refuse("uci", fault))?;
        let options = self.options();
        for (name, value) in &options {
            self.engine.check_option(name, value)?;
        }
        let names_files = self.check_files()?;
        if let Some(name) = switches.iter().find(|name| !self.engine.has_option(name)) {
            return Err(InputError::new(format!(
                "the games need the option {name}, which it lacks"
            )));
        }
        self.engine.set_options(&options, patience).map_err(|fault| refuse("isready", fault))?;
        if names_files {
            // Some engines load their network only when they first search.
            let trial = self.engine.search(&game.start().position(), &[], "depth 1", patience);
            trial.map_err(|fault| refuse("a move", fault))?;
        }
        self.is_set_up = true;
        Ok(())
    }

    fn begin(
        &mut self,
        _seed: u64,
        game: &AnyGame,
        start: &AnyState,
        halt: &Halt<'_>,
    ) -> Result<(), Fault> {
        let patience = Patience::new(self.timeout.unwrap_or(Patience::USUAL), halt);
        if !std::mem::replace(&mut self.is_set_up, true) {
            self.engine.greet(patience)?;
            self.engine.set_options(&self.options(), patience)?;
        }
        self.engine.new_game(game.protocol_switches(start), patience)
    }

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault> {
        let allowance = &self.bot.allowance;
        let time = situation.deadline.or(self.timeout).unwrap_or_else(|| ample_time(allowance));
        let answer = self.engine.search(
            situation.start,
            situation.moves,
            &limits(allowance, &situation.clocks, situation.seat.index()),
            Patience::new(time, situation.halt),
        )?;
        Ok(Choice { mv: answer.best, score: answer.score, depth: answer.depth, resigns: false })
    }
}

/// More than even a slow engine needs to reach its depth or its nodes.
fn ample_time(allowance: &Allowance) -> Duration {
    const SLOW_NODES_A_SECOND: f64 = 5000.0;
    const SECONDS_AT_DEPTH_ZERO: f64 = 0.01;
    const DAY: f64 = 86_400.0;
    let for_nodes = allowance.nodes.map(|nodes| nodes as f64 / SLOW_NODES_A_SECOND);
    let for_depth = allowance.depth.map(|depth| SECONDS_AT_DEPTH_ZERO * f64::from(depth).exp2());
    let seconds = for_nodes.into_iter().chain(for_depth).fold(DAY, f64::min);
    Patience::USUAL + Duration::from_secs_f64(seconds)
}

/// What follows `go`.
fn limits(allowance: &Allowance, clocks: &[Option<Clock>], mover: usize) -> String {
    let mut words = Vec::new();
    if let Some(own) = clocks[mover] {
        // Some engines expect both clocks, even if the rival has none.
        let [white, black] = [0, 1].map(|seat| clocks[seat].unwrap_or(own));
        // A time of zero would mean no limit to many.
        let left = |clock: Clock| clock.remaining.as_millis().max(1);
        words.push(format!("wtime {} btime {}", left(white), left(black)));
        let increments = [white, black].map(|clock| clock.increment.as_millis());
        if increments != [0, 0] {
            words.push(format!("winc {} binc {}", increments[0], increments[1]));
        }
        words.extend(own.moves_to_go.map(|moves| format!("movestogo {moves}")));
    }
    words.extend(allowance.time.map(|time| format!("movetime {}", time.as_millis())));
    words.extend(allowance.depth.map(|depth| format!("depth {depth}")));
    words.extend(allowance.nodes.map(|nodes| format!("nodes {nodes}")));
    words.join(" ")
}

//! An outside GTP program as a player.

use std::time::Duration;

use plywood_core::{InputError, Seat};
use plywood_view::{AnyGame, AnyState};

use super::{Choice, Player, Situation};
use crate::halt::Halt;
use crate::outside::gtp::Gtp;
use crate::outside::{Fault, Log, Patience, Process, cannot_start};
use crate::plan::Bot;

/// Like `genmove`, but the program captures all dead stones before it passes.
const THOROUGH_MOVE: &str = "kgs-genmove_cleanup";

/// The wait for a move that has no limit of time.
const AMPLE_TIME: Duration = Duration::from_secs(60);

pub struct GtpPlayer {
    program: Gtp,
    bot: Bot,
    timeout: Option<Duration>,
    /// The moves of this game that the program has on its board.
    known: usize,
}

impl GtpPlayer {
    pub fn start(
        bot: &Bot,
        log: Option<&Log>,
        timeout: Option<Duration>,
    ) -> Result<Self, InputError> {
        Ok(Self { program: Gtp::spawn(&bot.launch(log))?, bot: bot.clone(), timeout, known: 0 })
    }

    /// The commands that give the bot's limits and options.
    fn settings(&self) -> Vec<String> {
        let allowance = self.bot.told();
        // GTP counts whole seconds, and has periods but no increments.
        let periods = match (allowance.time, allowance.clock) {
            (Some(time), _) => Some(format!("0 {} 1", time.as_secs())),
            (_, Some(clock)) => Some(match clock.moves {
                Some(moves) => format!("0 {} {moves}", clock.base.as_secs()),
                None => format!("{} 0 0", clock.base.as_secs()),
            }),
            _ => None,
        };
        let limits =
            [("time_settings", periods), ("level", allowance.depth.map(|depth| depth.to_string()))];
        let limits = limits.into_iter().filter(|(command, _)| self.program.knows(command));
        let limits = limits.filter_map(|(command, value)| Some(format!("{command} {}", value?)));
        limits
            .chain(self.bot.options.iter().map(|(name, value)| format!("{name} {value}")))
            .collect()
    }

    fn set_up(&mut self, game: &AnyGame, start: &AnyState, halt: &Halt<'_>) -> Result<(), Fault> {
        let patience = Patience::new(self.timeout.unwrap_or(Patience::USUAL), halt);
        self.program.greet(patience)?;
        self.known = 0;
        let mut commands = game.protocol_setup(start).into_iter().chain(self.settings());
        commands.try_for_each(|command| self.program.ask(&command, patience).map(drop))
    }

    /// Tells the program the moves that it has missed. The last was made by the seat before `next`.
    fn catch_up(
        &mut self,
        game: &AnyGame,
        moves: &[String],
        next: Seat,
        patience: Patience<'_>,
    ) -> Result<(), Fault> {
        for (ply, mv) in moves.iter().enumerate().skip(self.known) {
            let colour = game.seats()[(next.index() + moves.len() - ply) % 2];
            self.program.ask(&format!("play {colour} {mv}"), patience)?;
        }
        self.known = moves.len();
        Ok(())
    }
}

impl Player for GtpPlayer {
    fn check_ready(
        &mut self,
        game: &AnyGame,
        _: &[&str],
        halt: &Halt<'_>,
        warn: &dyn Fn(&str),
    ) -> Result<(), InputError> {
        let set_up = self.set_up(game, &game.start(), halt);
        set_up.map_err(|fault| {
            cannot_start(&self.bot.command, format!("asked in GTP, it {fault}"))
        })?;
        if self.bot.allowance.depth.is_some() && !self.program.knows("level") {
            let cause = "it has no command `level`, and so takes no depth";
            if self.bot.has_own_depth {
                return Err(InputError::new(cause));
            }
            warn(cause);
        }
        Ok(())
    }

    fn begin(
        &mut self,
        _seed: u64,
        game: &AnyGame,
        start: &AnyState,
        halt: &Halt<'_>,
    ) -> Result<(), Fault> {
        self.set_up(game, start, halt)
    }

    fn process(&self) -> Option<&Process> {
        Some(&self.program.process)
    }

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault> {
        let Situation { game, moves, seat, halt, .. } = *situation;
        let patience =
            Patience::new(situation.deadline.or(self.timeout).unwrap_or(AMPLE_TIME), halt);
        self.catch_up(game, moves, seat, patience)?;
        let colour = game.seats()[seat.index()];
        if let Some(clock) =
            situation.clocks[seat.index()].filter(|_| self.program.knows("time_left"))
        {
            let (seconds, stones) = (clock.remaining.as_secs(), clock.moves_to_go.unwrap_or(0));
            self.program.ask(&format!("time_left {colour} {seconds} {stones}"), patience)?;
        }
        let is_thorough = game.protocol_switches(situation.state).contains(&THOROUGH_MOVE);
        let command = if is_thorough && self.program.knows(THOROUGH_MOVE) {
            THOROUGH_MOVE
        } else {
            "genmove"
        };
        let mv = self.program.ask(&format!("{command} {colour}"), patience)?;
        self.known += 1;
        Ok(Choice { resigns: mv.eq_ignore_ascii_case("resign"), mv, ..Choice::default() })
    }

    fn dead_pieces(&mut self, situation: &Situation<'_>) -> Result<Option<Vec<String>>, Fault> {
        if !self.program.knows("final_status_list") {
            return Ok(None);
        }
        let patience = Patience::new(self.timeout.unwrap_or(AMPLE_TIME), situation.halt);
        self.catch_up(situation.game, situation.moves, situation.seat, patience)?;
        let list = self.program.ask("final_status_list dead", patience)?;
        let mut points: Vec<_> = list.split_whitespace().map(str::to_ascii_uppercase).collect();
        points.sort();
        Ok(Some(points))
    }
}

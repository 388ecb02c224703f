//! GNU Backgammon as a player.

use std::time::Duration;

use plywood_core::InputError;
use plywood_core::text::quoted;
use plywood_view::{AnyGame, AnyState};

use super::{Choice, Player, Situation, Thoughts};
use crate::halt::Halt;
use crate::outside::gnubg::{Gnubg, Hint};
use crate::outside::{Fault, Log, Patience, Process, cannot_start};
use crate::plan::Bot;

const MOST_PLIES: u32 = 7;

pub struct GnubgPlayer {
    program: Gnubg,
    bot: Bot,
    timeout: Option<Duration>,
}

impl GnubgPlayer {
    pub fn start(
        bot: &Bot,
        log: Option<&Log>,
        timeout: Option<Duration>,
    ) -> Result<Self, InputError> {
        Ok(Self { program: Gnubg::spawn(&bot.launch(log))?, bot: bot.clone(), timeout })
    }

    /// It has no clock, so only a depth makes it think longer.
    fn plies(&self) -> u32 {
        self.bot.allowance.depth.unwrap_or(0)
    }

    fn set_up(&mut self, switches: &[&str], halt: &Halt<'_>) -> Result<Option<String>, Fault> {
        let (plies, cube) = (self.plies(), if switches.contains(&"cube") { "on" } else { "off" });
        let mut settings = vec![
            format!("threads {}", self.bot.threads()),
            format!("cube use {cube}"),
            format!("beavers {}", u8::from(switches.contains(&"beavers"))),
            format!("evaluation chequerplay evaluation cubeful {cube}"),
            format!("evaluation chequerplay evaluation plies {plies}"),
            format!("evaluation cubedecision evaluation plies {plies}"),
        ];
        settings.extend(self.bot.options.iter().map(|(name, value)| format!("{name} {value}")));
        self.program.begin(&settings, Patience::new(self.timeout.unwrap_or(Patience::USUAL), halt))
    }
}

impl Player for GnubgPlayer {
    fn check_ready(
        &mut self,
        _: &AnyGame,
        switches: &[&str],
        halt: &Halt<'_>,
        _warn: &dyn Fn(&str),
    ) -> Result<(), InputError> {
        if self.plies() > MOST_PLIES {
            return Err(InputError::new(format!("gnubg looks {MOST_PLIES} plies ahead at most")));
        }
        match self.set_up(switches, halt) {
            Ok(None) => Ok(()),
            Ok(Some(complaint)) => {
                Err(InputError::new(format!("it refuses an option: {}", quoted(&complaint))))
            }
            Err(fault) => {
                Err(cannot_start(&self.bot.command, format!("asked for a session, it {fault}")))
            }
        }
    }

    fn begin(
        &mut self,
        _seed: u64,
        game: &AnyGame,
        start: &AnyState,
        halt: &Halt<'_>,
    ) -> Result<(), Fault> {
        self.set_up(game.protocol_switches(start), halt).map(drop)
    }

    fn process(&self) -> Option<&Process> {
        Some(&self.program.process)
    }

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault> {
        let state = situation.state;
        if state.count_moves() == 1 {
            return Ok(Choice { mv: state.legal_moves().remove(0).text, ..Choice::default() });
        }
        // Each ply takes about twenty times as long as the one before.
        let ample = Patience::USUAL * 20u32.pow(self.plies().saturating_sub(2));
        let patience =
            Patience::new(situation.deadline.or(self.timeout).unwrap_or(ample), situation.halt);
        let text = match self.program.hint(&state.position(), patience)? {
            Hint::Play(text) | Hint::Refusal(text) => text,
            Hint::Cube { answer, .. } if state.read_move("take").is_ok() => {
                // The cube may be too high for a beaver.
                if state.read_move(answer).is_ok() { answer } else { "take" }.to_owned()
            }
            Hint::Cube { doubles, .. } => if doubles { "double" } else { "no-double" }.to_owned(),
        };
        // It shortens plays in a way of its own.
        let mv = state.read_move(&text).map_or(text, |mv| mv.text);
        let thoughts = Thoughts { depth: Some(self.plies()), ..Thoughts::default() };
        Ok(Choice { mv, search: Some(thoughts.into()), ..Choice::default() })
    }
}

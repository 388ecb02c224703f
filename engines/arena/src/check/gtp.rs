//! The checks of a program that speaks GTP.

use plywood_core::InputError;
use plywood_core::text::quoted;

use super::{Check, Checked, Subject, Trial, require};
use crate::outside::gtp::Gtp;
use crate::outside::{Fault, Process};

/// Version 2 of the protocol has every program know these.
const REQUIRED: &str = "protocol_version name version known_command list_commands quit boardsize \
    clear_board komi play genmove";

pub struct Candidate<'a> {
    trial: &'a Trial<'a>,
    program: Gtp,
}

impl<'a> Subject<'a> for Candidate<'a> {
    fn start(trial: &'a Trial<'a>) -> Result<Self, InputError> {
        Ok(Self { trial, program: Gtp::spawn(&trial.bot.launch(trial.log))? })
    }

    fn greet(&mut self) -> Checked {
        Ok(self.program.greet(self.trial.patience())?)
    }

    fn process(&self) -> &Process {
        &self.program.process
    }

    fn checks(&self) -> Vec<Check<Self>> {
        vec![
            ("version", |it| it.answers("protocol_version", "2")),
            ("required commands", Self::knows_what_is_required),
            ("numbered command", Self::repeats_the_number),
            ("comments", |it| it.answers("# a comment\n\nprotocol_version # another", "2")),
            ("unknown command", |it| it.refuses("plywood")),
            ("moves", Self::plays),
            ("quit", |it| it.trial.check_end(&mut it.program.process, Some("quit\n"))),
        ]
    }
}

impl Candidate<'_> {
    fn ask(&mut self, command: &str) -> Result<String, Fault> {
        self.program.ask(command, self.trial.patience())
    }

    fn answers(&mut self, command: &str, truth: &str) -> Checked {
        let answer = self.ask(command)?;
        require(answer == truth, || format!("answered {}, not {}", quoted(&answer), quoted(truth)))
    }

    fn refuses(&mut self, command: &str) -> Checked {
        match self.ask(command) {
            Err(Fault::Refused(_)) => Ok(()),
            answer => {
                answer.map_err(Into::into).and(require(false, || format!("accepted `{command}`")))
            }
        }
    }

    fn knows_what_is_required(&mut self) -> Checked {
        let missing: Vec<_> = REQUIRED.split(' ').filter(|it| !self.program.knows(it)).collect();
        require(missing.is_empty(), || format!("does not list {}", missing.join(", ")))?;
        self.answers("known_command genmove", "true")?;
        self.answers("known_command plywood", "false")
    }

    fn repeats_the_number(&mut self) -> Checked {
        self.answers("17 protocol_version", "17 2")
    }

    fn plays(&mut self) -> Checked {
        let (game, mut state) = (self.trial.game, self.trial.game.start());
        game.protocol_setup(&state).iter().try_for_each(|line| self.ask(line).map(drop))?;
        if self.program.knows("time_settings") {
            self.ask("time_settings 0 1 1")?;
        }
        let [first, second] = [0, 1].map(|seat| game.seats()[seat]);
        let Some(mv) = state.legal_moves().into_iter().find(|mv| mv.text != "pass") else {
            return Ok(());
        };
        self.ask(&format!("play {first} {}", mv.text))?;
        self.refuses(&format!("play {second} {}", mv.text))?;
        let reply = self.ask(&format!("genmove {second}"))?;
        let is_legal = state.play(&mv.text).is_ok() && state.play(&reply).is_ok();
        require(is_legal, || format!("named the illegal move {}", quoted(&reply)))
    }
}

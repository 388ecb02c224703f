//! Tries an outside program against the text of its protocol.

mod engine;
mod gtp;
mod searches;

use std::time::Duration;

use plywood_core::{Error, InputError, Signals};
use plywood_view::AnyGame;
use serde::Serialize;

use crate::outside::{Fault, Log, Patience, Process};
use crate::plan::{Bot, Kind};
use crate::play::check_protocol;

/// How one check has gone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What was tried.
    pub check: &'static str,
    /// How it went.
    pub verdict: Verdict,
    /// What the program did, unless it passed.
    pub detail: Option<String>,
    /// The last lines to it and from it, unless it passed.
    pub lines: Vec<String>,
}

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It does what the protocol asks.
    Ok,
    /// It lacks something that matches can do without.
    Warning,
    /// It breaks the protocol in a way that can cost games.
    Fault,
}

/// What a check has found wrong, as it would follow "it" in a sentence.
struct Lapse(Verdict, String);

type Checked = Result<(), Lapse>;

impl From<Fault> for Lapse {
    fn from(fault: Fault) -> Self {
        Self(Verdict::Fault, fault.to_string())
    }
}

impl Lapse {
    fn mild(self) -> Self {
        Self(Verdict::Warning, self.1)
    }
}

fn require(holds: bool, lapse: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Lapse(Verdict::Fault, lapse())) }
}

/// A program that is to be checked.
pub struct Trial<'a> {
    /// The game that it plays.
    pub game: &'a AnyGame,
    /// The program.
    pub bot: &'a Bot,
    /// Where its lines go.
    pub log: Option<&'a Log>,
    /// How long it gets for any answer.
    pub timeout: Duration,
    /// What calls the checks off.
    pub signals: &'a Signals,
}

/// A running program under trial.
trait Subject<'a>: Sized + 'a {
    fn start(trial: &'a Trial<'a>) -> Result<Self, InputError>;

    /// Takes it from its start to where it can play.
    fn greet(&mut self) -> Checked;

    fn process(&self) -> &Process;

    /// Those that apply to it, once it has been greeted.
    fn checks(&self) -> Vec<Check<Self>>;
}

type Check<S> = (&'static str, fn(&mut S) -> Checked);

impl<'a> Trial<'a> {
    /// Tells `tell` of each check in turn.
    pub fn run(&'a self, tell: &mut dyn FnMut(Finding)) -> Result<(), Error> {
        check_protocol(self.game, self.bot)?;
        match self.bot.kind {
            Kind::Gtp => self.run_on::<gtp::Candidate<'a>>(tell),
            kind if kind.dialect().is_some() => self.run_on::<engine::Candidate<'a>>(tell),
            kind => Err(InputError::new(format!(
                "the kinds uci, ugi, hub and gtp have a protocol to check, and {} has none",
                kind.name()
            ))
            .into()),
        }
    }

    /// After a lapse the program is started anew, so that one fault does not pass for many.
    fn run_on<S: Subject<'a>>(&'a self, tell: &mut dyn FnMut(Finding)) -> Result<(), Error> {
        let mut report = |check, checked: Checked, subject: &S| {
            self.log.map(Log::check).transpose()?;
            if self.signals.is_stopped() {
                return Err(Error::Interrupted("interrupted".to_owned()));
            }
            let (verdict, detail, lines) = match checked {
                Ok(()) => (Verdict::Ok, None, Vec::new()),
                Err(Lapse(verdict, detail)) => {
                    (verdict, Some(detail), subject.process().last_lines())
                }
            };
            tell(Finding { check, verdict, detail, lines });
            Ok(verdict == Verdict::Ok)
        };
        let mut subject = S::start(self)?;
        let greeted = subject.greet();
        if !report("start", greeted, &subject)? {
            return Ok(());
        }
        for (name, check) in subject.checks() {
            subject.process().note(format_args!("is checked: {name}"));
            if !report(name, check(&mut subject), &subject)? {
                subject = S::start(self)?;
                if let Err(lapse) = subject.greet() {
                    return report("restart", Err(lapse), &subject).map(drop);
                }
            }
        }
        Ok(())
    }

    fn patience(&self) -> Patience<'a> {
        Patience::new(self.timeout, self.signals)
    }

    /// What a busy machine may add to a time.
    fn slack(&self) -> Duration {
        self.timeout / 5
    }

    fn check_end(&self, process: &mut Process, lines: Option<&str>) -> Checked {
        require(process.ends(lines, self.slack()), || format!("still ran after {:?}", self.slack()))
    }
}

//! `plywood check-engine`

use std::time::Duration;

use plywood::words::counted;
use plywood_arena::check::{Finding, Trial, Verdict};
use plywood_arena::plan::Bot;
use plywood_core::{InputError, Setup, parse_duration};
use plywood_view::{AnyGame, GameEntry};

use crate::cli::args::Common;
use crate::cli::engine_args::LogArgs;
use crate::cli::exit::Exit;
use crate::cli::output::{self, BOLD, FAINT};
use crate::cli::rules::RuleArgs;
use crate::cli::{hub, interrupt};

/// Try an engine against its protocol, and name each fault
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood check-engine ./my-engine\n  \
    plywood check-engine \"python3 agent.py\" --protocol ugi --game mills\n  \
    plywood check-engine \"hub:cmd=./scan hub,dir=scan\"")]
pub struct Args {
    /// The program with its arguments, or a bot such as uci:cmd=PROGRAM,option.Hash=64
    #[arg(value_name = "CMD")]
    command: String,
    /// What it speaks, unless CMD is a bot [default: uci]
    #[arg(long, value_name = "NAME", value_parser = PROTOCOLS)]
    protocol: Option<String>,
    /// What it plays [default: the game of its protocol]
    #[arg(long, value_name = "GAME", value_parser = plywood::find_game)]
    game: Option<&'static GameEntry>,
    #[command(flatten)]
    rules: RuleArgs,
    /// How long it gets for any answer
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, default_value = "5s")]
    timeout: Duration,
    #[command(flatten)]
    log: LogArgs,
}

const PROTOCOLS: [&str; 4] = ["uci", "ugi", "hub", "gtp"];

#[derive(Default, serde::Serialize)]
struct Tally {
    passed: usize,
    warned: usize,
    failed: usize,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let bot = &self.bot()?;
        let (game, log) = (&self.open(bot.protocol().unwrap_or_default())?, self.log.open(common)?);
        let (timeout, signals) = (self.timeout, interrupt::catch());
        let (mut tally, mut printed) = (Tally::default(), Ok(()));
        Trial { game, bot, log: log.as_ref(), timeout, signals }.run(&mut |finding| {
            *match finding.verdict {
                Verdict::Ok => &mut tally.passed,
                Verdict::Warning => &mut tally.warned,
                Verdict::Fault => &mut tally.failed,
            } += 1;
            if let Err(cause) = output::answer(&finding, common.json, || describe(&finding)) {
                printed = Err(cause);
            }
        })?;
        printed?;
        output::answer(&tally, common.json, || {
            let (faults, warnings) =
                (counted(tally.failed, "fault"), counted(tally.warned, "warning"));
            format!("{} passed, {faults}, {warnings}", counted(tally.passed, "check"))
        })?;
        Ok(if tally.failed > 0 { Exit::Failed } else { Exit::Done })
    }

    fn bot(&self) -> Result<Bot, InputError> {
        match (self.command.split_once(':'), &self.protocol) {
            (Some((kind, _)), None) if PROTOCOLS.contains(&kind) => self.command.parse(),
            (_, protocol) => {
                let (kind, command) =
                    (protocol.as_deref().unwrap_or("uci"), self.command.replace(',', ",,"));
                format!("{kind}:cmd={command}").parse()
            }
        }
    }

    fn open(&self, protocol: &str) -> Result<AnyGame, InputError> {
        let setup = self.rules.setup();
        if protocol == "hub" && self.game.is_none() && setup.variant.is_none() {
            return hub::usual_game();
        }
        let speaks =
            |entry: &&GameEntry| entry.open(&Setup::default()).is_ok_and(|it| it.speaks(protocol));
        let entry = self.game.or_else(|| plywood::GAMES.iter().copied().find(speaks));
        entry
            .ok_or(InputError::new(format!("{protocol} is for any game, so give --game")))?
            .open(&setup)
    }
}

fn describe(Finding { check, verdict, detail, lines, .. }: &Finding) -> String {
    let label = match verdict {
        Verdict::Ok => return format!("ok       {check}"),
        Verdict::Warning => "warning",
        Verdict::Fault => "FAULT",
    };
    let lines: String =
        lines.iter().map(|line| format!("\n           {FAINT}{line}{FAINT:#}")).collect();
    format!("{BOLD}{label:8}{BOLD:#} {check}: it {}{lines}", detail.as_deref().unwrap_or_default())
}

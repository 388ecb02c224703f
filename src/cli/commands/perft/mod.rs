//! `plywood perft`

mod against;
mod built_in;
mod suite;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::perft::{Perft, Uncounted};
use plywood_core::{InputError, MAX_DEPTH};
use plywood_view::{AnyState, GameEntry};
use serde_json::{Map, json};

use crate::args::{Common, PositionArgs, count};
use crate::batch::{Batch, Purpose};
use crate::rules::RuleArgs;
use crate::warned::Warned;
use crate::{Exit, interrupt, output};

/// Count the move sequences of a given length, to check a move generator
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood perft chess --depth 6 --divide\n  \
    plywood perft --check\n  plywood perft chess --suite positions/chess/perft.epd\n  plywood perft chess --depth 5 --against ./my-engine")]
pub struct Args {
    /// The game; `plywood games` lists them
    #[arg(value_parser = plywood::find_game, required_unless_present = "check")]
    game: Option<&'static GameEntry>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    pub(super) position: PositionArgs,
    /// Plies to count; with --suite, the deepest count to check
    #[arg(long, value_name = "N", required_unless_present_any = ["suite", "check"], value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Give the count below each move
    #[arg(long)]
    divide: bool,
    /// MiB for a table of counts; 0 for none
    #[arg(long, value_name = "MIB", default_value_t = 0, value_parser = count(0, MAX_HASH_MIB))]
    hash: usize,
    /// Check lines of `POSITION ;D1 20 ;D2 400`
    #[arg(long, value_name = "PATH", conflicts_with_all = ["fen", "moves", "dice", "file", "divide", "against"])]
    suite: Option<PathBuf>,
    /// Check the built-in suites of the game, or of all games
    #[arg(long, conflicts_with_all = ["fen", "moves", "dice", "file", "divide", "against", "suite", "variant", "rules"])]
    check: bool,
    /// Walk down to the first position where this UCI engine's `go perft` disagrees
    #[arg(long, value_name = "CMD", conflicts_with_all = ["file", "divide"])]
    against: Option<String>,
}

struct Counted {
    position: String,
    nodes: u64,
    divide: Vec<(String, u64)>,
    elapsed: Duration,
    warnings: Vec<String>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        common.start_pool()?;
        let signals = interrupt::catch();
        let perft = Perft::new(self.hash, signals)?;
        let Some(entry) = self.game.filter(|_| !self.check) else {
            return built_in::check(self.game, &perft, self.depth, common.json);
        };
        let (game, depth) = (entry.open(&self.rules.setup())?, self.depth.unwrap_or(MAX_DEPTH));
        if let Some(path) = &self.suite {
            return suite::run(&game, &perft, depth, &Batch::new(path, Purpose::Check, common));
        }
        if let Some(path) = &self.position.file {
            return Batch::new(path, Purpose::Print, common).run(
                |line, warnings| self.position.read_line(&game, line, warnings),
                |input| self.count(&input, &perft, depth),
                |_, counted| self.print(counted, depth, common.json),
            );
        }
        let input = self.position.read(&game)?;
        if let Some(command) = &self.against {
            return against::run(&game, &input, &perft, depth, command, common);
        }
        let spinner = output::progress_bar(None).with_message("counting");
        let counted = self.count(&input, &perft, depth)?;
        drop(spinner);
        self.print(counted, depth, common.json)?;
        Ok(Exit::Done)
    }

    /// None, if it was interrupted.
    fn count(
        &self,
        input: &Warned<AnyState>,
        perft: &Perft<'_>,
        depth: u32,
    ) -> Result<Option<Counted>, InputError> {
        let (state, started) = (&input.value, Instant::now());
        let counted = if self.divide && depth > 0 {
            let with_sum = |divide: Vec<_>| (divide.iter().map(|(_, leaves)| leaves).sum(), divide);
            state.divide(perft, depth).map(with_sum)
        } else {
            state.perft(perft, depth).map(|nodes| (nodes, Vec::new()))
        };
        match counted {
            Ok((nodes, divide)) => {
                let (elapsed, position) = (started.elapsed(), state.usual_position());
                Ok(Some(Counted {
                    position,
                    nodes,
                    divide,
                    elapsed,
                    warnings: input.warnings.clone(),
                }))
            }
            Err(Uncounted::Interrupted) => Ok(None),
            Err(cause) => Err(InputError::new(cause).at(format_args!("depth {depth}"))),
        }
    }

    fn print(&self, counted: Option<Counted>, depth: u32, json: bool) -> anyhow::Result<()> {
        let Counted { position, nodes, divide, elapsed, warnings } =
            counted.context(Uncounted::Interrupted)?;
        if json {
            let mut object = json!({ "position": position, "depth": depth, "nodes": nodes, "seconds": elapsed.as_secs_f64() });
            if self.divide {
                object["divide"] = divide
                    .into_iter()
                    .map(|(mv, leaves)| (mv, leaves.into()))
                    .collect::<Map<_, _>>()
                    .into();
            }
            return Ok(output::json(&Warned { value: object, warnings })?);
        }
        output::line(position)?;
        for (mv, leaves) in divide {
            output::line(format_args!("{mv}: {leaves}"))?;
        }
        Ok(output::line(format_args!("Depth {depth}: {}", output::rate(nodes, "nodes", elapsed)))?)
    }
}

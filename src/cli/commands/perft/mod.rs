//! `plywood perft`

mod against;
mod baseline;
mod built_in;
mod comparison;
mod suite;

use std::path::PathBuf;
use std::time::Duration;

use plywood::{Board, LeafCount, Perft, Warned};
use plywood_core::MAX_DEPTH;
use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::perft::Perft as Counter;
use plywood_view::GameEntry;

use crate::cli::args::{Common, PositionArgs, count};
use crate::cli::batch::{Batch, Purpose};
use crate::cli::exit::Exit;
use crate::cli::rules::RuleArgs;
use crate::cli::{interrupt, output};
use baseline::Baseline;

/// Count the move sequences of a given length, to check a move generator
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood perft chess --depth 6 --divide\n  \
    plywood perft --check\n  plywood perft chess --suite positions/chess/perft.epd\n  plywood perft chess --depth 5 --against ./my-engine\n  \
    plywood perft mills --variant lasker --baseline > lasker.epd")]
pub struct Args {
    /// The game; `plywood games` lists them
    #[arg(value_parser = plywood::find_game, required_unless_present = "check")]
    pub(super) game: Option<&'static GameEntry>,
    #[command(flatten)]
    pub(super) rules: RuleArgs,
    #[command(flatten)]
    pub(super) position: PositionArgs,
    /// Plies to count; in a suite, the deepest count
    #[arg(long, value_name = "N", required_unless_present_any = ["suite", "check", "baseline"], value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Give the count below each move
    #[arg(long)]
    divide: bool,
    /// MiB for a table of counts; 0 for none
    #[arg(long, value_name = "MIB", default_value_t = 0, value_parser = count(0, MAX_HASH_MIB))]
    hash: usize,
    /// Check lines of `POSITION ;D1 20 ;D2 400`
    #[arg(long, value_name = "PATH", conflicts_with_all = ["fen", "moves", "dice", "file", "divide"])]
    suite: Option<PathBuf>,
    /// Check the built-in suites of the game, or of all games
    #[arg(long, conflicts_with_all = ["fen", "moves", "dice", "file", "divide", "against", "suite", "variant", "rules"])]
    check: bool,
    /// Print a suite of so many positions from random games, with this build's counts [alone: 100]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "100", value_parser = count(1, 1_000_000),
        conflicts_with_all = ["file", "divide", "against", "suite", "check", "json"])]
    baseline: Option<usize>,
    /// Walk down to the first position where this UCI engine's `go perft` disagrees; also from each line of a --suite
    #[arg(long, value_name = "CMD", conflicts_with_all = ["file", "divide"])]
    against: Option<String>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        common.start_pool()?;
        let counter = Counter::new(self.hash, interrupt::catch())?;
        let Some(entry) = self.game.filter(|_| !self.check) else {
            return built_in::check(self.game, &counter, self.depth, common.json);
        };
        let (setup, depth) = (self.rules.setup(), self.depth.unwrap_or(MAX_DEPTH));
        if let Some(path) = &self.suite {
            let batch = Batch::new(path, Purpose::Check, common);
            let start = batch.start(entry, setup)?;
            return match &self.against {
                Some(command) => against::run_suite(&start, &counter, self.depth, command, &batch),
                None => suite::run(&start, &counter, depth, &batch),
            };
        }
        let question = Perft::new().depth(depth).divide(self.divide);
        let count = |board: &Board| question.with_counter(board, &counter);
        let print = |counted: Warned<LeafCount>| {
            Ok(output::answer(&counted, common.json, || describe(&counted))?)
        };
        if let Some(path) = &self.position.file {
            let batch = Batch::new(path, Purpose::Print, common);
            let start = batch.start(entry, setup)?;
            return batch
                .run_positions(&start, &self.position, count, |_, counted| describe(counted));
        }
        let board = self.position.read(&entry.open(&setup)?.into())?;
        if let Some(positions) = self.baseline {
            let is_usual = self.position.fen.is_none() && board.record().moves.is_empty();
            let (seed, depth) = (common.seed.unwrap_or(0), self.depth);
            let baseline = Baseline { board: &board, is_usual, counter: &counter, depth, seed };
            return baseline.print(&setup, positions);
        }
        if let Some(command) = &self.against {
            return against::run(&board, &counter, depth, command, common);
        }
        let spinner = output::progress_bar(None).with_message("counting");
        let counted = count(&board)?;
        drop(spinner);
        print(counted).map(|()| Exit::Done)
    }
}

fn describe(LeafCount { position, depth, nodes, seconds, divide, .. }: &LeafCount) -> String {
    let counts: String =
        divide.iter().flatten().map(|(mv, leaves)| format!("{mv}: {leaves}\n")).collect();
    let rate = output::rate(*nodes, "nodes", Duration::from_secs_f64(*seconds));
    format!("{position}\n{counts}Depth {depth}: {rate}")
}

//! `plywood gtp`

use std::time::Duration;

use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::{EngineOptions, Limits, parse_duration};

use crate::cli::args::{Common, count};
use crate::cli::exit::Exit;
use crate::cli::gtp::Settings;
use crate::cli::rules::{RuleArgs, key_and_value};

/// Be a Go engine for any program that speaks GTP
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'boardsize 9\\nplay b E5\\ngenmove w\\n' | plywood gtp")]
pub struct Args {
    /// Time for each move, until time_settings gives a clock [default: 2s, if there is no --nodes]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    /// The most playouts for each move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// MiB for the tree
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = count(1, MAX_HASH_MIB))]
    hash: usize,
    /// Give up games that are lost
    #[arg(long)]
    resign: bool,
    /// An option of the engine, such as EvalFile=PATH for a net of KataGo's; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let (mut options, mut limits) = (EngineOptions::default(), Limits::default());
        (options.threads, options.hash_mib) = (common.threads(), self.hash);
        options.named = self.options;
        // Without a seed of its own, an engine that is limited by nodes would repeat its games.
        options.seed = common.seed_or_random()?;
        limits.nodes = self.nodes;
        limits.time = self.time.or(self.nodes.is_none().then_some(Duration::from_secs(2)));
        crate::cli::gtp::serve(Settings {
            setup: self.rules.setup(),
            options,
            limits,
            resigns: self.resign,
            encoding: common.encoding,
        })?;
        Ok(Exit::Done)
    }
}

//! `plywood uci`

use crate::cli::args::Common;
use crate::cli::exit::Exit;

/// Be a chess engine for any program that speaks UCI
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'position startpos moves e2e4\\ngo depth 12\\n' | plywood uci"
)]
pub struct Args {}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        crate::cli::protocol::serve(crate::cli::uci::Uci::new(common.seed_or_random()?)?)?;
        Ok(Exit::Done)
    }
}

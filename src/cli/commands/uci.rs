//! `plywood uci`

use crate::exit::Exit;

/// Be a chess engine for any program that speaks UCI
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'position startpos moves e2e4\\ngo depth 12\\n' | plywood uci"
)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        crate::protocol::serve(crate::uci::Uci::new()?)?;
        Ok(Exit::Done)
    }
}

//! The commands, a file each. None of them names a game.

mod scramble;
mod solve;
mod tables;
mod tournament;

use crate::Exit;
use crate::args::Common;

#[derive(clap::Subcommand)]
pub enum Command {
    Tournament(tournament::Args),
    Solve(solve::Args),
    Scramble(scramble::Args),
    Tables(tables::Args),
}

impl Command {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        match self {
            Self::Tournament(args) => args.run(common),
            Self::Solve(args) => args.run(common),
            Self::Scramble(args) => args.run(common),
            Self::Tables(args) => args.run(common),
        }
    }
}

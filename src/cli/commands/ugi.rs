//! `plywood ugi`

use plywood_arena::outside::engine::Dialect;

use crate::cli::args::{Common, GameArgs};
use crate::cli::engine_args::OptionArgs;
use crate::cli::exit::Exit;
use crate::cli::protocol::desk::Desk;
use crate::cli::ugi::Ugi;

/// Be an engine of any game for a program that speaks UGI
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'position startpos moves d2\\ngo depth 8\\n' | plywood ugi mills"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    options: OptionArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let desk = Desk::new(Dialect::Ugi, self.game.open()?, self.options.engine_options(common))?;
        crate::cli::protocol::serve(Ugi(desk))?;
        Ok(Exit::Done)
    }
}

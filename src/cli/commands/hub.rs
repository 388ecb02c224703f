//! `plywood hub`

use crate::cli::args::Common;
use crate::cli::engine_args::OptionArgs;
use crate::cli::exit::Exit;
use crate::cli::hub::Hub;

/// Be a draughts engine for any program that speaks Hub
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'hub\\ninit\\nlevel depth=10\\ngo think\\n' | plywood hub"
)]
pub struct Args {
    #[command(flatten)]
    options: OptionArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        crate::cli::protocol::serve(Hub::new(self.options.engine_options(common))?)?;
        Ok(Exit::Done)
    }
}

//! `plywood solve`

use crate::Exit;
use crate::args::Common;

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, _common: &Common) -> anyhow::Result<Exit> {
        anyhow::bail!("solve is not built yet")
    }
}

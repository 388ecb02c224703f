//! `plywood completions`

use std::io::Write;

use crate::cli::exit::Exit;
use crate::cli::output;

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  plywood completions bash > ~/.local/share/bash-completion/completions/plywood"
)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, mut grammar: clap::Command) -> anyhow::Result<Exit> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar, "plywood", &mut script);
        output::Stdout.write_all(&script)?;
        Ok(Exit::Done)
    }
}

//! `plywood man`

use std::path::PathBuf;

use clap::CommandFactory;
use plywood_core::Error;
use plywood_core::files::write_atomically;

use crate::{Cli, Exit};

/// Write a man page for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plywood man ~/.local/share/man/man1")]
pub struct Args {
    /// The folder for the pages
    folder: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let Self { folder } = &self;
        std::fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, &cause))?;
        let mut plywood = Cli::command().disable_help_subcommand(true);
        plywood.build();
        for command in plywood.get_subcommands().chain([&plywood]) {
            let page = clap_mangen::Man::new(command.clone());
            write_atomically(&folder.join(page.get_filename()), |out| page.render(out))?;
        }
        Ok(Exit::Done)
    }
}

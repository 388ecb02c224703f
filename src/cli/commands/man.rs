//! `plywood man`

use std::path::PathBuf;

use plywood_core::files::{Output, create_folder};

use crate::cli::args::Common;
use crate::cli::exit::Exit;

/// Write a man page for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plywood man ~/.local/share/man/man1")]
pub struct Args {
    /// The folder for the pages
    folder: PathBuf,
}

impl Args {
    pub fn run(self, common: &Common, grammar: clap::Command) -> anyhow::Result<Exit> {
        create_folder(&self.folder)?;
        let mut plywood = grammar.disable_help_subcommand(true);
        plywood.build();
        let mut pages = Vec::new();
        for command in plywood.get_subcommands().chain([&plywood]) {
            let page = clap_mangen::Man::new(command.clone());
            pages
                .push((Output::claim(&self.folder.join(page.get_filename()), common.force)?, page));
        }
        for (file, page) in pages {
            file.write(|out| page.render(out))?;
        }
        Ok(Exit::Done)
    }
}

//! `plywood games`

use serde_json::json;

use crate::Exit;
use crate::args::Common;
use crate::output::{self, BOLD};

/// List the games, with their variants and rule switches
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plywood games --json")]
pub struct Args {}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        for about in plywood::GAMES.iter().map(|entry| entry.about()) {
            if common.json {
                let (game, title) = (about.name, about.title);
                output::json(
                    &json!({ "game": game, "title": title, "variants": about.variants, "rules": about.rules }),
                )?;
                continue;
            }
            output::line(format_args!("{BOLD}{:12}{BOLD:#}{}", about.name, about.title))?;
            if let [default, others @ ..] = about.variants
                && !others.is_empty()
            {
                output::line(format_args!(
                    "{:12}--variant {default} (the default), {}",
                    "",
                    others.join(", ")
                ))?;
            }
            for rule in about.rules {
                output::line(format_args!(
                    "{:12}--rule {}={}: {}",
                    "", rule.name, rule.default, rule.help
                ))?;
            }
        }
        Ok(Exit::Done)
    }
}

//! `plywood games`

use plywood_core::About;
use serde_json::{Value, json};

use crate::Exit;
use crate::args::Common;
use crate::output::{self, BOLD};

/// List the games, with their variants and rule switches
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plywood games --json")]
pub struct Args {}

pub fn as_json(About { name, title, variants, rules }: &About) -> Value {
    json!({ "game": name, "title": title, "variants": variants, "rules": rules })
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        for about in plywood::GAMES.iter().map(|entry| entry.about()) {
            if common.json {
                output::json(&as_json(about))?;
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

//! `plywood games`

use plywood::GameInfo;

use crate::cli::args::Common;
use crate::cli::columns;
use crate::cli::exit::Exit;
use crate::cli::output::{self, BOLD};

/// List the games, with their variants and rule switches
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plywood games --json")]
pub struct Args {}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let games = plywood::games();
        if common.json {
            games.iter().try_for_each(output::json)?;
        } else {
            output::line(columns::align("{:<}  {:<}", games.iter().flat_map(rows)).join("\n"))?;
        }
        Ok(Exit::Done)
    }
}

fn rows(GameInfo { game, title, variants, rules, .. }: &GameInfo) -> Vec<[String; 2]> {
    let mut rows = vec![[format!("{BOLD}{game}{BOLD:#}"), (*title).to_owned()]];
    if let [default, others @ ..] = variants
        && !others.is_empty()
    {
        rows.push([
            String::new(),
            format!("--variant {default} (the default), {}", others.join(", ")),
        ]);
    }
    for rule in *rules {
        rows.push([String::new(), format!("--rule {}={}: {}", rule.name, rule.default, rule.help)]);
    }
    rows
}

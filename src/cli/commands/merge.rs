//! `plywood merge`

use std::path::PathBuf;

use super::merge_parts;
use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::shards::Grammar;

/// Join the parts that --shard made
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood merge runs/part-1 runs/part-2 --out runs/whole\n  \
    plywood merge part-1.jsonl part-2.jsonl")]
pub struct Args {
    /// The folders of a tournament, a study or training, or the --json outputs of a --file
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// The folder or the file for the whole [default for a --file: standard output]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common, grammar: Grammar) -> anyhow::Result<Exit> {
        common.start_pool()?;
        merge_parts::merge(&self.parts, self.out.as_deref(), common, grammar)
    }
}

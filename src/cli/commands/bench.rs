//! `plywood bench`

use std::time::Duration;

use plywood_core::simd::Level;
use plywood_core::text::Lines;
use plywood_core::{EngineOptions, InputError, Limits, MAX_DEPTH, Request};
use plywood_view::GameEntry;

use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::{interrupt, output};

/// Search a fixed set of positions; on one thread, the node count is a fingerprint of the search
#[derive(clap::Args)]
#[command(
    after_help = "It uses one thread unless --threads is given.\n\nExample:\n  plywood bench chess"
)]
pub struct Args {
    /// The game
    #[arg(value_parser = plywood::find_game, default_value = plywood::GAMES[0].about().name)]
    game: &'static GameEntry,
    /// Plies to search [default: each position's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
}

#[derive(serde::Serialize)]
struct Measured {
    game: &'static str,
    nodes: u64,
    seconds: f64,
    simd: &'static str,
    threads: usize,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let (game, signals) = (self.game.open(&Default::default())?, interrupt::catch());
        let mut options = EngineOptions::default();
        options.threads = common.threads_or(1);
        // The count of nodes must not depend on the tables that happen to be there.
        options.named.push(("tables".to_owned(), "false".to_owned()));
        let mut engine = game.engine(&options)?;
        let lines: Vec<_> = Lines::of_text(game.bench_suite()).entries().collect();
        let bar = output::progress_bar(Some(lines.len() as u64));
        let (mut nodes, mut elapsed) = (0, Duration::ZERO);
        for line in lines {
            let (state, operations) = game.read_epd(&line.text?, &mut Vec::new())?;
            let own_depth = operations.iter().find(|operation| operation.opcode == "acd");
            let own_depth = own_depth
                .ok_or_else(|| InputError::new("a bench position has no acd"))?
                .number()?;
            engine.reset(options.seed);
            let report = engine.search(
                &state,
                &Request::new(Limits::depth(self.depth.unwrap_or(own_depth)), signals),
                None,
            )?;
            anyhow::ensure!(!signals.is_stopped(), "interrupted before the bench was complete");
            nodes += report.nodes;
            elapsed += report.elapsed;
            bar.inc(1);
        }
        drop(bar);
        let (simd, seconds) = (Level::current().name(), elapsed.as_secs_f64());
        if common.json {
            let (game, threads) = (game.about().name, options.threads);
            output::json(&Measured { game, nodes, seconds, simd, threads })?;
        } else {
            output::line(format_args!(
                "{} in {seconds:.2} s, with {simd} kernels",
                game.about().title
            ))?;
            output::line(format_args!(
                "{nodes} nodes {:.0} nps",
                nodes as f64 / seconds.max(1e-9)
            ))?;
        }
        Ok(Exit::Done)
    }
}

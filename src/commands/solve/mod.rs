//! `plywood solve`

mod print;

use std::time::Duration;

use indicatif::ProgressBar;
use plywood_core::puzzle::{Progress, SolveOptions, Solver};
use plywood_core::text::quoted;
use plywood_core::{Error, InputError, parse_duration};
use serde_json::json;

use super::tables;
use crate::args::{Common, GameArgs, PositionArgs};
use crate::batch::Batch;
use crate::{Exit, interrupt, output};

/// Solve a puzzle: at once, optimally, or as a beginner would
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood solve cube \"R U R' U' F2 D L2 B\"\n  \
    plywood solve cube \"R U F\" --method beginner\n  plywood solve cube --file cubes.txt --json")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A scramble, or a state
    #[arg(value_name = "SCRAMBLE|STATE", conflicts_with_all = ["fen", "file"])]
    words: Vec<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// fast, optimal or beginner [default: fast]
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// The most moves that a solution may have [default for a search: 20]
    #[arg(long, value_name = "N")]
    max_length: Option<u32>,
    /// Look for shorter solutions this long, and then give the best
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time: Option<Duration>,
    /// The pattern to reach, as a scramble or a state [default: solved]
    #[arg(long, value_name = "SCRAMBLE|STATE")]
    target: Option<String>,
    /// The most memory for the optimal method's table, in MiB or like 2G [default: 1024]
    #[arg(long, value_name = "SIZE", value_parser = parse_mib)]
    memory: Option<usize>,
    /// Give face turns only, and never turn the whole puzzle
    #[arg(long)]
    no_rotations: bool,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let game = self.game.open()?;
        let name = game.about().name;
        let puzzle = game.puzzle().ok_or_else(|| {
            InputError::new(format!("{name} has no solver; use `plywood analyze {name}`"))
        })?;
        common.start_pool()?;
        let signals = interrupt::catch();
        let solver = puzzle.solver(&self.options(common.threads()))?;
        let Some(path) = &self.position.file else {
            let state = self.position.fen.clone().unwrap_or_else(|| self.words.join(" "));
            let mut spinner = None;
            let solved =
                solver.solve(&state, self.moves(), signals, &mut |now| show(now, &mut spinner));
            drop(spinner);
            print::in_full(&solved?, common.json)?;
            return Ok(Exit::Done);
        };
        let batch = Batch { path, json: common.json, signals };
        if solver.fills_all_threads() {
            let in_turn = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
            return in_turn.install(|| self.solve_file(&*solver, &batch));
        }
        self.solve_file(&*puzzle.solver(&self.options(1))?, &batch)
    }

    fn options(&self, threads: usize) -> SolveOptions {
        let mut options = SolveOptions::default();
        options.method.clone_from(&self.method);
        options.target.clone_from(&self.target);
        options.max_length = self.max_length;
        options.time = self.time;
        options.memory_mib = self.memory;
        options.threads = threads;
        options.no_rotations = self.no_rotations;
        options
    }

    fn moves(&self) -> &str {
        self.position.moves.as_deref().unwrap_or_default()
    }

    fn solve_file(&self, solver: &dyn Solver, batch: &Batch<'_>) -> anyhow::Result<Exit> {
        let job = |line: &str, _: &mut _| {
            let solved = solver.solve(line, self.moves(), batch.signals, &mut |_| {});
            if let Err(Error::Input(error)) = solved { Err(error) } else { Ok(solved) }
        };
        let mut worst = Exit::Done;
        let exit = batch.run(job, |line, solved| {
            let error = match solved {
                Ok(solution) => return Ok(print::on_one_line(&solution, batch.json)?),
                Err(error) => error,
            };
            worst = Exit::Failed;
            output::error(format_args!("{}, line {line}: {error}", batch.path.display()));
            if batch.json {
                output::json(&json!({ "line": line, "error": error.to_string() }))?;
            }
            Ok(())
        })?;
        Ok(exit.max(worst))
    }
}

/// The spinner starts with the first news, so that a quick search draws nothing.
fn show(progress: Progress, spinner: &mut Option<ProgressBar>) {
    let Progress { at_least, best, .. } = progress;
    let spinner = spinner.get_or_insert_with(|| tables::beside_builds(output::progress_bar(None)));
    spinner.set_message(format!("found {best} moves; proven that it takes at least {at_least}"));
}

/// Reads `512`, `512M` or `1.5GiB`, as MiB.
fn parse_mib(text: &str) -> Result<usize, InputError> {
    let lower = text.trim().to_ascii_lowercase();
    let number = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match &lower[number.len()..] {
        "" | "m" | "mb" | "mib" => Some(1.0),
        "g" | "gb" | "gib" => Some(1024.0),
        _ => None,
    };
    let mib = number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| number * unit);
    mib.filter(|mib| mib.is_finite() && *mib >= 0.0).map(|mib| mib as usize).ok_or_else(|| {
        InputError::new(format!("{} is not a size; write it like 512, 512M or 2G", quoted(text)))
    })
}

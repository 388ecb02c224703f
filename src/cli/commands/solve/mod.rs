//! `plywood solve`

pub mod game;
pub mod print;

use std::io;
use std::time::Duration;

use indicatif::ProgressBar;
use plywood_core::puzzle::{Progress, Puzzle, SolveOptions, Solver};
use plywood_core::{Error, InputError, Setup, parse_duration};
use plywood_view::AnyGame;

use super::tables;
use crate::args::{Common, GameArgs, PositionArgs, parse_mib};
use crate::batch::{Batch, Purpose};
use crate::warned::Warned;
use crate::{Exit, interrupt, output};
use game::Oracle;

/// Solve a puzzle, or give the exact value of a position and of each move
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood solve cube \"R U R' U' F2 D L2 B\"\n  \
    plywood solve cube \"R U F\" --method beginner\n  plywood solve wolf --moves \"e1-d2\"")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A scramble, a state or a position
    #[arg(value_name = "SCRAMBLE|STATE", conflicts_with_all = ["fen", "file"])]
    words: Vec<String>,
    #[command(flatten)]
    pub(super) position: PositionArgs,
    /// For a puzzle: fast, optimal or beginner [default: fast]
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
    /// The most memory for a table, in MiB or like 2G [default for the optimal method: 1024]
    #[arg(long, value_name = "SIZE", value_parser = parse_mib)]
    memory: Option<usize>,
    /// Give face turns only, and never turn the whole puzzle
    #[arg(long)]
    no_rotations: bool,
}

impl Args {
    pub fn run(mut self, common: &Common) -> anyhow::Result<Exit> {
        let game = self.game.open()?;
        if !self.words.is_empty() {
            self.position.fen = Some(self.words.join(" "));
        }
        common.start_pool()?;
        if let Some(puzzle) = game.puzzle() {
            return self.solve_puzzle(&game, puzzle, common);
        }
        let (name, rule_flags) = (game.about().name, self.rule_flags());
        let solution = game.solution().ok_or_else(|| {
            InputError::new(format!(
                "{name}{rule_flags} has no solver; use `plywood analyze {name}{rule_flags}`"
            ))
        })?;
        self.refuse_puzzle_flags(name)?;
        let (solution, signals) = (solution.into(), interrupt::catch());
        let oracle = Oracle { game: &game, solution, rule_flags, memory_mib: self.memory, signals };
        let Some(path) = &self.position.file else {
            let input = self.position.read(&game)?;
            let spinner = tables::beside_builds(output::progress_bar(None)).with_message("solving");
            let answer = oracle.answer(&input, common.json, true);
            drop(spinner);
            output::line(answer?)?;
            return Ok(Exit::Done);
        };
        solve_file(
            &Batch::new(path, Purpose::Check, common),
            |line, warnings| self.position.read_line(&game, line, warnings),
            |input| oracle.answer(input, common.json, false),
            output::line,
        )
    }

    /// The rules as they would be typed again. Games have checked them, so they need no quotes.
    fn rule_flags(&self) -> String {
        let Setup { variant, rules } = self.game.setup();
        let rules = rules.iter().map(|(key, value)| format!(" --rule {key}={value}"));
        variant.iter().map(|name| format!(" --variant {name}")).chain(rules).collect()
    }

    fn refuse_puzzle_flags(&self, game: &str) -> Result<(), InputError> {
        let given = [
            (self.method.is_some(), "--method"),
            (self.max_length.is_some(), "--max-length"),
            (self.time.is_some(), "--time"),
            (self.target.is_some(), "--target"),
            (self.no_rotations, "--no-rotations"),
        ];
        match given.iter().find(|(is_given, _)| *is_given) {
            Some((_, flag)) => {
                Err(InputError::new(format!("{flag} is for puzzles, not for {game}")))
            }
            None => Ok(()),
        }
    }

    fn solve_puzzle(
        &self,
        game: &AnyGame,
        puzzle: &dyn Puzzle,
        common: &Common,
    ) -> anyhow::Result<Exit> {
        let (signals, moves) =
            (interrupt::catch(), self.position.moves.as_deref().unwrap_or_default());
        let solver = puzzle.solver(&self.options(common.threads()))?;
        let Some(path) = &self.position.file else {
            let state = self.position.fen.as_deref().unwrap_or_default();
            let input = Warned::read(|warnings| game.read_position(state, warnings))?.told();
            let mut spinner = None;
            let solved = solver.solve(state, moves, signals, &mut |now| show(now, &mut spinner));
            drop(spinner);
            print::in_full(&input.answer(solved?), common.json)?;
            return Ok(Exit::Done);
        };
        // Only a limit makes a sound line fail.
        let purpose = if self.max_length.is_some() { Purpose::Check } else { Purpose::Print };
        let solve_all = |solver: &dyn Solver| {
            solve_file(
                &Batch::new(path, purpose, common),
                |line, warnings| game.read_position(line, warnings).map(|_| line.to_owned()),
                |input| {
                    Ok(input.answer(solver.solve(&input.value, moves, signals, &mut |_| {})?))
                },
                |solution| print::on_one_line(&solution, common.json),
            )
        };
        if solver.fills_all_threads() {
            let in_turn = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
            return in_turn.install(|| solve_all(&*solver));
        }
        solve_all(&*puzzle.solver(&self.options(1))?)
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
}

/// A line that is sound but cannot be solved fails the run, and the rest go on.
fn solve_file<I, T: Send>(
    batch: &Batch<'_>,
    read: impl Fn(&str, &mut Vec<String>) -> Result<I, InputError> + Sync,
    solve: impl Fn(&Warned<I>) -> Result<T, Error> + Sync,
    print: impl Fn(T) -> io::Result<()> + Sync,
) -> anyhow::Result<Exit> {
    let work = |input| match solve(&input) {
        Err(Error::Input(error)) => Err(error),
        solved => Ok(solved),
    };
    batch.run(read, work, |line, solved| {
        let error = match solved {
            Ok(solution) => return Ok(print(solution)?),
            Err(error) => error,
        };
        batch.fail(Exit::Failed);
        Ok(batch.report_fault(line, &error)?)
    })
}

/// The spinner starts with the first news, so that a quick search draws nothing.
fn show(progress: Progress, spinner: &mut Option<ProgressBar>) {
    let Progress { at_least, best, .. } = progress;
    let spinner = spinner.get_or_insert_with(|| tables::beside_builds(output::progress_bar(None)));
    spinner.set_message(format!("found {best} moves; proven that it takes at least {at_least}"));
}

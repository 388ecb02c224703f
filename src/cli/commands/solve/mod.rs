//! `plywood solve`

mod entering;
mod game;
mod puzzle;
mod puzzle_args;

use indicatif::ProgressBar;
use plywood::{Board, SolvePuzzle, ValueLookup, Watch};
use plywood_core::puzzle::{Progress, Solver};
use plywood_core::{InputError, Setup};

use super::tables;
use crate::cli::args::{Common, GameArgs, PositionArgs, parse_mib};
use crate::cli::batch::{Batch, Purpose};
use crate::cli::exit::Exit;
use crate::cli::{interrupt, output};
use entering::Interview;
use game::GameSolver;
use puzzle_args::PuzzleArgs;

/// Solve a puzzle, or give the exact value of a position and of each move
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood solve cube \"R U R' U' F2 D L2 B\"\n  \
    plywood solve cube \"R U F\" --method beginner\n  \
    plywood solve cube \"R U F\" --step cross --colour all --all\n  plywood solve wolf --moves \"e1-d2\"")]
pub struct Args {
    #[command(flatten)]
    pub(super) game: GameArgs,
    /// A scramble, a state or a position
    #[arg(value_name = "SCRAMBLE|STATE", conflicts_with_all = ["fen", "file"])]
    words: Vec<String>,
    #[command(flatten)]
    pub(super) position: PositionArgs,
    /// The most memory for tables, in MiB or like 2G [default for a puzzle: 1024]
    #[arg(long, value_name = "SIZE", value_parser = parse_mib)]
    memory: Option<usize>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Args {
    pub fn run(mut self, common: &Common) -> anyhow::Result<Exit> {
        let is_puzzle = self.game.open()?.puzzle().is_some();
        if !self.words.is_empty() {
            self.position.fen = Some(self.words.join(" "));
        }
        common.start_pool()?;
        // Only a limit makes a puzzle's sound line fail.
        let purpose = if is_puzzle && self.puzzle.max_length.is_none() {
            Purpose::Print
        } else {
            Purpose::Check
        };
        let batch = self.position.file.as_ref().map(|path| Batch::new(path, purpose, common));
        let (entry, given) = (self.game.game, self.game.setup());
        let setup = batch.as_ref().map_or(Ok(given.clone()), |batch| batch.setup(entry, given))?;
        let start = entry.open(&setup)?.into();
        if is_puzzle {
            self.solve_puzzle(&start, batch, common)
        } else {
            self.solve_game(&start, rule_flags(&setup), batch, common)
        }
    }

    fn solve_game(
        &self,
        start: &Board,
        rule_flags: String,
        batch: Option<Batch<'_>>,
        common: &Common,
    ) -> anyhow::Result<Exit> {
        let name = start.game().about().name;
        let lookup = ValueLookup::open(start.game()).ok_or_else(|| {
            InputError::new(format!(
                "{name}{rule_flags} has no solver; use `plywood analyze {name}{rule_flags}`"
            ))
        })?;
        if let Some(flag) = self.puzzle.given() {
            return Err(InputError::new(format!("{flag} is for puzzles, not for {name}")).into());
        }
        let solver =
            GameSolver { lookup, rule_flags, memory_mib: self.memory, signals: interrupt::catch() };
        if let Some(batch) = batch {
            return batch.run_positions(
                start,
                &self.position,
                |board| solver.solve(board),
                |_, solved| game::on_one_line(solved),
            );
        }
        let board = self.position.read(start)?;
        let spinner = tables::beside_builds(output::progress_bar(None)).with_message("solving");
        let solved = solver.solve(&board)?;
        drop(spinner);
        let text = game::in_full(&board, &solved)?;
        output::answer(&solved, common.json, || text)?;
        Ok(Exit::Done)
    }

    fn solve_puzzle(
        &self,
        start: &Board,
        batch: Option<Batch<'_>>,
        common: &Common,
    ) -> anyhow::Result<Exit> {
        let signals = interrupt::catch();
        let question = self.puzzle.question(self.memory);
        let solver = question.clone().threads(common.threads()).solver(start.game())?;
        let batch = match batch {
            Some(batch) => batch,
            None if self.puzzle.ask => return Self::solve_in_hand(start, &*solver, common),
            None => {
                return solve_one(&self.position.read(start)?, &*solver, common)
                    .map(|()| Exit::Done);
            }
        };
        let solve_all = |solver: &dyn Solver| {
            batch.run_positions(
                start,
                &self.position,
                |board| SolvePuzzle::with_solver(board, solver, Watch::new(signals)),
                |_, solved| puzzle::in_brief(solved),
            )
        };
        if solver.fills_all_threads() {
            let in_turn = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
            return in_turn.install(|| solve_all(&*solver));
        }
        solve_all(&*question.threads(1).solver(start.game())?)
    }

    /// Asks for a real puzzle, and again for as long as its solver goes wrong.
    fn solve_in_hand(start: &Board, solver: &dyn Solver, common: &Common) -> anyhow::Result<Exit> {
        let Some(puzzle) = start.game().puzzle() else { return Ok(Exit::Done) };
        let mut interview = Interview::new(start, puzzle)?;
        loop {
            let board = interview
                .state()?
                .ok_or_else(|| InputError::new("the input ended before all faces were given"))?;
            solve_one(&board, solver, common)?;
            if !interview.goes_on()? {
                return Ok(Exit::Done);
            }
        }
    }
}

fn solve_one(board: &Board, solver: &dyn Solver, common: &Common) -> anyhow::Result<()> {
    let mut spinner = None;
    let mut tell = |now| show(now, &mut spinner);
    let solved =
        SolvePuzzle::with_solver(board, solver, Watch::new(interrupt::catch()).telling(&mut tell))?;
    drop(spinner);
    Ok(output::answer(&solved, common.json, || puzzle::in_full(&solved))?)
}

/// The spinner starts with the first news, so that a quick search draws nothing.
fn show(progress: Progress, spinner: &mut Option<ProgressBar>) {
    let Progress { at_least, best, .. } = progress;
    let spinner = spinner.get_or_insert_with(|| tables::beside_builds(output::progress_bar(None)));
    spinner.set_message(format!("found {best} moves; proven that it takes at least {at_least}"));
}

/// The rules as they would be typed again. Games have checked them, so they need no quotes.
fn rule_flags(Setup { variant, rules }: &Setup) -> String {
    let rules = rules.iter().map(|(key, value)| format!(" --rule {key}={value}"));
    variant.iter().map(|name| format!(" --variant {name}")).chain(rules).collect()
}

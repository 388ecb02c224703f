//! `plywood solve`

mod game;
mod puzzle;

use std::time::Duration;

use indicatif::ProgressBar;
use plywood::{Board, SolvePuzzle, ValueLookup, Watch};
use plywood_core::puzzle::{Progress, Solver};
use plywood_core::{InputError, Setup, parse_duration};

use super::tables;
use crate::args::{Common, GameArgs, PositionArgs, parse_mib};
use crate::batch::{Batch, Purpose};
use crate::exit::Exit;
use crate::{interrupt, output};
use game::GameSolver;

/// Solve a puzzle, or give the exact value of a position and of each move
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood solve cube \"R U R' U' F2 D L2 B\"\n  \
    plywood solve cube \"R U F\" --method beginner\n  plywood solve wolf --moves \"e1-d2\"")]
pub struct Args {
    #[command(flatten)]
    pub(super) game: GameArgs,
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
        let is_puzzle = self.game.open()?.puzzle().is_some();
        if !self.words.is_empty() {
            self.position.fen = Some(self.words.join(" "));
        }
        common.start_pool()?;
        // Only a limit makes a puzzle's sound line fail.
        let purpose =
            if is_puzzle && self.max_length.is_none() { Purpose::Print } else { Purpose::Check };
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
        self.refuse_puzzle_flags(name)?;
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
        start: &Board,
        batch: Option<Batch<'_>>,
        common: &Common,
    ) -> anyhow::Result<Exit> {
        let signals = interrupt::catch();
        let solver = self.question().threads(common.threads()).solver(start.game())?;
        let Some(batch) = batch else {
            let (board, mut spinner) = (self.position.read(start)?, None);
            let mut tell = |now| show(now, &mut spinner);
            let solved =
                SolvePuzzle::with_solver(&board, &*solver, Watch::new(signals).telling(&mut tell))?;
            drop(spinner);
            output::answer(&solved, common.json, || puzzle::in_full(&solved))?;
            return Ok(Exit::Done);
        };
        let solve_all = |solver: &dyn Solver| {
            batch.run_positions(
                start,
                &self.position,
                |board| SolvePuzzle::with_solver(board, solver, Watch::new(signals)),
                |_, solved| puzzle::on_one_line(solved),
            )
        };
        if solver.fills_all_threads() {
            let in_turn = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
            return in_turn.install(|| solve_all(&*solver));
        }
        solve_all(&*self.question().threads(1).solver(start.game())?)
    }

    fn question(&self) -> SolvePuzzle {
        let mut question = SolvePuzzle::new().no_rotations(self.no_rotations);
        (question.method, question.target) = (self.method.clone(), self.target.clone());
        (question.max_length, question.time, question.memory) =
            (self.max_length, self.time, self.memory);
        question
    }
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

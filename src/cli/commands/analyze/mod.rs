//! `plywood analyze`

mod print;
mod suite;

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use plywood::{Analysis, Analyze, Board, Warned, Watch};
use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::{InputError, MAX_DEPTH, parse_duration};
use plywood_view::AnyEngine;

use crate::cli::args::{Common, GameArgs, PositionArgs, count};
use crate::cli::batch::{Batch, Purpose};
use crate::cli::engine_args::EngineArgs;
use crate::cli::engine_pool::EnginePool;
use crate::cli::exit::Exit;
use crate::cli::{board, interrupt, output, record_files};

/// Each thread of a batch has a table, and empties it for every position.
const BATCH_HASH_MIB: usize = 16;

/// Search a position for its best moves
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood analyze chess --moves \"e4 e5 Nf3\" --lines 3\n  \
    plywood analyze chess --fen \"8/5P1k/5K2/8/8/8/8/8 w - -\" --mate 2\n  plywood analyze backgammon --position 4HPwATDgc/ABMA --dice 31\n  plywood analyze chess --suite tactics.epd --time 300ms")]
pub struct Args {
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) position: PositionArgs,
    /// Time for each position, like 500ms, 2s or 1m [default: 2s, if no other limit is given]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Plies to search
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Positions to visit
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Prove the shortest forced win in at most N moves [default N: a suite's `dm`, or no limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Analyze::MAX_MATE)))]
    mate: Option<Option<u32>>,
    /// How many of the best moves to show [default: 1, or a few for one position of a game with dice]
    #[arg(long, value_name = "N", value_parser = count(1, u16::MAX.into()))]
    lines: Option<usize>,
    /// Play each of the best moves out N times, in a game with dice
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), conflicts_with = "bot")]
    rollout: Option<u32>,
    /// End each game of a rollout after N turns, and evaluate it there
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), requires = "rollout")]
    truncate: Option<u32>,
    /// MiB for the hash table of each search [default: 64, or 16 with --file and --suite]
    #[arg(long, value_name = "MIB", value_parser = count(1, MAX_HASH_MIB))]
    hash: Option<usize>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Score an EPD file of `bm`, `am` and `dm` positions
    #[arg(long, value_name = "PATH", conflicts_with_all = ["fen", "moves", "dice", "file"])]
    suite: Option<PathBuf>,
    /// Exit with 1 if the suite's score is below this: so many positions, or a share such as 90%
    #[arg(long, value_name = "N|P%", requires = "suite")]
    min_solved: Option<suite::PassMark>,
    /// Choose only among these moves, such as "e4 d4"
    #[arg(long, visible_alias = "searchmoves", value_name = "MOVES", conflicts_with = "suite")]
    only: Option<String>,
    /// Take the position from a recorded game: PGN or the game's other usual record, or games.jsonl
    #[arg(long, visible_alias = "record", value_name = "PATH", conflicts_with_all = ["fen", "file", "suite"])]
    pgn: Option<PathBuf>,
    /// The position after this many plies of that game [default: all]
    #[arg(long, value_name = "N", requires = "pgn")]
    ply: Option<usize>,
    /// Which game of the file, from 1 [default: the first]
    #[arg(long = "game", value_name = "N", requires = "pgn", value_parser = count(1, usize::MAX))]
    game_number: Option<usize>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let mut question = self.question(common)?;
        let Some(path) = self.suite.as_ref().or(self.position.file.as_ref()) else {
            let start = self
                .pgn
                .as_ref()
                .map_or_else(|| self.game.start(), |path| self.game.start_for(path, common))?;
            let board = self.read_board(&start, common)?;
            question.search.threads = common.threads;
            let mut engine = match self.engine.starter(&board, &question.search, false, common)? {
                Some(start_bot) => start_bot()?,
                None => question.engine(board.game())?,
            };
            return analyze_one(&board, &question, &mut engine, common);
        };
        let purpose = if self.min_solved.is_some() { Purpose::Check } else { Purpose::Print };
        let batch = Batch::new(path, purpose, common);
        let start = batch.start(self.game.game, self.game.setup())?;
        common.start_pool()?;
        let start_bot = self.engine.starter(&start, &question.search, false, common)?;
        let question = question.threads(1).hash(self.hash.unwrap_or(BATCH_HASH_MIB));
        let question = question.lines(self.lines.unwrap_or(1));
        let engines = EnginePool::new(|| {
            start_bot
                .as_ref()
                .map_or_else(|| question.engine(start.game()), |start_bot| start_bot())
        })?;
        let analyze = |board: &Board, question: &Analyze| {
            let mut engine = engines.lend()?;
            engine.reset(question.search.seed);
            question.with_engine(board, &mut engine, Watch::new(batch.signals))
        };
        if self.suite.is_some() {
            let takes_mates = self.mate == Some(None);
            return suite::run(&start, &question, takes_mates, self.min_solved, analyze, &batch);
        }
        batch.run_positions(
            &start,
            &self.position,
            |board| analyze(board, &question),
            |_, analysis| print::brief(analysis, question.mate),
        )
    }

    fn question(&self, common: &Common) -> Result<Analyze, InputError> {
        let search = self.engine.settings(common, |search| {
            (search.time, search.depth, search.nodes) = (self.time, self.depth, self.nodes);
            search.hash = self.hash;
        })?;
        let mut question = Analyze::new();
        question.only.clone_from(&self.only);
        (question.search, question.lines, question.rollout) = (search, self.lines, self.rollout);
        question.truncate = self.truncate;
        question.mate = self.mate.map(|moves| moves.unwrap_or(Analyze::MAX_MATE));
        Ok(question)
    }

    fn read_board(&self, start: &Board, common: &Common) -> Result<Board, InputError> {
        let Some(path) = &self.pgn else { return self.position.read(start) };
        let record = record_files::read_one(
            start.game(),
            path,
            self.game_number.unwrap_or(1),
            common.encoding,
        )?;
        let (plies, ply) = (record.moves.len(), self.ply.unwrap_or(record.moves.len()));
        if ply > plies {
            return Err(InputError::new(format!("--ply is {ply}, but the game has {plies} plies")));
        }
        let board = self.position.play_moves(&start.replaying(record, ply)?)?;
        board.warnings().iter().for_each(output::warning);
        Ok(board)
    }
}

fn analyze_one(
    board: &Board,
    question: &Analyze,
    engine: &mut AnyEngine,
    common: &Common,
) -> anyhow::Result<Exit> {
    let watch = Watch::new(interrupt::catch());
    let spinner = super::tables::beside_builds(output::progress_bar(None));
    let mut show = |analysis: Warned<Analysis>| spinner.set_message(print::progress(&analysis));
    let watch = if spinner.is_hidden() { watch } else { watch.telling(&mut show) };
    let analysis = question.with_engine(board, engine, watch)?;
    drop(spinner);
    output::answer(&analysis, common.json, || {
        format!("{}\n{}", board::describe(board), print::full(&analysis, question.mate))
    })?;
    Ok(Exit::Done)
}

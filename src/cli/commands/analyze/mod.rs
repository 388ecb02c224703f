//! `plywood analyze`

mod analysis;
mod findings;
mod suite;

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::{
    EngineOptions, InputError, Limits, MAX_DEPTH, Report, Request, Signals, parse_duration,
};
use plywood_view::{AnyGame, AnyState};

use crate::args::{Common, GameArgs, PositionArgs, count};
use crate::batch::{Batch, Purpose};
use crate::engines::{EngineArgs, Engines};
use crate::warned::Warned;
use crate::{Exit, interrupt, output, records};
pub use analysis::Analysis;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const HASH_MIB: usize = 64;
/// Each thread of a batch has a table, and empties it for every position.
const BATCH_HASH_MIB: usize = 16;
const MAX_MATE: u32 = MAX_DEPTH / 2;

/// Search a position for its best moves
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood analyze chess --moves \"e4 e5 Nf3\" --lines 3\n  \
    plywood analyze chess --fen \"8/5P1k/5K2/8/8/8/8/8 w - -\" --mate 2\n  plywood analyze backgammon --position 4HPwATDgc/ABMA --dice 31\n  plywood analyze chess --suite tactics.epd --time 300ms")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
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
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_MATE)))]
    mate: Option<Option<u32>>,
    /// How many of the best moves to show [default: 1, or a few for one position of a game with dice]
    #[arg(long, value_name = "N", value_parser = count(1, u16::MAX.into()))]
    lines: Option<usize>,
    /// Play each of the best moves out N times, in a game with dice
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    rollout: Option<u32>,
    /// MiB for the hash table of each search [default: 64, or 16 with --file and --suite]
    #[arg(long, value_name = "MIB", value_parser = count(1, MAX_HASH_MIB))]
    hash: Option<usize>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Score an EPD file of `bm`, `am` and `dm` positions
    #[arg(long, value_name = "PATH", conflicts_with_all = ["fen", "moves", "dice", "file"])]
    suite: Option<PathBuf>,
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
        let game =
            self.pgn.as_ref().map_or_else(|| self.game.open(), |path| self.game.open_for(path))?;
        let signals = interrupt::catch();
        let Some(path) = self.suite.as_ref().or(self.position.file.as_ref()) else {
            return self.analyze_one(&game, common, signals);
        };
        common.start_pool()?;
        let options = self.engine_options(1, BATCH_HASH_MIB, common);
        let analyst =
            Analyst { args: &self, game: &game, engines: Engines::new(&game, &options)?, signals };
        let batch = Batch::new(path, Purpose::Print, common);
        if self.suite.is_some() {
            return suite::run(&analyst, &batch);
        }
        batch.run(
            |line, warnings| self.position.read_line(&game, line, warnings),
            |input| Ok(analyst.analyze(&input.value, None)?.warned(input.warnings)),
            |_, analysis| {
                Ok(if common.json {
                    output::json(&analysis)
                } else {
                    output::line(analysis.value.brief())
                }?)
            },
        )
    }

    fn analyze_one(
        &self,
        game: &AnyGame,
        common: &Common,
        signals: &Signals,
    ) -> anyhow::Result<Exit> {
        let Warned { value: state, warnings } = self.read_state(game)?;
        let mut engine = game.engine(&self.engine_options(common.threads(), HASH_MIB, common))?;
        let mut request = self.request(None, signals);
        request.lines = self.lines.unwrap_or(game.usual_lines());
        let spinner = super::tables::beside_builds(output::progress_bar(None));
        let mut show =
            |report: &Report<String>| spinner.set_message(analysis::progress(&state, report));
        let report =
            engine.search(&state, &request, (!spinner.is_hidden()).then_some(&mut show))?;
        drop(spinner);
        let analysis = Analysis::new(game, &state, &request.limits, report)?;
        if common.json {
            output::json(&analysis.warned(warnings))?;
        } else {
            output::line(format_args!(
                "{}\n{}",
                crate::board::describe(game, &state),
                analysis.full()
            ))?;
        }
        Ok(Exit::Done)
    }

    fn read_state(&self, game: &AnyGame) -> Result<Warned<AnyState>, InputError> {
        let Some(path) = &self.pgn else { return self.position.read(game) };
        let record = records::read_one(game, path, self.game_number.unwrap_or(1))?;
        let (plies, ply) = (record.moves.len(), self.ply.unwrap_or(record.moves.len()));
        if ply > plies {
            return Err(InputError::new(format!("--ply is {ply}, but the game has {plies} plies")));
        }
        let value = self.position.play_moves(game, game.replay(&record, ply)?)?;
        Ok(Warned { value, warnings: record.warnings }.told())
    }

    fn engine_options(
        &self,
        threads: usize,
        default_hash_mib: usize,
        common: &Common,
    ) -> EngineOptions {
        let mut options =
            self.engine.options(threads, self.hash.unwrap_or(default_hash_mib), common);
        options.named.extend(self.rollout.map(|games| ("rollout".to_owned(), games.to_string())));
        options
    }

    fn request<'a>(&self, suites_mate: Option<u32>, signals: &'a Signals) -> Request<'a, String> {
        let mut limits = Limits::default();
        (limits.time, limits.depth, limits.nodes) = (self.time, self.depth, self.nodes);
        limits.mate =
            self.mate.map(|moves| moves.or(suites_mate).unwrap_or(MAX_MATE).min(MAX_MATE));
        if limits.is_unbounded() && self.rollout.is_none() {
            limits.time = Some(DEFAULT_TIME);
        }
        let mut request = Request::new(limits, signals);
        request.lines = self.lines.unwrap_or(1);
        request
    }
}

/// Analyses positions on rayon's threads, each with an engine of one thread.
struct Analyst<'a> {
    args: &'a Args,
    game: &'a AnyGame,
    engines: Engines,
    signals: &'a Signals,
}

impl Analyst<'_> {
    fn analyze(&self, state: &AnyState, suites_mate: Option<u32>) -> Result<Analysis, InputError> {
        let mut engine = self.engines.fresh();
        let request = self.args.request(suites_mate, self.signals);
        Analysis::new(self.game, state, &request.limits, engine.search(state, &request, None)?)
    }
}

//! Reviews all games of some files, for `annotate` and `practice`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use clap::value_parser;
use plywood::{Board, Review, Warned, records};
use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::text::{Lines, printable, quoted};
use plywood_core::{Error, InputError, MAX_DEPTH, parse_duration};
use plywood_view::AnyGame;
use plywood_view::review::{self, RATINGS};

use crate::cli::args::{Common, GameArgs, count};
use crate::cli::batch::{Batch, Purpose};
use crate::cli::engine_args::EngineArgs;
use crate::cli::engine_pool::EnginePool;
use crate::cli::exit::Exit;
use crate::cli::output;

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// Time for each move; errors get more [default: 100ms, or 20ms in chess, if no other limit is given]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Plies to search for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The players' Elo; stronger players are judged more strictly [default: 1500]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(i64::from(*RATINGS.start())..=i64::from(*RATINGS.end())))]
    pub rating: Option<u32>,
    /// MiB for the hash table of each thread [default: 16]
    #[arg(long, value_name = "MIB", value_parser = count(1, MAX_HASH_MIB))]
    hash: Option<usize>,
    #[command(flatten)]
    engine: EngineArgs,
}

/// A file of games, and the start under its rules.
pub struct Source<'a> {
    pub start: Board,
    pub batch: Batch<'a>,
}

impl<'a> Source<'a> {
    /// `paths` have been [located](crate::cli::record_files::locate).
    pub fn all(
        game: &GameArgs,
        paths: &'a [PathBuf],
        purpose: Purpose,
        common: &Common,
    ) -> Result<Vec<Self>, InputError> {
        let source = |path: &'a PathBuf| {
            Ok(Self {
                start: game.start_for(path, common)?,
                batch: Batch::new(path, purpose, common),
            })
        };
        paths.iter().map(source).collect()
    }
}

/// What gives the review of one game.
pub type Reviewer<'a> = &'a (dyn Fn(&Board) -> Result<Warned<review::Review>, Error> + Sync);

impl ReviewArgs {
    pub fn has_limit(&self) -> bool {
        self.time.is_some() || self.depth.is_some() || self.nodes.is_some()
    }

    pub fn question(&self, common: &Common) -> Result<Review, InputError> {
        let mut question = Review::new();
        question.rating = self.rating;
        question.search = self.engine.settings(common, |search| {
            (search.time, search.depth, search.nodes) = (self.time, self.depth, self.nodes);
            search.hash = self.hash;
        })?;
        Ok(question)
    }

    /// Does `work` for each game, in parallel, and gives its results to `take` in their order.
    /// It returns the faults of the games that could not be read, which have been reported.
    pub fn review_all<T: Send>(
        &self,
        Source { start, batch }: &Source<'_>,
        common: &Common,
        work: impl Fn(&Board, Reviewer<'_>) -> Result<T, Error> + Sync,
        mut take: impl FnMut(T) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<(Exit, Vec<InputError>)> {
        let (game, question) = (start.game(), self.question(common)?);
        let start_bot = self.engine.starter(start, &question.search, true, common)?;
        let engines = EnginePool::new(|| {
            start_bot.as_ref().map_or_else(|| question.engine(game), |start_bot| start_bot())
        })?;
        let bar = output::progress_bar(batch.total(|lines| records::read(game, lines).count()));
        let (shown, done) = (bar.clone(), AtomicUsize::new(1));
        let progress = || shown.set_message(format!("{} plies", done.fetch_add(1, Relaxed)));
        let review = |board: &Board| {
            question.with_engines(board, || engines.lend(), batch.signals, progress)
        };
        let read = |record| Ok((start.replaying(record, usize::MAX)?, ()));
        let mut broken = Vec::new();
        let exit = with_games(game, batch.open()?, |games| {
            let games = games.inspect(|(line, record)| {
                broken.extend(record.as_ref().err().map(|fault| fault.clone().at_line(*line)));
            });
            batch.run_on(
                games,
                "games",
                bar,
                read,
                |board, ()| work(board, &review),
                |_, done| take(done),
            )
        })?;
        Ok((exit, broken))
    }
}

/// Does `work` for each file. Among several, one that cannot be read costs only its own games.
pub fn each(
    sources: &[Source<'_>],
    mut work: impl FnMut(&Source<'_>) -> anyhow::Result<Exit>,
) -> anyhow::Result<Exit> {
    let mut worst = Exit::Done;
    for source in sources {
        worst = worst.max(match work(source) {
            Err(fault) if sources.len() > 1 && fault.is::<InputError>() => {
                output::error(format_args!("{fault}"));
                Exit::BadInput
            }
            done => done?,
        });
        if source.batch.signals.is_stopped() {
            return Ok(worst.max(Exit::Failed));
        }
    }
    Ok(worst)
}

/// Reads on a thread of its own, a few games ahead of `work`.
fn with_games(
    game: &AnyGame,
    lines: Lines,
    work: impl FnOnce(mpsc::IntoIter<records::Entry>) -> anyhow::Result<Exit>,
) -> anyhow::Result<Exit> {
    let (sender, receiver) = mpsc::sync_channel(16);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            records::read(game, lines).try_for_each(|entry| sender.send(entry).ok())
        });
        work(receiver.into_iter())
    })
}

/// Refuses a player who is in no game, before any is reviewed. A pipe can be read only once, so
/// its games are taken on trust.
pub fn check_player(player: &str, sources: &[Source<'_>]) -> Result<(), InputError> {
    const MOST_NAMED: usize = 10;
    let mut others = Vec::new();
    for Source { start, batch } in sources {
        if !batch.path.is_file() {
            return Ok(());
        }
        for record in records::read(start.game(), batch.open()?).flat_map(|(_, record)| record) {
            if !review::seats_of(player, &record.players, start.game().seats()).is_empty() {
                return Ok(());
            }
            for name in record.players.iter().map(|name| printable(name)) {
                others
                    .extend((others.len() < MOST_NAMED && !others.contains(&name)).then_some(name));
            }
        }
    }
    let others = if others.is_empty() {
        "they name nobody".to_owned()
    } else {
        format!("among theirs are: {}", others.join("; "))
    };
    Err(InputError::new(format!("no game has a player or a seat {}; {others}", quoted(player))))
}

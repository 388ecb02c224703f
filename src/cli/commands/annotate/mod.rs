//! `plywood annotate`

mod check;
mod outlet;
mod page;
mod puzzle;
mod summary;

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use plywood::words::counted;
use plywood::{Board, Review, Watch, records};
use plywood_core::files::{Output, refuse_to_replace};
use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::text::Lines;
use plywood_core::{Error, InputError, MAX_DEPTH, parse_duration};
use plywood_view::AnyGame;

use crate::args::{Common, GameArgs, count};
use crate::batch::{Batch, Purpose};
use crate::engine_args::EngineArgs;
use crate::engine_pool::EnginePool;
use crate::exit::Exit;
use crate::{output, record_files};
use outlet::{Outlet, Written};

const STANDARD_OUTPUT: &str = "-";

/// Review recorded games, and mark the mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood annotate chess games.pgn --out reviewed.pgn\n  \
    plywood annotate mills runs/first --html review.html")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The game's usual record, a saved game, games.jsonl or a tournament's folder; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write the annotated games here, and print a summary [default: standard output]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Write one page with boards and a graph instead
    #[arg(long, value_name = "PATH")]
    html: Option<Option<PathBuf>>,
    /// Time for each move; errors get four times as much again [default: 100ms, if no other limit is given]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Plies to search for each move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// MiB for the hash table of each thread [default: 16]
    #[arg(long, value_name = "MIB", value_parser = count(1, MAX_HASH_MIB))]
    hash: Option<usize>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Only read the games, report the broken ones, and count the rest
    #[arg(long, conflicts_with_all = ["out", "html", "time", "depth", "nodes", "bot"])]
    check: bool,
}

/// A file of games, and the start under its rules.
struct Source<'a> {
    start: Board,
    batch: Batch<'a>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let starts = self.paths.iter().map(|path| self.game.start_for(path, common));
        let starts = starts.collect::<Result<Vec<_>, _>>()?;
        let paths: Vec<_> = self.paths.iter().map(|path| record_files::locate(path)).collect();
        if starts[0].game().puzzle().is_some() && !paths.iter().any(|path| puzzle::is_record(path))
        {
            self.refuse_flags_of_games()?;
            paths.iter().try_for_each(|path| puzzle::review(&starts[0], path, common))?;
            return Ok(Exit::Done);
        }
        let output = self.claim_output(&paths, common)?;
        let purpose = if output.is_some() { Purpose::File } else { Purpose::Print };
        let source =
            |(start, path): (_, _)| Source { start, batch: Batch::new(path, purpose, common) };
        let sources: Vec<_> =
            starts.into_iter().zip(paths.iter().map(PathBuf::as_path)).map(source).collect();
        common.start_pool()?;
        if self.check {
            return each(&sources, |Source { start, batch }| check::check(start.game(), batch));
        }
        let draft = output.as_ref().map(Output::begin).transpose()?;
        let mut outlet = Outlet::new(draft, self.html.is_some(), common.json);
        let exit = each(&sources, |source| self.review_all(source, common, &mut outlet))?;
        let (draft, reviewed) = outlet.finish()?;
        let Some((draft, output)) = draft.zip(output.as_ref()) else { return Ok(exit) };
        let path = output.path().display();
        if reviewed == 0 {
            output::error(format_args!("no game was reviewed, so {path} was not written"));
        } else if sources[0].batch.signals.is_stopped() {
            let (games, kept) = (counted(reviewed, "game"), draft.finish_in_part()?);
            output::note(format_args!("the review of {games} is in {}", kept.display()));
        } else {
            draft.finish()?;
        }
        Ok(exit)
    }

    fn refuse_flags_of_games(&self) -> Result<(), InputError> {
        let has_limit = self.time.is_some() || self.depth.is_some() || self.nodes.is_some();
        if has_limit || self.out.is_some() || self.html.is_some() || self.check {
            let cause = "the review of a puzzle is only printed, and takes no --out, --html, --check or limits";
            return Err(InputError::new(cause));
        }
        Ok(())
    }

    /// The file to write, unless all goes to standard output.
    fn claim_output(&self, inputs: &[PathBuf], common: &Common) -> Result<Option<Output>, Error> {
        let target = match (self.html.as_ref().and_then(Option::as_ref), &self.out) {
            (Some(_), Some(_)) => {
                return Err(InputError::new("give a path to --html or to --out, not both").into());
            }
            (html, out) => html.or(out.as_ref()).filter(|path| *path != Path::new(STANDARD_OUTPUT)),
        };
        let Some(target) = target else {
            if common.json && self.html.is_some() {
                return Err(InputError::new("with --json, --html needs a path").into());
            }
            return Ok(None);
        };
        for input in inputs {
            refuse_to_replace(input, target)?;
            refuse_to_replace(&record_files::source_of_rules(input), target)?;
        }
        Output::claim(target, common.force).map(Some)
    }

    fn review_all(
        &self,
        Source { start, batch }: &Source<'_>,
        common: &Common,
        outlet: &mut Outlet<'_>,
    ) -> anyhow::Result<Exit> {
        let (game, question) = (start.game(), self.question(common)?);
        let start_bot = self.engine.starter(start, &question.search, true, common)?;
        let engines = EnginePool::new(question.search.seed, || {
            start_bot.as_ref().map_or_else(|| question.engine(game), |start_bot| start_bot())
        })?;
        let bar = output::progress_bar(batch.total(|lines| records::read(game, lines).count()));
        let shown = bar.clone();
        let read = |record| Ok((start.replaying(record, usize::MAX)?, ()));
        let work = |board: &Board, ()| {
            let plies = board.record().moves.len();
            let mut progress = |ply| shown.set_message(format!("ply {ply} of {plies}"));
            let watch = Watch::new(batch.signals).telling(&mut progress);
            let review = question.with_engine(board, &mut engines.fresh(), watch)?;
            Ok(Written::new(board, review, self.html.is_some())?)
        };
        let (mut session, mut broken) =
            (game.record_format().and_then(|it| it.session()), Vec::new());
        let print = |_, written| outlet.add(written, session.as_mut());
        let exit = with_games(game, batch.open()?, |games| {
            let games = games.inspect(|(line, record)| {
                broken.extend(record.as_ref().err().map(|fault| fault.clone().at_line(*line)));
            });
            batch.run_on(games, "games", bar, read, work, print)
        })?;
        outlet.end_file((self.paths.len() > 1).then_some(batch.path), broken)?;
        Ok(exit)
    }

    fn question(&self, common: &Common) -> Result<Review, InputError> {
        let mut question = Review::new();
        question.search = self.engine.settings(common, |search| {
            (search.time, search.depth, search.nodes) = (self.time, self.depth, self.nodes);
            search.hash = self.hash;
        })?;
        Ok(question)
    }
}

/// Does `work` for each file. Among several, one that cannot be read costs only its own games.
fn each(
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

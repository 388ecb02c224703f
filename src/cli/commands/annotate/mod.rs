//! `plywood annotate`

mod page;
mod summary;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use plywood::words::counted;
use plywood::{Board, Review, Warned, Watch, records};
use plywood_core::files::{Draft, Output, refuse_to_replace};
use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::record::Record;
use plywood_core::text::Lines;
use plywood_core::{Error, InputError, MAX_DEPTH, parse_duration};
use plywood_view::AnyGame;
use plywood_view::review;

use crate::args::{Common, GameArgs, count};
use crate::batch::{Batch, Purpose};
use crate::engine_args::EngineArgs;
use crate::engine_pool::EnginePool;
use crate::exit::Exit;
use crate::{output, record_files};

const STANDARD_OUTPUT: &str = "-";

/// Review recorded games, and mark the mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood annotate chess games.pgn --out reviewed.pgn\n  \
    plywood annotate mills runs/first --html review.html")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The game's usual record, a saved game, games.jsonl or a tournament's folder; - is standard input
    #[arg(value_name = "PATH")]
    path: PathBuf,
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

/// A reviewed game, as it is written to the file and to standard output.
struct Written {
    document: Document,
    summary: String,
}

enum Document {
    Text(String),
    /// For a format that keeps a running score, and so is written in turn.
    Record(Box<Record>),
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let (start, path) =
            (self.game.start_for(&self.path, common)?, record_files::locate(&self.path));
        let output = self.claim_output(&path, common)?;
        let purpose = if output.is_some() { Purpose::File } else { Purpose::Print };
        let batch = Batch::new(&path, purpose, common);
        common.start_pool()?;
        if self.check {
            return check(start.game(), &batch);
        }
        let mut draft = output.as_ref().map(Output::begin).transpose()?;
        let (exit, reviewed) = self.review_all(&start, &batch, common, draft.as_mut())?;
        let Some((draft, output)) = draft.zip(output.as_ref()) else { return Ok(exit) };
        let path = output.path().display();
        if reviewed == 0 {
            output::error(format_args!("no game was reviewed, so {path} was not written"));
        } else if batch.signals.is_stopped() {
            let (games, kept) = (counted(reviewed, "game"), draft.finish_in_part()?);
            output::note(format_args!("the review of {games} is in {}", kept.display()));
        } else {
            draft.finish()?;
        }
        Ok(exit)
    }

    /// The file to write, unless all goes to standard output.
    fn claim_output(&self, input: &Path, common: &Common) -> Result<Option<Output>, Error> {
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
        refuse_to_replace(input, target)?;
        refuse_to_replace(&record_files::source_of_rules(input), target)?;
        Output::claim(target, common.force).map(Some)
    }

    /// Also tells how many games it reviewed.
    fn review_all(
        &self,
        start: &Board,
        batch: &Batch<'_>,
        common: &Common,
        mut draft: Option<&mut Draft<'_>>,
    ) -> anyhow::Result<(Exit, usize)> {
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
            Ok(self.write(board, &review, common.json)?)
        };
        let mut head = self.html.is_some().then(page::head);
        let mut deliver = |document: &str, summary: &str| -> anyhow::Result<()> {
            let document = head.take().unwrap_or_default() + document;
            draft.as_mut().map(|draft| draft.append(&document)).transpose()?;
            let text = if draft.is_some() || common.json { summary } else { &document };
            Ok(output::Stdout.write_all(text.as_bytes())?)
        };
        let (mut reviewed, mut broken) = (0, Vec::new());
        let mut session = game.record_format().and_then(|format| format.session());
        let print = |_, Written { document, summary }| {
            reviewed += 1;
            let document = match document {
                Document::Text(text) => text,
                Document::Record(record) => {
                    session.iter_mut().map(|write| write(&record)).collect::<Result<_, _>>()?
                }
            };
            deliver(&document, &summary)
        };
        let exit = with_games(game, batch.open()?, |games| {
            let games = games.inspect(|(line, record)| {
                broken.extend(record.as_ref().err().map(|fault| fault.clone().at_line(*line)));
            });
            batch.run_on(games, "games", bar, read, work, print)
        })?;
        if self.html.is_some() && reviewed > 0 && !broken.is_empty() {
            deliver(&page::left_out(&broken), "")?;
        }
        Ok((exit, reviewed))
    }

    fn question(&self, common: &Common) -> Result<Review, InputError> {
        let mut question = Review::new();
        question.search = self.engine.settings(common, |search| {
            (search.time, search.depth, search.nodes) = (self.time, self.depth, self.nodes);
            search.hash = self.hash;
        })?;
        Ok(question)
    }

    fn write(
        &self,
        board: &Board,
        review: &Warned<review::Review>,
        json: bool,
    ) -> Result<Written, InputError> {
        let (game, mut record) = (board.game(), board.record().clone());
        let in_words = summary::in_words(&record, review);
        let summary = if json {
            serde_json::to_string(review).map_err(InputError::new)? + "\n"
        } else {
            in_words.clone()
        };
        let document = match game.record_format() {
            _ if self.html.is_some() => Document::Text(page::section(game, &record, review)?),
            Some(format) => {
                review.annotate(&mut record);
                match format.session() {
                    Some(_) => Document::Record(record.into()),
                    None => Document::Text(format.write(&record)?),
                }
            }
            None => Document::Text(in_words),
        };
        Ok(Written { document, summary })
    }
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

#[derive(serde::Serialize)]
struct Checked {
    games: usize,
    plies: usize,
    broken: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

fn check(game: &AnyGame, batch: &Batch<'_>) -> anyhow::Result<Exit> {
    let (mut games, mut plies, mut broken) = (0, 0, 0);
    let mut warnings = Vec::new();
    let entries = records::read(game, batch.open()?);
    for (line, record) in entries.take_while(|_| !batch.signals.is_stopped()) {
        match record {
            Ok(record) => {
                (games, plies) = (games + 1, plies + record.moves.len());
                for warning in &record.warnings {
                    output::warning(format_args!(
                        "{}, line {line}: {warning}",
                        batch.path.display()
                    ));
                    warnings.push(format!("line {line}: {warning}"));
                }
            }
            Err(error) => {
                broken += 1;
                batch.report_fault(line, &error)?;
            }
        }
    }
    if games + broken == 0 && !batch.signals.is_stopped() {
        return Err(InputError::new(format!("{} holds no games", batch.path.display())).into());
    } else if batch.json {
        output::json(&Checked { games, plies, broken, warnings })?;
    } else {
        let games = counted(games, "game");
        output::line(format_args!("{games} with {plies} plies; {broken} broken"))?;
    }
    let ending = if batch.signals.is_stopped() { Exit::Failed } else { Exit::Done };
    Ok(if broken > 0 { Exit::BadInput } else { ending })
}

//! `plywood annotate`

mod check;
mod openings;
mod outlet;
mod page;
mod puzzle;
mod summary;

use std::path::{Path, PathBuf};

use plywood::words::counted;
use plywood_core::files::{Output, refuse_to_replace};
use plywood_core::{Error, InputError};

use crate::cli::args::{Common, GameArgs};
use crate::cli::batch::Purpose;
use crate::cli::exit::Exit;
use crate::cli::reviewing::{ReviewArgs, Source, check_player, each};
use crate::cli::{output, record_files};
use openings::OpeningNames;
use outlet::{Outlet, Written};

const STANDARD_OUTPUT: &str = "-";

/// Review recorded games, and mark the mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood annotate chess games.pgn --out reviewed.pgn\n  \
    plywood annotate chess games.pgn --player Ann --rating 1700 --html review.html\n  \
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
    /// Total this player's errors by phase, kind, opening and time left; a seat's name will do too
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Name openings from this file: games with an Opening tag, or rows of code, name and moves between tabs
    #[arg(long, value_name = "PATH")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    review: ReviewArgs,
    /// Only read the games, report the broken ones, and count the rest
    #[arg(long, conflicts_with_all = ["out", "html", "time", "depth", "nodes", "bot", "rating", "player", "openings"])]
    check: bool,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let paths: Vec<_> = self.paths.iter().map(|path| record_files::locate(path)).collect();
        let first = self.game.start_for(&paths[0], common)?;
        if first.game().puzzle().is_some() && !paths.iter().any(|path| puzzle::is_record(path)) {
            self.refuse_flags_of_games()?;
            paths.iter().try_for_each(|path| puzzle::review(&first, path, common))?;
            return Ok(Exit::Done);
        }
        let output = self.claim_output(&paths, common)?;
        let purpose = if output.is_some() { Purpose::File } else { Purpose::Print };
        let sources = Source::all(&self.game, &paths, purpose, common)?;
        self.player.iter().try_for_each(|player| check_player(player, &sources))?;
        common.start_pool()?;
        if self.check {
            return each(&sources, |Source { start, batch }| check::check(start.game(), batch));
        }
        let draft = output.as_ref().map(Output::begin).transpose()?;
        let mut outlet =
            Outlet::new(draft, self.html.is_some(), common.json, self.player.as_deref());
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
        let is_coached =
            self.player.is_some() || self.openings.is_some() || self.review.rating.is_some();
        if self.review.has_limit()
            || is_coached
            || self.out.is_some()
            || self.html.is_some()
            || self.check
        {
            let cause = "the review of a puzzle is only printed, and takes no --out, --html, --check or limits, and no player, rating or openings";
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
        for input in inputs.iter().chain(&self.openings) {
            refuse_to_replace(input, target)?;
            refuse_to_replace(&record_files::source_of_rules(input), target)?;
        }
        Output::claim(target, common.force).map(Some)
    }

    fn review_all(
        &self,
        source: &Source<'_>,
        common: &Common,
        outlet: &mut Outlet<'_>,
    ) -> anyhow::Result<Exit> {
        let game = source.start.game();
        let names = self
            .openings
            .as_ref()
            .map(|path| OpeningNames::read(&source.start, path, common))
            .transpose()?;
        let mut session = game.record_format().and_then(|it| it.session());
        let (exit, broken) = self.review.review_all(
            source,
            common,
            |board, reviewer| {
                let mut review = reviewer(board)?;
                names.iter().try_for_each(|names| names.name(board, &mut review.value))?;
                Ok(Written::new(board, review, self.html.is_some())?)
            },
            |written| outlet.add(written, session.as_mut()),
        )?;
        outlet.end_file((self.paths.len() > 1).then_some(source.batch.path), broken)?;
        Ok(exit)
    }
}

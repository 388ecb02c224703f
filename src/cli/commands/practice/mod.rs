//! `plywood practice`

mod export;
mod sitting;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use plywood::Board;
use plywood::practice::{Card, Deck, now};
use plywood::words::counted;
use plywood_core::InputError;
use plywood_core::files::{Output, refuse_to_replace};
use plywood_view::review::seats_of;

use super::serve;
use crate::cli::args::{Common, GameArgs};
use crate::cli::batch::Purpose;
use crate::cli::deck_file::DeckFile;
use crate::cli::exit::Exit;
use crate::cli::reviewing::{ReviewArgs, Source, check_player, each};
use crate::cli::{interrupt, output, record_files};

/// While games are reviewed, a kill loses no more work than this.
const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(2);

const EXAMPLES: &str = "Examples:
  plywood practice chess games.pgn --player Ann
  plywood practice chess
  plywood practice chess --serve
  plywood practice chess --export puzzles.pgn";

/// Solve your own errors as puzzles; those that you miss come back
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, visible_alias = "practise")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Games to add puzzles from, as for `annotate`
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Whose errors to set; a seat's name will do too [default: a saved game's people, or all]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The file of puzzles and progress [default: one for each game, beside the saved games]
    #[arg(long, value_name = "PATH")]
    deck: Option<PathBuf>,
    /// Write the puzzles to a file, and set none: .epd, or the game's usual record, such as .pgn
    #[arg(long, value_name = "PATH")]
    export: Option<PathBuf>,
    /// Set the puzzles in the browser
    #[arg(long, conflicts_with = "export")]
    serve: bool,
    /// The port for that; 0 takes any free one [default: 8064, or any free one if that is taken]
    #[arg(long, value_name = "N", requires = "serve")]
    port: Option<u16>,
    #[command(flatten)]
    review: ReviewArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let (name, game) = (self.game.game.about().name, self.game.open()?);
        if game.puzzle().is_some() {
            return Err(InputError::new(format!(
                "to practise on {name}, use `plywood scramble {name} --case`"
            ))
            .into());
        }
        let mut file = DeckFile::open(self.deck.as_deref(), name, self.player.as_deref())?;
        let paths: Vec<_> = self.paths.iter().map(|path| record_files::locate(path)).collect();
        let claim = |target: &PathBuf| {
            export::check_name(&game, target)?;
            let mut inputs = paths.iter().map(PathBuf::as_path).chain([file.path()]);
            inputs.try_for_each(|input| refuse_to_replace(input, target))?;
            Output::claim(target, common.force)
        };
        let target = self.export.as_ref().map(claim).transpose()?;
        common.start_pool()?;
        let exit = self.add_puzzles(&paths, &mut file, common)?;
        if !paths.is_empty() && interrupt::catch().is_stopped() {
            return Ok(exit);
        } else if file.cards().next().is_none() && paths.is_empty() {
            let cause = format!(
                "{} has no puzzles for that; give a file of games to draw them from",
                file.path().display()
            );
            return Err(InputError::new(cause).into());
        }
        interrupt::end_at_once();
        match target {
            Some(target) => export::write(&file, &target, common)?,
            None if self.serve => return serve::Args::local(self.port).serve(Some(file), common),
            None => sitting::hold(&mut file, &self.review.question(common)?, common)?,
        }
        Ok(exit)
    }

    fn add_puzzles(
        &self,
        paths: &[PathBuf],
        file: &mut DeckFile,
        common: &Common,
    ) -> anyhow::Result<Exit> {
        if paths.is_empty() {
            return Ok(Exit::Done);
        }
        let sources = Source::all(&self.game, paths, Purpose::File, common)?;
        self.player.iter().try_for_each(|player| check_player(player, &sources))?;
        let (known, mut saved, mut games, mut puzzles) = (file.deck.clone(), Instant::now(), 0, 0);
        let exit = each(&sources, |source| {
            let reviewed = self.review.review_all(
                source,
                common,
                |board, reviewer| {
                    let seats = self.seats(board);
                    let fingerprint = Deck::fingerprint(board, &seats);
                    let is_new = !seats.is_empty() && !known.has_drawn_from(&fingerprint);
                    is_new
                        .then(|| {
                            Ok((fingerprint, Card::of_review(board, &*reviewer(board)?, &seats)?))
                        })
                        .transpose()
                },
                |drawn| {
                    let Some((fingerprint, cards)) = drawn else { return Ok(()) };
                    (games, puzzles) = (games + 1, puzzles + file.deck.add(fingerprint, cards));
                    if saved.elapsed() > TIME_BETWEEN_SAVES {
                        file.save()?;
                        saved = Instant::now();
                    }
                    Ok(())
                },
            );
            Ok(reviewed?.0)
        });
        if games > 0 {
            file.save()?;
        }
        let exit = exit?;
        output::note(format_args!(
            "{} from {}",
            counted(puzzles, "new puzzle"),
            counted(games, "new game")
        ));
        Ok(exit)
    }

    /// Those whose errors are wanted.
    fn seats(&self, board: &Board) -> Vec<usize> {
        let (names, all) = (&board.record().players, board.game().seats());
        match seats_of(self.player.as_deref().unwrap_or("human"), names, all) {
            none if none.is_empty() && self.player.is_none() => (0..all.len()).collect(),
            seats => seats,
        }
    }
}

/// `5 puzzles: 2 due, 1 learnt`, and when more are due.
fn standing_in_words(file: &DeckFile) -> String {
    let standing = file.standing();
    let hours = standing
        .next_due
        .filter(|_| standing.due == 0)
        .map(|due| due.saturating_sub(now()).div_ceil(3600) as usize);
    let wait = hours.map(|hours| {
        if hours < 48 { counted(hours, "hour") } else { counted(hours.div_ceil(24), "day") }
    });
    let next = wait.map(|wait| format!(" The next is due in {wait}.")).unwrap_or_default();
    format!(
        "{}: {} due, {} learnt.{next}",
        counted(standing.puzzles, "puzzle"),
        standing.due,
        standing.learnt
    )
}

//! `plywood book`

use std::path::PathBuf;

use plywood::records;
use plywood::words::counted;
use plywood_chess::polyglot::Maker;
use plywood_core::InputError;
use plywood_core::files::{Output, refuse_to_replace};

use crate::cli::args::{Common, GameArgs, count};
use crate::cli::batch::{Batch, Purpose};
use crate::cli::exit::Exit;
use crate::cli::{output, record_files};

/// Make a Polyglot opening book from games of chess
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plywood book chess games.pgn --plies 16 --out book.bin")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Files of games, or tournaments' folders; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The book to write
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Plies to take from each game
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = count(1, 1000))]
    plies: usize,
    /// Leave out moves that were played in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
}

#[derive(Default, serde::Serialize)]
struct Made {
    games: usize,
    broken: usize,
    positions: usize,
    moves: usize,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let game = self.game.open()?;
        if !game.speaks("uci") {
            let cause =
                "Polyglot's books are only for chess; a tournament takes --openings in any game";
            return Err(InputError::new(cause).into());
        }
        let paths: Vec<_> = self.paths.iter().map(|path| record_files::locate(path)).collect();
        paths.iter().try_for_each(|path| refuse_to_replace(path, &self.out))?;
        let out = Output::claim(&self.out, common.force)?;
        let (mut maker, mut made) = (Maker::new(self.plies), Made::default());
        let spinner = output::progress_bar(None);
        for batch in paths.iter().map(|path| Batch::new(path, Purpose::File, common)) {
            for (line, record) in records::read(&game, batch.open()?) {
                anyhow::ensure!(!batch.signals.is_stopped(), "interrupted; no book was written");
                match record.and_then(|record| maker.add(&record)) {
                    Ok(()) => made.games += 1,
                    Err(fault) => {
                        made.broken += 1;
                        spinner.suspend(|| batch.report_fault(line, &fault))?;
                    }
                }
                spinner.set_message(counted(made.games, "game"));
            }
        }
        drop(spinner);
        let (book, games) = (maker.finish(self.min_games), counted(made.games, "game"));
        [made.positions, made.moves] = book.size();
        if made.moves == 0 {
            let cause =
                format!("{games} gave no move that was played in {} or more", self.min_games);
            return Err(InputError::new(format!("{cause}, so no book was written")).into());
        }
        out.write(|file| file.write_all(&book.to_bytes()))?;
        let (moves, positions) = (counted(made.moves, "move"), counted(made.positions, "position"));
        output::answer(&made, common.json, || {
            format!("{}: {moves} in {positions}, from {games}", self.out.display())
        })?;
        Ok(if made.broken > 0 { Exit::BadInput } else { Exit::Done })
    }
}

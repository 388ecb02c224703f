//! The game's usual record, such as `games.pgn`.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use plywood_core::files::write_atomically;
use plywood_core::record::{Record, RecordFormat, RecordedMove};
use plywood_core::{Error, InputError};

use crate::folder::{Folder, Journal};
use crate::plan::Plan;
use crate::played::{Eval, PlayedGame};

pub struct Export<'a> {
    format: &'a dyn RecordFormat,
    plan: &'a Plan,
    date: String,
    path: PathBuf,
}

impl<'a> Export<'a> {
    pub fn new(format: &'a dyn RecordFormat, plan: &'a Plan, folder: &Folder) -> Self {
        Self {
            format,
            plan,
            date: folder.date.clone(),
            path: folder.record_path(format.extension()),
        }
    }

    /// Adds a game for those who watch the file while the run goes on.
    pub fn append(&self, game: &PlayedGame) -> Result<(), Error> {
        let text = self.write(game)?;
        let file = File::options().create(true).append(true).open(&self.path);
        let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|cause| Error::io("write", &self.path, &cause))
    }

    /// Replaces the file by one that holds each game of the journal once, in order.
    pub fn rewrite(&self, journal: &Journal) -> Result<(), Error> {
        write_atomically(&self.path, |out| {
            let Some(mut session) = self.format.session() else {
                return journal
                    .convert(out, |batch| batch.games().map(|game| self.write(&game?)).collect());
            };
            journal.batches().try_for_each(|batch| {
                let text: Result<String, _> =
                    batch?.games().map(|game| session(&self.record(&game?))).collect();
                out.write_all(text.map_err(io::Error::other)?.as_bytes())
            })
        })
    }

    fn write(&self, game: &PlayedGame) -> Result<String, InputError> {
        self.format
            .write(&self.record(game))
            .map_err(|error| error.at(format_args!("game {}", game.index)))
    }

    fn record(&self, game: &PlayedGame) -> Record {
        let recorded = |(ply, text): (usize, &String)| {
            let (mut mv, note) = (RecordedMove::new(text.clone()), game.notes.of(ply));
            mv.from_book = ply < game.book_plies;
            mv.score = note.eval.map(Eval::score);
            mv.depth = note.depth;
            mv.time = note.millis.map(Duration::from_millis);
            mv
        };
        let clock = |name: &String| {
            let bot = self.plan.bots.iter().find(|bot| bot.name == *name)?;
            Some(bot.allowance.clock?.to_string())
        };
        let mut record = Record::new(game.start.clone());
        record.event = Some("Plywood tournament".to_owned());
        record.date = Some(self.date.clone());
        record.round = Some(format!("{}.{}", game.round + 1, game.index + 1));
        record.players.clone_from(&game.players);
        record.clocks = game.players.iter().map(clock).collect();
        record.moves = game.moves.iter().enumerate().map(recorded).collect();
        record.scores = Some(game.result.scores.clone());
        record.termination = Some(game.termination);
        record.remark = Some(game.remark());
        record
    }
}

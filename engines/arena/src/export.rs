//! The game's usual record, such as `games.pgn`.

use std::io::{self, Write};
use std::time::Duration;

use plywood_core::record::{Record, RecordFormat, RecordedMove};
use plywood_core::{Error, InputError};

use crate::folder::{Folder, Journal, RecordFile};
use crate::plan::Plan;
use crate::played::{Eval, PlayedGame};

pub struct Export<'a> {
    writer: Writer<'a>,
    file: RecordFile<'a>,
}

impl<'a> Export<'a> {
    pub fn open(
        format: &'a dyn RecordFormat,
        plan: &'a Plan,
        folder: &'a Folder,
        journal: &Journal,
        warn: &'a (dyn Fn(&str) + Sync),
    ) -> Result<Self, Error> {
        let writer = Writer { format, plan, date: &folder.date };
        let fill = |out: &mut dyn Write| writer.write_all(journal, out);
        Ok(Self { file: RecordFile::open(folder, format.extension(), fill, warn)?, writer })
    }

    /// Adds a game for those who watch the file while the run goes on.
    pub fn append(&mut self, game: &PlayedGame) -> Result<(), Error> {
        self.file.append(&self.writer.write(game)?)
    }

    /// Replaces the file by one that holds each game of the journal once, in order.
    pub fn rewrite(&mut self, journal: &Journal) -> Result<(), Error> {
        self.file.replace(|out| self.writer.write_all(journal, out))
    }
}

struct Writer<'a> {
    format: &'a dyn RecordFormat,
    plan: &'a Plan,
    date: &'a str,
}

impl Writer<'_> {
    fn write_all(&self, journal: &Journal, out: &mut dyn Write) -> io::Result<()> {
        let Some(mut session) = self.format.session() else {
            return journal
                .convert(out, |batch| batch.games().map(|game| self.write(&game?)).collect());
        };
        journal.batches().try_for_each(|batch| {
            let text: Result<String, _> =
                batch?.games().map(|game| session(&self.record(&game?))).collect();
            out.write_all(text.map_err(io::Error::other)?.as_bytes())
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
        record.date = Some(self.date.to_owned());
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

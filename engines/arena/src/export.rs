//! The game's usual record, such as `games.pgn`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use plywood_core::random::mix;
use plywood_core::record::{Record, RecordFormat, RecordedMove};
use plywood_core::{Error, InputError};

use crate::folder::{Folder, Journal, RecordFile};
use crate::plan::Plan;
use crate::played::{Eval, Note, PlayedGame};
use crate::scoreboard::Scoreboard;

pub struct Export<'a> {
    pub writer: Writer<'a>,
    file: RecordFile<'a>,
    /// The texts of games that are over, until those before them are too.
    waiting: BTreeMap<u64, String>,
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
        let file = RecordFile::open(folder, format.extension(), fill, warn)?;
        Ok(Self { writer, file, waiting: BTreeMap::new() })
    }

    /// Takes a game's text, and writes those that `board` has counted. As they go in the order of
    /// the schedule, the file of a run that nothing disturbs is complete when that ends.
    pub fn add(
        &mut self,
        (index, text): (u64, String),
        board: &Scoreboard,
        journal: &Journal,
    ) -> Result<(), Error> {
        self.waiting.insert(index, text);
        let later = self.waiting.split_off(&board.frontier());
        let ready = std::mem::replace(&mut self.waiting, later).into_iter();
        let (indexes, text): (Vec<_>, String) = ready.filter(|it| board.counts(it.0)).unzip();
        if indexes.is_empty() {
            return Ok(());
        }
        // Games that were written one by one lack the running score of such a format.
        let flaw = u64::from(self.writer.format.session().is_some());
        self.file.append(&text, |before| contents(before, indexes.into_iter(), journal) ^ flaw)
    }

    /// Makes the file hold each game of the journal once, in order.
    pub fn complete(&mut self, journal: &Journal) -> Result<(), Error> {
        let wanted = contents(0, journal.indexes(), journal);
        self.file.make_hold(wanted, |out| self.writer.write_all(journal, out))
    }
}

/// A number for a sequence of stored games, given that of the ones before.
fn contents(before: u64, indexes: impl Iterator<Item = u64>, journal: &Journal) -> u64 {
    indexes.fold(before, |sum, index| mix(mix(sum) ^ u64::from(journal.checksum(index))))
}

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    format: &'a dyn RecordFormat,
    plan: &'a Plan,
    date: &'a str,
}

impl Writer<'_> {
    fn write_all(&self, journal: &Journal, out: &mut dyn Write) -> io::Result<()> {
        let Some(mut session) = self.format.session() else {
            return journal
                .convert(out, |batch| batch.games().map(|game| self.write(game?)).collect());
        };
        journal.batches().try_for_each(|batch| {
            let text: Result<String, _> =
                batch?.games().map(|game| session(&self.record(game?))).collect();
            out.write_all(text.map_err(io::Error::other)?.as_bytes())
        })
    }

    pub fn write(&self, game: PlayedGame) -> Result<String, InputError> {
        let number = game.number();
        self.format
            .write(&self.record(game))
            .map_err(|error| error.at(format_args!("game {number}")))
    }

    fn record(&self, mut game: PlayedGame) -> Record {
        let mut moves = Vec::new();
        moves.resize_with(game.moves.len(), RecordedMove::default);
        let is_noted = game.notes != Default::default();
        for (ply, (mv, text)) in moves.iter_mut().zip(game.moves.drain(..)).enumerate() {
            (mv.text, mv.from_book) = (text, ply < game.book_plies);
            if is_noted {
                let note = game.notes.of(ply);
                (mv.score, mv.depth) = (note.eval.map(Eval::score), note.depth);
                (mv.time, mv.details) = (note.millis.map(Duration::from_millis), details(note));
            }
        }
        let clock = |name: &String| {
            let bot = self.plan.bots.iter().find(|bot| bot.name == *name)?;
            Some(bot.allowance.clock?.to_string())
        };
        let mut record = Record::new(game.start.clone());
        record.event = Some("Plywood tournament".to_owned());
        record.date = Some(self.date.to_owned());
        record.round = Some(format!("{}.{}", game.round + 1, game.number()));
        record.players.clone_from(&game.players);
        record.clocks = game.players.iter().map(clock).collect();
        record.moves = moves;
        record.scores = Some(game.result.scores.clone());
        record.termination = Some(game.termination);
        record.remark = Some(game.remark());
        record
    }
}

/// With the names and in the order that the tools for engines' games know.
fn details(Note { millis_left, nodes, seldepth, nps, pv, .. }: Note) -> Vec<String> {
    let details = [
        millis_left.map(|millis| format!("tl={:.3}s", millis as f64 / 1e3)),
        nodes.map(|nodes| format!("n={nodes}")),
        seldepth.map(|depth| format!("sd={depth}")),
        nps.map(|speed| format!("nps={speed}")),
        pv.map(|moves| format!("pv=\"{}\"", moves.join(" "))),
    ];
    details.into_iter().flatten().collect()
}

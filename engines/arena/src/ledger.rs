//! The books of a run: which games are stored, and what they add up to.

use plywood_core::Error;

use crate::event::Event;
use crate::export::Export;
use crate::folder::{Folder, Journal};
use crate::openings::Opening;
use crate::plan::{Bot, Kind};
use crate::played::PlayedGame;
use crate::report::{self, Report};
use crate::scoreboard::Scoreboard;
use crate::summary::Summary;
use crate::tally::Brief;

/// All that a finished game is written to.
pub struct Ledger<'a> {
    pub board: Scoreboard,
    pub files: Option<Files<'a>>,
}

/// The files of a folder that grow with each game.
pub struct Files<'a> {
    pub folder: &'a Folder,
    pub journal: Journal,
    pub export: Option<Export<'a>>,
}

impl Event {
    /// Counts the games that a folder holds, and shows `recall` the opening of each, with its number.
    pub fn resume<'a>(
        &'a self,
        folder: Option<&'a Folder>,
        mut recall: impl FnMut(u64, Opening),
        warn: &'a (dyn Fn(&str) + Sync),
    ) -> Result<Ledger<'a>, Error> {
        let mut board = Scoreboard::new(&self.plan, &self.schedule);
        let Some(folder) = folder else { return Ok(Ledger { board, files: None }) };
        let examine =
            |game: &PlayedGame| Ok((self.admit(&self.schedule, game)?, Opening::of(game)));
        let admit = |(brief, opening): (Brief, Opening)| {
            recall(self.schedule.fixture(brief.index).opening, opening);
            board.add(brief);
        };
        let journal = Journal::open(&folder.journal_path(), examine, admit, warn)?;
        let export = |format| Export::open(format, &self.plan, folder, &journal, warn);
        let export = self.game.record_format().map(export).transpose()?;
        Ok(Ledger { board, files: Some(Files { folder, journal, export }) })
    }

    /// Sums up, and writes the record and the report.
    pub fn conclude(
        &self,
        Ledger { mut board, files }: Ledger<'_>,
        finished: bool,
        warn: &dyn Fn(&str),
    ) -> Result<Summary, Error> {
        board.close();
        let folder = files.as_ref().map(|files| files.folder);
        let sum_up =
            |bots: &[Bot]| Summary::new(self, bots, &board, finished, self.warnings(bots, folder));
        if let Some(Files { folder, journal, export }) = files {
            let mut journal = journal.close_at(board.cut().unwrap_or(u64::MAX))?;
            journal.keep_in_view(|index| board.counts(index));
            export.map(|mut export| export.complete(&journal)).transpose()?;
            report::choose_replays(&mut journal, &self.plan, board.tally());
            let bots = self.plan.public_bots();
            let (summary, llr_curve) = (&sum_up(&bots), board.llr_curve());
            let report = Report { event: self, bots: &bots, summary, llr_curve };
            journal.sync_during(|| report.write(folder, &journal, warn))?;
        }
        Ok(sum_up(&self.plan.bots))
    }

    /// Where the games differ from what was asked for. These name no path, so a report may hold them.
    pub fn warnings(&self, bots: &[Bot], folder: Option<&Folder>) -> Vec<String> {
        let size = self.schedule.table_size();
        let uneven = self.schedule.is_uneven().then(|| {
            format!("--games is no multiple of {size}, so the last round is played unevenly")
        });
        let is_unknown = folder.is_some_and(|folder| !folder.records_tables)
            && self.game.solution().is_some()
            && bots.iter().any(|bot| bot.kind == Kind::Engine && bot.option("tables").is_none());
        let tables = is_unknown.then(|| {
            "the folder was begun by a release whose bots played from any solved tables in the \
             cache, whatever their limits; its first games may rest on those"
                .to_owned()
        });
        uneven.into_iter().chain(bots.iter().filter_map(Bot::unheeded)).chain(tables).collect()
    }
}

//! The books of a tournament: which games it has, which are stored, and what they add up to.

use std::path::{Path, PathBuf};

use plywood_core::record::RecordFormat;
use plywood_core::{Error, InputError, Seat, Setup};
use plywood_view::{AnyGame, GameEntry};

use crate::export::Export;
use crate::folder::{Folder, Journal, Manifest};
use crate::plan::Plan;
use crate::played::PlayedGame;
use crate::report::Report;
use crate::schedule::{Fixture, Schedule, count_sides};
use crate::scoreboard::Scoreboard;
use crate::summary::Summary;

pub struct Event {
    pub game: AnyGame,
    pub plan: Plan,
    pub schedule: Schedule,
    /// The games that are to be played here.
    pub planned: u64,
}

/// All that a finished game is written to.
pub struct Ledger {
    pub board: Scoreboard,
    pub journal: Option<Journal>,
    pub forfeits: usize,
}

/// Joins the folders of a tournament's shards into `out`, as if one run had played all their games.
///
/// No bot is started. `plan` is that of the whole tournament.
pub fn merge(
    entry: &GameEntry,
    setup: &Setup,
    plan: Plan,
    parts: &[PathBuf],
    out: &Path,
    warn: &dyn Fn(&str),
) -> Result<Summary, Error> {
    let (event, manifest) = (Event::new(entry, setup, plan)?, Manifest::shared_by(parts)?);
    let folder = Folder::claim(out, &manifest, event.extension())?;
    let mut ledger = event.resume(Some(&folder), warn)?;
    let Ledger { board, journal: Some(joined), .. } = &mut ledger else {
        unreachable!("it has a folder")
    };
    for part in parts {
        let path = Folder::journal_in(part);
        let journal = Journal::open(&path, |game| event.fixture_of(game).map(drop), warn)?;
        for batch in journal.batches() {
            for game in batch.map_err(|cause| Error::io("read", &path, &cause))?.games() {
                let game = game?;
                if !joined.holds(game.index) {
                    board.add(&event.fixture_of(&game)?, &game);
                    joined.append(&game)?;
                }
            }
        }
    }
    event.conclude(ledger, Some(&folder))
}

impl Event {
    pub fn new(entry: &GameEntry, setup: &Setup, plan: Plan) -> Result<Self, InputError> {
        let (game, plan) = (entry.open(setup)?, plan.settled()?);
        let schedule =
            Schedule::new(plan.bots.len(), sides(&game, &plan)?, plan.pairing, plan.games)?;
        let mut event = Self { planned: schedule.games(), game, plan, schedule };
        if event.plan.shard.is_some() {
            event.planned = (0..event.planned).filter(|&index| event.is_ours(index)).count() as u64;
        }
        Ok(event)
    }

    /// The games of a meeting share their opening, and so stay in one shard.
    pub fn is_ours(&self, index: u64) -> bool {
        let meeting = || self.schedule.fixture(index).meeting.start / self.schedule.table_size();
        self.plan.shard.is_none_or(|shard| shard.owns(meeting()))
    }

    pub fn extension(&self) -> Option<&'static str> {
        self.game.record_format().map(RecordFormat::extension)
    }

    pub fn export(&self, folder: &Folder) -> Option<Export<'_>> {
        Some(Export::new(self.game.record_format()?, &self.plan, folder))
    }

    pub fn resume(&self, folder: Option<&Folder>, warn: &dyn Fn(&str)) -> Result<Ledger, Error> {
        let seats = self.game.seats().len();
        let mut board = Scoreboard::new(self.plan.bots.len(), seats, self.plan.sprt);
        let admit =
            |game: &PlayedGame| self.fixture_of(game).map(|fixture| board.add(&fixture, game));
        let journal = folder.map(|folder| Journal::open(&folder.journal_path(), admit, warn));
        Ok(Ledger { journal: journal.transpose()?, board, forfeits: 0 })
    }

    /// Sums up, and writes the record and the report.
    pub fn conclude(&self, ledger: Ledger, folder: Option<&Folder>) -> Result<Summary, Error> {
        let (Self { game, plan, .. }, Ledger { board, journal, .. }) = (self, ledger);
        let summary = Summary::new(plan, game.seats(), self.planned, &board);
        if let Some((folder, journal)) = folder.zip(journal) {
            // Games that other threads finished beyond a test's decision are not part of it.
            let journal = journal.close_at(board.accepted().map_or(u64::MAX, |_| board.games()))?;
            self.export(folder).map(|export| export.rewrite(&journal)).transpose()?;
            Report {
                game,
                plan,
                summary: &summary,
                llr_curve: board.llr_curve(),
                date: &folder.date,
            }
            .write(&folder.report_path(), &journal)?;
        }
        Ok(summary)
    }

    /// The place in the schedule of a stored game, if it fits there.
    fn fixture_of(&self, game: &PlayedGame) -> Result<Fixture, InputError> {
        let fits = |fixture: &Fixture| {
            let names = fixture.bots.iter().map(|&bot| &self.plan.bots[bot].name);
            let seats = fixture.bots.len();
            (self.is_ours(game.index) && fixture.round == game.round && names.eq(&game.players))
                && game.result.scores.len() == seats
                && game.forfeit.as_ref().is_none_or(|forfeit| forfeit.seat < seats)
        };
        let fixture =
            (game.index < self.schedule.games()).then(|| self.schedule.fixture(game.index));
        fixture.filter(fits).ok_or_else(|| {
            InputError::new(format!(
                "game {} has no place in a tournament of {} games a pairing; give --games and --shard as \
                 before, or another --out",
                game.index, self.plan.games
            ))
        })
    }
}

/// The side of each seat, if the game can be played as planned.
fn sides(game: &AnyGame, plan: &Plan) -> Result<Vec<usize>, InputError> {
    let sides: Vec<_> = (0..game.seats().len()).map(|seat| game.side(Seat(seat as u8))).collect();
    let name = game.about().name;
    match count_sides(&sides) {
        0 | 1 => {
            Err(InputError::new(format!("{name} has no opponent; use `plywood solve {name}`")))
        }
        3.. if plan.adjudication.resign.is_some() => {
            Err(InputError::new("a bot can resign only in a game of two sides"))
        }
        _ => Ok(sides),
    }
}

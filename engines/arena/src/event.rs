//! The books of a tournament: which games it has, which are stored, and what they add up to.

use plywood_core::record::RecordFormat;
use plywood_core::{Error, InputError, Seat, Setup};
use plywood_view::{AnyGame, GameEntry};

use crate::audit;
use crate::export::Export;
use crate::folder::{Folder, Journal};
use crate::plan::{Bot, Kind, Plan};
use crate::played::PlayedGame;
use crate::report::Report;
use crate::schedule::{Fixture, Schedule, count_sides};
use crate::scoreboard::Scoreboard;
use crate::summary::Summary;
use crate::tally::Brief;

pub struct Event {
    pub game: AnyGame,
    pub setup: Setup,
    pub plan: Plan,
    pub schedule: Schedule,
}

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
    pub fn new(entry: &GameEntry, setup: &Setup, plan: Plan) -> Result<Self, InputError> {
        let (game, plan) = (entry.open(setup)?, plan.settled()?);
        let schedule = Schedule::new(&plan, sides(&game, &plan)?)?;
        Ok(Self { game, setup: setup.clone(), plan, schedule })
    }

    pub fn extension(&self) -> Option<&'static str> {
        self.game.record_format().map(RecordFormat::extension)
    }

    /// Counts the games that a folder holds, and shows each to `recall`.
    pub fn resume<'a>(
        &'a self,
        folder: Option<&'a Folder>,
        mut recall: impl FnMut(&Fixture, &PlayedGame),
        warn: &'a (dyn Fn(&str) + Sync),
    ) -> Result<Ledger<'a>, Error> {
        let mut board = Scoreboard::new(&self.plan, &self.schedule);
        let Some(folder) = folder else { return Ok(Ledger { board, files: None }) };
        let admit = |game: &PlayedGame| {
            board.add(self.admit(&self.schedule, game)?);
            recall(&self.schedule.fixture(game.index), game);
            Ok(())
        };
        let journal = Journal::open(&folder.journal_path(), admit, warn)?;
        let export = |format| Export::open(format, &self.plan, folder, &journal, warn);
        let export = self.game.record_format().map(export).transpose()?;
        Ok(Ledger { board, files: Some(Files { folder, journal, export }) })
    }

    /// What counts of a stored game, if it has a place in `schedule` and its result is true.
    pub fn admit(&self, schedule: &Schedule, game: &PlayedGame) -> Result<Brief, InputError> {
        let fits = |fixture: &Fixture| {
            let names = fixture.bots.iter().map(|&bot| &self.plan.bots[bot].name);
            fixture.round == game.round && names.eq(&game.players)
        };
        let fixture = schedule.owns(game.index).then(|| schedule.fixture(game.index));
        let fixture = fixture.filter(fits).ok_or_else(|| {
            InputError::new(format!(
                "game {} has no place in a tournament of {} games a pairing; give --games and --shard as \
                 before, or another --out",
                game.index, self.plan.games
            ))
        })?;
        audit::check(&self.game, &fixture, game)
            .and_then(|()| audit::brief(&self.game, &fixture, game))
            .map_err(|fault| InputError::new(format!("{fault}; delete the line to play it again")))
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
            export.map(|mut export| export.rewrite(&journal)).transpose()?;
            let bots = self.plan.public_bots();
            let (summary, llr_curve) = (&sum_up(&bots), board.llr_curve());
            Report { event: self, bots: &bots, summary, llr_curve }
                .write(folder, &journal, warn)?;
        }
        Ok(sum_up(&self.plan.bots))
    }

    /// Where the games differ from what was asked for. These name no path, so a report may hold them.
    pub fn warnings(&self, bots: &[Bot], folder: Option<&Folder>) -> Vec<String> {
        let size = self.schedule.table_size();
        let uneven = (!self.plan.games.is_multiple_of(size)).then(|| {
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

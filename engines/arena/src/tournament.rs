//! A tournament from its plan to its summary.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use plywood_core::record::RecordFormat;
use plywood_core::{Error, InputError, Seat, Setup, Signals};
use plywood_view::{AnyGame, GameEntry};

use crate::export::Export;
use crate::folder::{Folder, Journal, Manifest};
use crate::halt::Halt;
use crate::openings::Openings;
use crate::plan::Plan;
use crate::play::{Referee, Stable};
use crate::played::PlayedGame;
use crate::report::Report;
use crate::schedule::{Fixture, Schedule, count_sides};
use crate::scoreboard::Scoreboard;
use crate::summary::{Summary, running_score};

/// A bot that always fails should not bury the terminal. The stored games tell of the rest.
const MOST_FORFEITS_TOLD: usize = 10;

/// Whoever wants to know how a tournament is going.
pub trait Watcher: Sync {
    /// Something is amiss, but the tournament goes on.
    fn warn(&self, text: &str);

    /// `played` of the `planned` games are over. `score` says in a line how the first bot is doing.
    fn progress(&self, played: u64, planned: u64, score: &str);
}

/// A tournament that is ready to be played.
pub struct Tournament<'a> {
    game: AnyGame,
    plan: Plan,
    schedule: Schedule,
    openings: Openings,
    stable: Stable,
    manifest: Manifest,
    halt: Halt<'a>,
    watcher: &'a dyn Watcher,
}

/// All that a finished game is written to.
struct Ledger {
    board: Scoreboard,
    journal: Option<Journal>,
    forfeits: usize,
}

impl<'a> Tournament<'a> {
    /// Checks the plan, reads the book and starts each bot. Nothing is written yet.
    pub fn prepare(
        entry: &GameEntry,
        setup: &Setup,
        plan: Plan,
        signals: &'a Signals,
        watcher: &'a dyn Watcher,
    ) -> Result<Self, Error> {
        let (game, plan, halt) = (entry.open(setup)?, plan.settled()?, Halt::new(signals));
        let warn = |text: &str| watcher.warn(text);
        let schedule =
            Schedule::new(plan.bots.len(), sides(&game, &plan)?, plan.pairing, plan.games)?;
        if !plan.games.is_multiple_of(schedule.table_size()) {
            let size = schedule.table_size();
            warn(&format!(
                "--games is no multiple of {size}, so the last opening is played unevenly"
            ));
        }
        let openings = Openings::new(&game, &plan, schedule.rounds(), &warn)?;
        let stable = Stable::open(&game, &plan, &openings.switches(&game)?, &halt, &warn)?;
        let manifest = Manifest::new(game.about(), setup, &plan, &openings);
        Ok(Self { game, plan, schedule, openings, stable, manifest, halt, watcher })
    }

    /// Plays on rayon's pool until all games are over, the test decides, or the signals say stop.
    ///
    /// With a folder, each game is stored as it ends, and those stored already are not played again.
    pub fn run(self, folder: Option<&Path>) -> Result<Summary, Error> {
        let format = self.game.record_format();
        let claim = |path| Folder::claim(path, &self.manifest, format.map(RecordFormat::extension));
        let folder = folder.map(claim).transpose()?;
        let export = format.zip(folder.as_ref());
        let export = export.map(|(format, folder)| Export::new(format, &self.plan, folder));

        let ledger = self.resume(folder.as_ref())?;
        let Ledger { board, journal, .. } = self.play_all(ledger, export.as_ref())?;
        let summary = Summary::new(&self.plan, self.game.seats(), self.schedule.games(), &board);

        if let Some((folder, journal)) = folder.zip(journal) {
            // Games that other threads finished beyond a test's decision are not part of it.
            let journal = journal.close_at(board.accepted().map_or(u64::MAX, |_| board.games()))?;
            export.map(|export| export.rewrite(&journal)).transpose()?;
            let (game, plan, llr_curve) = (&self.game, &self.plan, board.llr_curve());
            Report { game, plan, summary: &summary, llr_curve, date: &folder.date }
                .write(&folder.report_path(), &journal)?;
        }
        Ok(summary)
    }

    fn resume(&self, folder: Option<&Folder>) -> Result<Ledger, Error> {
        let seats = self.game.seats().len();
        let mut board = Scoreboard::new(self.plan.bots.len(), seats, self.plan.sprt);
        let admit =
            |game: &PlayedGame| self.fixture_of(game).map(|fixture| board.add(&fixture, game));
        let warn = |text: &str| self.watcher.warn(text);
        let journal = folder.map(|folder| Journal::open(&folder.journal_path(), admit, &warn));
        Ok(Ledger { journal: journal.transpose()?, board, forfeits: 0 })
    }

    /// The place in the schedule of a stored game, if it fits there.
    fn fixture_of(&self, game: &PlayedGame) -> Result<Fixture, InputError> {
        let fits = |fixture: &Fixture| {
            let names = fixture.bots.iter().map(|&bot| &self.plan.bots[bot].name);
            let seats = fixture.bots.len();
            (fixture.round == game.round && names.eq(&game.players))
                && game.result.scores.len() == seats
                && game.forfeit.as_ref().is_none_or(|forfeit| forfeit.seat < seats)
        };
        let fixture =
            (game.index < self.schedule.games()).then(|| self.schedule.fixture(game.index));
        fixture.filter(fits).ok_or_else(|| {
            InputError::new(format!(
                "game {} has no place in a tournament of {} games a pairing; give --games as \
                 before, or another --out",
                game.index, self.plan.games
            ))
        })
    }

    fn play_all(&self, ledger: Ledger, export: Option<&Export<'_>>) -> Result<Ledger, Error> {
        let Self { game, plan, stable, halt, .. } = self;
        let referee = Referee { game, plan, stable, halt };
        let stored: HashSet<_> = ledger.journal.iter().flat_map(Journal::indexes).collect();
        self.announce(&ledger.board);
        let ledger = Mutex::new(ledger);
        let play = |index| {
            let fixture = self.schedule.fixture(index);
            self.warn_of_repeats(&fixture);
            let opening = self.openings.of_round(game, fixture.round)?;
            let Some(played) = referee.play(&fixture, opening)? else { return Ok(()) };
            let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
            self.enter(&mut ledger, &fixture, &played)?;
            export.map_or(Ok(()), |export| export.append(&played))
        };
        // Every thread takes one game at a time, in order, so that rounds end one after another.
        let next = AtomicU64::new(0);
        let work = |_: rayon::BroadcastContext<'_>| {
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&index| index < self.schedule.games() && !halt.is_called())
                .filter(|index| !stored.contains(index))
                .try_for_each(play)
                .inspect_err(|_| halt.call())
        };
        rayon::broadcast(work).into_iter().collect::<Result<(), Error>>()?;
        Ok(ledger.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn enter(
        &self,
        ledger: &mut Ledger,
        fixture: &Fixture,
        game: &PlayedGame,
    ) -> Result<(), Error> {
        if let Some(journal) = &mut ledger.journal {
            journal.append(game)?;
        }
        ledger.board.add(fixture, game);
        if game.forfeit.is_some() && ledger.forfeits < MOST_FORFEITS_TOLD {
            ledger.forfeits += 1;
            let last =
                if ledger.forfeits == MOST_FORFEITS_TOLD { " (no more are told)" } else { "" };
            self.watcher.warn(&format!("game {}: {}{last}", game.index, game.remark()));
        }
        self.announce(&ledger.board);
        Ok(())
    }

    fn announce(&self, board: &Scoreboard) {
        let score = running_score(&self.plan, board);
        self.watcher.progress(board.games(), self.schedule.games(), &score);
        if board.accepted().is_some() {
            self.halt.call();
        }
    }

    fn warn_of_repeats(&self, fixture: &Fixture) {
        let starts_over = self.openings.period() == Some(fixture.round);
        if starts_over && self.schedule.fixture(fixture.index - 1).round != fixture.round {
            self.watcher.warn(&format!(
                "the book starts over at game {}; bots that repeat their games make the error bars \
                 too narrow",
                fixture.index
            ));
        }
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

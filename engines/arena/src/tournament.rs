//! A tournament from its plan to its summary.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use plywood_core::{Error, Setup, Signals};
use plywood_view::GameEntry;

use crate::event::{Event, Ledger};
use crate::export::Export;
use crate::folder::{Folder, Journal, Manifest};
use crate::halt::Halt;
use crate::openings::Openings;
use crate::plan::Plan;
use crate::play::{Referee, Stable};
use crate::played::PlayedGame;
use crate::schedule::Fixture;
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
    event: Event,
    openings: Openings,
    stable: Stable,
    manifest: Manifest,
    halt: Halt<'a>,
    watcher: &'a dyn Watcher,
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
        let (event, halt) = (Event::new(entry, setup, plan)?, Halt::new(signals));
        let (Event { game, plan, schedule, .. }, warn) = (&event, |text: &str| watcher.warn(text));
        if !plan.games.is_multiple_of(schedule.table_size()) {
            let size = schedule.table_size();
            warn(&format!(
                "--games is no multiple of {size}, so the last opening is played unevenly"
            ));
        }
        let openings = Openings::new(game, plan, schedule.rounds(), &warn)?;
        let stable = Stable::open(game, plan, &openings.switches(game)?, &halt, &warn)?;
        let manifest = Manifest::new(game.about(), setup, plan, &openings);
        Ok(Self { event, openings, stable, manifest, halt, watcher })
    }

    /// Plays on rayon's pool until all games are over, the test decides, or the signals say stop.
    ///
    /// With a folder, each game is stored as it ends, and those stored already are not played again.
    pub fn run(self, folder: Option<&Path>) -> Result<Summary, Error> {
        let extension = self.event.extension();
        let folder =
            folder.map(|path| Folder::claim(path, &self.manifest, extension)).transpose()?;
        let ledger = self.event.resume(folder.as_ref(), &|text| self.watcher.warn(text))?;
        let export = folder.as_ref().and_then(|folder| self.event.export(folder));
        let ledger = self.play_all(ledger, export.as_ref())?;
        self.event.conclude(ledger, folder.as_ref())
    }

    fn play_all(&self, ledger: Ledger, export: Option<&Export<'_>>) -> Result<Ledger, Error> {
        let Self { event: Event { game, plan, .. }, stable, halt, .. } = self;
        let referee = Referee { game, plan, stable, halt };
        let stored: HashSet<_> = ledger.journal.iter().flat_map(Journal::indexes).collect();
        self.announce(&ledger.board);
        let ledger = Mutex::new(ledger);
        let play = |index| {
            let fixture = self.event.schedule.fixture(index);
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
                .take_while(|&index| index < self.event.schedule.games() && !halt.is_called())
                .filter(|index| !stored.contains(index) && self.event.is_ours(*index))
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
        let score = running_score(&self.event.plan, board);
        self.watcher.progress(board.games(), self.event.planned, &score);
        if board.accepted().is_some() {
            self.halt.call();
        }
    }

    fn warn_of_repeats(&self, fixture: &Fixture) {
        let starts_over = self.openings.period() == Some(fixture.round);
        if starts_over && self.event.schedule.fixture(fixture.index - 1).round != fixture.round {
            self.watcher.warn(&format!(
                "the book starts over at game {}; bots that repeat their games make the error bars \
                 too narrow",
                fixture.index
            ));
        }
    }
}

//! A tournament from its plan to its summary.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use plywood_core::{Error, Setup, Signals};
use plywood_view::GameEntry;

use crate::event::Event;
use crate::export::Writer;
use crate::folder::{Entry, Folder, Manifest};
use crate::halt::Halt;
use crate::ledger::{Files, Ledger};
use crate::locked;
use crate::openings::Openings;
use crate::plan::Plan;
use crate::play::{Referee, Roster};
use crate::played::PlayedGame;
use crate::schedule::Fixture;
use crate::scoreboard::Scoreboard;
use crate::summary::{Summary, running_score};

/// A bot that always fails should not bury the terminal. The stored games tell of the rest.
const MOST_TOLD: usize = 10;

/// Whoever wants to know how a tournament is going.
pub trait Watcher: Sync {
    /// Something is amiss, but the tournament goes on.
    fn warn(&self, text: &str);

    /// `played` of the `planned` games are over. `score` says in a line how the bots are doing.
    fn progress(&self, played: u64, planned: u64, score: &str);
}

/// A tournament that is ready to be played.
pub struct Tournament<'a> {
    event: Event,
    openings: Openings,
    roster: Roster,
    manifest: Manifest,
    /// What had to be assumed about the book and the bots.
    warnings: Vec<String>,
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
        let (Event { game, plan, schedule, .. }, warnings) = (&event, RefCell::new(Vec::new()));
        let warn = |text: &str| warnings.borrow_mut().push(text.to_owned());
        let openings = Openings::new(game, plan, schedule.openings(), &warn)?;
        let roster = Roster::open(game, plan, &openings.switches(game)?, &halt, &warn)?;
        let manifest = Manifest::new(&event, &openings, roster.ingredients());
        Ok(Self { event, openings, roster, manifest, warnings: warnings.take(), halt, watcher })
    }

    /// Plays on rayon's pool until all games are over, the test decides, the bots have nothing new
    /// to play, or the signals say stop.
    ///
    /// With a folder, each game is stored as it ends, and those stored already are not played again.
    pub fn run(self, folder: Option<&Path>) -> Result<Summary, Error> {
        let Self { event, mut openings, roster, manifest, warnings, halt, watcher } = self;
        let warn = |text: &str| watcher.warn(text);
        let folder =
            folder.map(|path| Folder::claim(path, &manifest, event.extension())).transpose()?;
        let recall = |number, opening| openings.recall(number, opening);
        let mut ledger = event.resume(folder.as_ref(), recall, &warn)?;
        folder.as_ref().map(|folder| folder.complete_manifest(&manifest, &warn)).transpose()?;
        let known = event.warnings(&event.plan.bots, folder.as_ref());
        known.iter().chain(&warnings).for_each(|text| warn(text));
        ledger.board.stop_when_stale();
        let referee =
            Referee { game: &event.game, plan: &event.plan, roster: &roster, halt: &halt };
        let ledger = Run::new(&event, &openings, referee, watcher, ledger).play_all()?;
        let finished = ledger.board.first_missing().is_none();
        let mut summary = event.conclude(ledger, finished, &warn)?;
        summary.warnings.iter().skip(known.len()).for_each(|text| warn(text));
        summary.warnings.extend(warnings);
        Ok(summary)
    }
}

/// The games of one run, under way.
struct Run<'a> {
    event: &'a Event,
    openings: &'a Openings,
    referee: Referee<'a>,
    watcher: &'a dyn Watcher,
    ledger: Mutex<Ledger<'a>>,
    /// Whether there is a folder, and the writer of its record. They work outside the lock.
    stores: bool,
    writer: Option<Writer<'a>>,
    planned: u64,
    forfeits: AtomicUsize,
    flaws: AtomicUsize,
    has_started_over: AtomicBool,
}

impl<'a> Run<'a> {
    fn new(
        event: &'a Event,
        openings: &'a Openings,
        referee: Referee<'a>,
        watcher: &'a dyn Watcher,
        ledger: Ledger<'a>,
    ) -> Self {
        Self {
            event,
            openings,
            referee,
            watcher,
            stores: ledger.files.is_some(),
            writer: ledger.files.as_ref().and_then(|files| Some(files.export.as_ref()?.writer)),
            ledger: Mutex::new(ledger),
            planned: event.schedule.own_games(),
            forfeits: AtomicUsize::new(0),
            flaws: AtomicUsize::new(0),
            has_started_over: AtomicBool::new(false),
        }
    }

    fn play_all(self) -> Result<Ledger<'a>, Error> {
        let (schedule, halt) = (&self.event.schedule, self.referee.halt);
        let stored: HashSet<_> =
            locked(&self.ledger).files.iter().flat_map(|files| files.journal.indexes()).collect();
        self.announce(&locked(&self.ledger).board);
        // Every thread takes one game at a time, in order, so that rounds end one after another.
        let next = AtomicU64::new(0);
        let work = |_: rayon::BroadcastContext<'_>| {
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&index| index < schedule.games() && !halt.is_called())
                .filter(|&index| !stored.contains(&index) && schedule.owns(index))
                .try_for_each(|index| self.play(&schedule.fixture(index)))
                .inspect_err(|_| halt.call())
        };
        rayon::broadcast(work).into_iter().collect::<Result<(), Error>>()?;
        Ok(self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn play(&self, fixture: &Fixture) -> Result<(), Error> {
        let is_past_the_book = self.openings.period().is_some_and(|size| fixture.opening >= size);
        if is_past_the_book && !self.has_started_over.swap(true, Relaxed) {
            self.watcher
                .warn(&format!("the book starts over at game {}", fixture.meeting.start + 1));
        }
        let opening = self.openings.numbered(&self.event.game, fixture.opening)?;
        let Some(played) = self.referee.play(fixture, opening)? else { return Ok(()) };
        let brief = self.event.brief(fixture, &played)?;
        self.tell_of_faults(&played);
        let entry = self.stores.then(|| Entry::of(&played)).transpose()?;
        let text = self.writer.map(|writer| writer.write(played)).transpose()?;
        let Ledger { board, files } = &mut *locked(&self.ledger);
        if let Some((files, entry)) = files.as_mut().zip(entry) {
            files.journal.append(entry)?;
        }
        board.add(brief);
        if let (Some(Files { journal, export: Some(export), .. }), Some(text)) = (files, text) {
            export.add((fixture.index, text), board, journal)?;
        }
        self.announce(board);
        Ok(())
    }

    fn tell_of_faults(&self, game: &PlayedGame) {
        let tell = |told: &AtomicUsize, text: &str, lines: &[String]| {
            if let count @ ..=MOST_TOLD = told.fetch_add(1, Relaxed) + 1 {
                let last = if count == MOST_TOLD { " (no more are told)" } else { "" };
                let lines: String = lines.iter().flat_map(|line| ["\n  ", line]).collect();
                self.watcher.warn(&format!("game {}: {text}{last}{lines}", game.number()));
            }
        };
        game.warnings.iter().for_each(|text| tell(&self.flaws, text, &[]));
        game.forfeit
            .iter()
            .for_each(|forfeit| tell(&self.forfeits, &game.remark(), &forfeit.lines));
    }

    fn announce(&self, board: &Scoreboard) {
        let score = running_score(&self.event.plan, board);
        self.watcher.progress(board.played(), self.planned, &score);
        if board.cut().is_some() {
            self.referee.halt.call();
        }
    }
}

//! Counts results in the order of the schedule, however they arrive, and each game only once.
//!
//! A run must stop at the same game whatever the threads do, and however often it is resumed.

use std::collections::{BTreeMap, HashSet};

use crate::plan::Plan;
use crate::schedule::Schedule;
use crate::stats::{Hypothesis, Sprt};
use crate::tally::{Brief, Tally};

/// After so many rounds in a row of nothing but repeats, the bots have nothing new to play.
/// One such round may be luck, between bots that vary their play.
const STALE_ROUNDS: u64 = 3;

pub struct Scoreboard {
    schedule: Schedule,
    sprt: Option<Sprt>,
    tally: Tally,
    /// The first game of the first meeting that has not been counted.
    frontier: u64,
    /// Games of that meeting and later ones, by the first index of their meeting.
    waiting: BTreeMap<u64, Vec<Brief>>,
    games_waiting: u64,
    fingerprints: HashSet<u64>,
    repeats: HashSet<u64>,
    /// The meetings in a row, up to the frontier, that had no new game.
    stale_meetings: u64,
    stops_when_stale: bool,
    /// The log-likelihood ratio after each pair of games.
    llr_curve: Vec<f64>,
}

impl Scoreboard {
    pub fn new(plan: &Plan, schedule: &Schedule) -> Self {
        Self {
            schedule: schedule.clone(),
            sprt: plan.sprt,
            tally: Tally::new(plan.bots.len(), schedule.sides().to_vec()),
            frontier: schedule.next_own(0),
            waiting: BTreeMap::new(),
            games_waiting: 0,
            fingerprints: HashSet::new(),
            repeats: HashSet::new(),
            stale_meetings: 0,
            stops_when_stale: false,
            llr_curve: Vec::new(),
        }
    }

    /// From now on a stretch of repeats ends the count. Stored games count whatever lies between.
    pub fn stop_when_stale(&mut self) {
        self.stops_when_stale = true;
    }

    pub fn add(&mut self, game: Brief) {
        let meeting = self.schedule.fixture(game.index).meeting;
        self.waiting.entry(meeting.start).or_default().push(game);
        self.games_waiting += 1;
        while self.cut().is_none()
            && let Some(next) =
                self.waiting.first_entry().filter(|next| *next.key() == self.frontier)
            && let end = self.schedule.fixture(self.frontier).meeting.end
            && next.get().len() as u64 == end - self.frontier
        {
            let games = next.remove();
            self.frontier = self.schedule.next_own(end);
            let fresh = self.count(games);
            self.stale_meetings = if fresh == 0 { self.stale_meetings + 1 } else { 0 };
            if let Some(sprt) = self.sprt.filter(|_| fresh == 2) {
                self.llr_curve.push(sprt.llr(&self.tally.matches[0][1]));
            }
        }
    }

    /// Counts the games that still wait for earlier ones, once no more will come.
    pub fn close(&mut self) {
        if self.cut().is_none() {
            std::mem::take(&mut self.waiting).into_values().for_each(|games| _ = self.count(games));
        }
    }

    /// Adds the new ones among the games of a meeting, and returns their number.
    fn count(&mut self, mut games: Vec<Brief>) -> usize {
        self.games_waiting -= games.len() as u64;
        games.sort_by_key(|game| game.index);
        games.retain(|game| {
            let is_new = self.fingerprints.insert(game.fingerprint);
            self.repeats.extend((!is_new).then_some(game.index));
            is_new
        });
        self.tally.add_meeting(&games);
        games.len()
    }

    /// The index from which no game is wanted, if the run ends before its schedule does.
    pub fn cut(&self) -> Option<u64> {
        let is_cut = self.accepted().is_some() || self.stops_when_stale && self.is_stale();
        is_cut.then_some(self.frontier)
    }

    /// Whether the last rounds have all been repeats, and the schedule has more.
    pub fn is_stale(&self) -> bool {
        self.stale_meetings >= STALE_ROUNDS * self.schedule.tables()
            && self.frontier < self.schedule.games()
    }

    /// The first game that is still wanted, or none if the run is over.
    pub fn first_missing(&self) -> Option<u64> {
        let is_over = self.cut().is_some() || self.is_stale() && self.waiting.is_empty();
        let is_there = |&index: &u64| {
            self.waiting.get(&self.frontier).into_iter().flatten().any(|game| game.index == index)
        };
        (self.frontier..self.schedule.games()).find(|index| !is_there(index)).filter(|_| !is_over)
    }

    /// The games that are over, repeats included, but for those beyond the cut.
    pub fn played(&self) -> u64 {
        let waiting = if self.cut().is_some() { 0 } else { self.games_waiting };
        self.tally.games + self.repeats() + waiting
    }

    /// The games before this one have been counted, or found to be repeats.
    pub fn frontier(&self) -> u64 {
        self.frontier
    }

    pub fn repeats(&self) -> u64 {
        self.repeats.len() as u64
    }

    /// Whether this game of the tournament is in the tally, once that is closed.
    pub fn counts(&self, index: u64) -> bool {
        !self.repeats.contains(&index) && self.cut().is_none_or(|cut| index < cut)
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn llr_curve(&self) -> &[f64] {
        &self.llr_curve
    }

    /// The test's decision. A shard sees too little to make one.
    pub fn accepted(&self) -> Option<Hypothesis> {
        self.sprt.filter(|_| self.schedule.is_whole())?.decide(*self.llr_curve.last()?)
    }
}

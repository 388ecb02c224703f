//! Counts results in the order of the schedule, however they arrive.
//!
//! A test must stop at the same game whatever the threads do, and however often the run is resumed.

use std::collections::BTreeMap;

use crate::played::{Ending, PlayedGame};
use crate::schedule::Fixture;
use crate::stats::{GameResult, Hypothesis, Sample, Sprt, Winnings};

/// What the statistics need of a game.
struct Brief {
    bots: Vec<usize>,
    result: Ending,
    forfeiter: Option<usize>,
    plies: usize,
}

impl Brief {
    /// The mean share of a bot's seats.
    fn share(&self, bot: usize) -> f64 {
        let seats = self.bots.iter().zip(&self.result.scores).filter(|&(&sitter, _)| sitter == bot);
        seats.clone().map(|(_, score)| score).sum::<f64>() / seats.count() as f64
    }

    /// What a bot wins or pays. A game that was not played out is for one point.
    fn points(&self, bot: usize) -> f64 {
        (2.0 * self.share(bot) - 1.0) * f64::from(self.result.points.unwrap_or(1))
    }
}

/// Sums over games.
#[derive(Clone)]
pub struct Tally {
    pub games: u64,
    pub plies: u64,
    /// Each bot's losses, draws and wins. At a larger table, a win is to come first alone.
    pub results: Vec<[u64; 3]>,
    pub forfeits: Vec<u64>,
    /// Each bot (a row) against each other (a column).
    pub matches: Vec<Vec<Sample>>,
    pub winnings: Vec<Winnings>,
    pub is_for_points: bool,
    pub seat_scores: Vec<f64>,
    pub endings: BTreeMap<String, u64>,
}

impl Tally {
    /// Adds games of one table in one round.
    fn add_meeting(&mut self, games: &[Brief]) {
        let mut bots = games[0].bots.clone();
        bots.sort_unstable();
        bots.dedup();
        for &bot in &bots {
            let rivals = || bots.iter().copied().filter(move |&rival| rival != bot);
            for rival in rivals() {
                let result = |game: &Brief| GameResult::between(game.share(bot), game.share(rival));
                self.matches[bot][rival].add_round(&games.iter().map(result).collect::<Vec<_>>());
            }
            self.winnings[bot]
                .add_round(games.len(), games.iter().map(|game| game.points(bot)).sum());
            for game in games {
                let best_rival = rivals().map(|rival| game.share(rival)).fold(0.0, f64::max);
                self.results[bot][GameResult::between(game.share(bot), best_rival) as usize] += 1;
            }
        }
        for game in games {
            self.games += 1;
            self.is_for_points |= game.result.points.is_some();
            self.plies += game.plies as u64;
            *self.endings.entry(game.result.reason.clone()).or_default() += 1;
            game.forfeiter.into_iter().for_each(|bot| self.forfeits[bot] += 1);
            let scores = self.seat_scores.iter_mut().zip(&game.result.scores);
            scores.for_each(|(sum, score)| *sum += score);
        }
    }
}

pub struct Scoreboard {
    /// The games up to the first meeting that is not complete, or up to the test's decision.
    settled: Tally,
    /// Later games, by the first index of their meeting, with the size of that meeting.
    waiting: BTreeMap<u64, (u64, Vec<Brief>)>,
    games_waiting: u64,
    sprt: Option<Sprt>,
    /// The log-likelihood ratio after each pair of games.
    llr_curve: Vec<f64>,
}

impl Scoreboard {
    pub fn new(bots: usize, seats: usize, sprt: Option<Sprt>) -> Self {
        let settled = Tally {
            games: 0,
            plies: 0,
            results: vec![[0; 3]; bots],
            forfeits: vec![0; bots],
            matches: vec![vec![Sample::default(); bots]; bots],
            winnings: vec![Winnings::default(); bots],
            is_for_points: false,
            seat_scores: vec![0.0; seats],
            endings: BTreeMap::new(),
        };
        Self { settled, waiting: BTreeMap::new(), games_waiting: 0, sprt, llr_curve: Vec::new() }
    }

    pub fn add(&mut self, fixture: &Fixture, game: &PlayedGame) {
        let size = fixture.meeting.end - fixture.meeting.start;
        self.waiting.entry(fixture.meeting.start).or_insert((size, Vec::new())).1.push(Brief {
            bots: fixture.bots.clone(),
            result: game.result.clone(),
            forfeiter: game.forfeit.as_ref().map(|forfeit| fixture.bots[forfeit.seat]),
            plies: game.moves.len(),
        });
        self.games_waiting += 1;
        while self.accepted().is_none()
            && let Some(next) = self.waiting.first_entry()
            && *next.key() == self.settled.games
            && next.get().0 == next.get().1.len() as u64
        {
            let (size, games) = next.remove();
            self.settled.add_meeting(&games);
            self.games_waiting -= size;
            if let Some(sprt) = self.sprt.filter(|_| size == 2) {
                self.llr_curve.push(sprt.llr(&self.settled.matches[0][1]));
            }
        }
    }

    /// The games that count: all, but for those after a test has decided.
    pub fn games(&self) -> u64 {
        self.settled.games + if self.accepted().is_some() { 0 } else { self.games_waiting }
    }

    /// The sums over all games that count.
    pub fn tally(&self) -> Tally {
        let mut tally = self.settled.clone();
        if self.accepted().is_none() {
            self.waiting.values().for_each(|(_, games)| tally.add_meeting(games));
        }
        tally
    }

    /// Like [`tally`](Self::tally), at no cost, and a few games behind.
    pub fn settled(&self) -> &Tally {
        &self.settled
    }

    pub fn llr_curve(&self) -> &[f64] {
        &self.llr_curve
    }

    pub fn accepted(&self) -> Option<Hypothesis> {
        self.sprt?.decide(*self.llr_curve.last()?)
    }
}

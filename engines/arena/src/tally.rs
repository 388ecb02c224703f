//! Sums over the games that count.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::played::Ending;
use crate::stats::{GameResult, Sample, Winnings};
use crate::study::Course;

/// What the statistics need of a game.
pub struct Brief {
    pub index: u64,
    /// The same for two games only if the same bots made the same moves from the same position.
    pub fingerprint: u64,
    pub bots: Vec<usize>,
    pub result: Ending,
    /// The seat that made the game's first move.
    pub starter: Option<usize>,
    pub forfeiter: Option<usize>,
    pub plies: usize,
    /// How it went, if it is played for a study.
    pub course: Option<Arc<Course>>,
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

    /// The share of the win that a seat has together with its partners.
    fn side_share(&self, sides: &[usize], seat: usize) -> f64 {
        self.result.share_of_side(sides, sides[seat])
    }
}

pub struct Tally {
    /// The side of each seat.
    sides: Vec<usize>,
    pub games: u64,
    pub plies: u64,
    /// Each bot's losses, draws and wins. At a larger table, a win is to come first alone.
    pub results: Vec<[u64; 3]>,
    pub forfeits: Vec<u64>,
    /// The indexes of the games that were forfeited.
    pub forfeited: Vec<u64>,
    /// Each bot (a row) against each other (a column).
    pub matches: Vec<Vec<Sample>>,
    pub winnings: Vec<Winnings>,
    pub is_for_points: bool,
    pub seat_shares: Vec<Winnings>,
    /// Those of each bot (a row) in each seat.
    pub bots_by_seats: Vec<Vec<Winnings>>,
    pub starter_share: Winnings,
    /// The seats that have started a game.
    pub starters: BTreeSet<usize>,
    pub endings: BTreeMap<String, u64>,
    pub courses: Vec<Arc<Course>>,
}

impl Tally {
    pub fn new(bots: usize, sides: Vec<usize>) -> Self {
        Self {
            games: 0,
            plies: 0,
            results: vec![[0; 3]; bots],
            forfeits: vec![0; bots],
            forfeited: Vec::new(),
            matches: vec![vec![Sample::default(); bots]; bots],
            winnings: vec![Winnings::default(); bots],
            is_for_points: false,
            seat_shares: vec![Winnings::default(); sides.len()],
            bots_by_seats: vec![vec![Winnings::default(); sides.len()]; bots],
            starter_share: Winnings::default(),
            starters: BTreeSet::new(),
            endings: BTreeMap::new(),
            courses: Vec::new(),
            sides,
        }
    }

    /// Adds games of one table in one round.
    pub fn add_meeting(&mut self, games: &[Brief]) {
        let Some(first) = games.first() else { return };
        self.add_to_bots(&BTreeSet::from_iter(first.bots.iter().copied()), games);
        self.add_to_seats(games);
        for game in games {
            self.games += 1;
            self.courses.extend(game.course.clone());
            self.is_for_points |= game.result.points.is_some();
            self.plies += game.plies as u64;
            *self.endings.entry(game.result.reason.clone()).or_default() += 1;
            game.forfeiter.into_iter().for_each(|bot| self.forfeits[bot] += 1);
            self.forfeited.extend(game.forfeiter.map(|_| game.index));
        }
    }

    fn add_to_bots(&mut self, bots: &BTreeSet<usize>, games: &[Brief]) {
        for &bot in bots {
            let rivals = || bots.iter().copied().filter(move |&rival| rival != bot);
            for rival in rivals() {
                let result = |game: &Brief| GameResult::between(game.share(bot), game.share(rival));
                self.matches[bot][rival].add_round(&games.iter().map(result).collect::<Vec<_>>());
            }
            self.winnings[bot].add_round(games.iter().map(|game| game.points(bot)));
            for (seat, shares) in self.bots_by_seats[bot].iter_mut().enumerate() {
                let own = games.iter().filter(|game| game.bots[seat] == bot);
                shares.add_round(own.map(|game| game.side_share(&self.sides, seat)));
            }
            for game in games {
                let best_rival = rivals().map(|rival| game.share(rival)).fold(0.0, f64::max);
                self.results[bot][GameResult::between(game.share(bot), best_rival) as usize] += 1;
            }
        }
    }

    fn add_to_seats(&mut self, games: &[Brief]) {
        for (seat, shares) in self.seat_shares.iter_mut().enumerate() {
            shares.add_round(games.iter().map(|game| game.side_share(&self.sides, seat)));
        }
        let of_starter = |game: &Brief| Some(game.side_share(&self.sides, game.starter?));
        self.starter_share.add_round(games.iter().filter_map(of_starter));
        self.starters.extend(games.iter().filter_map(|game| game.starter));
    }
}

//! A summary in words and tables, the same for the terminal and the report.

use std::fmt;

use super::{HeadToHead, Results, SeatScore, Share, Sitting, Standing, Summary, TestState};
use crate::plan::Plan;
use crate::scoreboard::Scoreboard;
use crate::stats::Hypothesis;

/// Stands where a statistic is not defined.
const UNKNOWN: &str = "-";

pub const EXHAUSTED: &str = "the run stopped early, since the bots only repeat their games and have \
    nothing new to play; give them more openings, by --openings or --opening-plies";

/// Rows of text. The first column ranks, the second names, and the rest hold figures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rows {
    /// The heading of each column.
    pub header: Vec<String>,
    /// The cells.
    pub rows: Vec<Vec<String>>,
}

impl Summary {
    /// The bots from best to worst.
    pub fn standings(&self) -> Rows {
        let header = "# Bot Elo ± Games Score Wins Draws Losses Forfeits".split(' ');
        self.table(header.map(String::from).collect(), |bot| {
            let Standing { results, forfeits, elo, error, .. } = self.bots[bot];
            let elo = [or_unknown(elo, signed), or_unknown(error, |error| format!("{error:.1}"))];
            let totals = [results.games().to_string(), or_unknown(results.score(), percent)];
            let counts = [results.wins, results.draws, results.losses, forfeits];
            elo.into_iter().chain(totals).chain(counts.map(|count| count.to_string())).collect()
        })
    }

    /// For more than two bots: the results of each against each other, and its likelihood of
    /// superiority.
    pub fn cross_table(&self) -> Option<Rows> {
        let ranking = self.ranking();
        let ranks = (1..=ranking.len()).map(|rank| rank.to_string());
        let header = ["#", "Bot"].map(String::from).into_iter().chain(ranks).collect();
        let cell = |bot: usize, rival: usize| {
            let key = [bot.min(rival), bot.max(rival)];
            let found = self.pairings.binary_search_by_key(&key, |pairing| pairing.bots).ok()?;
            let HeadToHead { results, los, .. } = self.pairings[found];
            let (results, los) = if bot < rival {
                (results, los)
            } else {
                (results.reversed(), los.map(|los| 1.0 - los))
            };
            Some(format!("{results} {:>4}", or_unknown(los, |los| format!("{:.0}%", los * 100.0))))
        };
        let row = |bot| ranking.iter().map(|&rival| cell(bot, rival).unwrap_or_default()).collect();
        (ranking.len() > 2).then(|| self.table(header, row))
    }

    /// The score of each bot in each seat.
    pub fn seat_table(&self) -> Rows {
        let seats = self.seats.iter().map(|seat| format!("As {}", seat.seat));
        let header = ["#", "Bot"].map(String::from).into_iter().chain(seats).collect();
        let cell = |Sitting { games, share, .. }: &Sitting| match games {
            0 => UNKNOWN.to_owned(),
            _ => format!("{share} in {games}"),
        };
        self.table(header, |bot| self.bots[bot].seats.iter().map(cell).collect())
    }

    /// What the games have shown, in a few lines.
    pub fn findings(&self) -> Vec<String> {
        let mut lines = match (self.bots.as_slice(), self.pairings.first()) {
            ([first, second], Some(duel)) => duel.describe([&first.name, &second.name]),
            ([_, _], None) => Vec::new(),
            _ => vec![
                "The cross table has wins, draws, losses and the likelihood of superiority."
                    .to_owned(),
            ],
        };
        let winnings: Vec<_> =
            self.ranking().iter().filter_map(|&bot| self.bots[bot].winnings()).collect();
        if !winnings.is_empty() {
            lines.push(format!("Points a game: {}", winnings.join(", ")));
        }
        if self.padded {
            lines.push(
                "Some bots took no point from the rest, so Elo counts one more draw in each pairing."
                    .to_owned(),
            );
        }
        lines.extend(self.sprt.as_ref().map(TestState::to_string));
        if self.repeats > 0 {
            let (played, distinct) = (self.games + self.repeats, self.games);
            let end = if self.exhausted { "; there was nothing new to play" } else { "" };
            lines.push(format!(
                "Identical games count once: {distinct} of {played} were distinct{end}"
            ));
        }
        lines.extend(self.mean_plies.map(|plies| self.seat_findings(plies)).unwrap_or_default());
        lines
    }

    fn seat_findings(&self, mean_plies: f64) -> Vec<String> {
        let list = |show: &dyn Fn(&SeatScore) -> Option<String>| {
            let seats =
                self.seats.iter().map(|seat| Some(format!("{} {}", seat.seat, show(seat)?)));
            Some(seats.collect::<Option<Vec<_>>>()?.join(", "))
        };
        let (played, perfect) =
            (list(&|seat| Some(seat.share.to_string())), list(&|seat| seat.perfect.map(percent)));
        let lines = [
            played.map(|seats| format!("Seats: {seats}; {mean_plies:.0} plies a game")),
            self.starter.map(|share| format!("The starter, whichever seat moved first: {share}")),
            perfect.map(|seats| format!("With perfect play from the start: {seats}")),
        ];
        lines.into_iter().flatten().collect()
    }

    /// The places of the bots in the list, from best to worst.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let merit = |&bot: &usize| (self.bots[bot].elo, self.bots[bot].results.score());
        let mut ranking: Vec<_> = (0..self.bots.len()).collect();
        ranking
            .sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
        ranking
    }

    fn table(&self, header: Vec<String>, figures: impl Fn(usize) -> Vec<String>) -> Rows {
        let row = |(rank, bot): (usize, usize)| {
            [vec![rank.to_string(), self.bots[bot].name.clone()], figures(bot)].concat()
        };
        Rows { header, rows: (1..).zip(self.ranking()).map(row).collect() }
    }
}

impl Standing {
    /// `engine +0.021 ± 0.014`
    fn winnings(&self) -> Option<String> {
        let error = self.points_error.map_or(String::new(), |error| format!(" ± {error:.3}"));
        Some(format!("{} {:+.3}{error}", self.name, self.points_per_game?))
    }
}

impl Results {
    fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn score(self) -> Option<f64> {
        let points = self.wins as f64 + self.draws as f64 / 2.0;
        (self.games() > 0).then(|| points / self.games() as f64)
    }

    fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }
}

/// `54.0% ± 3.1`
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&or_unknown(self.score, percent))?;
        self.error.map_or(Ok(()), |error| write!(f, " ± {:.1}", error * 100.0))
    }
}

/// `+12 =30 -8`
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

impl HeadToHead {
    fn describe(&self, names: [&str; 2]) -> Vec<String> {
        let surely_ahead = (0..2)
            .find_map(|bot| Some((names[bot], self.least_elo[bot].filter(|&least| least > 0.0)?)));
        let caveat = match (self.error, surely_ahead) {
            (Some(_), _) => None,
            _ if self.elo.is_some() => {
                Some("Every pair scored alike, so the error is not known".to_owned())
            }
            (None, Some((name, least))) => Some(format!(
                "Too one-sided for an estimate: {name} leads by at least {least:.0} Elo"
            )),
            (None, None) => Some("Too few games for an estimate of Elo".to_owned()),
        };
        let figures = [
            interval(self.elo, self.error).map(|elo| format!("Elo {elo}")),
            interval(self.nelo, self.nelo_error).map(|nelo| format!("nElo {nelo}")),
            self.los.map(|los| format!("LOS {}", percent(los))),
        ];
        let figures = figures.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let pairs = self.pentanomial.map(|count| count.to_string()).join(", ");
        let lines = [
            Some(format!("{} against {}: {}", names[0], names[1], self.results)),
            (!figures.is_empty()).then_some(figures),
            caveat,
            Some(format!("Pairs that scored 0, 0.5, 1, 1.5 and 2: {pairs}")),
        ];
        lines.into_iter().flatten().collect()
    }
}

/// `SPRT [0, 5]: LLR 2.96 (-2.94, 2.94), H1 accepted`
impl fmt::Display for TestState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { llr, lower, upper, .. }, (elo0, elo1)) = (self, self.test.elos());
        let decision = match self.accepted {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None => "undecided",
        };
        write!(f, "SPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower:.2}, {upper:.2}), {decision}")
    }
}

/// One line on a run: how the first of two bots stands, and its test, or else each bot's score.
pub fn running_score(plan: &Plan, board: &Scoreboard) -> String {
    let tally = board.tally();
    if plan.bots.len() > 2 {
        let score = |bot: usize| or_unknown(Results::from(tally.results[bot]).score(), percent);
        let scores =
            plan.bots.iter().enumerate().map(|(at, bot)| format!("{} {}", bot.name, score(at)));
        return scores.collect::<Vec<_>>().join(", ");
    }
    let test = plan.sprt.zip(board.llr_curve().last()).map(|(test, llr)| (llr, test.bounds()));
    let parts = [
        Some(Results::from(tally.results[0]).to_string()),
        (tally.matches[0][1].elo().filter(|elo| elo.error > 0.0))
            .map(|elo| format!("Elo {:+.1} ± {:.1}", elo.value, elo.error)),
        test.map(|(llr, (lower, upper))| format!("LLR {llr:.2} ({lower:.2}, {upper:.2})")),
        Some(format!("for {}", plan.bots[0].name)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
}

fn interval(value: Option<f64>, error: Option<f64>) -> Option<String> {
    Some(format!("{} ± {:.1}", signed(value?), error?))
}

fn signed(value: f64) -> String {
    if value.abs() < 0.05 { "0.0".to_owned() } else { format!("{value:+.1}") }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

fn or_unknown(value: Option<f64>, write: impl Fn(f64) -> String) -> String {
    value.map_or_else(|| UNKNOWN.to_owned(), write)
}

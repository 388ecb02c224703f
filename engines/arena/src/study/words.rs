//! Findings in words and tables, the same for the terminal and the page.

use super::{Depth, Effort, Fairest, Finding, FirstMove, Gain, SeatFinding, Settled};
use crate::stats::Figure;
use crate::summary::Rows;

const UNKNOWN: &str = "-";

/// A row for each set of rules. A star marks one that is the fairest.
pub fn comparison(findings: &[Finding]) -> Rows {
    let mut seats = Vec::new();
    for SeatFinding { seat, .. } in findings.iter().flat_map(Finding::sides) {
        seats.extend((!seats.contains(seat)).then_some(*seat));
    }
    let row = |(number, it): (usize, &Finding)| {
        let star = if it.fairest.is_some() { "* " } else { "" };
        let score = |name| {
            it.seats.iter().find(|seat| seat.seat == name).map(|seat| percent(seat.figure()))
        };
        let scores = seats.iter().map(|&name| score(name).unwrap_or_else(|| UNKNOWN.to_owned()));
        let exact = it.depth.as_ref().and_then(|depth| depth.exact.as_deref());
        let [verdict, exact] =
            [it.verdict.as_deref(), exact].map(|it| it.unwrap_or(UNKNOWN).to_owned());
        let rest = [
            percent(it.draw_share),
            plain(it.plies(), 1),
            plain(it.lead_changes, 2),
            verdict,
            exact,
        ];
        let first = [format!("{star}{number}"), it.label().to_owned(), it.games.to_string()];
        first.into_iter().chain(scores).chain(rest).collect()
    };
    let header = [
        &["#", "Rules", "Games"],
        &seats[..],
        &["Draws", "Plies", "Lead changes", "Verdict", "Exact"],
    ];
    let header = header.concat().into_iter().map(plywood_view::words::capitalised).collect();
    Rows { header, rows: (1..).zip(findings).map(row).collect() }
}

impl Finding {
    /// `Wolf and sheep, variant standard, usual rules, from the start: 200 distinct games at nodes=4000`
    pub fn heading(&self) -> String {
        format!("{}: {} distinct games at {}", self.setting, self.games, self.limits)
    }

    /// Each thing that was found: its name, and a line or several.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let depth = self.depth.as_ref();
        let settled =
            |is_so: fn(Settled) -> bool| match depth.and_then(|depth| depth.settled).map(is_so) {
                Some(true) => " (settled)",
                Some(false) => " (still moving with the effort)",
                None => "",
            };
        let starter = format!("{}", self.starter);
        let ending =
            |games: u64| Figure::share((0..self.games).map(|game| f64::from(game < games)));
        let endings = self
            .endings
            .iter()
            .filter_map(|it| Some(format!("{} {}", it.reason, percent(ending(it.games)?))));
        let decided = |at: Figure| format!("at ply {}, in the games that were won", plain(at, 1));
        let comebacks = |share| format!("{} of the games that were won", percent(share));
        let luck = |share| {
            format!("the dice explain at least {} of the variance of results", percent(share))
        };
        let facts = [
            ("Verdict", Some(self.verdict_in_words())),
            ("Scores", Some(scores(self.sides()) + settled(|it| it.scores))),
            ("The starter", Some(starter)),
            ("Draws", Some(percent(self.draw_share) + settled(|it| it.draws))),
            ("Endings", lines(endings)),
            ("Length", Some(format!("{} plies{}", plain(self.plies(), 1), settled(|it| it.plies)))),
            ("Choices", Some(format!("{} at a move", plain(self.choices, 1)))),
            ("Decided", self.decided_at.map(decided)),
            ("Lead changes", Some(format!("{} a game", plain(self.lead_changes, 2)))),
            ("Comebacks", self.comebacks.map(comebacks)),
            ("Luck", depth.and_then(|depth| depth.luck).map(luck)),
            ("First moves", lines(self.first_moves.iter().map(FirstMove::in_words))),
            (
                "A doubling",
                depth.and_then(|depth| lines(depth.thinking.iter().map(Gain::in_words))),
            ),
            (
                "By effort",
                depth.and_then(|depth| lines(depth.efforts.iter().map(Effort::in_words))),
            ),
        ];
        facts.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
    }

    fn verdict_in_words(&self) -> String {
        let verdict = self.verdict.as_deref().unwrap_or("Open: either side can win");
        match &self.depth {
            Some(Depth { exact: Some(exact), .. }) => {
                format!("{verdict}. With perfect play: {exact}")
            }
            Some(Depth { needs_tables: true, .. }) => {
                format!(
                    "{verdict}. `plywood solve {}` builds the tables for the exact value",
                    self.setting.game
                )
            }
            _ => verdict.to_owned(),
        }
    }

    /// A sentence on the search for balance, if it has chosen this set.
    pub fn as_fairest(&self) -> Option<String> {
        let Fairest { key, level_at, .. } = self.fairest.as_ref()?;
        let equal = Figure { value: 1.0 / self.sides().count() as f64, error: Some(0.0) };
        let is_fair = self.sides().all(|seat| seat.figure().minus(equal).may_be_nothing());
        let remark = match level_at {
            Some(at) => format!(" The scores would be level at {key}={}.", plain(*at, 1)),
            None if is_fair => String::new(),
            None => " Even that is not fair.".to_owned(),
        };
        Some(format!("The fairest is {}: {}.{remark}", self.label(), scores(self.sides())))
    }
}

impl FirstMove {
    fn in_words(&self) -> String {
        let score = percent(Figure { value: self.score, error: self.error });
        format!(
            "{} scores {score} in {}",
            self.text,
            plywood_view::words::counted(self.games as usize, "game")
        )
    }
}

impl Gain {
    fn in_words(&self) -> String {
        let signed =
            |it: Figure| format!("{}{}", if it.value < 0.0 { "" } else { "+" }, plain(it, 1));
        format!(
            "for {}: {} points of score, {} plies",
            self.seat,
            signed(self.score.times(100.0)),
            signed(self.plies)
        )
    }
}

impl Effort {
    fn in_words(&self) -> String {
        let (draws, plies) = (percent(self.draw_share), plain(self.plies, 1));
        format!(
            "{}: {}, draws {draws}, {plies} plies",
            self.limits,
            scores(self.seats.iter().take(1))
        )
    }
}

fn scores<'a>(seats: impl Iterator<Item = &'a SeatFinding>) -> String {
    Vec::from_iter(seats.map(|seat| format!("{} {}", seat.seat, percent(seat.figure())))).join(", ")
}

fn lines(lines: impl Iterator<Item = String>) -> Option<String> {
    lines.reduce(|all, line| all + "\n" + &line)
}

/// `54.0% ± 3.1`
fn percent(share: Figure) -> String {
    with_unit(share.times(100.0), 1, "%")
}

fn plain(figure: Figure, digits: usize) -> String {
    with_unit(figure, digits, "")
}

fn with_unit(Figure { value, error }: Figure, digits: usize, unit: &str) -> String {
    let error = error.map(|error| format!(" ± {error:.digits$}")).unwrap_or_default();
    format!("{value:.digits$}{unit}{error}")
}

//! What an analysis of backgammon tells beyond its plays.

use plywood_core::{Insight, Remark, Score};
use serde::Serialize;

/// The value of a position in which the dice have yet to fall, for the side that rolls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BeforeRoll(pub Score);

impl Insight for BeforeRoll {
    const NAME: &'static str = "before_roll";

    fn remark(&self) -> Remark {
        let mut after = String::new();
        if let Score::Equity { probabilities, .. } = self.0 {
            let [won, lost] = probabilities.percentages().map(|[any, gammon, backgammon]| {
                format!("{any:.1}% ({gammon:.1}% gammons, {backgammon:.1}% backgammons)")
            });
            after = format!("; wins {won}, loses {lost}");
        }
        Remark { before: "Before the roll: ".to_owned(), gist: self.0.to_string(), after }
    }

    fn value_before_chance(&self) -> Option<Score> {
        Some(self.0)
    }
}

/// The equities of the side that may double, for each point at stake before it does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CubeDecision {
    /// If it rolls on.
    pub no_double: f64,
    /// If it doubles, and the other side takes.
    pub double_take: f64,
    /// If it doubles, and the other side gives up.
    pub double_pass: f64,
    /// What both should do, such as `double, take`.
    pub action: &'static str,
}

impl CubeDecision {
    pub(crate) fn new(no_double: f64, double_take: f64) -> Self {
        let action = match (double_take.min(1.0) > no_double, double_take < 1.0) {
            (true, true) => "double, take",
            (true, false) => "double, pass",
            (false, true) => "no double, take",
            (false, false) => "too good to double, pass",
        };
        Self { no_double, double_take, double_pass: 1.0, action }
    }
}

impl Insight for CubeDecision {
    const NAME: &'static str = "cube";

    fn remark(&self) -> Remark {
        let Self { no_double, double_take, double_pass, action } = *self;
        let after = format!(
            ". For the doubler: no double {no_double:+.3}, take {double_take:+.3}, pass {double_pass:+.3}"
        );
        Remark { before: "Cube: ".to_owned(), gist: action.to_owned(), after }
    }
}

/// The games that were played out from each candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RolloutGames(pub u64);

impl Insight for RolloutGames {
    const NAME: &'static str = "rollout_games";

    fn remark(&self) -> Remark {
        Remark::plain(format!("Rolled out {} times; ± is a 95% interval", self.0))
    }
}

//! What an analysis of backgammon tells beyond its plays.

use plywood_core::{Insight, Remark, Score};
use serde::Serialize;

use crate::rules::position::Move;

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

/// The equities of the side that may double, for each point at stake before it does. In a match
/// they are normalised.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CubeDecision {
    /// If it rolls on.
    pub no_double: f64,
    /// If it doubles, and the other side takes.
    pub double_take: f64,
    /// If it doubles, and the other side gives up.
    pub double_pass: f64,
    /// If it doubles, and the other side beavers, where it may.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub double_beaver: Option<f64>,
    /// What both should do, such as `double, take`.
    pub action: &'static str,
}

impl CubeDecision {
    pub(crate) fn new(
        [no_double, double_take]: [f64; 2],
        double_beaver: Option<f64>,
        doubles: bool,
        answer: Move,
    ) -> Self {
        let action = match (doubles, answer) {
            (true, Move::Take) => "double, take",
            (true, Move::Beaver) => "double, beaver",
            (true, _) => "double, pass",
            (false, Move::Take) => "no double, take",
            (false, Move::Beaver) => "no double, beaver",
            (false, _) => "too good to double, pass",
        };
        Self { no_double, double_take, double_pass: 1.0, double_beaver, action }
    }
}

impl Insight for CubeDecision {
    const NAME: &'static str = "cube";

    fn remark(&self) -> Remark {
        let Self { no_double, double_take, double_pass, double_beaver, action } = *self;
        let beaver = double_beaver.map(|it| format!(", beaver {it:+.3}")).unwrap_or_default();
        let after = format!(
            ". For the doubler: no double {no_double:+.3}, take {double_take:+.3}, pass {double_pass:+.3}{beaver}"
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

/// The turns after which each game of a rollout was evaluated, and not played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct TruncatedAfter(pub u32);

impl Insight for TruncatedAfter {
    const NAME: &'static str = "truncated_after";

    fn remark(&self) -> Remark {
        let turns = self.0;
        Remark::plain(format!("Truncated after turn {turns}; ± leaves out the networks' own error"))
    }
}

//! The flags of `solve` that only a puzzle takes.

use std::time::Duration;

use plywood::SolvePuzzle;
use plywood_core::parse_duration;

#[derive(clap::Args)]
#[command(next_help_heading = "For a puzzle")]
pub struct PuzzleArgs {
    /// fast, optimal, beginner, cfop or roux [default: fast]
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// Solve only this part, such as cross, xcross, pair, first-block, eo, dr or htr
    #[arg(long, value_name = "NAME")]
    step: Option<String>,
    /// Solve only these pieces, such as "DF DB edges:oriented"
    #[arg(long, value_name = "PIECES", allow_hyphen_values = true)]
    mask: Option<String>,
    /// The colours or faces for a cross or a block, such as white,yellow, or all [default: the bottom]
    #[arg(long, alias = "color", value_name = "NAMES")]
    colour: Option<String>,
    /// The moves to use, such as "R,U,M"
    #[arg(long, value_name = "MOVES")]
    move_set: Option<String>,
    /// What counts as a move: htm (face turns), qtm (quarter turns) or stm (slices too) [default: htm]
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,
    /// List all shortest solutions, or all up to --max-length
    #[arg(long)]
    all: bool,
    /// List so many solutions, the shortest first
    #[arg(long, value_name = "N")]
    lines: Option<usize>,
    /// Also make moves on the inverse; they are shown in brackets
    #[arg(long)]
    niss: bool,
    /// The most moves that a solution may have [default for the whole puzzle: 20]
    #[arg(long, value_name = "N")]
    pub max_length: Option<u32>,
    /// Look for shorter solutions this long, and then give the best
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time: Option<Duration>,
    /// The pattern to reach, as a scramble or a state [default: solved]
    #[arg(long, value_name = "SCRAMBLE|STATE")]
    target: Option<String>,
    /// Give face turns only, and never turn the whole puzzle
    #[arg(long)]
    no_rotations: bool,
    /// Ask for the faces of a real puzzle one by one
    #[arg(long, conflicts_with_all = ["words", "fen", "file", "moves"])]
    pub ask: bool,
}

impl PuzzleArgs {
    pub fn question(&self, memory: Option<usize>) -> SolvePuzzle {
        let mut question =
            SolvePuzzle::new().no_rotations(self.no_rotations).all(self.all).niss(self.niss);
        (question.method, question.target) = (self.method.clone(), self.target.clone());
        (question.step, question.mask, question.colour) =
            (self.step.clone(), self.mask.clone(), self.colour.clone());
        (question.move_set, question.metric) = (self.move_set.clone(), self.metric.clone());
        (question.max_length, question.lines) = (self.max_length, self.lines);
        (question.time, question.memory) = (self.time, memory);
        question
    }

    /// The first of them that was given.
    pub fn given(&self) -> Option<String> {
        let fields = serde_json::to_value(self.question(None)).ok()?;
        let is_given = |value: &serde_json::Value| !value.is_null() && *value != false;
        let name = fields
            .as_object()?
            .iter()
            .find(|(_, value)| is_given(value))
            .map(|(name, _)| name.replace('_', "-"));
        name.or(self.ask.then(|| "ask".to_owned())).map(|name| format!("--{name}"))
    }
}

//! Reviews a recorded game of any kind: grades its errors as people would, and says why.

mod clock;
mod compare;
mod dice;
mod grade;
mod graph;
mod habits;
mod judge;
mod notes;
mod rating;
mod reason;

use std::collections::BTreeSet;

use plywood_core::Score;
use plywood_core::coach::Opening;
use plywood_core::record::Record;

use crate::{AnyGame, MoveText, Outlook};
use compare::Comparison;
pub use dice::{Decision, Roll};
pub use grade::{Grade, RATINGS, Scale};
pub use habits::{Errors, Habits, Heading};
pub use judge::{Part, Reviewer, Stretch};
pub use notes::{read_accuracy, write_accuracy};
pub use rating::{Losses, Luck, Rating, Total, Totals};

/// What the engine thinks of a move. Scores are seen by the seat that made it.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// The seat that made it.
    pub seat: usize,
    /// The move.
    #[serde(flatten)]
    pub played: MoveText,
    /// The move as it stands in a line, with its number if the game numbers moves.
    pub text: String,
    /// Its score.
    pub score: Score,
    /// The share of the win that the mover can expect after it, against a person.
    pub expectation: f64,
    /// How much less that is than after the best move.
    pub loss: f64,
    /// The same in points, in a game that is won by counting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points_lost: Option<f64>,
    /// How bad it is, if it is an error.
    pub grade: Option<Grade>,
    /// The best move.
    pub best: String,
    /// The score of the best move.
    pub best_score: Score,
    /// The best move, and the play that would follow.
    pub line: Vec<String>,
    /// That line as people are shown it.
    pub line_text: String,
    /// For an error, the play after it that punishes it.
    pub refutation: Vec<String>,
    /// That line as people are shown it.
    pub refutation_text: String,
    /// For an error, what is wrong with it, if one of those lines or a table shows that.
    pub reason: Option<String>,
    /// The kind of that reason, such as `fork`.
    pub kind: Option<&'static str>,
    /// The part of the game that it is in.
    pub phase: &'static str,
    /// What the record says was left on the mover's clock after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds_left: Option<f64>,
    /// How players name it, in a game with dice and a doubling cube.
    #[serde(flatten)]
    pub decision: Option<Decision>,
    /// From 1 for the best move to 0 for a blunder; none if there was no choice.
    #[serde(skip)]
    accuracy: Option<f64>,
    /// Whose view its scores take in a record, and that seat's name.
    #[serde(skip)]
    outlook: Outlook,
    #[serde(skip)]
    viewer: String,
    /// Whether a record gets its score as `[%eval]`.
    #[serde(skip)]
    has_eval: bool,
}

/// How one seat played.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// The seat's name.
    pub seat: &'static str,
    /// The player's name, if the record has it.
    pub name: Option<String>,
    /// From 0 to 100; none if the player never had a choice.
    pub accuracy: Option<f64>,
    /// Its moves of each grade.
    pub inaccuracies: usize,
    /// See [`inaccuracies`](Self::inaccuracies).
    pub mistakes: usize,
    /// See [`inaccuracies`](Self::inaccuracies).
    pub blunders: usize,
    /// Its PR and its luck, in a game with dice and a doubling cube.
    #[serde(flatten)]
    pub rating: Option<Rating>,
}

/// What the engine thinks of a game.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The length of the game.
    pub plies: usize,
    /// The name of its opening, if that is known.
    pub opening: Option<String>,
    /// The opening's code, such as that of the ECO.
    pub eco: Option<String>,
    /// One for each seat.
    pub players: Vec<Performance>,
    /// The moves of the players, without those of chance.
    pub moves: Vec<Judged>,
    /// The luck of each roll, in a game with dice and a doubling cube.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
    /// What the engine had to do without, a sentence each.
    #[serde(skip)]
    pub engine_warnings: BTreeSet<String>,
}

impl Review {
    /// That of a record, from the parts of all its stretches in their order.
    pub fn join(game: &AnyGame, record: &Record, parts: Vec<Part>) -> Self {
        let mut whole = Part::default();
        for Part { moves, rolls, opening, warnings } in parts {
            whole.moves.extend(moves);
            whole.rolls.extend(rolls);
            whole.warnings.extend(warnings);
            whole.opening = opening.or(whole.opening);
        }
        let Part { moves, rolls, opening, warnings: engine_warnings } = whole;
        let seats = game.seats().iter().enumerate();
        let players =
            seats.map(|(seat, name)| performance(seat, name, record, &moves, &rolls)).collect();
        let (plies, opening) = (record.moves.len(), opening.or_else(|| stated_opening(record)));
        let (opening, eco) = opening.map_or((None, None), |it| (Some(it.name), it.code));
        Self { plies, opening, eco, players, moves, rolls, engine_warnings }
    }

    /// See [`seats_of`].
    pub fn seats_of(&self, player: &str) -> Vec<usize> {
        let of_seat = |it: &Performance| (it.name.clone().unwrap_or_default(), it.seat);
        let (names, seats): (Vec<_>, Vec<_>) = self.players.iter().map(of_seat).unzip();
        seats_of(player, &names, &seats)
    }
}

/// The seats of the player with this name, in any case; or else the seat with this name.
pub fn seats_of(player: &str, names: &[String], seats: &[&str]) -> Vec<usize> {
    let fits = |name: &str| name.trim().to_lowercase() == player.trim().to_lowercase();
    let named: Vec<_> = (0..names.len()).filter(|&seat| fits(&names[seat])).collect();
    if named.is_empty() {
        (0..seats.len()).filter(|&seat| fits(seats[seat])).collect()
    } else {
        named
    }
}

/// The opening that a record's tags name.
pub fn stated_opening(record: &Record) -> Option<Opening> {
    let tag = |wanted| {
        let found = record.tags.iter().find(|(name, value)| name == wanted && value != "?");
        found.map(|(_, value)| value.clone())
    };
    let name = Vec::from_iter([tag("Opening")?].into_iter().chain(tag("Variation"))).join(": ");
    Some(Opening { name, code: tag("ECO") })
}

fn performance(
    seat: usize,
    name: &'static str,
    record: &Record,
    moves: &[Judged],
    rolls: &[Roll],
) -> Performance {
    let own = || moves.iter().filter(|judged| judged.seat == seat);
    let marks: Vec<_> = own().filter_map(|judged| judged.accuracy).collect();
    let [inaccuracies, mistakes, blunders] =
        Grade::ALL.map(|grade| own().filter(|judged| judged.grade == Some(grade)).count());
    let mean = marks.iter().sum::<f64>() / marks.len() as f64;
    Performance {
        seat: name,
        name: record.players.get(seat).filter(|name| *name != "?").cloned(),
        accuracy: (!marks.is_empty()).then(|| (1000.0 * mean).round() / 10.0),
        inaccuracies,
        mistakes,
        blunders,
        rating: dice::rating(seat, moves, rolls),
    }
}

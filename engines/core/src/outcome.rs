//! How a game ended.

use arrayvec::ArrayVec;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{MAX_SEATS, Seat};

/// A share of the win for each seat, and why. In JSON: `{"scores": [1, 0], "reason": "checkmate"}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    scores: ArrayVec<f64, MAX_SEATS>,
    reason: &'static str,
    points: Option<u32>,
}

impl Outcome {
    /// An outcome with these shares, in seat order, for up to [`MAX_SEATS`] seats.
    pub fn new(scores: impl IntoIterator<Item = f64>, reason: &'static str) -> Self {
        Self { scores: scores.into_iter().collect(), reason, points: None }
    }

    /// One of `seats` seats wins alone.
    pub fn win(winner: Seat, seats: usize, reason: &'static str) -> Self {
        Self::new((0..seats).map(|seat| f64::from(seat == winner.index())), reason)
    }

    /// All seats share alike.
    pub fn draw(seats: usize, reason: &'static str) -> Self {
        Self::new((0..seats).map(|_| 1.0 / seats as f64), reason)
    }

    /// The same outcome, in a game that is played for points: the loser pays so many.
    #[must_use]
    pub fn for_points(self, points: u32) -> Self {
        Self { points: Some(points), ..self }
    }

    /// What the loser pays the winner, in a game that is played for points.
    pub fn points(&self) -> Option<u32> {
        self.points
    }

    /// Each seat's share of the win.
    pub fn scores(&self) -> &[f64] {
        &self.scores
    }

    /// Why the game ended, in a few lower-case words.
    pub fn reason(&self) -> &'static str {
        self.reason
    }

    /// Whether all seats scored alike. A solved puzzle is no draw.
    pub fn is_draw(&self) -> bool {
        self.scores.len() > 1 && self.scores.iter().all(|&score| score == self.scores[0])
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        #[serde(untagged)]
        enum Share {
            Whole(u8),
            Part(f64),
        }
        let share = |&score: &f64| {
            if score.fract() == 0.0 { Share::Whole(score as u8) } else { Share::Part(score) }
        };
        let mut fields =
            serializer.serialize_struct("Outcome", 2 + usize::from(self.points.is_some()))?;
        fields.serialize_field("scores", &self.scores.iter().map(share).collect::<Vec<_>>())?;
        fields.serialize_field("reason", self.reason)?;
        if let Some(points) = self.points {
            fields.serialize_field("points", &points)?;
        }
        fields.end()
    }
}

//! Where a game stands, and its legal moves.

use std::collections::BTreeMap;

use plywood_core::{Error, InputError, Outcome};
use plywood_view::{AnyState, MoveText};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;
use crate::words;

/// Asks for the position, the result and the legal moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Show;

/// The answer to [`Show`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shown {
    /// The position.
    #[serde(flatten)]
    pub position: PositionText,
    /// The name of the seat to move, or `chance`.
    pub to_move: &'static str,
    /// How the game has ended, if it has.
    pub result: Option<Outcome>,
    /// The legal moves, sorted by their text.
    pub moves: Vec<Step>,
}

/// A position in its game's notation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PositionText {
    /// As other programs write it.
    #[serde(rename = "position")]
    pub usual: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    full_position: Option<String>,
    /// In other notations that players exchange, by their names, such as `xgid`.
    #[serde(flatten)]
    pub others: BTreeMap<&'static str, String>,
}

impl PositionText {
    pub(super) fn of(state: &AnyState) -> Self {
        let usual = state.usual_position();
        let full_position = Some(state.position()).filter(|full| *full != usual);
        Self { usual, full_position, others: state.other_notations().into_iter().collect() }
    }

    /// With all that other programs leave out, such as the dice.
    pub fn full(&self) -> &str {
        self.full_position.as_ref().unwrap_or(&self.usual)
    }
}

/// A move and where it leads.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The move.
    #[serde(flatten)]
    pub mv: MoveText,
    /// The position after it. After a move of chance it is the [full](PositionText::full) one.
    pub after: String,
    /// How likely it is, if it is a move of chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
}

impl Step {
    pub(super) fn new(
        state: &AnyState,
        mv: MoveText,
        probabilities: &[(String, f64)],
    ) -> Result<Self, InputError> {
        let drawn = probabilities.iter().find(|(text, _)| *text == mv.text);
        let (next, probability) = (state.after(&mv.text)?, drawn.map(|it| it.1));
        let after = if probability.is_some() { next.position() } else { next.usual_position() };
        Ok(Self { mv, after, probability })
    }
}

impl Question for Show {
    type Answer = Shown;
    type Progress = ();

    fn answer(&self, board: &Board, _: Watch<'_, ()>) -> Result<Warned<Shown>, Error> {
        let state = board.state();
        let (mut moves, probabilities) = (state.legal_moves(), state.probabilities());
        moves.sort_by(|a, b| a.text.cmp(&b.text));
        Ok(board.warned(Shown {
            position: PositionText::of(state),
            to_move: words::mover(board.game(), state),
            result: state.outcome(),
            moves: moves
                .into_iter()
                .map(|mv| Step::new(state, mv, &probabilities))
                .collect::<Result<_, _>>()?,
        }))
    }
}

//! Moves as the page lists them and draws them.

use plywood_core::picture::{Picture, Stroke};
use plywood_core::{InputError, Turn};
use plywood_view::{AnyState, MoveText};
use serde::{Deserialize, Serialize};

/// A move. All but its spelling follows from the position, and may be left out of a request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ply {
    /// The spelling that programs exchange.
    #[serde(rename = "move")]
    pub mv: String,
    /// As people are shown it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    /// Who makes it, unless chance does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// Whose turn a move of chance belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    roller: Option<usize>,
    /// Its number, in a game whose positions count the moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    /// Whether it begins the next game of a match.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    begins_game: bool,
}

impl Ply {
    pub fn bare(mv: &str) -> Self {
        Self { mv: mv.to_owned(), ..Self::default() }
    }

    /// A legal move.
    pub fn new(state: &AnyState, mv: &MoveText) -> Self {
        let numbered = state.display_line(std::slice::from_ref(&mv.text)).unwrap_or_default();
        Self {
            mv: mv.text.clone(),
            text: state.describe_move(&mv.text).unwrap_or_else(|| mv.display().to_owned()),
            seat: seat_of(state),
            roller: (state.turn() == Turn::Chance).then(|| next_seat(state)).flatten(),
            number: numbered.split_once('.').and_then(|(number, _)| number.parse().ok()),
            begins_game: state.is_between_games(),
        }
    }

    /// A move of a record, which may be one that the rules do not have, such as a pass in chess.
    pub fn recorded(state: &AnyState, mv: &str) -> Self {
        let unruly = |_| {
            let text = if mv.bytes().all(|letter| letter == b'0') { "--" } else { mv };
            Self { text: text.to_owned(), seat: seat_of(state), ..Self::bare(mv) }
        };
        state.read_move(mv).map_or_else(unruly, |mv| Self::new(state, &mv))
    }

    /// Moves in a row.
    pub fn line<'a>(
        from: &AnyState,
        moves: impl IntoIterator<Item = &'a String>,
    ) -> Result<Vec<Self>, InputError> {
        let mut state = from.clone();
        let play = |text: &String| {
            let ply = Self::new(&state, &state.read_move(text)?);
            state.play(&ply.mv).map(|()| ply)
        };
        moves.into_iter().map(play).collect()
    }
}

pub fn seat_of(state: &AnyState) -> Option<usize> {
    match state.turn() {
        Turn::Player(seat) => Some(seat.index()),
        Turn::Chance => None,
    }
}

/// The seat to move, or the one that will be once the dice have fallen.
pub fn next_seat(state: &AnyState) -> Option<usize> {
    seat_of(state).or_else(|| seat_of(&state.after(&state.roll(0, 0)?).ok()?))
}

/// A stroke of a move, between places among the points.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Motion {
    from: usize,
    to: usize,
    is_removal: bool,
}

impl Motion {
    pub fn of_strokes(picture: &Picture, strokes: &[Stroke]) -> Vec<Self> {
        let motion = |stroke: &Stroke| {
            let [from, to] = stroke.ends().map(|cell| picture.index_of(cell));
            Some(Self { from: from?, to: to?, is_removal: matches!(stroke, Stroke::Take(_)) })
        };
        strokes.iter().filter_map(motion).collect()
    }

    pub fn of_move(state: &AnyState, mv: &str) -> Result<Vec<Self>, InputError> {
        Ok(Self::of_strokes(&state.picture(), &state.strokes(mv)?))
    }
}

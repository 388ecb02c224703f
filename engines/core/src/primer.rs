//! What a newcomer is told of a game.

use crate::Seat;
use crate::picture::Piece;

/// The rules for players, the names of the pieces, and the values that switches can take.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Primer {
    /// The rules in Markdown. The first paragraph is the aim, in one sentence.
    ///
    /// A block of code marked `board` is a picture. Its lines are `caption: ` and, where needed,
    /// `variant: `, `position: `, `after: ` for moves to play, and `arrow: ` for each move to draw.
    pub guide: &'static str,
    /// Each kind of piece. A seat's first one stands for that seat.
    pub pieces: Vec<NamedPiece>,
    /// The values of each rule switch that has only a few, the usual one first. A switch whose
    /// default is `true` or `false` needs none.
    pub choices: Vec<(&'static str, &'static [&'static str])>,
}

/// A kind of piece, and whose it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedPiece {
    /// Its name, such as `white king`.
    pub name: String,
    /// The seat that moves it.
    pub seat: Seat,
    /// How it looks.
    pub piece: Piece,
}

impl Primer {
    /// A primer with this guide, and so far nothing else.
    pub fn new(guide: &'static str) -> Self {
        Self { guide, ..Self::default() }
    }

    /// Adds kinds of pieces, each with its seat and its name.
    #[must_use]
    pub fn with_pieces<N: ToString>(
        mut self,
        pieces: impl IntoIterator<Item = (usize, N, Piece)>,
    ) -> Self {
        self.pieces.extend(pieces.into_iter().map(|(seat, name, piece)| NamedPiece {
            name: name.to_string(),
            seat: Seat(seat as u8),
            piece,
        }));
        self
    }

    /// Adds the men and kings of [`Piece::CHECKERS`], with White in this seat.
    #[must_use]
    pub fn with_checkers(self, white: usize) -> Self {
        let [[white_man, white_king], [black_man, black_king]] = Piece::CHECKERS;
        self.with_pieces([
            (white, "white man", white_man),
            (white, "white king", white_king),
            (1 - white, "black man", black_man),
            (1 - white, "black king", black_king),
        ])
    }

    /// Adds the values of a rule switch.
    #[must_use]
    pub fn with_choice(mut self, rule: &'static str, values: &'static [&'static str]) -> Self {
        self.choices.push((rule, values));
        self
    }
}

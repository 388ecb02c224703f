//! Positions and moves as text and pictures.

use crate::picture::{Picture, Stroke};
use crate::text::quoted;
use crate::{ErrorKind, InputError, Occasion, Position};

/// Why a text is not a move of this position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveFault<M> {
    /// It is not written like a move.
    Unreadable,
    /// It cannot be played, for this reason.
    Illegal(String),
    /// It fits each of these legal moves.
    Ambiguous(Vec<M>),
}

impl<M> MoveFault<M> {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Unreadable => ErrorKind::UnreadableMove,
            Self::Illegal(_) => ErrorKind::IllegalMove,
            Self::Ambiguous(_) => ErrorKind::AmbiguousMove,
        }
    }
}

/// A word of a typed list without a `12.`, `12...` or `12)` in front. A bare number stays, since it
/// may be a move or half of one.
pub fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let closed = after_digits.strip_prefix(')').filter(|_| after_digits.len() < word.len());
    let rest = closed.unwrap_or(after_digits.trim_start_matches(['.', '…']));
    if rest.len() < after_digits.len() { rest } else { word }
}

/// How a game writes, reads and draws its positions and moves.
pub trait Notation: Position {
    /// The position, as [`Game::read_position`](crate::Game::read_position) reads it.
    fn write_position(&self) -> String;

    /// The position as other programs write it, which may leave out such things as the dice.
    fn write_usual_position(&self) -> String {
        self.write_position()
    }

    /// The position as it stands before the operations of a line of EPD.
    fn write_epd_position(&self) -> String {
        self.write_position()
    }

    /// The position in other notations that players exchange, each with the name of its field in JSON.
    fn other_notations(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Where a game with dice and a doubling cube stands, unless it is over.
    fn occasion(&self) -> Option<Occasion> {
        None
    }

    /// A legal move in the one spelling that programs exchange and records store.
    fn write_move(&self, mv: Self::Move) -> String;

    /// Reads a legal move, in any spelling that people use.
    fn read_move(&self, text: &str) -> Result<Self::Move, MoveFault<Self::Move>>;

    /// The board and what stands on it.
    fn picture(&self) -> Picture;

    /// A legal move on the [picture](Self::picture). A pass or a roll has no strokes.
    fn strokes(&self, mv: Self::Move) -> Vec<Stroke>;

    /// Each way to enter a legal move on the picture. A move may have several, as with two dice.
    fn entries(&self) -> Vec<(Self::Move, Vec<Stroke>)> {
        self.moves().iter().map(|&mv| (mv, self.strokes(mv))).collect()
    }

    /// A legal move in short algebraic notation, in games where people prefer that.
    fn write_san(&self, _mv: Self::Move) -> Option<String> {
        None
    }

    /// A legal move as people are shown it.
    fn display_move(&self, mv: Self::Move) -> String {
        self.write_san(mv).unwrap_or_else(|| self.write_move(mv))
    }

    /// A legal move in words, if a newcomer could not read its notation.
    fn describe_move(&self, _mv: Self::Move) -> Option<String> {
        None
    }

    /// Each of a sequence of legal moves, as [`write_move`](Self::write_move) gives it.
    fn write_line(&self, moves: &[Self::Move]) -> Vec<String> {
        each_in_turn(self, moves, Self::write_move)
    }

    /// A sequence of legal moves as people are shown it.
    fn display_line(&self, moves: &[Self::Move]) -> String {
        each_in_turn(self, moves, Self::display_move).join(" ")
    }

    /// Splits a typed list into its moves, without their numbers.
    fn split_moves(text: &str) -> Result<Vec<String>, InputError> {
        let words = text.split(|c: char| c == ',' || c.is_whitespace()).map(without_move_number);
        Ok(words.filter(|word| !word.is_empty()).map(String::from).collect())
    }

    /// Like [`read_move`](Self::read_move), with an error that gives the reason and the choices.
    fn read_move_or_explain(&self, text: &str) -> Result<Self::Move, InputError> {
        let list = |moves: &[Self::Move]| {
            let mut names: Vec<_> = moves.iter().map(|&mv| self.display_move(mv)).collect();
            names.sort();
            names.join(", ")
        };
        let legal = || match &*self.moves() {
            [] => "the game is over, so there are no legal moves".to_owned(),
            moves => format!("legal moves: {}", list(moves)),
        };
        self.read_move(text).map_err(|fault| {
            let text = quoted(text);
            InputError::of(
                fault.kind(),
                match fault {
                    MoveFault::Unreadable => format!("cannot read {text} as a move; {}", legal()),
                    MoveFault::Illegal(reason) => {
                        format!("illegal move {text}: {reason}; {}", legal())
                    }
                    MoveFault::Ambiguous(fits) => {
                        format!("ambiguous move {text}: write one of {}", list(&fits))
                    }
                },
            )
        })
    }
}

fn each_in_turn<P: Notation>(
    start: &P,
    moves: &[P::Move],
    write: fn(&P, P::Move) -> String,
) -> Vec<String> {
    let mut position = start.clone();
    let write_and_play = |&mv: &P::Move| {
        let text = write(&position, mv);
        position.play(mv);
        text
    };
    moves.iter().map(write_and_play).collect()
}

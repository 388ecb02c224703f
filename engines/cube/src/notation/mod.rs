//! Reading a cube: from a scramble, or from its stickers.

mod facelets;
mod layout;
mod scramble;

use plywood_core::picture::{Picture, Stroke};
use plywood_core::{InputError, MoveFault, Notation};

pub use facelets::read as read_facelets;
pub use layout::missing_lines;
pub use scramble::read_moves;

use crate::colour;
use crate::geometry::STICKERS;
use crate::moves::Move;
use crate::state::State;

/// A cube that a user gave.
pub struct Given {
    pub state: State,
    /// The moves that made it from the solved cube, if it was given that way.
    pub scramble: Option<Vec<Move>>,
}

impl Given {
    /// The cube after more moves.
    pub fn then(self, moves: &[Move]) -> Self {
        let scramble = self.scramble.map(|scramble| [&scramble, moves].concat());
        Self { state: self.state.after_all(moves), scramble }
    }
}

/// Reads a scramble or a state, and tells which it is by its looks.
pub fn read_cube(text: &str) -> Result<Given, InputError> {
    read_and_warn(text, &mut Vec::new())
}

/// Reads a cube that a user gave, so that an empty text is a slip and not the solved cube.
pub fn read_position(text: &str, warnings: &mut Vec<String>) -> Result<State, InputError> {
    if layout::stickers(&scramble::without_remarks(unquoted(text))).next().is_none() {
        return Err(InputError::new("the cube is empty; give a scramble, or its 54 facelets"));
    }
    Ok(read_and_warn(text, warnings)?.state)
}

fn read_and_warn(text: &str, warnings: &mut Vec<String>) -> Result<Given, InputError> {
    let text = unquoted(text);
    let bare = scramble::without_remarks(text);
    let symbols: Vec<char> = layout::stickers(&bare).collect();
    let state =
        layout::read(&bare, &symbols, warnings).map(|state| Given { state, scramble: None });
    let moves = read_moves(text);
    match (state, moves) {
        (Ok(given), _) => Ok(given),
        (Err(fault), Ok(_)) if resembles_facelets(&bare, &symbols) => Err(match symbols.len() {
            STICKERS => fault,
            _ => InputError::new(format!("{fault} (if it is a scramble, put it in brackets)")),
        }),
        (Err(fault), Err(_)) if resembles_facelets(&bare, &symbols) || is_painted(&symbols) => {
            Err(fault)
        }
        (_, moves) => Ok(Given { state: State::SOLVED, scramble: Some(Vec::new()) }.then(&moves?)),
    }
}

/// Spreadsheets and scripts put a cube in quotes.
fn unquoted(text: &str) -> &str {
    let inside = |(open, close)| text.trim().strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('“', '”'), ('\'', '\'')].into_iter().find_map(inside).unwrap_or(text)
}

/// Face letters are also moves, so a state with a letter too few would pass for a scramble.
/// But a real scramble of that length has primes or half turns, and no long run of one face.
fn resembles_facelets(text: &str, symbols: &[char]) -> bool {
    let has_run = |word: &str| word.as_bytes().windows(5).any(|run| run == [run[0]; 5]);
    let is_dense = text.split_whitespace().count() * 2 <= symbols.len();
    let is_about_as_long = symbols.len().abs_diff(STICKERS) <= 9;
    symbols.iter().all(|&symbol| symbol.is_alphabetic() && symbol != 'i')
        && (text.split_whitespace().any(has_run)
            || distinct(symbols) >= 5 && (is_about_as_long || is_dense && symbols.len() > 26))
}

/// Whether text that is no scramble is about 54 of about six symbols, such as digits.
fn is_painted(symbols: &[char]) -> bool {
    let letters = symbols.iter().filter(|&&symbol| Move::meaning_of(symbol).is_some()).count();
    let marks = symbols.iter().filter(|&&symbol| scramble::is_modifier(symbol)).count();
    let is_marked_like_moves = marks > 3 && letters >= marks;
    symbols.len().abs_diff(STICKERS) <= 9 && distinct(symbols) <= 9 && !is_marked_like_moves
}

fn distinct(symbols: &[char]) -> usize {
    symbols.iter().map(char::to_ascii_uppercase).collect::<std::collections::HashSet<_>>().len()
}

impl Notation for State {
    /// A cube that is not held as usual is written in the initials of its colours, to keep them.
    fn write_position(&self) -> String {
        if self.scheme == colour::USUAL {
            return self.write_usual_position();
        }
        self.stickers().0.iter().map(|face| self.scheme[face.index()].initial()).collect()
    }

    fn write_usual_position(&self) -> String {
        self.stickers().to_string()
    }

    fn write_move(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        match read_moves(text).as_deref() {
            Ok(&[mv]) => Ok(mv),
            _ => Err(MoveFault::Unreadable),
        }
    }

    fn picture(&self) -> Picture {
        colour::net(&self.stickers(), &self.scheme)
    }

    fn strokes(&self, _turn: Self::Move) -> Vec<Stroke> {
        Vec::new()
    }

    fn split_moves(text: &str) -> Result<Vec<String>, InputError> {
        Ok(read_moves(text)?.iter().map(Move::to_string).collect())
    }
}

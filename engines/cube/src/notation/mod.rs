//! Reading a cube: from a scramble, or from its stickers.

mod facelets;
mod layout;
mod pocket;
mod reconstruction;
mod repair;
mod scramble;

use plywood_core::picture::{Picture, Stroke};
use plywood_core::{InputError, MoveFault, Notation};

pub use facelets::read as read_facelets;
pub use layout::missing_lines;
pub use reconstruction::read as read_reconstruction;
pub use repair::repairs;
pub use scramble::read_moves;

use crate::colour;
use crate::moves::Move;
use crate::size::Size;
use crate::state::State;
use crate::turn::Face;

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
pub fn read_cube(text: &str, size: Size) -> Result<Given, InputError> {
    read_and_warn(text, size, &mut Vec::new())
}

/// Reads a cube that a user gave, so that an empty text is a slip and not the solved cube.
pub fn read_position(
    text: &str,
    size: Size,
    warnings: &mut Vec<String>,
) -> Result<State, InputError> {
    if symbols(&scramble::without_remarks(unquoted(text))).is_empty() {
        let count = 6 * size.on_a_face();
        return Err(InputError::new(format!(
            "the cube is empty; give a scramble, or its {count} facelets"
        )));
    }
    Ok(read_and_warn(text, size, warnings)?.state)
}

/// Reads moves that a cube of this size has.
pub fn read_moves_for(text: &str, size: Size) -> Result<Vec<Move>, InputError> {
    let moves = read_moves(text)?;
    match moves.iter().find(|&&mv| !size.has(mv)) {
        Some(mv) => {
            Err(InputError::new(format!("the 2x2x2 has no slices and no wide turns, such as {mv}")))
        }
        None => Ok(moves),
    }
}

/// All of a text but what stands between stickers.
pub fn symbols(text: &str) -> Vec<char> {
    layout::stickers(text).collect()
}

fn read_and_warn(text: &str, size: Size, warnings: &mut Vec<String>) -> Result<Given, InputError> {
    let text = unquoted(text);
    let bare = scramble::without_remarks(text);
    let symbols = symbols(&bare);
    let fault = match layout::read(&bare, &symbols, size, warnings) {
        Ok(state) => return Ok(Given { state, scramble: None }),
        Err(fault) => fault,
    };
    let (moves, resembles) =
        (read_moves_for(text, size), resembles_facelets(&bare, &symbols, size));
    if resembles && moves.is_ok() && symbols.len() != 6 * size.on_a_face() {
        Err(InputError::new(format!("{fault} (if it is a scramble, put it in brackets)")))
    } else if resembles || moves.is_err() && is_painted(&symbols, size) {
        Err(layout::with_repairs(fault, &bare, &symbols, size))
    } else {
        Ok(Given { state: State::SOLVED.of_size(size), scramble: Some(Vec::new()) }.then(&moves?))
    }
}

/// Spreadsheets and scripts put a cube in quotes.
fn unquoted(text: &str) -> &str {
    let inside = |(open, close)| text.trim().strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('“', '”'), ('\'', '\'')].into_iter().find_map(inside).unwrap_or(text)
}

/// Face letters are also moves, so a state with a letter too few would pass for a scramble.
/// But a real scramble of that length has primes or half turns, and no long run of one face.
fn resembles_facelets(text: &str, symbols: &[char], size: Size) -> bool {
    let has_run = |word: &str| word.as_bytes().windows(5).any(|run| run == [run[0]; 5]);
    let is_dense = text.split_whitespace().count() * 2 <= symbols.len();
    symbols.iter().all(|&symbol| symbol.is_alphabetic() && symbol != 'i')
        && (text.split_whitespace().any(has_run)
            || distinct(symbols) >= 5
                && (is_about_as_long(symbols, size) || is_dense && symbols.len() > 26))
}

/// Whether text that is no scramble is about a cube of about six symbols, such as digits.
fn is_painted(symbols: &[char], size: Size) -> bool {
    let letters = symbols.iter().filter(|&&symbol| Move::meaning_of(symbol).is_some()).count();
    let marks = symbols.iter().filter(|&&symbol| scramble::is_modifier(symbol)).count();
    let is_marked_like_moves = marks > 3 && letters >= marks;
    is_about_as_long(symbols, size) && distinct(symbols) <= 9 && !is_marked_like_moves
}

fn is_about_as_long(symbols: &[char], size: Size) -> bool {
    symbols.len().abs_diff(6 * size.on_a_face()) <= size.on_a_face()
}

fn distinct(symbols: &[char]) -> usize {
    symbols.iter().map(char::to_ascii_uppercase).collect::<std::collections::HashSet<_>>().len()
}

impl State {
    fn written(&self, symbol: impl Fn(Face) -> char) -> String {
        let stickers = self.stickers();
        self.size.stickers().map(|sticker| symbol(stickers.0[sticker])).collect()
    }
}

impl Notation for State {
    /// A cube that is not held as usual is written in the initials of its colours, to keep them.
    fn write_position(&self) -> String {
        if self.scheme == colour::USUAL {
            return self.write_usual_position();
        }
        self.written(|face| self.scheme[face.index()].initial())
    }

    fn write_usual_position(&self) -> String {
        self.written(Face::letter)
    }

    fn write_move(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        match read_moves(text).as_deref() {
            Ok(&[mv]) if self.size.has(mv) => Ok(mv),
            _ => Err(MoveFault::Unreadable),
        }
    }

    fn picture(&self) -> Picture {
        colour::net(&self.stickers(), &self.scheme, self.size)
    }

    fn strokes(&self, _turn: Self::Move) -> Vec<Stroke> {
        Vec::new()
    }

    fn split_moves(text: &str) -> Result<Vec<String>, InputError> {
        Ok(read_moves(text)?.iter().map(Move::to_string).collect())
    }
}

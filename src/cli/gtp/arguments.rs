//! The words that follow a command.

use std::str::FromStr;
use std::time::Duration;

use plywood_core::InputError;
use plywood_go::Colour;

pub fn syntax_error() -> InputError {
    InputError::new("syntax error")
}

pub fn word<'a>(words: &[&'a str], index: usize) -> Result<&'a str, InputError> {
    words.get(index).copied().ok_or_else(syntax_error)
}

pub fn number<T: FromStr>(words: &[&str], index: usize) -> Result<T, InputError> {
    word(words, index)?.parse().map_err(|_| syntax_error())
}

/// A clock that has run out may be told as negative.
pub fn seconds(words: &[&str], index: usize) -> Result<Duration, InputError> {
    Duration::try_from_secs_f64(number::<f64>(words, index)?.clamp(0.0, 1e8))
        .map_err(|_| syntax_error())
}

pub fn colour(words: &[&str]) -> Result<Colour, InputError> {
    match word(words, 0)?.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Colour::Black),
        "w" | "white" => Ok(Colour::White),
        _ => Err(syntax_error()),
    }
}

//! Go through its public interface.

mod engine;
mod nets;
mod records;
mod rules;

use plywood_core::{Game, History, InputError, Setup};
use plywood_go::{Go, Position};

fn game(variant: &str, rules: &[(&str, &str)]) -> Result<Go, InputError> {
    let rules = rules.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
    Go::new(&Setup { variant: Some(variant.to_owned()), rules })
}

fn small() -> Go {
    game("9x9", &[]).unwrap()
}

fn read(text: &str) -> Result<Position, InputError> {
    small().read_position(text, &mut Vec::new())
}

fn after(position: Position, moves: &str) -> Result<Position, InputError> {
    let mut history = History::new(position);
    history.play_text(moves).map(|()| history.position().clone())
}

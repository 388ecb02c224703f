//! Backgammon through its public interface.

mod bearoff;
mod engine;
mod matches;
mod notation;
mod records;
mod rules;

use std::path::Path;

use plywood_backgammon::{Backgammon, Position};
use plywood_core::cache::Cache;
use plywood_core::{Game, History, InputError, Notation, Position as _, Setup};

fn game(rules: &[(&str, &str)]) -> Backgammon {
    let rules = rules.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
    let cache = Cache::at(Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
    Backgammon::new(&Setup { variant: None, rules }).unwrap().with_tables_in(cache)
}

fn cube_game() -> Backgammon {
    game(&[("cube", "true")])
}

fn read(text: &str) -> Result<Position, InputError> {
    game(&[]).read_position(text, &mut Vec::new())
}

/// The XGID in which Black is on roll, from each side's points and counts. The bar is point 25.
fn xgid(mover: &[(usize, u8)], other: &[(usize, u8)], dice: &str) -> String {
    let mut places = [b'-'; 26];
    mover.iter().for_each(|&(point, count)| places[point] = b'A' + count - 1);
    other.iter().for_each(|&(point, count)| places[25 - point] = b'a' + count - 1);
    format!("XGID={}:0:0:1:{dice}:0:0:0:0:10", str::from_utf8(&places).unwrap())
}

fn table(mover: &[(usize, u8)], other: &[(usize, u8)], dice: &str) -> Position {
    read(&xgid(mover, other, dice)).unwrap()
}

fn plays(table: &Position) -> Vec<String> {
    let mut plays: Vec<_> = table.moves().iter().map(|&mv| table.write_move(mv)).collect();
    plays.sort();
    plays
}

fn after(table: Position, moves: &str) -> Position {
    let mut history = History::new(table);
    history.play_text(moves).unwrap();
    *history.position()
}

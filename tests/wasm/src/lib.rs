//! Plywood as a page would use it: with no files, no threads and no clock but JavaScript's.
#![cfg(target_family = "wasm")]

use std::time::Duration;

use plywood::{Analyze, Board, SolvePuzzle};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn best_move(fen: &str, seconds: f64) -> Result<Option<String>, JsError> {
    let question = Analyze::new().time(Duration::from_secs_f64(seconds));
    Ok(Board::new("chess")?.at(fen)?.ask(&question)?.best.clone())
}

#[wasm_bindgen]
pub fn solve_cube(scramble: &str) -> Result<String, JsError> {
    Ok(Board::new("cube")?.after(scramble)?.ask(&SolvePuzzle::new())?.solution.clone())
}

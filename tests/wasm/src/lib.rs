//! Plywood as a page would use it: with no files, no threads and no clock but JavaScript's.
#![cfg(target_family = "wasm")]

use plywood_core::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn best_move(fen: &str, seconds: f64) -> Result<Option<String>, JsError> {
    let game = plywood::find_game("chess")?.open(&Setup::default())?;
    let state = game.read_position(fen, &mut Vec::new())?;
    let mut limits = Limits::default();
    limits.time = Some(std::time::Duration::from_secs_f64(seconds));
    let report = game.engine(&EngineOptions::default())?.search(
        &state,
        &Request::new(limits, &Signals::new()),
        None,
    )?;
    Ok(report.best().cloned())
}

#[wasm_bindgen]
pub fn solve_cube(scramble: &str) -> Result<String, JsError> {
    let game = plywood::find_game("cube")?.open(&Setup::default())?;
    Ok(game
        .puzzle()
        .unwrap()
        .solver(&Default::default())?
        .solve(scramble, "", &Signals::new(), &mut |_| {})?
        .moves)
}

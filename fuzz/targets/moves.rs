//! Every game's typed lists of moves.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((game, text)) = plywood_fuzz::choose(text) else { return };
    let mut state = game.start();
    // The moves before a fault stand.
    _ = state.play_all(text);
    plywood_fuzz::check_position(game, &state);
});

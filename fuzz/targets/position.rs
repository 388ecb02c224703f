//! Every game's positions with EPD's operations: FEN, backgammon's IDs, cubes and sinpin's levels.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((game, text)) = plywood_fuzz::choose(text) else { return };
    if let Ok((state, _)) = game.read_epd(text, &mut Vec::new()) {
        plywood_fuzz::check_position(game, &state);
    }
});

//! Saved games, `games.jsonl`, and the rules that any record states.
#![no_main]

use plywood::base::text::Lines;
use plywood::{find_game, records};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((game, text)) = plywood_fuzz::choose(text) else { return };
    _ = records::stated_setup(find_game(game.about().name).unwrap(), Lines::of_text(text));
    for record in records::read(game, Lines::of_text(text)).filter_map(|(_, record)| record.ok()) {
        game.replay(&record, usize::MAX).unwrap();
    }
});

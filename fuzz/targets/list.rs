//! Files of positions: lines, tables and drawings.
#![no_main]

use plywood::base::text::Lines;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((game, text)) = plywood_fuzz::choose(text) else { return };
    let lines: Vec<_> = game.list(Lines::of_text(text)).map(|entry| entry.line).collect();
    assert!(lines.is_sorted_by(|a, b| a < b));
});

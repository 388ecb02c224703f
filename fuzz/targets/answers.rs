//! What outside engines say.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| plywood_arena::outside::hear(text));

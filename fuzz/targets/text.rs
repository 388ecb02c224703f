//! Bytes as lines.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for label in ["", "utf-16be", "shift_jis", "iso-2022-jp"] {
        let Some(lines) = plywood_fuzz::lines(bytes) else { return };
        for (number, line) in (1..).zip(lines.in_encoding(label.parse().ok())) {
            assert_eq!(line.number, number);
            assert!(!line.text.unwrap_or_default().contains(['\r', '\n']));
        }
    }
});

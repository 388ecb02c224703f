//! The container of weights.
#![no_main]

use plywood::base::weights::Layout;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let layout = Layout { name: "weights", mark: b"ply", shape: &[2], count: 4 };
    if let Ok(weights) = layout.read(bytes) {
        assert_eq!(layout.write(weights.iter().copied().map(i16::from_le_bytes)), bytes);
    }
});

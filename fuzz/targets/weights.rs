//! The container of weights, Polyglot's books, and KataGo's nets.
#![no_main]

use plywood::Game;
use plywood::base::weights::Layout;
use plywood::chess::Chess;
use plywood::chess::polyglot::Book;
use plywood::go::{Judge, Net, Position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(book) = Book::from_bytes(bytes) {
        book.moves(&Chess::default().start());
    }
    if let Ok(net) = Net::from_bytes(bytes) {
        Judge::new(net.into()).opinion(&Position::new(5, 7.5).unwrap(), 0);
    }
    let layout = Layout { name: "weights", mark: b"ply", shape: &[2], count: 4 };
    if let Ok(weights) = layout.read(bytes) {
        assert_eq!(layout.write(weights.iter().copied().map(i16::from_le_bytes)), bytes);
    }
});

//! The positions in which games begin.

use plywood_core::random::Generator;
use rand::seq::SliceRandom;

use super::fen;
use crate::{Position, Variant};

/// The usual start.
pub fn usual(variant: Option<Variant>) -> Position {
    fen::read(fen::START, variant, &mut Vec::new()).expect("the start position is valid").0
}

/// One of the starts of Chess960.
pub fn shuffled(rng: &mut Generator) -> Position {
    let black = shuffled_back_rank(rng);
    let white = black.to_ascii_uppercase();
    let text = format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq - 0 1");
    fen::read(&text, Some(Variant::Chess960), &mut Vec::new())
        .expect("every Chess960 start is valid")
        .0
}

/// One of the 960 orders with the bishops on both colours, and the king between the rooks.
fn shuffled_back_rank(rng: &mut Generator) -> String {
    let mut pieces = *b"rnbqkbnr";
    loop {
        pieces.shuffle(rng);
        let on_even_files = pieces.iter().step_by(2).filter(|&&piece| piece == b'b').count();
        if on_even_files == 1 && pieces.iter().filter(|piece| b"rk".contains(piece)).eq(b"rkr") {
            return pieces.map(char::from).iter().collect();
        }
    }
}

//! The cube in space.

use plywood_core::puzzle::{Solid, Tile, Twist};

use crate::geometry::{block, face_of, normal};
use crate::moves::Move;
use crate::state::State;

pub fn solid(state: &State, moves: &[Move]) -> Solid {
    let tile = |(sticker, face): (usize, &crate::turn::Face)| Tile {
        block: block(sticker),
        normal: normal(face_of(sticker)),
        colour: state.scheme[face.index()].rgb,
    };
    let twist = |mv: &Move| Twist {
        text: mv.to_string(),
        words: mv.in_words(),
        axis: normal(mv.turn.face()),
        degrees: [90, 180, -90][usize::from(mv.turn.quarters() - 1)],
        layers: mv.layers.heights(),
    };
    let stickers = state.stickers();
    let tiles =
        state.size.stickers().map(|sticker| tile((sticker, &stickers.0[sticker]))).collect();
    Solid { tiles, twists: moves.iter().map(twist).collect() }
}

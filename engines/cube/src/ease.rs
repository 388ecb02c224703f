//! How easily moves are turned, for a right-handed person.
//!
//! The right hand turns `R` with its wrist, and the fingers flick the other layers. So `R` and `U`
//! are quick, the back is slow, and a wrist that has run out of travel must take a new grip.

use std::ops::RangeInclusive;

use crate::moves::{Layers, Move};
use crate::turn::Face;

/// The quarter turns of `R` that the wrist can make from where the thumb is in front.
const TRAVEL: RangeInclusive<i32> = -1..=2;

const NEW_GRIP: u32 = 20;
const OTHER_HAND: u32 = 6;
/// A flick from a wrist that does not suit it.
const STRETCH: u32 = 8;

/// In tenths of a turn of `R`.
pub fn effort(moves: &[Move]) -> u32 {
    // The least effort so far, for each state of the wrist.
    let mut least = Vec::from_iter(TRAVEL.map(|wrist| 3 * wrist.unsigned_abs()));
    for &mv in moves {
        let regripped = least.iter().min().map_or(0, |least| least + NEW_GRIP);
        let before = |wrist: i32| {
            TRAVEL.contains(&wrist).then(|| least[(wrist - TRAVEL.start()) as usize].min(regripped))
        };
        let turns: &[i32] = match (mv.turn.face(), mv.turn.quarters()) {
            (Face::R, 1) => &[1],
            (Face::R, 2) => &[2, -2],
            (Face::R, _) => &[-1],
            _ => &[0],
        };
        let after = |wrist: i32| {
            let reached = turns.iter().filter_map(|turn| before(wrist - turn)).min();
            reached.unwrap_or(regripped + NEW_GRIP) + of_move(mv, wrist)
        };
        least = TRAVEL.map(after).collect();
    }
    let hands = moves.iter().filter(|mv| mv.turn.face().axis() == 1 && mv.layers != Layers::Middle);
    let changes =
        Vec::from_iter(hands).chunk_by(|a, b| a.turn.face() == b.turn.face()).skip(1).count();
    least.into_iter().min().unwrap_or(0) + OTHER_HAND * changes as u32
}

fn of_move(mv: Move, wrist: i32) -> u32 {
    let face = mv.turn.face();
    let quarter = match mv.layers {
        Layers::Outer => [10, 10, 14, 15, 13, 25][face.index()],
        Layers::Wide => [20, 12, 20, 22, 15, 30][face.index()],
        Layers::Middle => {
            if face.axis() == 1 {
                13
            } else {
                23
            }
        }
        Layers::Whole => 30,
    };
    let is_stretch = match face {
        Face::U | Face::D => wrist == 2,
        Face::F => wrist > 0,
        Face::B => wrist != 1,
        Face::R | Face::L => false,
    };
    quarter * if mv.turn.quarters() == 2 { 3 } else { 2 } / 2 + STRETCH * u32::from(is_stretch)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::read_moves;

    #[test]
    fn the_same_algorithm_is_easier_on_the_right_and_without_new_grips() {
        let of = |moves| effort(&read_moves(moves).unwrap());
        assert!(of("R U R' U R U2 R'") < of("L U L' U L U2 L'"));
        assert!(of("L U L' U L U2 L'") < of("B U B' U B U2 B'"));
        assert!(of("R U R' U R U R' U") + NEW_GRIP / 2 < of("R U R U R U R U"));
    }
}

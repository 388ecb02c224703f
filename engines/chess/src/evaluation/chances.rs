//! What a value means for the result. `engines/chess/fit_chances.py` fits the constants to self-play.

use plywood_core::{Chances, Score};

use super::TABLE_WIN;
use crate::Position;
use crate::rules::Role;

/// The search's value at which half of the games are won: with bare kings, and with all the pieces.
const EVEN_CHANCE: [f64; 2] = [233.0, 86.0];
/// The lead beyond +1.00, in centipawns, that makes the odds of a win `e` times as good; likewise.
const SPREAD: [f64; 2] = [14.0, 73.0];

/// Somewhere between the two, by the material on the board.
fn by_material([bare, full]: [f64; 2], position: &Position) -> f64 {
    const PAWNS: [(Role, u32); 5] =
        [(Role::Pawn, 1), (Role::Knight, 3), (Role::Bishop, 3), (Role::Rook, 5), (Role::Queen, 9)];
    let worth = |&(role, pawns): &(Role, u32)| pawns * position.board().role(role).len();
    let material: u32 = PAWNS.iter().map(worth).sum();
    bare + (full - bare) * f64::from(material.min(78)) / 78.0
}

/// The search's score on the scale where +1.00 is an even chance of winning.
pub fn scaled(position: &Position, score: Score) -> Score {
    match score {
        Score::Cp(value) if value.abs() < TABLE_WIN - 1000 => {
            Score::Cp((100.0 * f64::from(value) / by_material(EVEN_CHANCE, position)).round() as i32)
        }
        score => score,
    }
}

/// The chances for a [scaled] score.
pub fn chances(position: &Position, score: Score) -> Option<Chances> {
    let lead = match score {
        Score::Cp(centipawns) => f64::from(centipawns),
        Score::Mate(moves) if moves > 0 => f64::INFINITY,
        Score::Mate(_) => f64::NEG_INFINITY,
        _ => return None,
    };
    let wins = |lead: f64| 1.0 / (1.0 + ((100.0 - lead) / by_material(SPREAD, position)).exp());
    let [win, loss] = [lead, -lead].map(|lead| (1000.0 * wins(lead)).round());
    Some(Chances { win: win / 1000.0, draw: (1000.0 - win - loss) / 1000.0, loss: loss / 1000.0 })
}

//! The last moves of a game, with what it takes to see the boards before them.

use super::board::Board;
use super::point::{Cell, Colour, Point};
use super::position::Move;

/// As many as a net is shown.
pub const RECENT_MOVES: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub mv: Move,
    /// The point of the simple ko that it started.
    pub ko: Option<Point>,
    /// For each neighbour, whether a stone was captured there.
    captures: [bool; 4],
}

impl Played {
    pub const PASS: Self = Self { mv: Move::Pass, ko: None, captures: [false; 4] };

    /// Puts a stone on an empty point, and makes its captures.
    #[inline]
    pub fn on(board: &mut Board, point: Point, colour: Colour) -> Self {
        let before = point.neighbours().map(|neighbour| (neighbour, board.at(neighbour)));
        let ko = board.play(point, colour);
        Self {
            mv: Move::Place(point),
            ko,
            captures: before.map(|(neighbour, was)| board.at(neighbour) != was),
        }
    }

    /// The board before `colour` made this move, from the one after.
    pub fn undo(&self, board: &Board, colour: Colour) -> Board {
        let (Move::Place(point), mut board) = (self.mv, board.clone()) else {
            return board.clone();
        };
        // A chain that was taken off has left a hole of its own shape.
        let mut refill = |first: Point, colour: Colour| {
            let mut holes = vec![first];
            while let Some(hole) = holes.pop() {
                if board.at(hole) == Cell::Empty {
                    board.put(hole, colour);
                    holes.extend(hole.neighbours());
                }
            }
        };
        refill(point, colour);
        for (neighbour, _) in point.neighbours().into_iter().zip(self.captures).filter(|it| it.1) {
            refill(neighbour, !colour);
        }
        board.without(&[point])
    }
}

//! The star points, and the handicap stones that stand on them.

use plywood_core::InputError;

use crate::rules::board::Board;
use crate::rules::point::{Cell, Colour, Point};
use crate::rules::position::Position;

/// The usual points of so many stones, if the board has room. They are those that GTP fixes.
pub fn star_points(size: u8, count: usize) -> Option<Vec<Point>> {
    let most = match size {
        ..7 => return None,
        _ if size == 7 || size.is_multiple_of(2) => 4,
        _ => 9,
    };
    let low = if size < 12 { 2 } else { 3 };
    let (middle, high) = (size / 2, size - 1 - low);
    let corners = [(low, low), (high, high), (low, high), (high, low)];
    let sides = [(low, middle), (high, middle), (middle, low), (middle, high)];
    let has_centre = count > 4 && count % 2 == 1;
    let around = corners.into_iter().chain(sides).take(count - usize::from(has_centre));
    let points = around.chain(has_centre.then_some((middle, middle)));
    (2..=most)
        .contains(&count)
        .then(|| points.map(|(column, row)| Point::new(column, row)).collect())
}

impl Position {
    /// The usual points of a handicap on this board.
    pub fn handicap_points(&self, stones: usize) -> Result<Vec<Point>, InputError> {
        let refuse = || {
            InputError::new(format!("this board has no usual places for a handicap of {stones}"))
        };
        star_points(self.size(), stones).ok_or_else(refuse)
    }

    /// A board of this size with only these black stones, and White to move.
    pub fn with_handicap(&self, points: &[Point]) -> Result<Self, InputError> {
        let mut board = Board::new(self.size());
        for &point in points {
            if board.at(point) != Cell::Empty || board.empties().len() == 1 {
                return Err(InputError::new(format!("there is no room for a stone on {point}")));
            }
            board.put(point, Colour::Black);
        }
        Ok(Self::of(board, Colour::White, self.komi))
    }
}

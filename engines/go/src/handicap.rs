//! The star points, and the handicap stones that stand on them.

use plywood_core::InputError;

use crate::rules::board::Board;
use crate::rules::point::{Cell, Colour, Point};
use crate::rules::position::Position;
use crate::rules::terms::Terms;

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

    /// Good points for a handicap of any size that leaves a point empty: the usual ones as far as they
    /// go, and then each as far as can be from the others and from the edge.
    pub fn free_handicap_points(&self, stones: usize) -> Option<Vec<Point>> {
        let size = self.size();
        if !(2..self.board.area()).contains(&stones) {
            return None;
        }
        let mut points = (2..=stones.min(9))
            .rev()
            .find_map(|count| star_points(size, count))
            .unwrap_or_default();
        while points.len() < stones {
            let room = |point: &Point| {
                let (column, row) = (point.column(), point.row());
                let to_edge = 1 + column.min(row).min(size - 1 - column.max(row));
                let gaps = points
                    .iter()
                    .map(|other| [column.abs_diff(other.column()), row.abs_diff(other.row())]);
                let squares = gaps
                    .map(|gap| gap.map(u32::from))
                    .map(|[across, up]| across * across + up * up);
                squares.fold(2 * u32::from(to_edge).pow(2), u32::min)
            };
            points.push(self.board.points().max_by_key(room)?);
        }
        Some(points)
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
        Ok(Self::of(board, Colour::White, Terms { handicap: points.len() as u16, ..self.terms }))
    }
}

//! Where things lie in a drawing.

use plywood_core::picture::{Cell, Picture, Point, STACK_ROWS};

/// The side of a cell, in the units of the drawing.
pub const CELL: i32 = 100;
/// The room for labels around the board.
pub const MARGIN: i32 = 56;

/// A picture, and the side from which it is seen.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub picture: &'a Picture,
    pub is_flipped: bool,
}

impl Layout<'_> {
    pub fn centre(&self, cell: Cell) -> [i32; 2] {
        let place = |at: u8, count: usize| {
            let at = if self.is_flipped { count as i32 - 1 - i32::from(at) } else { at.into() };
            at * CELL + CELL / 2
        };
        [place(cell.column, self.picture.columns.len()), place(cell.row, self.picture.rows.len())]
    }

    pub fn area(&self, point: &Point) -> [i32; 4] {
        let far_end = Cell::new(point.column, point.stacked_row(STACK_ROWS - 1));
        let ([x, near], [_, far]) = (self.centre(point.cell()), self.centre(far_end));
        [x - CELL / 2, near.min(far) - CELL / 2, CELL, (near - far).abs() + CELL]
    }

    /// The middle of the point in a cell, which for a stack lies some rows from it.
    pub fn middle(&self, cell: Cell) -> [i32; 2] {
        let point = self.picture.points.iter().find(|point| point.cell() == cell);
        match point.map(|point| self.area(point)) {
            Some([x, y, width, height]) => [x + width / 2, y + height / 2],
            None => self.centre(cell),
        }
    }

    pub fn size(&self) -> [i32; 2] {
        [self.picture.columns.len(), self.picture.rows.len()].map(|cells| cells as i32 * CELL)
    }

    /// The left, top, width and height of the board with its margins.
    pub fn bounds(&self) -> [i32; 4] {
        let [width, height] = self.size();
        [-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN]
    }
}

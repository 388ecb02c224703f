//! Sets of points, with a word for each row.

use std::array::from_fn;

use plywood_core::bits::members;

use super::point::{MAX_POINTS, MAX_SIZE, Point, STRIDE};

const ROWS: usize = MAX_SIZE as usize;

#[derive(Clone, Copy, Debug, Default)]
pub struct PointSet([u32; ROWS]);

impl PointSet {
    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        self.0[usize::from(point.row())] |= 1 << point.column();
    }

    #[inline(always)]
    pub fn remove(&mut self, point: Point) {
        self.remove_if(true, point);
    }

    #[inline(always)]
    pub fn remove_if(&mut self, condition: bool, point: Point) {
        self.0[usize::from(point.row())] &= !(u32::from(condition) << point.column());
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn within(&self, other: &Self) -> Self {
        Self(from_fn(|row| self.0[row] & other.0[row]))
    }

    /// The members that have no other beside them.
    pub fn lonely(&self) -> Self {
        let mut padded = [0; ROWS + 2];
        padded[1..=ROWS].copy_from_slice(&self.0);
        let beside =
            |row: usize| padded[row] | padded[row + 2] | self.0[row] << 1 | self.0[row] >> 1;
        Self(from_fn(|row| self.0[row] & !beside(row)))
    }

    /// In the order of the points' numbers. Three rows share a word, which spares the loop most of its ends.
    #[inline(always)]
    pub fn for_each(&self, size: u8, mut visit: impl FnMut(Point)) {
        for (first, rows) in (0..size).step_by(3).zip(self.0.chunks(3)) {
            let word = rows.iter().rfold(0, |word, &row| word << STRIDE | u64::from(row));
            members(word).for_each(|bit| visit(Point(Point::new(0, first).0 + bit as u16)));
        }
    }

    /// Row by row from the top. It has no branch that depends on the members.
    #[inline(always)]
    pub fn list<'a>(&self, size: u8, room: &'a mut [Point; MAX_POINTS + 1]) -> &'a [Point] {
        let mut count = 0;
        for row in (0..size).rev() {
            for column in 0..size {
                room[count] = Point::new(column, row);
                count += (self.0[usize::from(row)] >> column & 1) as usize;
            }
        }
        &room[..count]
    }
}

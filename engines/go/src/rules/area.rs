//! Area scoring: a side has its stones, and the empty regions that touch no others.

use arrayvec::ArrayVec;

use super::board::Board;
use super::point::{Cell, Colour, Grid, MAX_POINTS, Point};

impl Board {
    /// Tells `claim` of each point that is somebody's.
    #[inline]
    pub fn visit_area(&self, mut claim: impl FnMut(Point, Colour)) {
        let (mut is_seen, mut region) = (Grid::of(false), ArrayVec::<Point, MAX_POINTS>::new());
        for row in 0..self.size() {
            for point in (0..self.size()).map(|column| Point::new(column, row)) {
                if let Some(colour) = self.at(point).colour() {
                    claim(point, colour);
                }
            }
        }
        for &first in self.empties() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            let (mut touches, mut done) = ([false; 4], 0);
            region.clear();
            region.push(first);
            while let Some(&point) = region.get(done) {
                done += 1;
                for neighbour in point.neighbours() {
                    touches[self.at(neighbour) as usize] = true;
                    if self.at(neighbour) == Cell::Empty
                        && !std::mem::replace(&mut is_seen[neighbour], true)
                    {
                        region.push(neighbour);
                    }
                }
            }
            let owner = match touches {
                [true, false, ..] => Colour::Black,
                [false, true, ..] => Colour::White,
                _ => continue,
            };
            region.iter().for_each(|&point| claim(point, owner));
        }
    }

    /// Black's points and White's.
    pub fn areas(&self) -> [u16; 2] {
        let mut areas = [0; 2];
        self.visit_area(|_, colour| areas[colour as usize] += 1);
        areas
    }

    /// The same board without the stones on these points.
    pub fn without(&self, dead: &[Point]) -> Self {
        let mut board = Self::new(self.size());
        for point in self.points().filter(|point| !dead.contains(point)) {
            if let Some(colour) = self.at(point).colour() {
                board.put(point, colour);
            }
        }
        board
    }
}

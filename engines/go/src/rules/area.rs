//! Regions of the board. A side's area is its stones, and the empty regions that touch no others.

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

    /// The points that pass a test, in groups that touch along lines.
    pub fn regions(&self, is_inside: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
        let (mut is_seen, mut regions) = (Grid::of(false), Vec::new());
        let mut is_new = |point: &Point| {
            self.at(*point) != Cell::Edge
                && is_inside(*point)
                && !std::mem::replace(&mut is_seen[*point], true)
        };
        for first in self.points() {
            let (mut region, mut done) = (Vec::from_iter(Some(first).filter(&mut is_new)), 0);
            while let Some(point) = region.get(done) {
                region.extend(point.neighbours().into_iter().filter(&mut is_new));
                done += 1;
            }
            regions.extend((done > 0).then_some(region));
        }
        regions
    }

    /// The same board without the stones on these points.
    pub fn without(&self, dead: &[Point]) -> Self {
        if dead.is_empty() {
            return self.clone();
        }
        let mut board = Self::new(self.size());
        for point in self.points().filter(|point| !dead.contains(point)) {
            if let Some(colour) = self.at(point).colour() {
                board.put(point, colour);
            }
        }
        board
    }
}

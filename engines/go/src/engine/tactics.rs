//! Eyes, self-ataris, ladders and vital points.

use arrayvec::ArrayVec;

use crate::rules::board::Board;
use crate::rules::point::{Cell, Colour, Point};

/// Reading a ladder gives up after so many ataris, and calls it an escape.
const LADDER_STEPS: u32 = 60;

/// The largest eye that one stone inside can kill.
const LARGEST_DEAD_SHAPE: usize = 6;

impl Board {
    /// An empty point among stones of one colour, whose corners the other does not hold.
    #[inline(always)]
    pub fn is_eye(&self, point: Point, colour: Colour) -> bool {
        let is_wall =
            |neighbour| self.at(neighbour) == colour.stone() || self.at(neighbour) == Cell::Edge;
        point.neighbours().into_iter().all(is_wall) && {
            let corners = point.diagonals().map(|corner| self.at(corner));
            let lost = corners.iter().filter(|&&cell| cell == (!colour).stone()).count();
            lost + usize::from(corners.contains(&Cell::Edge)) < 2
        }
    }

    #[inline(always)]
    pub fn empty_neighbours(&self, point: Point) -> usize {
        point
            .neighbours()
            .into_iter()
            .filter(|&neighbour| self.at(neighbour) == Cell::Empty)
            .count()
    }

    /// The liberties that a stone here would have, up to `N`. A capture counts as enough.
    #[inline]
    pub fn liberties_after<const N: usize>(
        &self,
        point: Point,
        colour: Colour,
    ) -> ArrayVec<Point, N> {
        let mut found = ArrayVec::<Point, N>::new();
        let mut is_enough = |beside: Point| {
            for liberty in beside.neighbours() {
                if self.at(liberty) == Cell::Empty && liberty != point && !found.contains(&liberty)
                {
                    found.push(liberty);
                    if found.is_full() {
                        return true;
                    }
                }
            }
            false
        };
        if !is_enough(point) {
            let friends = self
                .chains_beside(point, colour)
                .into_iter()
                .filter(|&head| !self.is_in_atari(head));
            friends.into_iter().any(|head| self.stones(head).any(&mut is_enough));
        }
        found
    }

    /// Whether a stone here captures nothing, and leaves its chain with one liberty or none.
    #[inline(always)]
    pub fn is_self_atari(&self, point: Point, colour: Colour) -> bool {
        self.empty_neighbours(point) < 2
            && self.chain_after(point, colour).is_in_atari()
            && !self.would_capture(point, colour)
    }

    /// The points at which a chain of `colour` captures a neighbour.
    #[inline]
    pub fn counter_captures(&self, chain: Point, colour: Colour) -> impl Iterator<Item = Point> {
        let neighbours = self.stones(chain).flat_map(Point::neighbours);
        let weak = neighbours
            .filter(move |&stone| self.at(stone) == (!colour).stone() && self.is_in_atari(stone));
        weak.map(|stone| self.last_liberty(stone))
    }

    /// Whether a chain in atari gets away by a stone on its last liberty.
    pub fn can_run(&self, chain: Point, colour: Colour) -> bool {
        self.runs(chain, colour, &mut { LADDER_STEPS })
    }

    /// Whether an atari at `point` catches a chain of `colour` that has two liberties.
    pub fn starts_ladder(&self, point: Point, chain: Point, colour: Colour) -> bool {
        self.catches(point, chain, colour, &mut { LADDER_STEPS })
    }

    fn runs(&self, chain: Point, colour: Colour, steps: &mut u32) -> bool {
        let way_out = self.last_liberty(chain);
        if self.would_capture(way_out, colour) {
            return true;
        }
        match self.liberties_after::<3>(way_out, colour)[..] {
            [one, other] => {
                let mut board = self.clone();
                board.play(way_out, colour);
                !(board.catches(one, chain, colour, steps)
                    || board.catches(other, chain, colour, steps))
            }
            ref liberties => liberties.len() > 2,
        }
    }

    fn catches(&self, point: Point, chain: Point, colour: Colour, steps: &mut u32) -> bool {
        let way_out = self
            .two_liberties(chain)
            .and_then(|both| both.into_iter().find(|&liberty| liberty != point));
        let is_wide = |way_out: Point| {
            let is_free = |&next: &Point| next != point && self.at(next) == Cell::Empty;
            way_out.neighbours().into_iter().filter(is_free).count() > 2
        };
        if *steps == 0 || way_out.is_none_or(is_wide) || self.is_self_atari(point, !colour) {
            return false;
        }
        *steps -= 1;
        let mut board = self.clone();
        board.play(point, !colour);
        board.is_in_atari(chain)
            && board.counter_captures(chain, colour).next().is_none()
            && !board.runs(chain, colour, steps)
    }

    /// The point that decides whether the small space around `inside`, which only stones of `owner`
    /// enclose, makes one eye or two.
    #[inline]
    pub fn vital_point(&self, inside: Point, owner: Colour) -> Option<Point> {
        let (mut space, mut done) = (ArrayVec::<Point, LARGEST_DEAD_SHAPE>::new(), 0);
        space.push(inside);
        while let Some(&point) = space.get(done) {
            done += 1;
            for neighbour in point.neighbours() {
                match self.at(neighbour) {
                    Cell::Empty if !space.contains(&neighbour) => space.try_push(neighbour).ok()?,
                    cell if cell == (!owner).stone() => return None,
                    _ => {}
                }
            }
        }
        // It touches all of the space, or all but one point of a larger one.
        let least = space.len() - if space.len() > 4 { 2 } else { 1 };
        space
            .iter()
            .copied()
            .find(|&point| space.len() > 2 && self.empty_neighbours(point) >= least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::read_position;

    #[test]
    fn a_ladder_works_unless_a_stone_stands_in_its_way() {
        for (breaker, runs) in [("9", false), ("6w2", true)] {
            let text = format!("9/{breaker}/9/9/9/2b6/1bw6/2bb5/9 b -");
            let mut board = read_position(&text, 9, 0.0).unwrap().board;
            let stone = Point::new(2, 2);
            assert!(board.is_in_atari(stone));
            assert_eq!(board.can_run(stone, Colour::White), runs);
            board.play(Point::new(3, 2), Colour::White);
            assert_eq!(board.starts_ladder(Point::new(4, 2), stone, Colour::White), !runs);
        }
    }

    #[test]
    fn only_dead_shapes_have_a_vital_point() {
        for (ranks, vital) in [
            ("9/bbbb5/3b5", Some(Point::new(1, 0))),
            ("9/bbbbb4/4b4", None),
            ("bbb6/2b6/2b6", None),
            ("bbb6/2bb5/3b5", Some(Point::new(1, 0))),
            ("9/bbwb5/3b5", None),
        ] {
            let board = read_position(&format!("9/9/9/9/9/9/{ranks} w -"), 9, 0.0).unwrap().board;
            assert_eq!(board.vital_point(Point::new(0, 0), Colour::Black), vital, "{ranks}");
        }
    }
}

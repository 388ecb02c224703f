//! The count of a finished game, by area or by territory.

use std::cmp::Ordering;

use plywood_core::Outcome;

use super::board::Board;
use super::point::{Cell, Colour, Grid, Point};
use super::position::Position;
use super::terms::Rules;

/// A group whose only eye is no larger cannot live by itself. So if it lives, it is in seki.
const LARGEST_EYE_IN_SEKI: usize = 3;

pub struct Count {
    /// Whose each point is, if it counts for anyone.
    pub owners: Grid<Option<Colour>>,
    /// Black's points and White's, without the komi.
    pub points: [u32; 2],
}

impl Position {
    /// The count once the stones on these points are taken off.
    pub(crate) fn count_without(&self, dead: &[Point]) -> Count {
        let (board, mut owners) = (self.board.without(dead), Grid::of(None));
        board.visit_area(|point, owner| owners[point] = Some(owner));
        let mut points = [0; 2];
        if self.terms.rules.counts_territory() {
            let in_seki = eyes_in_seki(&board, &owners);
            let stones = board.points().filter(|&point| board.at(point) != Cell::Empty);
            stones.chain(in_seki).for_each(|point| owners[point] = None);
            points = self.prisoners;
            for point in board.points().filter(|&point| board.at(point) == Cell::Empty) {
                self.board
                    .at(point)
                    .colour()
                    .into_iter()
                    .for_each(|colour| points[!colour as usize] += 1);
            }
        }
        board
            .points()
            .filter_map(|point| owners[point])
            .for_each(|owner| points[owner as usize] += 1);
        Count { owners, points }
    }

    /// Black's points less all of White's, once the stones on these points are taken off.
    pub fn lead_without(&self, dead: &[Point]) -> f64 {
        let [black, white] = self.count_without(dead).points;
        f64::from(black) - f64::from(white) - self.terms.for_white()
    }

    /// The komi with which a count by area would come to the same. By territory a stone earns no point.
    pub(crate) fn komi_by_area(&self) -> f64 {
        let mut komi = self.terms.for_white();
        if self.rules().counts_territory() {
            let stones = self.board.points().filter_map(|point| self.board.at(point).colour());
            let [of_white, of_black] = self.prisoners.map(f64::from);
            komi += f64::from(stones.map(Colour::sign).sum::<i32>()) + of_black - of_white;
        }
        komi
    }

    /// The same position with the same lead, under rules that count area.
    #[must_use]
    pub fn counted_by_area(mut self) -> Self {
        if self.rules().counts_territory() {
            self.terms.komi = self.komi_by_area();
            return self.with_rules(Rules::Plain);
        }
        self
    }

    pub(crate) fn result_without(&self, dead: &[Point]) -> Outcome {
        let (win, draw) = match (self.terms.rules.counts_territory(), dead) {
            (true, _) => ("more territory", "equal territories"),
            (false, []) => ("larger area", "equal areas"),
            (false, _) => ("larger area without the dead stones", "equal areas"),
        };
        match self.lead_without(dead).partial_cmp(&0.0) {
            Some(Ordering::Greater) => Outcome::win(Colour::Black.seat(), 2, win),
            Some(Ordering::Less) => Outcome::win(Colour::White.seat(), 2, win),
            _ => Outcome::draw(2, draw),
        }
    }
}

/// A group is all that can be reached without crossing the other side's area, since people leave
/// neutral points unfilled.
fn eyes_in_seki(board: &Board, areas: &Grid<Option<Colour>>) -> Vec<Point> {
    let mut eyes = Vec::new();
    for colour in [Colour::Black, Colour::White] {
        let is_eye = |point: Point| areas[point] == Some(colour) && board.at(point) == Cell::Empty;
        for group in board.regions(|point| areas[point] != Some(!colour)) {
            let own: Vec<_> = group.iter().copied().filter(|&point| is_eye(point)).collect();
            let shares_liberties = group.iter().any(|&point| areas[point].is_none());
            if shares_liberties
                && own.len() <= LARGEST_EYE_IN_SEKI
                && board.regions(|point| own.contains(&point)).len() == 1
            {
                eyes.extend(own);
            }
        }
    }
    eyes
}

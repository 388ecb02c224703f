//! Who owns each point at the end of the playouts, and so which stones are dead.

use plywood_core::random::generator;

use super::playout::Playout;
use crate::rules::board::Board;
use crate::rules::point::{Colour, Grid, Point};
use crate::rules::position::Position;

const PLAYOUTS_FOR_DEATH: u64 = 1000;

/// A chain is dead if its owner's share of it is below this, on a scale from -1 to 1.
const DEAD: f64 = -0.4;

/// A point is settled if its share is this far from 0.
const SETTLED: f64 = 0.75;

pub struct Ownership {
    games: u32,
    sums: Grid<i32>,
}

impl Ownership {
    pub const NONE: Self = Self { games: 0, sums: Grid::of(0) };

    /// Counts a finished game, and returns Black's lead on the board.
    #[inline]
    pub fn add(&mut self, board: &Board) -> i32 {
        let mut lead = 0;
        self.games += 1;
        board.visit_area(|point, owner| {
            self.sums[point] += owner.sign();
            lead += owner.sign();
        });
        lead
    }

    pub fn merge(&mut self, other: &Self, board: &Board) {
        self.games += other.games;
        board.points().for_each(|point| self.sums[point] += other.sums[point]);
    }

    /// From 1 for a point that is always this side's to -1 for one that is always the other's.
    pub fn share(&self, point: Point, colour: Colour) -> f64 {
        f64::from(self.sums[point] * colour.sign()) / f64::from(self.games.max(1))
    }

    /// The stones of chains that mostly end up as the other side's points.
    pub fn dead_stones(&self, board: &Board) -> impl Iterator<Item = Point> {
        board.points().filter(|&point| {
            board.at(point).colour().is_some_and(|colour| {
                let shares: f64 = board.stones(point).map(|stone| self.share(stone, colour)).sum();
                shares / (board.chain_size(point) as f64) < DEAD
            })
        })
    }

    /// Whether no point is in doubt, and the board as it stands gives `colour` all of its own.
    pub fn leaves_nothing_to_do(&self, board: &Board, colour: Colour) -> bool {
        let mut is_held = Grid::of(false);
        board.visit_area(|point, owner| is_held[point] = owner == colour);
        board.points().all(|point| {
            let share = self.share(point, colour);
            share < -SETTLED || share > SETTLED && is_held[point]
        })
    }
}

impl Position {
    /// The stones that could not escape capture if play went on, as playouts judge it.
    pub fn dead_stones(&self) -> Vec<Point> {
        let (mut ownership, mut rng) = (Ownership::NONE, generator(self.board.hash(), 0));
        for colour in [Colour::Black, Colour::White] {
            let start = Playout::new(&Self::of(self.board.clone(), colour, self.komi));
            for _ in 0..PLAYOUTS_FOR_DEATH / 2 {
                let mut game = start.clone();
                game.finish(&mut rng, |_| {});
                ownership.add(&game.board);
            }
        }
        ownership.dead_stones(&self.board).collect()
    }
}

//! Where the games of training begin.
//!
//! Good play seldom leads to a back game, a containment or a crashed board, so networks that saw
//! only their own games would judge those badly. A few games begin in one.

use std::ops::RangeInclusive;

use plywood_core::random::Generator;
use rand::Rng;

use crate::rules::board::{BAR, Board, OFF, Side, opposite};

/// Of a hundred games, so many begin in each rare kind. They last longer than the others.
const RARE_GAMES: u32 = 2;

pub fn draw(rng: &mut Generator) -> Board {
    let kind = rng.random_range(0..100) / RARE_GAMES;
    let mut dealer = Dealer { board: Board { mover: Side::with([]), other: Side::with([]) }, rng };
    match kind {
        0 => dealer.back_game(),
        1 => dealer.containment(),
        2 => dealer.crashed_board(),
        _ => return Board::start(),
    }
    dealer.board
}

/// Takes checkers from the mover's tray, and puts them on the board.
struct Dealer<'a> {
    board: Board,
    rng: &'a mut Generator,
}

impl Dealer<'_> {
    /// Two anchors and a few stragglers, against a side that is coming home.
    fn back_game(&mut self) {
        self.stacks(2, 2, 20..=24);
        self.scatter(0..=2, 18..=24);
        self.stacks(2, 2, 5..=8);
        self.the_rest(4..=14);
        self.board = self.board.turned();
        self.stacks(3, 2, 6..=9);
        self.the_rest(4..=14);
    }

    /// A checker that was hit late in the bear-off, against a whole army.
    fn containment(&mut self) {
        self.put(BAR, 1);
        self.scatter(1..=12, 1..=4);
        self.board = self.board.turned();
        self.stacks(3, 2, 3..=8);
        self.scatter(0..=2, 13..=20);
        self.the_rest(3..=12);
    }

    /// A few checkers behind a prime, while the others have gone deep.
    fn crashed_board(&mut self) {
        self.scatter(1..=3, 22..=24);
        self.scatter(5..=9, 1..=3);
        self.the_rest(1..=6);
        self.board = self.board.turned();
        self.stacks(4, 2, 4..=9);
        self.scatter(0..=1, 17..=24);
        self.the_rest(4..=13);
    }

    fn stacks(&mut self, count: u8, height: u8, points: RangeInclusive<u8>) {
        for _ in 0..count {
            let point = self.open_point(&points);
            self.put(point, height);
        }
    }

    fn scatter(&mut self, count: RangeInclusive<u8>, points: RangeInclusive<u8>) {
        let count = self.rng.random_range(count);
        self.stacks(count, 1, points);
    }

    fn the_rest(&mut self, points: RangeInclusive<u8>) {
        self.stacks(self.board.mover[OFF], 1, points);
    }

    /// The bar, if the other side is on all of them.
    fn open_point(&mut self, points: &RangeInclusive<u8>) -> u8 {
        let open = points.clone().filter(|&point| self.board.other[opposite(point)] == 0);
        let open: Vec<_> = open.collect();
        open.get(self.rng.random_range(0..open.len().max(1))).copied().unwrap_or(BAR)
    }

    fn put(&mut self, place: u8, count: u8) {
        self.board.mover[OFF] -= count;
        self.board.mover[place] += count;
    }
}

#[cfg(test)]
mod tests {
    use plywood_core::random::generator;

    use super::*;
    use crate::evaluation::Chances;
    use crate::training::examples::Example;

    #[test]
    fn every_start_is_a_board_with_contact_and_a_few_are_rare() {
        let starts: Vec<_> = (0..5000).map(|game| draw(&mut generator(1, game))).collect();
        for board in &starts {
            assert!(Example::new(board, Chances::default()).is_sound(), "{board:?}");
            assert!(board.has_contact() && !board.is_over(), "{board:?}");
        }
        let rare = starts.iter().filter(|&&board| board != Board::start()).count();
        assert!((200..400).contains(&rare), "{rare}");
    }
}

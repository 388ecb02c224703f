//! Dead stones, by who will own their points, and the moves that take them off.

use crate::net::{Judge, Net, Opinion};
use crate::rules::board::Board;
use crate::rules::point::{Colour, Point, SYMMETRIES};
use crate::{Move, Position};

/// A chain is dead if its side's share of it is below this, on a scale from -1 to 1.
const DEAD: f32 = -0.3;

/// The chains that will be captured, given `viewer`'s share of each point.
fn dead_chains<'a>(
    board: &'a Board,
    shares: &'a [f32],
    viewer: Colour,
) -> impl Iterator<Item = (Point, Colour)> {
    board.chains().filter(move |&(head, colour)| {
        let sum: f32 = board.stones(head).map(|stone| shares[stone.index(board.size())]).sum();
        (if colour == viewer { sum } else { -sum }) < DEAD * board.chain_size(head) as f32
    })
}

/// The moves that take a liberty from a dead chain of the other side.
pub fn captures(position: &Position, opinion: &Opinion) -> Vec<Move> {
    let Position { board, mover, .. } = position;
    let dead = dead_chains(board, &opinion.owners, *mover).filter(|chain| chain.1 != *mover);
    let near: Vec<_> = dead
        .flat_map(|(head, _)| board.stones(head))
        .flat_map(Point::neighbours)
        .map(Move::Place)
        .collect();
    opinion.priors.iter().map(|prior| prior.0).filter(|mv| near.contains(mv)).collect()
}

impl Position {
    /// The stones that could not escape capture if play went on, as the built-in net judges it.
    pub fn dead_stones(&self) -> Vec<Point> {
        self.dead_stones_by(&mut Judge::new(Net::built_in()), SYMMETRIES)
    }

    /// By the mean of so many looks, each in another symmetry, and with each side to move in turn.
    pub(crate) fn dead_stones_by(&self, judge: &mut Judge, looks: u8) -> Vec<Point> {
        let (board, mut shares) = (&self.board, vec![0.0; self.board.area()]);
        let terms = self.clone().counted_by_area().terms;
        for (symmetry, mover) in (0..looks).zip([Colour::Black, Colour::White].into_iter().cycle())
        {
            let owners = judge.opinion(&Self::of(board.clone(), mover, terms), symmetry).owners;
            let weight = mover.sign() as f32 / f32::from(looks);
            shares.iter_mut().zip(owners).for_each(|(share, owner)| *share += weight * owner);
        }
        let mut dead: Vec<_> = dead_chains(board, &shares, Colour::Black)
            .flat_map(|(head, _)| board.stones(head))
            .collect();
        dead.sort_by_key(|stone| stone.index(board.size()));
        dead
    }
}

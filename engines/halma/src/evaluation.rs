//! What the engine looks at: how far each piece has to go, the ladders ahead of it, stragglers,
//! and the last holes in the target.

use plywood_core::grid::Square;
use plywood_search::alphabeta::{Evaluator, Style};
use plywood_search::fitted::{Features, Terms};

use crate::board::{Direction, Squares, seen_from, square};
use crate::position::{Move, Moves, Position};

/// What one file or rank is worth, so that a good move gains about half a man.
const STEP: i32 = 10;

/// The jumps of a ladder that are followed.
const RUNGS: usize = 4;

/// With no more pieces than this outside the target, each heads for a hole and not for the corner.
const LAST_FEW: u32 = 3;

/// Counts the distance that is left.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Judge;

impl Evaluator<Position> for Judge {
    const STYLE: Style =
        Style { margin: 20, breadth: 5, quiescence: 0, pass_reduction: 200, ..Style::USUAL };

    #[inline(always)]
    fn evaluate(&mut self, position: &Position) -> i32 {
        let [own, rival, partner, other] = position.rules.around(position.mover);
        let left = &position.distances;
        STEP * (left[rival] + left[other] - left[own] - left[partner])
    }

    #[inline(always)]
    fn gain(&self, _position: &Position, _mv: Move) -> i32 {
        0
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> u16 {
        u16::from_le_bytes([mv.from, mv.to])
    }

    /// Long moves first, and among those the ones from the rear.
    #[inline(always)]
    fn promise(&self, position: &Position, mv: Move) -> i32 {
        let before = position.distance(position.mover, mv.from);
        1000 * (before - position.distance(position.mover, mv.to)) + 60 * before
    }

    #[inline(always)]
    fn passed(&self, position: &Position) -> Option<Position> {
        let mut passed = position.clone();
        passed.hand_over();
        Some(passed)
    }

    #[inline(always)]
    fn sharp_moves(&self, _position: &Position, _out: &mut Moves) {}
}

impl Features for Judge {
    type Position = Position;

    const NAME: &'static str = "halma";
    const SCALE: f32 = 120.0;
    const BANKS: usize = 1;

    /// Among four players a mirror image would reverse the order of their turns.
    fn image(position: &Position, random: u32) -> Position {
        if position.rules.has_teams || random & 1 == 0 {
            return position.clone();
        }
        Position::new(position.pieces.map(Squares::mirrored), position.mover, position.rules)
    }

    #[inline(always)]
    fn describe(position: &Position, terms: &mut impl Terms) {
        let outlooks = [
            Outlook::of(position, 0, (1, -1)),
            Outlook::of(position, 1, (-1, -1)),
            Outlook::of(position, 2, (-1, 1)),
            Outlook::of(position, 3, (1, 1)),
        ];
        // The players from side to side, each with the sign of its own.
        let corners = position.rules.around(position.mover).into_iter();
        let players = corners.zip([1, -1, 1, -1]).take(4 / position.stride());

        terms.table(256);
        for (corner, sign) in players.clone() {
            position.pieces[corner].for_each(|at| terms.add(place(corner, at), sign));
        }
        terms.table(32 * 5);
        for (corner, sign) in players.clone() {
            let Outlook { rearmost, outside, .. } = outlooks[corner];
            terms.add(rearmost * 5 + outside as usize / 4, sign);
        }
        terms.table(20 + 3 * 16);
        for (corner, sign) in players.clone() {
            let Outlook { outside, to_holes, .. } = outlooks[corner];
            terms.add(outside as usize, sign);
            if (1..=LAST_FEW).contains(&outside) {
                terms.add(20 + (outside as usize - 1) * 16 + to_holes.min(15), sign);
            }
        }
        for (corner, _) in players {
            let Outlook { rungs, company, outside, rearmost, to_holes } = outlooks[corner];
            let pieces = position.pieces[corner];
            terms.squares(pieces.quarter(corner ^ 2));
            terms.hint(rearmost as u32, 32);
            terms.hint(to_holes as u32, 16);
            terms.hint(position.distances[corner] as u32 / 16, 32);
            terms.hint(pieces.surplus_over(position.target(corner)), 8);
            terms.choice(outside, 20);
            for rung in rungs {
                terms.choice(rung, 12);
            }
            for pairs in company {
                terms.count(pairs);
            }
        }
    }
}

/// A square as a player's target corner sees it, folded along the long diagonal.
#[inline(always)]
fn place(corner: usize, at: u8) -> usize {
    let Square { file, rank } = square(seen_from(corner ^ 2, at));
    usize::from(file.max(rank)) * 16 + usize::from(file.min(rank))
}

/// One player's prospects.
#[derive(Clone, Copy, Default)]
struct Outlook {
    /// The pieces that are not yet in the target.
    outside: u32,
    /// The distance of the last of them.
    rearmost: usize,
    /// The steps from each of the last few to its nearest hole.
    to_holes: usize,
    /// The squares that one, two and more forward jumps reach.
    rungs: [u32; RUNGS],
    /// The pieces outside that have a friend ahead of them: straight, diagonally, and a jump away.
    company: [u32; 3],
}

impl Outlook {
    #[inline(always)]
    fn of(position: &Position, corner: usize, ahead @ (right, up): Direction) -> Self {
        let (own, target) = (position.pieces[corner], position.target(corner));
        let runners = own & !target;
        if runners.is_empty() {
            return Self::default();
        }
        let mut outlook = Self { outside: runners.len(), ..Self::default() };
        runners.for_each(|at| {
            outlook.rearmost = outlook.rearmost.max(position.distance(corner, at) as usize);
        });
        if outlook.outside <= LAST_FEW {
            runners.for_each(|at| outlook.to_holes += steps_to_nearest(at, target & !own));
        }
        let (occupied, along, across) = (position.occupied, (right, 0), (0, up));
        let open =
            [occupied.take_offs(ahead), occupied.take_offs(along), occupied.take_offs(across)];
        let mut front = runners;
        for rung in &mut outlook.rungs {
            front = (front & open[0]).leapt(ahead)
                | (front & open[1]).leapt(along)
                | (front & open[2]).leapt(across);
            *rung = front.len();
        }
        outlook.company = [
            ((runners.stepped(along) | runners.stepped(across)) & own).len(),
            (runners.stepped(ahead) & own).len(),
            ((runners.leapt(ahead) | runners.leapt(along) | runners.leapt(across)) & own).len(),
        ];
        outlook
    }
}

fn steps_to_nearest(at: u8, holes: Squares) -> usize {
    let mut fewest = u8::MAX;
    holes.for_each(|hole| fewest = fewest.min(square(at).steps_to(square(hole))));
    fewest.into()
}

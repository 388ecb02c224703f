//! Quick games, in which each side answers the last move if it must, and else plays anywhere sensible.

use arrayvec::ArrayVec;
use plywood_core::random::Generator;
use rand::RngCore;

use super::shapes::{SHAPES, Shapes};
use crate::rules::board::Board;
use crate::rules::point::{Cell, Colour, Point};
use crate::rules::position::{Move, Position};

/// A self-atari of more stones kills no eye, and only spoils a seki.
pub const LARGEST_SACRIFICE: u16 = 5;

/// How often, in 256 moves, each kind of answer is looked for. Nothing is certain, since a
/// playout that always errs in the same way misleads the tree.
const RESCUES: u8 = 240;
const VITAL_POINTS: u8 = 200;
const LIBERTY_RACES: u8 = 150;
const SHAPE_MOVES: u8 = 240;

type Choices = ArrayVec<Point, 16>;

/// A game that remembers only the last ko, and not every earlier board.
#[derive(Clone)]
pub struct Playout {
    pub board: Board,
    pub mover: Colour,
    pub recent: [Move; 2],
    pub passes: u8,
    ko: Option<Point>,
    pub shapes: &'static Shapes,
}

fn below(count: usize, rng: &mut Generator) -> usize {
    ((u64::from(rng.next_u32()) * count as u64) >> 32) as usize
}

fn add(choices: &mut Choices, point: Point) {
    if !choices.is_full() && !choices.contains(&point) {
        choices.push(point);
    }
}

impl Playout {
    pub fn new(position: &Position) -> Self {
        let &Position { mover, recent, passes, .. } = position;
        let ko = position.forbidden.first().copied();
        Self { board: position.board.clone(), mover, recent, passes, ko, shapes: &SHAPES }
    }

    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        (self.ko, self.passes) = match mv {
            Move::Place(point) => (self.board.play(point, self.mover), 0),
            Move::Pass => (None, self.passes + 1),
        };
        (self.mover, self.recent) = (!self.mover, [mv, self.recent[0]]);
    }

    /// For an empty point.
    #[inline(always)]
    pub fn is_legal(&self, point: Point) -> bool {
        self.ko != Some(point) && self.board.can_breathe(point, self.mover)
    }

    /// Plays until neither side has a sensible move, and tells `note` of each move.
    #[inline]
    pub fn finish(&mut self, rng: &mut Generator, mut note: impl FnMut(Move)) {
        self.passes = 0;
        // Three kos at once could go on for ever.
        for _ in 0..3 * self.board.area() {
            let mv =
                self.answer(rng).or_else(|| self.anywhere(rng)).map_or(Move::Pass, Move::Place);
            self.play(mv);
            note(mv);
            if self.passes == 2 {
                break;
            }
        }
    }

    #[inline(always)]
    fn answer(&self, rng: &mut Generator) -> Option<Point> {
        let Move::Place(last) = self.recent[0] else { return None };
        let (luck, mut choices) = (rng.next_u64().to_le_bytes(), Choices::new());
        if luck[0] < RESCUES {
            self.ataris(last, &mut choices);
        }
        // A stone with open space on three sides has closed no eye.
        if choices.is_empty() && luck[1] < VITAL_POINTS && self.board.empty_neighbours(last) < 3 {
            choices.extend(self.vital_points(last));
        }
        if choices.is_empty() && luck[2] < LIBERTY_RACES {
            self.races(last, &mut choices);
        }
        if choices.is_empty() && luck[3] < SHAPE_MOVES {
            for point in last.neighbours().into_iter().chain(last.diagonals()) {
                if self.board.at(point) == Cell::Empty
                    && self.shapes.has(&self.board, point)
                    && self.is_safe(point)
                {
                    choices.push(point);
                }
            }
        }
        choices.get((usize::from(luck[4]) * choices.len()) >> 8).copied()
    }

    #[inline(always)]
    fn is_safe(&self, point: Point) -> bool {
        self.ko != Some(point) && !self.board.is_self_atari(point, self.mover)
    }

    /// Captures the last stone, or saves a chain that it has put in atari.
    #[inline(always)]
    fn ataris(&self, last: Point, choices: &mut Choices) {
        let board = &self.board;
        if board.is_in_atari(last) && self.ko != Some(board.last_liberty(last)) {
            choices.push(board.last_liberty(last));
        }
        for stone in last.neighbours() {
            if board.at(stone) == self.mover.stone() && board.is_in_atari(stone) {
                self.rescues(stone, |point| add(choices, point));
            }
        }
    }

    /// Tells `found` of each move that saves a chain of the mover from atari.
    pub fn rescues(&self, chain: Point, mut found: impl FnMut(Point)) {
        let way_out = self.board.last_liberty(chain);
        self.board
            .counter_captures(chain, self.mover)
            .filter(|&point| self.ko != Some(point))
            .for_each(&mut found);
        if self.ko != Some(way_out) && self.board.can_run(chain, self.mover) {
            found(way_out);
        }
    }

    /// Those of the eyes that the last stone has closed.
    #[inline(always)]
    pub fn vital_points(&self, last: Point) -> impl Iterator<Item = Point> {
        let spaces =
            last.neighbours().into_iter().filter(|&point| self.board.at(point) == Cell::Empty);
        spaces
            .filter_map(|inside| self.board.vital_point(inside, !self.mover))
            .filter(|&point| self.ko != Some(point))
    }

    /// For the last stone's chain and those beside it, if they have two liberties: plays where they
    /// would gain more.
    #[inline(always)]
    pub fn races(&self, last: Point, choices: &mut Choices) {
        let board = &self.board;
        let own =
            board.chains_beside(last, self.mover).into_iter().map(|chain| (chain, self.mover));
        for (chain, colour) in own.chain([(last, !self.mover)]) {
            for liberty in board.two_liberties(chain).into_iter().flatten() {
                if board.liberties_after::<3>(liberty, colour).is_full() && self.is_safe(liberty) {
                    add(choices, liberty);
                }
            }
        }
    }

    /// Draws empty points until one will do, and in the end tries them all.
    #[inline(always)]
    fn anywhere(&self, rng: &mut Generator) -> Option<Point> {
        let empties = self.board.empties();
        for _ in 0..2 {
            if let Some(point) = self.sensible(*empties.get(below(empties.len(), rng))?) {
                return Some(point);
            }
        }
        let (before, after) = empties.split_at(below(empties.len(), rng));
        after.iter().chain(before).find_map(|&point| self.sensible(point))
    }

    /// The point itself, or the other liberty if that avoids a self-atari.
    #[inline(always)]
    fn sensible(&self, point: Point) -> Option<Point> {
        let (board, mover) = (&self.board, self.mover);
        if board.is_eye(point, mover) || self.ko == Some(point) {
            return None;
        }
        if !board.is_self_atari(point, mover) {
            return Some(point);
        }
        let chain = board.chain_after(point, mover);
        let other = chain.last_liberty()?;
        match chain.stones {
            1 => Some(point),
            _ if !board.is_eye(other, mover) && self.is_safe(other) => Some(other),
            size => (size <= LARGEST_SACRIFICE && self.is_inside_eye(point)).then_some(point),
        }
    }

    /// Whether a sacrifice here could kill: it is hemmed in by a chain that is short of liberties.
    fn is_inside_eye(&self, point: Point) -> bool {
        let board = &self.board;
        let stones =
            board.chains_beside(point, self.mover).into_iter().flat_map(|head| board.stones(head));
        let mut around = stones.chain([point]).flat_map(Point::neighbours);
        around.any(|stone| {
            board.at(stone) == (!self.mover).stone() && board.two_liberties(stone).is_some()
        })
    }
}

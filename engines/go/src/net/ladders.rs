//! Chains that can be captured by one atari after another. A ko counts as an escape.

use std::sync::Arc;

use crate::rules::board::Board;
use crate::rules::point::{Cell, Colour, Point};

/// A chain that takes more moves to read counts as free.
const MOST_MOVES: u32 = 25_000;

/// A net is also shown the ladders of the last boards, which have mostly been read just before.
const REMEMBERED_BOARDS: usize = 1 << 12;

/// The ladders of one board.
#[derive(Default)]
pub struct Caught {
    /// Those of chains in atari that cannot flee, and of chains with two liberties that can be chased.
    pub stones: Vec<Point>,
    /// The ataris that begin such a chase, each with the side that gives it.
    pub starts: Vec<(Point, Colour)>,
}

#[derive(Default)]
pub struct Ladders {
    /// The line that is being read. It is too large for the stack.
    line: Vec<Board>,
    moves_left: u32,
    remembered: Vec<Option<(u64, Arc<Caught>)>>,
}

impl Ladders {
    /// `ko` is the point that the last move has forbidden.
    pub fn on(&mut self, board: &Board, ko: Option<Point>) -> Arc<Caught> {
        let key =
            board.hash() ^ (u64::from(ko.unwrap_or_default().0) << 8 | u64::from(board.size()));
        let slot = key as usize % REMEMBERED_BOARDS;
        self.remembered.resize(REMEMBERED_BOARDS, None);
        if let Some((_, caught)) = self.remembered[slot].as_ref().filter(|known| known.0 == key) {
            return Arc::clone(caught);
        }
        let caught = Arc::new(self.read(board, ko));
        self.remembered[slot] = Some((key, Arc::clone(&caught)));
        caught
    }

    fn read(&mut self, board: &Board, ko: Option<Point>) -> Caught {
        let mut caught = Caught::default();
        self.line = vec![board.clone()];
        for (prey, colour) in board.chains() {
            let starts_before = caught.starts.len();
            let is_caught = match board.liberties::<3>(prey)[..] {
                [_] => self.is_lost(prey, colour),
                [first, second] => {
                    for atari in [first, second].into_iter().filter(|&atari| Some(atari) != ko) {
                        if self.after(atari, !colour, |this, _| this.is_lost(prey, colour))
                            == Some(true)
                        {
                            caught.starts.push((atari, !colour));
                        }
                    }
                    caught.starts.len() > starts_before
                }
                _ => false,
            };
            caught.stones.extend(board.stones(prey).filter(|_| is_caught));
        }
        caught
    }

    fn board(&self) -> &Board {
        &self.line[self.line.len() - 1]
    }

    /// What `then` finds after a stone, unless that is suicide. It is told of any ko that the stone starts.
    fn after(
        &mut self,
        point: Point,
        colour: Colour,
        then: impl FnOnce(&mut Self, Option<Point>) -> bool,
    ) -> Option<bool> {
        self.board().can_breathe(point, colour).then(|| {
            let depth = self.line.len();
            self.line.extend_from_within(depth - 1..);
            let ko = self.line[depth].play(point, colour);
            let found = then(self, ko);
            self.line.truncate(depth);
            found
        })
    }

    /// Whether a chain is caught although its side is to move.
    fn is_lost(&mut self, prey: Point, colour: Colour) -> bool {
        self.moves_left = MOST_MOVES;
        self.cannot_flee(prey, colour) && self.moves_left > 0
    }

    fn cannot_flee(&mut self, prey: Point, colour: Colour) -> bool {
        let board = self.board();
        if !board.is_in_atari(prey) || self.moves_left == 0 {
            return false;
        }
        // Only captures that go in a circle make a line so long.
        if self.line.len() > board.area() * 3 / 2 {
            return true;
        }
        let mut ways = rescues(board, prey, colour);
        ways.insert(0, board.last_liberty(prey));
        self.moves_left = self.moves_left.saturating_sub(ways.len() as u32);
        ways.into_iter().all(|way| {
            self.after(way, colour, |this, ko| this.can_chase(prey, colour, ko)) != Some(false)
        })
    }

    fn can_chase(&mut self, prey: Point, colour: Colour, ko: Option<Point>) -> bool {
        let board = self.board();
        let mut ataris = match board.liberties::<3>(prey)[..] {
            [first, second] => [first, second],
            ref liberties => return liberties.len() < 2,
        };
        if is_dead_by_double_ko(board, prey, colour, ataris) {
            return true;
        }
        // The chain must be kept from the side with more room.
        let room = |point: &Point| {
            point.neighbours().into_iter().filter(|&it| board.at(it) == Cell::Empty).count()
        };
        ataris.sort_by_key(|atari| std::cmp::Reverse(room(atari)));
        let catches =
            |this: &mut Self, ko: Option<Point>| ko.is_none() && this.cannot_flee(prey, colour);
        ataris
            .into_iter()
            .any(|atari| Some(atari) != ko && self.after(atari, !colour, catches) == Some(true))
    }
}

/// The points on which a chain's side would capture one of its neighbours.
fn rescues(board: &Board, prey: Point, colour: Colour) -> Vec<Point> {
    let falls = |&stone: &Point| board.at(stone) == (!colour).stone() && board.is_in_atari(stone);
    let neighbours = board.stones(prey).flat_map(Point::neighbours).filter(falls);
    let mut points: Vec<_> = neighbours.map(|stone| board.last_liberty(stone)).collect();
    points.sort_unstable();
    points.dedup();
    points
}

/// Both liberties are kos that the other side can take, and filling one gains nothing.
fn is_dead_by_double_ko(board: &Board, prey: Point, colour: Colour, liberties: [Point; 2]) -> bool {
    let is_hopeless_ko = |point: Point| {
        let is_walled = point
            .neighbours()
            .into_iter()
            .all(|it| [colour.stone(), Cell::Edge].contains(&board.at(it)));
        is_walled && board.clone().play(point, !colour).is_some() && {
            let mut filled = board.clone();
            filled.play(point, colour);
            filled.liberties::<3>(point).len() < 3
        }
    };
    liberties.into_iter().all(is_hopeless_ko) && rescues(board, prey, colour).is_empty()
}

//! What is thought of a move before it is tried, as imagined wins and losses.

use super::constants::Constants;
use super::playout::{LARGEST_SACRIFICE, Playout};
use crate::rules::board::Board;
use crate::rules::point::{Cell, Grid, Point};
use crate::rules::position::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prior {
    pub wins: u8,
    pub losses: u8,
}

impl Prior {
    pub const EVEN: Self = Self { wins: 6, losses: 6 };
    pub const PASS: Self = Self { wins: 2, losses: 30 };

    fn favour(&mut self, games: i32) {
        self.wins = self.wins.saturating_add(games as u8);
    }

    fn doubt(&mut self, games: i32) {
        self.losses = self.losses.saturating_add(games as u8);
    }
}

/// By the [distance](Point::distance) from the last move.
const NEARNESS: [i32; 7] = [0, 0, 12, 12, 9, 7, 3];

/// The prior of each empty point.
pub fn priors(game: &Playout, constants: &Constants) -> Grid<Prior> {
    let (board, mut priors) = (&game.board, Grid::of(Prior::EVEN));
    for &point in board.empties() {
        let prior = &mut priors[point];
        if board.is_self_atari(point, game.mover) {
            prior.doubt(
                constants.self_atari
                    * if board.chain_after(point, game.mover).stones > LARGEST_SACRIFICE {
                        3
                    } else {
                        1
                    },
            );
            continue;
        }
        if game.shapes.has(board, point) {
            prior.favour(constants.shape);
        }
        if let Move::Place(last) = game.recent[0] {
            prior.favour(NEARNESS.get(usize::from(point.distance(last))).copied().unwrap_or(0));
        }
        judge_line(board, point, prior);
    }
    for chain in
        board.points().filter(|&point| board.at(point) != Cell::Empty && board.head(point) == point)
    {
        judge_chain(game, constants, chain, &mut priors);
    }
    if let Move::Place(last) = game.recent[0] {
        let mut races = Default::default();
        game.races(last, &mut races);
        races.into_iter().for_each(|point| priors[point].favour(constants.liberty_race));
        game.vital_points(last).for_each(|point| priors[point].favour(constants.vital_point));
    }
    priors
}

/// Far from all stones, the third and fourth lines are good and those below are bad.
fn judge_line(board: &Board, point: Point, prior: &mut Prior) {
    let last = board.size() - 1;
    let line = 1 + [point.column(), point.row()]
        .map(|at| at.min(last - at))
        .into_iter()
        .min()
        .unwrap_or(0);
    let is_clear = |cell: Point| board.at(cell).colour().is_none();
    let is_clear_around = |near: Point| {
        board.at(near) == Cell::Edge
            || is_clear(near) && near.neighbours().into_iter().all(is_clear)
    };
    if point.neighbours().into_iter().all(is_clear_around) {
        match line {
            1 => prior.doubt(30),
            2 => prior.doubt(14),
            3 | 4 => prior.favour(if board.size() > 9 { 12 } else { 4 }),
            _ => prior.favour(if board.size() > 9 { 0 } else { 4 }),
        }
    } else if line == 1 {
        prior.doubt(3);
    }
}

fn judge_chain(game: &Playout, constants: &Constants, chain: Point, priors: &mut Grid<Prior>) {
    let (board, mover) = (&game.board, game.mover);
    let is_own = board.at(chain) == mover.stone();
    if !board.is_in_atari(chain) {
        for point in board.two_liberties(chain).filter(|_| !is_own).into_iter().flatten() {
            if board.starts_ladder(point, chain, !mover) {
                priors[point].favour(constants.won_ladder);
            } else if !board.is_self_atari(point, mover) {
                priors[point].favour(constants.atari);
            }
        }
    } else if is_own {
        let mut rescues = Vec::new();
        game.rescues(chain, |point| rescues.extend((!rescues.contains(&point)).then_some(point)));
        rescues.iter().for_each(|&point| priors[point].favour(constants.rescue));
        if !rescues.contains(&board.last_liberty(chain)) {
            priors[board.last_liberty(chain)].doubt(constants.lost_ladder);
        }
    } else {
        priors[board.last_liberty(chain)].favour(if board.chain_size(chain) > 1 {
            constants.large_capture
        } else {
            constants.capture
        });
    }
}

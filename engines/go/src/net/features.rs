//! A position as a net is shown it: the inputs of KataGo's version 7.

use super::ladders::Ladders;
use super::life;
use crate::rules::point::{Colour, Grid, MAX_POINTS, Point};
use crate::rules::terms::Ko;
use crate::{Move, Position};

pub const PLANES: usize = 22;
pub const FACTS: usize = 19;

/// The first plane of each kind. Where there are two, the mover's comes first.
mod plane {
    pub const ON_BOARD: usize = 0;
    pub const STONES: usize = 1;
    /// One, two or three.
    pub const LIBERTIES: usize = 3;
    pub const FORBIDDEN: usize = 6;
    pub const RECENT: usize = 9;
    /// On this board, and on the two before.
    pub const IN_LADDER: usize = 14;
    pub const STARTS_LADDER: usize = 17;
    pub const AREAS: usize = 18;
}

/// The first facts say which of the recent moves were passes.
mod fact {
    pub const KOMI: usize = 5;
    pub const HAS_SUPERKO: usize = 6;
    pub const KIND_OF_SUPERKO: usize = 7;
    pub const ALLOWS_SUICIDE: usize = 8;
    pub const COUNTS_TERRITORY: usize = 9;
    pub const SEKI_HAS_NO_POINTS: usize = 10;
    pub const PASS_ENDS_GAME: usize = 14;
    pub const PARITY_OF_KOMI: usize = 18;
}

const KOMI_UNIT: f64 = 20.0;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "train", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Features {
    /// For each point, row by row from the top: a bit for each plane.
    pub planes: [u32; MAX_POINTS],
    pub facts: [f32; FACTS],
}

impl Features {
    pub fn of(position: &Position, ladders: &mut Ladders) -> Self {
        let (marks, mut planes) = (mark_points(position, ladders), [0; MAX_POINTS]);
        planes
            .iter_mut()
            .zip(position.board.points())
            .for_each(|(bits, point)| *bits = marks[point]);
        Self { planes, facts: facts(position) }
    }
}

fn mark_points(position: &Position, ladders: &mut Ladders) -> Grid<u32> {
    let (Position { board, mover, recent, .. }, rules) = (position, position.rules());
    let mut marks = Grid::of(1 << plane::ON_BOARD);
    let mut mark = |point: Point, plane: usize| marks[point] |= 1 << plane;
    let side = |colour: Colour| usize::from(colour != *mover);
    for (head, colour) in board.chains() {
        let liberties = board.liberties::<4>(head).len();
        for stone in board.stones(head) {
            mark(stone, plane::STONES + side(colour));
            (1..4)
                .filter(|&few| few == liberties)
                .for_each(|few| mark(stone, plane::LIBERTIES + few - 1));
        }
    }
    position.forbidden.iter().for_each(|&point| mark(point, plane::FORBIDDEN));
    for (age, played) in recent.iter().flatten().enumerate() {
        if let Move::Place(point) = played.mv {
            mark(point, plane::RECENT + age);
        }
    }
    if !rules.counts_territory() {
        let areas = life::areas(board, rules.allows_suicide());
        board.points().for_each(|point| {
            areas[point].into_iter().for_each(|owner| mark(point, plane::AREAS + side(owner)))
        });
    }

    let ko = recent[0].map_or(position.forbidden.first().copied(), |last| last.ko);
    let (mut shown, mut maker) = (board.clone(), !*mover);
    let mut found = ladders.on(board, ko);
    found
        .starts
        .iter()
        .filter(|start| start.1 == *mover)
        .for_each(|start| mark(start.0, plane::STARTS_LADDER));
    for age in 0..3 {
        found.stones.iter().for_each(|&stone| mark(stone, plane::IN_LADDER + age));
        if let Some(played) = recent[age].filter(|_| age < 2) {
            (shown, maker) = (played.undo(&shown, maker), !maker);
            found = ladders.on(&shown, recent[age + 1].and_then(|before| before.ko));
        }
    }
    marks
}

fn facts(position: &Position) -> [f32; FACTS] {
    let (rules, area, mut facts) = (position.rules(), position.board.area() as f64, [0.0; FACTS]);
    for (fact, played) in facts.iter_mut().zip(position.recent) {
        *fact = played.is_some_and(|played| played.mv == Move::Pass).into();
    }
    let komi = -f64::from(position.mover.sign()) * position.komi_by_area();
    let komi = komi.clamp(-area - KOMI_UNIT, area + KOMI_UNIT);
    facts[fact::KOMI] = komi / KOMI_UNIT;
    (facts[fact::HAS_SUPERKO], facts[fact::KIND_OF_SUPERKO]) = match rules.ko() {
        Ko::Simple => (0.0, 0.0),
        Ko::Positional => (1.0, 0.5),
        Ko::Situational => (1.0, -0.5),
    };
    facts[fact::ALLOWS_SUICIDE] = rules.allows_suicide().into();
    facts[fact::PASS_ENDS_GAME] = (position.passes > 0).into();
    if rules.counts_territory() {
        (facts[fact::COUNTS_TERRITORY], facts[fact::SEKI_HAS_NO_POINTS]) = (1.0, 1.0);
    } else {
        // Areas differ by steps of two, so komi is worth most just above one that allows a draw.
        facts[fact::PARITY_OF_KOMI] = ((komi - area - 0.5).rem_euclid(2.0) - 1.0).abs() - 0.5;
    }
    facts.map(|fact| fact as f32)
}

//! The shortest way to the cross on top, which the method leaves to the solver's wits.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::cube::Cube;
use crate::turn::{Turn, TurnSet};

/// Where each of the four top edges is: twice its place, plus one if it is flipped.
#[derive(Clone, Copy)]
struct Cross([u8; 4]);

const SPOTS: usize = 24;

static DISTANCES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let solved = Cross::of(&Cube::SOLVED);
    let mut distances = vec![u8::MAX; SPOTS.pow(4)];
    distances[solved.index()] = 0;
    let mut queue = VecDeque::from([solved]);
    while let Some(cross) = queue.pop_front() {
        for next in TurnSet::ALL.map(|turn| cross.after(turn)) {
            if distances[next.index()] == u8::MAX {
                distances[next.index()] = distances[cross.index()] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
});

impl Cross {
    fn of(cube: &Cube) -> Self {
        let places = cube.inverse();
        Self(std::array::from_fn(|edge| spot(&places, edge)))
    }

    fn index(self) -> usize {
        self.0.iter().fold(0, |index, &spot| index * SPOTS + usize::from(spot))
    }

    fn after(self, turn: Turn) -> Self {
        let destinations = &Cube::turns()[turn.inverse().index()];
        Self(self.0.map(|from| spot(destinations, usize::from(from / 2)) ^ (from % 2)))
    }
}

fn spot(cube: &Cube, place: usize) -> u8 {
    let piece = cube.edges()[place];
    (2 * piece.home() + piece.orientation()) as u8
}

pub fn solve(cube: &Cube) -> Vec<Turn> {
    let mut cross = Cross::of(cube);
    let step = || {
        let is_closer =
            |&turn: &Turn| DISTANCES[cross.after(turn).index()] < DISTANCES[cross.index()];
        let turn = TurnSet::ALL.into_iter().find(is_closer)?;
        cross = cross.after(turn);
        Some(turn)
    };
    std::iter::from_fn(step).collect()
}

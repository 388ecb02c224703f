//! The seven stages. Each lists what a person could do next, and nothing once it is done.

use super::action::Action;
use super::action::Algorithm::{
    Corner, EdgeLeft, EdgeRight, YellowCorners, YellowCross, YellowEdges,
};
use super::cross;
use crate::geometry::{CORNERS, EDGES};
use crate::moves::Move;
use crate::stickers::Stickers;
use crate::turn::Face::{self, B, D, F, L, R, U};

pub struct Stage {
    pub name: &'static str,
    pub goal: &'static str,
    pub white_is_on_top: bool,
    pub choices: fn(&Stickers) -> Vec<Action>,
}

pub const STAGES: [Stage; 7] = [
    Stage {
        name: "white cross",
        goal: "The four white edges surround the white centre, and each matches the centre at its side.",
        white_is_on_top: true,
        choices: white_cross,
    },
    Stage {
        name: "white corners",
        goal: "The white face is whole, and the layer under it matches the side centres.",
        white_is_on_top: true,
        choices: white_corners,
    },
    Stage {
        name: "middle layer",
        goal: "With white at the bottom, the two lower layers are solved.",
        white_is_on_top: false,
        choices: middle_layer,
    },
    Stage {
        name: "yellow cross",
        goal: "The four top edges show yellow on top. Their sides need not match yet.",
        white_is_on_top: false,
        choices: yellow_cross,
    },
    Stage {
        name: "yellow edges",
        goal: "Each edge of the yellow cross matches the centre at its side.",
        white_is_on_top: false,
        choices: yellow_edges,
    },
    Stage {
        name: "place the corners",
        goal: "Each top corner is between the centres of its three colours, twisted or not.",
        white_is_on_top: false,
        choices: place_corners,
    },
    Stage {
        name: "twist the corners",
        goal: "Each top corner shows yellow on top, and the cube is solved.",
        white_is_on_top: false,
        choices: twist_corners,
    },
];

impl Stickers {
    fn is_solved_at<const N: usize>(&self, place: [Face; N]) -> bool {
        self.at(place) == place
    }

    /// Whether the corner that belongs at `home` is at `place`, turned any way.
    fn holds(&self, place: [Face; 3], home: [Face; 3]) -> bool {
        self.at(place).iter().all(|face| home.contains(face))
    }

    fn shows_top<const N: usize>(&self, place: [Face; N]) -> bool {
        self.at(place)[0] == U
    }

    /// What `judge` makes of each preparation, given the cube after it.
    fn choose(
        &self,
        preparations: impl Iterator<Item = Action>,
        judge: impl Fn(Action, Self) -> Option<Action>,
    ) -> Vec<Action> {
        let judged = |action: Action| {
            let prepared = self.after(&action.moves());
            judge(action, prepared)
        };
        preparations.filter_map(judged).collect()
    }

    /// How often the first algorithm must be done until `is_done`.
    fn repeats_until(mut self, is_done: impl Fn(&Self) -> bool) -> Option<usize> {
        (1..6).find(|_| {
            self = self.after(Corner.moves());
            is_done(&self)
        })
    }
}

fn white_cross(cube: &Stickers) -> Vec<Action> {
    let setup: Vec<_> = cross::solve(&cube.cube()).into_iter().map(Move::from).collect();
    let look = "Bring the four {U} edges to the top, each above the centre of its other colour.";
    Vec::from_iter((!setup.is_empty()).then(|| Action { setup, look, ..Action::default() }))
}

fn white_corners(cube: &Stickers) -> Vec<Action> {
    const SLOT: [Face; 3] = [U, R, F];
    let preparations = Action::grips().flat_map(|grip| grip.with_setups(D));
    let inserts = cube.choose(preparations, |action, cube| {
        let look = if cube.holds([D, F, R], SLOT) {
            "Find the {U}-{F}-{R} corner, and bring it under its slot at front right."
        } else if action.setup.is_empty() && cube.holds(SLOT, SLOT) && !cube.is_solved_at(SLOT) {
            "The {U}-{F}-{R} corner is in its slot at front right, but twisted."
        } else {
            return None;
        };
        Some(action.then(Corner, cube.repeats_until(|cube| cube.is_solved_at(SLOT))?, look))
    });
    if !inserts.is_empty() {
        return inserts;
    }
    let look = "The {U} corner at front right is in the wrong slot, so take it out.";
    cube.choose(Action::grips(), |action, cube| {
        (!cube.is_solved_at(SLOT)).then(|| action.then(Corner, 1, look))
    })
}

fn middle_layer(cube: &Stickers) -> Vec<Action> {
    let preparations = Action::grips().flat_map(|grip| grip.with_setups(U));
    let inserts = cube.choose(preparations, |action, cube| match cube.at([F, U]) {
        [F, L] => Some(action.then(
            EdgeLeft,
            1,
            "Find the {F}-{L} edge on top, and bring it above the {F} centre. It goes left.",
        )),
        [F, R] => Some(action.then(
            EdgeRight,
            1,
            "Find the {F}-{R} edge on top, and bring it above the {F} centre. It goes right.",
        )),
        _ => None,
    });
    if !inserts.is_empty() {
        return inserts;
    }
    let look = "The middle edge at front right is in the wrong slot or flipped, so take it out.";
    cube.choose(Action::grips(), |action, cube| {
        (!cube.is_solved_at([F, R])).then(|| action.then(EdgeRight, 1, look))
    })
}

fn yellow_cross(cube: &Stickers) -> Vec<Action> {
    cube.choose(Action::grips(), |action, cube| {
        let look = match [L, B, R, F].map(|side| cube.shows_top([U, side])) {
            [false, false, false, false] => "No edge shows {U} on top: a dot.",
            [true, true, false, false] => "The {U} edges on top make an L, at the back and left.",
            [true, false, true, false] => "The {U} edges on top make a line, from left to right.",
            _ => return None,
        };
        Some(action.then(YellowCross, 1, look))
    })
}

fn yellow_edges(cube: &Stickers) -> Vec<Action> {
    let matching =
        |cube: &Stickers| EDGES[..4].iter().filter(|&&edge| cube.is_solved_at(edge)).count();
    if matching(cube) == 4 {
        return Vec::new();
    }
    let look = "Turn the top until all four edges match their centres.";
    let aligned = cube.choose(Action::default().with_setups(U), |action, cube| {
        (matching(&cube) == 4).then_some(Action { look, ..action })
    });
    if !aligned.is_empty() {
        return aligned;
    }
    let preparations = Action::grips().flat_map(|grip| grip.with_setups(U));
    cube.choose(preparations, |action, cube| {
        let look = match [F, L, B, R].map(|side| cube.is_solved_at([U, side])) {
            [false, false, true, true] => {
                "Turn the top until the back and right edges match their centres. \
                 The front and left ones must swap."
            }
            [false, true, false, true] => {
                "Turn the top until the left and right edges match their centres. \
                 After one swap, two neighbours can match."
            }
            _ => return None,
        };
        Some(action.then(YellowEdges, 1, look))
    })
}

fn place_corners(cube: &Stickers) -> Vec<Action> {
    let placed = CORNERS[..4].iter().filter(|&&corner| cube.holds(corner, corner)).count();
    cube.choose(Action::grips(), |action, cube| {
        let look = match placed {
            0 => "No top corner is between the centres of its colours.",
            1 if cube.holds([U, F, L], [U, F, L]) => {
                "The {U}-{F}-{L} corner is in its place at front left, and the others are not."
            }
            _ => return None,
        };
        Some(action.then(YellowCorners, 1, look))
    })
}

fn twist_corners(cube: &Stickers) -> Vec<Action> {
    let is_up = |cube: &Stickers| cube.shows_top([U, R, F]);
    let look = "Turning only the top, bring a corner without {U} on top to the front right. \
                The lower layers come back with the last corner.";
    let twists = cube.choose(Action::default().with_setups(U), |action, cube| {
        let times = if is_up(&cube) { None } else { cube.repeats_until(is_up) };
        Some(action.then(Corner, times?, look))
    });
    if !twists.is_empty() {
        return twists;
    }
    let look = "Turn the top until it matches the layers below.";
    cube.choose(Action::default().with_setups(U), |action, cube| {
        (cube == Stickers::solved() && !action.setup.is_empty())
            .then_some(Action { look, ..action })
    })
}

//! One step of the method: take hold, line a piece up, and do an algorithm.

use std::sync::LazyLock;

use plywood_core::Notation;
use plywood_core::puzzle::Step;

use crate::moves::{Layers, Move, written};
use crate::notation::read_moves;
use crate::state::State;
use crate::turn::Face;

/// The six algorithms, numbered from 1 as they are taught.
#[derive(Clone, Copy)]
pub enum Algorithm {
    Corner = 1,
    EdgeLeft,
    EdgeRight,
    YellowCross,
    YellowEdges,
    YellowCorners,
}

impl Algorithm {
    /// The last two need a turn of the top to put its edges back by their centres.
    pub fn moves(self) -> &'static [Move] {
        const TEXTS: [&str; 6] = [
            "R' D' R D",
            "U' L' U L U F U' F'",
            "U R U' R' U' F' U F",
            "F R U R' U' F'",
            "R U R' U R U U R' U",
            "R U' L' U R' U' L U",
        ];
        static MOVES: LazyLock<[Vec<Move>; 6]> =
            LazyLock::new(|| TEXTS.map(|text| read_moves(text).expect("they are well written")));
        &MOVES[self as usize - 1]
    }

    /// What it does to the cube.
    fn effect(self) -> &'static str {
        match self {
            Self::Corner => {
                "Algorithm 1 swaps the top and the bottom corner at front right, and twists them. \
                 Six of it bring everything back, so it is repeated until the corner is right."
            }
            Self::EdgeLeft => {
                "Algorithm 2 takes the front left corner out, and puts it back together with the \
                 top front edge, so the first layer stays whole."
            }
            Self::EdgeRight => {
                "Algorithm 3 takes the front right corner out, and puts it back together with the \
                 top front edge. The edge that was in that slot comes to the top."
            }
            Self::YellowCross => {
                "Algorithm 4 flips two top edges and leaves the lower layers alone: a dot becomes \
                 an L, an L a line, and a line the cross."
            }
            Self::YellowEdges => {
                "Algorithm 5 and then U swap the front and the left edge on top, and keep the cross."
            }
            Self::YellowCorners => {
                "Algorithm 6 and then U move three top corners round, and leave the one at front \
                 left and all edges where they are."
            }
        }
    }

    fn name(self) -> String {
        let then_top = matches!(self, Self::YellowEdges | Self::YellowCorners);
        format!("algorithm {}{}", self as usize, if then_top { " and then U" } else { "" })
    }
}

#[derive(Clone, Default)]
pub struct Action {
    /// A turn of the whole cube.
    pub grip: Option<Move>,
    /// Turns that line pieces up.
    pub setup: Vec<Move>,
    /// An algorithm, and how many times.
    pub algorithm: Option<(Algorithm, usize)>,
    /// What to look for. `{U}` stands for the colour of the top centre, and so on.
    pub look: &'static str,
}

impl Action {
    /// Each way to hold the cube with the same face on top.
    pub fn grips() -> impl Iterator<Item = Self> {
        each_amount(Layers::Whole, Face::U).map(|grip| Self { grip, ..Self::default() })
    }

    /// This action with each amount of turning a face first.
    pub fn with_setups(self, face: Face) -> impl Iterator<Item = Self> {
        let set_up = move |turn| Self { setup: Vec::from_iter(turn), ..self.clone() };
        each_amount(Layers::Outer, face).map(set_up)
    }

    pub fn then(self, algorithm: Algorithm, times: usize, look: &'static str) -> Self {
        Self { algorithm: Some((algorithm, times)), look, ..self }
    }

    pub fn moves(&self) -> Vec<Move> {
        let repeated = self.algorithm.map(|(algorithm, times)| algorithm.moves().repeat(times));
        [self.grip.as_slice(), &self.setup, &repeated.unwrap_or_default()].concat()
    }

    fn why(&self) -> &'static str {
        match self.algorithm {
            Some((algorithm, _)) => algorithm.effect(),
            None if self.setup.is_empty() => "The algorithms of this stage work on the top layer.",
            None => {
                "Centres never move, so a piece is right when it matches the centres beside it."
            }
        }
    }

    /// Its moves, with each round of the algorithm apart.
    fn runs(&self) -> Vec<(String, String)> {
        let preparations = [("take hold", self.grip.as_slice()), ("line up", &self.setup)];
        let preparations = preparations.into_iter().filter(|(_, moves)| !moves.is_empty());
        let mut runs: Vec<_> =
            preparations.map(|(name, moves)| (name.to_owned(), written(moves))).collect();
        if let Some((algorithm, times)) = self.algorithm {
            runs.extend((1..=times).map(|round| {
                let count = if times > 1 { format!(", {round} of {times}") } else { String::new() };
                (format!("algorithm {}{count}", algorithm as usize), written(algorithm.moves()))
            }));
        }
        runs
    }

    /// The action in words and a picture, for a cube in the state `before`.
    pub fn explain(&self, before: &State) -> Step {
        let held = before.after_all(self.grip.as_slice());
        let colour = |face: Face| held.scheme[face.index()].name;
        let name_colour = |text: String, face: Face| {
            text.replace(&format!("{{{}}}", face.letter()), colour(face))
        };
        let mut step = Step::default();
        let how = self.grip.map(|grip| format!(": that is the {grip} below")).unwrap_or_default();
        step.hold =
            format!("Hold {} on top and {} in front{how}.", colour(Face::U), colour(Face::F));
        step.look = Face::ALL.into_iter().fold(self.look.to_owned(), name_colour);
        step.moves = written(&[self.grip.as_slice(), &self.setup].concat());
        step.runs = self.runs();
        step.why = self.why().to_owned();
        if let Some((algorithm, times)) = self.algorithm {
            let top = colour(Face::U);
            let (often, count) = match times {
                1 => Default::default(),
                _ => (
                    format!(
                        " over and over until that corner has {top} on top, which takes {times} rounds"
                    ),
                    times.to_string(),
                ),
            };
            let spelled = written(algorithm.moves());
            step.look += &format!(" Do {} ({spelled}){often}.", algorithm.name());
            let moves = format!("{} ({}){count}", step.moves, written(algorithm.moves()));
            moves.trim_start().clone_into(&mut step.moves);
        }
        step.picture = before.after_all(&self.moves()).picture();
        step
    }
}

fn each_amount(layers: Layers, face: Face) -> impl Iterator<Item = Option<Move>> {
    [0, 1, 3, 2]
        .into_iter()
        .map(move |quarters| (quarters > 0).then(|| Move::new(layers, face, quarters)))
}

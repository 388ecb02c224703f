//! The cube through its public interface. The min2phase crate is the second opinion.

mod beginner;
mod game;
mod methods;
mod notation;
mod pocket;
mod reid;
mod searches;
mod steps;

use std::sync::LazyLock;

use plywood_core::Signals;
use plywood_core::cache::Cache;
use plywood_core::puzzle::{Puzzle, Solution, SolveOptions};
use plywood_core::random::generator;
use plywood_cube::RubiksCube;

const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
const SUPERFLIP: &str = "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB";

static GAME: LazyLock<RubiksCube> = LazyLock::new(|| {
    RubiksCube::with_cache(Cache::at(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables")))
});

fn method(name: &str) -> SolveOptions {
    let mut options = SolveOptions::default();
    (options.method, options.threads) = (Some(name.to_owned()), 2);
    options
}

fn options(adjust: impl FnOnce(&mut SolveOptions)) -> SolveOptions {
    let mut options = SolveOptions::default();
    adjust(&mut options);
    options
}

fn try_solve(cube: &str, options: &SolveOptions) -> Result<Solution, plywood_core::Error> {
    GAME.solver(options)?.solve(cube, "", &Signals::new(), &mut |_| {})
}

fn solve(cube: &str, options: &SolveOptions) -> Solution {
    try_solve(cube, options).unwrap()
}

fn random_cubes(seed: u64, count: u64) -> impl Iterator<Item = String> {
    (0..count).map(move |index| GAME.random_state(&mut generator(seed, index)))
}

fn shared_cubes() -> Vec<String> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/cube/random.txt");
    std::fs::read_to_string(path).expect(path).lines().map(String::from).collect()
}

/// The facelets after face turns, by the peer.
fn peer_apply(facelets: &str, moves: &str) -> String {
    min2phase::apply_moves(&facelets.to_owned(), &moves.to_owned()).unwrap()
}

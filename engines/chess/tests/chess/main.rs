//! Chess through its public interface.

mod book;
mod engine;
mod fen;
mod moves;
mod second_opinion;

use plywood_chess::{Chess, Position};
use plywood_core::{Game, History};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn position(fen: &str) -> Position {
    Chess::default().read_position(fen, &mut Vec::new()).unwrap()
}

fn game(fen: &str, moves: &str) -> History<Position> {
    let mut history = History::new(position(fen));
    history.play_text(moves).unwrap();
    history
}

/// Property tests run the same cases every time.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

//! Lookups in bytes whose checksum is left aside, as if it had been forged. Tests and the fuzzer use it.

use plywood_core::random::{Generator, generator};
use rand::Rng;
use rand::seq::index::sample;

use super::Kind;
use super::material::Material;
use super::table::Decoder;
use crate::rules::{Board, Colour, Role, Square};

/// How many of 30 lookups find a value in a table with a name such as `KQvK`. None if it is refused.
pub fn look_up_in(name: &str, bytes: Vec<u8>, seed: u64) -> Option<usize> {
    let kind =
        if bytes.starts_with(&Kind::Results.mark()) { Kind::Results } else { Kind::Distances };
    let table = Decoder::parse(Box::new(bytes), Material::parse(name)?, kind)?;
    let mut rng = generator(seed, 0);
    let finds = |_: &u32| {
        let board = random_board(name, &mut rng);
        match kind {
            Kind::Results => table.result(&board).is_some(),
            Kind::Distances => table.distance(&board, rng.random()).is_some(),
        }
    };
    Some((0..30).filter(finds).count())
}

/// Some board with the pieces of a table's name. It need not be legal.
fn random_board(name: &str, rng: &mut Generator) -> Board {
    let mut board = Board::EMPTY;
    let mut squares = sample(rng, 48, name.len()).into_iter();
    for (colour, letters) in Colour::BOTH.into_iter().zip(name.split('v')) {
        for (letter, square) in letters.chars().zip(&mut squares) {
            let role = Role::from_letter(letter).unwrap();
            board.toggle(colour, role, Square::new(8 + square as u8).bit());
        }
    }
    board.mover = Colour::BOTH[rng.random_range(0..2)];
    board
}

//! The cube with two layers.

use plywood_core::puzzle::{Puzzle, SolveOptions};
use plywood_core::random::generator;
use plywood_core::{Game, Notation, Setup, Signals};
use plywood_cube::RubiksCube;

use crate::{SOLVED, peer_apply};

fn pocket() -> RubiksCube {
    RubiksCube::new(&Setup { variant: Some("2x2".to_owned()), rules: Vec::new() }).unwrap()
}

/// The corners that the peer's large cube has after these moves.
fn corners(moves: &str) -> String {
    peer_apply(SOLVED, moves)
        .chars()
        .enumerate()
        .filter(|(at, _)| [0, 2, 6, 8].contains(&(at % 9)))
        .map(|(_, face)| face)
        .collect()
}

#[test]
fn it_is_solved_in_the_fewest_moves_in_any_symbols() {
    let (game, signals) = (pocket(), Signals::new());
    let solver = game.solver(&SolveOptions::default()).unwrap();
    let solve = |cube: &str| solver.solve(cube, "", &signals, &mut |_| {}).unwrap();
    for index in 0..10 {
        let state = game.random_state(&mut generator(1, index));
        let scramble = game.scramble_to(&state, &signals).unwrap();
        assert_eq!(corners(&scramble), state);
        let (turned, found) = (format!("{scramble} D B'"), solve(&format!("{scramble} D B'")));
        let left = corners(&format!("{turned} {}", found.moves));
        assert!(
            left.as_bytes().chunks(4).all(|face| face == [face[0]; 4])
                && found.length <= 11
                && found.is_optimal()
        );
        let digits = String::from_iter(
            corners(&turned)
                .chars()
                .filter_map(|face| char::from_digit("URFDLB".find(face)? as u32, 10)),
        );
        assert_eq!(solve(&digits).length, found.length);
    }
    assert_eq!([solve("R L'").length, solve("x y D").length, solve("R L").length], [0, 1, 1]);
}

#[test]
fn what_it_cannot_be_or_do_is_refused() {
    let game = pocket();
    for (text, words) in [
        ("R M", "no slices"),
        ("UUUURRRRFFFFDDDDLLLLBBB", "24 facelets"),
        ("UUUFURRRFRFFDDDDLLLLBBBB", "twisted corner"),
    ] {
        let refusal = game.read_position(text, &mut Vec::new()).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    let net = "UU\nUU\nLL FF RR BB\nLL FF RR BB\nDD\nDD";
    assert_eq!(game.read_position(net, &mut Vec::new()).unwrap().write_position(), corners(""));
}

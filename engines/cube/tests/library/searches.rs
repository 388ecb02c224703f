use std::time::Duration;

use plywood_core::Signals;
use plywood_core::puzzle::Puzzle;
use plywood_core::random::generator;
use rand::Rng;

use crate::reid::Reid;
use crate::{
    GAME, SOLVED, SUPERFLIP, method, peer_apply, random_cubes, shared_cubes, solve, try_solve,
};

fn random_scramble(seed: u64, length: usize, moves: &[&str]) -> String {
    let mut rng = generator(seed, length as u64);
    (0..length).map(|_| moves[rng.random_range(0..moves.len())]).collect::<Vec<_>>().join(" ")
}

/// Quarter turns, each on another axis than the last, so that few can be saved.
fn dense_scramble(seed: u64, length: usize) -> String {
    let (mut rng, mut axis) = (generator(seed, 0), 0);
    let mut turn = |_| {
        axis = (axis + rng.random_range(1..3)) % 3;
        let turns = [["U", "U'", "D", "D'"], ["R", "R'", "L", "L'"], ["F", "F'", "B", "B'"]];
        turns[axis][rng.random_range(0..4)]
    };
    (0..length).map(&mut turn).collect::<Vec<_>>().join(" ")
}

fn assert_fast_solves(cubes: impl IntoIterator<Item = String>) {
    for cube in cubes {
        let solution = solve(&cube, &method("fast"));
        assert_eq!(peer_apply(&cube, &solution.moves), SOLVED);
        assert_eq!(solution.length, solution.moves.split_whitespace().count());
        assert!(solution.length <= 20, "{cube}");
    }
}

#[test]
fn fast_needs_twenty_moves_at_most() {
    assert_fast_solves(random_cubes(4, 300).chain([SUPERFLIP.to_owned()]));
    for moves in [
        &["U", "D'", "R2", "L2", "F2", "B2"][..],
        &["U2", "D2", "R2", "L2", "F2", "B2"],
        &["R", "U"],
    ] {
        assert_fast_solves(
            (0..4).map(|seed| peer_apply(SOLVED, &random_scramble(seed, 99, moves))),
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn fast_solves_the_shared_cubes() {
    assert_eq!(shared_cubes().len(), 1000);
    assert_fast_solves(shared_cubes());
}

#[test]
fn no_answer_is_longer_than_its_scramble() {
    for seed in 0..40 {
        let length = 11 + seed as usize % 9;
        let scramble = dense_scramble(seed, length);
        for text in [format!("{scramble} x y'"), scramble.replacen('R', "z r", 1), scramble] {
            assert!(solve(&text, &method("fast")).length <= length, "{text}");
        }
    }
}

#[test]
fn a_target_is_reached_by_every_method() {
    let (start, target) =
        (peer_apply(SOLVED, "R U F' D2 L"), peer_apply(SOLVED, "U2 D2 F2 B2 L2 R2"));
    for name in ["fast", "optimal", "beginner"] {
        let mut options = method(name);
        options.target = Some(target.clone());
        assert_eq!(peer_apply(&start, &solve(&start, &options).moves), target, "{name}");
        assert_eq!(solve(&target, &options).length, 0);
    }
}

#[test]
fn a_tighter_limit_is_met_or_shown_to_be_out_of_reach() {
    let mut options = method("fast");
    options.max_length = Some(19);
    assert!(random_cubes(5, 5).all(|cube| solve(&cube, &options).length <= 19));
    let cube = peer_apply(SOLVED, &dense_scramble(1, 13));
    let shortest = solve(&cube, &method("optimal")).length;
    options.max_length = Some(shortest as u32);
    assert_eq!(solve(&cube, &options).length, shortest);
    options.max_length = Some(shortest as u32 - 1);
    assert!(try_solve(&cube, &options).unwrap_err().to_string().contains("there is no solution"));
}

#[test]
fn a_looser_limit_saves_work() {
    let mut options = method("fast");
    let mut nodes = |most| {
        options.max_length = Some(most);
        random_cubes(6, 30).map(|cube| solve(&cube, &options).nodes).sum::<u64>()
    };
    assert!(nodes(22) < nodes(20));
    assert!(nodes(u32::MAX) > 0);
}

#[test]
fn time_finds_shorter_answers_and_ends_with_a_proof() {
    let cube = peer_apply(SOLVED, &dense_scramble(2, 14));
    let mut options = method("fast");
    options.time = Some(Duration::from_secs(600));
    let solution = solve(&cube, &options);
    assert!(solution.length <= 14 && solution.is_optimal());
}

#[test]
fn a_stopped_proof_gives_the_best_so_far() {
    let (signals, mut bounds) = (Signals::new(), Vec::new());
    let solver = GAME.solver(&method("optimal")).unwrap();
    let solution = solver.solve(SUPERFLIP, "", &signals, &mut |progress| {
        bounds.push(progress.at_least);
        if progress.at_least == 14 {
            signals.stop();
        }
    });
    let solution = solution.unwrap();
    assert!(bounds.is_sorted() && bounds.contains(&12));
    assert_eq!((solution.length, solution.is_optimal()), (20, false));
    assert_eq!(peer_apply(SUPERFLIP, &solution.moves), SOLVED);
}

#[test]
fn random_states_are_even_and_their_scrambles_lead_to_them() {
    const DRAWS: u64 = 12_000;
    let mut counts = [[0_u64; 6]; 54];
    for cube in random_cubes(7, DRAWS) {
        for (counts, face) in counts.iter_mut().zip(cube.chars()) {
            counts["URFDLB".find(face).unwrap()] += 1;
        }
    }
    // Five standard deviations.
    let moving = counts.iter().enumerate().filter(|(sticker, _)| sticker % 9 != 4);
    assert!(moving.flat_map(|(_, counts)| counts).all(|count| count.abs_diff(DRAWS / 6) < 205));
    for cube in random_cubes(7, 20) {
        assert_eq!(peer_apply(SOLVED, &GAME.scramble_to(&cube, &Signals::new()).unwrap()), cube);
    }
}

/// In quarter turns, each solver's answers still bound the other's.
#[test]
#[ignore = "needs Reid's solver, from the Debian package rubiks"]
fn optimal_agrees_with_reid() {
    let mut reid = Reid::start();
    let face_turns = |moves: &String| moves.split_whitespace().count();
    let quarter_turns = |moves: &String| face_turns(moves) + moves.matches('2').count();
    for seed in 0..12 {
        let cube = peer_apply(SOLVED, &dense_scramble(seed, 11 + seed as usize / 2));
        let (ours, theirs) = (solve(&cube, &method("optimal")), reid.solve(&cube));
        assert!(ours.is_optimal());
        assert_eq!(peer_apply(&cube, &theirs[0]), SOLVED);
        let their_best = theirs.iter().map(face_turns).min().unwrap();
        if reid.counts_face_turns {
            assert_eq!(ours.length, their_best, "{cube}");
        } else {
            assert!(ours.length <= their_best, "{cube}");
            assert!(quarter_turns(&ours.moves) >= quarter_turns(&theirs[0]), "{cube}");
        }
    }
}

#[test]
#[ignore = "needs ../shared, and builds a table of 1 GiB"]
fn tables_of_two_sizes_prove_the_same_length() {
    let cube = &shared_cubes()[4];
    let [small, default] = [Some(32), None].map(|memory| {
        let mut options = method("optimal");
        options.memory_mib = memory;
        solve(cube, &options)
    });
    assert!(small.is_optimal() && default.is_optimal());
    assert_eq!(small.length, default.length);
    assert_eq!(peer_apply(cube, &default.moves), SOLVED);
    assert!(default.nodes < small.nodes);
}

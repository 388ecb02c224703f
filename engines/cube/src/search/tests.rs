use std::collections::HashMap;
use std::sync::LazyLock;

use plywood_core::random::generator;

use super::*;
use crate::notation::read_cube;
use crate::size::Size;
use crate::tables::tests::{TABLES, basic, large, layers, wander};
use crate::turn::TurnSet;

/// Every cube within five moves, by distance.
static NEAR: LazyLock<Vec<Vec<Cube>>> = LazyLock::new(|| layers(TurnSet::ALL, 5, |cube| *cube));

/// The distance of a cube within ten moves, by breadth-first search from both ends.
fn distance(cube: &Cube) -> u32 {
    static DISTANCES: LazyLock<HashMap<Cube, u32>> = LazyLock::new(|| {
        (0..)
            .zip(&*NEAR)
            .flat_map(|(depth, layer)| layer.iter().map(move |&cube| (cube, depth)))
            .collect()
    });
    let meeting = |(depth, layer): (u32, &Vec<Cube>)| {
        layer.iter().find_map(|moves| Some(depth + DISTANCES.get(&cube.then(moves))?))
    };
    (0..).zip(&*NEAR).find_map(meeting).unwrap()
}

/// The shortest solution's length by the exact search alone.
fn exact_length(cube: &Cube, large_mib: Option<usize>, threads: usize) -> u32 {
    let exact = Exact { small: basic().phase_one, large: large_mib.map(large) };
    let best = Best::within(GODS_NUMBER);
    let finds =
        |&length: &u32| exact.run(cube, length, &best, threads, &Budget::default()).is_break();
    let length = (0..).find(finds).unwrap();
    assert_eq!((cube.after(&best.turns().unwrap()), best.length()), (Cube::SOLVED, length));
    length
}

fn fast_length(cube: &Cube) -> u32 {
    let found = solve(&TABLES, cube, None, Plan::QUICK, &Signals::new(), &mut |_| {}).unwrap();
    assert_eq!(cube.after(&found.turns), Cube::SOLVED);
    assert_eq!(found.at_least as usize, found.turns.len());
    found.at_least
}

#[test]
fn cubes_near_solved_get_their_distance() {
    let sizes: Vec<_> = NEAR.iter().map(Vec::len).collect();
    assert_eq!(sizes, [1, 18, 243, 3240, 43_239, 574_908]);
    for (depth, layer) in (0..).zip(&*NEAR) {
        for cube in layer.iter().step_by(1 + layer.len() / 4000) {
            assert_eq!(fast_length(cube), depth);
        }
    }
}

#[test]
fn within_ten_moves_all_searches_agree_with_breadth_first_search() {
    let mut rng = generator(5, 0);
    let two_axes = TurnSet::ALL.without(TurnSet::of_axis(2));
    for turns in [TurnSet::ALL, TurnSet::DOMINO, two_axes] {
        for length in (7..=10).cycle().take(12) {
            let cube = wander(turns, length, &mut rng);
            assert_eq!(
                [fast_length(&cube), exact_length(&cube, Some(32), 2)],
                [distance(&cube); 2]
            );
        }
    }
}

fn check_against_the_small_table(mib: usize) {
    let mut rng = generator(6, 0);
    for length in (11..=14).cycle().take(40) {
        let cube = wander(TurnSet::ALL, length, &mut rng);
        let shortest = exact_length(&cube, Some(mib), 2);
        assert!(shortest <= length);
        assert_eq!(shortest, exact_length(&cube, None, 1));
    }
}

#[test]
fn the_smallest_table_loses_no_solution() {
    check_against_the_small_table(32);
}

#[test]
#[ignore = "builds a table of 1 GiB"]
fn the_default_table_loses_no_solution() {
    check_against_the_small_table(1024);
}

#[test]
fn symmetry_loses_no_solution() {
    let cube_in_a_cube =
        read_cube("F L F U' R U F2 L2 U' L' B D' B' L2 U", Size::Three).unwrap().state.cube;
    assert!(exact_length(&cube_in_a_cube, Some(32), 2) <= 15);
    // Half a turn about the up-down axis leaves this one as it is.
    let twofold = read_cube("R L U F B D' R2 L2 U F' B' D R L", Size::Three).unwrap().state.cube;
    assert!(exact_length(&twofold, Some(32), 2) <= 14);
}

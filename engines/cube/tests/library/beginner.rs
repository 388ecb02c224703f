use plywood_core::{Game, History, Notation};

use crate::{GAME, SOLVED, method, peer_apply, random_cubes, shared_cubes, solve};

/// As the method prints them. The last two are followed by a turn of the top.
const ALGORITHMS: [&str; 6] = [
    "Ri Di R D",
    "Ui Li U L U F Ui Fi",
    "U R Ui Ri Ui Fi U F",
    "F R U Ri Ui Fi",
    "R U Ri U R U U Ri U",
    "R Ui Li U Ri Ui L U",
];

/// What must be solved after each stage, as the cube is then held: the top, the front, and the
/// bottom. The other sides are like the front.
const AIMS: [[&str; 3]; 7] = [
    [".x.xxx.x.", ".x..x....", "........."],
    ["xxxxxxxxx", "xxx.x....", "........."],
    [".........", "...xxxxxx", "xxxxxxxxx"],
    [".x.xxx.x.", "...xxxxxx", "xxxxxxxxx"],
    [".x.xxx.x.", ".x.xxxxxx", "xxxxxxxxx"],
    [".x.xxx.x.", ".x.xxxxxx", "xxxxxxxxx"],
    ["xxxxxxxxx", "xxxxxxxxx", "xxxxxxxxx"],
];

fn history(cube: &str) -> History<plywood_cube::State> {
    History::new(GAME.read_position(cube, &mut Vec::new()).unwrap())
}

#[test]
fn each_stage_meets_its_aim_with_the_taught_algorithms() {
    for cube in random_cubes(8, 200) {
        let solution = solve(&cube, &method("beginner"));
        let (mut by_stage, mut by_step) = (history(&cube), history(&cube));
        assert_eq!(solution.stages.len(), AIMS.len());
        for (index, (stage, [top, side, bottom])) in solution.stages.iter().zip(AIMS).enumerate() {
            by_stage.play_text(&stage.moves).unwrap();
            let facelets = by_stage.position().write_usual_position();
            let aim = [top, side, side, bottom, side, side].concat();
            let mut stickers = aim.chars().zip(facelets.chars().zip(SOLVED.chars()));
            assert!(
                stickers.all(|(aim, (is, home))| aim == '.' || is == home),
                "{cube}: {}",
                stage.name
            );
            for step in &stage.steps {
                by_step.play_text(&step.moves).unwrap();
                assert_eq!(step.picture, by_step.position().picture());
                assert!(step.hold.contains(if index < 2 {
                    "white on top"
                } else {
                    "yellow on top"
                }));
                assert!(!step.look.is_empty() && !step.look.contains('{'));
                let (setup, algorithm) = step.moves.split_once('(').unwrap_or((&step.moves, ""));
                assert!(setup.split_whitespace().count() <= if index == 0 { 8 } else { 2 });
                let is_taught =
                    |taught: &&str| algorithm.starts_with(&(taught.replace('i', "'") + ")"));
                assert!(algorithm.is_empty() || ALGORITHMS.iter().any(is_taught), "{algorithm}");
            }
            assert_eq!(by_step.position().write_usual_position(), facelets);
        }
        let joined = solution.stages.iter().flat_map(|stage| stage.moves.split_whitespace());
        assert!(joined.eq(solution.moves.split_whitespace()));
    }
}

#[test]
fn white_starts_on_top_however_the_cube_is_held() {
    for rotation in ["x", "x'", "x2", "z", "z'", "y"] {
        let solution = solve(&format!("R U F' D L2 B U' R2 {rotation}"), &method("beginner"));
        assert!(solution.stages[0].steps[0].hold.contains("white on top"), "{rotation}");
    }
}

fn assert_short_for_robots(cubes: &[String]) {
    let mut options = method("beginner");
    options.no_rotations = true;
    let mut moves = 0;
    for cube in cubes {
        let solution = solve(cube, &options);
        assert!(!solution.moves.contains(['x', 'y', 'z']));
        assert_eq!(peer_apply(cube, &solution.moves), SOLVED);
        let with_rotations = solve(cube, &method("beginner")).length;
        assert!(solution.length <= with_rotations);
        moves += with_rotations;
    }
    assert!(moves < 150 * cubes.len());
}

#[test]
fn robots_get_face_turns_only() {
    assert_short_for_robots(&random_cubes(9, 200).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_cubes_take_under_150_moves_on_average() {
    assert_short_for_robots(&shared_cubes());
}

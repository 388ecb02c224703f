//! CFOP and Roux, cases to practise on, and the review of a solution.

use plywood_core::puzzle::Puzzle;
use plywood_core::random::generator;
use plywood_core::{Game, Notation, Signals};

use crate::{GAME, SOLVED, method, options, peer_apply, random_cubes, solve};

fn facelets(cube: &str) -> String {
    GAME.read_position(cube, &mut Vec::new()).unwrap().write_usual_position()
}

#[test]
fn each_method_solves_in_its_stages_and_its_review_finds_them_again() {
    for (name, title, cube) in [("cfop", "CFOP", 30), ("roux", "Roux", 31)]
        .map(|(name, title, seed)| (name, title, random_cubes(seed, 1).collect::<String>()))
    {
        let mut in_face_turns = method(name);
        (in_face_turns.no_rotations, in_face_turns.colour) = (true, Some("all".into()));
        assert_eq!(peer_apply(&cube, &solve(&cube, &in_face_turns).moves), SOLVED);

        let mut on_white = method(name);
        on_white.colour = Some("white".into());
        let found = solve(&cube, &on_white);
        assert!(
            found.stages.len() == 7 && found.moves.starts_with('z') && found.length < 85,
            "{found:?}"
        );
        let reviewed = GAME
            .review(
                &format!("Scramble: {cube}\r\n\r\n{} // all of it\r\n", found.moves),
                &Signals::new(),
            )
            .unwrap();
        assert_eq!((reviewed.method, reviewed.solved, &*reviewed.rest), (title, true, ""));
        // A block is done as soon as it stands, before it is turned to the bottom.
        let to_bottom = if name == "roux" { " L2" } else { "" };
        assert_eq!(reviewed.stages[0].moves.clone() + to_bottom, found.stages[0].moves);
        assert_eq!(reviewed.stages[0].shortest_length, Some(reviewed.stages[0].length));
        assert_eq!(reviewed.stages.iter().map(|stage| stage.length).sum::<u32>(), reviewed.length);
    }
}

#[test]
fn a_review_sets_the_shorter_way_beside_a_detour_and_tells_of_a_slip() {
    let review = |text| GAME.review(text, &Signals::new());
    let reviewed = review("F2 R2 U\nU U U R R F2 U").unwrap();
    assert!(
        !reviewed.solved && reviewed.stages[0].shortest_length < Some(reviewed.stages[0].length)
    );
    assert!(review("R U").unwrap_err().to_string().contains("the solution on the lines after"));
    assert!(review("R U\n\nU' Q").unwrap_err().to_string().contains("line 3"));
}

#[test]
fn a_case_is_the_one_that_its_well_known_algorithm_solves() {
    let known = [
        ("oll-27", "R U R' U R U2 R'", 9),
        ("OLL 45", "F R U R' U' F'", 9),
        ("t-perm", "R U R' U' R' F R2 U' R' U' R U R' F'", 54),
        ("pll-ua", "R U' R U R U R U' R' U' R2", 54),
    ];
    for ((name, algorithm, stickers), seed) in known.into_iter().zip(0..) {
        let cube = GAME.random_case(name, &mut generator(seed, 0)).unwrap();
        let turns = ["", "U", "U2", "U'"];
        let mut tries = turns
            .iter()
            .flat_map(|before| turns.map(|after| format!("{before} {algorithm} {after}")));
        assert!(
            cube != SOLVED
                && tries.any(|moves| peer_apply(&cube, &moves)[..stickers] == SOLVED[..stickers]),
            "{name}"
        );
    }
}

#[test]
fn every_name_gives_a_real_cube_and_a_cross_has_its_length() {
    for name in GAME.menu().cases {
        let cube = GAME.random_case(&name, &mut generator(1, 0)).unwrap();
        assert!(facelets(&cube) == cube && cube != SOLVED, "{name}");
        if let Some(length) = name.strip_prefix("cross-") {
            assert_eq!(
                solve(&cube, &options(|it| it.step = Some("cross".into()))).length.to_string(),
                length
            );
        } else if name.contains("ll") && !name.starts_with("cmll") {
            assert_eq!(cube[27..36], SOLVED[27..36], "{name}");
        }
    }
    assert!(GAME.random_case("oll-58", &mut generator(1, 0)).is_err());
}

#[test]
fn the_likeliest_slip_is_named_and_repaired() {
    for cube in random_cubes(32, 10) {
        let upside_down = [&cube[..45], &String::from_iter(cube[45..].chars().rev())].concat();
        let one_wrong =
            [&cube[..10], if &cube[10..11] == "U" { "F" } else { "U" }, &cube[11..]].concat();
        for (misread, slip) in [
            (upside_down, "the back face was read upside down"),
            (one_wrong, "row 1, column 2 of the right face"),
        ] {
            assert!(
                GAME.repairs(&misread)
                    .iter()
                    .any(|repair| repair.state == cube && repair.slip.contains(slip)),
                "{misread}"
            );
            let refusal = GAME.read_position(&misread, &mut Vec::new()).unwrap_err().to_string();
            assert!(refusal.contains(slip) && refusal.contains(&cube), "{refusal}");
        }
    }
}

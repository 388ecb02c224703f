//! Steps, masks, sets of moves and lists. The peer plays the moves, and its stickers are looked at.

use std::collections::BTreeSet;

use plywood_core::puzzle::{Solution, SolveOptions};

use crate::{SOLVED, options, peer_apply, random_cubes, solve, try_solve};

/// The stickers of the bottom's edges.
const CROSS: [usize; 8] = [28, 30, 32, 34, 16, 25, 43, 52];

fn shows(facelets: &str, stickers: &[usize]) -> bool {
    stickers.iter().all(|&at| facelets.as_bytes()[at] == SOLVED.as_bytes()[at])
}

/// Whether the edges can be solved without quarter turns of the front and the back.
fn is_oriented(facelets: &str) -> bool {
    let edges = [
        (1, 46),
        (3, 37),
        (5, 10),
        (7, 19),
        (28, 25),
        (30, 43),
        (32, 16),
        (34, 52),
        (21, 41),
        (23, 12),
        (48, 14),
        (50, 39),
    ];
    edges.iter().all(|&(first, second)| {
        let [first, second] = [first, second].map(|at| facelets.as_bytes()[at]);
        !b"RL".contains(&first) && !b"UD".contains(&second)
    })
}

fn moves_of(solution: &Solution) -> BTreeSet<String> {
    solution.choices.iter().map(|choice| choice.moves.clone()).collect()
}

/// The slow and obvious twin: all sequences in their usual order that end at the goal, and not before.
fn all_ways(
    cube: &str,
    so_far: &str,
    most: usize,
    is_goal: fn(&str) -> bool,
    found: &mut BTreeSet<String>,
) {
    if is_goal(cube) {
        found.insert(so_far.trim().to_owned());
        return;
    }
    let last = so_far.split(' ').next_back().and_then(|mv| "URFDLB".find(mv.get(..1)?));
    let faces = "URFDLB"
        .chars()
        .enumerate()
        .filter(|&(face, _)| most > 0 && last != Some(face) && last != Some(face + 3));
    for mv in faces.flat_map(|(_, face)| ["", "2", "'"].map(|turn| format!("{face}{turn}"))) {
        all_ways(&peer_apply(cube, &mv), &format!("{so_far} {mv}"), most - 1, is_goal, found);
    }
}

#[test]
fn the_shortest_crosses_and_orientations_are_those_of_brute_force() {
    let has_cross: fn(&str) -> bool = |cube| shows(cube, &CROSS);
    let goals = [("cross", has_cross), ("eo-fb", is_oriented)];
    for scramble in ["R F D", "F2 L B' D", "B U F' R"] {
        for (step, is_goal) in goals {
            let found =
                solve(scramble, &options(|it| (it.step, it.all) = (Some(step.into()), true)));
            let mut expected = BTreeSet::new();
            all_ways(&peer_apply(SOLVED, scramble), "", found.length, is_goal, &mut expected);
            assert!(found.is_optimal());
            assert_eq!(moves_of(&found), expected, "{step} of {scramble}");
        }
    }
}

#[test]
fn a_longer_list_has_no_padded_twins() {
    for cube in random_cubes(20, 3) {
        let found =
            solve(&cube, &options(|it| (it.step, it.lines) = (Some("cross".into()), Some(30))));
        assert!(
            moves_of(&found).len() == 30 && found.choices.is_sorted_by_key(|choice| choice.length)
        );
        for moves in moves_of(&found) {
            let moves = Vec::from_iter(moves.split(' '));
            let without = |at: usize| {
                [&moves[..at], moves.get(at + 1..).unwrap_or_default()].concat().join(" ")
            };
            let solving =
                (0..=moves.len()).filter(|&at| shows(&peer_apply(&cube, &without(at)), &CROSS));
            assert!(solving.eq([moves.len()]), "{moves:?}");
        }
    }
}

#[test]
fn both_searches_list_the_same_solutions_of_a_whole_cube() {
    for (scramble, most) in
        [("R2 L2 U2 D2 F2 B2", 8), ("R2 U2 R2 U2", 8), ("R U R' U' R U R' U'", 9)]
    {
        let list = |mask: Option<&str>| {
            options(|it| {
                (it.all, it.max_length, it.mask) = (true, Some(most), mask.map(Into::into))
            })
        };
        let by_tables = moves_of(&solve(scramble, &list(None)));
        assert_eq!(by_tables, moves_of(&solve(scramble, &list(Some("all")))), "{scramble}");
        assert!(
            by_tables
                .iter()
                .all(|moves| peer_apply(SOLVED, &format!("{scramble} {moves}")) == SOLVED)
        );
    }
    let cube = random_cubes(21, 1).collect::<String>();
    let found = moves_of(&solve(&cube, &options(|it| it.lines = Some(3))));
    assert!(found.len() == 3 && found.iter().all(|moves| peer_apply(&cube, moves) == SOLVED));
}

#[test]
fn the_steps_of_fewest_moves_lead_to_a_solved_cube() {
    let mut cube = random_cubes(22, 1).collect::<String>();
    for (step, quarters) in
        [("eo-fb", "URFDLB"), ("eo-dr-ud", "URDL"), ("htr", "UD"), ("htr-finish", "")]
    {
        let found = solve(&cube, &options(|it| it.step = Some(step.into())));
        assert!(
            found.moves.split(' ').all(|mv| mv.ends_with('2') || quarters.contains(&mv[..1])),
            "{step}: {}",
            found.moves
        );
        cube = peer_apply(&cube, &found.moves);
        assert!(is_oriented(&cube) && found.after == cube && found.is_optimal());
    }
    assert_eq!(cube, SOLVED);
    let chained = solve("R U F' L D2 B", &options(|it| it.step = Some("dr-finish".into())));
    assert_eq!(peer_apply(SOLVED, &format!("R U F' L D2 B {}", chained.moves)), SOLVED);
}

#[test]
fn moves_on_the_inverse_work_as_premoves() {
    let scramble = "R' U' F D2 L B' R2 U F L' D B2 R U' F";
    let orient = |niss| {
        options(|it| {
            (it.step, it.all, it.max_length, it.niss) = (Some("eo-fb".into()), true, Some(6), niss)
        })
    };
    let [plain, both] = [false, true].map(|niss| moves_of(&solve(scramble, &orient(niss))));
    assert!(both.is_superset(&plain) && both.iter().any(|moves| moves.contains(" (")));
    for moves in both {
        let (normal, inverse) = moves.trim_end_matches(')').split_once('(').unwrap_or((&moves, ""));
        let undone =
            inverse.split_whitespace().rev().flat_map(|mv| [mv; 3]).collect::<Vec<_>>().join(" ");
        assert!(
            is_oriented(&peer_apply(SOLVED, &format!("{undone} {scramble} {normal}"))),
            "{moves}"
        );
    }
}

#[test]
fn a_colour_picks_the_face_and_all_pick_the_shortest() {
    let cross = |cube: &str, colour: &str| {
        solve(
            cube,
            &options(|it| (it.step, it.colour) = (Some("cross".into()), Some(colour.into()))),
        )
    };
    for cube in random_cubes(23, 3) {
        assert!(shows(
            &peer_apply(&cube, &cross(&cube, "white").moves),
            &[1, 3, 5, 7, 10, 19, 37, 46]
        ));
        let least = ["U", "R", "green", "yellow", "o", "back"]
            .map(|colour| cross(&cube, colour).length)
            .into_iter()
            .min();
        assert_eq!(Some(cross(&cube, "all").length), least);
    }
}

#[test]
fn a_mask_of_stickers_is_the_same_as_one_of_pieces() {
    let stickers: String =
        (0..54).map(|at| if CROSS.contains(&at) { &SOLVED[at..=at] } else { "-" }).collect();
    let cube = random_cubes(24, 1).collect::<String>();
    let [by_stickers, by_pieces] = [&stickers, "df, dr, BD, DL"].map(|mask| {
        moves_of(&solve(&cube, &options(|it| (it.mask, it.all) = (Some(mask.into()), true))))
    });
    assert_eq!(by_stickers, by_pieces);
    assert!(by_pieces.iter().all(|moves| shows(&peer_apply(&cube, moves), &CROSS)));
}

fn with_moves(move_set: Option<&str>, metric: &str) -> SolveOptions {
    options(|it| (it.move_set, it.metric) = (move_set.map(Into::into), Some(metric.into())))
}

#[test]
fn known_algorithms_have_their_lengths_in_each_metric() {
    let h_perm = "M2 U M2 U2 M2 U M2";
    for (case, move_set, metric, length) in [
        (h_perm, Some("M,U"), "stm", 7),
        (h_perm, Some("<M, U>"), "htm", 11),
        ("R U R' U R U2 R'", Some("R,U"), "htm", 7),
        ("R U R' U R U2 R'", None, "qtm", 8),
        ("R U' R U R U R U' R' U' R2", Some("R,U"), "htm", 11),
        ("M2 E2 S2", None, "stm", 3),
        ("M U", Some("M U"), "stm", 2),
        ("Rw U R' U' Rw' F R F'", Some("r,R,U,F"), "htm", 8),
    ] {
        let found = solve(case, &with_moves(move_set, metric));
        assert_eq!((found.length, found.is_optimal()), (length, true), "{case}: {}", found.moves);
        assert_eq!(solve(&format!("{case} {}", found.moves), &SolveOptions::default()).length, 0);
    }
}

#[test]
fn a_goal_out_of_reach_is_refused_with_its_reason() {
    for (case, move_set, reason) in [
        ("L", "R,U", "none of them moves it"),
        ("F R U R' U' F'", "R,U,L", "cannot flip"),
        ("R U R' U' R' F R2 U' R' U' R U R' F'", "R,U", "cannot arrange the corners"),
        ("R", "R2,U2,F2,D2,L2,B2", "cannot"),
    ] {
        let refusal = try_solve(case, &with_moves(Some(move_set), "htm")).unwrap_err().to_string();
        assert!(refusal.contains("cannot reach the goal") && refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn options_that_make_no_sense_are_named() {
    let text = |text: &str| Some(text.to_owned());
    for (options, words) in [
        (options(|it| it.step = text("crass")), "no step 'crass'"),
        (options(|it| it.step = text("oll")), "needs the first two layers"),
        (options(|it| it.mask = text("DF UD")), "'UD' is no piece"),
        (options(|it| it.mask = text("DF:upright")), ":oriented"),
        (options(|it| it.mask = Some("R".repeat(54))), "sticker 1 is R"),
        (options(|it| it.move_set = text("R,x")), "whole cube"),
        (options(|it| it.metric = text("atm")), "no metric"),
        (options(|it| it.colour = text("white")), "--colour is for"),
        (options(|it| (it.step, it.colour) = (text("cross"), text("pink"))), "'pink'"),
        (options(|it| (it.method, it.all) = (text("cfop"), true)), "one solution"),
        (options(|it| (it.move_set, it.niss) = (text("M,U"), true)), "only face turns"),
        (
            options(|it| (it.step, it.max_length) = (text("cross"), Some(1))),
            "there is no solution within",
        ),
    ] {
        let refusal = try_solve("R F D L", &options).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

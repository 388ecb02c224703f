use plywood_core::{Game, InputError, Notation};

use crate::{GAME, SOLVED, peer_apply, random_cubes};

fn read(text: &str) -> Result<String, InputError> {
    GAME.read_position(text, &mut Vec::new()).map(|state| state.write_usual_position())
}

fn assert_refused(text: &str, words: &str) {
    let error = read(text).expect_err(text).to_string();
    assert!(error.contains(words), "{text}: {error}");
}

fn swapped(facelets: &str, pairs: &[(usize, usize)]) -> String {
    let mut bytes = facelets.as_bytes().to_vec();
    pairs.iter().for_each(|&(a, b)| bytes.swap(a, b));
    String::from_utf8(bytes).unwrap()
}

#[test]
fn what_cubers_paste_means_what_they_expect() {
    for (pasted, plain) in [
        ("R’ U‘ F´ D` L′ Bi", "R' U' F' D' L' B'"),
        ("RUR'U'", "R U R' U'"),
        ("R2' U'2 F3 D1 L3' B²", "R2 U2 F' D L B2"),
        ("(R U) [F] {D}, L\u{A0}B", "R U F D L B"),
        ("R // the cross\r\nU // F2L", "R U"),
        ("\"R U'\"", "R U'"),
        ("(R U)2 (F D)' (L)*3", "R U R U D' F' L'"),
        ("[R, U]", "R U R' U'"),
        ("[F: [R, U]]", "F R U R' U' F'"),
        ("x U x' y F y' z U z'", "F R L"),
        ("M x E y S z'", "R L' U D' F' B"),
        ("Rw x' r x' u2 y2 b' z'", "L L D2 F'"),
        ("[r] U [l] [ u' ] F [d'] [f2] U [b2]", "F L D"),
        ("R/*0*/ U/* a // b\n */ . . F'.", "R U F'"),
        ("1. R U\n2) F 3. D", "R U F D"),
        ("F1 D3 R2 (3f*)", "F D' R2"),
        ("x R", "R"),
        ("R y", "F"),
        ("x y", ""),
        (&"RU".repeat(105), ""),
        (&"R U F D L B' ".repeat(9)[..101], &"R U F D L B' ".repeat(9)[..101]),
    ] {
        assert_eq!(read(pasted).unwrap(), peer_apply(SOLVED, plain), "{pasted}");
    }
}

#[test]
fn a_scramble_of_54_symbols_is_no_state() {
    let scramble = "R U' F2 D L' B ".repeat(6);
    assert_eq!(read(&scramble).unwrap(), peer_apply(SOLVED, &scramble));
    assert_refused(&scramble.replacen('B', "Q", 1), "'Q' (word 6)");
}

#[test]
fn bad_moves_are_named() {
    for (text, words) in [
        ("R U 2'", "'2'' (word 3)"),
        ("RUQ", "'RUQ' (word 1, character 3)"),
        ("R4", "'R4'"),
        (" // nothing", "is empty"),
        ("R /* open", "'/*'"),
        ("R22", "'R22'"),
        ("R''", "'R'''"),
        ("3Rw", "'3Rw'"),
        ("R U)", "'U)'"),
        ("(R U", "never closed"),
        ("(R U)x2", "repeat or a rotation"),
        ("[R: U, F]", "own brackets"),
        ("((R U)999)999", "at most"),
        ("(R)99999999999999999999999", "at most"),
        (&"(".repeat(100_000), "cannot read"),
    ] {
        assert_refused(text, words);
    }
}

#[test]
fn any_six_symbols_case_and_spacing_give_the_same_state() {
    for cube in random_cubes(1, 50) {
        for symbols in ["urfdlb", "WRGYOB", "ybrwgo", "012345", "DLBURF", "⬜🟥🟩🟨🟧🟦"]
        {
            let symbol = |face| symbols.chars().nth("URFDLB".find(face).unwrap()).unwrap();
            let painted: Vec<_> = cube.chars().map(symbol).collect();
            for width in [1, 9, 54] {
                let rows: Vec<String> = painted.chunks(width).map(String::from_iter).collect();
                assert_eq!(read(&rows.join(" \n")).unwrap(), cube);
            }
        }
        assert_eq!(read(&(cube[..20].to_lowercase() + &cube[20..])).unwrap(), cube);
    }
}

#[test]
fn the_net_and_its_order_of_faces_give_the_same_state() {
    for cube in random_cubes(4, 50) {
        let face = |letter| &cube[9 * "URFDLB".find(letter).unwrap()..][..9];
        let rows = |faces: &str| -> String {
            let row = |at| faces.chars().map(|name| &face(name)[at..at + 3]).collect::<String>();
            [0, 3, 6].map(|at| row(at).replace("", " ") + "\n").concat()
        };
        assert_eq!(read(&["U", "LFRB", "D"].map(rows).join("\n")).unwrap(), cube);
        let (unfolded, mut warnings) = (String::from_iter("ULFRBD".chars().map(face)), Vec::new());
        assert_eq!(GAME.read_position(&unfolded, &mut warnings).unwrap().write_position(), cube);
        assert!(warnings[0].contains("U L F R B D"));
    }
}

#[test]
fn a_state_with_a_slip_never_passes_for_a_scramble() {
    for cube in random_cubes(2, 50).chain([SOLVED.to_owned()]) {
        assert_refused(&cube[1..], "this has 53");
        assert_refused(&cube[9..].to_lowercase(), "this has 45");
        assert_refused(&format!("{cube}U"), "this has 55");
        assert_refused(&cube.repeat(2), "this has 108");
        assert_refused(&cube[1..].replace("", " "), "this has 53");
        assert_refused(&cube[1..].replace('U', "0"), "this has 53");
        assert_refused(&format!("?{}", &cube[1..]), "facelet 1, on the top face");
    }
}

#[test]
fn impossible_cubes_are_refused_with_the_cause() {
    for cube in random_cubes(3, 50).chain([SOLVED.to_owned()]) {
        assert_refused(&swapped(&cube, &[(8, 9), (8, 20)]), "twisted corner");
        assert_refused(&swapped(&cube, &[(7, 19)]), "flipped edge");
        assert_refused(&swapped(&cube, &[(7, 5), (19, 10)]), "two pieces swapped");
        assert_refused(&swapped(&cube, &[(9, 20)]), "does not exist: the top-right-front corner");
        let other = if cube.starts_with('U') { 'D' } else { 'U' };
        assert_refused(&format!("{other}{}", &cube[1..]), "wrong count of a colour");
    }
    assert_refused(&swapped(SOLVED, &[(4, 9)]), "top and right centres");
    assert_refused(&swapped(SOLVED, &[(19, 28)]), "does not exist: the top-front edge");
    assert_refused(&swapped(SOLVED, &[(10, 25)]), "edge 'UF' is at both");
}

#[test]
fn a_twisted_corner_is_mended_the_way_the_error_says() {
    // The top sticker of the top-right-front corner has gone clockwise, to the right face.
    assert_refused("UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB", "counter-clockwise");
}

#[test]
fn a_stray_semicolon_hides_no_moves() {
    assert!(GAME.read_epd("R U; D2", &mut Vec::new()).is_err());
    assert_eq!(GAME.read_epd("R U ;D2 243", &mut Vec::new()).unwrap().1.len(), 1);
}

#[test]
fn a_cube_whose_centres_have_moved_keeps_its_colours_in_its_text() {
    let state = |text: &str| GAME.read_position(text, &mut Vec::new()).unwrap();
    let [wide, left] = ["Rw", "L"].map(state);
    assert_eq!(wide.write_usual_position(), left.write_usual_position());
    assert_ne!(wide.picture(), left.picture());
    assert_eq!(state(&wide.write_position()).picture(), wide.picture());
}

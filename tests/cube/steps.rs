//! Steps, cases, reviews and a real cube, from the command line.

use serde_json::json;

use crate::{CACHE, plywood, run, shared};

#[test]
fn a_list_has_its_solutions_shortest_first_with_their_places() {
    let args = ["solve", "cube", "R F D", "--step", "cross", "--colour", "all", "--lines", "3"];
    let found = shared(&[&args[..], &["--json"]].concat()).object();
    assert_eq!(found["solutions"][0], found["solution"]);
    assert_eq!(
        [&found["solutions"], &found["lengths"], &found["places"]]
            .map(|list| list.as_array().unwrap().len()),
        [3; 3]
    );
    assert!(shared(&args).stdout.contains("3 solutions"));
    assert_eq!(shared(&["solve", "cube", "L", "--move-set", "R,U"]).code, 2);
    assert!(
        shared(&["solve", "wolf", "--move-set", "R,U"])
            .stderr
            .contains("--move-set is for puzzles")
    );
}

#[test]
fn the_small_cube_and_a_case_are_scrambled_and_solved() {
    for (scramble, solve) in
        [(["--variant", "2x2"], ["--variant", "2x2"]), (["--case", "cross-4"], ["--step", "cross"])]
    {
        let made =
            shared(&[&["scramble", "cube", "--json", "--seed", "1"], &scramble[..]].concat())
                .object();
        let moves = made["scramble"].as_str().unwrap();
        let found = shared(&[&["solve", "cube", "--json", moves], &solve[..]].concat()).object();
        assert_eq!((&found["facelets"], &found["optimal"]), (&made["facelets"], &json!(true)));
    }
}

#[test]
fn a_real_cube_is_asked_for_repaired_and_entered_again() {
    // After R U, in the order front, right, back, left, top, bottom; the top is upside down.
    let misread = "RRR GGY GGY\nWBB RRR RRR\nOOO WBB WBB\nGGY OOO OOO\nggg www www\nYYB YYB YYB\n";
    let after_r = "ggy ggy ggy\nred red red red red red red red red\nwbb wb\nwbb wbb wbb\nooooooooo\nwwg wwg wwg\nyyb yyb yyb\n";
    let mut command = plywood(CACHE, &["solve", "cube", "--ask", "--json"]);
    let ran = run(command.write_stdin(format!("{misread}y\nagain\n{after_r}\n")));
    assert!(
        ran.stderr.contains("the top face was read upside down?") && ran.stderr.contains("has 5"),
        "{}",
        ran.stderr
    );
    assert_eq!(
        Vec::from_iter(ran.objects().iter().map(|found| found["solution"].clone())),
        ["U' R'", "R'"]
    );
    assert_eq!(run(command.write_stdin("RRR GGY GGY\n")).code, 2);
}

#[test]
fn a_reconstruction_is_split_into_its_stages() {
    let text = "\u{FEFF}Scramble: R U R' F2\r\n\r\nF F // cross\r\nR U U U R' // pair\r\n";
    let reviewed =
        run(plywood(CACHE, &["annotate", "cube", "-", "--json"]).write_stdin(text)).object();
    assert_eq!(
        (&reviewed["method"], &reviewed["solved"], &reviewed["length"]),
        (&json!("CFOP"), &json!(true), &json!(7))
    );
    assert_eq!(
        (&reviewed["stages"][0]["moves"], &reviewed["stages"][0]["shortest"]),
        (&json!("F F"), &json!("F2"))
    );
}

//! `plywood perft --against`

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Finished, PLYWOOD, Scratch, mock_engine};

pub fn compare(engine: &str, flags: &[&str]) -> Finished {
    let mut command = Command::new(PLYWOOD);
    command.args(["perft", "chess", "--against", engine]).args(flags).output().unwrap().into()
}

fn with_bug(bug: &str, flags: &[&str]) -> Finished {
    compare(&format!("{} bug={bug}", mock_engine()), flags)
}

#[test]
fn a_sound_engine_agrees() {
    let found = with_bug("none", &["--depth", "4", "--json"]).expect_code(0).json();
    assert_eq!((&found["agrees"], &found["nodes"]), (&json!(true), &json!(197_281)));
}

#[test]
fn the_walk_ends_at_the_missing_move() {
    let position = "rnbqkbnr/p1pppp1p/8/Pp4p1/8/8/1PPPPPPP/RNBQKBNR w KQkq b6 0 3";
    let flags = ["--moves", "a4 g5", "--depth", "6"];
    let text = with_bug("no-en-passant", &flags).expect_code(1).stdout;
    assert!(text.contains(position) && text.contains("missing: a5b6"), "{text}");
    let found =
        with_bug("no-en-passant", &[&flags[..], &["--json"]].concat()).expect_code(1).json();
    let expected = json!({
        "agrees": false, "depth": 3, "position": position, "moves": ["a4a5", "b7b5"],
        "missing": ["a5b6"], "extra": [],
    });
    assert_eq!(found, expected);
}

#[test]
fn a_move_listed_twice_is_extra() {
    let flags = ["--fen", "4k3/3p4/8/4P3/8/8/8/4K3 b - -", "--depth", "3", "--json"];
    let found = with_bug("double-en-passant", &flags).expect_code(1).json();
    assert_eq!((&found["moves"], &found["extra"]), (&json!(["d7d5"]), &json!(["e5d6"])));
}

#[test]
fn counts_that_contradict_each_other_are_a_disagreement_too() {
    let text = with_bug("miscount", &["--depth", "3"]).expect_code(1).stdout;
    assert!(text.contains("contradict"), "{text}");
}

#[test]
fn an_engine_that_cannot_count_is_bad_input() {
    with_bug("no-perft", &["--depth", "1"])
        .expect_code(2)
        .expect_message("does not know `go perft`");
    compare("no-such-engine", &["--depth", "1"]).expect_code(2).expect_message("no such program");
}

#[test]
fn each_line_of_a_suite_is_compared() {
    let scratch = Scratch::new();
    let kings = "k7/8/8/8/8/8/8/K7 w - -";
    scratch
        .write("suite", format!("{kings} ;D2 9\n4k3/3p4/8/4P3/8/8/8/4K3 b - -\n{kings} ;D1 4\n"));
    let suite = scratch.path("suite").display().to_string();
    let found = with_bug("no-en-passant", &["--suite", &suite, "--depth", "3", "--json"]);
    let text = found.expect_code(1).stdout;
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&lines[0]["ok"], &lines[0]["nodes"]), (&json!(true), &json!(9)));
    assert_eq!((&lines[1]["ok"], &lines[1]["missing"]), (&json!(false), &json!(["e5d6"])));
    assert_eq!((&lines[2]["ok"], &lines[2]["expected"]), (&json!(false), &json!(4)));
    assert_eq!(lines[3], json!({ "passed": 1, "failed": 2 }));
}

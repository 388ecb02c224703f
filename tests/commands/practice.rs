//! `plywood practice`

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Run, plywood, root, run, run_with_input};

/// Ann drops a knight at her third move, and Bob walks into a mate.
const GAMES: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Nxe5 Nxe5 *\n\n\
    [White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";

struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::write(desk.path("games.pgn"), GAMES).unwrap();
        desk
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn practise(&self, flags: &[&str], typed: &str) -> Run {
        let deck = self.path("deck.json");
        run_with_input(
            &[&["practice", "chess", "--deck", &deck, "--depth", "7", "--json"], flags].concat(),
            typed,
        )
    }

    fn of(&self, player: &str, typed: &str) -> Vec<Value> {
        self.practise(&[&self.path("games.pgn"), "--player", player], typed).json()
    }
}

#[test]
fn a_missed_puzzle_comes_back_and_any_good_move_puts_it_off() {
    let desk = Desk::new();
    let [set, missed, standing] = &desk.of("Ann", "Ke9\nBa6\n")[..] else { panic!() };
    assert_eq!(
        [&set["played"], &missed["is_good"], &standing["due"]],
        [&json!("f3e5"), &json!(false), &json!(1)]
    );
    assert!(missed["remark"].as_str().unwrap().contains("the bishop on a6 hangs"), "{missed}");
    let other = if missed["line"][0] == "b1c3" { "Bc4" } else { "Nc3" };
    let [_, solved, standing] = &desk.of("Ann", other)[..] else { panic!() };
    assert_eq!(
        [&solved["is_good"], &standing["puzzles"], &standing["due"]],
        [&json!(true), &json!(1), &json!(0)]
    );
    assert_eq!(desk.of("Ann", "").len(), 1, "nothing is due, and no game is drawn from twice");
    assert_eq!(desk.of("Bob", "Nf6")[1]["is_good"], false);
}

#[test]
fn progress_survives_a_kill_and_a_deck_has_one_user_at_a_time() {
    let desk = Desk::new();
    let mut command =
        plywood(&["practice", "chess", &desk.path("games.pgn"), "--deck", &desk.path("deck.json")]);
    let mut child = command
        .args(["--depth", "7", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "Bb5{}", "\n".repeat(9000)).unwrap();
    let answer = BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    assert!(answer.contains("\"is_good\":true"), "{answer}");
    desk.practise(&[], "").assert_refused(&["has this deck open"]);
    child.kill().unwrap();
    child.wait().unwrap();
    let standing = desk.practise(&[], "quit").last();
    assert_eq!(standing["due"].as_u64().unwrap() + 1, standing["puzzles"]);
}

#[test]
fn exported_puzzles_are_a_suite_and_games() {
    let desk = Desk::new();
    let [suite, games] = ["p.epd", "p.pgn"].map(|name| desk.path(name));
    let puzzles =
        desk.practise(&[&desk.path("games.pgn"), "--export", &suite], "").last()["puzzles"].take();
    assert_eq!(desk.practise(&["--export", &games], "").code, Some(0));
    assert!(fs::read_to_string(&suite).unwrap().contains("w KQkq - bm "));
    let solved = run(&["analyze", "chess", "--suite", &suite, "--depth", "2", "--json"]);
    assert_eq!((solved.code, &*solved.errors), (Some(0), ""));
    assert_eq!(crate::json(&["annotate", "chess", &games, "--check"])["games"], puzzles);
    desk.practise(&["--export", &suite], "").assert_refused(&["--force"]);
    desk.practise(&["--export", &desk.path("p.txt")], "").assert_refused(&[".pgn or .epd"]);
}

#[test]
fn a_stored_deck_opens_and_a_damaged_one_is_left_as_it_is() {
    let (desk, stored) =
        (Desk::new(), fs::read_to_string(root().join("tests/formats/deck-1.json")).unwrap());
    desk.practise(&[], "").assert_refused(&["no puzzles"]);
    fs::write(desk.path("deck.json"), &stored).unwrap();
    assert_eq!(desk.practise(&[], "").last()["puzzles"], 2);
    for (damaged, fault) in [
        (stored[..200].to_owned(), "not a deck"),
        (stored.replace("f3e5", "f3f5"), "puzzle 1"),
        (stored.replace("\"version\": 1", "\"version\": 2"), "newer Plywood"),
    ] {
        fs::write(desk.path("deck.json"), &damaged).unwrap();
        desk.practise(&[&desk.path("games.pgn")], "").assert_refused(&["deck.json", fault]);
        assert_eq!(fs::read_to_string(desk.path("deck.json")).unwrap(), damaged);
    }
}

//! An engine that misbehaves loses that game, is started again, and leaves nothing behind.

use serde_json::{Value, json};

use crate::support::{Scratch, each, mock, mock_engine, wait_until};

/// Each process fails in its second game. So the third game is sound only after a restart.
#[track_caller]
fn assert_forfeits(fault: &str, flags: &str, reason: &str, detail: &str) {
    let scratch = Scratch::new();
    let flags = format!("--games 3 --threads 1 --max-plies 20 --json {flags}");
    let finished = scratch.run(&[&mock(&format!("fault={fault} game=2")), "random"], &flags);
    let summary = finished.expect_code(0).expect_message(detail).json();
    assert_eq!(each(summary["bots"].as_array().unwrap(), "/forfeits"), json!([1, 0]));
    let games = scratch.games();
    assert_eq!(each(&games, "/forfeit/seat"), json!([null, 1, null]));
    assert_eq!(games[1]["result"], json!({ "scores": [1, 0], "reason": reason }));
    assert!(scratch.read("out/games.pgn").replace('\n', " ").contains(detail));
    assert_eq!(scratch.heard("setoption name Threads").len(), 2, "one restart, with its options");
    scratch.assert_no_mock_lives();
}

#[test]
fn a_crash_forfeits() {
    assert_forfeits("crash", "--depth 1", "forfeit: crash", "3; it said 'out of cheese'");
}

#[test]
fn a_hang_at_fixed_nodes_forfeits() {
    assert_forfeits(
        "hang-with-child",
        "--nodes 9 --timeout 1",
        "forfeit: hang",
        "no answer in 1.0 s",
    );
}

#[test]
fn talking_without_moving_is_a_hang() {
    assert_forfeits("chatter", "--nodes 9 --timeout 1", "forfeit: hang", "no answer");
    assert_forfeits("flood-errors", "--nodes 9 --timeout 1", "forfeit: hang", "no answer");
}

#[test]
fn a_flood_forfeits() {
    assert_forfeits("flood", "--depth 1", "forfeit: flood", "flooded");
    assert_forfeits("endless-line", "--depth 1", "forfeit: flood", "flooded");
}

#[test]
fn bytes_that_are_not_utf8_harm_no_game() {
    let summary = Scratch::new().play(&[&mock("fault=garble"), "random"], "--games 2 --depth 1");
    assert_eq!(each(summary["bots"].as_array().unwrap(), "/forfeits"), json!([0, 0]));
}

#[test]
fn overstepping_the_time_forfeits() {
    assert_forfeits("slow", "--time 0.5", "forfeit: out of time", "overstepped the 500 ms");
    assert_forfeits("hang", "--tc 1 --margin 0", "forfeit: out of time", "overstepped");
}

#[test]
fn an_illegal_move_forfeits() {
    assert_forfeits("illegal", "--depth 1", "forfeit: illegal move", "'a1a1'");
    assert_forfeits("resign", "--depth 1", "forfeit: illegal move", "'(none)'");
}

#[test]
fn running_out_of_time_against_a_bare_king_is_a_draw() {
    let scratch = Scratch::new();
    scratch.write("book.epd", "7k/8/8/8/8/8/PP6/K7 w - -");
    scratch.play(&[&mock("fault=hang"), "random"], "--games 2 --time 0.5 --openings book.epd");
    let games = scratch.games();
    assert_eq!(each(&games, "/result/scores"), json!([[0.5, 0.5], [1, 0]]));
    assert_eq!(each(&games, "/termination"), json!(["time", "time"]));
}

#[test]
fn an_engine_that_cannot_start_is_an_error_before_the_first_game() {
    for (bot, flags, cause) in [
        ("uci:cmd=no-such-engine".to_owned(), "", "no such program"),
        (mock("start=exit"), "", "out of cheese"),
        (mock("start=hang"), "--timeout 0.2", "no answer"),
        (mock(",option.Hash=65"), "", "from 1 to 64, not '65'"),
        (mock(""), "--variant 960", "UCI_Chess960"),
        ("engine:option.Colour=red".to_owned(), "", "no option 'Colour'"),
    ] {
        let scratch = Scratch::new();
        scratch.run(&["random", &bot], flags).expect_code(2).expect_message(cause);
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn a_command_is_not_given_to_a_shell() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(mock_engine(), scratch.path("my engine")).unwrap();
    let summary =
        scratch.play(&["uci:cmd=./my engine 'log=$HOME; a'", "random"], "--games 2 --depth 1");
    assert_eq!(summary["bots"][0]["forfeits"], Value::from(0));
    assert!(scratch.read("$HOME; a").contains("ucinewgame"));
}

#[test]
fn no_engine_and_no_child_of_one_outlives_a_killed_run() {
    let scratch = Scratch::new();
    let mut run =
        scratch.spawn(&[&mock("fault=hang-with-child"), "random"], "--time 1m --threads 2");
    wait_until("two engines hang, with their children", || scratch.heard("pid ").len() == 4);
    run.kill().unwrap();
    run.wait().unwrap();
    scratch.assert_no_mock_lives();
}

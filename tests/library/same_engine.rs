//! The library answers as the command line does.

use std::process::Command;

use plywood::{
    Analyze, Board, BotMove, Perft, Question, ReadRecord, Review, Scramble, Show, Solve,
    SolvePuzzle,
};
use serde_json::Value;

use crate::{start, tables};

/// The lines of a command's JSON, less the times. `|` parts the arguments.
fn printed(args: &str) -> Vec<Value> {
    let saves = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_plywood"));
    command.args(args.split('|')).arg("--json").current_dir(env!("CARGO_MANIFEST_DIR"));
    let output =
        command.env("PLYWOOD_CACHE", tables()).env("PLYWOOD_SAVES", saves.path()).output().unwrap();
    assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
    str::from_utf8(&output.stdout).unwrap().lines().map(timeless).collect()
}

fn timeless(json: &str) -> Value {
    let mut value: Value = serde_json::from_str(json).unwrap();
    value.as_object_mut().unwrap().remove("seconds");
    value
}

#[track_caller]
fn assert_same(board: &Board, question: &impl Question, args: &str) {
    let answer = serde_json::to_string(&board.ask(question).unwrap()).unwrap();
    assert_eq!([timeless(&answer)], *printed(args), "{args}");
}

#[test]
fn every_game_is_shown_counted_and_analysed_alike() {
    for game in plywood::games().iter().map(|info| info.game) {
        let board = start(game);
        assert_same(&board, &Show, &format!("show|{game}"));
        assert_same(
            &board,
            &Perft::new().depth(1).divide(true),
            &format!("perft|{game}|--depth=1|--divide"),
        );
        // Solved tables answer where they are there, which another test may bring about at any time.
        let question = Analyze::new().nodes(300).threads(1).seed(3).option("tables", false);
        let args = format!("analyze|{game}|--nodes=300|--threads=1|--seed=3|--option=tables=false");
        assert_same(&board, &question, &args);
    }
}

#[test]
fn options_levels_and_warnings_are_the_same() {
    let fen = "r3k3/8/8/8/8/8/4P3/R3K3 w";
    let board = start("chess").at(fen).unwrap().after("Rb1").unwrap();
    let question = Analyze::new().depth(6).threads(1).lines(3).option("level", 4).seed(9);
    let args = format!("analyze|chess|--fen={fen}|--moves=Rb1|--depth=6|--threads=1|--lines=3");
    assert_same(&board, &question, &format!("{args}|--option=level=4|--seed=9"));
    assert_same(&board, &Analyze::new().depth(6).threads(1).lines(3), &args);
}

#[test]
fn a_bot_plays_as_in_the_terminal() {
    let board = start("chess").after("e4").unwrap();
    let chosen = [1, 2, 3, 4].map(|seed| {
        let played = printed(&format!("play|chess|--moves=e4|--level=1|--time=1m|--seed={seed}"));
        // A game adds the number of its positions to the seed.
        let question =
            BotMove::new().level(1).seed(seed + 2).time(std::time::Duration::from_secs(60));
        let chosen = board.ask(&question).unwrap().value.mv;
        assert_eq!(played[0]["move"], chosen);
        chosen
    });
    assert!(chosen.iter().any(|mv| *mv != chosen[0]), "{chosen:?}");
}

#[test]
fn solved_tables_are_built_and_then_used_alike() {
    let board = start("wolf").after("e1-d2").unwrap();
    assert_same(&board, &Solve::new(), "solve|wolf|--moves=e1-d2");
    let question = Analyze::new().depth(1).threads(1);
    assert_same(&board, &question, "analyze|wolf|--moves=e1-d2|--depth=1|--threads=1");
    assert!(matches!(board.ask(&question).unwrap().lines[0].score, plywood::Score::Mate(_)));
}

#[test]
fn the_cube_is_solved_and_scrambled_alike() {
    let (cube, scramble) = (start("cube"), "R U R' U' F2 D L2 B");
    let (board, args) = (cube.at(scramble).unwrap(), format!("solve|cube|{scramble}|--threads=1"));
    assert_same(&board, &SolvePuzzle::new().threads(1), &args);
    assert_same(&cube.after(scramble).unwrap(), &SolvePuzzle::new().threads(1), &args);
    assert_same(
        &board,
        &SolvePuzzle::new().method("beginner"),
        &format!("{args}|--method=beginner"),
    );
    let (second, lines) = (
        cube.ask(&Scramble::new().seed(5).index(1)).unwrap(),
        printed("scramble|cube|--seed=5|--count=2"),
    );
    assert_eq!(lines[1]["facelets"], second.position);
    assert_eq!(lines[1]["scramble"].as_str(), second.scramble.as_deref());
}

#[test]
fn a_record_is_reviewed_alike() {
    let read = start("chess").ask(&ReadRecord::new(include_str!("../samples/games.pgn"))).unwrap();
    assert_same(
        &read.board,
        &Review::new().depth(3),
        "annotate|chess|tests/samples/games.pgn|--depth=3",
    );
}

//! `analyze` and `annotate` with `--engine`.

use serde_json::{Value, json};

use crate::support::{Finished, PLYWOOD, Scratch, each, mock};

fn run(scratch: &Scratch, words: &str, more: &[&str]) -> Finished {
    scratch.plywood(&format!("{words} --json")).args(more).output().unwrap().into()
}

fn lines(words: &str, more: &[&str]) -> Value {
    run(&Scratch::new(), words, more).expect_code(0).json()["lines"].clone()
}

#[test]
fn an_engine_behind_a_protocol_finds_what_it_finds_without_one() {
    for (words, kind, game) in [
        ("analyze chess --moves e4 --depth 5 --lines 3", "uci", ""),
        ("analyze chess --depth 5 --lines 2 --only a3,h4,f3", "uci", ""),
        ("analyze mills --depth 4 --lines 2", "ugi", "mills"),
        ("analyze draughts --variant international --moves 32-28,19-23 --depth 4", "hub", ""),
    ] {
        let (words, bot) = (
            format!("{words} --threads 1 --hash 16"),
            format!("{kind}:cmd={PLYWOOD} {kind} {game}"),
        );
        assert_eq!(lines(&words, &["--engine", &bot]), lines(&words, &[]), "{words}");
    }
}

#[test]
fn an_engine_that_passes_over_given_moves_is_held_to_them_all_the_same() {
    let found = lines(
        "analyze chess --moves f3,e5,g4 --depth 3 --lines 2 --only a6,Qh4",
        &["--engine", &mock("score=70")],
    );
    let found = found.as_array().unwrap();
    assert_eq!(each(found, "/move"), json!(["d8h4", "a7a6"]));
    assert_eq!(each(found, "/score"), json!([{"mate": 1}, {"cp": -70}]));
}

#[test]
fn an_engine_that_fails_costs_one_position_and_the_exit_code() {
    let scratch = Scratch::new();
    scratch.write("game.pgn", "1. e4 e5 2. Nf3 *\n\n[Event \"short\"]\n\n*");
    let failed = run(
        &scratch,
        "annotate chess game.pgn --depth 1 --threads 1",
        &["--engine", &mock("fault=crash")],
    );
    let failed =
        failed.expect_code(1).expect_message("'mock' crashed").expect_message("> go depth 1");
    assert_eq!(failed.stdout.lines().last().unwrap().parse::<Value>().unwrap()["plies"], 0);
    let unscored = run(&scratch, "annotate chess game.pgn", &["--engine", "random"]);
    unscored.expect_code(2).expect_message("gives no scores");
    run(&scratch, "analyze chess", &["--engine", "engine:tc=1"])
        .expect_code(2)
        .expect_message("no tc");
    for (words, code, cause) in [
        ("analyze chess --mate 2", 2, "leave out --mate"),
        ("analyze chess --fen 1r2k2r/8/8/8/8/8/8/1R2K2R_w_HBhb_-", 1, "UCI_Chess960"),
    ] {
        let words = words.split(' ').map(|word| word.replace('_', " "));
        let run = scratch.plywood("").args(words).args(["--engine", &mock("")]).output();
        Finished::from(run.unwrap()).expect_code(code).expect_message(cause);
    }
    run(&scratch, "analyze go", &["--engine", &mock("")])
        .expect_code(2)
        .expect_message("do not play go");
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_sits_a_suite_and_reviews_a_game() {
    let (scratch, stockfish) = (Scratch::new(), ["--engine", "uci:cmd=stockfish,depth=8"]);
    scratch.write(
        "suite.epd",
        "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n7k/8/5K2/8/8/8/8/6R1 w - - dm 2;",
    );
    let sat = run(&scratch, "analyze chess --suite suite.epd --min-solved 100%", &stockfish);
    assert!(sat.expect_code(0).stdout.ends_with("{\"solved\":2,\"total\":2}\n"));
    scratch.write("game.pgn", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
    let review = run(&scratch, "annotate chess game.pgn", &stockfish).expect_code(0).json();
    assert_eq!(
        (&review["moves"][5]["grade"], &review["moves"][5]["score"]),
        (&json!("blunder"), &json!({"mate": -1}))
    );
}

//! A game that is played again teaches nothing, and so counts once.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::Scratch;

fn distinct(games: &[Value], fields: &[&str]) -> usize {
    let key =
        |game: &Value| fields.iter().map(|&field| game[field].to_string()).collect::<String>();
    games.iter().map(key).collect::<HashSet<_>>().len()
}

#[test]
fn two_distinct_games_decide_no_test() {
    let (scratch, bots) = (Scratch::new(), ["engine:depth=1", "engine:depth=2"]);
    let flags = "--sprt 0,10 --opening-plies 0 --json";
    let finished = scratch.run(&bots, &format!("{flags} --threads 4"));
    let summary = finished.expect_code(0).expect_message("nothing new to play").json();
    let found = ["games", "repeats", "finished", "exhausted"].map(|field| &summary[field]);
    assert_eq!(json!(found), json!([2, 6, true, true]));
    assert_eq!([&summary["sprt"]["accepted"], &summary["bots"][0]["error"]], [&Value::Null; 2]);
    assert!(summary["warnings"][0].as_str().unwrap().contains("nothing new to play"));
    assert_eq!(scratch.read("out/games.pgn").matches("[Event ").count(), 2);
    assert_eq!(scratch.run(&bots, flags).expect_code(0).json(), summary);
    assert_eq!(scratch.games().len(), 8);
}

#[test]
fn a_short_book_gives_the_figures_of_its_own_games_and_no_more() {
    let figures = |games: u64| {
        let scratch = Scratch::new();
        scratch.write("book.pgn", "1. e4 e5 *\n\n1. d4 d5 *\n\n1. c4 c5 *\n");
        let bots = ["engine:nodes=310", "engine:nodes=300"];
        let summary = scratch.play(&bots, &format!("--openings book.pgn --games {games}"));
        json!([summary["games"], summary["bots"], summary["pairings"]])
    };
    assert_eq!(figures(200), figures(6));
}

#[test]
fn lines_of_a_book_that_lead_to_one_position_are_played_once() {
    let scratch = Scratch::new();
    let same = "1. e4 e5 2. Nf3 *\n\n1. e4 e5 2. Nc3 *\n\n".repeat(5);
    scratch.write("book.pgn", same + "1. d4 d5 *\n");
    let bots = ["engine:depth=1", "engine:depth=2"];
    let summary = scratch.play(&bots, "--openings book.pgn --opening-plies 2 --games 4");
    assert_eq!(json!([summary["games"], summary["repeats"]]), json!([4, 0]));
}

#[test]
fn twins_play_no_game_twice() {
    for (game, bots) in [
        ("chess", &["engine"][..]),
        ("chess", &["engine:name=a", "engine:name=b"]),
        ("backgammon", &["engine:depth=0"]),
    ] {
        let scratch = Scratch::of(game);
        assert_eq!(scratch.play(bots, "--depth 1 --games 10 --max-plies 20")["games"], 10);
        assert_eq!(distinct(&scratch.games(), &["start", "moves"]), 10);
    }
}

#[test]
fn generated_openings_differ_whatever_the_threads() {
    // Chess has 400 positions after two plies. Wolf has few after four, so its openings grow.
    for (game, flags) in [("chess", "--opening-plies 2"), ("wolf", "")] {
        let games = |threads: usize| {
            let scratch = Scratch::of(game);
            let flags = format!("--games 300 --max-plies 1 --threads {threads} {flags}");
            scratch.play(&["random"], &flags);
            scratch.games()
        };
        let alone = games(1);
        assert_eq!(distinct(&alone, &["start"]), 150, "{game}");
        assert_eq!(games(3), alone);
    }
}

#[test]
fn a_stored_self_play_goes_on_and_counts_its_doubles_once() {
    let scratch = Scratch::of("mills --variant six").holding("tournament-1-self-play");
    let stored = scratch.read("out/games.jsonl");
    let summary = scratch.play(&["engine:depth=2"], "--games 8");
    assert_eq!(json!([summary["games"], summary["repeats"]]), json!([6, 2]));
    assert!(summary["warnings"][0].as_str().unwrap().contains("solved tables"));
    assert!(scratch.read("out/games.jsonl").starts_with(&stored));
}

//! `book`, and engines that play from a book or at a rating.

use std::collections::BTreeSet;

use serde_json::json;

use crate::{json, run, run_with_input};

const GAMES: &str = "1. a3 h6 1-0\n\n1. a3 h5 1/2-1/2\n\n1. h3 a6 1/2-1/2\n\n1. e4 e5 0-1\n";

fn best_moves(script: &str) -> BTreeSet<String> {
    let out = run_with_input(&["uci", "--seed", "1"], script).out;
    assert!(!out.contains("error"), "{out}");
    out.lines().filter_map(|line| Some(line.strip_prefix("bestmove ")?[..4].to_owned())).collect()
}

#[test]
fn a_book_is_made_and_played_from_until_it_ends() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.bin").display().to_string();
    let make =
        |games: &str| run_with_input(&["book", "chess", "-", "--json", "--out", &path], games);
    make("").assert_refused(&["no book was written"]);
    assert_eq!(make(GAMES).last(), json!({ "games": 4, "broken": 0, "positions": 4, "moves": 5 }));
    make(GAMES).assert_refused(&["--force"]);

    let analyze = |more: &[&str]| {
        json(&[&["analyze", "chess", "--depth", "7", "--book", &path], more].concat())
    };
    let in_book = analyze(&[]);
    assert_eq!(in_book["book"][0], json!({ "move": "a2a3", "san": "a3", "share": 0.75 }));
    assert!(in_book["best"] == "a2a3" || in_book["best"] == "h2h3");
    let beyond = analyze(&["--moves", "d4"]);
    assert!(beyond["book"].is_null() && beyond["depth"] == 7, "{beyond}");
    run(&["analyze", "chess", "--book", "Cargo.toml"])
        .assert_refused(&["Cargo.toml", "not a Polyglot book"]);

    let games = "ucinewgame\ngo depth 3\n".repeat(20);
    let named = format!("setoption name BookFile value {path}\n");
    let from_book = best_moves(&format!("{named}setoption name OwnBook value true\n{games}"));
    assert_eq!(from_book, ["a2a3", "h2h3"].map(String::from).into());
    assert_eq!(best_moves(&(named + &games)), best_moves("go depth 3\n"));
}

#[test]
fn a_rating_counts_only_when_strength_is_limited() {
    let games =
        format!("setoption name UCI_Elo value 1300\n{}", "ucinewgame\ngo depth 3\n".repeat(20));
    assert_eq!(best_moves(&games).len(), 1);
    assert!(best_moves(&format!("setoption name UCI_LimitStrength value true\n{games}")).len() > 3);
    let bots = ["1900", "1400"].map(|elo| format!("--bot=engine:hash=1,option.UCI_Elo={elo}"));
    let summary =
        json(&["tournament", "chess", &bots[0], &bots[1], "--depth", "9", "--games", "10"]);
    assert!(summary["bots"][0]["wins"].as_u64() >= Some(7), "{summary}");
    run(&["analyze", "chess", "--option", "UCI_Elo=100"]).assert_refused(&["UCI_Elo is from"]);
}

//! `solve` and `tables` for the solved games.

use std::path::Path;

use serde_json::Value;

use crate::{Run, plywood};

fn run(cache: &Path, args: &str) -> Run {
    let args: Vec<_> = args.split(' ').collect();
    plywood(&args).env("PLYWOOD_CACHE", cache).output().unwrap().into()
}

#[test]
fn a_small_game_is_solved_on_the_spot_and_its_winner_wins() {
    let cache = tempfile::tempdir().unwrap();
    let solved = run(cache.path(), "solve wolf --json").last();
    assert_eq!(
        (&solved["value"], &solved["moves"][0]["plies"]),
        (&"loss".into(), &solved["plies"])
    );
    let played = run(cache.path(), "play wolf --watch --level 10 --json").json();
    assert_eq!(solved["plies"], played.len() - 1);
}

#[test]
fn a_damaged_table_is_found_and_rebuilt() {
    let cache = tempfile::tempdir().unwrap();
    let expected = run(cache.path(), "solve wolf --json").last();
    let tables = run(cache.path(), "tables verify wolf --json");
    assert_eq!(tables.code, Some(0), "{}", tables.errors);
    let path = tables.last()["path"].as_str().unwrap().to_owned();
    let mut bytes = std::fs::read(&path).unwrap();
    bytes.iter_mut().skip(64).step_by(1000).for_each(|byte| *byte ^= 1);
    std::fs::write(&path, bytes).unwrap();
    assert_eq!(run(cache.path(), "tables verify wolf").code, Some(1));
    assert_eq!(run(cache.path(), "solve wolf --json").last()["moves"], expected["moves"]);
    assert_eq!(run(cache.path(), "tables verify wolf").code, Some(0));
}

#[test]
fn six_mens_morris_is_a_draw_and_its_tables_follow_from_their_children() {
    let cache = tempfile::tempdir().unwrap();
    assert_eq!(run(cache.path(), "solve mills --variant six --json").last()["value"], "draw");
    let verified = run(cache.path(), "tables verify mills --variant six --json");
    assert!(verified.code == Some(0) && verified.json().len() >= 10, "{}", verified.out);
}

#[test]
fn a_large_table_is_built_only_when_asked_and_within_its_memory() {
    let cache = tempfile::tempdir().unwrap();
    let asked = run(cache.path(), "solve halatafl");
    assert_eq!(asked.code, Some(1));
    assert!(
        ["plywood tables build", "GiB of disk", "about"]
            .iter()
            .all(|part| asked.errors.contains(part))
    );
    let short = run(cache.path(), "tables build halatafl --memory 100");
    assert!(
        short.code == Some(1) && short.errors.contains("--memory allows 100"),
        "{}",
        short.errors
    );
    run(cache.path(), "tables build mills --variant lasker").assert_refused(&["has no tables"]);
    run(cache.path(), "solve chess").assert_refused(&["plywood analyze chess"]);
}

/// The answer of `command` after some moves from a position.
fn answer(cache: &Path, command: &str, fen: &str, moves: &[&str]) -> Value {
    let (words, moves): (Vec<_>, _) = (command.split(' ').collect(), moves.join(" "));
    let mut command = plywood(&[&words[..], &["--json", "--fen", fen, "--moves", &moves]].concat());
    Run::from(command.env("PLYWOOD_CACHE", cache).output().unwrap()).last()
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}

#[test]
fn a_win_that_the_count_of_quiet_plies_forestalls_is_a_draw() {
    let (cache, fen) = (tempfile::tempdir().unwrap(), "wwb/b1b/1w1b/2w/bbw w 0 0");
    let ask = |command, moves: &[&str]| answer(cache.path(), command, fen, moves);
    let unlimited = ask("solve mills --variant six --rule quiet-plies=0", &[]);
    assert!(unlimited["plies"].as_u64() > Some(100), "{unlimited}");
    let played = &words(&unlimited["pv"])[..97];
    let solved = ask("solve mills --variant six", played);
    let moves = solved["moves"].as_array().unwrap();
    assert!(solved["value"] == "draw" && moves.iter().all(|mv| mv["value"] == "draw"), "{solved}");
    assert_eq!(ask("analyze mills --variant six", played)["lines"][0]["score"]["cp"], 0);
    let searched = ask("analyze mills --variant six --option tables=false --depth 12", played);
    assert_eq!(searched["lines"][0]["score"]["cp"], 0);
    assert_eq!(ask("solve mills --variant six --rule quiet-plies=0", played)["value"], "win");
}

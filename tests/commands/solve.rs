//! `solve` and `tables` for the solved games.

use std::path::Path;

use plywood::tables::MissingTable;
use plywood::{Board, ValueLookup};
use plywood_core::cache::Cache;
use plywood_core::{Error, Setup, Signals};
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
    run(cache.path(), "tables build mills --variant twelve").assert_refused(&["has no tables"]);
    run(cache.path(), "solve chess").assert_refused(&["plywood analyze chess"]);
}

#[test]
fn a_build_that_is_short_of_memory_makes_the_same_packed_table() {
    let [ample, short] = ["", " --memory 4"].map(|flag| {
        let cache = tempfile::tempdir().unwrap();
        let built = run(cache.path(), &format!("tables build mills-nine-4-3 --json{flag}")).last();
        assert_eq!(cache.path().read_dir().unwrap().count(), 2);
        std::fs::read(built["path"].as_str().unwrap()).unwrap()
    });
    // It has 1,725,200 positions, at nearly three bytes each while it is built.
    assert!(ample == short && ample.len() < 500_000, "{}", ample.len());
}

#[test]
fn tables_without_distances_tell_the_results_and_keep_the_engine_to_them() {
    let [full, results] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let fen = "1wb/b1b/ww1b/2w/bbw b 0 0";
    let exact = answer(full.path(), "solve mills --variant six --rule quiet-plies=0", fen, &[]);
    let built = run(results.path(), "tables build mills-six-wdl --json").json();
    assert_eq!(run(results.path(), "tables verify --sample 20").code, Some(0));
    for table in &built {
        let name = table["name"].as_str().unwrap().replace("-wdl", "");
        let twin = run(full.path(), &format!("tables build {name} --json")).last();
        assert!(
            ["wins", "draws", "losses"].iter().all(|&count| table[count] == twin[count]),
            "{name}"
        );
    }
    let winners = exact["moves"].as_array().unwrap().iter().filter(|mv| mv["value"] == "win");
    let winners: Vec<_> = winners.map(|mv| &mv["move"]).collect();
    let shallow = answer(results.path(), "analyze mills --variant six --depth 1", fen, &[]);
    assert!(winners.contains(&&shallow["best"]), "{shallow}");

    let game = plywood::find_game("mills").unwrap();
    let setup = Setup { variant: Some("six".into()), rules: Vec::new() };
    let game = game.open_with(&setup, Cache::at(results.path())).unwrap();
    let board = Board::from(game).at(fen).unwrap();
    let refuse = |_: &MissingTable<'_>| Err(Error::Failed("too large".into()));
    let lookup = ValueLookup::open(board.game()).unwrap();
    let told = serde_json::json!(lookup.value(&board, &Signals::new(), &refuse).unwrap());
    assert!(
        told["value"].is_null() && told["plies"].is_null() && told["draw_or"] == "win",
        "{told}"
    );
    let moves = told["moves"].as_array().unwrap();
    assert_eq!(moves.iter().filter(|mv| mv["draw_or"] == "win").count(), winners.len());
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

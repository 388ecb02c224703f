//! How engines are run: their folder, pondering, restarts, CPUs, and tables that end their games.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;

use crate::support::{PLYWOOD, Scratch, each, mock, mock_engine};

const SHORT: &str = "--games 4 --depth 1 --max-plies 10";

#[test]
fn an_engine_and_its_files_are_found_in_its_folder() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("home")).unwrap();
    std::os::unix::fs::symlink(mock_engine(), scratch.path("home/mock")).unwrap();
    scratch.write("home/net", "old");
    let bots = ["uci:cmd=./mock log=mock.log net,dir=home", "random"];
    scratch.play(&bots, SHORT);
    assert!(
        scratch.read("home/mock.log").contains("ucinewgame") && !scratch.path("mock.log").exists()
    );
    scratch.write("home/net", "new");
    scratch.run(&bots, SHORT).expect_code(2).expect_message("file_hashes.net");
    scratch
        .run(&["uci:cmd=./mock,dir=away"], SHORT)
        .expect_code(2)
        .expect_message("away is no folder");
}

#[test]
fn an_engine_can_be_started_anew_for_each_game() {
    for (key, starts) in [(",restart=true", 4), ("", 1)] {
        let scratch = Scratch::new();
        scratch.play(&[&mock(key), "random"], &format!("{SHORT} --threads 1"));
        assert_eq!((scratch.heard("pid ").len(), scratch.heard("quit").len()), (starts, starts));
    }
}

#[test]
fn pondering_changes_no_game_whether_it_hits_or_misses() {
    let rival = format!("uci:cmd={} seed=5", mock_engine());
    let play = |arguments: &str| {
        let scratch = Scratch::new();
        scratch.play(&[&mock(arguments), &rival], &format!("{SHORT} --threads 1"));
        scratch
    };
    let (plain, hits, misses) =
        (play("ponder=5"), play("ponder=5,ponder=true"), play("ponder=9,ponder=true"));
    assert_eq!(plain.heard("setoption name Ponder value "), ["false"]);
    assert_eq!(hits.heard("setoption name Ponder value "), ["true"]);
    // Of a game's five moves all but the first were foreseen, and the last pondering is stopped.
    let counts = |scratch: &Scratch| {
        ["go depth", "go ponder", "ponderhit", "stop"].map(|it| scratch.heard(it).len())
    };
    assert_eq!((counts(&plain), counts(&hits)), ([20, 0, 0, 0], [4, 20, 16, 4]));
    assert!(counts(&misses)[3] > 12);
    assert!(hits.games() == plain.games() && misses.games() == plain.games());

    // A folder is of games with pondering, or of games without.
    plain
        .run(&[&mock("ponder=5,ponder=true"), &rival], SHORT)
        .expect_code(2)
        .expect_message("ponder");
    hits.run(&[&mock("ponder=5"), &rival], SHORT).expect_code(2).expect_message("ponder");
    Scratch::new()
        .run(&[&mock(",ponder=true")], SHORT)
        .expect_code(2)
        .expect_message("no option 'Ponder'");
}

#[test]
fn a_tiny_search_is_told_only_the_moves_that_can_matter() {
    let play = |nodes| {
        let scratch = Scratch::new();
        let ours = format!("uci:cmd={PLYWOOD} uci,nodes=1");
        scratch.play(&[&mock(&format!(",nodes={nodes}")), &ours], "--games 8 --threads 1");
        (each(&scratch.games(), "/moves"), scratch.heard("position fen "))
    };
    let ((games, short), (same_games, whole)) = (play(100), play(101));
    assert_eq!(games, same_games);
    assert!(short.concat().len() < whole.concat().len());
    for (short, whole) in short.iter().zip(&whole).filter(|(short, whole)| short != whole) {
        let (fen, moves) = short.split_once(" moves ").unwrap();
        assert!(whole.ends_with(moves) && moves.split(' ').count() >= 8, "{short}");
        assert_eq!(fen.split(' ').nth(4), Some("0"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn each_game_has_a_cpu_of_its_own() {
    let scratch = Scratch::new();
    scratch.play(&[&mock(""), "random"], "--games 40 --depth 1 --max-plies 10 --affinity");
    // The first start is the trial before any game.
    let lists = scratch.heard("Cpus_allowed_list:\t");
    let cpus = &lists[1..];
    assert_eq!(
        cpus.iter().map(|cpu| cpu.parse::<u32>().unwrap()).collect::<BTreeSet<_>>().len(),
        cpus.len()
    );
    assert!(!cpus.is_empty() || plywood::cores() == 1);
    let cpu = lists[0].split(['-', ',']).next().unwrap();
    let crowded = scratch.run(&["random"], &format!("--affinity {cpu} --threads 2"));
    crowded.expect_code(2).expect_message("--affinity has CPUs for 1 games");
    scratch.run(&["random"], "--affinity 1023").expect_code(2).expect_message("CPU 1023");
}

#[test]
#[ignore = "needs ../shared"]
fn endgame_tables_end_a_game_that_they_know() {
    let tables = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/syzygy");
    // The only move takes the queen. Then White has a rook, a knight, or is a rook down.
    let book =
        "7k/8/8/8/8/8/6q1/R6K w - -\n7k/p7/8/8/8/8/6q1/N6K w - -\nr6k/8/8/8/8/8/6q1/7K w - -";
    let scratch = Scratch::new();
    scratch.write("book.epd", book);
    let (bots, flags) = (["random", "mcts:nodes=2"], "--games 6 --openings book.epd");
    for _ in 0..2 {
        scratch.play(&bots, &format!("{flags} --syzygy {tables}"));
    }
    let games: Vec<_> = scratch.games().into_iter().step_by(2).collect();
    assert_eq!(each(&games, "/result/scores"), json!([[1, 0], [0.5, 0.5], [0, 1]]));
    assert_eq!(each(&games, "/moves"), json!(vec![["h1g2"]; 3]));
    assert_eq!(each(&games, "/result/reason"), json!(vec!["adjudication: tables"; 3]));
    scratch.run(&bots, flags).expect_code(2).expect_message("syzygy");

    let scratch = Scratch::new();
    scratch.write("book.epd", book);
    scratch.play(&bots, &format!("{flags} --syzygy {tables} --syzygy-pieces 3"));
    assert!(scratch.games()[2]["moves"].as_array().unwrap().len() > 1);
    Scratch::of("mills")
        .run(&bots, &format!("--syzygy {tables}"))
        .expect_code(2)
        .expect_message("no Syzygy");
    Scratch::new().run(&bots, "--syzygy .").expect_code(2).expect_message("holds no Syzygy");
}

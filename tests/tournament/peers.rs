//! Real engines as opponents, and other programs as readers of our records.

use std::process::Command;

use serde_json::json;

use crate::against::compare;
use crate::report::run_with_markup;
use crate::support::{Finished, Scratch, each};

/// Debian keeps these off root's PATH.
fn peer(name: &str) -> String {
    let path = format!("/usr/games/{name}");
    if std::path::Path::new(&path).exists() { path } else { name.to_owned() }
}

/// python-chess and pgn-extract must both find every game, and no fault.
#[track_caller]
fn assert_readable(scratch: &Scratch) {
    let games = scratch.games().len();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tournament/read_back.py");
    let python = Command::new("python3").arg(script).arg(scratch.path("out")).output().unwrap();
    assert_eq!(Finished::from(python).expect_code(0).stdout, format!("{games}\n"));

    let mut extract = Command::new(peer("pgn-extract"));
    let extracted = extract.args(["-s", "--quiet"]).arg(scratch.path("out/games.pgn")).output();
    let extracted = Finished::from(extracted.unwrap()).expect_code(0);
    assert_eq!((extracted.stdout.matches("[Event ").count(), &*extracted.stderr), (games, ""));
}

#[track_caller]
fn assert_plays_cleanly(bots: &[&str], flags: &str) -> Scratch {
    let scratch = Scratch::new();
    let summary = scratch.play(bots, flags);
    assert_eq!(each(summary["bots"].as_array().unwrap(), "/forfeits"), json!(vec![0; bots.len()]));
    assert_readable(&scratch);
    scratch
}

#[test]
#[ignore = "needs Stockfish, GNU Chess, python-chess and pgn-extract"]
fn stockfish_and_gnu_chess_play_a_round_robin() {
    let stockfish = format!("uci:cmd={},option.Hash=16,tc=2+0.02", peer("stockfish"));
    let gnuchess = format!("uci:cmd={} --uci,depth=3", peer("gnuchess"));
    assert_plays_cleanly(&[&stockfish, &gnuchess, "engine:nodes=2000"], "--games 2 --margin 5");
}

#[test]
#[ignore = "needs Stockfish, python-chess and pgn-extract"]
fn stockfish_castles_in_chess960() {
    let stockfish = format!("uci:cmd={}", peer("stockfish"));
    let scratch =
        assert_plays_cleanly(&[&stockfish, "engine"], "--variant 960 --games 10 --nodes 2000");
    assert!(scratch.read("out/games.pgn").contains("O-O"));
}

#[test]
#[ignore = "needs python-chess and pgn-extract"]
fn every_kind_of_ending_and_name_is_read_back() {
    let games =
        assert_plays_cleanly(&["random", "random"], "--games 200 --opening-plies 0").games();
    let endings = each(&games, "/result/reason").to_string();
    for ending in ["checkmate", "stalemate", "insufficient", "fifty", "threefold"] {
        assert!(endings.contains(ending), "{ending}");
    }
    let scratch = Scratch::new();
    run_with_markup(&scratch);
    assert_readable(&scratch);
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_agrees_on_perft() {
    for (fen, nodes) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4_085_603),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 326_672),
    ] {
        let finished = compare(&peer("stockfish"), &["--fen", fen, "--depth", "4", "--json"]);
        assert_eq!(finished.expect_code(0).json()["nodes"], nodes);
    }
}

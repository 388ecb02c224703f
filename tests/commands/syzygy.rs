//! Endgame tables, against python-chess's own reader of them.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{json, root, run, run_with_input, shared};

const BISHOP_AND_KNIGHT: &str = "8/8/6k1/8/3N4/8/3B4/7K b - - 1 1";

/// A folder with these of the shared tables.
fn folder_of(names: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        fs::write(folder.path().join(name), fs::read(shared("syzygy").join(name)).unwrap())
            .unwrap();
    }
    folder
}

fn analyze(tables: impl AsRef<std::path::Path>, fen: &str, more: &[&str]) -> Value {
    let tables = tables.as_ref().to_str().unwrap();
    json(&[&["analyze", "chess", "--depth", "3", "--syzygy", tables, "--fen", fen], more].concat())
}

/// The centipawns of the last score in what an engine `said` over UCI.
fn last_score(said: &str) -> i64 {
    said.rsplit_once("score cp ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

/// The moves whose scores have this sign.
fn moves_of_sign(fen: &str, moves: &str, sign: i64) -> Vec<String> {
    let analysis = analyze(shared("syzygy"), fen, &["--moves", moves, "--lines", "99"]);
    let has_sign = |line: &&Value| {
        let score = &line["score"];
        score["cp"].as_i64().or(score["mate"].as_i64()).unwrap().signum() == sign
    };
    let lines = analysis["lines"].as_array().unwrap().iter().filter(has_sign);
    lines.map(|line| line["move"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_folder_without_tables_or_with_a_cut_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let analyze =
        || run(&["analyze", "chess", "--depth", "1", "--syzygy", folder.path().to_str().unwrap()]);
    analyze().assert_refused(&["no Syzygy tables"]);
    for zeros in [0, 268] {
        let start = [vec![0x71, 0xE8, 0x23, 0x5D], vec![0; zeros]].concat();
        std::fs::write(folder.path().join("KQvK.rtbw"), start).unwrap();
        analyze().assert_refused(&["KQvK.rtbw", "cut short"]);
    }
}

#[test]
#[ignore = "reads ../shared/data/syzygy, and needs python-chess"]
fn every_answer_at_the_root_keeps_the_result_of_the_tables() {
    let mut check = Command::new("python3");
    check.arg(root().join("tests/syzygy.py")).arg(env!("CARGO_BIN_EXE_plywood"));
    assert!(check.arg(shared("syzygy")).status().unwrap().success());
}

#[test]
#[ignore = "reads ../shared/data/syzygy"]
fn the_search_sees_a_capture_into_a_won_ending() {
    let (tables, fen) = (shared("syzygy"), "8/8/8/3k4/8/8/r7/R3KN2 w - -");
    let tables = tables.to_str().unwrap();
    let best =
        &json(&["analyze", "chess", "--fen", fen, "--depth", "4", "--syzygy", tables])["lines"][0];
    assert!(best["move"] == "a1a2" && best["score"]["cp"].as_i64() > Some(19_000), "{best}");
    let set = |path: &str| format!("setoption name SyzygyPath value {path}\n");
    let go = format!("setoption name UCI_ShowWDL value true\nposition fen {fen}\ngo depth 4\n");
    let script = set(tables) + &set(&format!("{tables}/")) + &go;
    let said = run_with_input(&["uci"], script).out;
    assert!((19_800..19_900).contains(&last_score(&said)), "{said}");
    assert!(said.contains("wdl 1000 0 0") && !said.contains("string"), "{said}");
}

#[test]
#[ignore = "reads ../shared/data/syzygy"]
fn a_winner_neither_repeats_nor_lets_the_loser_repeat() {
    let twice = "g6h7 d4c2 h7g6 c2d4 g6h7 d4c2 h7g6";
    let winning = moves_of_sign(BISHOP_AND_KNIGHT, twice, 1);
    assert!(winning.len() == 15 && !winning.contains(&"c2d4".to_owned()), "{winning:?}");
    let best = &analyze(shared("syzygy"), BISHOP_AND_KNIGHT, &["--moves", twice])["lines"][0];
    // These two win equally soon, and threads may put either first.
    let quickest = ["c2e3", "h1g2"];
    assert!(quickest.iter().all(|&mv| winning[..2].contains(&mv.to_owned())), "{winning:?}");
    assert!(quickest.iter().any(|&mv| best["move"] == mv), "{best}");
    assert!(best["score"]["cp"].as_i64() > Some(19_000), "{best}");

    // After d4c2, which is new, h7g6 would bring the start back a third time.
    let (start, moves) = ("8/8/6k1/8/8/8/2NB4/7K w - - 1 1", "c2a3 g6f6 a3c2 f6g6 c2d4 g6h7");
    assert_eq!(moves_of_sign("8/7k/8/8/3N4/8/3B4/7K w - - 7 4", "", 0), ["d2h6"]);
    assert_eq!(moves_of_sign(start, moves, 0), ["d4c2", "d2h6"]);
    assert_eq!(moves_of_sign(start, &format!("{moves} d4c2"), 0), ["h7g6"]);
}

/// Rook against king has no capture that wins, so the prover of mates is a twin of the tables.
#[test]
#[ignore = "reads ../shared/data/syzygy"]
fn the_last_plies_of_the_fifty_moves_count_exactly() {
    let mut wins = 0;
    for (board, count) in ["k7/8/8/2K5/8/8/8/7R", "1k6/8/8/3K4/8/8/8/4R3", "8/k7/8/2K5/8/8/8/6R1"]
        .into_iter()
        .flat_map(|board| (92..100).map(move |count| (board, count)))
    {
        let fen = format!("{board} w - - {count} 90");
        let mates = json(&["analyze", "chess", "--fen", &fen, "--mate", "4", "--lines", "99"]);
        let mates = mates["lines"].as_array().unwrap().iter();
        let mut expected: Vec<_> = mates.map(|line| line["move"].as_str().unwrap()).collect();
        let mut found = moves_of_sign(&fen, "", 1);
        expected.sort_unstable();
        found.sort();
        assert_eq!(found, expected, "{fen}");
        wins += found.len();
    }
    assert!(wins > 20, "{wins}");
    let late = |count| BISHOP_AND_KNIGHT.replace("1 1", &format!("{count} 90"));
    assert!(
        moves_of_sign(&late(10), "", 0).is_empty() && moves_of_sign(&late(60), "", -1).is_empty()
    );
}

#[test]
#[ignore = "reads ../shared/data/syzygy"]
fn damage_is_an_error_that_names_the_file_and_over_uci_the_engine_lives_on() {
    type Damage = fn(&mut Vec<u8>);
    let damages: [Damage; 3] =
        [|bytes| bytes.truncate(3792), |bytes| bytes[2000..5000].fill(0), |bytes| bytes[7000] ^= 1];
    let before_capture = "8/8/6k1/8/3N4/r7/8/2B4K w - -";
    for (name, fen) in [
        ("KBNvK.rtbw", BISHOP_AND_KNIGHT),
        ("KBNvK.rtbz", BISHOP_AND_KNIGHT),
        ("KBNvK.rtbw", before_capture),
    ] {
        for damage in damages {
            let folder = folder_of(&["KBNvK.rtbw", "KBNvK.rtbz"]);
            let (tables, path) = (folder.path().to_str().unwrap(), folder.path().join(name));
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
            run(&["analyze", "chess", "--fen", fen, "--depth", "99", "--syzygy", tables])
                .assert_refused(&[name, "damaged"]);
            let script = format!(
                "setoption name SyzygyPath value {tables}\nposition fen {fen}\ngo depth 5\n"
            );
            let said = run_with_input(&["uci"], script).out;
            let names_it = |line: &str| line.starts_with("info string") && line.contains(name);
            assert!(said.lines().any(names_it) && said.contains("info depth 5 "), "{said}");
        }
    }
}

#[test]
#[ignore = "reads ../shared/data/syzygy"]
fn results_serve_without_distances_and_a_bad_part_of_the_path_drops_no_other() {
    let folder = folder_of(&["KPvK.rtbw", "KQvK.rtbw", "KRvK.rtbw"]);
    let (tables, opposition) = (folder.path().display(), "8/8/8/3k4/8/8/3PK3/8 w - -");
    let winning = moves_of_sign(opposition, "", 1);
    for path in [format!("{tables}"), format!(":{tables}:"), format!("no-such-folder:{tables}")] {
        let analysis = analyze(&path, opposition, &[]);
        let (best, warnings) = (&analysis["lines"][0], analysis["warnings"].to_string());
        assert_eq!(warnings.contains("no-such-folder"), path.contains("no-such-folder"));
        assert!(winning.iter().any(|mv| best["move"] == **mv), "{best}");
        assert!(best["score"]["cp"].as_i64() > Some(19_000), "{best}");
        let script = format!(
            "setoption name SyzygyPath value {path}\nposition fen {opposition}\ngo depth 3\n"
        );
        let said = run_with_input(&["uci"], script).out;
        assert!(said.contains("KPvK.rtbz is missing"), "{said}");
        assert!((19_800..19_900).contains(&last_score(&said)), "{said}");
        assert_eq!(said.contains("cannot read"), path.contains("no-such-folder"), "{said}");
    }
}

#[test]
#[ignore = "reads ../shared/data/syzygy"]
fn the_probe_limit_leaves_larger_tables_out() {
    let knows_the_win = |limit: &str| {
        let option = format!("SyzygyProbeLimit={limit}");
        let analysis = analyze(shared("syzygy"), BISHOP_AND_KNIGHT, &["--option", &option]);
        let tables = shared("syzygy").display().to_string();
        let script = format!(
            "setoption name SyzygyProbeLimit value {limit}\nsetoption name SyzygyPath value {tables}\n\
             position fen {BISHOP_AND_KNIGHT}\ngo depth 3\n"
        );
        let in_uci = last_score(&run_with_input(&["uci"], script).out);
        [analysis["lines"][0]["score"]["cp"].as_i64().unwrap(), in_uci].map(|score| score < -19_000)
    };
    assert_eq!([knows_the_win("4"), knows_the_win("3")], [[true; 2], [false; 2]]);
}

//! Files as people really save them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use plywood_core::Setup;
use plywood_core::text::Lines;
use serde_json::Value;

use crate::{run, run_with_input, shared};

const KINGS: &str = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";

/// Each entry of a list with its operations, or else its line and its fault.
fn listed(game: &str, text: &str) -> Vec<String> {
    let game = plywood::find_game(game).unwrap().open(&Setup::default()).unwrap();
    let entries = game.list(Lines::of_text(text)).map(|entry| {
        let read = entry.text.and_then(|text| game.read_epd(&text, &mut Vec::new()));
        let (state, operations) = match read {
            Ok(read) => read,
            Err(fault) => return fault.at_line(entry.line).to_string(),
        };
        let operations = operations.iter().map(|op| format!("; {} {}", op.opcode, op.operands[0]));
        state.position() + &operations.collect::<String>()
    });
    entries.collect()
}

#[test]
fn a_list_reads_alike_however_a_spreadsheet_saves_it() {
    for (game, position) in [
        ("chess", KINGS),
        ("draughts", "W:Wa1,c1:Bb8,d8"),
        ("cube", "R U F2"),
        ("backgammon", "//4AAAC3GwAAAA"),
    ] {
        let expected = listed(game, position);
        assert!(expected.len() == 1 && !expected[0].starts_with("line"), "{expected:?}");
        for layout in [
            "\"@\"",
            "\"@\",easy\n,\n",
            "7,\"@\"",
            "7;@",
            "7\t@\t1-0",
            "Position\n\"@\"",
            "My list,,\n,,\nNo.,FEN,Note\n#1,\"@\",\"two\nlines, and \"\"more\"\"\"",
            ";fen;note\n;@;a, b\n;;",
            "# @\n// @\n#@\n@",
        ] {
            assert_eq!(listed(game, &layout.replace('@', position)), expected, "{game}: {layout}");
        }
    }
}

#[test]
fn a_cubes_second_column_is_not_played() {
    for text in ["R U F2,F2 U' R'", "R U F2\tF2 U' R'", "R, U, F2", "R,U,F2", "1. R U F2"] {
        assert_eq!(listed("cube", text), listed("cube", "R U F2"), "{text}");
    }
}

#[test]
fn a_slip_in_a_position_is_not_cut_off_as_a_column() {
    for (game, text, fault) in [
        ("draughts", "W:Wa1:Bb8,z9", "line 1: Black's pieces"),
        ("draughts", "fen,note\nW:Wa1:Bb8,d8,easy", "line 2: the row has 3 cells"),
        ("cube", "R,U,Q", "line 1: cannot read 'Q'"),
        ("cube", "R U; D2", "line 1: 'D2' follows"),
        ("chess", "fen,note\n,empty", "line 2: the column 'fen' is empty"),
    ] {
        let found = listed(game, text);
        assert!(found.len() == 1 && found[0].starts_with(fault), "{found:?}");
    }
}

#[test]
fn a_position_may_take_several_lines() {
    let net = run(&["show", "cube", "--moves", "R U"]).out;
    let net = net.lines().take(11).collect::<Vec<_>>().join("\n");
    let faces = "UUUUUUFFF\nUBBRRRRRR\nRRRFFDFFD\nDDBDDBDDB\nFFDLLLLLL\nLLLUBBUBB";
    let found = listed("cube", &format!("R U F\n{net}\n{faces}\nD L B"));
    assert_eq!(found, listed("cube", "R U F'F'F'\nR U\nR U\nD L B'B'B'"));
    let ids = "Position ID: 4HPwATDgc/ABMA\nMatch ID: cIkFAAAAAAAE";
    assert_eq!(listed("backgammon", ids), listed("backgammon", "4HPwATDgc/ABMA:cIkFAAAAAAAE"));
}

#[test]
fn columns_and_lichess_puzzles_become_operations() {
    let table = format!("bm,Name,FEN\nRa7,\"a \"\"b\"\"\",{KINGS}");
    assert_eq!(listed("chess", &table), [format!("{KINGS}; id a 'b'; bm Ra7")]);
    let before = "3k4/8/4K3/8/8/8/8/R7 b - - 0 1";
    let puzzles = format!("PuzzleId,FEN,Moves\nx,{before},d8e8 a1a8\ny,{before},d8c7 a1a7 c7b6");
    assert_eq!(
        listed("chess", &puzzles),
        [
            "4k3/8/4K3/8/8/8/8/R7 w - - 1 2; dm 1; id x",
            "8/2k5/4K3/8/8/8/8/R7 w - - 1 2; bm a1a7; id y"
        ]
    );
}

#[test]
fn a_list_of_moves_may_be_numbered_in_every_game() {
    for entry in plywood::GAMES {
        let start = entry.open(&Setup::default()).unwrap().start();
        let first = start.legal_moves().remove(0).text;
        let second = start.after(&first).unwrap().legal_moves().remove(0).text;
        let plain = start.split_moves(&format!("{first} {second}")).unwrap();
        assert_eq!(start.split_moves(&format!("1. {first}\n2.{second}")).unwrap(), plain);
    }
}

#[test]
fn an_answer_has_the_id_and_the_warnings_of_its_entry() {
    let list = format!("{KINGS} id \"rook\"; Am Ra2;\n{KINGS}");
    for command in [&["show"][..], &["analyze", "--depth", "1"], &["perft", "--depth", "1"]] {
        let args = [command, &["chess", "--file", "-", "--json"]].concat();
        let answers = run_with_input(&args, &*list).json();
        assert_eq!((&answers[0]["id"], answers[1].get("id")), (&"rook".into(), None));
        assert!(answers[0]["warnings"][0].as_str().unwrap().ends_with("write am"));
    }
    let args = ["solve", "cube", "--file", "-", "--method", "beginner"];
    assert!(run_with_input(&args, "name,scramble\nfirst,R U").out.starts_with("first: "));
    assert_eq!(run_with_input(&args, "R U // easy; so easy").code, Some(0));
}

#[test]
fn an_empty_cube_is_not_the_solved_one() {
    run(&["solve", "cube", ""]).assert_refused(&["the cube is empty"]);
}

#[test]
fn a_rules_file_is_read_in_that_encoding_too() {
    let level = include_str!("../formats/level-1.txt");
    let wide: Vec<_> = level.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let args = ["show", "sinpin", "--json", "--rule", "level=@-"];
    let named = run_with_input(&[&["--encoding", "utf-16be"], &args[..]].concat(), wide.clone());
    assert_eq!(named.last(), run_with_input(&args, level).last());
    run_with_input(&args, wide).assert_refused(&["--rule level", "--encoding"]);
}

#[test]
fn the_encoding_may_be_named() {
    let game = b"[White \"\xF1\xCE\"] 1. e4 *";
    let args = ["annotate", "chess", "-", "--depth", "1", "--encoding"];
    let named = run_with_input(&[&args[..], &["koi8-r"]].concat(), game);
    assert!(named.out.contains("Ян") && named.errors.is_empty(), "{}", named.errors);
    run(&[&args[..], &["klingon"]].concat()).assert_refused(&["no encoding"]);
    run_with_input(&args[..3], b"\x1F\x8B\x08").assert_refused(&["gzip"]);
}

#[test]
fn a_fault_of_a_file_names_the_file_and_the_fix() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.json");
    let saved = r#"{"version":1,"game":"chess","seed":1,"players":[],"start":"8/8 w","moves":[]}"#;
    for text in [saved, &saved[..30]] {
        std::fs::write(&path, text).unwrap();
        run(&["play", "chess", "--resume", path.to_str().unwrap()])
            .assert_refused(&["saved.json", "leave out --resume"]);
    }
    let lost = folder.path().join("lost/a.svg");
    let errors = run(&["show", "chess", "--svg", lost.to_str().unwrap()]).errors;
    assert!(errors.contains("lost does not exist; create it first"), "{errors}");
}

#[test]
fn a_finished_game_is_left_out_of_a_book() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.pgn");
    std::fs::write(&book, "1. f3 e5 2. g4 Qh4# 0-1\n1. e4 *").unwrap();
    let args = ["tournament", "chess", "--bot", "random", "--games", "2", "--openings"];
    let played = run(&[&args[..], &[book.to_str().unwrap()]].concat());
    assert!(
        played.code == Some(0) && played.errors.contains("line 1: left out"),
        "{}",
        played.errors
    );
}

#[test]
fn a_review_goes_on_past_the_plies_that_it_remembers() {
    let game = "Nf3 Nf6 Ng1 Ng8 ".repeat(200) + "f3 e5 g4 Qh4";
    let review = run_with_input(&["annotate", "chess", "-", "--depth", "1", "--json"], game).last();
    assert_eq!((&review["plies"], &review["moves"][803]["best"]), (&804.into(), &"d8h4".into()));
}

#[test]
#[ignore = "reads ../shared/data/inputs"]
fn every_shared_case_is_read_rightly() {
    let folder = tempfile::tempdir().unwrap();
    let cases = std::fs::read_to_string(shared("inputs/cases.jsonl")).unwrap();
    let failure = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| case[key].as_str().unwrap_or_default();
        let list = |key: &str| case[key].as_array().unwrap().iter().filter_map(Value::as_str);
        let path = folder.path().join(format!("input{}", text("suffix")));
        let bytes = [text("input").into(), STANDARD.decode(text("input_base64")).unwrap()];
        std::fs::write(&path, bytes.concat()).unwrap();
        let args =
            list("args").map(|arg| if arg == "{file}" { path.to_str().unwrap() } else { arg });
        let run = run(&args.collect::<Vec<_>>());
        let is_right = run.code.map(i64::from) == case["exit"].as_i64()
            && list("stdout_has").all(|part| run.out.contains(part))
            && list("stderr_has").all(|part| run.errors.contains(part))
            && !list("stdout_lacks").any(|part| run.out.contains(part));
        (!is_right).then(|| format!("{}: {:.300}{}\n", text("kind"), run.out, run.errors))
    };
    let failures: String = cases.lines().filter_map(failure).collect();
    assert!(!cases.is_empty() && failures.is_empty(), "{failures}");
}

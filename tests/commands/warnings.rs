//! What is assumed or repaired about an input is part of every answer.

use serde_json::{Value, json};

use crate::run_with_input;

const NO_CASTLING: &str = "r3k3/8/8/8/8/8/8/R3K3 w";

fn answers(args: &str, input: &str) -> Vec<Value> {
    let args = args.split(' ').map(|word| if word == "FEN" { NO_CASTLING } else { word });
    let run = run_with_input(&args.chain(["--json"]).collect::<Vec<_>>(), input);
    assert_eq!(run.code, Some(0), "{}", run.errors);
    run.json()
}

#[test]
fn every_command_tells_of_castling_rights_that_were_left_out() {
    let pgn = format!("[FEN \"{NO_CASTLING}\"]\n1. Rb1 *");
    let jsonl = json!({ "start": NO_CASTLING, "moves": ["a1b1"] }).to_string();
    for (args, input) in [
        ("show chess --fen FEN", ""),
        ("show chess --file -", NO_CASTLING),
        ("analyze chess --depth 1 --fen FEN", ""),
        ("analyze chess --depth 1 --file -", NO_CASTLING),
        ("analyze chess --depth 1 --suite -", &format!("{NO_CASTLING} ;bm Rxa8+;")),
        ("analyze chess --depth 1 --pgn -", &pgn),
        ("perft chess --depth 1 --fen FEN", ""),
        ("perft chess --depth 1 --file -", NO_CASTLING),
        ("perft chess --suite -", &format!("{NO_CASTLING} ;D1 15")),
        ("annotate chess - --depth 1", &pgn),
        ("annotate chess - --depth 1", &jsonl),
        ("annotate chess - --check", &pgn),
        ("play chess --fen FEN", ""),
    ] {
        let warnings = &answers(args, input)[0]["warnings"];
        assert!(warnings[0].as_str().is_some_and(|text| text.contains("castling")), "{args}");
        assert_eq!(warnings.as_array().unwrap().len(), 1, "{args}");
    }
    let page = run_with_input(&["annotate", "chess", "-", "--depth", "1", "--html"], pgn).out;
    assert!(page.contains("neither side may castle"));
}

#[test]
fn a_warning_stays_with_its_own_line() {
    let lines = answers("show chess --file -", &format!("{NO_CASTLING}\n{NO_CASTLING} Qq -"));
    assert!(lines[0]["warnings"] != json!([]) && lines[1]["warnings"] == json!([]));
    for args in ["solve wolf", "solve cube R --method beginner"] {
        assert_eq!(answers(args, "")[0]["warnings"], json!([]), "{args}");
    }
}

#[test]
fn a_suite_tells_of_the_positions_that_it_left_unchecked() {
    let suite = format!("{NO_CASTLING} - - ;D1 15\n{NO_CASTLING} - - ;D2 1");
    let summary = answers("perft chess --suite - --depth 1", &suite).pop().unwrap();
    assert_eq!((&summary["passed"], &summary["unchecked"]), (&1.into(), &1.into()));
    assert!(summary["warnings"][0].as_str().unwrap().contains("--depth 1"));
}

//! Chess against the files in `../shared/data`.

use serde_json::{Value, json};

use crate::{json, run, run_with_input, shared};

#[test]
#[ignore = "needs ../shared"]
fn every_tricky_case_passes() {
    let cases = std::fs::read_to_string(shared("chess/cases.jsonl")).unwrap();
    assert!(cases.lines().count() > 30);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (fen, moves, expect) =
            (case["fen"].as_str().unwrap(), case["moves"].as_str().unwrap_or(""), &case["expect"]);
        let position = ["chess", "--json", "--fen", fen, "--moves", moves];
        let shown = run(&[&["show"], &position[..]].concat());
        match expect.as_object().unwrap().keys().next().unwrap().as_str() {
            "error" => shown.assert_refused(&[expect["error"].as_str().unwrap()]),
            "legal" => assert_eq!(
                shown.last()["moves"].as_array().unwrap().len(),
                expect["legal"],
                "{case}"
            ),
            "result" => {
                let scores =
                    json!({ "1-0": [1, 0], "0-1": [0, 1], "1/2-1/2": [0.5, 0.5], "*": null });
                assert_eq!(
                    shown.last()["result"]["scores"],
                    scores[expect["result"].as_str().unwrap()],
                    "{case}"
                );
            }
            "mate" => {
                for limit in ["--depth", "--mate"] {
                    let analysis = run(&[&["analyze", limit, "8"], &position[..]].concat()).last();
                    assert_eq!(analysis["lines"][0]["score"], *expect, "{case}");
                }
            }
            other => panic!("unknown expectation {other}"),
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn both_public_perft_files_pass() {
    for (file, depth, lines) in
        [("chess/perft-standard.epd", "7", 128), ("chess/perft-chess960.epd", "5", 960)]
    {
        let summary = json(&[
            "perft",
            "chess",
            "--hash",
            "64",
            "--depth",
            depth,
            "--suite",
            shared(file).to_str().unwrap(),
        ]);
        assert_eq!(summary, json!({ "passed": lines, "failed": 0 }));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_composed_mate_in_up_to_three_is_proven() {
    let problems = std::fs::read_to_string(shared("chess/mate-in-1-to-5.epd")).unwrap();
    let short: Vec<_> = problems
        .lines()
        .filter(|line| ["dm 1;", "dm 2;", "dm 3;"].iter().any(|dm| line.contains(dm)))
        .collect();
    let run =
        run_with_input(&["analyze", "chess", "--json", "--mate", "--suite", "-"], short.join("\n"));
    assert_eq!(run.last(), json!({ "solved": 44, "total": 44 }));
}

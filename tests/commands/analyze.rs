//! `analyze` and `bench`

use serde_json::{Value, json};

use crate::{Run, SCHOLARS_MATE, json, plywood, run, run_with_input};

const SMOTHERED_MATE: &str = "r5k1/5Npp/8/8/2Q5/8/8/7K w - -";

fn without_time(mut analysis: Value) -> Value {
    analysis["seconds"].take();
    analysis
}

#[test]
fn people_get_the_board_the_line_in_san_and_whose_view_it_is() {
    let out = run(&["analyze", "chess", "--fen", SCHOLARS_MATE]).out;
    for part in ["8  r  .  b  q  k  b  .  r", "White's view", "mate in 1  4. Qxf7#"] {
        assert!(out.contains(part), "{out}");
    }
}

#[test]
fn json_has_the_fixed_fields() {
    let analysis =
        json(&["analyze", "chess", "--fen", SCHOLARS_MATE, "--depth", "5", "--lines", "2"]);
    assert_eq!([&analysis["position"], &analysis["best"]], [SCHOLARS_MATE, "h5f7"]);
    assert!(
        analysis["depth"] == 5
            && analysis["result"].is_null()
            && analysis["nodes"].is_u64()
            && analysis["seconds"].is_f64()
    );
    let (best, second) = (&analysis["lines"][0], &analysis["lines"][1]);
    assert_eq!([&best["move"], &best["san"]], ["h5f7", "Qxf7#"]);
    assert_eq!([&best["score"], &best["pv"]], [&json!({ "mate": 1 }), &json!(["h5f7"])]);
    assert_eq!(best["after"], "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4");
    assert!(second["score"]["cp"].is_i64() && second["pv"][0] == second["move"]);
}

#[test]
fn a_mated_side_has_no_best_move_but_a_drawn_game_is_searched() {
    let mated = json(&["analyze", "chess", "--fen", SCHOLARS_MATE, "--moves", "Qxf7"]);
    assert_eq!(
        [&mated["best"], &mated["lines"], &mated["result"]["reason"]],
        [&json!(null), &json!([]), &json!("checkmate")]
    );
    let drawn =
        json(&["analyze", "chess", "--depth", "3", "--moves", &"Nf3 Nf6 Ng1 Ng8 ".repeat(2)]);
    assert!(drawn["best"].is_string() && drawn["result"]["reason"] == "threefold repetition");
}

#[test]
fn mate_gives_the_shortest_or_proves_there_is_none() {
    let found = json(&["analyze", "chess", "--fen", SMOTHERED_MATE, "--mate", "9"]);
    assert_eq!(found["lines"][0]["text"], "1. Nh6+ Kh8 2. Qg8+ Rxg8 3. Nf7#");
    let none = json(&["analyze", "chess", "--fen", SMOTHERED_MATE, "--mate", "2"]);
    assert!(none["best"].is_null() && none["no_mate_in"] == 2);
    let cut_short = run(&["analyze", "chess", "--mate", "9", "--nodes", "5000"]).out;
    assert!(cut_short.contains("the search ended before"), "{cut_short}");
}

#[test]
fn a_file_gives_the_same_answers_on_any_number_of_threads() {
    let answers = |threads| {
        let args = [
            "analyze",
            "chess",
            "--json",
            "--nodes",
            "3000",
            "--file",
            "positions/chess/perft.epd",
        ];
        run(&[&args[..], &["--threads", threads]].concat())
            .json()
            .into_iter()
            .map(without_time)
            .collect::<Vec<_>>()
    };
    assert_eq!(answers("1").len(), 7);
    assert_eq!(answers("1"), answers("3"));
}

#[test]
fn a_suite_scores_best_moves_moves_to_avoid_and_mates() {
    let expectations = [
        ("bm Nd6 Nh6+; id \"x\";", true),
        ("bm Qc8 !?, Qc7;", false),
        ("am Qc8;", true),
        ("am Nh6;", false),
        ("dm 3;", true),
        ("bm #4;", true),
        ("dm 2;", false),
    ];
    let suite: String = expectations
        .iter()
        .map(|(operations, _)| format!("{SMOTHERED_MATE} {operations}\n"))
        .collect();
    for limit in [&["--depth", "10"][..], &["--mate"]] {
        let run = run_with_input(
            &[&["analyze", "chess", "--json", "--suite", "-"], limit].concat(),
            suite.clone(),
        );
        let verdicts: Vec<_> =
            run.json().iter().filter_map(|attempt| attempt["ok"].as_bool()).collect();
        assert_eq!(verdicts, expectations.map(|(_, ok)| ok));
        assert_eq!((run.code, run.last()), (Some(0), json!({ "solved": 4, "total": 7 })));
    }
    let score = |operations| {
        run_with_input(
            &["analyze", "chess", "--depth", "1", "--suite", "-"],
            format!("{SMOTHERED_MATE} {operations}"),
        )
    };
    score("bm Qa1;").assert_refused(&["line 1", "bm", "'Qa1'"]);
    score("id \"x\";").assert_refused(&["line 1", "no bm"]);
}

#[test]
fn bad_limits_and_options_are_refused() {
    run(&["analyze", "chess", "--time", "soon"]).assert_refused(&["'soon'", "500ms"]);
    run(&["analyze", "chess", "--depth", "9999"]).assert_refused(&["--depth", "200"]);
    run(&["analyze", "chess", "--option", "Contempt=9"])
        .assert_refused(&["'Contempt'", "EvalFile"]);
    run(&["analyze", "chess", "--option", "EvalFile=Cargo.toml"])
        .assert_refused(&["Cargo.toml", "not a Plywood network"]);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    for (more, code) in
        [(&[][..], 0), (&["--file", "positions/chess/perft.epd", "--threads", "7"], 1)]
    {
        let args = [&["analyze", "chess", "--json", "--time", "1h"], more].concat();
        let piped = std::process::Stdio::piped;
        let child = plywood(&args).stdout(piped()).stderr(piped()).spawn().unwrap();
        // A fifth of a second of processor time shows that the search has begun.
        let stat = || std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        while stat().split(' ').nth(13).unwrap().parse::<u32>().unwrap() < 20 {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let kill = format!("kill -INT {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let run = Run::from(child.wait_with_output().unwrap());
        assert!(run.code == Some(code) && run.last()["best"].is_string(), "{args:?}");
    }
}

#[test]
fn the_bench_has_one_fingerprint_on_every_instruction_set() {
    let bench = |simd| {
        Run::from(
            plywood(&["bench", "--depth", "7", "--json"])
                .env("PLYWOOD_SIMD", simd)
                .output()
                .unwrap(),
        )
        .last()
    };
    let scalar = bench("scalar");
    assert!(scalar["simd"] == "scalar" && scalar["nodes"].as_u64() > Some(10_000));
    assert_eq!([&bench("avx2")["nodes"], &bench("avx512")["nodes"]], [&scalar["nodes"]; 2]);
}

#[test]
fn a_search_can_be_held_to_given_moves() {
    let moves = |args: &[&str]| {
        let lines = json(&[&["analyze", "--lines", "9"], args].concat())["lines"].clone();
        let mut moves: Vec<_> =
            lines.as_array().unwrap().iter().map(|it| it["move"].to_string()).collect();
        moves.sort();
        moves.join(" ").replace('"', "")
    };
    assert_eq!(moves(&["chess", "--depth", "3", "--only", "a3 h2h4 a2a3"]), "a2a3 h2h4");
    let plays = ["backgammon", "--dice", "31", "--depth", "0", "--only", "24/20, 8/5 6/5"];
    assert_eq!(moves(&plays), "24/20 8/5 6/5");
    run(&["analyze", "chess", "--only", "e5"]).assert_refused(&["only", "illegal move 'e5'"]);
    run(&["analyze", "chess", "--only", ""]).assert_refused(&["no move"]);
}

#[test]
fn a_suite_fails_below_its_pass_mark() {
    let suite = format!("{SCHOLARS_MATE} bm Qxf7;\n{SCHOLARS_MATE} bm a3;");
    for (mark, code) in [("1", 0), ("50%", 0), ("2", 1), ("50.1%", 1), ("101%", 2)] {
        let args = ["analyze", "chess", "--suite", "-", "--depth", "2", "--min-solved", mark];
        assert_eq!(run_with_input(&args, suite.clone()).code, Some(code), "{mark}");
    }
}

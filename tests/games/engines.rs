//! The built-in weights and the tuner. Limits are in nodes, so each run plays the same games.

use std::fs;

use serde_json::Value;

use crate::support::run;

fn share_of_first_bot(summary: &Value) -> f64 {
    let count = |key: &str| summary["bots"][0][key].as_f64().unwrap();
    (count("wins") + count("draws") / 2.0) / summary["games"].as_f64().unwrap()
}

#[test]
fn every_variant_has_weights_that_beat_random_moves() {
    for game in ["mills", "halatafl", "toroidal", "halma", "draughts", "tafl"] {
        for variant in plywood::find_game(game).unwrap().about().variants {
            let bots = "--bot engine:nodes=2000,hash=1 --bot random";
            let summary = run(&format!("tournament {game} --variant {variant} {bots} --games 4"));
            // In brandubh even a random king sometimes gets out.
            let least = if *variant == "brandubh" { 0.75 } else { 1.0 };
            assert!(share_of_first_bot(&summary) >= least, "{game} {variant}");
        }
    }
}

#[test]
fn halma_bots_get_home() {
    for variant in ["two", "four"] {
        let flags = "--bot engine:nodes=1000,hash=1 --games 2";
        let summary = run(&format!("tournament halma --variant {variant} {flags}"));
        assert_eq!(summary["endings"], serde_json::json!([{ "reason": "home", "games": 2 }]));
    }
}

#[test]
fn a_short_training_beats_the_plain_count_and_resumes_to_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().display();
    let train = format!("train toroidal --out {out} --rounds 2 --positions 8000 --nodes 100");
    let file = run(&train)["weights"].as_str().unwrap().to_owned();
    let weights = fs::read(&file).unwrap();

    fs::remove_file(folder.path().join("round-2.weights")).unwrap();
    run(&format!("{train} --threads 1"));
    assert!(fs::read(&file).unwrap() == weights);

    let bots =
        format!("--bot engine:option.weights={file} --bot engine:option.evaluation=material");
    let summary = run(&format!("tournament toroidal {bots} --nodes 500 --games 60"));
    assert!(share_of_first_bot(&summary) > 0.7, "{summary}");
}

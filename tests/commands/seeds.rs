//! What a seed gives is a promise: people keep seeds to see a game, a level or a scramble again.

use std::fs;

use serde_json::Value;

use crate::{json, root};

/// The sample has the start, the dice and the random moves of a game in each.
#[test]
fn a_seed_gives_the_games_that_it_always_gave() {
    let sample = fs::read_to_string(root().join("tests/formats/seed-7.jsonl")).unwrap();
    let games: Vec<Value> = sample.lines().map(|line| line.parse().unwrap()).collect();
    let bots =
        "--bot random --bot random:name=other --games 1 --opening-plies 0 --max-plies 8 --seed 7";
    for expected in &games {
        let (folder, game) = (tempfile::tempdir().unwrap(), expected["game"].as_str().unwrap());
        let ladders = if game.starts_with("sinpin") { " --rule ladder-turns=true" } else { "" };
        let words = format!("tournament {game}{ladders} {bots} --out");
        json(&[words.split(' ').collect(), vec![folder.path().to_str().unwrap()]].concat());
        let played: Value =
            fs::read_to_string(folder.path().join("games.jsonl")).unwrap().parse().unwrap();
        assert_eq!(
            [&played["start"], &played["moves"]],
            [&expected["start"], &expected["moves"]],
            "{game}"
        );
    }
    assert_eq!(games.len(), 12);
}

#[test]
fn a_seed_gives_the_cube_that_it_always_gave() {
    let drawn = json(&["scramble", "cube", "--seed", "7"]);
    assert_eq!(drawn["facelets"], "RUDFUBUBULDLURLFLBFRBRFLBRLRFDUDDRDRDLLULDURUBBFBBFDFF");
    assert_eq!(drawn["scramble"], "D' R' F' L2 D B2 R L2 F R' D' R2 F2 R2 U L2 U F2 R2 U'");
}

//! Backgammon on the command line, and against GNU Backgammon.

use std::collections::BTreeSet;
use std::path::Path;

use plywood_core::Setup;
use plywood_core::random::generator;
use serde_json::Value;

use crate::{json, run, shared};

const START: &str = "4HPwATDgc/ABMA";

#[test]
fn it_conforms_with_the_cube_and_in_a_match_too() {
    for (rule, value, games) in [("cube", "true", 12), ("beavers", "true", 3), ("match", "7", 3)] {
        let setup = Setup { variant: None, rules: vec![(rule.to_owned(), value.to_owned())] };
        let game = plywood::find_game("backgammon").unwrap().open(&setup).unwrap();
        assert_eq!(plywood_view::conformance::check(&game, 1, games, 300), Ok(()));
    }
}

#[test]
fn analyze_ranks_the_plays_with_their_losses_and_chances() {
    let analysis =
        json(&["analyze", "backgammon", "--position", START, "--dice", "31", "--depth", "1"]);
    assert_eq!((&analysis["position"], &analysis["best"]), (&START.into(), &"8/5 6/5".into()));
    let [best, next, ..] = &analysis["lines"].as_array().unwrap()[..] else { panic!() };
    let equity = |line: &Value| line["score"]["equity"].as_f64().unwrap();
    assert_eq!(best["after"], "sGfwATDgc/ABMA");
    assert!((equity(best) - equity(next) - next["loss"].as_f64().unwrap()).abs() < 1e-6);
    assert!((0.53..0.57).contains(&best["score"]["probabilities"]["win"].as_f64().unwrap()));
    let cube = json(&[
        "analyze",
        "backgammon",
        "--position",
        START,
        "--rule",
        "cube=true",
        "--depth",
        "1",
    ]);
    assert_eq!(cube["cube"]["action"], "no double, take");
}

#[test]
fn dice_come_before_a_play_and_else_after_the_moves() {
    let show =
        |args: &[&str]| json(&[&["show", "backgammon"], args].concat())["full_position"].clone();
    let all_typed = show(&["--moves", "31: 8/5 6/5, 42"]);
    assert_eq!(show(&["--dice", "13", "--moves", "8/5 6/5 42"]), all_typed);
    assert_eq!(show(&["--moves", "31 8/5 6/5", "--dice", "4-2"]), all_typed);
    run(&["show", "backgammon", "--dice", "70"]).assert_refused(&["--dice", "not a roll"]);
    run(&["show", "chess", "--dice", "31"]).assert_refused(&["no dice"]);
}

#[test]
fn a_low_level_loses_points_to_the_full_engine() {
    let bots = ["--bot", "engine:depth=0", "--bot", "engine:depth=0,level=1"];
    let summary = json(&[&["tournament", "backgammon", "--games", "100"], &bots[..]].concat());
    let [points, error] =
        ["points_per_game", "points_error"].map(|key| summary["bots"][0][key].as_f64().unwrap());
    assert!(0.0 < error && error < points, "{summary}");
}

#[test]
fn training_resumes_and_its_networks_load() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("run");
    let train = [
        "train",
        "backgammon",
        "--out",
        out.to_str().unwrap(),
        "--rounds",
        "1",
        "--positions",
        "4000",
        "--epochs",
        "1",
    ];
    let weights = json(&train)["weights"].as_str().unwrap().to_owned();
    assert_eq!(json(&train)["weights"], weights);
    let analyze = ["analyze", "backgammon", "--dice", "31", "--depth", "0"];
    let trained = json(&[&analyze[..], &["--option", &format!("EvalFile={weights}")]].concat());
    assert_ne!(trained["lines"][0]["score"], json(&analyze)["lines"][0]["score"]);
    run(&[&analyze[..], &["--option", "EvalFile=Cargo.toml"]].concat())
        .assert_refused(&["not a Plywood network"]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_decisions_have_the_same_plays_and_cost_little() {
    let decisions = std::fs::read_to_string(shared("backgammon/decisions.jsonl")).unwrap();
    let mut lost = 0.0;
    for decision in decisions.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let [position, dice] = ["position", "dice"].map(|key| decision[key].as_str().unwrap());
        let ours = json(&[
            "analyze",
            "backgammon",
            "--fen",
            position,
            "--dice",
            dice,
            "--depth",
            "0",
            "--lines",
            "9999",
        ]);
        let (ours, theirs) =
            (ours["lines"].as_array().unwrap(), decision["plays"].as_array().unwrap());
        let ends = |plays: &[Value]| {
            plays.iter().map(|play| play["after"].to_string()).collect::<BTreeSet<_>>()
        };
        assert_eq!((ours.len(), ends(ours)), (theirs.len(), ends(theirs)), "{position} {dice}");
        let chosen = theirs.iter().find(|play| play["after"] == ours[0]["after"]).unwrap();
        lost += theirs[0]["equity"].as_f64().unwrap() - chosen["equity"].as_f64().unwrap();
    }
    assert!(lost / (decisions.lines().count() as f64) < 0.005, "{lost}");
}

/// All that gnubg prints for these commands.
pub fn gnubg(commands: &str) -> String {
    let mut command = assert_cmd::Command::new("gnubg");
    let setup = "set confirm default no\nset display off\nset player 0 human\nset player 1 human\n";
    let output = command
        .args(["-t", "-q", "-r"])
        .write_stdin(format!("{setup}{commands}"))
        .output()
        .unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

#[test]
#[ignore = "needs gnubg"]
fn the_plays_of_random_games_are_those_of_gnubg() {
    let game = plywood::find_game("backgammon").unwrap().open(&Setup::default()).unwrap();
    let mut states = Vec::new();
    for seed in 0..8 {
        let (mut state, mut rng) = (game.start(), generator(seed, 0));
        while let Some(roll) = state.random_move(&mut rng) {
            state.play(&roll).unwrap();
            states.push(state.clone());
            state.play(&state.random_move(&mut rng).unwrap()).unwrap();
        }
    }
    let ask =
        |state: &plywood_view::AnyState| format!("set gnubgid {}\nhint 9999\n", state.position());
    let answers = gnubg(&format!(
        "new game\nset evaluation chequerplay evaluation plies 0\n{}",
        states.iter().map(ask).collect::<String>()
    ));
    let answers: Vec<_> = answers.split("Setting GNUbg ID").skip(1).collect();
    assert_eq!(answers.len(), states.len());
    for (state, answer) in states.iter().zip(answers) {
        let plays = answer
            .lines()
            .filter_map(|line| Some(line.split_once("-ply")?.1.split_once("Eq.:")?.0));
        let plays = plays.chain(answer.contains("no legal moves").then_some("pass"));
        let theirs: BTreeSet<_> = plays.map(|play| state.read_move(play).unwrap().text).collect();
        assert_eq!(
            theirs,
            state.legal_moves().into_iter().map(|mv| mv.text).collect(),
            "{}",
            state.position()
        );
    }
}

#[test]
#[ignore = "needs gnubg"]
fn gnubg_plays_with_the_cube_and_imports_the_session_with_its_score() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let bots = ["--bot", "engine:depth=0,name=ours", "--bot", "gnubg:depth=0,name=theirs"];
    let summary = json(
        &[
            &["tournament", "backgammon", "--rule", "cube=true", "--games", "20", "--out", out],
            &bots[..],
        ]
        .concat(),
    );
    assert_eq!(summary["bots"][1]["forfeits"], 0);
    let mut scores = [0, 0];
    for line in std::fs::read_to_string(Path::new(out).join("games.jsonl")).unwrap().lines() {
        let game: Value = serde_json::from_str(line).unwrap();
        let winner = &game["players"][usize::from(game["result"]["scores"][1] == 1)];
        scores[usize::from(winner == "theirs")] += game["result"]["points"].as_u64().unwrap();
    }
    assert_eq!(summary["bots"][0]["points_per_game"], (scores[0] as f64 - scores[1] as f64) / 20.0);
    let imported = gnubg(&format!(
        "set confirm new off\nset jacoby off\nimport mat \"{out}/games.mat\"\nshow score\n"
    ));
    assert!(
        imported
            .contains(&format!("(after 20 games) is: ours {}, theirs {}", scores[0], scores[1])),
        "{imported}"
    );
    assert!(
        !["Unrecognised", "Invalid", "Illegal"].iter().any(|word| imported.contains(word)),
        "{imported}"
    );
}

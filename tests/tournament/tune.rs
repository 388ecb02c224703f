//! `plywood tune`

use serde_json::{Value, json};

use crate::support::{Finished, Scratch, mock_engine};

/// Captures past the last ply matter much in draughts, and this bot looks at none.
const SPOILT: &str =
    "draughts --bot engine:hash=1 --depth 2 --params list.txt --games 240 --batch 4 --json";

fn spoilt() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "list.txt",
        "# As OpenBench takes it\r\nquiescence, int, 0.0, 0.0, 6.0, 1.0, 0.05\r\n,,,,,,\r\n",
    );
    scratch
}

fn run(scratch: &Scratch, words: &str) -> Finished {
    scratch.plywood(words).output().unwrap().into()
}

fn tune(scratch: &Scratch, flags: &str) -> Value {
    run(scratch, &format!("tune {SPOILT} {flags}")).expect_code(0).json()
}

#[test]
fn a_spoilt_value_is_mended_alike_on_any_threads_and_after_a_stop() {
    let scratch = spoilt();
    let whole = tune(&scratch, "--threads 1 --out whole");
    assert!(whole["parameters"][0]["value"].as_f64() >= Some(2.0), "{whole}");
    let tuned = &whole["match"]["bots"][0];
    assert!(tuned["name"] == "tuned" && tuned["wins"].as_u64() > Some(45), "{tuned}");
    assert!(scratch.read("whole/values.html").contains("<polyline"));

    let mut stored: Value = serde_json::from_str(&scratch.read("whole/tune.json")).unwrap();
    let results = stored["results"].clone();
    stored["results"].as_array_mut().unwrap().truncate(103);
    stored["results"][101] = Value::Null;
    scratch.write("whole/tune.json", stored.to_string());
    assert_eq!(tune(&scratch, "--threads 3 --out whole")["parameters"], whole["parameters"]);
    let resumed: Value = serde_json::from_str(&scratch.read("whole/tune.json")).unwrap();
    assert_eq!(resumed["results"], results);

    let listed = run(&scratch, "tune draughts --params whole/values.txt --list --json").json();
    assert_eq!(listed["value"], whole["parameters"][0]["value"]);
    run(&scratch, &format!("tune {SPOILT} --seed 1 --out whole"))
        .expect_code(2)
        .expect_message("seed");
}

#[test]
fn shards_merge_into_their_mean_and_play_the_match() {
    let scratch = spoilt();
    let parts = [1, 2].map(|part| tune(&scratch, &format!("--shard {part}/2 --out part-{part}")));
    assert_eq!((&parts[0]["games"], &parts[0]["match"]), (&json!(120), &Value::Null));
    let whole = run(&scratch, "merge part-2 part-1 --out whole --json").expect_code(0).json();
    let value = |tuned: &Value| tuned["parameters"][0]["value"].as_f64().unwrap();
    assert!((value(&whole) - value(&parts[0]).midpoint(value(&parts[1]))).abs() <= 0.5, "{whole}");
    assert_eq!((&whole["games"], &whole["match"]["finished"]), (&json!(240), &json!(true)));
}

#[test]
fn an_outside_engine_hears_values_within_the_range() {
    let scratch = Scratch::new();
    let bot = format!("uci:cmd={} log=mock.log", mock_engine());
    let tune = |parameter| {
        let mut command =
            scratch.plywood("tune chess --nodes 1 --games 8 --match-games 0 --max-plies 4");
        Finished::from(command.args(["--bot", &bot, "--param", parameter]).output().unwrap())
    };
    tune("Hash, int, 30, 2, 60, 5").expect_code(0);
    let log = scratch.read("mock.log");
    let heard = log.lines().filter_map(|line| line.split_once("name Hash value ")?.1.parse().ok());
    let mut heard: Vec<u32> = heard.collect();
    heard.sort_unstable();
    assert!(matches!(heard[..], [2, 22..=26, _, _, _, _, _, _, 34..=38, 60]), "{heard:?}");
    tune("Hash, int, 30, 2, 65").expect_code(2).expect_message("from 1 to 64");
    tune("Hush, int, 30, 2, 60").expect_code(2).expect_message("Hush");
    tune("Hash").expect_code(2).expect_message("NAME, int, VALUE");
}

#[test]
fn every_engine_plays_at_the_ends_of_its_constants() {
    let scratch = Scratch::new();
    for entry in plywood::GAMES {
        let game = entry.open(&Default::default()).unwrap();
        let list = game.constants().iter().map(|constant| {
            let (name, least, most) = (constant.name, constant.range.start(), constant.range.end());
            format!("{name}, int, {least}, {least}, {most}, {}\n", 2 * (most - least))
        });
        scratch.write("list.txt", list.collect::<String>());
        if !game.constants().is_empty() {
            let nodes = match game.about().name {
                "chess" => 5000,
                "go" => 60,
                _ => 300,
            };
            let flags = format!(
                "--params list.txt --nodes {nodes} --games 8 --match-games 0 --max-plies 8 --standing-every 0"
            );
            let tuned = run(&scratch, &format!("tune {} {flags}", game.about().name));
            assert_eq!(tuned.expect_code(0).stderr, "");
        }
    }
}

//! The cube's commands, as a user runs them.

mod solve;
mod steps;
mod tables;

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

/// Tables that all tests share, and none changes.
const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/tables");

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one object of a run that went well.
    fn object(&self) -> Value {
        assert_eq!(self.code, 0, "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn plywood(cache: impl AsRef<Path>, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plywood"));
    command.env("PLYWOOD_CACHE", cache.as_ref()).args(args);
    command
}

fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

fn shared(args: &[&str]) -> Ran {
    run(&mut plywood(CACHE, args))
}

#[test]
fn perft_passes_its_suite_and_takes_any_moves() {
    assert_eq!(shared(&["perft", "cube", "--suite", "positions/cube/perft.epd"]).code, 0);
    let counted =
        shared(&["perft", "cube", "--moves", "R R", "--depth", "1", "--divide", "--json"]);
    assert_eq!(counted.object()["nodes"], 15);
}

#[test]
fn show_draws_the_net_in_colour() {
    let plain = shared(&["show", "cube", "--moves", "R"]).stdout;
    assert!(plain.contains("W  W  G") && !plain.contains('\x1b'), "{plain}");
    let mut command = plywood(CACHE, &["show", "cube"]);
    let coloured = run(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1")).stdout;
    let on_white = coloured.split("48;2;255;255;255m").skip(1);
    let stickers = on_white.map(|run| run.split('\x1b').next().unwrap().matches('W').count());
    assert_eq!(stickers.sum::<usize>(), 9);
}

#[test]
fn scrambles_follow_the_seed_and_lead_to_their_states() {
    let scrambles = |seed, threads| {
        shared(&[
            "scramble",
            "cube",
            "--count",
            "4",
            "--json",
            "--seed",
            seed,
            "--threads",
            threads,
        ])
        .objects()
    };
    let first = scrambles("1", "1");
    assert_eq!(first.len(), 4);
    assert_eq!(first, scrambles("1", "2"));
    assert_ne!(first, scrambles("2", "1"));
    for object in first {
        let shown =
            shared(&["show", "cube", "--json", "--moves", object["scramble"].as_str().unwrap()]);
        assert_eq!(shown.object()["position"], object["facelets"]);
    }
    assert_eq!(shared(&["scramble", "chess"]).code, 2);
}

//! The commands that serve every game, run as a user runs them.

mod analyze;
mod annotate;
mod backgammon;
mod backgammon_matches;
mod book;
mod coach;
mod conformance;
#[cfg(unix)]
mod files;
mod formats;
mod go;
mod inputs;
mod katago;
#[cfg(unix)]
mod manual;
mod mutations;
mod perft;
mod play;
mod practice;
mod public_data;
mod round_trip;
mod seeds;
mod serve;
mod shards;
mod show;
mod solve;
mod syzygy;
mod train;
mod uci;
mod warnings;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

const SCHOLARS_MATE: &str = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn shared(path: &str) -> PathBuf {
    root().join("../shared/data").join(path)
}

fn plywood(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plywood"));
    command
        .args(args)
        .current_dir(root())
        .env("PLYWOOD_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"))
        .env("PLYWOOD_SAVES", Path::new(env!("CARGO_TARGET_TMPDIR")).join("saves"));
    command
}

/// What a finished run left.
struct Run {
    code: Option<i32>,
    out: String,
    errors: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
    }
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn last(&self) -> Value {
        self.json().pop().unwrap_or_else(|| panic!("no output: {}", self.errors))
    }

    #[track_caller]
    fn assert_refused(&self, words: &[&str]) {
        assert_eq!(self.code, Some(2), "{}", self.errors);
        assert!(self.errors.starts_with("error: "), "{}", self.errors);
        assert!(words.iter().all(|word| self.errors.contains(word)), "{}", self.errors);
    }
}

fn run(args: &[&str]) -> Run {
    run_with_input(args, "")
}

fn run_with_input(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::from_std(plywood(args));
    command.write_stdin(input).timeout(std::time::Duration::from_secs(600)).output().unwrap().into()
}

/// The last object of a run with `--json` that must succeed.
#[track_caller]
fn json(args: &[&str]) -> Value {
    let run = run(&[args, &["--json"]].concat());
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.errors);
    run.last()
}

//! Running Plywood and its peers, and reading how fast they were.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;

/// The plain release build.
pub const PLYWOOD: &str = env!("CARGO_BIN_EXE_plywood");

/// An amount of work and the time that it took.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub nodes: u64,
    pub seconds: f64,
}

impl Work {
    pub fn of(command: &mut Command) -> Self {
        let answer = objects(command).pop().expect("an answer");
        Self {
            nodes: answer["nodes"].as_u64().expect("nodes"),
            seconds: answer["seconds"].as_f64().expect("seconds"),
        }
    }

    pub fn rate(self) -> f64 {
        self.nodes as f64 / self.seconds
    }
}

pub fn plywood(program: impl AsRef<Path>, args: &[&str]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(args).arg("--json");
    command
}

pub fn objects(command: &mut Command) -> Vec<Value> {
    let output = command.stderr(Stdio::inherit()).output().expect("the program starts");
    assert!(output.status.success(), "{command:?} failed");
    output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).expect("JSON")).collect()
}

/// A program of the build with `target-cpu=native`, in which cozy-chess uses `pext`.
pub fn native(program: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("native");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args("build --quiet --release -p plywood --bins --example cozy_perft --features cozy-chess/pext --target-dir".split(' '));
        assert!(
            cargo
                .arg(&target)
                .env("RUSTFLAGS", "-C target-cpu=native")
                .status()
                .expect("cargo starts")
                .success()
        );
        target.join("release")
    });
    FOLDER.join(program)
}

/// The most memory that a command held, in MiB, as Linux tells it.
pub fn peak_mib(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().expect("the program starts");
    let mut peak_kib = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let high_water = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kib = high_water.unwrap_or(peak_kib);
        std::thread::sleep(Duration::from_millis(20));
    }
    peak_kib / 1024.0
}

pub struct Uci {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Uci {
    pub fn plywood(threads: usize) -> Self {
        Self::start(Command::new(PLYWOOD).arg("uci"), threads)
    }

    pub fn stockfish() -> Self {
        Self::start(&mut Command::new("stockfish"), 1)
    }

    fn start(command: &mut Command, threads: usize) -> Self {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            started.unwrap_or_else(|cause| panic!("{command:?} is not on the PATH: {cause}"));
        let mut engine =
            Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child };
        engine.ask(&format!("uci\nsetoption name Threads value {threads}"), "uciok");
        engine
    }

    /// The lines up to the first that starts with `last`.
    fn ask(&mut self, text: &str, last: &str) -> Vec<String> {
        writeln!(self.child.stdin.as_mut().unwrap(), "{text}").unwrap();
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(last)) {
            lines.push(self.lines.next().expect("the engine lives").unwrap());
        }
        lines
    }

    /// The work of one `go` in a new game, and the last line of the answer.
    pub fn go(&mut self, fen: &str, limits: &str) -> (Work, String) {
        self.ask(&format!("ucinewgame\nposition fen {fen}\nisready"), "readyok");
        let (last, marker) = if limits.starts_with("perft") {
            ("Nodes searched", "searched: ")
        } else {
            ("bestmove", " nodes ")
        };
        let started = Instant::now();
        let mut lines = self.ask(&format!("go {limits}"), last);
        let seconds = started.elapsed().as_secs_f64();
        let nodes = lines
            .iter()
            .rev()
            .find_map(|line| line.split_once(marker)?.1.split(' ').next()?.parse().ok());
        (Work { nodes: nodes.expect("a count of nodes"), seconds }, lines.pop().unwrap())
    }
}

impl Drop for Uci {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().unwrap();
    }
}

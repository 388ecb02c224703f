//! A scratch folder in which tournaments are run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::Once;
use std::time::{Duration, Instant};

use serde_json::Value;

pub const PLYWOOD: &str = env!("CARGO_BIN_EXE_plywood");

/// The path of `examples/mock_engine.rs`. A plain `cargo test` builds it, but a narrower one does not.
pub fn mock_engine() -> String {
    static BUILT: Once = Once::new();
    let path = Path::new(PLYWOOD).with_file_name("examples").join("mock_engine");
    BUILT.call_once(|| {
        if !path.exists() {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args(["build", "--example", "mock_engine"]);
            cargo.args((!cfg!(debug_assertions)).then_some("--release"));
            assert!(cargo.status().unwrap().success());
        }
    });
    path.display().to_string()
}

/// A bot named `mock`, with these arguments for the mock engine.
pub fn mock(arguments: &str) -> String {
    format!("uci:name=mock,cmd={} log=mock.log {arguments}", mock_engine())
}

pub struct Scratch {
    folder: tempfile::TempDir,
    game: &'static str,
}

impl Scratch {
    pub fn new() -> Self {
        Self::of("chess")
    }

    /// For tournaments of a game, whose name the flags of its rules may follow.
    pub fn of(game: &'static str) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), game }
    }

    /// With a copy of a folder in `tests/formats` as `out`.
    pub fn holding(self, sample: &str) -> Self {
        fs::create_dir(self.path("out")).unwrap();
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(sample);
        for file in stored.read_dir().unwrap().flatten() {
            fs::copy(file.path(), self.path("out").join(file.file_name())).unwrap();
        }
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Any command, in this folder and with a cache of its own. `words` are split at spaces.
    pub fn plywood(&self, words: &str) -> Command {
        let mut command = Command::new(PLYWOOD);
        command.current_dir(&self.folder).env("PLYWOOD_CACHE", self.path("cache"));
        command.args(words.split_whitespace());
        command
    }

    #[track_caller]
    pub fn succeed(&self, words: &str) {
        Finished::from(self.plywood(words).output().unwrap()).expect_code(0);
    }

    /// A tournament into the folder `out`. `flags` are split at spaces.
    pub fn command(&self, bots: &[&str], flags: &str) -> Command {
        let mut command = self.plywood(&format!("tournament {} --out out", self.game));
        command.args(bots.iter().flat_map(|bot| ["--bot", bot])).args(flags.split_whitespace());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, bots: &[&str], flags: &str) -> Finished {
        self.command(bots, flags).output().unwrap().into()
    }

    /// The summary of a tournament that must succeed.
    #[track_caller]
    pub fn play(&self, bots: &[&str], flags: &str) -> Value {
        self.run(bots, &format!("{flags} --json")).expect_code(0).json()
    }

    pub fn spawn(&self, bots: &[&str], flags: &str) -> Child {
        self.command(bots, flags).spawn().unwrap()
    }

    /// The stored games, by their index.
    pub fn games(&self) -> Vec<Value> {
        let lines = self.read("out/games.jsonl");
        let mut games: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
        games.sort_by_key(|game| game["index"].as_u64());
        games
    }

    /// Every file in `out`, with its bytes.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(self.path("out")).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    /// What follows `start` in each line of the mock's log that has it.
    pub fn heard(&self, start: &str) -> Vec<String> {
        let log = self.read("mock.log");
        log.lines().filter_map(|line| line.strip_prefix(start)).map(String::from).collect()
    }

    #[track_caller]
    pub fn assert_no_mock_lives(&self) {
        let lives = |pid: &String| {
            let state =
                Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            // A zombie is dead, and waits only for the system to notice.
            state.trim_ascii().first().is_some_and(|&state| state != b'Z')
        };
        let pids = self.heard("pid ");
        assert!(!pids.is_empty());
        wait_until("every mock has ended", || !pids.iter().any(lives));
    }
}

pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Finished {
    #[track_caller]
    pub fn expect_code(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn expect_message(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "no {part:?} in: {}", self.stderr);
        self
    }

    pub fn json(&self) -> Value {
        self.stdout.parse().unwrap()
    }
}

/// The limit only keeps a broken product from hanging the tests.
#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never came true that {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// One field of each object of a list.
pub fn each<'a>(list: impl IntoIterator<Item = &'a Value>, pointer: &str) -> Value {
    list.into_iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}

//! Running Plywood and its peers, and comparing what they took.

use std::fmt;
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub type Measurement = (&'static str, fn(&Bench));

/// Measures Plywood. With no name, it lists the measurements.
#[derive(clap::Parser)]
pub struct Bench {
    pub names: Vec<String>,
    /// The program to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_plywood"))]
    pub plywood: PathBuf,
    /// Another build, for all/baseline and chess/baseline
    #[arg(long)]
    pub baseline: Option<PathBuf>,
    /// The commit whose weights play in fitted/earlier and fitted/errors
    #[arg(long, default_value = "291bbfd")]
    pub revision: String,
    /// The milliseconds for a move in those two, and in Go
    #[arg(long, default_value_t = 100)]
    pub millis: u64,
    /// More flags for the tournaments of fitted/earlier, such as "--rule weak-king=true"
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    pub flags: String,
    /// fastchess, for tournament/fastchess and tournament/statistics
    #[arg(long, default_value = "fastchess")]
    pub fastchess: PathBuf,
    /// The shell `run` of nissy-core, with its tables beside it, for cube/h48
    #[arg(long)]
    pub h48: Option<PathBuf>,
    /// The folder of public suites, books and games
    #[arg(long, default_value = "../shared/data")]
    pub data: String,
    /// The games of a match, or the cubes to solve [default: as in docs/performance.md]
    #[arg(long)]
    count: Option<usize>,
    /// How often the two sides of a ratio run in turn
    #[arg(long, default_value_t = 5)]
    pub rounds: usize,
    /// Seconds on a chess clock; a hundredth is added each move
    #[arg(long, default_value_t = 10.0)]
    pub clock: f64,
    /// Only this game or variant; may be repeated
    #[arg(long)]
    only: Vec<String>,
    /// Cargo gives this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Bench {
    pub fn count_or(&self, usual: usize) -> usize {
        self.count.unwrap_or(usual)
    }

    pub fn wants(&self, game: &str, variant: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| name == game || name == variant)
    }

    /// See [`plywood`].
    pub fn command(&self, words: &str) -> Command {
        plywood(&self.plywood, words)
    }

    /// The last answer of a command.
    pub fn answer(&self, words: &str) -> Value {
        last_answer(&mut self.command(words))
    }

    pub fn work(&self, words: &str) -> Work {
        Work::of(&mut self.command(words))
    }

    /// Plays a match, and says how the first bot did.
    pub fn play(&self, game: &str, bots: [&str; 2], games: usize, flags: &str) -> String {
        let mut command =
            self.command(&format!("tournament {game} --games {games} --standing-every 0 {flags}"));
        let summary = last_answer(command.args(bots.map(|bot| format!("--bot={bot}"))));
        let [first, second] = [0, 1].map(|bot| &summary["bots"][bot]);
        let [wins, draws, losses] = ["wins", "draws", "losses"].map(|key| number(&first[key]));
        let share = (wins + draws / 2.0) / (wins + draws + losses);
        let first_seat = number(&summary["seats"][0]["score"]);
        let interval = |value: &str, error: &str, digits, unit| {
            let (value, error) = (first[value].as_f64()?, first[error].as_f64()?);
            Some(format!("{value:+.digits$} ± {error:.digits$} {unit}"))
        };
        let parts = [
            Some(format!("{:.1}%", 100.0 * share)),
            Some(format!("+{wins} ={draws} -{losses}")),
            interval("elo", "error", 0, "Elo"),
            interval("points_per_game", "points_error", 3, "points a game"),
            Some(format!("forfeits {} and {}", first["forfeits"], second["forfeits"])),
            // With two seats each opening is played from both, so these two shares give each bot's own.
            summary["seats"][2].is_null().then(|| {
                format!(
                    "from the first seat {:.0}% against {:.0}%",
                    100.0 * (first_seat + share - 0.5),
                    100.0 * (first_seat - share + 0.5)
                )
            }),
            Some(format!("{:.0} plies", number(&summary["mean_plies"]))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Runs the two in turn, and prints the ratio of their rates.
    pub fn compare(
        &self,
        what: &str,
        mut first: impl FnMut() -> Work,
        mut second: impl FnMut() -> Work,
    ) -> Vec<[Work; 2]> {
        let pairs: Vec<_> = (0..self.rounds).map(|_| [first(), second()]).collect();
        let ratio = Spread::of(pairs.iter().map(|[first, second]| first.rate() / second.rate()));
        let rate = |side: usize| Spread::of(pairs.iter().map(|pair| pair[side].rate())).median;
        println!(
            "  {what}: {ratio:.2} times as fast; {:.3e} against {:.3e} a second",
            rate(0),
            rate(1)
        );
        pairs
    }

    /// The same, for two programs that must count the same nodes.
    pub fn compare_exact(
        &self,
        what: &str,
        first: impl FnMut() -> Work,
        second: impl FnMut() -> Work,
    ) {
        for [first, second] in self.compare(what, first, second) {
            assert_eq!(first.count, second.count, "the counts differ");
        }
    }
}

/// A build of Plywood with `--json` and these words, which are split as a shell would.
pub fn plywood(program: &Path, words: &str) -> Command {
    let mut command = Command::new(program);
    command.args(shlex::split(words).expect("quotes are closed")).arg("--json");
    command
}

/// What a command prints for this input. It must succeed.
pub fn output(command: &mut Command, input: &str) -> Vec<u8> {
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = started.unwrap_or_else(|cause| panic!("cannot start {command:?}: {cause}"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success(), "{command:?} failed");
    output.stdout
}

pub fn answers(command: &mut Command, input: &str) -> Vec<Value> {
    output(command, input).lines().map(|line| line.unwrap().parse().expect("JSON")).collect()
}

pub fn last_answer(command: &mut Command) -> Value {
    answers(command, "").pop().expect("an answer")
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// The milliseconds that a command takes as a whole.
pub fn whole_process(command: &mut Command) -> Spread {
    Spread::of((0..21).map(|_| 1e3 * timed(|| output(command, "")).1))
}

/// The most memory that a command has held, in MiB.
pub fn peak_mib(command: &mut Command) -> f64 {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn().unwrap(), 0.0);
    while child.try_wait().unwrap().is_none() {
        peak = memory_mib(child.id(), "VmHWM:").unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    peak
}

/// A line of what Linux tells of a process's memory.
pub fn memory_mib(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib =
        status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?;
    Some(kib.parse::<f64>().ok()? / 1024.0)
}

/// So many nodes, games or cubes, and the time that they took.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub count: u64,
    pub seconds: f64,
}

impl Work {
    /// By the `nodes` and `seconds` that a command reports.
    pub fn of(command: &mut Command) -> Self {
        let answer = last_answer(command);
        Self {
            count: answer["nodes"].as_u64().expect("nodes"),
            seconds: number(&answer["seconds"]),
        }
    }

    /// By the clock.
    pub fn timed<T>(count: usize, work: impl FnOnce() -> T) -> Self {
        Self { count: count as u64, seconds: timed(work).1 }
    }

    pub fn rate(self) -> f64 {
        self.count as f64 / self.seconds
    }
}

/// The median of some figures, and their range.
pub struct Spread {
    pub median: f64,
    least: f64,
    most: f64,
}

impl Spread {
    pub fn of(figures: impl Iterator<Item = f64>) -> Self {
        let mut sorted: Vec<_> = figures.collect();
        sorted.sort_by(f64::total_cmp);
        Self { median: sorted[sorted.len() / 2], least: sorted[0], most: sorted[sorted.len() - 1] }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { median, least, most }, digits) = (self, f.precision().unwrap_or(1));
        write!(f, "{median:.digits$} ({least:.digits$} to {most:.digits$})")
    }
}

//! What a tournament itself costs.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::harness::{
    Bench, Measurement, ROOT, Spread, Work, last_answer, number, output, peak_mib, timed,
};

pub const MEASUREMENTS: &[Measurement] = &[
    ("scaling", scaling),
    ("referee", referee),
    ("fastchess", fastchess),
    ("statistics", statistics),
    ("folder", folder),
    ("memory", memory),
    ("clock", clock),
];

fn tournament(bench: &Bench, bots: &[&str], flags: &str) -> Command {
    let mut command = bench.command(&format!("tournament chess --standing-every 0 {flags}"));
    command.args(bots.iter().map(|bot| format!("--bot={bot}")));
    command
}

fn scaling(bench: &Bench) {
    let (outside, games) =
        (format!("uci:cmd={} uci", bench.plywood.display()), bench.count_or(100));
    for (kind, bot) in [("built-in", "engine"), ("outside", &outside)] {
        let at_once = |threads| {
            let flags = format!("--games {games} --nodes 2000 --max-plies 60 --threads {threads}");
            Work::timed(games, || output(&mut tournament(bench, &[bot], &flags), ""))
        };
        bench.compare(
            &format!("two games at once against one, {kind}"),
            || at_once(2),
            || at_once(1),
        );
    }
}

/// Two that answer at once.
fn mock_engines() -> [String; 2] {
    output(
        Command::new(env!("CARGO")).args([
            "build",
            "--quiet",
            "--release",
            "--example=mock_engine",
        ]),
        "",
    );
    [1, 2].map(|seed| format!("{ROOT}/target/release/examples/mock_engine seed={seed}"))
}

/// All the time of a move between engines that answer at once, their own included.
fn referee(bench: &Bench) {
    let [one, other] = mock_engines().map(|command| format!("uci:cmd={command}"));
    let cost = |_| {
        let mut command = tournament(bench, &[&one, &other], "--games 100 --tc 60 --threads 1");
        let (summary, seconds) = timed(|| last_answer(&mut command));
        1e3 * seconds / (number(&summary["games"]) * number(&summary["mean_plies"]))
    };
    println!("  {:.3} ms a move", Spread::of((0..bench.rounds).map(cost)));
}

/// A match from the balanced book between two engines, each a program with its nodes a move.
struct Match<'a> {
    bench: &'a Bench,
    engines: [(&'a str, u32); 2],
    games: usize,
    at_once: usize,
}

impl Match<'_> {
    fn book(&self) -> String {
        let book = format!("{}/chess/book-balanced-8moves.epd", self.bench.data);
        std::fs::canonicalize(book).expect("the book is there").display().to_string()
    }

    fn by_plywood(&self, flags: &str) -> Value {
        let Self { bench, engines, games, at_once } = self;
        let bots =
            [0, 1].map(|at| format!("uci:name={at},cmd={},nodes={}", engines[at].0, engines[at].1));
        let flags =
            format!("--games {games} --threads {at_once} --openings {} {flags}", self.book());
        last_answer(&mut tournament(bench, &[&bots[0], &bots[1]], &flags))
    }

    /// Its last report.
    fn by_fastchess(&self, flags: &str) -> String {
        let Self { bench, engines, games, at_once } = self;
        let (mut command, folder) = (Command::new(&bench.fastchess), tempfile::tempdir().unwrap());
        for (name, (program, nodes)) in engines.iter().enumerate() {
            let (program, arguments) = program.split_once(' ').unwrap_or((program, ""));
            command.args([
                "-engine",
                &format!("cmd={program}"),
                &format!("name={name}"),
                &format!("nodes={nodes}"),
            ]);
            command.args((!arguments.is_empty()).then(|| format!("args={arguments}")));
        }
        let (rounds, book) = (games / 2, self.book());
        let flags = format!(
            "-rounds {rounds} -concurrency {at_once} -openings file={book} format=epd \
             -ratinginterval 0 -autosaveinterval 0 {flags}"
        );
        let said = output(command.args(flags.split_whitespace()).current_dir(&folder), "");
        String::from_utf8_lossy(&said).rsplit("Results of").next().unwrap_or_default().to_owned()
    }
}

const STOCKFISH: &str = "/usr/games/stockfish";

/// Games a second at one node a move.
fn fastchess(bench: &Bench) {
    let (ours, games) = (format!("{} uci", bench.plywood.display()), bench.count_or(1000));
    let [one, other] = mock_engines();
    for (name, programs) in [
        ("Stockfish against Plywood", [STOCKFISH, &ours]),
        ("Stockfish against itself", [STOCKFISH; 2]),
        ("Plywood against itself", [&ours; 2].map(String::as_str)),
        ("two that answer at once", [&one, &other].map(String::as_str)),
    ] {
        for at_once in [1, 2] {
            let played =
                Match { bench, engines: programs.map(|program| (program, 1)), games, at_once };
            bench.compare(
                &format!("{name}, {at_once} at once"),
                || {
                    let (summary, seconds) = timed(|| played.by_plywood(""));
                    Work {
                        count: (number(&summary["games"]) + number(&summary["repeats"])) as u64,
                        seconds,
                    }
                },
                || Work::timed(games, || played.by_fastchess("")),
            );
        }
    }
}

/// Both hold the same match, and must print the same figures.
fn statistics(bench: &Bench) {
    let ours = format!("{} uci", bench.plywood.display());
    let played = Match {
        bench,
        engines: [(&ours, 60), (&ours, 50)],
        games: bench.count_or(400),
        at_once: 2,
    };
    for model in ["normalized", "logistic", "bayesian"] {
        let summary = played.by_plywood(&format!("--sprt 0,2 --sprt-model {model}"));
        let report =
            played.by_fastchess(&format!("-sprt elo0=0 elo1=2 alpha=0.05 beta=0.05 model={model}"));
        let figure = |name: &str| number(&summary["pairings"][0][name]);
        let mut figures = vec![
            format!(
                "Wins: {}, Losses: {}, Draws: {}",
                figure("wins"),
                figure("losses"),
                figure("draws")
            ),
            format!("LLR: {:.2} ", number(&summary["sprt"]["llr"])),
        ];
        // With that model fastchess takes its errors from single games, which are not independent.
        if model != "bayesian" {
            figures.push(format!("Elo: {:.2} +/- {:.2}", figure("elo"), figure("error")));
            figures.push(format!("nElo: {:.2} +/- {:.2}", figure("nelo"), figure("nelo_error")));
            figures.push(format!("LOS: {:.2} %", 100.0 * figure("los")));
        }
        assert!(
            figures.iter().all(|it| report.contains(it)),
            "{figures:?} are not all in {report}"
        );
        println!("  {model}, the same in both: {}", figures.join("; "));
    }
}

/// The time of random games with `--out`, and of the same command again, against that without it.
fn folder(bench: &Bench) {
    let flags = format!("--games {} --opening-plies 0", bench.count_or(10_000));
    let round = |_| {
        let folder = tempfile::tempdir().unwrap();
        let time = |out: &[&Path]| {
            timed(|| output(tournament(bench, &["random"], &flags).args(out), "")).1
        };
        let out = [Path::new("--out"), folder.path()];
        [time(&[]), time(&out), time(&out)]
    };
    let rounds: Vec<_> = (0..bench.rounds).map(round).collect();
    let [first, again] = [1, 2].map(|run| Spread::of(rounds.iter().map(|it| it[run] / it[0])));
    let plain = Spread::of(rounds.iter().map(|it| it[0]));
    println!(
        "  with --out {first:.2} times as long, and again {again:.2}; without it {plain:.2} s"
    );
}

/// Random games are long and do not compress, and their bots have no hash tables.
fn memory(bench: &Bench) {
    let (folder, games) = (tempfile::tempdir().unwrap(), bench.count_or(100_000));
    let mut command = tournament(bench, &["random"], &format!("--games {games} --opening-plies 0"));
    let (peak, seconds) = timed(|| peak_mib(command.arg("--out").arg(folder.path())));
    let report = folder.path().join("report.html").metadata().unwrap().len() >> 20;
    println!(
        "  {games} games in {seconds:.0} s: {peak:.0} MiB at the peak, a report of {report} MiB"
    );
}

/// Games that the engine loses on time, with no margin.
fn clock(bench: &Bench) {
    println!(
        "  {}",
        bench.play("chess", ["engine"; 2], bench.count_or(1000), "--tc 1+0.01 --margin 0")
    );
}

//! What is measured alike in every game.

use criterion::{Criterion, Throughput};
use plywood_core::perft::Perft;
use plywood_core::{EngineOptions, Limits, Request, Setup, Signals};

use crate::harness::{Bench, Measurement, Work, peak_mib, plywood, whole_process};

pub const MEASUREMENTS: &[Measurement] = &[
    ("speed", speed),
    ("baseline", baseline),
    ("threads", threads),
    ("kernels", kernels),
    ("footprint", footprint),
    ("criterion", criterion),
];

/// A perft that is worth timing takes this long, so a faster machine counts deeper.
const LEAST_SECONDS: f64 = 0.1;

fn games(bench: &Bench) -> impl Iterator<Item = &'static str> {
    plywood::GAMES.iter().map(|entry| entry.about().name).filter(|game| bench.wants(game, ""))
}

/// A puzzle starts solved, and dice must fall before there is a choice.
fn position(game: &str) -> &'static str {
    match game {
        "cube" => "--moves \"R U F' D2 L B R2 U' F L2 D B' U2 R' F2 D' L' B2\"",
        "backgammon" => "--dice 31",
        _ => "",
    }
}

/// The words of a perft from the start, on one thread.
fn perft(bench: &Bench, game: &str) -> String {
    let mut depths = (1..).map(|depth| format!("perft {game} --depth {depth} --threads 1"));
    depths.find(|words| bench.work(words).seconds >= LEAST_SECONDS).unwrap()
}

fn speed(bench: &Bench) {
    let chess = perft(bench, "chess");
    for game in games(bench).filter(|&game| game != "chess") {
        let (words, search) = (perft(bench, game), format!("bench {game}"));
        bench.compare(
            &format!("{words}, against chess"),
            || bench.work(&words),
            || bench.work(&chess),
        );
        let chess = || bench.work("bench chess --depth 9");
        bench.compare(&format!("{search}, against chess"), || bench.work(&search), chess);
    }
}

/// A change that is meant to leave behaviour alone must count the same nodes, and no slower.
fn baseline(bench: &Bench) {
    let other = bench.baseline.as_deref().expect("give --baseline PATH");
    for words in games(bench).flat_map(|game| [perft(bench, game), format!("bench {game}")]) {
        bench.compare_exact(
            &words,
            || bench.work(&words),
            || Work::of(&mut plywood(other, &words)),
        );
    }
}

fn threads(bench: &Bench) {
    for game in games(bench) {
        let search = format!("analyze {game} {} --time 1s --option tables=false", position(game));
        let on = |threads| bench.work(&format!("{search} --threads {threads}"));
        bench.compare(&format!("{game}, two threads against one"), || on(2), || on(1));
    }
}

fn kernels(bench: &Bench) {
    for game in games(bench).filter(|game| ["chess", "backgammon", "cube"].contains(game)) {
        let capped =
            |cap| Work::of(bench.command(&format!("bench {game}")).env("PLYWOOD_SIMD", cap));
        let what = format!("{game}, vector kernels against scalar");
        bench.compare_exact(&what, || capped("avx512"), || capped("scalar"));
    }
}

fn footprint(bench: &Bench) {
    for game in games(bench) {
        let search = |limit| bench.command(&format!("analyze {game} {} {limit}", position(game)));
        let (millis, peak) =
            (whole_process(&mut search("--nodes 1")), peak_mib(&mut search("--hash 64")));
        println!(
            "  {game}: {millis:.0} ms for the least search; {peak:.0} MiB at the peak with --hash 64"
        );
    }
}

/// In this process, and beside the last run on this machine.
fn criterion(bench: &Bench) {
    const LEAST_LEAVES: u64 = 1_000_000;
    const NODES: u64 = 50_000;
    let (mut criterion, signals) = (Criterion::default(), Signals::new());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let perft = Perft::new(0, &signals).unwrap();
    for name in games(bench) {
        let game = plywood::find_game(name).unwrap().open(&Setup::default()).unwrap();
        let (start, mut group) = (game.start(), criterion.benchmark_group(name));
        let count = |depth| pool.install(|| start.perft(&perft, depth)).unwrap();
        let depth = (1..).find(|&depth| count(depth) >= LEAST_LEAVES).unwrap();
        group.throughput(Throughput::Elements(count(depth)));
        group.bench_function("perft", |bencher| bencher.iter(|| count(depth)));
        if start.outcome().is_none() {
            let mut engine = game.engine(&EngineOptions::default()).unwrap();
            let request = Request::new(Limits::nodes(NODES), &signals);
            group.throughput(Throughput::Elements(NODES));
            group.bench_function("search", |bencher| {
                bencher.iter(|| {
                    engine.reset(0);
                    engine.search(&start, &request, None).unwrap()
                });
            });
        }
    }
    criterion.final_summary();
}

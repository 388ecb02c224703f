//! Perft and search of every game, on one thread, for comparing one commit with another.

use criterion::{Criterion, Throughput};
use plywood_core::perft::Perft;
use plywood_core::{EngineOptions, Limits, Request, Setup, Signals};

const LEAST_LEAVES: u64 = 1_000_000;
const NODES: u64 = 50_000;

fn every_game(criterion: &mut Criterion) {
    let signals = Signals::new();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let perft = Perft::new(0, &signals).unwrap();
    for entry in plywood::GAMES {
        let game = entry.open(&Setup::default()).unwrap();
        let (start, mut group) = (game.start(), criterion.benchmark_group(entry.about().name));

        let count = |depth| pool.install(|| start.perft(&perft, depth)).unwrap();
        let depth = (1..).find(|&depth| count(depth) >= LEAST_LEAVES).unwrap();
        group.throughput(Throughput::Elements(count(depth)));
        group.bench_function("perft", |bencher| bencher.iter(|| count(depth)));

        // A puzzle starts solved, so there is nothing to search.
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
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    every_game(&mut criterion);
    criterion.final_summary();
}

//! Sinpin, the levels, and looking up solved games.

use std::process::Command;

use crate::harness::{Bench, Measurement, Spread, answers, output, timed};

pub const MEASUREMENTS: &[Measurement] =
    &[("sinpin", sinpin), ("levels", levels), ("lookup", lookup), ("disk", disk)];

fn sinpin(bench: &Bench) {
    for rival in ["random", "engine:option.style=runner,depth=3"] {
        for level in ["cellar", "mine", "abyss", "1", "2"] {
            let flags = format!("--rule level={level} --threads 1");
            let result =
                bench.play("sinpin", ["engine:time=50ms", rival], bench.count_or(12), &flags);
            println!("  {level}, against {rival}: {result}");
        }
    }
}

fn levels(bench: &Bench) {
    for level in 2..=10 {
        let [upper, lower] = [level, level - 1].map(|level| format!("engine:level={level}"));
        let flags = "--time 250ms --resign score=1500,moves=4 --threads 1";
        let result = bench.play("chess", [&upper, &lower], bench.count_or(40), flags);
        println!("  level {level} against the one below: {result}");
    }
}

/// Needs the tables. Each run starts with them out of the page cache.
fn lookup(bench: &Bench) {
    for (game, position) in
        [("halatafl", ""), ("mills", "--fen '1w1/1bw/bwb/1b1bwb/wbw/wbw/1w1 b 0 0'")]
    {
        let tables = answers(&mut bench.command(&format!("tables list {game}")), "");
        let cold = |_| {
            for table in tables.iter().filter(|table| table["status"] == "ready") {
                let file = format!("if={}", table["path"].as_str().unwrap());
                output(
                    Command::new("dd").args([&file, "iflag=nocache", "count=0", "status=none"]),
                    "",
                );
            }
            1e3 * timed(|| bench.answer(&format!("solve {game} {position}"))).1
        };
        println!(
            "  solve {game}, the whole process: {} ms",
            Spread::of((0..bench.rounds).map(cold))
        );
    }
}

/// The size of each family of tables, as far as it is built.
fn disk(bench: &Bench) {
    let mut tables = answers(&mut bench.command("tables list"), "");
    tables.retain(|table| table["status"] == "ready" && table["family"].is_string());
    for family in tables.chunk_by(|a, b| a["family"] == b["family"]) {
        let bytes: u64 = family.iter().filter_map(|table| table["bytes"].as_u64()).sum();
        let mib = bytes as f64 / f64::from(1 << 20);
        println!("  {}: {mib:.1} MiB in {} tables", family[0]["family"], family.len());
    }
}

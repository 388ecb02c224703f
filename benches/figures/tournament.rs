//! What a tournament itself costs.

use std::process::Command;

use crate::harness::{
    Bench, Measurement, ROOT, Spread, Work, last_answer, number, output, peak_mib, timed,
};

pub const MEASUREMENTS: &[Measurement] =
    &[("scaling", scaling), ("referee", referee), ("memory", memory), ("clock", clock)];

fn tournament(bench: &Bench, bots: &[&str], flags: &str) -> Command {
    let mut command = bench.command(&format!("tournament chess {flags}"));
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

/// All the time of a move between engines that answer at once, their own included.
fn referee(bench: &Bench) {
    output(
        Command::new(env!("CARGO")).args([
            "build",
            "--quiet",
            "--release",
            "--example=mock_engine",
        ]),
        "",
    );
    let [one, other] = [1, 2]
        .map(|seed| format!("uci:cmd={ROOT}/target/release/examples/mock_engine seed={seed}"));
    let cost = |_| {
        let mut command = tournament(bench, &[&one, &other], "--games 100 --tc 60 --threads 1");
        let (summary, seconds) = timed(|| last_answer(&mut command));
        1e3 * seconds / (number(&summary["games"]) * number(&summary["mean_plies"]))
    };
    println!("  {:.3} ms a move", Spread::of((0..bench.rounds).map(cost)));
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

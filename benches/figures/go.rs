//! Go beside KataGo, GNU Go and Pachi.

use std::process::Command;

use plywood_core::Position as _;
use plywood_go::{Judge, Net, Position};

use crate::harness::{Bench, Measurement, ROOT, Work, output};

pub const MEASUREMENTS: &[Measurement] = &[
    ("speed", speed),
    ("katago", |bench| duel(bench, &format!(",option.EvalFile={}", net(bench)), |_| katago(bench))),
    ("built-in", |bench| duel(bench, "", |_| katago(bench))),
    ("gnugo", |bench| duel(bench, "", |_| GNUGO.to_owned())),
    ("pachi", |bench| duel(bench, "", |size| pachi(bench, size))),
];

const GNUGO: &str =
    "gnugo --mode gtp --chinese-rules --positional-superko --capture-all-dead --level 10";

fn net(bench: &Bench) -> String {
    format!("{}/go/g170-b6c96.bin.gz", bench.data)
}

fn katago_flags(bench: &Bench) -> String {
    format!("-config {ROOT}/tests/commands/katago.cfg -model {}", net(bench))
}

fn katago(bench: &Bench) -> String {
    let settings =
        format!("rules=chinese-kgs,,allowResignation=true,,maxTime={}", bench.millis as f64 / 1e3);
    format!("katago gtp {} -override-config {settings}", katago_flags(bench))
}

/// Pachi leaves much of a clock unused, so it gets playouts that take it as long, or longer.
fn pachi(bench: &Bench, size: u8) -> String {
    let playouts = bench.millis * if size == 9 { 12 } else { 3 };
    format!("pachi -d 0 -t ={playouts} threads=1,,pondering=0")
}

fn duel(bench: &Bench, options: &str, peer: impl Fn(u8) -> String) {
    for (size, variant) in
        [(9, "9x9"), (19, "19x19")].into_iter().filter(|it| bench.wants(it.1, ""))
    {
        let ours = format!("engine:time={}ms,hash=64{options}", bench.millis);
        let (theirs, flags) =
            (format!("gtp:cmd={},time=1m", peer(size)), format!("--variant {variant} --seed 1"));
        println!(
            "  {variant}: {}",
            bench.play("go", [&ours, &theirs], bench.count_or(100), &flags)
        );
    }
}

/// Both run the same net on the positions of a game on 19x19, with all that it takes to show them to it.
fn speed(bench: &Bench) {
    const PLIES: usize = 250;
    let mut judge =
        Judge::new(Net::from_bytes(&std::fs::read(net(bench)).unwrap()).unwrap().into());
    let mut symmetry = 0;
    let ours = || {
        let mut position = Position::new(19, 7.5).unwrap();
        symmetry = (symmetry + 1) % 8;
        Work::timed(PLIES, || {
            for _ in 0..PLIES {
                let priors = judge.opinion(&position, symmetry).priors;
                position.play(priors.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0);
            }
        })
    };
    let theirs = || {
        let words = format!(
            "benchmark {} -boardsize 19 -threads 1 -visits 100 -numpositions 4",
            katago_flags(bench)
        );
        let said =
            String::from_utf8(output(Command::new("katago").args(words.split(' ')), "")).unwrap();
        let rate = said
            .rsplit("nnEvals/s = ")
            .next()
            .and_then(|rest| rest.split(' ').next()?.parse::<f64>().ok());
        Work { count: 1, seconds: 1.0 / rate.expect("KataGo tells its rate") }
    };
    bench.compare("evaluations", ours, theirs);
}

//! Go on 9x9 beside GNU Go and Pachi.

use crate::harness::{Bench, Measurement};

pub const MEASUREMENTS: &[Measurement] =
    &[("gnugo", |bench| duel(bench, GNUGO, "1s")), ("pachi", |bench| duel(bench, PACHI, "200ms"))];

const GNUGO: &str =
    "gnugo --mode gtp --chinese-rules --positional-superko --capture-all-dead --level 10";
/// Pachi leaves much of a clock unused, so it gets the playouts that take it about as long.
const PACHI: &str = "pachi -d 0 -t =2500 threads=1,,pondering=0";

fn duel(bench: &Bench, peer: &str, time: &str) {
    let (ours, theirs) = (format!("engine:time={time},hash=64"), format!("gtp:cmd={peer},time=1m"));
    println!("  {}", bench.play("go", [&ours, &theirs], bench.count_or(100), "--threads 1"));
}

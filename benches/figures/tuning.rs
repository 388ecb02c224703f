//! How much of the Elo that spoilt values have lost `tune` wins back.

use crate::harness::{Bench, Measurement, last_answer, number};

pub const MEASUREMENTS: &[Measurement] = &[
    ("draughts", |bench| {
        let spoilt = ["margin=5", "reduction_base=250", "reduction_growth=70", "quiescence=1"];
        mend(bench, "draughts", "--nodes 1000", &spoilt);
    }),
    ("chess", |bench| {
        let spoilt = ["futility_margin=10", "quiet_futility_margin=10", "reduction_base=700"];
        mend(bench, "chess", "--nodes 2000 --resign --draw", &spoilt);
    }),
];

fn mend(bench: &Bench, game: &str, flags: &str, spoilt: &[&str]) {
    let bot = |values: &[String]| {
        values.iter().fold("engine:hash=1".to_owned(), |bot, value| bot + ",option." + value)
    };
    let start = bot(&Vec::from_iter(spoilt.iter().map(|&value| value.to_owned())));
    let games = bench.count_or(4000);
    let mut tune = bench
        .command(&format!("tune {game} --bot {start} --games {games} --match-games 0 {flags}"));
    tune.args(spoilt.iter().map(|value| format!("--param={}", value.split('=').next().unwrap())));
    let found = last_answer(&mut tune)["parameters"].take();
    let set = |it: &serde_json::Value| {
        format!("{}={}", it["name"].as_str().unwrap(), number(&it["value"]))
    };
    let tuned = bot(&Vec::from_iter(found.as_array().unwrap().iter().map(set)));
    for values in [start, tuned] {
        let result =
            bench.play(game, [&values, "engine:hash=1"], games / 2, &format!("{flags} --seed 1"));
        println!("  {values}, against the engine's own: {result}");
    }
}

//! Whether a study's answers are true, and how soon they come.

use serde_json::Value;

use crate::harness::{Bench, Measurement, answers, number, timed};

pub const MEASUREMENTS: &[Measurement] =
    &[("verdicts", verdicts), ("komi", komi), ("intervals", intervals)];

/// Each small game, with the value that `plywood solve` gives it from its whole tables.
const SMALL_GAMES: [(&str, &str, Option<&str>); 7] = [
    ("wolf", "standard", Some("Sheep win")),
    ("mills", "six", Some("Draw")),
    ("mills", "nine", Some("Draw")),
    ("halatafl", "classic", Some("Geese win")),
    ("toroidal", "standard", None),
    ("halma", "two", None),
    ("sinpin", "cellar", None),
];

fn verdicts(bench: &Bench) {
    for (game, variant, exact) in SMALL_GAMES.into_iter().filter(|it| bench.wants(it.0, it.1)) {
        let (found, seconds) = timed(|| bench.answer(&format!("study {game} --variant {variant}")));
        let (verdict, exact) =
            (found["verdict"].as_str().unwrap_or("open"), exact.unwrap_or("unknown"));
        let first = 100.0 * number(&found["seats"][0]["score"]);
        println!(
            "  {game} {variant}: {verdict}, exactly {exact}; {first:.0}% for the first seat, {} draws; {seconds:.0} s",
            found["draws"]
        );
    }
}

fn komi(bench: &Bench) {
    let words =
        format!("study go --variant 9x9 --balance komi=0..16 --games {}", bench.count_or(200));
    for found in answers(&mut bench.command(&words), "") {
        let black = 100.0 * number(&found["seats"][0]["score"]);
        println!(
            "  komi {}: {black:.0}% for Black; fairest: {}",
            found["rules"]["komi"], found["fairest"]
        );
    }
}

fn intervals(bench: &Bench) {
    const FIGURES: [[&str; 2]; 5] = [
        ["/seats/0/score", "/seats/0/error"],
        ["/draw_share/value", "/draw_share/error"],
        ["/mean_plies", "/plies_error"],
        ["/choices/value", "/choices/error"],
        ["/lead_changes/value", "/lead_changes/error"],
    ];
    for game in ["toroidal", "wolf"].into_iter().filter(|game| bench.wants(game, "")) {
        let study =
            |seed| bench.answer(&format!("study {game} --nodes 64 --games 50 --seed {seed}"));
        let quick = Vec::from_iter((1..=100).map(study));
        let at = |found: &Value, pointer| number(found.pointer(pointer).expect("a figure"));
        for [value, error] in FIGURES {
            // One study of as many games would drop those that repeat, and they are mostly short.
            let long = quick.iter().map(|found| at(found, value)).sum::<f64>() / 100.0;
            let held = quick
                .iter()
                .filter(|found| (at(found, value) - long).abs() <= at(found, error))
                .count();
            println!("  {game}, {value}: {held} of 100 intervals hold {long:.3}");
        }
    }
}

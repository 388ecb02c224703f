//! The strength of the engines whose weights are fitted, in each variant.

use crate::harness::{Bench, Measurement};

pub const MEASUREMENTS: &[Measurement] = &[
    ("mcts", |bench| duels(bench, "mcts", "20ms")),
    ("material", |bench| duels(bench, "engine:option.evaluation=material", "5ms")),
    ("random", |bench| duels(bench, "random", "5ms")),
    ("self-play", |bench| duels(bench, "engine", "5ms")),
];

const GAMES: [&str; 6] = ["mills", "halatafl", "toroidal", "halma", "draughts", "tafl"];

fn duels(bench: &Bench, opponent: &str, time: &str) {
    for game in GAMES {
        let variants = plywood::find_game(game).unwrap().about().variants;
        for variant in variants.iter().filter(|variant| bench.wants(game, variant)) {
            // No rule of hnefatafl ends a siege that neither side can break.
            let cap = if game == "tafl" { "--max-plies 400" } else { "" };
            let flags = format!("--variant {variant} --time {time} --threads 1 {cap}");
            let result =
                bench.play(game, ["engine:name=ours", opponent], bench.count_or(100), &flags);
            println!("  {game} {variant}: {result}");
        }
    }
}

//! The strength of the engines whose weights are fitted, in each variant.

use std::process::Command;
use std::time::Duration;

use plywood_core::random::generator;
use plywood_core::{EngineOptions, Limits, Request, Setup, Signals};
use plywood_view::{AnyEngine, AnyState};
use rand::Rng;
use tempfile::NamedTempFile;

use crate::harness::{Bench, Measurement, ROOT};

pub const MEASUREMENTS: &[Measurement] = &[
    ("mcts", |bench| duels(bench, "mcts", "20ms")),
    ("material", |bench| duels(bench, "engine:option.evaluation=material", "5ms")),
    ("random", |bench| duels(bench, "random", "5ms")),
    ("self-play", |bench| duels(bench, "engine", "5ms")),
    ("earlier", earlier),
    ("errors", errors),
];

const GAMES: [&str; 6] = ["mills", "halatafl", "toroidal", "halma", "draughts", "tafl"];

/// The constants of the first release's search, with all that it lacked switched off.
fn earlier_constants(game: &str) -> [(&'static str, &'static str); 9] {
    let (margin, breadth, quiescence) = match game {
        "halma" => ("40", "5", "0"),
        "mills" => ("60", "1000", "3"),
        "tafl" => ("80", "12", "6"),
        "toroidal" => ("60", "1000", "6"),
        _ => ("60", "1000", "100"),
    };
    [
        ("margin", margin),
        ("breadth", breadth),
        ("quiescence", quiescence),
        ("probe_margin", "0"),
        ("pass_reduction", "0"),
        ("unknown_depth", "100"),
        ("singular_depth", "100"),
        ("reduction_growth", "20"),
        ("principal_relief", "0"),
    ]
}

fn variants(bench: &Bench) -> impl Iterator<Item = (&'static str, &'static str)> {
    let of_game = |game| {
        plywood::find_game(game).unwrap().about().variants.iter().map(move |&name| (game, name))
    };
    GAMES.into_iter().flat_map(of_game).filter(|(game, variant)| bench.wants(game, variant))
}

fn flags(game: &str, variant: &str, time: &str) -> String {
    // No rule of hnefatafl ends a siege that neither side can break.
    let cap = if game == "tafl" { "--max-plies 400" } else { "" };
    format!("--variant {variant} --time {time} --threads 1 {cap}")
}

fn duels(bench: &Bench, opponent: &str, time: &str) {
    for (game, variant) in variants(bench) {
        let flags = flags(game, variant, time);
        let result = bench.play(game, ["engine:name=ours", opponent], bench.count_or(100), &flags);
        println!("  {game} {variant}: {result}");
    }
}

/// The weights that a variant had in `--revision`, if it was there.
fn earlier_weights(bench: &Bench, game: &str, variant: &str) -> Option<NamedTempFile> {
    let show = |variant| {
        let object = format!("{}:engines/{game}/weights/{variant}.weights", bench.revision);
        let shown = Command::new("git").args(["-C", ROOT, "show", &object]).output().ok();
        shown.filter(|shown| shown.status.success())
    };
    let shown = show(variant).or_else(|| show("copenhagen"))?;
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, shown.stdout).unwrap();
    Some(file)
}

fn earlier(bench: &Bench) {
    for (game, variant) in variants(bench) {
        let Some(weights) = earlier_weights(bench, game, variant) else { continue };
        let constants =
            earlier_constants(game).map(|(name, value)| format!(",option.{name}={value}"));
        let rival =
            format!("engine:option.weights={}{}", weights.path().display(), constants.concat());
        let flags = flags(game, variant, &format!("{}ms", bench.millis)) + " " + &bench.flags;
        let result = bench.play(game, ["engine:name=ours", &rival], bench.count_or(200), &flags);
        println!("  {game} {variant}: {result}");
    }
}

/// Moves that throw away a win or a draw, where the tables that are there can tell. The positions
/// are from quick games of the engine, in which one move in ten is random.
fn errors(bench: &Bench) {
    for (name, variant) in variants(bench) {
        let setup = Setup { variant: Some(variant.to_owned()), rules: Vec::new() };
        let game = plywood::find_game(name).unwrap().open(&setup).unwrap();
        let (Some(tables), Some(weights)) =
            (game.solution(), earlier_weights(bench, name, variant))
        else {
            continue;
        };
        let path = weights.path().display().to_string();
        let earlier = [&earlier_constants(name)[..], &[("weights", &path)]].concat();
        let mut engines = [&[][..], &earlier].map(|given| {
            let mut options = EngineOptions::default();
            let named = given.iter().chain(&[("tables", "false")]);
            options.named = named.map(|&(name, value)| (name.into(), value.into())).collect();
            game.engine(&options).unwrap()
        });
        let (mut judged, mut errors, wanted) = (0, [0; 2], bench.count_or(2000));
        let mut seen = 0;
        for number in 0..wanted as u64 {
            let (mut state, mut rng) = (game.start(), generator(0, number));
            while state.outcome().is_none() && judged < wanted {
                let verdict = rng.random_bool(0.2).then(|| tables.probe(&state).ok()).flatten();
                let all = verdict
                    .iter()
                    .flat_map(|verdict| verdict.moves.iter().chain(&verdict.unproven));
                let is_worse =
                    |value: &str| verdict.as_ref().is_some_and(|best| best.value.name() != value);
                let bad: Vec<_> = all
                    .filter(|(_, value)| is_worse(value.name()))
                    .map(|(mv, _)| &mv.text)
                    .collect();
                seen += usize::from(verdict.is_some());
                if !bad.is_empty() {
                    judged += 1;
                    for (engine, errors) in engines.iter_mut().zip(&mut errors) {
                        let limits = Limits::time(Duration::from_millis(bench.millis));
                        *errors += usize::from(bad.contains(&&best_move(engine, &state, limits)));
                    }
                }
                let random = rng.random_bool(0.1).then(|| state.random_move(&mut rng)).flatten();
                let mv = random
                    .unwrap_or_else(|| best_move(&mut engines[0], &state, Limits::nodes(1000)));
                state.play(&mv).unwrap();
            }
        }
        let [ours, theirs] = errors;
        println!(
            "  {name} {variant}: {ours} errors, and earlier {theirs}, in {seen} positions, of which {judged} allow one"
        );
    }
}

fn best_move(engine: &mut AnyEngine, state: &AnyState, limits: Limits) -> String {
    let report = engine.search(state, &Request::new(limits, &Signals::new()), None).unwrap();
    report.lines[0].pv[0].clone()
}
